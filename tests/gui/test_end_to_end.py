"""Real machines, through the virtual microphone and the real window."""

from collections import Counter

import numpy as np

from amr_desktop.gui.places import Place
from amr_desktop.storage.sound_file import read_sound

MACHINES = ("chainsaw-1", "engine-1", "vacuum-1")


def play(mic, folder, repeats):
    sounds = [read_sound(path) for path in sorted(folder.iterdir())]
    mic.silence()
    return mic.play(
        np.tile(np.concatenate([each.samples for each in sounds]), repeats), sounds[0].rate
    )


def test_three_machines_are_recorded_trained_and_named(mic, user, recordings):
    monitor = user.context.monitor
    user.click("Demo line")
    user.click("Microphone")
    user.wait(user.dialog().picker.device.count)
    user.click("Listen")
    user.wait(lambda: "default" in user.window.top_bar.source.text())

    def quiet():
        mic.silence()
        user.wait(lambda: monitor.snapshot.hearing and monitor.snapshot.level_db < -100)

    user.press("Ctrl+3")
    record = user.window.page(Place.RECORD)
    for machine in MACHINES:
        quiet()
        play(mic, recordings / "machines" / "train" / machine, repeats=8)
        user.wait(lambda: monitor.snapshot.level_db > -70)
        record.panel.label.setEditText(machine)
        user.click("Record")
        user.wait(lambda machine=machine: machine in record.recordings.labels)
    user.click("Train")
    user.click("Listen with it")

    listen = user.window.page(Place.LISTEN)
    for machine in MACHINES:
        quiet()
        user.wait(lambda: listen.answer.text == "Listening…")
        player, shown = play(mic, recordings / "machines" / "test" / machine, repeats=1), Counter()
        user.wait(
            lambda shown=shown, player=player: (
                shown.update([listen.answer.text]) or player.poll() is not None
            )
        )
        del shown["Listening…"]
        assert shown.most_common(1)[0][0] == machine, shown
