"""What the verdict panel says, for each state of the station.

Only a unit's own, current PASS is ever green.
"""

from dataclasses import dataclass, replace
from enum import Enum, auto

from amr_desktop.core.inspection.verdict import Reason, Verdict
from amr_desktop.core.origin import Origin
from amr_desktop.gui import theme
from amr_desktop.gui.station import words
from amr_desktop.gui.widgets.text import tr
from amr_desktop.station.reasons import StationCode
from amr_desktop.station.status import Phase, Status
from amr_desktop.storage.attempt import Attempt, Kind
from amr_desktop.storage.product import Trigger

_CALM = theme.SURFACE, theme.MUTED
_BUSY = theme.TINT, theme.ACCENT_DARK
_HALTED = theme.SLATE, theme.SURFACE
_REFUSED = theme.WARNING_TINT, theme.INK
# Any other refusal only repeats why the station has stopped, and ends when that does.
_OWN_REFUSALS = {
    StationCode.PLAYING,
    StationCode.UNKNOWN_PRODUCT,
    StationCode.BAD_SERIAL,
    StationCode.NEEDS_ENGINEER,
}


class Offer(Enum):
    """A way on, which the panel shows as a button."""

    ABORT = auto()
    ALLOW = auto()
    CHECK = auto()
    RELEASE = auto()
    PRODUCTS = auto()


@dataclass(frozen=True, slots=True)
class Face:
    word: str
    symbol: words.Symbol | None  # None: the progress ring
    colours: tuple[str, str]  # the ground, and the text on it
    text: str = ""
    note: str = ""  # what else the operator must know, under a verdict
    serial: str = ""
    origin: Origin | None = None
    provisional: bool = False
    offers: tuple[Offer, ...] = ()
    result: Attempt | None = None  # the one that is shown
    naming: bool = False  # the live answer stands in place of a verdict

    @property
    def explained(self) -> Attempt | None:
        """The result whose reasons are drawn."""
        failed = self.result and self.result.inspection.verdict == Verdict.FAIL
        return self.result if failed else None


def face_of(status: Status, past: Attempt | None = None, *, typing: bool = False) -> Face:
    """`past` is a result that may no longer be about the unit on the bench."""
    result, refusal, stop = status.result, status.refusal, status.stop
    busy = refusal is not None and refusal.code == StationCode.BUSY
    # Every request that is taken clears the refusal, so any but BUSY came after the result.
    current = result is not past and (refusal is None or busy)
    if status.phase == Phase.LISTENING:
        face = _listening(status)
    elif result and current:
        face = _verdict(result, stop)
    elif refusal and _stands(refusal, status) and not (typing or stop):
        face = _refused(refusal)
    else:
        face = _stopped(stop) if stop else _ready(status, typing)
    if busy:
        late = tr("A scan or start came during the test, and was not taken.")
        face = replace(face, note=f"{face.note} {late}".strip())
    if shown := face.result:
        serial, origin, provisional = shown.serial, shown.input.origin, shown.provisional
        return replace(face, serial=serial, origin=origin, provisional=provisional)
    return replace(
        face,
        serial="" if typing else status.serial,
        origin=status.input.origin if status.input else None,
        provisional=status.released is not None and status.released.model.provisional,
    )


def outdated(status: Status, typing: bool) -> bool:
    """Whether a PASS is latched though the station has stopped, or the next serial has begun."""
    result = status.result
    if result is None or result.outcome != Verdict.PASS:
        return False
    return typing or status.stop is not None or result.input != status.input


def needs_operator(status: Status) -> bool:
    real = status.input is None or status.input.origin == Origin.MICROPHONE
    return real and not status.operator and not status.remote


def _stands(refusal: Reason, status: Status) -> bool:
    by_plc = refusal.code == StationCode.PLC_IN_CONTROL
    return status.remote if by_plc else refusal.code in _OWN_REFUSALS


