"""The panel that is read from three metres."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QSizePolicy, QWidget

from amr_desktop.gui import theme
from amr_desktop.gui.context import Context
from amr_desktop.gui.live.answer import Answer
from amr_desktop.gui.station.face import Face, Offer
from amr_desktop.gui.station.result_view import ResultView
from amr_desktop.gui.station.sign import Sign
from amr_desktop.gui.widgets.controls import Button
from amr_desktop.gui.widgets.layout import STRETCH, Card, column, panel, row
from amr_desktop.gui.widgets.text import Label, ShortLabel, origin_mark, tip, tr
from amr_desktop.reports.words import visible

_HEADER = 36
_LONG_TEXT = 140  # characters


class VerdictPanel(QWidget):
    def __init__(self, context: Context, actions: Mapping[Offer, Callable[[], object]]) -> None:
        super().__init__()
        self.face: Face | None = None
        self.sign, self.details = Sign(), ResultView(context)
        self.serial, self._time = ShortLabel(), Label()
        self.serial.setFont(theme.font(26, bold=True))
        self.serial.setFixedHeight(_HEADER)
        self.mark = Label(role="mark")
        self.provisional = Label(tr("PROVISIONAL MODEL"), "mark")
        self.provisional.setStyleSheet(f"background: {theme.INK}")
        self.provisional.setToolTip(tip(tr("The model was trained on too few good units.")))
        self.text, self.note = Label(wrap=True), Label(wrap=True)
        self.note.setFont(theme.font(16, bold=True))
        for label in (self.text, self.note):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.answer = Answer(context, pixels=110)
        self._answer = panel(column(STRETCH, self.answer, STRETCH, margin=theme.MARGIN))
        self._card = Card("", self.details)
        self._buttons = {
            Offer.ABORT: Button(tr("Stop the test"), actions[Offer.ABORT], icon="stop"),
            Offer.ALLOW: Button(tr("Allow a new test…"), actions[Offer.ALLOW], icon="locked"),
            Offer.CHECK: Button(tr("Test the reference unit"), actions[Offer.CHECK], icon="play"),
            Offer.RELEASE: Button(tr("Release the check…"), actions[Offer.RELEASE], icon="locked"),
            Offer.PRODUCTS: Button(tr("New product"), actions[Offer.PRODUCTS], icon="add"),
        }
        self._offers = panel(row(STRETCH, *self._buttons.values(), STRETCH))
        self._column = column(
            row((self.serial, 1), self.provisional, self.mark, self._time),
            (self.sign, 2),
            (self._answer, 2),
            self.text,
            (self._card, 5),
            self.note,
            self._offers,
            gap=8,
            margin=theme.MARGIN,
        )
        self.setLayout(self._column)
        # Neither a long reason nor a long serial may move the rest of the page.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def show_face(self, face: Face) -> None:
        if face == self.face:
            return
        self.face, explained = face, face.explained
        self.sign.show_face(face)
        self.serial.setText(visible(face.serial))
        self._time.say(_when(face))
        self.mark.say(origin_mark(face.origin))
        self.provisional.setVisible(face.provisional)
        self.text.setFont(theme.font(18 if len(face.text) > _LONG_TEXT else 22))
        self.text.say("" if explained else face.text)
        self.note.say(face.note)
        for label in (self.serial, self._time, self.text, self.note):
            palette = label.palette()
            palette.setColor(QPalette.ColorRole.WindowText, QColor(face.colours[1]))
            label.setPalette(palette)
        for offer, button in self._buttons.items():
            button.setVisible(offer in face.offers)
        self._offers.setVisible(bool(face.offers))
        self.sign.setVisible(not face.naming)
        self._answer.setVisible(face.naming)
        self._card.setVisible(explained is not None)
        self.text.setContentsMargins(0, 0, 0, 0 if face.offers else theme.TARGET + 8)
        # The verdict goes to the screen at once. Its plot takes longer, and follows.
        self._column.activate()
        self.repaint()
        if explained is not self.details.attempt:
            self.details.show_attempt(explained)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(theme.LINE))
            painter.setBrush(QColor(self.face.colours[0] if self.face else theme.SURFACE))
            painter.drawRoundedRect(self.rect().toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)


def _when(face: Face) -> str:
    if (result := face.result) is None:
        return ""
    again = tr("Attempt {number} · ") if result.number > 1 else ""
    return again.format(number=result.number) + f"{result.time.astimezone():%H:%M:%S}"
