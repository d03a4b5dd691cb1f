"""What the operator and the engineer ask of the station, and which result still stands."""

from collections.abc import Callable
from functools import partial

from amr_desktop.core.errors import AmrError
from amr_desktop.gui.context import Context
from amr_desktop.gui.station.face import Face, face_of, outdated
from amr_desktop.gui.station.reason_dialog import ReasonDialog, new_test_dialog
from amr_desktop.gui.widgets.text import tr
from amr_desktop.station.reasons import Refused
from amr_desktop.station.status import Phase, Status
from amr_desktop.storage.attempt import Attempt


class Desk:
    def __init__(self, context: Context) -> None:
        self._context, self._workstation = context, context.workstation
        self._station = context.workstation.station
        self._scanned = ""
        self._past: Attempt | None = None  # latched, but perhaps not about the unit on the bench

    @property
    def status(self) -> Status:
        return self._station.status

    def face(self, status: Status, *, typing: bool) -> Face:
        if outdated(status, typing):
            self._past = status.result  # it must not come back when the station does
        return face_of(status, self._past, typing=typing)

    def move_on(self) -> None:
        self._past = self.status.result

    def sign_in(self, operator: str) -> None:
        self._ask(lambda: self._station.sign_in(operator))

    def choose(self, number: int) -> None:
        self.move_on()
        self._context.tasks.run(
            lambda: self._workstation.choose_product(number), None, self._failed
        )

    def scan(self, serial: str) -> None:
        self._scanned = serial.strip()
        self._ask(lambda: self._station.scan(serial))

    def start(self, serial: str = "") -> None:
        """With a serial that was typed but not yet entered, or else the one that was scanned."""
        station, self._scanned = self._station, serial.strip() or self._scanned

        def start() -> None:
            if serial.strip():
                station.scan(serial)
            if station.status.phase == Phase.IDLE:  # a foot switch bounces, and a scan may start
                station.start()

        self._ask(start)

    def abort(self) -> None:
        self._ask(self._station.abort)

    def check_reference(self) -> None:
        self._ask(self._station.check_reference)

    def allow_new_test(self) -> None:
        status = self.status
        if not (status.released and status.input):
            return
        turned_away = status.result.serial if status.result and not status.refusal else ""
        serial = turned_away or status.serial or self._scanned
        unit = serial, status.released.product.number, status.input.origin

        def go_on() -> None:
            self.move_on()
            if not turned_away:
                self.scan(serial)

        self._ask_why(lambda: new_test_dialog(self._context, *unit), go_on)

    def release_check(self) -> None:
        status, checks = self.status, self._workstation.checks
        if not (status.released and status.input):
            return
        product, heard = status.released.product, status.input
        text = tr(
            "Testing goes on unchecked for {hours:g} hours. A moved microphone or a changed gain "
            "would go unnoticed."
        ).format(hours=product.reference_hours)
        title, verb = tr("Release the reference check"), tr("Release")
        release = partial(checks.release, product, heard)
        self._ask_why(lambda: ReasonDialog(self._context, title, text, verb, release), self.move_on)

    def _ask_why(self, make: Callable[[], ReasonDialog], then: Callable[[], object]) -> None:
        def ask() -> None:
            dialog = make()
            dialog.accepted.connect(then)
            dialog.open()

        self._context.as_engineer(ask)

    def _ask(self, order: Callable[[], object]) -> None:
        self.move_on()  # now, and not only when the listener has obeyed
        self._context.tasks.follow(self._workstation.listener.submit(order), None, self._failed)

    def _failed(self, error: AmrError) -> None:
        if not isinstance(error, Refused):  # the panel shows those
            self._context.banners.complain(error)