def _listening(status: Status) -> Face:
    reference = status.kind == Kind.REFERENCE
    word = tr("CHECKING") if reference else tr("TESTING")
    text = tr("Keep the reference unit running.") if reference else tr("Keep the unit running.")
    return Face(word, None, _BUSY, text, offers=(Offer.ABORT,))


def _verdict(result: Attempt, stop: Reason | None) -> Face:
    found = result.inspection
    reasons = " ".join(reason.text for reason in found.reasons)
    offers = _offers(stop)
    if result.kind == Kind.REFUSED:
        face = _refused(found.reasons[0])
        offers += face.offers
    elif result.kind == Kind.REFERENCE:
        face = _check(found.verdict, reasons)
    else:
        if result.set_aside:
            text = tr("Three tests gave no verdict, so it counts as failed.\n{reason}")
            reasons = text.format(reason=reasons)
        elif found.verdict == Verdict.PASS:
            text = tr("Marginal: close to the limit. ") if found.marginal else ""
            reasons = text + tr("Score {score:.2f}, limit 1").format(score=found.score)
        symbol, colours = words.SYMBOLS[result.outcome], theme.VERDICT_COLOURS[result.outcome]
        face = Face(words.verdict_word(result), symbol, colours, reasons)
    said = stop is None or stop.text in reasons or result.kind == Kind.REFERENCE
    note = tr("Testing has stopped. {why}").format(why=stop.text) if stop and not said else ""
    return replace(face, note=note, offers=offers, result=result)


def _check(verdict: Verdict, reasons: str) -> Face:
    if verdict == Verdict.PASS:
        text = tr("The station hears as it should. Take the reference unit off the bench.")
        return Face(tr("CHECKED"), words.LEVEL, _BUSY, text)
    word = tr("CHECK FAILED") if verdict == Verdict.FAIL else tr("CHECK AGAIN")
    return Face(word, words.ALERT, _HALTED, reasons)


def _refused(refusal: Reason) -> Face:
    offers = (Offer.ALLOW,) if refusal.code == StationCode.NEEDS_ENGINEER else ()
    return Face(tr("NOT TESTED"), words.ALERT, _REFUSED, refusal.text, offers=offers)


def _stopped(stop: Reason) -> Face:
    if stop.code == StationCode.NO_LIMITS:
        return Face("", words.NEXT, _CALM, stop.text, naming=True)
    word = tr("CHECK DUE") if stop.code == StationCode.REFERENCE_DUE else tr("STOPPED")
    return Face(word, words.BAR, _HALTED, stop.text, offers=_offers(stop))


def _offers(stop: Reason | None) -> tuple[Offer, ...]:
    if stop and stop.code == StationCode.REFERENCE_DUE:
        return Offer.CHECK, Offer.RELEASE
    if stop and stop.code in (StationCode.NO_PRODUCT, StationCode.WRONG_SOURCE):
        return (Offer.PRODUCTS,)
    return ()


def _ready(status: Status, typing: bool) -> Face:
    assert status.released is not None
    product = status.released.product
    if needs_operator(status):
        text = tr("Type your name and press Enter, or scan your badge.")
        return Face(tr("SIGN IN"), words.NEXT, _CALM, text)
    if typing:
        text = tr("Finish the serial with Enter.")
    elif status.remote:
        text = tr("The PLC starts each test.")
    elif not status.serial and (product.serial_pattern or product.trigger == Trigger.SCAN):
        text = tr("Scan the unit's serial.")
    elif product.trigger == Trigger.SOUND:
        text = tr("Switch the unit on. The test starts with its sound.")
    elif status.input and status.input.origin == Origin.DEMO:
        text = tr("Press Start to test a simulated unit.\nChoose a defect above to see it fail.")
    elif status.serial:
        text = tr("Run the unit, then press Start, the space bar or the foot switch.")
    else:
        text = tr("Scan the serial and run the unit. Then press Start or the space bar.")
    return Face(tr("READY"), words.NEXT, _CALM, text)
