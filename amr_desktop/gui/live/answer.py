"""The current answer in large type, and the probability of each class."""

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QColor, QFontMetrics, QPainter

from amr_desktop.core.take import BACKGROUND
from amr_desktop.gui import theme
from amr_desktop.gui.context import Context
from amr_desktop.gui.live.pane import LEFT, LINE_PIXELS, RIGHT, Pane, write
from amr_desktop.gui.live.strip import class_name
from amr_desktop.gui.widgets.text import tr

_ROW, _LEAST_ROW = 40, 20
_PERCENT = 46


class Answer(Pane):
    def __init__(self, context: Context, pixels: int = 44) -> None:
        super().__init__(context, tr("Answer"))
        self._pixels = pixels
        self.text, self.detail = "", ""
        self._colour = QColor(theme.LINE)
        self.setFixedHeight(round(1.35 * pixels) + LINE_PIXELS + 4)
        self.advance()

    def advance(self) -> None:
        now, colour = self.snapshot, QColor(theme.LINE)
        if not now.hearing:
            text, detail = tr("No sound"), tr("Nothing is coming from the source.")
        elif self.monitor.recogniser is None:
            text, detail = tr("No model"), tr("Train one, or open one.")
        elif now.problem:
            text, detail = tr("No answer"), tr("The model cannot follow this source.")
        elif now.answer is None:
            text, detail = tr("Listening…"), tr("It is silent, or has only just begun.")
        else:
            label = now.answer.label
            text, colour = class_name(label), theme.class_colour(label)
            details = {
                None: tr("Unlike every class of this model"),
                BACKGROUND: tr("The hall alone"),
            }
            detail = details.get(label, tr("is running"))
        if (text, detail) != (self.text, self.detail):
            self.text, self.detail, self._colour = text, detail, colour
            self.setAccessibleDescription(text)
            self.update()

    def draw(self, painter: QPainter, dirty: QRect) -> None:
        painter.fillRect(0, 4, 8, self.height() - 4, self._colour)
        area = self.rect().adjusted(20, 0, 0, -LINE_PIXELS - 4)
        write(painter, QRect(22, area.bottom(), area.width(), LINE_PIXELS + 2), LEFT, self.detail)
        width = QFontMetrics(theme.font(self._pixels, bold=True)).horizontalAdvance(self.text)
        fitting = self._pixels * (area.width() - 12) // max(1, width)
        painter.setFont(theme.font(max(18, min(self._pixels, fitting)), bold=True))
        painter.setPen(QColor(theme.INK if self.snapshot.answer else theme.FAINT))
        write(painter, area, LEFT, self.text)


class Bars(Pane):
    """Classes keep their places. Where there is no room for all, the likeliest are shown."""

    def __init__(self, context: Context) -> None:
        super().__init__(context, tr("Probability of each class"))
        self.percents: dict[str, int] = {}
        self.setMinimumSize(200, 3 * _LEAST_ROW)

    def sizeHint(self) -> QSize:
        return QSize(280, 6 * _ROW)

    def advance(self) -> None:
        recogniser, answer = self.monitor.recogniser, self.snapshot.answer
        # For an unknown sound, the nearest class at 100 % would contradict the answer.
        probabilities = answer.probabilities if answer and answer.label else {}
        labels = sorted(recogniser.labels if recogniser else (), key=BACKGROUND.__eq__)
        percents = {label: round(100 * probabilities.get(label, 0)) for label in labels}
        if percents != self.percents:
            self.percents = percents
            self.update()

    def draw(self, painter: QPainter, dirty: QRect) -> None:
        likeliest = sorted(self.percents, key=self.percents.__getitem__, reverse=True)
        shown = [
            label for label in self.percents if label in likeliest[: self.height() // _LEAST_ROW]
        ]
        pitch = min(_ROW, self.height() // max(1, len(shown)))
        names = self.width() * 36 // 100
        painter.setFont(theme.font(14 if pitch > 24 else 12))
        painter.setPen(QColor(theme.INK))
        for number, label in enumerate(shown):
            top, percent = number * pitch, self.percents[label]
            track = QRect(names, top + pitch // 4, self.width() - names - _PERCENT, pitch // 2)
            write(painter, QRect(0, top, names - 8, pitch), LEFT, class_name(label))
            figure = f"{percent}%" if any(self.percents.values()) else "–"
            write(painter, QRect(track.right(), top, _PERCENT, pitch), RIGHT, figure)
            painter.fillRect(track, QColor(theme.PAPER))
            track.setWidth(max(3, track.width() * percent // 100))
            painter.fillRect(track, theme.class_colour(label))
