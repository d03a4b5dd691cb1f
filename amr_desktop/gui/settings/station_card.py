"""The station's name, and how much audio it keeps."""

from dataclasses import replace
from math import inf
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from amr_desktop.core.errors import AmrError
from amr_desktop.gui.context import Context
from amr_desktop.gui.widgets.controls import Button, Number
from amr_desktop.gui.widgets.dialogs import confirm
from amr_desktop.gui.widgets.layout import Card, form, row
from amr_desktop.gui.widgets.text import Label, tr


class Limit(QWidget):
    """A number that applies only while its box is ticked."""

    changed = Signal()

    def __init__(self, text: str, number: Number) -> None:
        super().__init__()
        self.box, self.number = QCheckBox(text), number
        self._given: tuple[float | None, float] = (None, 0)
        number.setAccessibleName(text)
        number.setFixedWidth(200)
        number.setEnabled(False)
        self.box.toggled.connect(number.setEnabled)
        self.box.toggled.connect(self.changed)
        number.valueChanged.connect(self.changed)
        self.setLayout(row((self.box, 1), number))

    @property
    def value(self) -> float | None:
        if not self.box.isChecked():
            return None
        # The field rounds. A limit that nobody touched must come back as it was given.
        exact, shown = self._given
        return exact if exact and self.number.value() == shown else self.number.value()

    def show_value(self, value: float | None) -> None:
        self.number.setValue(value or self.number.value())
        self._given = value, self.number.value()
        self.box.setChecked(value is not None)


class StationCard(Card):
    def __init__(self, context: Context) -> None:
        super().__init__(tr("This station"))
        self._context = context
        self.name = QLineEdit(maxLength=255)
        self.days = Limit(tr("Delete audio older than"), Number(90, 1, 36_500, tr("days")))
        self.size_gb = Limit(
            tr("Delete the oldest audio beyond"), Number(100, 0.1, 1e6, "GB", decimals=1, step=10)
        )
        self.save = Button(tr("Save"), self._save, kind="primary", icon="save")
        note = Label(tr("Results are never deleted, only their audio."), "muted", wrap=True)
        self.body.addLayout(form((tr("Name"), self.name)))
        self.body.addWidget(self.days)
        self.body.addWidget(self.size_gb)
        self.body.addLayout(row((note, 1), self.save))
        for changed in (self.name.textChanged, self.days.changed, self.size_gb.changed):
            changed.connect(self._offer_save)
        self.name.returnPressed.connect(self.save.click)

    def reset(self) -> None:
        settings = self._context.workstation.settings
        self.name.setText(settings.station)
        self.days.show_value(settings.keep_audio_days)
        self.size_gb.show_value(settings.keep_audio_gb)
        self._offer_save()

    def _changes(self) -> dict[str, Any]:
        shown = {
            "station": self.name.text().strip(),
            "keep_audio_days": self.days.value,
            "keep_audio_gb": self.size_gb.value,
        }
        settings = self._context.workstation.settings
        return {name: value for name, value in shown.items() if value != getattr(settings, name)}

    def _offer_save(self) -> None:
        self.save.setEnabled(bool(self._changes()))

    def _save(self) -> None:
        context, changes = self._context, self._changes()
        old = context.workstation.settings
        try:
            new = replace(old, **changes)
        except AmrError as error:
            context.banners.complain(error)
            return

        def store() -> None:
            context.tasks.run(lambda: context.workstation.change_settings(**changes), self._saved)

        def warn() -> None:
            text = tr(
                "Audio beyond this limit is deleted from now on, the oldest first, and cannot be "
                "brought back. Make a backup first if you may need it."
            )
            confirm(context.window, tr("Delete old audio?"), text, tr("Set the limit"), store)

        limits = (new.keep_audio_days, old.keep_audio_days), (new.keep_audio_gb, old.keep_audio_gb)
        tighter = any((after or inf) < (before or inf) for after, before in limits)
        context.as_engineer(warn if tighter else store)

    def _saved(self, _: object) -> None:
        self.reset()
        self._context.banners.clear("problem")
        self._context.banners.tell(tr("The settings are saved."))
