"""The attempts that one report is about."""

import sqlite3
from dataclasses import dataclass, replace

from amr_desktop.storage.history import Query


@dataclass(frozen=True, slots=True)
class Span:
    """One product's attempts in a period, pinned between two cycles.

    So every figure is about the same attempts, even while the station adds more.
    """

    db: sqlite3.Connection
    query: Query
    first: int
    last: int

    def select(self, columns: str, condition: str = "1", rest: str = "") -> list[sqlite3.Row]:
        sql, values = self.sql(columns, condition, rest)
        return self.db.execute(sql, values).fetchall()

    def sql(self, columns: str, condition: str, rest: str) -> tuple[str, list[object]]:
        where, values = self.query.where()
        sql = (
            f"SELECT {columns} FROM {self.query.table(in_order=True)} "
            f"WHERE cycle BETWEEN ? AND ? AND ({condition}) AND {where} {rest}"
        )
        return sql, [self.first, self.last, *values]


def spans(db: sqlite3.Connection, query: Query) -> list[Span]:
    """One for each product that has attempts. The query names no serial."""
    found = []
    for product in _products(db, query) if query.product is None else [query.product]:
        one = replace(query, product=product)
        where, values = one.where()
        rows = f"FROM {one.table(in_order=False)} WHERE {where}"
        ends = f"SELECT (SELECT min(cycle) {rows}), (SELECT max(cycle) {rows})"
        first, last = db.execute(ends, values * 2).fetchone()
        if first is not None:
            found.append(Span(db, one, first, last))
    return found


def _products(db: sqlite3.Connection, query: Query) -> list[int]:
    """Those of the query's origin, by hopping through the index instead of reading all of it."""
    following = "SELECT min(product) FROM attempts WHERE origin = ? AND product > ?"
    numbers = [-1]
    while (number := db.execute(following, (query.origin, numbers[-1])).fetchone()[0]) is not None:
        numbers.append(number)
    return numbers[1:]
