"""Every held-out take as a dot, with the limit to drag among them."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Signal
from PySide6.QtGui import QColor

from amr_desktop.core.inspection.inspector import Inspector
from amr_desktop.gui import theme
from amr_desktop.gui.widgets.plot import Plot, pen
from amr_desktop.gui.widgets.text import tr

_REACH = 2.5  # times the limit. Takes that are further out are drawn at the edge.
_LONGEST_NAME = 14


def classes_of(inspector: Inspector) -> list[str]:
    return [inspector.good, *sorted({take.label for take in inspector.held_out} - {inspector.good})]


class ScorePlot(Plot):
    """Its axis is the distance, which stays put while the limit, and so each score, moves."""

    dragged = Signal(float)  # to this distance
    dropped = Signal()

    def __init__(self) -> None:
        super().__init__(tr("How unlike the good units it sounds"), "")
        self._right = 1.0
        self._dots = pg.ScatterPlotItem(size=11, pen=pen(theme.SURFACE, 1))
        shade = QColor(theme.FAIL)
        shade.setAlpha(16)
        self._failing = pg.LinearRegionItem(brush=shade, pen=pg.mkPen(None), movable=False)
        self.limit = pg.InfiniteLine(
            movable=True, pen=pen(theme.INK, 3), hoverPen=pen(theme.ACCENT, 5)
        )
        self.limit.addMarker("<|>", 0.95, theme.TARGET / 2)  # also widens what can be grabbed
        for text, colour, x in ((tr("PASS"), theme.PASS, 1.5), (tr("FAIL"), theme.FAIL, -0.6)):
            pg.InfLineLabel(self.limit, text, position=0.95, color=colour, anchors=[(x, 0.5)] * 2)
        for item in (self._failing, self._dots, self.limit):
            self.addItem(item, ignoreBounds=True)
        self.limit.sigDragged.connect(lambda: self.dragged.emit(self.limit.value()))
        self.limit.sigPositionChangeFinished.connect(self.dropped)

    def frame(self, inspector: Inspector) -> None:
        """Fit the axes to this inspector's takes."""
        furthest = max(take.score for take in inspector.held_out)
        self._right = inspector.limit * min(max(1.05 * furthest, 1.5), _REACH)
        names = [name[:_LONGEST_NAME] for name in classes_of(inspector)]
        self.getAxis("left").setTicks([[(-place, name) for place, name in enumerate(names)]])
        self.setRange(xRange=(0, self._right), yRange=(0.5 - len(names), 0.8), padding=0.02)
        self.limit.setBounds((0, None))

    def present(self, inspector: Inspector) -> None:
        if inspector.limit > self._right:
            self.frame(inspector)
        takes, names = inspector.held_out, classes_of(inspector)
        scores = np.array([take.score for take in takes])
        distances = scores * inspector.limit
        rows = np.array([names.index(take.label) for take in takes])
        spread = (np.arange(len(takes)) * 0.618 % 1 - 0.5) / 2  # so that dots do not hide others
        wrong = (scores > 1) == (rows == 0)
        self._dots.setData(
            np.minimum(distances, self._right),
            spread - rows,
            brush=[pg.mkBrush(theme.FAIL if each else theme.ACCENT) for each in wrong],
            symbol=["t2" if each > self._right else "o" for each in distances],
        )
        self._failing.setRegion((inspector.limit, 2 * self._right))
        self.limit.setValue(inspector.limit)
