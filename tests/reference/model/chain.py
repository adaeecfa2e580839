"""The steps of a Load, in their order."""

from model.keyed import load_keyed, release
from model.keyless import load_keyless
from model.lookup import looked_up, repair, resolve
from model.project import Pattern
from model.quality import check_after, checked_before, good_rows, has_left, keep_quarantine
from model.reach import Window, move_watermark, note_night, past_watermark, window_of
from model.scd import current_versions
from model.source import has_unfit, incoming, whole_input
from model.timeline import load_versions
from model.values import token
from model.vault import first_of_each_key, load_keys
from model.warehouse import Incoming, by_key
from model.work import LoadFails, Work


def within_reach(work: Work, everything: list[Incoming], window: Window) -> list[Incoming]:
    column = work.load.incremental_column
    if column:
        return [row for row in everything if past_watermark(work, row.cells[column])]
    inside = [row for row in everything if window.covers(row.day)]
    if not (work.table.one_row_per_source_id and work.load.pattern.deletes):
        return inside
    window = window.filled_by(inside)
    present = {row.key for row in inside}
    held = [(key, row.day) for key, row in work.owned.items()] + [(row.key, row.day) for row in work.memory.quarantine]
    sought = {key for key, day in held if day and window.replaces(day)} - present
    outside = [row for row in everything if not window.covers(row.day)]
    legible = [
        row
        for row in outside
        if not has_unfit(
            row.cells if work.load.bad_rows == "fail" else {name: row.cells[name] for name in work.load.source_id}
        )
    ]
    if len(legible) < len(outside) and sought - {row.key for row in legible}:
        raise LoadFails("a row that cannot be read may be one that seems to be gone")
    if work.load.deduplicate == "latest":
        sought |= present
    return inside + [row for row in legible if row.key and row.key in sought]


def run_chain(work: Work) -> None:
    everything = whole_input(work)
    window = window_of(work)
    read = within_reach(work, everything, window)
    work.counts["read"] = len(read)
    keys_read = {row.key for row in read}
    if work.load.historized:
        read = current_versions(work, read)
    rows = good_rows(work, read)
    if work.load.pattern == Pattern.VAULT_KEYS:
        rows = first_of_each_key(work, rows)
    rows = checked_before(work, rows)
    window = window.filled_by(rows)
    if work.load.source_id and len(by_key(rows)) < len(rows):
        raise LoadFails("a key comes twice")

    repair(work)
    waiting = [row for row in work.memory.quarantine if not has_left(work, row, keys_read, window)]
    retried = {row: incoming(work, row.cells) for row in waiting if row.awaits_member}
    released = [row for row in retried.values() if "quarantine" not in resolve(work, row)]
    if not work.table.in_vault:
        rows = looked_up(work, rows)
    for row in rows + released:
        row.values |= {column.id: token(row.values[column.id]) for column in work.mapped if column.pii}

    release(work, released)
    if work.load.pattern == Pattern.VAULT_KEYS:
        load_keys(work, rows)
    elif work.load.valid_from:
        load_versions(work, rows)
    elif work.load.source_id:
        load_keyed(work, read, rows, window)
    else:
        load_keyless(work, read, rows)
    check_after(work)

    keep_quarantine(work, [row for row in waiting if retried.get(row) not in released], read)
    move_watermark(work, read, rows + released)
    note_night(work)
