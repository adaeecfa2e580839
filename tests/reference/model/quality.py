"""Bad rows, deduplication, checks, and what stays in the quarantine."""

import math
from typing import Any

from model.project import BY
from model.reach import Window
from model.source import has_unfit, readable
from model.warehouse import Incoming, Key, by_key
from model.work import LoadFails, Work


def content(work: Work, row: Incoming) -> object:
    references = [row.cells[name] for lookup in work.load.lookups for name in lookup.inputs]
    return row.key, row.day, row.values, references, row.announces


def rank(row: Incoming) -> tuple[Any, bool]:
    return -math.inf if row.cells[BY] is None else row.cells[BY], not row.bad


def latest(work: Work, rows: list[Incoming]) -> list[Incoming]:
    """A bad row without a key or a value to go by is compared with none."""
    kept = [row for row in rows if not row.key or (row.bad and row.cells[BY] is None)]
    for rivals in by_key([row for row in rows if row not in kept]).values():
        tied = [row for row in rivals if rank(row) == max(map(rank, rivals))]
        if any(not row.bad and content(work, row) != content(work, tied[0]) for row in tied):
            raise LoadFails("different rows tie for the latest")
        kept.append(tied[0])
    return kept


def distinct(work: Work, rows: list[Incoming]) -> list[Incoming]:
    kept = [row for row in rows if row.bad]
    for rivals in by_key([row for row in rows if not row.bad]).values():
        contents = [content(work, row) for row in rivals]
        kept += [row for index, row in enumerate(rivals) if contents[index] not in contents[:index]]
    return kept


def good_rows(work: Work, rows: list[Incoming]) -> list[Incoming]:
    if work.load.bad_rows == "fail" and any(row.bad or has_unfit(row.cells) for row in rows):
        raise LoadFails("a bad row")
    kept = rows
    if work.load.deduplicate:
        kept = latest(work, rows) if work.load.deduplicate == "latest" else distinct(work, rows)
    work.counts["deduplicated"] += len(rows) - len(kept)
    return work.quarantine(kept, [row for row in kept if row.bad])


def checked_before(work: Work, rows: list[Incoming]) -> list[Incoming]:
    judged = [row for row in rows if not row.announces]
    refused: list[Incoming] = []
    for check in work.load.checks:
        if check.when != "before" or not check.column:
            continue
        failing = [row for row in judged if not check.holds((row.cells | row.values)[check.column])]
        if failing and check.action == "fail":
            raise LoadFails("a check before the load")
        if check.action == "quarantine":
            refused += [row for row in failing if row not in refused]
    return work.quarantine(rows, refused)


def check_after(work: Work) -> None:
    rows = [row.values for row in work.rows.values() if not row.placeholder]
    if work.table.in_vault:
        rows = [version.values for row in work.rows.values() for version in row.versions]
    for check in work.load.checks:
        values = [row.get(check.column) for row in rows] if check.column else [len(rows)]
        if check.when == "after" and check.action == "fail" and not all(map(check.holds, values)):
            raise LoadFails("a check after the load")


def has_left(work: Work, row: Incoming, keys_read: set[Key | None], window: Window) -> bool:
    """Whether a row of the quarantine is settled by tonight's input."""
    load = work.load
    if row.key and row.key in keys_read:
        return True
    if load.incremental_column:
        return work.options.reread and not row.awaits_member
    return not row.key or (load.deletes_missing_keys and not load.keys_from and window.replaces(row.day))


def keep_quarantine(work: Work, waiting: list[Incoming], read: list[Incoming]) -> None:
    """A row without a key leaves if it comes again, or if the input brings its earlier rows without it."""
    column, watermark = work.load.incremental_column, work.memory.watermark
    repeats = work.counts["unchanged"] or (
        column
        and watermark is not None
        and any(readable(row.cells[column]) and row.cells[column] <= watermark for row in read)
    )
    again = [row.cells for row in work.set_aside]
    work.memory.quarantine = [row for row in waiting if row.key or not (repeats or row.cells in again)] + work.set_aside
