"""Delta, guards and final loader of a Dimension, a Fact, or a plain Table with a key."""

from datetime import datetime, timedelta

from model.project import MAPPED_KEY
from model.reach import Window
from model.source import key_of
from model.warehouse import BEGINNING, Incoming, Key, Row, Version
from model.work import GuardTrips, LoadFails, Work


def guard(work: Work, *, input_is_empty: bool, doomed: int, live: int) -> None:
    if not work.options.override_guards and doomed > 0 and (input_is_empty or (doomed >= 10 and doomed * 2 > live)):
        raise GuardTrips(f"{doomed} of {live} rows would go")


def doomed_keys(work: Work, read: list[Incoming], rows: list[Incoming], window: Window) -> list[Key]:
    load = work.load
    if not load.pattern.deletes:
        return []
    live = {
        key: row
        for key, row in work.owned.items()
        if not row.deleted and not row.placeholder and window.replaces(row.day)
    }
    present = {row.key for row in read}
    if load.indicator:
        doomed = [row.key for row in rows if row.announces and row.key in live and row.key]
    else:
        if load.keys_from:
            present |= {key_of(work, cells, None) for cells in work.files[load.keys_from.name]}
        doomed = [] if None in present else [key for key in live if key not in present]
    guard(work, input_is_empty=not present, doomed=len(doomed), live=len(live))
    return doomed


def start_of_versions(work: Work) -> datetime | None:
    """None if the clock is too early for any."""
    if not work.table.keeps_versions:
        return None
    if all(row.placeholder for row in work.owned.values()):
        return BEGINNING if work.table.store_history else work.options.clock
    newest = max(version.valid_from for row in work.rows.values() for version in row.versions)
    if work.options.clock > newest:
        return work.options.clock
    return newest + timedelta(microseconds=1) if newest - work.options.clock <= timedelta(minutes=1) else None


def add_version(work: Work, row: Row, start: datetime | None) -> None:
    if work.table.keeps_versions:
        if not start:
            raise LoadFails("the clock is before the newest version")
        row.versions.append(Version(start, dict(row.values), row.deleted, work.process))


def update(work: Work, old: Row, new: Incoming, changed: set[str], start: datetime | None) -> None:
    is_version = not old.placeholder and (old.deleted or "version" in changed)
    old.values |= new.values
    old.day, old.deleted, old.placeholder = new.day, False, False
    old.touch(work.process)
    for version in old.versions:
        version.values |= {c.id: new.values[c.id] for c in work.mapped if c.on_change == "overwrite"}
    if is_version:
        add_version(work, old, start)
    elif old.versions:
        old.versions[-1].values = dict(old.values)


def write(work: Work, new: Incoming, start: datetime | None) -> str:
    """Returns what the row counts as."""
    assert new.key
    pattern = work.load.pattern
    old = work.rows.get(new.key)
    if not old:
        if not pattern.inserts:
            return "ignored"
        work.rows[new.key] = Row(dict(new.values), work.process, new.day, orphans=dict(new.orphans))
        add_version(work, work.rows[new.key], start)
        return "inserted"
    if MAPPED_KEY in new.values and new.values[MAPPED_KEY] != old.values[MAPPED_KEY]:
        raise LoadFails("a mapped key would change")
    changed = {column.on_change for column in work.mapped if old.values.get(column.id) != new.values[column.id]}
    differs = bool(changed - {"ignore"}) or old.day != new.day or old.deleted or old.placeholder
    if differs and not (pattern.updates or (old.placeholder and pattern.inserts)):
        return "ignored"
    if pattern.updates or differs:
        old.orphans = {name: o for name, o in old.orphans.items() if name not in new.values} | new.orphans
    if not differs:
        return "unchanged"
    update(work, old, new, changed, start)
    return "updated"


def release(work: Work, rows: list[Incoming]) -> None:
    """Loads rows from the quarantine whose members have arrived."""
    start = start_of_versions(work)
    for row in rows:
        write(work, row, start)
        work.counts["repaired"] += 1


def load_keyed(work: Work, read: list[Incoming], rows: list[Incoming], window: Window) -> None:
    doomed = doomed_keys(work, read, rows, window)
    start = start_of_versions(work)
    for row in rows:
        work.counts["announced" if row.announces else write(work, row, start)] += 1
    for key in doomed:
        work.counts["deleted"] += 1
        if work.table.kind in ("fact", "plain"):
            del work.rows[key]
            continue
        work.rows[key].deleted = True
        work.rows[key].touch(work.process)
        add_version(work, work.rows[key], start)
    if work.table.keys == "mapped":
        keys = [0, *[row.values[MAPPED_KEY] for row in work.rows.values()]]
        if len(set(keys)) < len(keys):
            raise LoadFails("two rows would get one key")
