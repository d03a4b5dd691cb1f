"""A sound's outline, with a range that can be dragged."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent

from amr_desktop.core.arrays import Samples
from amr_desktop.gui import theme
from amr_desktop.gui.widgets.plot import Plot, pen
from amr_desktop.gui.widgets.text import tip, tr

_COLUMNS = 1000
_KEY_STEPS = 100


class Waveform(Plot):
    span_changed = Signal(float, float)  # by the user: its start and end, in seconds

    def __init__(self) -> None:
        super().__init__(tr("Time (s)"), tr("Amplitude (%)"))
        self.seconds = 0.0
        self.setAntialiasing(True)
        self.setMinimumHeight(140)
        self._outline = self.plot(antialias=False)
        shade = QColor(theme.ACCENT)
        shade.setAlpha(28)
        edge = {"pen": pen(theme.ACCENT, 3), "hoverPen": pen(theme.INK, 5)}
        self._region = pg.LinearRegionItem(brush=shade, hoverBrush=shade, swapMode="block", **edge)
        for line in self._region.lines:
            line.addMarker("o", size=theme.TARGET / 2)  # also widens what can be grabbed
        self._region.sigRegionChangeFinished.connect(self._dragged)
        self._region.hide()
        self.addItem(self._region, ignoreBounds=True)
        self.getAxis("left").setWidth(58)

    def show_sound(self, samples: Samples, rate: int, colour: QColor | str = theme.ACCENT) -> None:
        self.seconds = len(samples) / rate
        starts = np.arange(0, len(samples), max(1, len(samples) // _COLUMNS))
        ends = [each.reduceat(samples, starts) for each in (np.minimum, np.maximum)]
        heights = 100 * np.nan_to_num(np.column_stack(ends).ravel(), posinf=0, neginf=0)
        # A hairline: a wider pen is far slower on so many sharp turns.
        self._outline.setData(np.repeat(starts / rate, 2), heights, pen=pg.mkPen(colour))
        peak = float(np.abs(heights).max(initial=0)) or 1
        self.setRange(xRange=(0, self.seconds or 1), yRange=(-peak, peak), padding=0.03)
        self._region.blockSignals(True)
        self._region.setBounds((0, self.seconds))
        self._region.blockSignals(False)

    def show_nothing(self) -> None:
        self._outline.setData([], [])
        self._region.hide()

    @property
    def span(self) -> tuple[float, float]:
        start_s, end_s = self._region.getRegion()
        return float(start_s), float(end_s)

    def set_span(self, start_s: float, end_s: float) -> None:
        """Show the range, which is hidden until now."""
        self._region.blockSignals(True)
        for span in ((0, self.seconds), (start_s, end_s)):  # its edges cannot pass each other
            self._region.setRegion(span)
        self._region.blockSignals(False)
        self._region.show()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setToolTip(tip(tr("Drag an edge. Arrow keys move the start, or with Shift the end.")))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        direction = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(Qt.Key(event.key()))
        if direction is None:
            event.ignore()
            return
        edge = self._region.lines[bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)]
        edge.setValue(edge.value() + direction * self.seconds / _KEY_STEPS)
        self._dragged()

    def _dragged(self) -> None:
        self.span_changed.emit(*self.span)
