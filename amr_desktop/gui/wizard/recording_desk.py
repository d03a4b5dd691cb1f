"""The view of every step that records: what to do on the left, and the takes on the right."""

from collections.abc import Callable

from PySide6.QtWidgets import QProgressBar, QWidget

from amr_desktop.gui import theme
from amr_desktop.gui.context import Context
from amr_desktop.gui.record.recordings import Recordings
from amr_desktop.gui.record.take_list import TakeList
from amr_desktop.gui.widgets.controls import Button
from amr_desktop.gui.widgets.layout import STRETCH, Card, Item, column, row, scrolling
from amr_desktop.gui.widgets.text import Label, ShortLabel, tr
from amr_desktop.gui.wizard.collector import Collector, Order


class RecordingDesk(QWidget):
    def __init__(
        self,
        context: Context,
        recordings: Recordings,
        order: Callable[[], Order],
        about: str,
        *fields: Item,
        hands_free: bool = True,
    ) -> None:
        super().__init__()
        self._context = context
        self.about = Label(about, wrap=True)
        self.collector = Collector(context, recordings, order, hands_free=hands_free)
        self.takes = TakeList(context, recordings)
        self._count, self._bar = ShortLabel(role="title"), QProgressBar(textVisible=False)
        self._advice = Label(role="muted", wrap=True)
        self._play = Button(tr("Hear it"), self._hear, icon="play", key="Ctrl+P")
        doing = Card("", scrolling(column(self.about, *fields, self.collector, STRETCH)))
        tally = row((column(self._count, self._bar, gap=4), 1), self._play, gap=theme.GAP)
        done = Card("", tally, self._advice, (self.takes, 1))
        self.setLayout(row((doing, 1), (done, 1), gap=theme.GAP))
        self.takes.table.chosen_changed.connect(self._enable)
        self.collector.busy_changed.connect(self._enable)
        self._enable()

    def count(self, text: str, share: float, advice: str = "") -> None:
        """How many takes there are, and what share that is of those advised."""
        self._count.setText(text)
        self._bar.setValue(round(100 * min(1, share)))
        self._advice.say(advice)

    def _enable(self) -> None:
        self._play.setEnabled(bool(self.takes.chosen) and not self.collector.busy)

    def _hear(self) -> None:
        self._context.play_file(self.takes.chosen[0].path)
