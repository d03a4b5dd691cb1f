"""Choosing a microphone and its channel, a file, or the demo line."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QRadioButton, QWidget

from amr_desktop.audio import portaudio
from amr_desktop.audio.microphone import Microphone
from amr_desktop.audio.portaudio import Device
from amr_desktop.core.errors import AmrError
from amr_desktop.core.origin import Origin
from amr_desktop.core.sound import MAX_CHANNELS
from amr_desktop.gui.context import Context
from amr_desktop.gui.widgets.controls import Button, Choice, Number
from amr_desktop.gui.widgets.dialogs import ask_file, sound_kinds
from amr_desktop.gui.widgets.layout import STRETCH, column, form, row
from amr_desktop.gui.widgets.text import Label, ShortLabel, tr
from amr_desktop.station.listener import Listener
from amr_desktop.station.status import Phase
from amr_desktop.storage.settings import SourceChoice


def _all_devices(listener: Listener) -> list[Device]:
    """PortAudio sees a newly plugged device only while none is open, so let go of ours briefly."""
    old = listener.source
    if not isinstance(old, Microphone):
        return portaudio.devices()

    def resume() -> None:
        listener.source = listener.source or Microphone(old.name, old.host_api, old.input.channel)

    listener.use(None).result()
    try:
        return portaudio.devices()
    finally:
        listener.submit(resume)


class SourcePicker(QWidget):
    """It only asks. Give its `choice()` to `Workstation.choose_source`."""

    changed = Signal()  # by the user

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._tasks, self._listener = context.tasks, context.workstation.listener
        self._station = context.workstation.station
        self._before = before = context.workstation.settings.source
        self.origins = {
            Origin.MICROPHONE: QRadioButton(tr("Microphone")),
            Origin.FILE: QRadioButton(tr("File")),
            Origin.DEMO: QRadioButton(tr("Demo line")),
        }
        self.device = Choice[Device]()
        self.device.setAccessibleName(tr("Device"))
        self.channel = Number(before.channel or 1, 1, MAX_CHANNELS)
        self._path = before.name if before.origin == Origin.FILE else None
        self._file = ShortLabel(self._path or tr("None chosen"))
        self._about = Label(role="muted", wrap=True)
        self._no_device = tr("Looking for microphones…")
        hint = tr("It interrupts listening for a moment, so it waits for the end of a test")
        self._again = Button(tr("Look again"), self._look_again, hint=hint)
        self._form = form(
            (tr("Device"), row((self.device, 1), self._again)),
            (tr("File"), row((self._file, 1), Button(tr("Choose…"), self._browse, icon="folder"))),
            (tr("Channel"), self.channel),
        )
        self.setLayout(column(row(*self.origins.values()), self._form, self._about, STRETCH))
        self.origins[before.origin].setChecked(True)
        for button in self.origins.values():
            button.toggled.connect(self._arrange)
            button.clicked.connect(self.changed)
        self.device.activated.connect(self._arrange)
        self.device.activated.connect(self.changed)
        self.channel.valueChanged.connect(self.changed)
        context.while_visible(self, lambda: self._again.setDisabled(self._testing))
        self._arrange()
        self._look()

    @property
    def origin(self) -> Origin:
        return next(origin for origin, button in self.origins.items() if button.isChecked())

    def choice(self) -> SourceChoice:
        """Raises `AmrError` while there is nothing to choose."""
        channel = round(self.channel.value())
        if self.origin == Origin.DEMO:
            return SourceChoice(Origin.DEMO)
        if self.origin == Origin.FILE:
            if not self._path:
                raise AmrError(tr("Choose a file first."))
            return SourceChoice(Origin.FILE, self._path, None, channel if channel > 1 else None)
        if not self.device.count():
            raise AmrError(self._no_device)
        device = self.device.value
        return SourceChoice(Origin.MICROPHONE, device.name, device.host_api, channel)

    def use_file(self, path: Path) -> None:
        self._path = str(path)
        self._file.setText(self._path)
        self.changed.emit()

    def _browse(self) -> None:
        ask_file(self, tr("Listen to a file"), sound_kinds(), self.use_file)

    def _look(self) -> None:
        self._tasks.run(portaudio.devices, self._list, self._list_none, key=self)

    @property
    def _testing(self) -> bool:
        return self._station.status.phase != Phase.IDLE

    def _look_again(self) -> None:
        listener = self._listener
        if not self._testing:
            self._tasks.run(lambda: _all_devices(listener), self._list, self._list_none, key=self)

    def _list(self, devices: list[Device]) -> None:
        first = not self.device.count()
        self.device.offer((f"{device.name} ({device.host_api})", device) for device in devices)
        before = (self._before.name, self._before.host_api)
        if first and devices:
            self.device.choose(
                max(devices, key=lambda d: ((d.name, d.host_api) == before, d.default))
            )
        self._list_none(tr("No microphone was found. Plug one in, and press Look again."))

    def _list_none(self, why: object) -> None:
        self._no_device = str(why)
        self._arrange()

    def _arrange(self) -> None:
        origin = self.origin
        shown = (origin == Origin.MICROPHONE, origin == Origin.FILE, origin != Origin.DEMO)
        for number, visible in enumerate(shown):
            self._form.setRowVisible(number, visible)
        has_device = origin == Origin.MICROPHONE and self.device.count() > 0
        self.channel.setMaximum(self.device.value.channels if has_device else MAX_CHANNELS)
        one_channel = tr("One channel is heard, never the sum of several.")
        about = {
            Origin.MICROPHONE: one_channel if has_device else self._no_device,
            Origin.FILE: tr("It is heard once, in real time. Its results are kept apart."),
            Origin.DEMO: tr("Simulated machines, to try things out. Its results are kept apart."),
        }
        self._about.setText(about[origin])
