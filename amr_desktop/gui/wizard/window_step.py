"""The listening window: proposed from the good takes, and adjusted by dragging."""

from dataclasses import replace

from amr_desktop.core.inspection.ear import MIN_SECONDS
from amr_desktop.core.inspection.listening import SHORTEST_SHARE
from amr_desktop.core.settings import MAX_WINDOW_S
from amr_desktop.core.take import Take
from amr_desktop.gui import theme
from amr_desktop.gui.widgets.controls import Button, Choice, Number
from amr_desktop.gui.widgets.layout import STRETCH, Card, row
from amr_desktop.gui.widgets.text import Label, counted, tr
from amr_desktop.gui.widgets.waveform import Waveform
from amr_desktop.gui.wizard.session import Session
from amr_desktop.gui.wizard.step import Step
from amr_desktop.station.preparation import proposed_window
from amr_desktop.storage.dataset import Entry, load_dataset


class WindowStep(Step):
    def __init__(self, session: Session) -> None:
        question = tr("Which part of each test should be judged?")
        super().__init__(session, tr("Listening time"), question)
        self._proposal: tuple[float, float] | None = None
        self._take: Take | None = None
        self.waveform, self.takes = Waveform(), Choice[Entry]()
        self.takes.setAccessibleName(tr("The take that is shown"))
        self.takes.setMinimumContentsLength(20)
        self.skip = Number(0, 0, MAX_WINDOW_S, "s", decimals=1, step=0.1)
        self.seconds = Number(1, MIN_SECONDS, MAX_WINDOW_S, "s", decimals=1, step=0.1)
        self._propose = Button(tr("Use the proposal"), self._use_proposal)
        self._problem = Label(role="problem", wrap=True)
        about = tr(
            "The shaded part is judged. It is proposed so that every good unit is running at both "
            "ends. Drag its edges to change it: a longer one hears more, and takes longer."
        )
        fields = []
        for name, number in ((tr("Skip"), self.skip), (tr("then listen for"), self.seconds)):
            number.setAccessibleName(name)
            number.setKeyboardTracking(False)
            number.setMinimumWidth(150)
            number.valueChanged.connect(self._typed)
            fields += [Label(name, "muted"), number]
        play = Button(tr("Hear it"), self._hear, icon="play", key="Ctrl+P")
        controls = row(*fields, self._propose, STRETCH, play)
        top = row((Label(about, wrap=True), 1), self.takes, gap=theme.GAP)
        card = Card("", top, (self.waveform, 1), self._problem, controls)
        self.setLayout(row(card))
        self.waveform.span_changed.connect(self._dragged)
        self.takes.activated.connect(self._load)
        session.recordings.changed.connect(self._follow_takes)

    @property
    def window_s(self) -> tuple[float, float] | None:
        """The seconds to skip and to listen, once they are known."""
        draft = self.session.draft
        if draft.window_chosen and draft.inspection.seconds:
            return draft.inspection.skip_s, draft.inspection.seconds
        return self._proposal

    def enter(self) -> None:
        dataset, good = self.session.recordings.folder, self.session.draft.inspection.good
        self._proposal = None
        self.takes.offer((take.name, take) for take in self.session.good_takes)
        self._show()
        if self.takes.count():
            self._load()
            self.context.tasks.start(
                lambda progress: proposed_window(load_dataset(dataset, None, progress).takes, good),
                self._proposed,
                key=self,
            )

    def _follow_takes(self) -> None:
        if self.isVisible():
            self.enter()

    def _load(self) -> None:
        self.context.tasks.run(self.takes.value.load, self._loaded, key=self.takes)

    def _loaded(self, take: Take) -> None:
        self._take = take
        self.waveform.show_sound(take.samples, take.rate, theme.FAINT)
        self._show()

    def _proposed(self, proposal: tuple[float, float]) -> None:
        self._proposal = proposal
        if not self.session.draft.window_chosen:
            self._use_proposal()
        self._show()

    def _dragged(self, start_s: float, end_s: float) -> None:
        skip_s = min(round(start_s, 1), MAX_WINDOW_S)
        self._choose(skip_s, min(max(round(end_s - skip_s, 1), MIN_SECONDS), MAX_WINDOW_S))

    def _typed(self) -> None:
        self._choose(self.skip.value(), self.seconds.value())

    def _choose(self, skip_s: float, seconds: float, *, by_hand: bool = True) -> None:
        settings = replace(self.session.draft.inspection, skip_s=skip_s, seconds=seconds)
        self.session.change(inspection=settings, window_chosen=by_hand)
        self._show()

    def _use_proposal(self) -> None:
        if self._proposal:
            self._choose(*self._proposal, by_hand=False)

    def _show(self) -> None:
        window = self.window_s
        self._propose.setEnabled(self._proposal not in (None, window))
        for number, value in zip((self.skip, self.seconds), window or (0, 0), strict=True):
            number.blockSignals(True)
            number.setValue(value)
            number.setEnabled(window is not None)
            number.blockSignals(False)
        if window is None:
            self._problem.say("")
            return
        skip_s, seconds = window
        self.waveform.set_span(skip_s, skip_s + seconds)
        good = [t for t in self.session.recordings.takes if self.session.is_good(t.entry.label)]
        short = sum(take.seconds < skip_s + SHORTEST_SHARE * seconds for take in good)
        text = tr("Too short for this window, and so left out: {takes}.")
        takes = counted(short, tr("good take"), tr("good takes"))
        self._problem.say(text.format(takes=takes) if short else "")

    def _hear(self) -> None:
        if take := self._take:
            start, end = (round(seconds * take.rate) for seconds in self.waveform.span)
            self.context.play(take.samples[start:end], take.rate)
