"""The engineer's two decisions about a unit: overruling its verdict, and allowing a new test."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit

from amr_desktop.core.inspection.verdict import Verdict
from amr_desktop.gui.context import Context
from amr_desktop.gui.widgets.dialogs import Dialog
from amr_desktop.gui.widgets.layout import form
from amr_desktop.gui.widgets.text import Label, ShortLabel, tr
from amr_desktop.station.retests import allow_retest, overrule
from amr_desktop.storage.attempt import Attempt, Kind

_MOST_CHARACTERS = 500


def overrulable_to(test: Attempt) -> Verdict | None:
    """The verdict that an overrule would give. A unit that was not heard can never pass."""
    if test.kind != Kind.UNIT:
        return None
    if test.outcome != Verdict.FAIL:
        return Verdict.FAIL
    return None if test.inspection.verdict == Verdict.INVALID else Verdict.PASS


class _Decision(Dialog):
    def __init__(
        self,
        context: Context,
        test: Attempt,
        title: str,
        verb: str,
        text: str,
        *more: tuple[str, QLineEdit],
    ) -> None:
        reason = QLineEdit(maxLength=_MOST_CHARACTERS)
        unit = ShortLabel(test.serial or tr("Cycle {cycle}").format(cycle=test.cycle), "heading")
        fields = form((tr("Reason"), reason), *more)
        super().__init__(context.window, title, verb, unit, Label(text, "muted", wrap=True), fields)
        self.reason, self._context, self._test = reason, context, test

    def _store(self, decide: Callable[[str], object]) -> None:
        reason = self.reason.text().strip()
        if not reason:
            self.refuse(tr("Give a reason, for the audit trail."))
            self.reason.setFocus()
            return
        self.ok.setEnabled(False)
        self._context.tasks.run(lambda: decide(reason), self._stored, self.refuse)

    def _stored(self, _: object) -> None:
        self.accept()


class OverruleDialog(_Decision):
    def __init__(self, context: Context, test: Attempt, verdict: Verdict) -> None:
        name, pin = QLineEdit(), QLineEdit(echoMode=QLineEdit.EchoMode.Password)
        text = tr(
            "The station's verdict is kept. Yours stands beside it, with your name and reason."
        )
        verb = tr("Overrule to {verdict}").format(verdict=verdict)
        fields = (tr("Name"), name), (tr("PIN"), pin)
        super().__init__(context, test, tr("Overrule the verdict"), verb, text, *fields)
        self.name, self.pin, self._verdict = name, pin, verdict

    def submit(self) -> None:
        station, name, pin = self._context.workstation, self.name.text().strip(), self.pin.text()
        self._store(
            lambda why: overrule(
                station.history,
                station.access,
                self._test,
                self._verdict,
                why,
                engineer=name,
                pin=pin,
            )
        )

    def refuse(self, problem: object) -> None:
        if self.reason.text().strip():
            self.pin.clear()
            (self.pin if self.name.text().strip() else self.name).setFocus()
        super().refuse(problem)


class NewTestDialog(_Decision):
    def __init__(self, context: Context, test: Attempt) -> None:
        text = tr("The unit may be tested once more. Its failure stays in the record.")
        super().__init__(context, test, tr("Allow a new test"), tr("Allow"), text)

    def submit(self) -> None:
        station, test = self._context.workstation, self._test
        self._store(
            lambda why: allow_retest(
                station.history, station.access, test.serial, test.product, test.input.origin, why
            )
        )
