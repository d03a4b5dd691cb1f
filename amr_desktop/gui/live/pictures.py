"""The spectrogram and the FCC heatmap: pictures that scroll, with an axis and a colour bar."""

import numpy as np
from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QImage, QPainter, QTransform

from amr_desktop.gui import theme
from amr_desktop.gui.context import Context
from amr_desktop.gui.live.pane import CENTRE, LEFT, LINE_PIXELS, RIGHT, Pane, signed, write
from amr_desktop.gui.widgets.text import tr
from amr_desktop.station.monitor import FLOOR_DB, Shades, fcc_shade

LEFT_PIXELS, RIGHT_PIXELS = 52, 72  # beside every picture, so that all share one time axis
_PAD = LINE_PIXELS // 2
_RANGE_DB = 60
# Points on "magma" (van der Walt and Smith, CC0), and a diverging map that is light at zero.
_MAGMA = "#000004 #1c1044 #4f127b #812581 #b5367a #e55064 #fb8761 #fec287 #fcfdbf"
_DIVERGING = "#17365f #3b74ad #9cc0dd #f5f5f3 #f0bd87 #c9702c #6e2f10"

Ticks = list[tuple[float, str]]  # how far up, from 0 to 1, and the text
Title = tuple[str, str]  # in full, and for a picture too low for that


def _colour_table(stops: str, low: float, high: float) -> list[int]:
    channels = np.array([QColor(stop).getRgb() for stop in stops.split()]).T[:3]
    places = np.linspace(low, high, channels.shape[1])
    red, green, blue = (np.interp(range(256), places, each).astype(np.int64) for each in channels)
    return list((0xFF << 24 | red << 16 | green << 8 | blue).tolist())


class _Picture(Pane):
    smooth = False

    def __init__(self, context: Context, name: str, axis: Title, bar: Title) -> None:
        super().__init__(context, name)
        self._axis, self._bar = axis, bar
        self._look_of: object = None
        self.colours: list[int] = []
        self.bar_shades = (1, 255)
        self.ticks: Ticks = []
        self.bar_ticks: Ticks = []
        self.setMinimumSize(260, 70)
        self.advance()

    def shades(self) -> Shades:
        raise NotImplementedError

    def scales(self) -> object:
        """Whatever the axis and the colour bar depend on."""
        raise NotImplementedError

    def rescale(self) -> None:
        raise NotImplementedError

    @property
    def area(self) -> QRect:
        return self.rect().adjusted(LEFT_PIXELS, _PAD, -RIGHT_PIXELS, -_PAD)

    def advance(self) -> None:
        if (scales := self.scales()) == self._look_of:
            self.update(self.area)
        else:
            self._look_of = scales
            self.rescale()
            self.update()

    def draw(self, painter: QPainter, dirty: QRect) -> None:
        area = self.area
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, self.smooth)
        self._draw_shades(painter, area, self.shades())
        if area.contains(dirty):
            return
        bar = QRect(area.right() + 9, area.top(), 10, area.height())
        low, high = self.bar_shades
        self._draw_shades(painter, bar, np.arange(low, high + 1, dtype=np.uint8)[None])
        self._draw_ticks(painter, self.ticks, area.left() - 4, -30)
        self._draw_ticks(painter, self.bar_ticks, bar.right() + 1, 6)
        for x, (full, brief) in ((0, self._axis), (self.width() - LINE_PIXELS, self._bar)):
            text = full if painter.fontMetrics().horizontalAdvance(full) < self.height() else brief
            painter.setTransform(QTransform().translate(x, self.height()).rotate(-90))
            write(painter, QRect(0, 0, self.height(), LINE_PIXELS), CENTRE, text)

    def _draw_shades(self, painter: QPainter, area: QRect, shades: Shades) -> None:
        rows = np.ascontiguousarray(shades.T[::-1])
        height, width = rows.shape
        image = QImage(rows.data, width, height, width, QImage.Format.Format_Indexed8)
        image.setColorTable(self.colours)
        painter.drawImage(area, image.convertToFormat(QImage.Format.Format_RGB32))

    def _draw_ticks(self, painter: QPainter, ticks: Ticks, x: int, text_offset: int) -> None:
        area, last_y = self.area, self.height() + LINE_PIXELS
        for height, text in ticks:
            y = round(area.bottom() - height * (area.height() - 1))
            if last_y - y >= LINE_PIXELS:
                last_y = y
                painter.drawLine(x, y, x + 3, y)
                place = QRect(x + text_offset, y - _PAD, 28 if text_offset < 0 else 36, LINE_PIXELS)
                painter.drawText(place, RIGHT if text_offset < 0 else LEFT, text)


class Spectrogram(_Picture):
    """Its colours follow the loudest sound in view, since benches differ by 60 dB."""

    smooth = True
    _top_db = -20

    def __init__(self, context: Context) -> None:
        axis, bar = (tr("Frequency (kHz)"), tr("kHz")), (tr("Level (dBFS)"), tr("dBFS"))
        super().__init__(context, tr("Spectrogram"), axis, bar)

    def shades(self) -> Shades:
        return self.snapshot.spectrogram

    def scales(self) -> object:
        loudest_db = FLOOR_DB * (1 - int(self.shades().max()) / 255)
        if loudest_db > FLOOR_DB and not self._top_db - 12 < loudest_db < self._top_db + 5:
            self._top_db = max(FLOOR_DB + _RANGE_DB + 10, round(loudest_db / 10) * 10)
        return self._top_db, self.snapshot.edges_hz[-1]

    def rescale(self) -> None:
        bottom_db, edges_khz = self._top_db - _RANGE_DB, self.snapshot.edges_hz.round() / 1000
        low, high = (round(255 * (1 - db / FLOOR_DB)) for db in (bottom_db, self._top_db))
        self.colours, self.bar_shades = _colour_table(_MAGMA, low, high), (low, high)
        self.bar_ticks = [(db / _RANGE_DB, signed(bottom_db + db)) for db in range(0, 61, 20)]
        self.ticks = [
            (float(np.interp(khz, edges_khz, np.linspace(0, 1, len(edges_khz)))), f"{khz:g}")
            for khz in (0, 0.5, 1, 2, 4, 8, 16)
            if khz <= edges_khz[-1]
        ]


class Heatmap(_Picture):
    def __init__(self, context: Context) -> None:
        axis, bar = (tr("FCC number"), tr("FCC")), (tr("Value"), tr("Value"))
        super().__init__(context, tr("FCC heatmap"), axis, bar)

    def shades(self) -> Shades:
        return self.snapshot.fcc

    def scales(self) -> object:
        return self.shades().shape[1]

    def rescale(self) -> None:
        count = self.shades().shape[1]
        self.colours = [QColor(theme.PAPER).rgb(), *_colour_table(_DIVERGING, 1, 255)[1:]]
        step = 10 if count > 20 else 2
        self.ticks = [((n - 0.5) / count, str(n)) for n in (1, *range(step, count + 1, step))]
        self.bar_ticks = [((int(fcc_shade(c)) - 1) / 254, signed(c)) for c in (-40, -5, 0, 5, 40)]
