"""Choosing the microphone, with a live check of its signal."""

import time

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent

from amr_desktop.core.microphone_advice import Advice, Finding, advise
from amr_desktop.gui import icons, theme
from amr_desktop.gui.live.meter import LevelMeter
from amr_desktop.gui.live.pictures import Spectrogram
from amr_desktop.gui.shell.source_dialog import ask_source
from amr_desktop.gui.widgets.controls import Button
from amr_desktop.gui.widgets.layout import STRETCH, Card, column, row
from amr_desktop.gui.widgets.text import Label, ShortLabel, tr
from amr_desktop.gui.wizard import demo_bench
from amr_desktop.gui.wizard.session import Session
from amr_desktop.gui.wizard.step import Step
from amr_desktop.station.tap import Tap

_HEARD_S, _EVERY_S = 1.5, 0.5


class MicrophoneStep(Step):
    def __init__(self, session: Session) -> None:
        super().__init__(session, tr("Microphone"), tr("Set up the microphone, and run a unit"))
        context = self.context
        self._tap = Tap(_HEARD_S)
        self._due = 0.0
        self._source: object = None
        self.advice: list[Advice] | None = None  # None while nothing is heard
        self._name, self._demo = ShortLabel(role="heading"), Label(role="muted", wrap=True)
        choose = Button(
            tr("Choose the microphone…"), lambda: ask_source(context), icon="microphone"
        )
        self._sign, self._finding, self._remedy = Label(), Label(role="title"), Label(wrap=True)
        self._remedy.setMinimumHeight(80)  # so that the picture stays still as the advice changes
        self._remedy.setAlignment(Qt.AlignmentFlag.AlignTop)
        check = Card(
            tr("Live check"),
            (Spectrogram(context), 1),
            LevelMeter(context),
            row(self._sign, (self._finding, 1)),
            self._remedy,
        )
        tips = [
            tr("Fix it 10 to 30 cm from the unit, where it cannot be knocked or moved."),
            tr("Keep it out of any stream of air, and off the surface that the unit shakes."),
            tr("Turn off the system's noise suppression, enhancements and automatic gain."),
            tr("From now on, leave its place and gain alone: a change looks like a fault."),
        ]
        placing = Card(tr("Placing it"), *(Label(tip, wrap=True) for tip in tips), STRETCH)
        source = Card("", row((self._name, 1), choose), self._demo)
        self.setLayout(column(source, (row((check, 3), (placing, 2), gap=theme.GAP), 1)))
        context.while_visible(self, self._listen)

    def showEvent(self, event: QShowEvent) -> None:
        listener, tap = self.context.workstation.listener, Tap(_HEARD_S)
        self._tap, self._source, self._due = tap, None, 0.0
        listener.submit(lambda: listener.ears.append(tap))

    def hideEvent(self, event: QHideEvent) -> None:
        listener, tap = self.context.workstation.listener, self._tap
        listener.submit(lambda: listener.ears.remove(tap) if tap in listener.ears else None)

    def _listen(self) -> None:
        if time.monotonic() < self._due:
            return
        self._due = time.monotonic() + _EVERY_S
        source, sound = self.context.workstation.listener.source, self._tap.sound
        if source is not self._source:
            self._source = source
            demo_bench.play(self.context, demo_bench.GOOD_UNIT)
        self._name.setText(source.input.name if source else tr("No source"))
        simulated = tr(
            "This is a simulation. You can try every step on it, but the product will be marked "
            "as simulated, and cannot test real units."
        )
        self._demo.say(simulated if demo_bench.on_demo_line(self.context) else "")
        self.context.tasks.run(
            lambda: advise(sound.samples, sound.rate) if sound else None, self._show, key=self
        )

    def _show(self, advice: list[Advice] | None) -> None:
        self.advice = advice
        titles = {
            Finding.NO_SIGNAL: tr("No signal"),
            Finding.CLIPPING: tr("Clipping"),
            Finding.TOO_QUIET: tr("Too quiet"),
            Finding.NO_HIGHS: tr("No high frequencies"),
        }
        if advice:
            sign = icons.icon("warning", theme.FAIL)
            title = " · ".join(titles[each.finding] for each in advice)
            remedy = " ".join(each.text for each in advice)
        elif advice is None:
            sign, title, remedy = icons.icon("listen"), tr("Listening…"), ""
        else:
            sign, title = icons.icon("tick", theme.PASS), tr("The signal is good")
            remedy = tr("Check it with a unit running as it will in a test.")
        self._sign.setPixmap(sign.pixmap(28))
        self._finding.setText(title)
        self._remedy.setText(remedy)
