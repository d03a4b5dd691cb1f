"""Record and label takes, and train a model on them."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QSizePolicy

from amr_desktop.core.take import BACKGROUND
from amr_desktop.gui import theme
from amr_desktop.gui.context import Context
from amr_desktop.gui.page import Page
from amr_desktop.gui.places import Place
from amr_desktop.gui.record.record_panel import RecordPanel
from amr_desktop.gui.record.recordings import Recordings
from amr_desktop.gui.record.take_editor import TakeEditor
from amr_desktop.gui.record.take_list import TakeList
from amr_desktop.gui.record.train_panel import TrainPanel
from amr_desktop.gui.widgets.controls import Button
from amr_desktop.gui.widgets.dialogs import ask_folder
from amr_desktop.gui.widgets.layout import Card, column, row, scrolling
from amr_desktop.gui.widgets.model_box import ModelBox
from amr_desktop.gui.widgets.text import Label, ShortLabel, counted, tr


class RecordPage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        remembered = str(context.memory.value("record/folder", ""))
        folder = Path(remembered) if remembered else context.workstation.folder.recordings
        self.recordings = recordings = Recordings(context, folder)
        self.panel = RecordPanel(context, recordings)
        self._heading, self._folder = ShortLabel(role="heading"), ShortLabel(role="small")
        hint = tr("Work in another folder of recordings")
        other = Button(tr("Folder…"), self._ask_folder, icon="folder", hint=hint)
        self.takes, self.editor = TakeList(context, recordings), TakeEditor(context, recordings)
        self.training = TrainPanel(context, recordings)
        model_box = ModelBox(context)
        self._notes = Label(role="muted", wrap=True)
        self._notes.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._product = Button(tr("Make a product"), self._make_product, icon="products")

        record = Card(tr("1  Record"), (self.panel, 1))
        heading = row((column(self._heading, self._folder, gap=2), 1), other)
        takes = Card("", heading, (self.takes, 5), (self.editor, 3))
        train = Card(tr("3  Train"), self.training)
        notes = scrolling(self._notes)
        notes.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        model = Card("", model_box, (notes, 1), self._product)
        for card, width in ((record, 280), (train, 316), (model, 316)):
            card.setFixedWidth(width)
        side = column(train, (model, 1))
        self.setLayout(row(record, (takes, 1), side, gap=theme.GAP, margin=theme.MARGIN))
        self.setAcceptDrops(True)

        for widget in (takes, self.training):  # a take is not whole until it has ended
            self.panel.control.busy_changed.connect(widget.setDisabled)
        for widget in (takes, record):
            self.training.task.busy_changed.connect(widget.setDisabled)
        self.panel.label.editTextChanged.connect(self._propose_label)
        self.takes.table.chosen_changed.connect(self._show_take)
        recordings.changed.connect(self._describe_takes)
        context.model.changed.connect(self._describe_model)
        self._describe_takes()
        self._describe_model()

    def enter(self, argument: object) -> None:
        self.recordings.refresh()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self.takes.dragEnterEvent(event)

    def dropEvent(self, event: QDropEvent) -> None:
        self.takes.dropEvent(event)

    def _ask_folder(self) -> None:
        self.context.as_engineer(
            lambda: ask_folder(self, tr("Choose the folder of recordings"), self._open_folder)
        )

    def _open_folder(self, folder: Path) -> None:
        self.context.memory.setValue("record/folder", str(folder))
        self.recordings.open(folder)

    def _propose_label(self, label: str) -> None:
        self.takes.label = label.strip()

    def _show_take(self) -> None:
        self.editor.show_take(next(iter(self.takes.chosen), None))

    def _describe_takes(self) -> None:
        takes, classes = self.recordings.takes, set(self.recordings.labels) - {BACKGROUND}
        summary = tr("2  Check {takes} of {classes}").format(
            takes=counted(len(takes), tr("take"), tr("takes")),
            classes=counted(len(classes), tr("class"), tr("classes")),
        )
        self._heading.setText(summary if classes else tr("2  Check the takes"))
        self._folder.setText(str(self.recordings.folder))
        self.editor.setVisible(bool(takes))

    def _describe_model(self) -> None:
        trained = self.context.model.current
        self._notes.setText("\n\n".join(trained.model.notes) if trained else "")
        self._product.setEnabled(trained is not None)

    def _make_product(self) -> None:
        self.context.go(Place.PRODUCTS, self.context.model.current)
