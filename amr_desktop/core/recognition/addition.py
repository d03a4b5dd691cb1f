"""Adding a class or a take to a model, without the recordings that it was trained on."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from amr_desktop.core.errors import AmrError, Progress, no_progress
from amr_desktop.core.model import Model, TakeNote
from amr_desktop.core.recognition.build import profiler
from amr_desktop.core.recognition.fit import dropped_coefficients
from amr_desktop.core.recognition.material import Classes, gather, joined
from amr_desktop.core.recognition.recogniser import Recogniser
from amr_desktop.core.settings import Classifier
from amr_desktop.core.take import BACKGROUND, Take, find_label


def add_takes(
    model: Model, takes: Sequence[Take], progress: Progress = no_progress
) -> tuple[Model, list[str]]:
    """The new model, and sentences on what was left out and what needs recalibrating.

    The densities of every class without a new take stay exactly as they were.
    """
    old, notes = model.recogniser, []
    known = {note.fingerprint: note.label for note in model.takes}
    fresh = []
    for take in takes:
        if (fingerprint := take.fingerprint) in known:
            notes.append(
                f'The model already has "{take.name}", as "{known[fingerprint]}". It was left out.'
            )
        else:
            label = find_label(take.label, (*old.labels, BACKGROUND)) or take.label
            fresh.append(replace(take, label=label))
            known[fingerprint] = label
    if not fresh:
        raise AmrError(" ".join(["There is nothing new to add.", *notes[:3]]))
    classes, left_out = gather(fresh, old.settings.features, progress)
    fit, _ = profiler(old.settings, old.hall)
    profiles = {profile.label: profile for profile in old.profiles}
    for label, pieces in classes.items():
        profile = fit(label, joined(pieces))
        profiles[label] = profiles[label].merged(profile) if label in profiles else profile
    ordered = sorted(profiles.values(), key=lambda profile: profile.label == BACKGROUND)
    new = replace(old, profiles=tuple(ordered))
    used = {piece.name for pieces in classes.values() for piece in pieces}
    added = [TakeNote(t.name, t.label, t.unit, t.fingerprint) for t in fresh if t.name in used]
    notes += left_out + _likenesses(old, classes) + dropped_coefficients(new)
    notes += _recalibration(model, classes)
    return replace(model, recogniser=new, takes=(*model.takes, *added)), notes


def _likenesses(old: Recogniser, classes: Classes) -> list[str]:
    notes = []
    for label, pieces in classes.items():
        evidence = old.scorer.evidence(joined(pieces)).mean(axis=0, dtype=np.float64)
        opinions = old.judge(evidence[None])
        like = old.classification(opinions, opinions.named[0]).label
        if like not in (None, label):
            notes.append(f'Until now the new sound of "{label}" was named "{like}". Check both.')
    return notes


def _recalibration(model: Model, classes: Classes) -> list[str]:
    notes = [
        "The other classes are unchanged. The probabilities and the limit for unknown sounds keep "
        "their calibration: check them with `amr evaluate`, or train again on all the recordings."
    ]
    if BACKGROUND in classes and model.recogniser.settings.classifier == Classifier.GMM:
        notes.append("The machines were not mixed with the new background. Train again for that.")
    if model.inspector:
        notes.append(
            "The pass/fail limit, the good units and the named faults are untouched. "
            "Train again to change them."
        )
    return notes
