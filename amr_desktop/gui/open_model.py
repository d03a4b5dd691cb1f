"""The model that the Listen page follows. It is open again at the next start."""

from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import QObject, QSettings, Signal

from amr_desktop.core.errors import AmrError
from amr_desktop.core.model import Model
from amr_desktop.gui import theme
from amr_desktop.gui.tasks import Tasks
from amr_desktop.gui.widgets.text import tr
from amr_desktop.storage.files import bundled, text_of
from amr_desktop.storage.folder import DataFolder
from amr_desktop.storage.model_file import load_model, save_model

DEMO_MODEL = bundled("models", "demo-machines.json")


@dataclass(frozen=True, slots=True, eq=False)
class Trained:
    model: Model
    path: Path  # where it is kept
    dataset: Path | None = None  # the folder that it was trained from, if that is known


class OpenModel(QObject):
    changed = Signal()

    def __init__(
        self, parent: QObject, folder: DataFolder, tasks: Tasks, memory: QSettings
    ) -> None:
        super().__init__(parent)
        self._tasks, self._memory = tasks, memory
        self._unsaved = folder.path / "last-trained.json"
        self.current: Trained | None = None

    @property
    def name(self) -> str:
        if self.current is None:
            return tr("No model")
        names = {DEMO_MODEL: tr("Demo machines"), self._unsaved: tr("Last trained")}
        return names.get(self.current.path) or text_of(self.current.path.stem)

    @property
    def is_demo(self) -> bool:
        return self.current is not None and self.current.path == DEMO_MODEL

    def restore(self) -> None:
        path, dataset = (str(self._memory.value(f"model/{key}", "")) for key in ("path", "dataset"))
        self.open(Path(path) if path else DEMO_MODEL, Path(dataset) if dataset else None)

    def open(self, path: Path, dataset: Path | None = None) -> None:
        self._tasks.run(lambda: Trained(load_model(path), path, dataset), self.use, key=self)

    def keep(self, model: Model, dataset: Path | None) -> Trained:
        """Store a new model, so that closing the window cannot lose it. Call it in a task."""
        save_model(model, self._unsaved)
        return Trained(model, self._unsaved, dataset)

    def save_as(self, trained: Trained, path: Path) -> Trained:
        """Call it in a task."""
        if path.is_file() and b'"amr-model"' not in _beginning(path):
            text = tr('"{name}" is not a model, so it was not replaced. Choose another name.')
            raise AmrError(text.format(name=path.name))
        save_model(trained.model, path)
        return replace(trained, path=path)

    def use(self, trained: Trained) -> None:
        self.current = trained
        for label in trained.model.recogniser.labels:
            theme.class_colour(label)  # colours are dealt in the order of asking
        self._memory.setValue("model/path", "" if self.is_demo else str(trained.path))
        self._memory.setValue("model/dataset", str(trained.dataset or ""))
        self.changed.emit()


def _beginning(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(200)
