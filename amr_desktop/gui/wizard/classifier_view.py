"""The three classifiers on held-out sound, and the confusion matrix of the chosen one."""

from functools import partial

from PySide6.QtWidgets import QRadioButton, QWidget

from amr_desktop.core.settings import Classifier
from amr_desktop.gui import theme
from amr_desktop.gui.record.advanced import AdvancedDialog, classifier_names
from amr_desktop.gui.widgets.controls import Button
from amr_desktop.gui.widgets.layout import STRETCH, column, panel, row, scrolling
from amr_desktop.gui.widgets.text import Label, tr
from amr_desktop.gui.wizard.matrix import Matrix
from amr_desktop.gui.wizard.session import Session


class ClassifierView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._names = classifier_names()
        self.choices = {classifier: QRadioButton() for classifier in self._names}
        for classifier, button in self.choices.items():
            button.clicked.connect(partial(self._choose, classifier))
        self.matrix = Matrix(tr("Named as →"))
        about = tr(
            "Three methods were tried on sound that they had not learnt from. The mixture copes "
            "best with a noisy hall, so it is recommended unless another is clearly ahead."
        )
        advanced = row(Button(tr("Advanced…"), self._ask_advanced), STRETCH)
        methods = panel(
            column(
                Label(about, "muted", wrap=True), *self.choices.values(), STRETCH, advanced, gap=4
            )
        )
        methods.setFixedWidth(400)
        legend = Label(tr("How often each sound got each name, a second at a time."), "muted")
        picture = column(legend, (scrolling(self.matrix), 1), gap=4)
        self.setLayout(row(methods, (picture, 1), gap=theme.MARGIN))

    def present(self) -> None:
        prepared = self._session.prepared
        assert prepared is not None and prepared.comparison is not None
        comparison, chosen = prepared.comparison, prepared.model.recogniser.settings.classifier
        for classifier, button in self.choices.items():
            text = tr("{name}: {percent:.0f} % right").format(
                name=self._names[classifier], percent=100 * comparison.scores[classifier].accuracy
            )
            button.setText(text + tr(" (recommended)") * (classifier == comparison.recommended))
        self.choices[chosen].setChecked(True)
        confusion = comparison.scores[chosen]
        labels = confusion.labels
        self.matrix.present(labels, labels, confusion.counts, range(len(labels)))

    def _choose(self, classifier: Classifier, _: bool = False) -> None:
        self._session.choose_classifier(classifier)

    def _ask_advanced(self) -> None:
        session = self._session
        assert session.prepared is not None
        dialog = AdvancedDialog(self, session.prepared.model.recogniser.settings)
        dialog.accepted.connect(
            lambda: session.change(recognition=dialog.advanced.settings(), classifier_chosen=True)
        )
        dialog.open()
