import numpy as np
import pytest

from amr_desktop.core.inspection.guidance import check_take, propose_window


def test_good_takes_are_accepted_from_the_first(line):
    hall = next((take for take in line.takes if take.label == "background"), None)
    for count, take in enumerate(line.good(6)):
        assert check_take(take.samples, line.rate, line.good(count), hall) is None


@pytest.mark.parametrize("earlier", [0, 4])
def test_bad_takes_are_turned_away_with_the_reason(pumps, earlier):
    hall = next(take for take in pumps.takes if take.label == "background")
    samples = pumps.new[0]
    bad = {
        "silent": samples * 0,
        "clipped": (samples * 30).clip(-1, 1),
        "drops out": np.concatenate((samples[:9000], np.zeros(200), samples[9000:])),
        "hardly louder than the hall": hall.samples[:48_000],
        "longer": samples[:3000],
    }
    for words, sound in bad.items():
        assert words in check_take(sound, pumps.rate, pumps.good(earlier), hall)


def test_a_take_is_compared_with_the_earlier_ones(pumps):
    assert "same recording" in check_take(pumps.good()[1].samples, pumps.rate, pumps.good(3))
    assert "quieter" in check_take(pumps.new[0] / 10, pumps.rate, pumps.good(3))


def test_a_steady_unit_is_heard_whole(pumps):
    assert propose_window(pumps.good(5)) == (0, 3)


def test_the_window_leaves_out_the_start_and_stop_despite_one_bad_take(pumps):
    takes = []
    for take, start_s in zip(pumps.good(), (0.4, 0.5, 0.6, 0.45, 0.55, 2), strict=False):
        time = np.arange(48_000) / 16_000
        takes.append(
            pumps.take(take.name, take.samples * np.where((time > start_s) & (time < 2.7), 1, 0.05))
        )
    skip_s, seconds = propose_window(takes)
    assert 0.6 <= skip_s <= 0.9 and 2.3 <= skip_s + seconds <= 2.7


def test_the_window_keeps_both_runs_of_a_reversing_unit(bench):
    skip_s, seconds = propose_window(bench.good(8))
    assert skip_s <= 0.6 and skip_s + seconds >= 2.4
