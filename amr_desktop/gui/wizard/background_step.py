"""Recording the hall with no unit running."""

from amr_desktop.core.take import BACKGROUND
from amr_desktop.gui.widgets.layout import row
from amr_desktop.gui.widgets.text import tr
from amr_desktop.gui.wizard import demo_bench
from amr_desktop.gui.wizard.collector import Order
from amr_desktop.gui.wizard.recording_desk import RecordingDesk
from amr_desktop.gui.wizard.session import Session
from amr_desktop.gui.wizard.step import Step

SECONDS = 15.0


class BackgroundStep(Step):
    def __init__(self, session: Session) -> None:
        question = tr("Record the background, with no unit running")
        super().__init__(session, tr("Background"), question)
        about = tr(
            "Let the hall be as it is during a shift, and say nothing for {seconds:g} seconds. "
            "With this the station can tell an empty bench from a unit, and knows when the hall "
            "is too loud to test."
        ).format(seconds=SECONDS)
        self.desk = RecordingDesk(
            self.context, session.recordings, self._order, about, hands_free=False
        )
        self.desk.takes.label = BACKGROUND
        self.setLayout(row(self.desk))
        session.changed.connect(self._count)

    def enter(self) -> None:
        demo_bench.play(self.context, demo_bench.HALL)
        self._count()
        if not self._seconds():
            self.desk.collector.now.setFocus()

    def skippable(self) -> bool:
        return not self._seconds()

    def _order(self) -> Order:
        return Order(BACKGROUND, SECONDS, demo_bench.HALL, [])

    def _seconds(self) -> float:
        takes = self.session.recordings.takes
        return sum(take.seconds for take in takes if take.entry.label == BACKGROUND)

    def _count(self) -> None:
        text = tr("{seconds:.0f} s of background").format(seconds=self._seconds())
        self.desk.count(text, self._seconds() / SECONDS)
