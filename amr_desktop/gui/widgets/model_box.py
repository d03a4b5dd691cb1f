"""The open model: what it is, and opening or saving one."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from amr_desktop.core.take import BACKGROUND
from amr_desktop.gui.context import Context
from amr_desktop.gui.open_model import Trained
from amr_desktop.gui.widgets.controls import Button
from amr_desktop.gui.widgets.dialogs import ask_file, ask_save, model_kinds
from amr_desktop.gui.widgets.layout import column, row
from amr_desktop.gui.widgets.text import Label, ShortLabel, counted, tr


class ModelBox(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._name, self.about = ShortLabel(role="heading"), Label(role="muted", wrap=True)
        self.open_button = Button(
            tr("Open…"), self._ask_open, icon="folder", key="Ctrl+O", hint=tr("Open a model")
        )
        self.save_button = Button(
            tr("Save as…"), self._ask_save, icon="save", key="Ctrl+S", hint=tr("Save the model")
        )
        names = column(self._name, self.about, gap=2)
        self.setLayout(column(names, row(self.open_button, self.save_button), gap=8))
        context.model.changed.connect(self._describe)
        self._describe()

    def _describe(self) -> None:
        trained = self._context.model.current
        self._name.setText(tr("Model: {name}").format(name=self._context.model.name))
        self.save_button.setEnabled(trained is not None)
        if trained is None:
            self.about.setText(tr("Train one from recordings, or open one."))
            return
        model = trained.model
        classes = sum(label != BACKGROUND for label in model.recogniser.labels)
        facts = [
            counted(classes, tr("class"), tr("classes")),
            counted(len(model.takes), tr("take"), tr("takes")),
        ]
        if model.inspector:
            facts.append(tr("provisional") if model.provisional else tr("pass or fail"))
        self.about.setText(" · ".join(facts))

    def _ask_open(self) -> None:
        ask_file(self, tr("Open a model"), model_kinds(), self._context.model.open)

    def _ask_save(self) -> None:
        ask_save(self, tr("Save the model"), model_kinds(), "model.json", self._save)

    def _save(self, path: Path) -> None:
        model, trained = self._context.model, self._context.model.current
        assert trained is not None

        def saved(result: Trained) -> None:
            if model.current is trained:
                model.use(result)
            self._context.banners.saved(path)

        self._context.tasks.run(lambda: model.save_as(trained, path), saved)
