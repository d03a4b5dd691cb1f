"""The day's counts and the latest results, of the product and the source in use."""

from collections import Counter
from dataclasses import replace
from datetime import datetime, time

from PySide6.QtCore import QModelIndex, QSize, Qt, Signal
from PySide6.QtWidgets import QSizePolicy

from amr_desktop.core.inspection.verdict import Verdict
from amr_desktop.core.origin import Origin
from amr_desktop.gui import theme
from amr_desktop.gui.context import Context
from amr_desktop.gui.places import Place
from amr_desktop.gui.station.words import verdict_icon, verdict_word
from amr_desktop.gui.widgets.layout import Card, column, row
from amr_desktop.gui.widgets.table import Cell, Table
from amr_desktop.gui.widgets.text import Label, tr
from amr_desktop.reports.words import visible
from amr_desktop.station.status import Status
from amr_desktop.storage.attempt import Attempt, Kind
from amr_desktop.storage.database import now
from amr_desktop.storage.history import Query

_LATEST = 12


class Today(Card):
    loaded = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._asked: tuple[Query, int] | None = None
        self._cycle = 0
        self._icons = {verdict: verdict_icon(verdict) for verdict in Verdict}
        self._title = Label(tr("Today"), "heading")
        self._simulated = Label(role="small")
        self.counts = {verdict: Label("0") for verdict in Verdict}
        names = tr("passed"), tr("failed"), tr("retests")
        figures = row((column(self._title, self._simulated, gap=0), 1))
        for count, name in zip(self.counts.values(), names, strict=True):
            count.setFont(theme.font(24, bold=True))
            figures.addLayout(column(count, Label(name, "small"), gap=0), 1)
        self.latest = Table((tr("Time"), tr("Serial"), tr("Verdict")), self._cells, wide=1)
        self.latest.setAccessibleName(tr("The latest results"))
        self.latest.setIconSize(QSize(20, 20))
        self.latest.horizontalHeader().hide()
        self.latest.setMinimumHeight(theme.TARGET)
        self.latest.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.latest.activated.connect(self._open)
        self.body.addLayout(figures)
        self._none = Label(tr("The latest results will be listed here."), "muted")
        self._none.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.latest.hide()
        self.body.addWidget(self.latest, 1)
        self.body.addWidget(self._none, 1)

    def follow(self, status: Status) -> None:
        """Read the history again if anything has changed: the day, too."""
        if status.input is None or status.released is None:
            return
        self._cycle = status.result.cycle if status.result else self._cycle
        midnight = datetime.combine(now().date(), time()).astimezone()
        origin, product = status.input.origin, status.released.product.number
        query = Query(origin=origin, product=product, kind=Kind.UNIT, since=midnight)
        if (query, self._cycle) != self._asked:
            self._asked = query, self._cycle
            self._simulated.say("" if origin == Origin.MICROPHONE else tr("not production"))
            history, any_day = self._context.workstation.history, replace(query, since=None)
            self._context.tasks.run(
                lambda: (history.counts(query), history.latest(any_day, _LATEST)),
                self._show,
                key=self,
            )

    def forget(self) -> None:
        """The history may have changed unseen."""
        self._asked = None

    def _show(self, found: tuple[Counter[Verdict], list[Attempt]]) -> None:
        counts, latest = found
        for verdict, label in self.counts.items():
            label.setText(str(counts[verdict]))
        self.latest.fill(latest)
        self.latest.setVisible(bool(latest))
        self._none.setVisible(not latest)
        self.loaded.emit()

    def _cells(self, attempt: Attempt) -> list[Cell]:
        when = attempt.time.astimezone()
        shown = f"{when:%H:%M:%S}" if when.date() == now().date() else f"{when:%Y-%m-%d}"
        verdict = self._icons[attempt.outcome], verdict_word(attempt)
        return [shown, visible(attempt.serial) or tr("no serial"), verdict]

    def _open(self, index: QModelIndex) -> None:
        self._context.go(Place.HISTORY, self.latest.values[index.row()])
