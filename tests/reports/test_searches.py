"""Searching the history. Work is counted in SQLite's own steps, whatever the machine's load."""

from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta
from itertools import product

import pytest

from amr_desktop.core.origin import Origin
from amr_desktop.reports.drift import notices
from amr_desktop.reports.period import reports
from amr_desktop.station.retests import admit
from amr_desktop.storage.attempt import Kind
from amr_desktop.storage.history import Query
from amr_desktop.storage.product import Product
from benchmarks.history import END, filled
from tests.reports.records import FAIL, INVALID, PASS, START

HOUR = Query(since=END - timedelta(hours=1), until=END)


def test_every_combination_of_filters_finds_the_same_as_a_plain_loop(records):
    combinations = product(("AB1", "ab2", "B", ""), (1, 2), (PASS, FAIL, INVALID), Origin)
    stored = [records.add(s, v, product=p, origin=o) for s, p, v, o in combinations]
    middle = START + timedelta(minutes=20)
    filters = {
        "serial": ("Ab2", lambda a: a.serial == "ab2"),
        "serial_start": ("aB", lambda a: a.serial in ("AB1", "ab2")),
        "product": (1, lambda a: a.product == 1),
        "verdict": (FAIL, lambda a: a.inspection.verdict == FAIL),
        "kind": (Kind.UNIT, lambda a: True),
        "since": (middle, lambda a: a.time >= middle),
        "until": (middle + timedelta(minutes=9), lambda a: a.time < middle + timedelta(minutes=9)),
    }
    for used in product((False, True), repeat=len(filters)):
        chosen = {name: filters[name] for name, use in zip(filters, used, strict=True) if use}
        query = Query(**{name: value for name, (value, _) in chosen.items()})
        fitting = [a for a in stored if a.production and all(f(a) for _, f in chosen.values())]
        assert list(records.history.each(query)) == fitting
        assert records.history.latest(query, 3) == fitting[::-1][:3]
        assert records.history.counts(query).total() == len(fitting)


@pytest.fixture(scope="module")
def histories(tmp_path_factory):
    return [filled(tmp_path_factory.mktemp("data"), count) for count in (6_000, 36_000)]


def steps(history, work, monkeypatch):
    counted, reading = [], history.database.reading

    @contextmanager
    def watched():
        with reading() as db:
            db.set_progress_handler(lambda: counted.append(1), 10)
            yield db

    monkeypatch.setattr(history.database, "reading", watched)
    work(history)
    return len(counted)


@pytest.mark.parametrize(
    "work",
    [
        lambda h: h.latest(Query(serial="SN0000050")),
        lambda h: h.latest(replace(HOUR, serial="SN0000050", product=1, verdict=PASS)),
        lambda h: h.latest(Query(serial_start="SN")),
        lambda h: h.latest(Query(serial_start="SN000012")),
        lambda h: h.latest(Query(origin=Origin.DEMO)),
        lambda h: h.latest(Query(product=2)),
        lambda h: h.counts(replace(HOUR, product=1, kind=Kind.UNIT)),
        lambda h: admit(h, "SN0000050", Product(number=1, name="Pump"), Origin.MICROPHONE),
        lambda h: notices(h, 1, Origin.MICROPHONE),
        lambda h: reports(h, HOUR),
    ],
)
def test_the_work_does_not_grow_with_the_history(histories, work, monkeypatch):
    few, many = (steps(history, work, monkeypatch) for history in histories)
    assert 0 < many <= 1.1 * few
