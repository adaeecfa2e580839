"""Full and Incremental persisting without a Source ID."""

from model.keyed import guard
from model.project import Pattern
from model.warehouse import Incoming, Key, Row
from model.work import Work


def load_keyless(work: Work, read: list[Incoming], rows: list[Incoming]) -> None:
    if work.load.pattern == Pattern.FULL:
        guard(work, input_is_empty=not rows, doomed=len(work.rows) - len(rows), live=len(work.rows))
        work.counts["deleted"] += len(work.rows)
        work.rows.clear()
    unmatched = [row.values for row in work.rows.values()]
    for row in rows:
        if row.values in unmatched:
            unmatched.remove(row.values)
            work.counts["unchanged"] += 1
        else:
            work.rows[Key("", str(len(work.rows)))] = Row(dict(row.values), work.process)
            work.counts["inserted"] += 1
