"""From classes to a recogniser, with any of the three classifiers."""

from collections.abc import Callable

from amr_desktop.core.arrays import Floats
from amr_desktop.core.errors import Progress, no_progress
from amr_desktop.core.fcc import cepstra
from amr_desktop.core.recognition.material import Classes, joined
from amr_desktop.core.recognition.mgd import Mgd
from amr_desktop.core.recognition.neighbours import Neighbours
from amr_desktop.core.recognition.profile import Moments, Profile
from amr_desktop.core.recognition.recogniser import Calibration, Recogniser
from amr_desktop.core.recognition.rehearsal import Rehearsal, hall_sample
from amr_desktop.core.settings import Classifier, RecognitionSettings
from amr_desktop.core.take import BACKGROUND

_VOTING = Calibration(sharpness=7.0, least_familiarity=-2.3)  # ten times the squared distance
BOLDEST = {
    Classifier.MGD: _VOTING,
    Classifier.KNN: _VOTING,
    Classifier.GMM: Calibration(sharpness=1.5, least_familiarity=0.0),
}
"""Held-out sound can only make a recogniser more modest than this."""


def profiler(
    settings: RecognitionSettings, hall: Floats | None
) -> tuple[Callable[[str, Floats], Profile], Moments | None]:
    """What fits one class from its pairs, and the mixture's Gaussian of the noise."""
    if settings.classifier == Classifier.GMM:
        rehearsal = Rehearsal(settings.features, hall)
        return rehearsal.profile, rehearsal.anything()
    fit = Mgd.profile if settings.classifier == Classifier.MGD else Neighbours.profile
    return lambda label, pairs: fit(label, cepstra(pairs[:, 1], settings.features.width)), None


def build(
    classes: Classes,
    settings: RecognitionSettings,
    progress: Progress = no_progress,
    calibration: Calibration | None = None,
) -> Recogniser:
    hall = None
    if settings.classifier == Classifier.GMM and BACKGROUND in classes:
        hall = hall_sample(joined(classes[BACKGROUND]))
    fit, anything = profiler(settings, hall)
    profiles = []
    for done, (label, pieces) in enumerate(classes.items()):
        progress(done / len(classes))
        profiles.append(fit(label, joined(pieces)))
    calibration = calibration or BOLDEST[settings.classifier]
    return Recogniser(settings, tuple(profiles), calibration, anything, hall)
