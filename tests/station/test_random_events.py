"""Whatever happens in whatever order, a PASS is a good unit that was wholly heard and stored."""

import random
from contextlib import suppress

import numpy as np
import pytest

from amr_desktop import AmrError
from amr_desktop.audio.source import Trouble, TroubleCode
from amr_desktop.core.inspection.defects import Defect
from amr_desktop.core.inspection.verdict import Verdict
from amr_desktop.station.status import Phase
from amr_desktop.storage.history import Query
from amr_desktop.storage.product import Trigger
from amr_desktop.storage.sound_file import read_sound
from tests.rig import hall, open_rig, pump

SOUNDS = {"good": pump(), "bad": pump(Defect.WHINE), "hall": hall(), "nan": pump() * np.nan}


@pytest.mark.parametrize("seed", range(6))
def test_no_pass_is_unearned(tmp_path, seed):
    chance = random.Random(seed)
    with open_rig(tmp_path, trigger=list(Trigger)[seed % 3]) as rig:
        station, playing, spoiled, shown = rig.station, "good", False, []

        def judge(result):
            nonlocal spoiled
            assert rig.history.get(result.cycle) == result
            if result.outcome == Verdict.PASS:
                assert not spoiled and len(read_sound(result.audio).samples) >= 48_000
            shown.append(result)
            spoiled = False

        def sound(name, gap=False):
            nonlocal spoiled
            for _ in range(5):  # half a second
                spoiled |= station.status.phase == Phase.LISTENING and (gap or name != "good")
                start = rig.source.position % len(pump())
                rig.feed(SOUNDS[name][start : start + 4800], gap=gap)

        def mishap(action, *arguments):
            nonlocal spoiled
            spoiled |= station.status.phase == Phase.LISTENING
            action(*arguments)

        station.on_result.append(judge)
        events = [
            *[lambda: sound(playing)] * 12,
            *[lambda: station.start(f"S{chance.randrange(40)}")] * 3,
            lambda: station.scan(f"S{chance.randrange(40)}"),
            lambda: station.start(),
            lambda: station.choose(chance.choice([1, 1, 9])),
            lambda: sound(playing, gap=True),
            lambda: mishap(station.abort),
            lambda: mishap(rig.deliver, Trouble(TroubleCode.STALLED, "stalled")),
        ]
        for _ in range(400):
            if chance.random() < 0.1:
                playing = chance.choice(["good", "good", "good", "hall", "hall", "bad", "nan"])
            with suppress(AmrError):
                chance.choice(events)()
            trouble = rig.workstation.listener.trouble
            assert trouble is None or trouble.code != TroubleCode.ERROR, trouble.text

        assert list(rig.history.each(Query())) == shown
        assert {Verdict.PASS, Verdict.INVALID} <= {result.outcome for result in shown}
        failed = set()
        for result in shown:
            assert result.serial not in failed - {""}
            if result.outcome == Verdict.FAIL:
                failed.add(result.serial)
