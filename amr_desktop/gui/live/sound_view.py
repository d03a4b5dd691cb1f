"""The spectrogram, the heatmap and the strip of classes, on one time axis."""

from PySide6.QtWidgets import QWidget

from amr_desktop.gui.context import Context
from amr_desktop.gui.live.pictures import Heatmap, Spectrogram
from amr_desktop.gui.live.strip import Strip
from amr_desktop.gui.widgets.layout import column


class SoundView(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self.setLayout(
            column((Spectrogram(context), 3), (Heatmap(context), 2), Strip(context), gap=0)
        )
