"""What every page is given."""

from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from PySide6.QtCore import QObject, QSettings, Signal
from PySide6.QtWidgets import QApplication, QWidget

from amr_desktop.core.arrays import Samples
from amr_desktop.core.errors import AmrError
from amr_desktop.gui import theme
from amr_desktop.gui.banners import Banners
from amr_desktop.gui.open_model import OpenModel
from amr_desktop.gui.places import Place
from amr_desktop.gui.shell.unlock import UnlockDialog
from amr_desktop.gui.tasks import Tasks
from amr_desktop.station.monitor import Monitor
from amr_desktop.station.workstation import Workstation
from amr_desktop.storage.sound_file import read_sound

_MEMORY_VERSION = 1


class Context(QObject):
    tick = Signal()  # 30 times a second, and 4 while the window is minimised
    going = Signal(object, object)

    def __init__(self, window: QWidget, workstation: Workstation) -> None:
        super().__init__(window)
        self.window, self.workstation = window, workstation
        self.monitor = Monitor()
        self.banners = Banners()
        self.tasks = Tasks(self, self.banners.complain)
        self.closing = ExitStack()  # unwound as the window closes, while the listener still runs
        path = workstation.folder.path / "window.ini"
        self.memory = QSettings(str(path), QSettings.Format.IniFormat, self)
        self.memory.setValue("version", _MEMORY_VERSION)
        theme.keep_class_colours(self.memory)
        self.restarting = False  # the window is to open again once it has closed
        self.model = OpenModel(self, workstation.folder, self.tasks, self.memory)

    def go(self, place: Place, argument: object = None) -> None:
        self.going.emit(place, argument)

    def restart(self) -> None:
        self.restarting = True
        self.window.close()

    def while_visible(self, widget: QWidget, refresh: Callable[[], object]) -> None:
        """Call this on every tick on which the widget can be seen."""
        self.tick.connect(_Watcher(widget, refresh).look)

    def as_engineer(self, action: Callable[[], object]) -> None:
        """Do this, once the PIN has been given if one is needed."""
        if not self.workstation.access.locked:
            action()
            return
        parent = QApplication.activeModalWidget() or self.window
        dialog = UnlockDialog(parent, self.workstation.access, self.tasks)
        dialog.accepted.connect(action)
        dialog.open()

    def play(self, samples: Samples, rate: int, *, peak: float | None = None) -> None:
        """Play through the loudspeaker, or say in a banner why not."""
        try:
            self.workstation.speaker.play(samples, rate, peak=peak)
        except AmrError as error:
            self.banners.complain(error)

    def play_file(self, path: Path) -> None:
        self.tasks.run(
            lambda: read_sound(path),
            lambda sound: self.play(sound.samples, sound.rate),
            key=self.workstation.speaker,
        )


class _Watcher(QObject):
    """A child of the widget, so that Qt disconnects it when the widget goes."""

    def __init__(self, widget: QWidget, refresh: Callable[[], object]) -> None:
        super().__init__(widget)
        self._widget, self._refresh = widget, refresh

    def look(self) -> None:
        if self._widget.isVisible() and not self._widget.window().isMinimized():
            self._refresh()
