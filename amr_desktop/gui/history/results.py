"""The results that a search found, a page at a time."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from amr_desktop.core.inspection.verdict import Verdict
from amr_desktop.gui.station.words import verdict_icon
from amr_desktop.gui.widgets.table import Cell, Table
from amr_desktop.gui.widgets.text import tr
from amr_desktop.reports import words
from amr_desktop.storage.attempt import Attempt, Kind
from amr_desktop.storage.history import History, Query

PAGE = 200
_SERIAL_COLUMN, _SERIAL_PIXELS = 1, 150


@dataclass(frozen=True, slots=True)
class Found:
    query: Query  # what was really asked
    attempts: list[Attempt]
    more: bool


def search(history: History, query: Query, before: int) -> Found:
    """Of a serial that no unit has, the units whose serials begin with it."""
    if query.serial and not history.latest(Query(origin=query.origin, serial=query.serial), 1):
        query = replace(query, serial=None, serial_start=query.serial)
    attempts = history.latest(query, PAGE + 1, before=before)
    return Found(query, attempts[:PAGE], len(attempts) > PAGE)


class Results(Table[Attempt]):
    def __init__(self) -> None:
        icons = {verdict: verdict_icon(verdict) for verdict in Verdict}

        def cells(attempt: Attempt) -> tuple[Cell, ...]:
            causes = [words.cause(reason.code) for reason in attempt.inspection.reasons[:1]]
            marks = words.remarks(attempt)
            return (
                words.moment(attempt.time),
                words.visible(attempt.serial) or "–",
                (icons[attempt.outcome], tr(words.verdicts(attempt))),
                words.score(attempt.inspection.score),
                ", ".join(map(tr, causes + marks if attempt.kind == Kind.UNIT else marks + causes)),
            )

        titles = tr("Time"), tr("Serial"), tr("Verdict"), tr("Score"), tr("Remarks")
        super().__init__(titles, cells, wide=len(titles) - 1)
        self.setIconSize(QSize(18, 18))
        self.setAccessibleName(tr("Results"))
        header = self.horizontalHeader()  # one long serial must not push the verdicts out of view
        header.setSectionResizeMode(_SERIAL_COLUMN, header.ResizeMode.Interactive)
        header.resizeSection(_SERIAL_COLUMN, _SERIAL_PIXELS)
        self.setItemDelegateForColumn(_SERIAL_COLUMN, _KeepEnds(self))


class _KeepEnds(QStyledItemDelegate):
    """Long serials differ at their ends, so it is their middle that is left out."""

    def initStyleOption(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().initStyleOption(option, index)
        option.textElideMode = Qt.TextElideMode.ElideMiddle
