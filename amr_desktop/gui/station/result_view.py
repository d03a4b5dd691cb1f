"""Why a test ended as it did: its reasons, the unit against the good ones, and their sounds."""

from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtWidgets import QWidget

from amr_desktop.audio import synth
from amr_desktop.core.inspection.verdict import Reason
from amr_desktop.gui import theme
from amr_desktop.gui.context import Context
from amr_desktop.gui.widgets.controls import Button
from amr_desktop.gui.widgets.layout import STRETCH, column, row
from amr_desktop.gui.widgets.text import Label, ShortLabel, tr
from amr_desktop.storage.attempt import Attempt, Kind
from amr_desktop.storage.product import DEMO_NUMBER
from amr_desktop.storage.products import Products
from amr_desktop.storage.sound_file import Sound, read_sound

if TYPE_CHECKING:
    from amr_desktop.gui.station.band_plot import BandPlot


class ResultView(QWidget):
    """Put it on a `Card`. It needs about 420 x 260 pixels."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.attempt: Attempt | None = None
        self.plot: BandPlot | None = None  # made when first needed: pyqtgraph is slow to import
        self._reasons: list[Reason] = []  # the one that is drawn comes first
        self.first, self.others = Label(wrap=True), Label(wrap=True)
        self.first.setFont(theme.font(19, bold=True))
        self._legend = ShortLabel(role="small")
        self.hear_unit = Button(tr("Hear this unit"), lambda: self._hear(False), icon="play")
        self.hear_good = Button(tr("Hear a good one"), lambda: self._hear(True), icon="play")
        self.next_reason = Button(tr("Next reason"), self._turn, icon="next", kind="quiet")
        self._room = column(STRETCH, gap=0)
        buttons = row(self.hear_unit, self.hear_good, STRETCH, self.next_reason)
        self.setLayout(
            column(self.first, self.others, (self._room, 1), self._legend, buttons, gap=4)
        )
        self.show_attempt(None)

    def show_attempt(self, attempt: Attempt | None) -> None:
        self.attempt = attempt
        self._reasons = list(attempt.inspection.reasons) if attempt else []
        self.hear_unit.setEnabled(attempt is not None and attempt.audio is not None)
        self.hear_good.setEnabled(False)
        self.next_reason.setVisible(len(self._reasons) > 1)
        self._draw()
        if attempt:
            products = self._context.workstation.products
            self._context.tasks.run(
                lambda: _has_good_sound(products, attempt), self._offer_good, key=self
            )

    def _offer_good(self, there_is_one: bool) -> None:
        self.hear_good.setEnabled(there_is_one and self.attempt is not None)

    def _turn(self) -> None:
        self._reasons = self._reasons[1:] + self._reasons[:1]
        self._draw()

    def _draw(self) -> None:
        first, *others = [reason.text for reason in self._reasons] or [self._no_reason()]
        self.first.say(first)
        self.others.say(" ".join(others))
        curves = self._reasons[0].plot if self._reasons else None
        if curves and self.plot is None:
            from amr_desktop.gui.station import band_plot

            self.plot = band_plot.BandPlot()
            self._room.insertWidget(0, self.plot, 1000)
        if self.plot:
            self.plot.setVisible(curves is not None)
            if curves:
                self.plot.show_plot(curves)
        legend = tr("{title}. The dark line is this unit. Good units lie in the green band.")
        self._legend.say(legend.format(title=tr(curves.title)) if curves else "")

    def _no_reason(self) -> str:
        if self.attempt is None:
            return ""
        if self.attempt.kind == Kind.REFERENCE:
            return tr("The reference unit sounds as it did when it was recorded.")
        if self.attempt.inspection.marginal:
            return tr("It is within the limit, but close to it.")
        return tr("It sounds like the good units.")

    def _hear(self, good: bool) -> None:
        if attempt := self.attempt:
            products = self._context.workstation.products
            self._context.tasks.run(
                lambda: _sound_and_peak(products, attempt, good), self._play, key=self.hear_unit
            )

    def _play(self, found: tuple[Sound, float]) -> None:
        sound, peak = found
        self._context.play(sound.samples, sound.rate, peak=peak)


def _good_take(products: Products, attempt: Attempt) -> str | None:
    for product in products.all():
        if product.number == attempt.product:
            if attempt.kind == Kind.REFERENCE and product.reference_takes:
                return product.reference_takes[0]
            return product.good_take
    return None


def _has_good_sound(products: Products, attempt: Attempt) -> bool:
    demo = attempt.product == DEMO_NUMBER and attempt.kind == Kind.UNIT
    return demo or _good_take(products, attempt) is not None


def _good_sound(products: Products, attempt: Attempt) -> Sound:
    if name := _good_take(products, attempt):
        return products.sound(name)
    return Sound(synth.demo_unit(synth.PUMP, 3.0, np.random.default_rng(0)), synth.RATE)


def _sound_and_peak(products: Products, attempt: Attempt, good: bool) -> tuple[Sound, float]:
    """Both sounds get one gain, or a unit that is too loud would sound just like a good one."""
    sounds = []
    if attempt.audio and (not good or attempt.audio.exists()):
        sounds.append(read_sound(attempt.audio))
    if good or _has_good_sound(products, attempt):
        sounds.append(_good_sound(products, attempt))
    peak = max(
        float(np.abs(np.nan_to_num(each.samples, posinf=0, neginf=0)).max()) for each in sounds
    )
    return sounds[-1 if good else 0], peak
