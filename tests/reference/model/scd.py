"""The Scd step: each key's current version, from a historized input."""

from typing import Any

from model.project import BEGINS, ENDS
from model.values import day_of
from model.warehouse import Incoming, by_key
from model.work import Work


def current_versions(work: Work, rows: list[Incoming]) -> list[Incoming]:
    today = day_of(work.options.clock, work.project.zone)

    def span(row: Incoming) -> tuple[Any, Any]:
        return row.cells[BEGINS], row.cells[ENDS] or today

    current = [row for row in rows if not row.key]
    for versions in by_key([row for row in rows if row.key and span(row)[0] <= today <= span(row)[1]]).values():
        latest = max(span(row)[0] for row in versions)
        current += [row for row in versions if span(row)[0] == latest]
    work.counts["deduplicated"] += len(rows) - len(current)
    return current
