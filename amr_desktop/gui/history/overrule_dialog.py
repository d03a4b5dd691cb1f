"""The engineer overrules a unit's verdict."""

from PySide6.QtWidgets import QLineEdit

from amr_desktop.core.inspection.verdict import Verdict
from amr_desktop.gui.context import Context
from amr_desktop.gui.station.reason_dialog import ReasonDialog, wrapped
from amr_desktop.gui.widgets.layout import add_field
from amr_desktop.gui.widgets.text import tr
from amr_desktop.reports.words import word
from amr_desktop.station.retests import overrule
from amr_desktop.storage.attempt import Attempt, Kind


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
        verb = tr("Overrule to {verdict}").format(verdict=tr(word(verdict)))
        title = tr("Overrule the verdict")
        super().__init__(context, title, text.format(unit=_named(test)), verb, self._overrule)
        self._workstation, self._test, self._verdict = context.workstation, test, verdict
        self.name, self.pin = QLineEdit(), QLineEdit(echoMode=QLineEdit.EchoMode.Password)
        self._given = "", ""
        add_field(self.fields, tr("Name"), self.name)
        add_field(self.fields, tr("PIN"), self.pin)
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
        history, access = self._workstation.history, self._workstation.access
        name, pin = self._given
        overrule(history, access, self._test, self._verdict, reason, engineer=name, pin=pin)


def _named(test: Attempt) -> str:
    if not test.serial:
        return tr("Cycle {cycle}").format(cycle=test.cycle)
    return tr("{serial}, attempt {number}").format(serial=wrapped(test.serial), number=test.number)
