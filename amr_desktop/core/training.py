"""From takes to a model. The window and the command line both train through here."""

from collections.abc import Sequence

from amr_desktop.core.errors import Progress, no_progress, part
from amr_desktop.core.inspection.fit import fit_inspector
from amr_desktop.core.model import Model, TakeNote
from amr_desktop.core.recognition.fit import fit_recogniser
from amr_desktop.core.settings import InspectionSettings, RecognitionSettings
from amr_desktop.core.take import Take


def train(
    takes: Sequence[Take],
    recognition: RecognitionSettings | None = None,
    inspection: InspectionSettings | None = None,
    progress: Progress = no_progress,
) -> Model:
    """The same takes and settings always give the same model."""
    inspector, notes = None, list[str]()
    if inspection:
        inspector, notes = fit_inspector(takes, inspection, part(progress, 0, 0.5))
        progress = part(progress, 0.5, 1)
    left_out = {suspect.name for suspect in inspector.left_out} if inspector else set()
    recogniser, more_notes = fit_recogniser(
        [take for take in takes if take.name not in left_out],
        recognition or RecognitionSettings(),
        progress,
    )
    used = tuple(TakeNote(take.name, take.label, take.unit, take.fingerprint) for take in takes)
    return Model(recogniser, inspector, used, (*notes, *more_notes))
