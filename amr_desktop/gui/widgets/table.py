"""A plain table of values, one to a row."""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic, TypeAlias, TypeVar

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QHeaderView, QTableView

from amr_desktop.gui import theme
from amr_desktop.gui.widgets.text import tip

Value = TypeVar("Value")
Cell: TypeAlias = str | tuple[QIcon, str]
_Index: TypeAlias = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_Role = Qt.ItemDataRole


class _Rows(QAbstractTableModel, Generic[Value]):
    def __init__(
        self, parent: QTableView, titles: Sequence[str], cells: Callable[[Value], Sequence[Cell]]
    ) -> None:
        super().__init__(parent)
        self.titles, self.cells = titles, cells
        self.values: list[Value] = []

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.values)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return len(self.titles)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> str | None:
        wanted = role == _Role.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self.titles[section] if wanted else None

    def data(self, index: _Index, role: int = 0) -> str | QIcon | None:
        if role not in (_Role.DisplayRole, _Role.DecorationRole, _Role.ToolTipRole):
            return None
        cell = self.cells(self.values[index.row()])[index.column()]
        icon, text = cell if isinstance(cell, tuple) else (None, cell)
        if role == _Role.DecorationRole:
            return icon
        return tip(text) if role == _Role.ToolTipRole else text


class Table(QTableView, Generic[Value]):
    """`cells` gives a value's text for each column. The `wide` column takes the spare room."""

    chosen_changed = Signal()

    def __init__(
        self, titles: Sequence[str], cells: Callable[[Value], Sequence[Cell]], *, wide: int = 0
    ) -> None:
        super().__init__()
        self._rows = _Rows(self, titles, cells)
        self.setModel(self._rows)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setIconSize(QSize(14, 14))
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setSelectionMode(self.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(theme.TARGET)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setMaximumSectionSize(1200)
        header.setResizeContentsPrecision(50)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(wide, QHeaderView.ResizeMode.Stretch)
        self.selectionModel().selectionChanged.connect(self.chosen_changed)

    @property
    def values(self) -> list[Value]:
        return self._rows.values

    @property
    def chosen(self) -> list[Value]:
        rows = sorted(index.row() for index in self.selectionModel().selectedRows())
        return [self.values[row] for row in rows]

    def fill(self, values: Iterable[Value]) -> None:
        """Show these, and keep the first chosen value chosen if it is among them."""
        before = self.chosen
        self._rows.beginResetModel()
        self._rows.values = list(values)
        self._rows.endResetModel()
        if before and not self.choose(before[0]):
            self.chosen_changed.emit()

    def choose(self, value: Value) -> bool:
        found = value in self.values
        if found:
            index = self._rows.index(self.values.index(value), 0)
            flag = self.selectionModel().SelectionFlag
            self.selectionModel().setCurrentIndex(index, flag.ClearAndSelect | flag.Rows)
        return found
