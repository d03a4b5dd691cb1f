"""A plot in the theme's colours. Importing pyqtgraph is slow: the first paint does without it."""

import html
from typing import Any

import pyqtgraph as pg
from PySide6.QtGui import QGuiApplication

from amr_desktop.gui import theme

pg.setConfigOptions(antialias=True, background=theme.SURFACE, foreground=theme.MUTED)


def pen(colour: object, width: float = 2, **options: object) -> Any:
    """pyqtgraph's widths are in the screen's own pixels, which scaling makes finer."""
    scale = QGuiApplication.primaryScreen().devicePixelRatio()
    return pg.mkPen(colour, width=width * scale, **options)


class Plot(pg.PlotWidget):  # type: ignore[misc]
    """Labelled axes, and no zooming or menu for a glove to stumble into.

    pyqtgraph reads titles, legends and `TextItem(html=...)` as HTML: escape users' text for those.
    """

    def __init__(self, x_label: str, y_label: str) -> None:
        super().__init__(enableMenu=False)
        menu = self.getPlotItem().ctrlMenu  # it has no parent, and would outlive the plot
        menu.setParent(self, menu.windowFlags())
        self.setMouseEnabled(False, False)
        self.hideButtons()
        self.showGrid(x=True, y=True, alpha=0.15)
        self.setFocusPolicy(pg.QtCore.Qt.FocusPolicy.NoFocus)
        self.setMinimumHeight(110)
        self.getPlotItem().setContentsMargins(0, 6, 10, 0)
        for side in ("bottom", "left"):
            axis = self.getAxis(side)
            axis.setTickFont(theme.font(12))
            axis.setStyle(maxTickLevel=1, maxTextLevel=1)
            axis.enableAutoSIPrefix(False)
        self.name_axes(x_label, y_label)

    def name_axes(self, x_label: str, y_label: str) -> None:
        for side, text in (("bottom", x_label), ("left", y_label)):
            self.setLabel(side, html.escape(text), **{"font-size": "12px", "color": theme.MUTED})
