"""Adding to a model, and comparing classifiers."""

from dataclasses import replace

import numpy as np
import pytest

from amr_desktop.core.errors import AmrError
from amr_desktop.core.recognition.addition import add_takes
from amr_desktop.core.recognition.comparison import Suspect, compare
from amr_desktop.core.recognition.held_out import Split
from amr_desktop.core.settings import Classifier, RecognitionSettings
from amr_desktop.core.training import train


def numbers(profile):
    if profile.frames is not None:
        return profile.frames
    return np.concatenate([np.append(each.mean, each.triangle) for each in profile.gaussians])


def test_an_added_class_is_as_if_it_had_been_trained(any_recogniser, machine_takes, new_units):
    pumps = [take for take in machine_takes if take.label == "pump"]
    old = train([take for take in machine_takes if take not in pumps], any_recogniser.settings)
    new, notes = add_takes(old, pumps)
    added = {profile.label: profile for profile in new.recogniser.profiles}
    for profile in any_recogniser.profiles:
        assert (numbers(added[profile.label]) == numbers(profile)).all()
    assert new.classify(new_units["pump"], 48_000).label == "pump"
    assert len(new.takes) == len(machine_takes)
    assert "calibration" in notes[-1]


def test_a_take_joins_its_class_in_any_letter_case_and_only_once(machine_takes):
    old, last = train(machine_takes[:-1]), machine_takes[-1]
    new, _ = add_takes(old, [replace(last, label=last.label.upper())])
    pairs = zip(old.recogniser.profiles, new.recogniser.profiles, strict=True)
    assert [before.label for before, after in pairs if before is not after] == [last.label]
    with pytest.raises(AmrError, match="already has"):
        add_takes(new, [last])


def test_comparison_finds_a_mislabelled_take(machine_takes):
    hall, stray, *others = machine_takes
    takes = [hall, *others, replace(stray, label="pump", unit="stray")]
    result = compare(takes, RecognitionSettings())
    assert result.suspects == (Suspect(stray.name, "pump", stray.label),)
    assert result.recommended == Classifier.GMM
    assert not result.optimistic
    assert all(0.7 < score.accuracy < 1 for score in result.scores.values())


def test_single_takes_are_split_in_time_and_flagged(machine_takes):
    result = compare(machine_takes[1::4], RecognitionSettings())
    assert (result.split, result.optimistic, result.more_would_help) == (Split.TIME, True, True)
    assert "optimistic" in result.notes[-1]
