"""The process is killed at random moments. Nothing that it showed may be lost."""

import random
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import pytest

from amr_desktop.core.inspection.verdict import Verdict
from amr_desktop.station.workstation import Workstation
from amr_desktop.storage.folder import DataFolder
from amr_desktop.storage.history import Query
from amr_desktop.storage.sound_file import read_sound
from tests.rig import WINDOW_S, open_rig, pump
from tests.shift import keep_playing
from tests.virtual_mic import RATE

# What the process must have said, and the longest wait after that. Chance alone would seldom
# meet the few milliseconds of writing.
MOMENTS = [("storing", 0.012), ("shown", 0.005), ("testing", 2.5 * WINDOW_S), ("", 1.5)]


def kill_once(folder, cue, wait_s):
    """The verdicts that the process showed, by their ids."""
    command = [sys.executable, "-m", "tests.trials.station_child", folder]
    root = Path(__file__).parents[2]
    with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, encoding="utf-8") as child:
        lines = [""]
        try:
            while not lines[-1].startswith(cue):
                lines.append(child.stdout.readline())
                assert lines[-1], "the station ended by itself"
            time.sleep(wait_s)
            assert child.poll() is None, "the station ended by itself"
        finally:
            child.kill()
        lines += child.stdout.readlines()
    return dict(line.split()[1:] for line in lines if line.startswith("shown"))


@pytest.mark.parametrize("kills", [3, pytest.param(200, marks=pytest.mark.trial)])
def test_whatever_was_shown_survives_a_kill(mic, tmp_path, kills):
    folder, chance, shown = DataFolder(tmp_path / "data"), random.Random(kills), {}
    with open_rig(folder.path):
        keep_playing(mic, pump())
    for kill in range(kills):
        cue, longest_s = MOMENTS[kill % len(MOMENTS)]
        shown |= kill_once(folder.path, cue, chance.uniform(0, longest_s))

    with Workstation.open(folder, listen=False) as workstation:
        assert not workstation.notices and workstation.products.load(workstation.settings.product)
        stored = {attempt.id: attempt for attempt in workstation.history.each(Query())}
        with workstation.history.database.reading() as db:
            assert db.execute("PRAGMA integrity_check").fetchone()[0] == "ok"
    assert shown and shown.items() <= {(id, each.outcome) for id, each in stored.items()}
    files = [path for path in folder.audio.rglob("*") if path.is_file()]
    lengths = {path: len(read_sound(path).samples) for path in files if path.suffix != ".part"}
    for attempt in stored.values():
        assert attempt.outcome == Verdict.INVALID or lengths[attempt.audio] == WINDOW_S * RATE
    print(
        f"\n{kills} kills: {len(shown)} results shown and {len(stored)} stored "
        f"({dict(Counter(shown.values()))}), {len(lengths)} sound files open, "
        f"{len(files) - len(lengths)} unfinished drafts"
    )
