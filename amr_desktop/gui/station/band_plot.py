"""One curve of a unit, drawn against the band in which good units lie."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QSizePolicy

from amr_desktop.core.inspection import verdict
from amr_desktop.gui import theme
from amr_desktop.gui.widgets.plot import Plot, pen
from amr_desktop.gui.widgets.text import tr

_BAND = "#b9d8c4"
_TICKS = [step * 10**power for power in range(5) for step in (1, 2, 5)]


class BandPlot(Plot):
    def __init__(self) -> None:
        super().__init__("", "")
        self.setAccessibleName(tr("The unit against the good units"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(40)  # under several banners it gives way to the verdict and buttons
        self._low, self._high = (pg.PlotCurveItem(pen=pen(_BAND, 1)) for _ in range(2))
        self._unit = pg.PlotCurveItem(pen=pen(theme.INK))
        self._mark = pg.InfiniteLine(pen=pen(theme.FAIL, style=Qt.PenStyle.DashLine))
        band = pg.FillBetweenItem(self._low, self._high, QColor(_BAND))
        for item in (band, self._low, self._high, self._mark, self._unit):
            self.addItem(item)

    def show_plot(self, plot: verdict.Plot) -> None:
        in_octaves = not plot.x_label.startswith("Time") and min(plot.x, default=0) > 0
        place = np.log10 if in_octaves else np.asarray
        x = place(plot.x)
        for curve, y in ((self._low, plot.low), (self._high, plot.high), (self._unit, plot.unit)):
            curve.setData(x, np.array(y))
        self._mark.setVisible(bool(plot.marked_x))
        self._mark.setPos(float(place(plot.marked_x or 1)))
        ticks = [[(np.log10(tick), str(tick)) for tick in _TICKS]]
        self.getAxis("bottom").setTicks(ticks if in_octaves else None)
        self.name_axes(tr(plot.x_label), tr(plot.y_label))
        self.autoRange(padding=0.03, items=[self._low, self._high, self._unit])
