from dataclasses import replace

import numpy as np
import pytest
from pydantic import TypeAdapter

from amr_desktop.core.errors import AmrError, Cancelled
from amr_desktop.core.inspection.defects import Defect, add_defect
from amr_desktop.core.inspection.fit import fit_inspector
from amr_desktop.core.inspection.inspector import Inspector
from amr_desktop.core.inspection.limit import fit_tail, interval_percent
from amr_desktop.core.inspection.notes import inspector_notes
from amr_desktop.core.inspection.verdict import Verdict
from amr_desktop.core.settings import InspectionSettings
from amr_desktop.core.sound import resample

FILE = TypeAdapter(Inspector)


def test_fewer_than_five_takes_are_refused_and_copies_do_not_count(pumps):
    copies = [replace(take, name=f"{take.name} copy", unit="copy") for take in pumps.good(4)]
    with pytest.raises(AmrError, match=r"(?s)at least five.*there are 4.*copy of"):
        pumps.fit(pumps.good(4) + copies)


def test_the_good_class_is_found_in_any_case_or_the_classes_are_listed(pumps):
    assert fit_inspector(pumps.good(5), InspectionSettings(good=" GOOD"))[0].good == "good"
    with pytest.raises(AmrError, match="good, tick, whine"):
        fit_inspector(pumps.takes, InspectionSettings(good="background"))


def test_fewer_than_ten_units_are_provisional_however_many_takes_they_have(pumps):
    assert not pumps.fit(pumps.good(10))[0].provisional
    for units in (9, 2):
        takes = [replace(take, unit=str(n % units)) for n, take in enumerate(pumps.good())]
        inspector, notes = pumps.fit(takes)
        assert inspector.provisional and "provisional" in notes[0]
        assert any("optimistic" in note for note in notes) == (units < 5)


def test_takes_of_one_unit_are_held_out_together(pumps):
    twins = [replace(t, name=f"{t.name}b", samples=t.samples[::-1].copy()) for t in pumps.good(10)]
    together, _ = pumps.fit(pumps.good(10) + twins)
    apart, _ = pumps.fit(pumps.good(10) + [replace(take, unit=take.name) for take in twins])
    assert together.gauge.typical.sum() > 1.1 * apart.gauge.typical.sum()


def test_bad_takes_are_named_and_change_nothing(pumps):
    rng, new = np.random.default_rng(0), pumps.new
    bad = [
        pumps.take("whine a", add_defect(new[0], pumps.rate, Defect.WHINE, -18, rng, hz=3000)),
        pumps.take("whine b", add_defect(new[1], pumps.rate, Defect.WHINE, -18, rng, hz=3000)),
        pumps.take("hiss", add_defect(new[2], pumps.rate, Defect.HISS, -10, rng)),
        pumps.take("stopped", np.append(new[3][:24_000], new[3][24_000:] / 20)),
        pumps.take("clipped", (new[4] * 30).clip(-1, 1)),
        pumps.take("cut off", new[5][:9000]),
        pumps.take("short and silent", np.zeros(40_000)),
        pumps.take("no number", new[6] * np.nan),
        replace(pumps.take("8 kHz", resample(new[7], pumps.rate, 8000)), rate=8000),
    ]
    inspector, notes = pumps.fit(pumps.takes + bad)
    assert {suspect.name for suspect in inspector.left_out} == {take.name for take in bad}
    assert all(any(f'"{take.name}" was left out' in note for note in notes) for take in bad)
    assert FILE.dump_json(replace(inspector, left_out=())) == FILE.dump_json(pumps.inspector)


@pytest.mark.parametrize(("good", "bad"), [(5, 2), (6, 2), (6, 3), (9, 4)])
@pytest.mark.parametrize("gain", [0.4, 2.5])
def test_several_wrong_takes_among_few_are_left_out(pumps, good, bad, gain):
    wrong = [pumps.take(f"wrong {n}", pumps.new[n] * gain) for n in range(bad)]
    inspector, _ = pumps.fit(pumps.good(good) + wrong)
    assert [suspect.name for suspect in inspector.left_out] == [take.name for take in wrong]


def test_a_second_kind_that_is_kept_is_named(pumps):
    louder = [pumps.take(f"louder {n}", pumps.new[n] * 2) for n in range(6)]
    _, notes = pumps.fit(pumps.good(10) + louder)
    assert all(any(f'"{take.name}"' in note for note in notes) for take in louder)


def test_a_minority_at_a_low_rate_cannot_narrow_the_band(bench, pumps):
    low = [
        replace(take, samples=resample(take.samples, take.rate, 16_000), rate=16_000)
        for take in bench.good()[-3:]
    ]
    inspector, notes = bench.fit(bench.good(7) + low)
    assert inspector.window.ear.high_hz == 16_000
    assert {suspect.name for suspect in inspector.left_out} >= {take.name for take in low}
    with pytest.raises(AmrError, match="16000 Hz cannot cover"):
        bench.fit(bench.good(4) + low[:1])
    assert not any("hears nothing above" in note for note in notes)
    assert any("hears nothing above 7.2 kHz" in note for note in pumps.notes)


def test_a_suspect_take_can_be_kept(pumps):
    takes = [*pumps.good(), pumps.take("good/loud", pumps.new[0] * 4)]
    assert [suspect.name for suspect in pumps.fit(takes)[0].left_out] == ["good/loud"]
    assert not pumps.fit(takes, keep=("Good/Loud",))[0].left_out
    with pytest.raises(AmrError, match="no good take"):
        pumps.fit(takes, keep=("good/lout",))


