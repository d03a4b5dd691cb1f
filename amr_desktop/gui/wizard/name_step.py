"""Naming the product, and its job."""

from dataclasses import replace

from PySide6.QtWidgets import QLineEdit, QRadioButton

from amr_desktop.gui.products.form import MOST_CHARACTERS
from amr_desktop.gui.widgets.layout import STRETCH, Card, column
from amr_desktop.gui.widgets.text import Label, tr
from amr_desktop.gui.wizard.session import Session
from amr_desktop.gui.wizard.step import Step
from amr_desktop.storage.draft import UNNAMED


class NameStep(Step):
    def __init__(self, session: Session) -> None:
        super().__init__(session, tr("Name"), tr("What will the station listen to?"))
        self.field = QLineEdit(maxLength=MOST_CHARACTERS)
        self.field.setAccessibleName(tr("Name"))
        self.field.setPlaceholderText(tr("Such as Pump P-200"))
        self.field.setMaximumWidth(520)
        self.verdicts = QRadioButton(tr("Pass or fail units"))
        self.names = QRadioButton(tr("Tell machines or operations apart"))
        about_verdicts = tr(
            "It learns how good units sound, and fails any that sounds different. Have about "
            "twenty good units at hand. Faulty ones are not needed."
        )
        about_names = tr(
            "It learns several sounds, such as grinding, drilling and cutting, and says which one "
            "it hears. It gives no verdict."
        )
        job = Card(
            tr("Its job"),
            self.verdicts,
            _indented(about_verdicts),
            self.names,
            _indented(about_names),
        )
        self.setLayout(column(Card(tr("The product's name"), self.field), job, STRETCH))
        self.field.textEdited.connect(self._store)
        self.field.returnPressed.connect(self.finished)
        for button in (self.verdicts, self.names):
            button.clicked.connect(self._store)

    def enter(self) -> None:
        draft = self.session.draft
        self.field.setText("" if draft.product.name == UNNAMED else draft.product.name)
        (self.verdicts if draft.gives_verdicts else self.names).setChecked(True)
        self.field.setFocus()

    def lacking(self) -> str:
        return tr("Give the product a name.") if self.session.draft.product.name == UNNAMED else ""

    def _store(self) -> None:
        product = replace(self.session.draft.product, name=self.field.text().strip() or UNNAMED)
        self.session.change(product=product, gives_verdicts=self.verdicts.isChecked())


def _indented(text: str) -> Label:
    label = Label(text, "muted", wrap=True)
    label.setContentsMargins(40, 0, 0, 8)
    return label
