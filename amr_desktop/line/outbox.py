"""What a broker has not yet acknowledged. The history is the queue, so no outage can fill it."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime

from amr_desktop.core.errors import AmrError
from amr_desktop.core.inspection.verdict import Verdict
from amr_desktop.core.origin import Origin
from amr_desktop.line.broker import Broker
from amr_desktop.line.condition import Condition
from amr_desktop.line.messages import Message, Sender
from amr_desktop.storage.attempt import Overrule
from amr_desktop.storage.document import adapter
from amr_desktop.storage.history import History, Query

_OVERRULES = """
    SELECT overrules.* FROM overrules CROSS JOIN attempts USING (cycle)
    WHERE overrules.id > ? AND origin = ? ORDER BY overrules.id
"""

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Cursor:
    """The last of each kind that was sent."""

    result: int = 0
    overrule: int = 0
    simulated: int = 0


class Outbox:
    def __init__(self, history: History, broker: Broker, condition: Condition) -> None:
        self._history, self._condition = history, condition
        # In the history's database, so that a restored backup brings back the cursor that fits it.
        self._key = f"sent to {broker.place}/{broker.prefix}"
        stored = history.database.get(self._key) or "{}"
        self.sent = self._saved = adapter(Cursor).validate_json(stored)

    def unsent(self, sender: Sender) -> Iterator[tuple[Message, Cursor]]:
        """Each message, with what `sent` becomes once it and all before it are acknowledged."""
        history, cursor = self._history, self.sent
        for attempt in history.each(Query(), after=cursor.result):
            cursor = replace(cursor, result=attempt.cycle)
            yield sender.result(attempt), cursor

        with history.database.reading() as db:
            rows = db.execute(_OVERRULES, (cursor.overrule, Origin.MICROPHONE)).fetchall()
        for number, cycle, time, engineer, verdict, reason in rows:
            if cycle > cursor.result:
                break  # an overrule never goes before its result
            overrule = Overrule(datetime.fromisoformat(time), engineer, Verdict(verdict), reason)
            cursor = replace(cursor, overrule=number)
            yield sender.overrule(replace(history.get(cycle), overrule=overrule)), cursor

        if (began := self._condition.commissioning_after) is not None:
            after = max(began, cursor.simulated)
            for attempt in history.each(Query(origin=Origin.DEMO), after=after):
                if self._condition.commissioning_after != began:
                    return
                cursor = replace(cursor, simulated=attempt.cycle)
                yield sender.result(attempt), cursor

    def waiting(self) -> int:
        """How many production results the broker lacks."""
        (where, values), table = Query().where(), Query().table(in_order=True)
        with self._history.database.reading() as db:
            sql = f"SELECT count(*) FROM {table} WHERE {where} AND cycle > ?"
            return int(db.execute(sql, [*values, self.sent.result]).fetchone()[0])

    def save(self) -> None:
        if self.sent != self._saved:
            try:
                self._history.database.put(self._key, adapter(Cursor).dump_json(self.sent).decode())
            except AmrError as error:  # at worst, some results are sent twice
                log.warning("The broker's progress could not be noted: %s", error)
            self._saved = self.sent
