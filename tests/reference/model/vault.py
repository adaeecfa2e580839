"""Hubs and links. A satellite is loaded as the history of a Dimension is."""

from model.warehouse import Incoming, Row, Version
from model.work import Work


def first_of_each_key(work: Work, rows: list[Incoming]) -> list[Incoming]:
    first = list({row.key: row for row in reversed(rows)}.values())
    work.counts["deduplicated"] += len(rows) - len(first)
    return first


def load_keys(work: Work, rows: list[Incoming]) -> None:
    for row in rows:
        assert row.key
        work.counts["unchanged" if row.key in work.rows else "inserted"] += 1
        version = Version(work.options.clock, row.values, False, work.process)
        work.rows.setdefault(row.key, Row(row.values, work.process, versions=[version]))