def test_a_model_that_would_pass_its_background_is_refused(pumps):
    with pytest.raises(AmrError, match="pass its own background"):
        pumps.fit([*pumps.good(), pumps.take("hall", pumps.new[0], "background")])


def test_a_faulty_unit_that_would_pass_is_named(pumps):
    _, notes = pumps.fit([*pumps.takes, pumps.take("subtle", pumps.new[0], "whine")])
    assert [note.split('"')[1] for note in notes if "would pass" in note] == ["subtle"]


def test_the_order_and_names_of_takes_have_no_effect(pumps):
    renamed = [replace(t, name=t.name[::-1], unit=t.unit[::-1]) for t in reversed(pumps.takes)]
    assert pumps.fit(renamed)[0].inspect(pumps.new[0], pumps.rate) == pumps.inspect(pumps.new[0])


def test_takes_may_differ_in_rate_and_length(pumps):
    takes = [
        replace(take, samples=resample(take.samples[: 48_000 - 500 * n], 16_000, rate), rate=rate)
        for n, (take, rate) in enumerate(zip(pumps.good(), (16_000, 44_100) * 10, strict=True))
    ]
    inspector, _ = pumps.fit(takes, skip_s=0.2)
    assert (inspector.min_rate, inspector.left_out) == (16_000, ())
    assert inspector.seconds == pytest.approx(38_500 / 16_000 - 0.2, abs=0.002)


@pytest.mark.parametrize("rate", [4000, 8000, 11_025, 22_050, 32_000, 96_000])
def test_the_shortest_window_at_any_rate(pumps, rate):
    takes = [
        replace(t, samples=resample(t.samples, t.rate, rate), rate=rate) for t in pumps.good(6)
    ]
    inspector, _ = pumps.fit(takes, seconds=0.5)
    assert inspector.inspect(takes[0].samples[: round(0.46 * rate)], rate).verdict == Verdict.PASS


@pytest.mark.parametrize("percent", [0.01, 0.5, 10, 50])
def test_moving_the_limit_equals_training_with_that_rate(pumps, percent):
    trained, notes = pumps.fit(pumps.takes, false_rejects_percent=percent)
    moved = pumps.inspector.at_rate(percent)
    assert FILE.dump_json(moved) == FILE.dump_json(trained)
    assert inspector_notes(moved) == notes
    assert pumps.inspector.rate_at(moved.limit / pumps.inspector.limit) == pytest.approx(percent)


@pytest.mark.parametrize("spread", ["normal", "exponential", "lognormal"])
def test_the_limit_rejects_about_the_stated_share_of_new_units(spread):
    draw = getattr(np.random.default_rng(0), spread)
    new = 0.3 * draw(size=20_000)
    shares = [(new > fit_tail(0.3 * draw(size=50), 50).distance(0.02)).mean() for _ in range(200)]
    assert 0.008 < np.mean(shares) < 0.04


def test_the_interval_is_clopper_and_pearsons():
    assert interval_percent(0, 20) == pytest.approx((0, 100 * (1 - 0.025 ** (1 / 20))))
    assert interval_percent(5, 5) == pytest.approx((100 * 0.025 ** (1 / 5), 100))


@pytest.mark.parametrize("kind", Defect)
def test_the_sensitivity_holds_for_new_units(pumps, kind):
    assert "simulated" in pumps.notes[-1]
    rng, faintest_db = np.random.default_rng(0), pumps.inspector.sensitivity[kind]
    failed = [
        sum(pumps.inspect(add_defect(x, pumps.rate, kind, db, rng)).score > 1 for x in pumps.new)
        for db in (faintest_db + 3, faintest_db - 18)
    ]
    assert failed[0] >= 6 and failed[1] <= 3


def test_training_can_be_cancelled(pumps):
    def cancel(fraction):
        if fraction > 0.8:
            raise Cancelled

    with pytest.raises(Cancelled):
        fit_inspector(pumps.good(5), InspectionSettings(good="good"), cancel)


def test_a_stored_inspector_gives_identical_results(pumps):
    loaded = FILE.validate_json(FILE.dump_json(pumps.inspector))
    for take in pumps.takes:
        assert loaded.inspect(take.samples, take.rate) == pumps.inspect(take.samples)


def _places(value, path=()):
    """The path of each list and number, taking only the ends of a list."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _places(item, (*path, key))
    elif isinstance(value, list) and value:
        yield path
        for index in {0, len(value) - 1}:
            yield from _places(value[index], (*path, index))
    elif isinstance(value, float | int):
        yield path


def test_an_inconsistent_file_is_refused_or_still_judges(pumps):
    values = FILE.dump_python(pumps.inspector, mode="json")
    faulty = next(take.samples for take in pumps.takes if take.label == "tick")
    for *parents, last in list(_places(values)):
        holder = values
        for key in parents:
            holder = holder[key]
        original = holder[last]
        for edit in [original[:-1], None] if isinstance(original, list) else [float("nan"), 0]:
            holder[last] = edit
            try:
                inspector = FILE.validate_python(values)
            except (AmrError, ValueError):
                continue
            assert inspector.inspect(faulty, pumps.rate).verdict != Verdict.PASS, (parents, last)
            assert inspector_notes(inspector)
        holder[last] = original
