from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Annotated

from typer import Option

from amr_desktop.cli import options
from amr_desktop.cli.output import complain, print_json
from amr_desktop.core.errors import AmrError
from amr_desktop.core.inspection.verdict import Verdict
from amr_desktop.core.origin import Origin

if TYPE_CHECKING:
    from amr_desktop.storage.attempt import Attempt

Since = Annotated[datetime | None, Option(formats=["%Y-%m-%d"], help="The first day.")]
Until = Annotated[datetime | None, Option(formats=["%Y-%m-%d"], help="The last day.")]
ProductNumber = Annotated[int | None, Option(min=0, max=65_535, help="A product's number.")]
Source = Annotated[Origin, Option(case_sensitive=False, help="Results of this source alone.")]


def period(
    since: datetime | None, until: datetime | None
) -> tuple[datetime | None, datetime | None]:
    """From the start of the first day to the end of the last."""
    if not all(1971 <= day.year <= 2999 for day in (since, until) if day):
        raise AmrError("A day must lie between 1971 and 2999. Check --since and --until.")
    if since and until and since > until:
        raise AmrError("The period ends before it begins. Swap --since and --until.")
    return since, until and until + timedelta(days=1)


def command(
    data: options.Data = None,
    serial: Annotated[str | None, Option(help="A unit's serial number.")] = None,
    product: ProductNumber = None,
    verdict: Annotated[Verdict | None, Option(case_sensitive=False)] = None,
    since: Since = None,
    until: Until = None,
    source: Source = Origin.MICROPHONE,
    last: Annotated[int | None, Option(min=1, help="Only so many of the latest.")] = None,
    json: options.Json = False,
) -> None:
    """List the station's results, oldest first. The station may be running."""
    from amr_desktop.storage.folder import DataFolder
    from amr_desktop.storage.history import History, Query

    since, end = period(since, until)
    history = History.to_read(DataFolder.find(data))
    query = Query(
        origin=source,
        serial=serial,
        product=product,
        verdict=verdict,
        since=since,
        until=end,
    )
    for attempt in reversed(history.latest(query, last)) if last else history.each(query):
        show(attempt, json)
    if not history.latest(query, 1):
        complain(f"No {source} result fits. See --source in --help.")


def show(attempt: "Attempt", json: bool) -> None:
    if json:
        print_json(**attempt.summary())
        return
    found = attempt.inspection
    marks = {
        attempt.input.origin.upper(): attempt.input.origin != Origin.MICROPHONE,
        attempt.kind: attempt.kind != "unit",
        "marginal": found.marginal,
        "provisional model": attempt.provisional,
        "set aside as failed": attempt.set_aside,
        f"overruled to {attempt.outcome}": attempt.overrule,
    }
    columns = [
        f"{attempt.cycle:6}",
        attempt.time.isoformat(" ", "seconds"),
        f"{attempt.serial or '-':12}",
        f"{found.verdict:7}",
        "   -" if found.score is None else f"{found.score:4.2f}",
        *(f"[{mark}]" for mark, applies in marks.items() if applies),
        *(reason.text for reason in found.reasons),
    ]
    print("  ".join(columns), flush=True)
