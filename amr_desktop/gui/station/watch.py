"""What the station must say on every page: the disk, the reference check, and drift."""

from PySide6.QtCore import QObject

from amr_desktop.gui.banners import Severity
from amr_desktop.gui.context import Context
from amr_desktop.gui.places import Place
from amr_desktop.gui.station.stray_scans import StrayScans
from amr_desktop.gui.widgets.text import tr
from amr_desktop.reports.drift import notices
from amr_desktop.station.reasons import StationCode
from amr_desktop.station.status import Status


def install(context: Context) -> None:
    _Watch(context)


class _Watch(QObject):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._context = context
        self._at_station = context.memory.value("page") == Place.STATION.name
        self._said: dict[str, str | None] = {}
        self._asked: object = None
        self._cycle = 0
        StrayScans(context, lambda: self._at_station)
        context.going.connect(self._arrive)
        context.tick.connect(self._look)

    def _arrive(self, place: Place, argument: object) -> None:
        self._at_station = place == Place.STATION

    def _look(self) -> None:
        context, status = self._context, self._context.workstation.station.status
        # On the Station page, the panel itself says why testing has stopped.
        stops = {status.stop.code: status.stop.text} if status.stop and not self._at_station else {}
        context.banners.post("disk", stops.get(StationCode.DISK), closable=False)
        context.banners.post(
            "reference",
            stops.get(StationCode.REFERENCE_DUE),
            Severity.WARNING,
            action=(tr("Go to the station"), lambda: context.go(Place.STATION)),
            closable=False,
        )
        self._warn("disk space", status.warning)
        self._look_for_drift(status)

    def _look_for_drift(self, status: Status) -> None:
        if status.released is None or status.input is None:
            return
        self._cycle = status.result.cycle if status.result else self._cycle
        product, origin = status.released.product.number, status.input.origin
        if (product, origin, self._cycle) != self._asked:
            self._asked = product, origin, self._cycle
            history = self._context.workstation.history
            self._context.tasks.run(
                lambda: notices(history, product, origin), self._show_drift, key=self
            )

    def _show_drift(self, found: list[str]) -> None:
        self._warn("drift", " ".join(found))

    def _warn(self, key: str, text: str | None) -> None:
        """Once dismissed, a warning stays away until it has something new to say."""
        if text != self._said.get(key):
            self._said[key] = text
            self._context.banners.post(key, text, Severity.WARNING)
