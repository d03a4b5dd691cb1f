"""Heavy work in the window, while the station listens through the virtual microphone."""

import numpy as np
from PySide6.QtWidgets import QAbstractButton

from amr_desktop.audio import synth
from amr_desktop.audio.microphone import Microphone
from amr_desktop.core.inspection.verdict import Verdict
from amr_desktop.gui.places import Place
from amr_desktop.station.status import Phase
from amr_desktop.storage.sound_file import write_sound
from tests.rig import pump
from tests.shift import Operator, run_unit


class Keeper:
    """An ear that keeps all that it is given."""

    def __init__(self):
        self.blocks, self.troubles = [], []
        self.hear, self.miss = self.blocks.append, self.troubles.append


def test_training_during_a_test_drops_no_sound_and_the_window_answers(mic, start, data):
    rng = np.random.default_rng(0)
    for unit in range(20):
        sound = synth.demo_unit(synth.PUMP, 3, rng)
        write_sound(data.recordings / "good" / str(unit), sound, synth.RATE)
    operator = Operator(user := start(Microphone()))
    training = user.go(Place.RECORD).training
    training.good.choose("good")
    [train] = (each for each in training.findChildren(QAbstractButton) if each.text() == "Train")
    user.go(Place.STATION)
    played, keeper, listener = pump(), Keeper(), user.workstation.listener
    run_unit(operator, mic, played)
    operator.scan("SN 1")
    user.wait(listener.submit(lambda: listener.ears.append(keeper)).done)

    answered = []

    def keep_training():
        answered.append(training.task.busy and operator.status.phase == Phase.LISTENING)
        train.click()  # which does nothing while a training runs

    user.context.tick.connect(keep_training)
    user.wait(lambda: training.task.busy)
    result = operator.test()
    user.context.tick.disconnect(keep_training)
    user.wait(lambda: not training.task.busy)
    user.wait(listener.submit(lambda: listener.ears.remove(keeper)).done)

    assert result.outcome == Verdict.PASS
    assert any(answered)
    assert user.context.model.current.model.inspector.units == 20
    assert not keeper.troubles
    assert not any(block.gap for block in keeper.blocks)
    heard, played = np.concatenate([b.samples for b in keeper.blocks]), played.astype(np.float32)
    starts = np.flatnonzero(played == heard[0])
    loops = (played.take(np.arange(len(heard)) + first, mode="wrap") for first in starts)
    assert any(np.array_equal(heard, loop) for loop in loops)
