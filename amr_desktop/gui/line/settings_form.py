"""The Modbus and MQTT settings."""

from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from amr_desktop.core.errors import AmrError
from amr_desktop.gui.context import Context
from amr_desktop.gui.line.watch import Watch
from amr_desktop.gui.widgets.controls import Button
from amr_desktop.gui.widgets.dialogs import ask_file
from amr_desktop.gui.widgets.layout import Card, column, form, row
from amr_desktop.gui.widgets.text import Label, tr
from amr_desktop.line.broker import Broker
from amr_desktop.line.endpoint import listed
from amr_desktop.line.settings import LineSettings


class SettingsForm(QWidget):
    def __init__(self, context: Context, watch: Watch) -> None:
        super().__init__()
        self._context, self._watch = context, watch
        self._shown: LineSettings | None = None
        self.modbus = QCheckBox(tr("A PLC controls this station (Modbus TCP)"))
        self.listen = QLineEdit(placeholderText="192.168.0.10:502")
        self.plcs = QLineEdit(placeholderText=tr("Only this computer"))
        self.mqtt = QCheckBox(tr("Send results to a broker (MQTT)"))
        self.url = QLineEdit(placeholderText="mqtts://user@broker:8883/amr")
        self.password = QLineEdit(placeholderText=tr("Unchanged"))
        self.password.setEchoMode(QLineEdit.EchoMode.Password)
        self.ca_file = QLineEdit(placeholderText=tr("The system's authorities"))
        self.ca_file.setAccessibleName(tr("Certificate"))
        self.problem = Label(role="problem", wrap=True)

        plc = form((tr("Listen on"), self.listen), (tr("PLC addresses"), self.plcs))
        broker = form(
            (tr("Broker"), self.url),
            (tr("Password"), self.password),
            (tr("Certificate"), row((self.ca_file, 1), Button(tr("Choose…"), self._choose))),
        )
        apply = Button(tr("Apply"), self._apply, kind="primary")
        self.setLayout(
            column(
                Card("", self.modbus, plc),
                Card("", self.mqtt, broker),
                row((self.problem, 1), apply),
            )
        )
        watch.settled.connect(self._show)
        self._show()

    def _show(self) -> None:
        self.setEnabled(self._watch.loaded)
        if (settings := self._watch.line.settings) != self._shown:  # a retry keeps what is typed
            self._shown = settings
            self.modbus.setChecked(settings.modbus)
            self.listen.setText(settings.listen)
            self.plcs.setText(", ".join(settings.plcs))
            self.mqtt.setChecked(settings.mqtt)
            self.url.setText(settings.url)
            self.ca_file.setText(settings.ca_file)

    def _choose(self) -> None:
        def chosen(path: Path) -> None:
            self.ca_file.setText(str(path))

        kinds = tr("Certificates (*.pem *.crt *.cer);;All files (*)")
        ask_file(self, tr("The authority that signed the broker's certificate"), kinds, chosen)

    def _apply(self) -> None:
        try:
            settings, password = self._typed()
        except AmrError as error:
            self.problem.setText(str(error))
            return
        self.problem.clear()
        self.url.setText(settings.url)
        line, context = self._watch.line, self._context

        def saved(_: None) -> None:
            self.password.clear()
            self._watch.apply(lambda: line.run(settings))
            context.banners.tell(tr("The line's settings are saved."))

        context.as_engineer(lambda: context.tasks.run(lambda: line.save(settings, password), saved))

    def _typed(self) -> tuple[LineSettings, str]:
        broker = Broker.parse(self.url.text()) if self.url.text().strip() else None
        if broker and broker.password:  # a pasted URL's password moves to where it is hidden
            self.password.setText(broker.password)
            self.url.setText(broker.url)
        settings = LineSettings(
            modbus=self.modbus.isChecked(),
            listen=self.listen.text().strip(),
            plcs=listed(self.plcs.text()),
            mqtt=self.mqtt.isChecked(),
            url=broker.url if broker else "",
            ca_file=self.ca_file.text().strip().strip('"'),
        )
        return settings, self.password.text()
