"""The Station page: choose the product, scan, start, and read the verdict."""

from functools import partial
from importlib import import_module

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QApplication, QLineEdit

from amr_desktop.gui import theme
from amr_desktop.gui.context import Context
from amr_desktop.gui.live.answer import Bars
from amr_desktop.gui.live.sound_view import SoundView
from amr_desktop.gui.page import Page
from amr_desktop.gui.places import Place
from amr_desktop.gui.station.demo_units import DemoUnits
from amr_desktop.gui.station.desk import Desk
from amr_desktop.gui.station.face import Offer, needs_operator
from amr_desktop.gui.station.keys import Keys
from amr_desktop.gui.station.product_choice import ProductChoice
from amr_desktop.gui.station.today import Today
from amr_desktop.gui.station.verdict_panel import VerdictPanel
from amr_desktop.gui.widgets.controls import Button
from amr_desktop.gui.widgets.layout import Card, column, panel, row
from amr_desktop.gui.widgets.text import Label, tr
from amr_desktop.station.status import Phase, Status
from amr_desktop.storage.attempt import Attempt

_SIDE, _BARS = 430, 60
_LONGEST_NAME = 100
_WARM_AFTER_MS = 500


class StationPage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.desk = desk = Desk(context)
        self._demo = DemoUnits(context, desk.move_on)
        self._asked_name = False
        self.product = ProductChoice(context, desk.choose)
        self.operator = QLineEdit(placeholderText=tr("Name or badge"), maxLength=_LONGEST_NAME)
        self.operator.setAccessibleName(tr("Operator"))
        self.operator.setFixedWidth(150)
        self.serial = QLineEdit(placeholderText=tr("Scan or type"))
        self.serial.setAccessibleName(tr("Serial"))
        self.check = Button(tr("Reference"), self._check, hint=tr("Test the reference unit"))
        hint = tr("Or press the space bar or the foot switch")
        self.start = Button(tr("Start"), self._start, kind="primary", icon="play", hint=hint)
        self.start.setFixedWidth(150)
        controls = row(
            *(Label(tr("Product"), "muted"), (self.product, 1)),
            *(Label(tr("Operator"), "muted"), self.operator),
            *(Label(tr("Serial"), "muted"), (self.serial, 1)),
            self.start,
            self.check,
            gap=10,
        )
        actions = {
            Offer.ABORT: desk.abort,
            Offer.ALLOW: desk.allow_new_test,
            Offer.CHECK: self._check,
            Offer.RELEASE: desk.release_check,
            Offer.PRODUCTS: lambda: context.go(Place.PRODUCTS, "new"),
        }
        self.panel, self.today = VerdictPanel(context, actions), Today(context)
        self.bars = Bars(context)
        self.bars.setMaximumHeight(_BARS)
        caveat = Label(tr("Live sound and its nearest class. This is not the verdict."), "small")
        live = Card("", caveat, (SoundView(context), 1), self.bars)
        live.body.setSpacing(4)
        side = panel(column((live, 2), (self.today, 1)))
        side.setFixedWidth(_SIDE)
        main = row((self.panel, 1), side, gap=theme.GAP)
        self.setLayout(column(controls, (main, 1), margin=theme.GAP))

        keys = Keys(self, self._next_field)
        keys.started.connect(self._start)
        keys.entered.connect(self._enter_field)
        self.operator.editingFinished.connect(self._sign_in)
        self.today.loaded.connect(self._mind_overrule)
        context.workstation.station.on_result.append(self._on_result)
        context.tick.connect(self._refresh)
        # After the first paint, and before the first FAIL would have to wait for it.
        load = partial(import_module, "pyqtgraph")
        QTimer.singleShot(_WARM_AFTER_MS, self, lambda: context.tasks.run(load))

    def enter(self, argument: object) -> None:
        """With a serial that was scanned on another page, or the number of a product."""
        self.today.forget()
        self._asked_name = False
        self.serial.setFocus()
        if isinstance(argument, int):
            self.desk.choose(argument)
        elif isinstance(argument, str):
            self.desk.scan(argument)
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.serial.clear()
        if self.isHidden():  # and not just minimised
            self._demo.leave()

    def _on_result(self, result: Attempt) -> None:
        """On the listener's thread. The verdict does not wait for the next tick."""
        self.context.tasks.later(self._refresh)

    def _refresh(self) -> None:
        status = self.desk.status
        face = self.desk.face(status, typing=bool(self.serial.text()))  # unseen too: miss no stop
        if not self.isVisible():
            return
        self.panel.sign.show_progress(status.progress)
        self.panel.show_face(face)
        released = status.released
        self.context.monitor.recogniser = released.model.recogniser if released else None
        self.product.follow(status)
        self.today.follow(status)
        self._demo.follow(status)
        self._enable(status)

    def _enable(self, status: Status) -> None:
        idle, focus = status.phase == Phase.IDLE, QApplication.focusWidget()
        self.product.setEnabled(idle and not status.remote)
        self.start.setEnabled(status.ready and not status.remote)
        self.check.setEnabled(idle)
        self.check.setVisible(bool(status.released and status.released.product.reference_takes))
        if QApplication.activeWindow() is not self.window():
            return
        if status.input and needs_operator(status) and not self._asked_name:
            self._asked_name = True
            self.operator.setFocus()
        elif focus is None or focus is self or focus is not QApplication.focusWidget():
            self._next_field().setFocus()  # what had the focus has just been disabled

    def _next_field(self) -> QLineEdit:
        unnamed = needs_operator(self.desk.status) and not self.operator.text()
        return self.operator if unnamed else self.serial

    def _enter_field(self, field: QLineEdit) -> None:
        if field is self.operator:
            self._sign_in()
        elif serial := self._take_serial():
            self.desk.scan(serial)
        self._next_field().setFocus()

    def _sign_in(self) -> None:
        if self.operator.isModified():
            self.operator.setText(self.operator.text().strip())
            self.operator.setModified(False)
            self.desk.sign_in(self.operator.text())

    def _take_serial(self) -> str:
        serial = self.serial.text().strip()
        self.serial.clear()
        return serial

    def _start(self) -> None:
        if self._prepare():
            self.desk.start(self._take_serial())

    def _check(self) -> None:
        self.serial.clear()
        if self._prepare():
            self.desk.check_reference()

    def _prepare(self) -> bool:
        self._sign_in()
        self._next_field().setFocus()
        return self.isVisible() and self.desk.status.phase == Phase.IDLE

    def _mind_overrule(self) -> None:
        result = self.desk.status.result
        overruled = {each.cycle for each in self.today.latest.values if each.overrule}
        if result and result.cycle in overruled:
            self.desk.move_on()
