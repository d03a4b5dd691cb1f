"""A station that tests for ever, and says what it has shown. `test_station_kills` kills it."""

import itertools
import os
import sys
from pathlib import Path

from amr_desktop.audio.microphone import Microphone
from tests.shift import at_the_station


def say(*words):
    os.write(sys.stdout.fileno(), f"{' '.join(words)}\n".encode())


def main(folder):
    with at_the_station(Path(folder), Microphone()) as operator:
        history, panel = operator.workstation.history, operator.page.panel
        add, show_face = history.add, panel.show_face

        def announce_and_add(*arguments):
            say("storing")
            return add(*arguments)

        def announce_and_show(face):
            if face.result and face != panel.face:
                say("shown", face.result.id, face.result.outcome)  # before the first pixel
            show_face(face)

        history.add, panel.show_face = announce_and_add, announce_and_show
        for number in itertools.count():
            operator.user.wait(lambda: operator.status.ready)
            say("testing")
            operator.test(f"{os.getpid()}-{number}")


if __name__ == "__main__":
    main(sys.argv[1])
