"""A product's settings, as the wizard and the dialogs ask for them."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from amr_desktop.core.errors import AmrError
from amr_desktop.gui.widgets.controls import Choice, Number
from amr_desktop.gui.widgets.layout import add_field, form
from amr_desktop.gui.widgets.text import tip, tr
from amr_desktop.storage.product import MAX_NUMBER, Product, Trigger

MOST_CHARACTERS = 100


def trigger_text(trigger: Trigger) -> str:
    return {
        Trigger.BUTTON: tr("The button or foot switch"),
        Trigger.SCAN: tr("A scan of the serial number"),
        Trigger.SOUND: tr("The unit's sound, as it begins"),
    }[trigger]


class ProductForm(QWidget):
    changed = Signal()  # by the user

    def __init__(self) -> None:
        super().__init__()
        self._product = Product(number=1, name="-")
        self.name = QLineEdit(maxLength=MOST_CHARACTERS)
        self.number = Number(1, 1, MAX_NUMBER)
        self.number.setToolTip(tip(tr("A PLC chooses the product by this number.")))
        self.trigger = Choice((trigger_text(trigger), trigger) for trigger in Trigger)
        self.pattern = QLineEdit(maxLength=MOST_CHARACTERS)
        self.pattern.setPlaceholderText(tr("Any. Or such as P-####, where # is a digit"))
        self.pattern.setToolTip(tip(tr("# is a digit, ? any one character, * any run of them.")))
        self.rework = QCheckBox(tr("May be tested again after rework"))
        self.rework.setToolTip(tip(tr("Otherwise a new test of it needs the engineer.")))
        self.hours = Number(8, 0.1, 8760, tr("hours"), decimals=1)
        self._form = form(
            (tr("Name"), self.name),
            (tr("Number"), self.number),
            (tr("Start a test by"), self.trigger),
            (tr("Serial numbers"), self.pattern),
            (tr("A failed unit"), self.rework),
            (tr("Reference check every"), self.hours),
        )
        self.setLayout(self._form)
        for signal in (
            *(self.name.textEdited, self.pattern.textEdited, self.rework.clicked),
            *(self.trigger.activated, self.number.valueChanged, self.hours.valueChanged),
        ):
            signal.connect(self.changed)

    def add(self, name: str, field: QWidget) -> None:
        add_field(self._form, name, field)

    def present(self, product: Product, *, gives_verdicts: bool, has_reference: bool) -> None:
        self._product = product
        self.blockSignals(True)
        self.name.setText(product.name)
        self.number.setValue(product.number)
        self.trigger.choose(product.trigger)
        self.pattern.setText(product.serial_pattern)
        self.rework.setChecked(product.rework)
        self.hours.setValue(product.reference_hours)
        self.blockSignals(False)
        for field in (self.trigger, self.pattern, self.rework):
            self._form.setRowVisible(field, gives_verdicts)
        self._form.setRowVisible(self.hours, has_reference)

    def product(self) -> Product:
        if not self.name.text().strip():
            raise AmrError(tr("Give the product a name."))
        return replace(
            self._product,
            name=self.name.text().strip(),
            number=round(self.number.value()),
            trigger=self.trigger.value,
            serial_pattern=self.pattern.text().strip(),
            rework=self.rework.isChecked(),
            reference_hours=self.hours.value(),
        )


def reason_field(text: str = "") -> QLineEdit:
    return QLineEdit(text, maxLength=500, placeholderText=tr("For the audit trail"))


def given_reason(field: QLineEdit) -> str:
    if not field.text().strip():
        raise AmrError(tr("Say why this model is released, for the audit trail."))
    return field.text().strip()
