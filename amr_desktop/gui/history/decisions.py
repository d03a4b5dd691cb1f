"""The engineer's two decisions about a unit: overruling its verdict, and allowing a new test."""

from textwrap import fill

from PySide6.QtWidgets import QFormLayout, QLineEdit

from amr_desktop.core.inspection.verdict import Verdict
from amr_desktop.gui import theme
from amr_desktop.gui.context import Context
from amr_desktop.gui.station.reason_dialog import ReasonDialog
from amr_desktop.gui.widgets.text import Label, tr
from amr_desktop.reports.words import visible
from amr_desktop.station.retests import allow_retest, overrule
from amr_desktop.storage.attempt import Attempt, Kind

_LINE_CHARACTERS = 40


def overrulable_to(test: Attempt) -> Verdict | None:
    """The verdict that an overrule would give. A unit that was not heard can never pass."""
    if test.kind != Kind.UNIT:
        return None
    if test.outcome != Verdict.FAIL:
        return Verdict.FAIL
    return None if test.inspection.verdict == Verdict.INVALID else Verdict.PASS


class OverruleDialog(ReasonDialog):
    def __init__(self, context: Context, test: Attempt, verdict: Verdict) -> None:
        text = tr("{unit}\nThe station's verdict is kept, and yours stands beside it.")
        verb = tr("Overrule to {verdict}").format(verdict=verdict)
        title = tr("Overrule the verdict")
        super().__init__(context, title, text.format(unit=_named(test)), verb, self._overrule)
        self._workstation, self._test, self._verdict = context.workstation, test, verdict
        self.name, self.pin = QLineEdit(), QLineEdit(echoMode=QLineEdit.EchoMode.Password)
        self._given = "", ""
        fields = self.findChild(QFormLayout)
        assert fields is not None
        for name, field in ((tr("Name"), self.name), (tr("PIN"), self.pin)):
            field.setAccessibleName(name)
            label = Label(name, "muted")
            label.setMinimumHeight(theme.TARGET)
            fields.addRow(label, field)
        self.setTabOrder(self.reason, self.name)
        self.setTabOrder(self.name, self.pin)

    def submit(self) -> None:
        self._given = self.name.text().strip(), self.pin.text()
        super().submit()

    def refuse(self, problem: object) -> None:
        super().refuse(problem)
        if self.reason.text().strip():
            self.pin.clear()
        next(f for f in (self.reason, self.name, self.pin) if not f.text().strip()).setFocus()

    def _overrule(self, reason: str) -> None:
        history, access, (name, pin) = (
            self._workstation.history,
            self._workstation.access,
            self._given,
        )
        overrule(history, access, self._test, self._verdict, reason, engineer=name, pin=pin)


def new_test_dialog(context: Context, test: Attempt) -> ReasonDialog:
    def allow(reason: str) -> None:
        history, access = context.workstation.history, context.workstation.access
        allow_retest(history, access, test.serial, test.product, test.input.origin, reason)

    text = tr("{unit}\nIt may be tested once more. Its failure stays in the record.")
    return ReasonDialog(
        context, tr("Allow a new test"), text.format(unit=_named(test)), tr("Allow"), allow
    )


def _named(test: Attempt) -> str:
    if not test.serial:
        return tr("Cycle {cycle}").format(cycle=test.cycle)
    serial = fill(visible(test.serial), _LINE_CHARACTERS)
    return tr("{serial}, attempt {number}").format(serial=serial, number=test.number)
