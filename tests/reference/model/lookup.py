"""References, their orphans, and the repair of those."""

from datetime import date, time

from model.project import Column, Lookup
from model.source import key_columns, source_id
from model.values import TEXT, moment_of
from model.warehouse import BEGINNING, Incoming, Key, Member, Row, Values, Version, Wanted
from model.work import LoadFails, Work


def references(work: Work) -> list[tuple[Column, Lookup]]:
    return [(column, lookup) for column in work.mapped for lookup in work.load.lookups if lookup.column == column.id]


def wanted_by(work: Work, row: Incoming, column: Column, lookup: Lookup) -> Wanted | None:
    assert column.references
    parts = tuple(row.cells[name] for name in lookup.inputs)
    if None in parts:
        return None
    systems = [load.source_system for load in work.project.loads_into(column.references)]
    system = lookup.source_system or (work.load.source_system if work.load.source_system in systems else systems[0])
    snapshot = row.cells[work.load.snapshot] if work.load.snapshot else None
    as_of = (
        moment_of(snapshot, work.project.zone, time.max) if column.versioned and isinstance(snapshot, date) else None
    )
    dimension = work.project.table(column.references)
    return Wanted(Key(system, source_id(dimension, key_columns(work.project, dimension.name), parts)), parts, as_of)


def found(work: Work, column: Column, wanted: Wanted) -> Member | None:
    member = work.warehouse.tables[str(column.references)].get(wanted.key)
    if not member:
        return None
    if not wanted.as_of:
        return Member(wanted.key)
    starts = [version.valid_from for version in member.versions]
    return Member(wanted.key, max((start for start in starts if start <= wanted.as_of), default=starts[0]))


def infer(work: Work, column: Column, wanted: Wanted) -> Member | None:
    dimension = work.project.table(str(column.references))
    values: Values = {column.id: "Unknown" for column in dimension.columns if column.type == TEXT}
    if len(wanted.parts) == 1:
        values[key_columns(work.project, dimension.name)[0]] = wanted.parts[0]
    versions = [Version(BEGINNING, dict(values), False, work.process)] if dimension.store_history else []
    work.warehouse.tables[dimension.name].setdefault(
        wanted.key, Row(values, work.process, placeholder=True, versions=versions)
    )
    return found(work, column, wanted)


def resolve(work: Work, row: Incoming) -> set[str]:
    """Fills in the row's references, and returns what is to be done about those without a match."""
    row.orphans = {}
    for column, lookup in references(work):
        wanted = wanted_by(work, row, column, lookup)
        row.values[column.id] = wanted and found(work, column, wanted)
        if wanted and not row.values[column.id]:
            row.orphans[column.id] = wanted
    return {lookup.orphans or work.load.orphans for column, lookup in references(work) if column.id in row.orphans}


def looked_up(work: Work, rows: list[Incoming]) -> list[Incoming]:
    judged = [row for row in rows if not row.announces]
    inferred: list[tuple[Incoming, Column]] = []
    for row in judged:
        modes = resolve(work, row)
        if "fail" in modes:
            raise LoadFails("an orphan")
        row.awaits_member = "quarantine" in modes
        work.counts["orphans"] += len(row.orphans)
        for column, lookup in references(work):
            if column.id in row.orphans and not row.awaits_member and (lookup.orphans or work.load.orphans) == "infer":
                inferred.append((row, column))
    for row, column in inferred:
        row.values[column.id] = infer(work, column, row.orphans.pop(column.id))
    return work.quarantine(rows, [row for row in judged if row.awaits_member])


def repair(work: Work) -> None:
    for row in work.owned.values():
        repaired = {
            column.id: member
            for column, _ in references(work)
            if column.id in row.orphans and (member := found(work, column, row.orphans[column.id]))
        }
        for name, member in repaired.items():
            del row.orphans[name]
            row.values[name] = member
            if row.versions:
                row.versions[-1].values[name] = member
        if repaired:
            row.touch(work.process)
            work.counts["repaired"] += len(repaired)
