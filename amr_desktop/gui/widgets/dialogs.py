"""Questions that the user asked for. None blocks: the answer goes to a callback."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QWidget

from amr_desktop.gui import theme
from amr_desktop.gui.widgets.controls import Button
from amr_desktop.gui.widgets.layout import STRETCH, Item, column, row
from amr_desktop.gui.widgets.text import Label, tr


class Dialog(QDialog):
    """A title, some items, Cancel and a verb. Show it with `open`. Closing deletes it."""

    def __init__(self, parent: QWidget, title: str, verb: str, *items: Item) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.problem = Label(role="problem", wrap=True)
        self.problem.hide()
        self.ok = Button(verb, self.submit, kind="primary")
        self.cancel = Button(tr("Cancel"), self.reject)
        buttons = row(STRETCH, self.cancel, self.ok)
        body = column(Label(title, "title"), *items, self.problem, buttons, margin=theme.MARGIN + 4)
        body.addStrut(440)
        self.setLayout(body)
        self.ok.setDefault(True)

    def submit(self) -> None:
        """Override this to check or store the answer, and then `accept` or `refuse` it."""
        self.accept()

    def refuse(self, problem: object) -> None:
        self.problem.say(str(problem))
        self.ok.setEnabled(True)


def confirm(parent: QWidget, title: str, text: str, verb: str, then: Callable[[], object]) -> None:
    dialog = Dialog(parent, title, verb, Label(text, wrap=True))
    dialog.cancel.setFocus()  # a stray Enter or foot switch must destroy nothing
    dialog.accepted.connect(then)
    dialog.open()


def ask_file(parent: QWidget, title: str, kinds: str, then: Callable[[Path], object]) -> None:
    """`kinds` is a filter such as "Models (*.json)"."""
    _ask(parent, title, kinds, QFileDialog.FileMode.ExistingFile, lambda paths: then(paths[0]))


def ask_files(
    parent: QWidget, title: str, kinds: str, then: Callable[[list[Path]], object]
) -> None:
    _ask(parent, title, kinds, QFileDialog.FileMode.ExistingFiles, then)


def ask_folder(parent: QWidget, title: str, then: Callable[[Path], object]) -> None:
    _ask(parent, title, "", QFileDialog.FileMode.Directory, lambda paths: then(paths[0]))


def ask_save(
    parent: QWidget, title: str, kinds: str, name: str, then: Callable[[Path], object]
) -> None:
    """The suffix of the proposed `name` is added to a name that has none."""
    _ask(parent, title, kinds, QFileDialog.FileMode.AnyFile, lambda paths: then(paths[0]), name)


def _ask(
    parent: QWidget,
    title: str,
    kinds: str,
    mode: QFileDialog.FileMode,
    then: Callable[[list[Path]], object],
    name: str = "",
) -> None:
    dialog = QFileDialog(parent, title, "", kinds)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setFileMode(mode)
    dialog.setOption(QFileDialog.Option.HideNameFilterDetails)
    dialog.resize(920, 600)
    if name:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(Path(name).suffix)
        dialog.selectFile(name)
    dialog.accepted.connect(lambda: then([Path(file) for file in dialog.selectedFiles()]))
    dialog.open()


def sound_kinds() -> str:
    from amr_desktop.storage.sound_file import SUFFIXES

    patterns = " ".join(f"*{suffix} *{suffix.upper()}" for suffix in sorted(SUFFIXES))
    return f"{tr('Sound files')} ({patterns})"


def model_kinds() -> str:
    return f"{tr('Models')} (*.json *.JSON);;{tr('All files')} (*)"
