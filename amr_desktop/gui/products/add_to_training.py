"""From the history: add a wrongly judged unit to the training set, under its right label."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QRadioButton

from amr_desktop.core.errors import AmrError
from amr_desktop.core.inspection.inspector import Inspector
from amr_desktop.core.inspection.verdict import Verdict
from amr_desktop.core.take import folded
from amr_desktop.gui.banners import Severity
from amr_desktop.gui.context import Context
from amr_desktop.gui.places import Place
from amr_desktop.gui.products.change_dialog import ChangeDialog
from amr_desktop.gui.products.page import Retrain
from amr_desktop.gui.station.reason_dialog import wrapped
from amr_desktop.gui.widgets.layout import row
from amr_desktop.gui.widgets.text import Label, tr
from amr_desktop.reports.words import word
from amr_desktop.station.teaching import add_to_training_set, lesson
from amr_desktop.storage.attempt import Attempt
from amr_desktop.storage.draft import Stage


def add_to_training(context: Context, attempt: Attempt) -> None:
    """Ask for the label, or say in a banner why this attempt cannot be added."""

    def added(number: int) -> None:
        def retrain() -> None:
            context.banners.clear("taught")
            context.go(Place.PRODUCTS, Retrain(number, Stage.REVIEW))

        text = tr("The unit is in the training set. Verdicts change only once you retrain.")
        context.banners.clear("taught")
        context.banners.post("taught", text, Severity.INFO, action=(tr("Retrain now"), retrain))

    def ask(inspector: Inspector) -> None:
        dialog = LabelDialog(context, attempt, inspector)
        dialog.stored.connect(added)
        dialog.open()

    context.tasks.run(
        lambda: lesson(context.workstation, attempt)[1],
        lambda inspector: context.as_engineer(lambda: ask(inspector)),
    )


class LabelDialog(ChangeDialog):
    def __init__(self, context: Context, attempt: Attempt, inspector: Inspector) -> None:
        about = tr("The station said {verdict} of {unit}. What is it really?").format(
            verdict=tr(word(attempt.inspection.verdict)),
            unit=wrapped(attempt.serial) or tr("cycle {cycle}").format(cycle=attempt.cycle),
        )
        good, faulty = QRadioButton(tr("A good unit")), QRadioButton(tr("A faulty unit:"))
        known = ", ".join(fault.label for fault in inspector.faults)
        fault = QLineEdit(maxLength=60, placeholderText=known or tr("bearing, rattle…"))
        fault.setAccessibleName(tr("The fault"))
        note = Label(role="muted", wrap=True)
        items = (Label(about, wrap=True), good, row(faulty, (fault, 1)), note)
        super().__init__(context, tr("Add to the training set"), tr("Add"), *items)
        self.good, self.faulty, self.fault = good, faulty, fault
        self._attempt, self._good_label, self._note = attempt, inspector.good, note
        fault.textEdited.connect(lambda: faulty.setChecked(True))
        for button in (good, faulty):
            button.toggled.connect(self._explain)
        if attempt.overrule:  # nothing else is a safe guess
            (good if attempt.outcome == Verdict.PASS else faulty).setChecked(True)
        note.setMinimumHeight(40)

    def work(self) -> Callable[[], int]:
        workstation, attempt = self.context.workstation, self._attempt
        label = self._good_label if self.good.isChecked() else self.fault.text().strip()
        if not (self.good.isChecked() or self.faulty.isChecked()):
            raise AmrError(tr("Say whether the unit is good or faulty."))
        if self.faulty.isChecked() and folded(label) == folded(self._good_label):
            raise AmrError(tr("That is the label of the good units. Name the fault."))

        def store() -> int:
            add_to_training_set(workstation, attempt, label)
            return attempt.product

        return store

    def _explain(self) -> None:
        self._note.setText(
            tr("After retraining, units that sound like this one are more likely to pass.")
            if self.good.isChecked()
            else tr("The review will show whether it passes, and how far the limit must move.")
        )
