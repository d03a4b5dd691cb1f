"""From the takes to a model."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from amr_desktop.core.errors import AmrError, Progress, part
from amr_desktop.core.model import Model
from amr_desktop.core.settings import InspectionSettings, RecognitionSettings
from amr_desktop.core.take import BACKGROUND, Take
from amr_desktop.gui.banners import Severity
from amr_desktop.gui.context import Context
from amr_desktop.gui.open_model import Trained
from amr_desktop.gui.places import Place
from amr_desktop.gui.record.advanced import AdvancedDialog, classifier_choice
from amr_desktop.gui.record.recordings import Recordings
from amr_desktop.gui.widgets.controls import Button, Choice
from amr_desktop.gui.widgets.layout import column, form, row
from amr_desktop.gui.widgets.task_bar import TaskBar
from amr_desktop.gui.widgets.text import tr
from amr_desktop.storage.dataset import load_dataset
from amr_desktop.storage.training_set import SYNTHETIC, is_simulated, is_synthetic

_Fit = Callable[[list[Take], Progress], tuple[Model, list[str]]]  # and what to tell the user


class TrainPanel(QWidget):
    def __init__(self, context: Context, recordings: Recordings) -> None:
        super().__init__()
        self._context, self._recordings = context, recordings
        self._settings = RecognitionSettings()
        self.good = Choice[str | None]()
        self.classifier = classifier_choice()
        self.task = TaskBar(context)
        self._train = Button(tr("Train"), self._start_training, kind="primary", key="Ctrl+T")
        hint = tr("Teach the open model these takes. Its own recordings are not needed.")
        self._add = Button(tr("Add to the open model"), self._start_adding, icon="add", hint=hint)
        fields = form((tr("Job"), self.good), (tr("Classifier"), self.classifier))
        buttons = row(Button(tr("Advanced…"), self._ask_advanced), (self._train, 1))
        self.setLayout(column(fields, buttons, self._add, self.task, gap=8))
        recordings.changed.connect(self._offer_classes)
        for signal in (recordings.changed, context.model.changed, self.task.busy_changed):
            signal.connect(self._enable)
        self._offer_classes()
        self._enable()

    @property
    def settings(self) -> RecognitionSettings:
        return replace(self._settings, classifier=self.classifier.value)

    def _offer_classes(self) -> None:
        labels = [label for label in self._recordings.labels if label != BACKGROUND]
        passes = [(tr('Pass only "{label}"').format(label=label), label) for label in labels]
        self.good.offer([(tr("Tell classes apart"), None), *passes])

    def _enable(self) -> None:
        ready = bool(self._recordings.takes) and not self.task.busy
        self._train.setEnabled(ready)
        self._add.setEnabled(ready and self._context.model.current is not None)
        self._add.setVisible(not self.task.busy)

    def _ask_advanced(self) -> None:
        dialog = AdvancedDialog(self, self.settings)

        def take_up() -> None:
            self._settings = dialog.advanced.settings()
            self.classifier.choose(self._settings.classifier)

        dialog.accepted.connect(take_up)
        dialog.open()

    def _start_training(self) -> None:
        settings, good = self.settings, self.good.value

        def fit(takes: list[Take], progress: Progress) -> tuple[Model, list[str]]:
            from amr_desktop.core.training import train  # slow to import, so not on Qt's thread

            _refuse_a_mix(take.name for take in takes)
            inspection = InspectionSettings(good=good) if good else None
            return train(takes, settings, inspection, progress), []

        self._context.as_engineer(lambda: self._start("model trained", fit))

    def _start_adding(self) -> None:
        before = self._context.model.current
        assert before is not None

        def fit(takes: list[Take], progress: Progress) -> tuple[Model, list[str]]:
            from amr_desktop.core.recognition.addition import add_takes

            _refuse_a_mix((take.name for take in takes), before.model)
            known = {(note.fingerprint, note.label) for note in before.model.takes}
            fresh = [take for take in takes if (take.fingerprint, take.label) not in known]
            return add_takes(before.model, fresh, progress)

        self._context.as_engineer(lambda: self._start("takes added to a model", fit))

    def _start(self, action: str, fit: _Fit) -> None:
        context, folder = self._context, self._recordings.folder

        def work(progress: Progress) -> tuple[Trained, list[str]]:
            context.workstation.access.require()
            dataset = load_dataset(folder, None, part(progress, 0, 0.2))
            if not dataset.takes:
                raise AmrError(" ".join(dataset.unread))
            model, notes = fit(dataset.takes, part(progress, 0.2, 0.95))
            progress(0.95)  # the last chance to cancel
            context.workstation.access.audit(action, f"{len(dataset.takes)} takes from {folder}")
            used = {take.name for take in dataset.takes}
            whole = all(note.name in used for note in model.takes)  # else it has other recordings
            return context.model.keep(model, folder if whole else None), dataset.unread + notes

        context.banners.clear("problem")
        self.task.start(tr("Training…"), work, self._trained)

    def _trained(self, result: tuple[Trained, list[str]]) -> None:
        context, (trained, notes) = self._context, result
        context.model.use(trained)
        context.banners.post("training", " ".join(notes), Severity.WARNING)
        listen = (tr("Listen with it"), lambda: context.go(Place.LISTEN))
        context.banners.tell(tr("The model is trained."), action=listen)


def _refuse_a_mix(names: Iterable[str], model: Model | None = None) -> None:
    """Its answers would look like those of a model that knows the real machines."""
    simulated = set(map(is_synthetic, names))
    if len(simulated) > 1:
        text = tr(
            'Some takes are from the demo line, and some are real. Delete those named "{name}-…", '
            "or work in another folder."
        )
        raise AmrError(text.format(name=SYNTHETIC))
    if model and is_simulated(model) not in simulated:
        raise AmrError(
            tr("One model cannot hold both simulated and real takes. Press Train for a new one.")
        )
