"""A field for a label: type a new one, or pick one that the dataset has."""

from PySide6.QtWidgets import QComboBox, QStyledItemDelegate

from amr_desktop.gui.record.recordings import Recordings
from amr_desktop.gui.widgets.text import tr

_MOST_CHARACTERS = 60


class LabelField(QComboBox):
    def __init__(self, recordings: Recordings, text: str = "") -> None:
        super().__init__(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        self._recordings = recordings
        self.setItemDelegate(QStyledItemDelegate(self))
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setAccessibleName(tr("Label"))
        field = self.lineEdit()
        assert field is not None
        # Completion would turn a new "pump" into the old "pump 2".
        field.setCompleter(None)  # type: ignore[arg-type]
        field.setMaxLength(_MOST_CHARACTERS)
        field.setPlaceholderText(tr("pump, fan, good…"))
        self.setEditText(text)
        self._offer()
        recordings.changed.connect(self._offer)

    @property
    def label(self) -> str:
        return self.currentText().strip()

    def _offer(self) -> None:
        if self._recordings.labels != [self.itemText(row) for row in range(self.count())]:
            typed = self.currentText()
            self.clear()
            self.addItems(self._recordings.labels)
            self.setEditText(typed)
