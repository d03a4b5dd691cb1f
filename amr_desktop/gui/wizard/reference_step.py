"""Keeping one good unit as the reference, with a few takes of it."""

from collections.abc import Callable

from amr_desktop.core.take import BACKGROUND
from amr_desktop.gui.context import Context
from amr_desktop.gui.record.recordings import Recordings
from amr_desktop.gui.widgets.layout import row
from amr_desktop.gui.widgets.text import counted, tr
from amr_desktop.gui.wizard import demo_bench
from amr_desktop.gui.wizard.collector import Order
from amr_desktop.gui.wizard.recording_desk import RecordingDesk
from amr_desktop.gui.wizard.session import Session
from amr_desktop.gui.wizard.step import Step
from amr_desktop.storage.dataset import Entry

LABEL, ADVISED = "reference", 3


class ReferenceDesk(RecordingDesk):
    """`setting` gives the length of a take, and the product's training takes."""

    def __init__(
        self,
        context: Context,
        recordings: Recordings,
        setting: Callable[[], tuple[float, list[Entry]]],
    ) -> None:
        about = tr(
            "Pick one good unit, mark it, and keep it at the station. Record it {count} times, "
            "taking it off the bench in between. Operators then test it once a shift, which shows "
            "whether the microphone was moved or its gain was changed."
        )
        super().__init__(context, recordings, self._order, about.format(count=ADVISED))
        self._recordings, self._setting = recordings, setting
        self.takes.label = LABEL
        recordings.changed.connect(self._tally)
        self._tally()

    def _order(self) -> Order:
        seconds, training = self._setting()
        known = [take for take in training if take.label == BACKGROUND]
        known += [take.entry for take in self._recordings.takes]
        return Order(LABEL, seconds, demo_bench.GOOD_UNIT, known, alike=True)

    def _tally(self) -> None:
        count = len(self._recordings.takes)
        advice = tr("{count} are advised. They are not counted as good units.")
        text = counted(count, tr("take of it"), tr("takes of it"))
        self.count(text, count / ADVISED, advice.format(count=ADVISED))


class ReferenceStep(Step):
    def __init__(self, session: Session) -> None:
        question = tr("Keep one good unit as the reference (optional)")
        super().__init__(session, tr("Reference unit"), question)
        self.desk = ReferenceDesk(
            self.context, session.reference, lambda: (session.draft.test_s, session.takes)
        )
        self.setLayout(row(self.desk))

    def enter(self) -> None:
        demo_bench.play(self.context, demo_bench.HALL)
        if not self.session.reference.takes:
            self.desk.collector.auto.setFocus()

    def skippable(self) -> bool:
        return not self.session.reference.takes
