"""The audit trail: who changed what, and when."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLineEdit

from amr_desktop.core.take import folded
from amr_desktop.gui.context import Context
from amr_desktop.gui.widgets.layout import Card, Empty, row
from amr_desktop.gui.widgets.table import Table
from amr_desktop.gui.widgets.text import Label, tr
from amr_desktop.storage.access import Change

_EVERY_MS = 1000
_ALL = -1  # as an SQL limit


class TrailCard(Card):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._changes: list[Change] = []
        self.search = QLineEdit(placeholderText=tr("Find a name, serial or change"))
        self.search.setAccessibleName(tr("Find in the audit trail"))
        self.search.setProperty("takes_scans", True)
        self.search.setFixedWidth(260)
        self.search.textChanged.connect(self._list)
        self.table = Table((tr("Time"), tr("Who"), tr("Change"), tr("Detail")), _cells, wide=3)
        self.table.setAccessibleName(tr("Audit trail"))
        self.table.chosen_changed.connect(self._show_detail)
        self._detail = Label(wrap=True)
        self._detail.setMinimumWidth(1)
        self._empty = Empty(
            tr("No changes to show"),
            tr("Changes to products, limits, settings and verdicts are listed here."),
        )
        self.body.addLayout(row((Label(tr("Audit trail"), "heading"), 1), self.search))
        for part, share in ((self.table, 1), (self._empty, 1), (self._detail, 0)):
            self.body.addWidget(part, share)
        self._list()
        timer = QTimer(self, interval=_EVERY_MS)
        timer.timeout.connect(self.refresh)
        timer.start()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        access, known = self._context.workstation.access, self._changes

        def read() -> list[Change]:
            return known if access.trail(1) == known[:1] else access.trail(_ALL)

        self._context.tasks.run(read, self._show, key=self)

    def _show(self, changes: list[Change]) -> None:
        if changes is not self._changes:
            self._changes = changes
            self._list()

    def _list(self) -> None:
        wanted = folded(self.search.text())
        found = [
            each for each in self._changes if not wanted or wanted in folded(" ".join(_cells(each)))
        ]
        self.table.fill(found)
        self.table.setVisible(bool(found))
        self._empty.setVisible(not found)
        self._show_detail()

    def _show_detail(self) -> None:
        self._detail.say("".join(change.detail for change in self.table.chosen))


def _cells(change: Change) -> list[str]:
    return [f"{change.time.astimezone():%Y-%m-%d %H:%M}", change.who, change.action, change.detail]
