"""Before a release: the units already tested whose verdict the new model would change."""

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from amr_desktop.core.errors import AmrError
from amr_desktop.core.model import Model
from amr_desktop.gui import icons, theme
from amr_desktop.gui.context import Context
from amr_desktop.gui.widgets.controls import Button
from amr_desktop.gui.widgets.layout import STRETCH, column, row
from amr_desktop.gui.widgets.table import Cell, Table
from amr_desktop.gui.widgets.task_bar import TaskBar
from amr_desktop.gui.widgets.text import Label, counted, restyle, tr
from amr_desktop.reports.words import visible, word
from amr_desktop.station.replay import Change, Replay, replay
from amr_desktop.storage.product import Product

_AT_FIRST = 2000  # results: about a minute's work


def _cells(change: Change) -> list[Cell]:
    before = tr(word(change.before))
    if change.overruled_to:
        before += tr(" (overruled to {verdict})").format(verdict=tr(word(change.overruled_to)))
    after: Cell = tr(word(change.after))
    if change.escapes:
        after = (icons.icon("warning", theme.FAIL), tr(word(change.after)))
    name = visible(change.serial) or tr("Cycle {cycle}").format(cycle=change.cycle)
    return [before, after, name, f"{change.time:%Y-%m-%d %H:%M}", change.why]


class ReplayPanel(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._subject: tuple[Product, Model] | None = None
        self.result: Replay | None = None
        self.task = TaskBar(context)
        self._headline, self._detail = (
            Label(role="heading", wrap=True),
            Label("", "muted", wrap=True),
        )
        titles = [tr("Was"), tr("Would be"), tr("Unit"), tr("Tested"), tr("Reason")]
        self.table = Table[Change](titles, _cells, wide=4)
        self.table.setAccessibleName(tr("Verdicts that would change"))
        self._play = Button(tr("Hear it"), self._hear, icon="play")
        self._again = Button(tr("Replay all"), lambda: self._run(None))
        buttons = row(self._play, self._again, STRETCH)
        parts = (self._headline, self._detail, self.task, (self.table, 100), buttons, STRETCH)
        self.setLayout(column(*parts, gap=6))
        self.table.activated.connect(self._hear)
        self.task.busy_changed.connect(self._arrange)

    def start(self, product: Product, model: Model) -> None:
        self._subject = (product, model)
        self._run(_AT_FIRST)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.task.cancel()

    def _run(self, latest: int | None) -> None:
        assert self._subject is not None
        (product, model), history = self._subject, self._context.workstation.history
        self.result = None
        self.table.fill([])
        self._detail.say("")
        if (inspector := model.inspector) is None:
            self._show(Replay(0))
            return
        self.task.start(
            tr("Judging the stored audio with the new model…"),
            lambda progress: replay(history, product, inspector, latest, progress),
            self._show,
            self._refuse,
        )

    def _show(self, result: Replay) -> None:
        self.result = result
        self.table.fill(result.changes)
        if result.changes:
            self.table.choose(result.changes[0])
        self._detail.say(_left_out(result))
        self._arrange()

    def _refuse(self, error: AmrError) -> None:
        self._detail.say(str(error))

    def _arrange(self) -> None:
        result, busy = self.result, self.task.busy
        unknown = tr("The replay did not finish, so it is not known which verdicts would change.")
        self._headline.say("" if busy else _headline(result) if result else unknown)
        grave = result is None or any(change.escapes for change in result.changes)
        restyle(self._headline, "role", "problem" if grave else "heading")
        for widget in (self.table, self._play):
            widget.setVisible(bool(result and result.changes))
        self._again.setVisible(not busy and (result is None or result.seen < result.stored))

    def _hear(self) -> None:
        for change in self.table.chosen:
            self._context.play_file(change.audio)


def _headline(result: Replay) -> str:
    if not result.judged:
        return tr("There are no stored tests to replay.")
    tests = counted(result.judged, tr("stored test"), tr("stored tests"))
    if not result.changes:
        return tr("No verdict would change, in {tests}.").format(tests=tests)
    escapes = sum(change.escapes for change in result.changes)
    text = tr("Of {tests}, {changed} would change. {escapes} that failed would now pass.")
    return text.format(tests=tests, changed=len(result.changes), escapes=escapes or tr("None"))


def _left_out(result: Replay) -> str:
    counts = {
        tr("RETEST, and staying so: {count}"): result.invalid,
        tr("no audio left: {count}"): result.no_audio,
        tr("too little audio for the new window: {count}"): result.too_short,
        tr("older: {count}"): result.stored - result.seen,
    }
    told = [text.format(count=count) for text, count in counts.items() if count > 0]
    return tr("Not replayed – {counts}.").format(counts="; ".join(told)) if told else ""
