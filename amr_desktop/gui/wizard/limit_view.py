"""Where the limit lies, and what that does to false rejects and misses."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from amr_desktop.core.errors import AmrError
from amr_desktop.core.inspection.inspector import RATES_PERCENT, Inspector
from amr_desktop.gui import theme
from amr_desktop.gui.widgets.controls import Number
from amr_desktop.gui.widgets.layout import column, form, row, scrolling
from amr_desktop.gui.widgets.text import Label, restyle, tr
from amr_desktop.gui.wizard.matrix import Matrix
from amr_desktop.gui.wizard.score_plot import ScorePlot, classes_of
from amr_desktop.gui.wizard.session import Session


class LimitView(QWidget):
    moved = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.plot, self.matrix = ScorePlot(), Matrix(tr("Takes"))
        self.rate = Number(2, *RATES_PERCENT, "%", decimals=2, step=0.5)
        self.rate.setKeyboardTracking(False)
        self._rejects, self._misses = Label(wrap=True), Label(wrap=True)
        self._refusal = Label(role="problem", wrap=True)
        about = tr(
            "Each dot is a take, judged as a new unit would be. Drag the limit: to the left, more "
            "faults are caught and more good units fail."
        )
        picture = column(Label(about, "muted", wrap=True), (self.plot, 1), gap=4)
        fields = form((tr("Good units that may fail"), self.rate))
        words = scrolling(
            column(fields, self._refusal, self._rejects, self._misses, (self.matrix, 1), gap=8)
        )
        words.setFixedWidth(390)
        self.setLayout(row((picture, 1), words, gap=theme.MARGIN))
        self.plot.dragged.connect(self._dragged)
        self.plot.dropped.connect(self._show)
        self.rate.valueChanged.connect(self._move)

    @property
    def _inspector(self) -> Inspector:
        assert self._session.prepared is not None
        return self._session.prepared.model.require_inspector()

    def present(self) -> None:
        self._refusal.say("")
        self.plot.frame(self._inspector)
        self._show()

    def _dragged(self, distance: float) -> None:
        percent = self._inspector.rate_at(distance / self._inspector.limit)
        self._move(round(float(f"{percent:.2g}"), 2))  # a figure that can be quoted and typed

    def _move(self, percent: float) -> None:
        if self._session.prepared is None:
            return
        try:
            self._session.move_limit(percent)
            self._refusal.say("")
        except AmrError:
            self._refusal.say(tr("The limit can go no further: the empty bench would pass."))
        self._show()
        self.moved.emit()

    def _show(self) -> None:
        if self._session.prepared is None:
            return
        inspector = self._inspector
        self.plot.present(inspector)
        self.rate.blockSignals(True)
        self.rate.setValue(inspector.false_rejects_percent)
        self.rate.blockSignals(False)
        names = classes_of(inspector)
        counts = [[0, 0] for _ in names]
        for take in inspector.held_out:
            counts[names.index(take.label)][take.score > 1] += 1
        self.matrix.present(names, [tr("PASS"), tr("FAIL")], counts, [0] + [1] * len(names))

        (rejected, count), (low, high) = inspector.rejected, inspector.interval_percent
        text = tr(
            "False rejects: {rejected} of {count} good {things}. From so many, the true rate may "
            "be anywhere from {low:.0f} to {high:.0f} %."
        )
        things = tr("units") if inspector.held_out_by_unit else tr("takes")
        self._rejects.setText(
            text.format(rejected=rejected, count=count, things=things, low=low, high=high)
        )
        missed, faulty = sum(own[0] for own in counts[1:]), sum(map(sum, counts[1:]))
        self._misses.setText(
            tr("Misses: {missed} of {faulty} faulty takes pass.").format(
                missed=missed, faulty=faulty
            )
            if faulty
            else tr('Misses: unknown, with no faulty unit recorded. See "What it can hear".')
        )
        restyle(self._misses, "role", "problem" if missed else "body")
