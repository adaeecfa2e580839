"""Changes to the model of a filled warehouse, as docs/deploying.md describes them."""

from dataclasses import dataclass, replace

from model.project import Column, Project, Table
from model.values import Unfit, fitted, token
from model.warehouse import BEGINNING, Row, Version, Warehouse


@dataclass(frozen=True)
class Change:
    """Puts in the column in place of the one with its id, drops a column, or else switches Store History."""

    table: str
    column: Column | None = None
    dropped: str | None = None
    # Otherwise it is deployed at once, with consent to any loss.
    left_to_the_run: bool = False


def changed_table(table: Table, change: Change) -> Table:
    if not change.column and not change.dropped:
        return replace(table, store_history=not table.store_history)
    columns = {column.id: column for column in table.columns if column.id != change.dropped}
    if change.column:
        columns[change.column.id] = change.column
    return replace(table, columns=tuple(columns.values()))


def changed_project(project: Project, change: Change) -> Project:
    return replace(
        project, tables=tuple(changed_table(t, change) if t.name == change.table else t for t in project.tables)
    )


def convert(row: Row, old: Table, new: Table) -> None:
    if old.store_history != new.store_history:
        row.versions = [Version(BEGINNING, dict(row.values), row.deleted, row.inserted_by)] * new.store_history
    columns = {column.id: column for column in new.columns}
    for values in [row.values, *[version.values for version in row.versions]]:
        for before in old.columns:
            after, value = columns.get(before.id), values.pop(before.id, None)
            if after and after.type != before.type:
                value = fitted(value, after.type)
            if after and not isinstance(value, Unfit):
                values[after.id] = token(value) if after.pii and not before.pii and not row.placeholder else value


def deployed(warehouse: Warehouse, project: Project, change: Change) -> Warehouse:
    """The project is the one before the change."""
    warehouse, old = warehouse.copy(), project.table(change.table)
    for row in warehouse.tables[change.table].values():
        convert(row, old, changed_table(old, change))
    return warehouse
