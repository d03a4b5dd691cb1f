"""What to record, and for how long."""

from PySide6.QtWidgets import QLineEdit, QWidget

from amr_desktop.core.origin import Origin
from amr_desktop.core.take import BACKGROUND
from amr_desktop.gui.context import Context
from amr_desktop.gui.record.control import RecordControl
from amr_desktop.gui.record.label_field import LabelField
from amr_desktop.gui.record.recordings import Recordings
from amr_desktop.gui.widgets.controls import Button, Number
from amr_desktop.gui.widgets.layout import STRETCH, column, form, panel
from amr_desktop.gui.widgets.text import Label, tip, tr
from amr_desktop.station.recorder import MAX_TAKE_S

_TAKE_S, _BACKGROUND_S = 5, 20


class RecordPanel(QWidget):
    def __init__(self, context: Context, recordings: Recordings) -> None:
        super().__init__()
        self._context, self._recordings = context, recordings
        self.label = LabelField(recordings)
        self.unit = QLineEdit(placeholderText=tr("optional"), maxLength=60)
        self.unit.setToolTip(tip(tr("Name the unit when you record it more than once.")))
        self.length = Number(_TAKE_S, 0, MAX_TAKE_S, "s")
        self.length.setSpecialValueText(tr("until Stop"))
        self.control = control = RecordControl(context, recordings)
        self._advice = Label(role="muted", wrap=True)
        background = Button(
            tr("Record the background"),
            lambda: control.record(BACKGROUND, None, _BACKGROUND_S),
            hint=tr("{seconds} s of the hall, with no unit running").format(seconds=_BACKGROUND_S),
        )
        fields = panel(
            form((tr("Label"), self.label), (tr("Unit"), self.unit), (tr("Length"), self.length))
        )
        self.setLayout(column(fields, control, background, self._advice, STRETCH))
        for signal in (self.label.editTextChanged, self.unit.textChanged, self.length.valueChanged):
            signal.connect(self._take_up)
        for widget in (fields, background):
            control.busy_changed.connect(widget.setDisabled)
        context.while_visible(self, self._advise)
        self._take_up()
        self._advise()

    def _take_up(self) -> None:
        self.control.label = self.label.label
        self.control.unit = self.unit.text().strip() or None
        self.control.seconds = self.length.value() or None

    def _advise(self) -> None:
        labels = set(self._recordings.labels)
        source = self._context.workstation.listener.source
        if source and source.input.origin == Origin.DEMO and not labels:
            advice = tr("Choose one machine in the top bar, type its name, and press Record.")
        elif not labels - {BACKGROUND}:
            advice = tr("Start a machine, type its name as the label, and press Record.")
        elif BACKGROUND not in labels:
            advice = tr(
                "Record the hall with nothing running, too. It teaches the model what to ignore."
            )
        else:
            advice = tr("Record each class a few times, as it really runs. Then press Train.")
        self._advice.setText(advice)
