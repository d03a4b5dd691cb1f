"""One result, opened: what was found, and what can be done about it."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from amr_desktop.core.inspection.verdict import Verdict
from amr_desktop.gui import theme
from amr_desktop.gui.context import Context
from amr_desktop.gui.history.exports import Exports
from amr_desktop.gui.history.overrule_dialog import OverruleDialog, overrulable_to
from amr_desktop.gui.places import Place
from amr_desktop.gui.station.reason_dialog import new_test_dialog
from amr_desktop.gui.station.result_view import ResultView
from amr_desktop.gui.station.words import verdict_word
from amr_desktop.gui.widgets.controls import Button
from amr_desktop.gui.widgets.layout import column, row
from amr_desktop.gui.widgets.text import Label, ShortLabel, tip, tr
from amr_desktop.reports import words
from amr_desktop.station.reasons import Refused, StationCode
from amr_desktop.station.retests import admit
from amr_desktop.station.workstation import Workstation
from amr_desktop.storage.attempt import Attempt, Kind
from amr_desktop.storage.products import DEMO

_MOST_REMARKS = 200  # characters: three lines


class Detail(QWidget):
    decided = Signal()  # the record of the result has changed

    def __init__(self, context: Context, exports: Exports) -> None:
        super().__init__()
        self._context, self._exports = context, exports
        self._verdict, self._serial = Label(), ShortLabel(role="title")
        self._verdict.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._facts = ShortLabel(role="small"), ShortLabel(role="small")
        self._remarks = Label(wrap=True)
        self._remarks.setMinimumWidth(1)
        self.result = ResultView(context)
        self._overrule = Button(tr("Overrule…"), self._ask_overrule)
        self._allow = Button(
            tr("Allow a new test…"), lambda: context.as_engineer(self._ask_new_test)
        )
        self._certify = Button(tr("Certificate…"), lambda: exports.save_certificate(self.attempt))
        self._train = Button(tr("Add to training…"), self._add_to_training)
        head = column(row(self._verdict, (self._serial, 1)), *self._facts, gap=2)
        # The plot would like more room than a small screen has.
        self.result.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        actions = row(self._certify, self._overrule, self._allow, self._train, gap=6)
        self.setLayout(column(head, self._remarks, (self.result, 1), actions, gap=8))

    @property
    def attempt(self) -> Attempt:
        assert self.result.attempt is not None, "hidden until it has a result"
        return self.result.attempt

    def show_attempt(self, test: Attempt) -> None:
        if test != self.result.attempt:
            self.result.show_attempt(test)
            self._describe(test)
            self._allow.setEnabled(False)
        unit, real = test.kind == Kind.UNIT, test.production
        self._overrule.setEnabled(overrulable_to(test) is not None)
        self._certify.setEnabled(unit and real and bool(test.serial))
        why_not = tr("A certificate needs a serial number, and a test through a microphone.")
        self._certify.setToolTip("" if self._certify.isEnabled() else tip(why_not))
        heard = test.inspection.verdict != Verdict.INVALID
        self._train.setEnabled(unit and heard and test.audio is not None)
        workstation = self._context.workstation
        self._context.tasks.run(
            lambda: _barred(workstation, test), self._allow.setEnabled, key=self
        )

    def _describe(self, test: Attempt) -> None:
        found = test.inspection
        ground, ink = theme.VERDICT_COLOURS[test.outcome]
        self._verdict.setStyleSheet(
            f"background: {ground}; color: {ink}; font-size: 18px; font-weight: 700; "
            "border-radius: 6px; padding: 3px 12px"
        )
        self._verdict.setText(verdict_word(test))
        unnamed = tr("Reference unit") if test.kind == Kind.REFERENCE else tr("No serial number")
        self._serial.setText(words.visible(test.serial) or unnamed)
        when = f"{words.moment(test.time)} {words.zone(test.time)}"
        attempt = tr("attempt {number}").format(number=test.number) * (test.kind == Kind.UNIT)
        measures = tr("Score {score} (limit 1) · level {level} dB · model {model} · cycle {cycle}")
        lines = (
            " · ".join(filter(None, (when, test.product_name, attempt, test.operator))),
            measures.format(
                score=words.score(found.score),
                level=words.number(found.level_db, 1),
                model=test.model[:12] or "–",
                cycle=test.cycle,
            ),
        )
        for label, line in zip(
            (self._serial, *self._facts), (self._serial.text(), *lines), strict=True
        ):
            label.setText(line)
            label.setToolTip(tip(line))
        remarks = [f"{tr(mark)}." for mark in words.remarks(test)]
        if decision := test.overrule:
            text = tr("The station found {found}. {who} decided {verdict} on {time}: {reason}")
            remarks.append(
                text.format(
                    found=tr(words.word(found.verdict)),
                    who=decision.engineer,
                    verdict=tr(words.word(decision.verdict)),
                    time=words.moment(decision.time),
                    reason=decision.reason,
                )
            )
        whole = " ".join(remarks)
        self._remarks.say(whole[:_MOST_REMARKS] + "…" * (len(whole) > _MOST_REMARKS))
        self._remarks.setToolTip(tip(whole))

    def _ask_overrule(self) -> None:
        context = self._context
        if not context.workstation.access.has_pin:
            text = tr("Overruling needs the engineer's PIN, and none is set.")
            settings = tr("Open Settings"), lambda: context.go(Place.SETTINGS)
            context.banners.post("problem", text, action=settings)
        elif verdict := overrulable_to(self.attempt):
            dialog = OverruleDialog(context, self.attempt, verdict)
            dialog.accepted.connect(self.decided)
            dialog.open()

    def _ask_new_test(self) -> None:
        test = self.attempt
        dialog = new_test_dialog(self._context, test.serial, test.product, test.input.origin)
        dialog.accepted.connect(self.decided)
        dialog.accepted.connect(
            lambda: self._context.banners.tell(tr("The unit may be tested once more."))
        )
        dialog.open()

    def _add_to_training(self) -> None:
        from amr_desktop.gui.products.add_to_training import add_to_training

        add_to_training(self._context, self.attempt)


def _barred(workstation: Workstation, test: Attempt) -> bool:
    """Whether the station would turn this unit away until the engineer allows a new test."""
    for product in (DEMO, *workstation.products.all()):
        if product.number == test.product:
            try:
                admit(workstation.history, test.serial, product, test.input.origin)
            except Refused as refused:
                return refused.reason.code == StationCode.NEEDS_ENGINEER
    return False
