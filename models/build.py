"""Writes the demo line's models and the format's schema. Run it when the engine changes."""

import json
from pathlib import Path

from amr_desktop.audio.synth import demo_takes
from amr_desktop.core.settings import InspectionSettings
from amr_desktop.core.training import train
from amr_desktop.storage.model_file import save_model, schema

if __name__ == "__main__":
    here = Path(__file__).parent
    save_model(train(list(demo_takes())), here / "demo-machines.json")
    pumps = list(demo_takes(faults=True, units=40))
    # A newcomer's first good pump should pass, and the simulated defects are far from the limit.
    limit = InspectionSettings(good="good", false_rejects_percent=0.1)
    save_model(train(pumps, inspection=limit), here / "demo-pump.json")
    text = json.dumps(schema(), indent=1) + "\n"
    (here / "model.schema.json").write_text(text, encoding="utf-8", newline="\n")
