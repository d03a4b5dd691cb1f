"""The sound as it happens, and the name of the machine that is making it."""

from amr_desktop.core.origin import Origin
from amr_desktop.gui import theme
from amr_desktop.gui.context import Context
from amr_desktop.gui.live.answer import Answer, Bars
from amr_desktop.gui.live.meter import LevelMeter
from amr_desktop.gui.live.sound_view import SoundView
from amr_desktop.gui.page import Page
from amr_desktop.gui.places import Place
from amr_desktop.gui.widgets.controls import Button
from amr_desktop.gui.widgets.layout import Card, column, row
from amr_desktop.gui.widgets.model_box import ModelBox
from amr_desktop.gui.widgets.text import Label, tr


class ListenPage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.answer, self.bars, self.model_box = Answer(context), Bars(context), ModelBox(context)
        self._advice = Label(role="muted", wrap=True)
        self._record = Button(
            tr("Record your own machines"), lambda: context.go(Place.RECORD), kind="primary"
        )
        sound = Card(tr("Spectrogram and cepstral coefficients (FCC)"), (SoundView(context), 1))
        heard = Card(tr("Now hearing"), self.answer, (self.bars, 1), LevelMeter(context))
        model = Card("", self.model_box, self._advice, self._record)
        for card in (heard, model):
            card.setFixedWidth(360)
        side = column((heard, 1), model)
        self.setLayout(row((sound, 1), side, gap=theme.GAP, margin=theme.MARGIN))
        context.model.changed.connect(self._follow)
        context.while_visible(self, self._advise)

    def enter(self, argument: object) -> None:
        self._follow()
        self._advise()

    def _follow(self) -> None:
        if not self.isHidden():  # another page may be following a model of its own
            trained = self.context.model.current
            self.context.monitor.recogniser = trained.model.recogniser if trained else None

    def _advise(self) -> None:
        model, source = self.context.model, self.context.workstation.listener.source
        real = source is not None and source.input.origin != Origin.DEMO
        only_demo = tr("This model knows only the simulated machines.")
        self._advice.say(
            self.context.monitor.snapshot.problem or (only_demo if model.is_demo and real else "")
        )
        self._record.setVisible(model.is_demo or model.current is None)
