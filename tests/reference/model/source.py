"""The Source step: maps and types the input's rows."""

import hashlib
from datetime import date

from model.project import MAPPED_KEY, OPERATION, Project, Table
from model.values import Cells, Unfit, day_of, fitted, joined, moment_of, token
from model.warehouse import Incoming, Key, Values
from model.work import LoadFails, Work


def source_id(table: Table, key_columns: tuple[str, ...], parts: tuple[object, ...]) -> str:
    personal = {column.id for column in table.columns if column.pii}
    return joined(token(part) if name in personal else part for name, part in zip(key_columns, parts))


def key_columns(project: Project, table: str) -> tuple[str, ...]:
    return project.loads_into(table)[0].source_id


def readable(cell: object) -> bool:
    return cell is not None and not isinstance(cell, Unfit)


def has_unfit(cells: Cells) -> bool:
    return any(isinstance(cell, Unfit) for cell in cells.values())


def hash_key(work: Work, table: str, parts: tuple[object, ...]) -> str:
    digest = hashlib.new(work.project.table(table).hash, joined(parts).encode()).hexdigest()
    return digest if all(map(readable, parts)) else "0" * len(digest)


def hub_keys(work: Work, cells: Cells) -> Values:
    return {
        column.id: hash_key(work, column.references, tuple(cells[name] for name in lookup.inputs))
        for column in work.mapped
        for lookup in work.load.lookups
        if lookup.column == column.id and column.references
    }


def key_of(work: Work, cells: Cells, day: date | None) -> Key | None:
    load, table = work.load, work.table
    parts = tuple(cells[name] for name in load.source_id)
    dated = load.valid_from or (load.snapshot and not table.one_row_per_source_id)
    if not parts or not all(map(readable, parts)) or (dated and not day):
        return None
    if table.kind == "link":
        parts += tuple(hub_keys(work, cells).values())
    if table.in_vault:
        return Key("", hash_key(work, table.parent or table.name, parts))
    return Key(load.source_system, source_id(table, load.source_id, parts), day if dated else None)


def incoming(work: Work, cells: Cells) -> Incoming:
    load = work.load
    values = {column.id: fitted(cells[column.id], column.type) for column in work.mapped if not column.references}
    if work.table.keys == "mapped":
        values[MAPPED_KEY] = cells[MAPPED_KEY]
    announces = load.indicator and cells[OPERATION] == "D"
    needed = [*load.source_id, load.snapshot, load.incremental_column, load.valid_from]
    judged = []
    if not announces:
        needed += [column.id for column in work.mapped if column.required]
        judged = [*values.values(), *[cells[name] for lookup in load.lookups for name in lookup.inputs]]
    bad = any(isinstance(cell, Unfit) for cell in judged) or not all(readable(cells[name]) for name in needed if name)
    if announces:
        values = {name: None if isinstance(value, Unfit) else value for name, value in values.items()}
    snapshot = cells[load.snapshot] if load.snapshot else None
    day = day_of(snapshot, work.project.zone) if isinstance(snapshot, date) else None
    start = cells[load.valid_from] if load.valid_from else None
    if isinstance(start, date):
        return Incoming(cells, values, key_of(work, cells, moment_of(start, work.project.zone)), None, bad, announces)
    if work.table.kind == "link":
        values |= hub_keys(work, cells)
    return Incoming(cells, values, key_of(work, cells, day), day, bad, announces)


def whole_input(work: Work) -> list[Incoming]:
    source = work.load.source
    file = (
        [row.values for row in work.warehouse.tables[source.name].values()]
        if source.is_table
        else work.files[source.name]
    )
    if source.transformed and any(map(has_unfit, file)):
        raise LoadFails("a bad value behind a Transformation")
    return [incoming(work, cells) for cells in file]
