"""Recording take after take. Each is checked at once, and a bad one is turned away."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from amr_desktop.audio.demo_line import Scene
from amr_desktop.core.errors import AmrError
from amr_desktop.gui.context import Context
from amr_desktop.gui.record.control import RecordControl
from amr_desktop.gui.record.recordings import Recordings
from amr_desktop.gui.widgets.controls import Button
from amr_desktop.gui.widgets.layout import column, row
from amr_desktop.gui.widgets.text import Label, restyle, tr
from amr_desktop.gui.wizard import demo_bench
from amr_desktop.station.hands_free import UnitGate, gate_for, objection
from amr_desktop.storage.dataset import Entry


@dataclass(frozen=True, slots=True)
class Order:
    """What to record."""

    label: str
    seconds: float
    demo: Scene  # what the demo line runs for it
    known: list[Entry]  # the background, and the takes so far
    alike: bool = False  # it should resemble the other takes of its label


class Collector(QWidget):
    accepted = Signal(bool)  # whether the take was begun by its sound
    busy_changed = Signal(bool)

    def __init__(
        self,
        context: Context,
        recordings: Recordings,
        order: Callable[[], Order],
        *,
        hands_free: bool = True,
    ) -> None:
        super().__init__()
        self._context, self._recordings, self._order = context, recordings, order
        self._hands_free = False
        self._gate: UnitGate | None = None
        self._ordered: Order | None = None
        self.control = RecordControl(context, recordings)
        self.control.button.hide()
        hint = tr("Each take begins when its unit starts")
        self.auto = Button("", self._toggle, kind="primary", icon="record", key="Ctrl+R", hint=hint)
        self.now = Button(
            "",
            self._record_now,
            kind="plain" if hands_free else "primary",
            key="Ctrl+Shift+R" if hands_free else "Ctrl+R",
            hint=tr("One take, of a sound that is already there"),
        )
        self._prompt, self.news = Label(role="title"), Label(wrap=True)
        buttons = row((self.auto, 1), self.now)
        self.setLayout(column(buttons, self._prompt, self.control, self.news, gap=8))
        for part in (self.auto, self._prompt):
            part.setVisible(hands_free)
        self.control.recorded.connect(self._check)
        self.control.interrupted.connect(self._interrupted)
        self.control.busy_changed.connect(self._arrange)
        context.while_visible(self, self._prompt_next)
        self._arrange()

    @property
    def busy(self) -> bool:
        return self._hands_free or self.control.busy

    def stop(self) -> None:
        if self.busy:
            self._hands_free = False
            self.control.stop()
            demo_bench.play(self._context, demo_bench.HALL)
            self._arrange()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.stop()
            self.news.clear()

    def _toggle(self) -> None:
        if self.busy:
            self.stop()
        else:
            self._hands_free = True
            self._arrange()
            self._await_unit()

    def _record_now(self) -> None:
        if self.busy:
            self.stop()
            return
        order = self._order()
        demo_bench.play(self._context, order.demo)
        self._record(order, None)

    def _await_unit(self) -> None:
        order, self._gate = self._order(), None

        def begin(gate: UnitGate) -> None:
            if self._hands_free:
                demo_bench.play(self._context, *demo_bench.one_unit(order.demo, order.seconds))
                self._record(order, gate)

        self._context.tasks.run(lambda: gate_for(order.label, order.known), begin, key=self)

    def _record(self, order: Order, gate: UnitGate | None) -> None:
        if not order.label:
            self.stop()
            self._tell(tr("Type a name for what you are recording first."), bad=True)
            return
        self._ordered = order
        self._gate = self.control.gate = gate
        self.control.record(order.label, None, order.seconds)

    def _check(self, entry: Entry) -> None:
        order, by_sound = self._ordered, self._gate is not None
        assert order is not None

        def judged(why: str | AmrError | None) -> None:
            if why:
                self._turn_away(entry, str(why))
                return
            self._tell(tr('Kept, as "{name}".').format(name=entry.name))
            self.accepted.emit(by_sound)

        self._context.tasks.run(
            lambda: objection(entry, order.seconds, order.known, alike=order.alike), judged, judged
        )
        self._go_on()

    def _interrupted(self, entry: Entry | None, why: str) -> None:
        if entry:
            self._turn_away(entry, why)
            self._go_on()
        else:
            self.stop()
            self._context.banners.clear("take")
            self._tell(tr("Recording has stopped. {why}").format(why=why), bad=True)

    def _go_on(self) -> None:
        if self._hands_free:
            self._await_unit()
        else:
            demo_bench.play(self._context, demo_bench.HALL)

    def _turn_away(self, entry: Entry, why: str) -> None:
        self._context.banners.clear("take")
        self._tell(tr("Turned away. {why} Undo keeps it all the same.").format(why=why), bad=True)
        self._recordings.delete([entry])

    def _tell(self, text: str, *, bad: bool = False) -> None:
        self.news.setText(text)
        restyle(self.news, "role", "problem" if bad else "muted")

    def _arrange(self) -> None:
        idle = tr("Record hands-free"), "record"
        self.auto.present(*((tr("Stop"), "stop") if self._hands_free else idle))
        self.auto.setEnabled(self._hands_free or not self.busy)
        self.now.present(tr("Stop") if self.busy and not self._hands_free else tr("Record now"))
        self.now.setEnabled(not self._hands_free)
        self.busy_changed.emit(self.busy)

    def _prompt_next(self) -> None:
        gate = self._gate
        if not self.busy:
            prompt = ""
        elif not self._hands_free or (gate and gate.opened):
            prompt = tr("Keep it running…")
        elif gate and gate.armed:
            prompt = tr("Start the unit")
        else:
            prompt = tr("Stop the unit")
        self._prompt.setText(prompt)
