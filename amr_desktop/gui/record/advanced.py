"""Every setting of recognition, beside a drawing of the filter bank that they make."""

import numpy as np
from PySide6.QtWidgets import QWidget

from amr_desktop.audio.microphone import RATE
from amr_desktop.core.errors import AmrError
from amr_desktop.core.filter_bank import edges_hz, filter_bank
from amr_desktop.core.settings import (
    PRESETS,
    Classifier,
    FccSettings,
    Preset,
    RecognitionSettings,
    Scale,
)
from amr_desktop.gui import theme
from amr_desktop.gui.widgets.controls import Button, Choice, Number
from amr_desktop.gui.widgets.dialogs import Dialog
from amr_desktop.gui.widgets.layout import STRETCH, Card, column, form, row
from amr_desktop.gui.widgets.plot import Plot, pen
from amr_desktop.gui.widgets.text import Label, tr


def classifier_names() -> dict[Classifier, str]:
    return {
        Classifier.GMM: tr("Mixture"),
        Classifier.MGD: tr("One Gaussian (MGD)"),
        Classifier.KNN: tr("Neighbours (k-NN)"),
    }


def classifier_choice() -> Choice[Classifier]:
    return Choice((name, classifier) for classifier, name in classifier_names().items())


class Advanced(QWidget):
    def __init__(self, settings: RecognitionSettings = PRESETS[Preset.DEFAULT]) -> None:
        super().__init__()
        self.classifier = classifier_choice()
        self.scale = Choice(
            [(tr("Linear"), Scale.LINEAR), (tr("Mel"), Scale.MEL), (tr("Logarithmic"), Scale.LOG)]
        )
        self.filters, self.coefficients = Number(2, 2, 256), Number(1, 1, 255)
        self.frame, self.overlap = Number(1, 1, 1000, "ms", step=5), Number(0, 0, 95, "%", step=5)
        self.low, self.high = (
            Number(0, 0, 191_000, "Hz", step=50),
            Number(10, 10, 192_000, "Hz", step=100),
        )
        self.neighbours, self.shrinkage = Number(1, 1, 1000), Number(0, 0, 1, decimals=2, step=0.05)
        self.plot = Plot(tr("Frequency (kHz)"), tr("Weight"))
        self.plot.setMinimumHeight(140)
        self._curves = [self.plot.plot(pen=pen(each, 1)) for each in (theme.ACCENT, theme.FAINT)]
        self._problem = Label(role="problem", wrap=True)
        bank = form(
            (tr("Scale"), self.scale),
            (tr("Filters"), self.filters),
            (tr("Lowest"), self.low),
            (tr("Highest"), self.high),
        )
        frames = form(
            (tr("Frame"), self.frame),
            (tr("Overlap"), self.overlap),
            (tr("Coefficients"), self.coefficients),
        )
        classes = form(
            (tr("Classifier"), self.classifier),
            (tr("Neighbours, k"), self.neighbours),
            (tr("Shrinkage"), self.shrinkage),
        )
        self.classifier.setMinimumContentsLength(15)
        presets = row(
            Button(tr("Use the defaults"), lambda: self.present(PRESETS[Preset.DEFAULT])),
            Button(tr("Use the paper's recipe"), lambda: self.present(PRESETS[Preset.PAPER])),
            STRETCH,
        )
        drawing = Card(tr("Filter bank"), (self.plot, 1), self._problem)
        self.setLayout(column(presets, row(bank, frames, classes, gap=24), (drawing, 1)))
        for choice in (self.classifier, self.scale):
            choice.currentIndexChanged.connect(self._redraw)
        for number in self.findChildren(Number):
            number.valueChanged.connect(self._redraw)
        self.present(settings)

    def settings(self) -> RecognitionSettings:
        """Raises `AmrError` for settings that no recording could be analysed with."""
        features = FccSettings(
            scale=self.scale.value,
            filters=round(self.filters.value()),
            coefficients=round(self.coefficients.value()),
            frame_ms=self.frame.value(),
            overlap_percent=self.overlap.value(),
            low_hz=self.low.value(),
            high_hz=self.high.value(),
        )
        filter_bank(features, max(RATE, round(2 * features.high_hz)))
        return RecognitionSettings(
            features=features,
            classifier=self.classifier.value,
            neighbours=round(self.neighbours.value()),
            shrinkage=self.shrinkage.value(),
        )

    def present(self, settings: RecognitionSettings) -> None:
        features = settings.features
        self.classifier.choose(settings.classifier)
        self.scale.choose(features.scale)
        for number, value in (
            (self.filters, features.filters),
            (self.coefficients, features.coefficients),
            (self.frame, features.frame_ms),
            (self.overlap, features.overlap_percent),
            (self.low, features.low_hz),
            (self.high, features.high_hz),
            (self.neighbours, settings.neighbours),
            (self.shrinkage, settings.shrinkage),
        ):
            number.setValue(value)

    def _redraw(self) -> None:
        self.neighbours.setEnabled(self.classifier.value == Classifier.KNN)
        self.shrinkage.setEnabled(self.classifier.value == Classifier.GMM)
        try:
            edges_khz, problem = edges_hz(self.settings().features) / 1000, ""
        except AmrError as error:
            edges_khz, problem = np.empty(0), str(error)
        self._problem.say(problem)
        for first, curve in enumerate(self._curves):  # every other filter makes one zigzag
            corners = edges_khz[first:]
            corners = corners[: len(corners) - 1 + len(corners) % 2]
            curve.setData(corners, np.arange(len(corners)) % 2)


class AdvancedDialog(Dialog):
    def __init__(self, parent: QWidget, settings: RecognitionSettings) -> None:
        advanced = Advanced(settings)
        super().__init__(parent, tr("Advanced settings"), tr("Use these"), (advanced, 1))
        self.advanced = advanced
        self.resize(1000, 640)

    def submit(self) -> None:
        try:
            self.advanced.settings()
        except AmrError:
            self.refuse(tr("Mend the settings first, or use the defaults."))
        else:
            self.accept()
