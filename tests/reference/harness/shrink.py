"""Makes a failing history smaller for as long as it fails in the same way."""

from collections.abc import Callable, Iterator
from dataclasses import MISSING, fields, replace
from typing import Any, TypeVar

from generator.history import History, Night, Step
from model.changes import Change
from model.project import BEGINS, BY, ENDS, MAPPED_KEY, OPERATION, Load, Project, Table

T = TypeVar("T")
STRUCTURE = {"source_id", "snapshot", "unmapped", "lookups", "references", "parent", "valid_from", "type", "is_table"}


def without_one(items: tuple[T, ...]) -> Iterator[tuple[T, ...]]:
    for index in reversed(range(len(items))):
        yield items[:index] + items[index + 1 :]


def with_one(items: tuple[T, ...], simpler: Callable[[T], Iterator[T]]) -> Iterator[tuple[T, ...]]:
    for index, item in enumerate(items):
        for other in simpler(item):
            yield items[:index] + (other,) + items[index + 1 :]


def with_a_default(value: Any) -> Iterator[Any]:
    for field in fields(value):
        if field.name not in STRUCTURE and field.default not in (MISSING, getattr(value, field.name)):
            yield replace(value, **{field.name: field.default})


def simpler_tables(table: Table) -> Iterator[Table]:
    yield from with_a_default(table)
    for columns in [*without_one(table.columns), *with_one(table.columns, with_a_default)]:
        yield replace(table, columns=columns)


def simpler_loads(load: Load) -> Iterator[Load]:
    yield from with_a_default(load)
    yield from (replace(load, source=source) for source in with_a_default(load.source))
    yield from (replace(load, checks=checks) for checks in without_one(load.checks))
    yield from (replace(load, lookups=lookups) for lookups in with_one(load.lookups, with_a_default))


def tidied(project: Project, added: list[str]) -> Project:
    """Without the Loads, lookups and input columns that nothing is left for."""
    loads = []
    for table in project.tables:
        ids = [column.id for column in table.columns] + added
        for load in project.loads_into(table.name):
            lookups = tuple(lookup for lookup in load.lookups if lookup.column in ids)
            used = [
                *ids,
                *load.source_id,
                load.snapshot,
                load.incremental_column,
                load.valid_from,
                "SATZ_ID",
                BEGINS,
                ENDS,
                *[check.column for check in load.checks],
                *[name for lookup in lookups for name in lookup.inputs],
                load.deduplicate == "latest" and BY,
                load.indicator and OPERATION,
                table.keys == "mapped" and MAPPED_KEY,
            ]
            columns = {name: type for name, type in load.source.columns.items() if name in used}
            loads.append(replace(load, lookups=lookups, source=replace(load.source, columns=columns)))
    return replace(project, loads=tuple(loads))


def simpler_projects(project: Project) -> Iterator[Project]:
    yield from (replace(project, tables=tables) for tables in without_one(project.tables))
    yield from (replace(project, loads=loads) for loads in without_one(project.loads))
    yield from (replace(project, loads=loads) for loads in with_one(project.loads, simpler_loads))
    yield from (replace(project, tables=tables) for tables in with_one(project.tables, simpler_tables))
    yield from with_a_default(project)


def simpler_nights(night: Step, project: Project) -> Iterator[Step]:
    if not isinstance(night, Night):
        return
    yield from (replace(night, options=options) for options in with_a_default(night.options))
    for source in project.sources:
        rows = night.files[source.name]
        size = len(rows)
        while size:
            for start in range(0, len(rows), size):
                yield replace(night, files=night.files | {source.name: rows[:start] + rows[start + size :]})
            size //= 2


def fewer_steps(history: History) -> Iterator[History]:
    return (replace(history, steps=steps) for steps in without_one(history.steps))


def smaller_project(history: History) -> Iterator[History]:
    added = [step.column.id for step in history.steps if isinstance(step, Change) and step.column]
    return (replace(history, project=tidied(project, added)) for project in simpler_projects(history.project))


def fewer_rows(history: History) -> Iterator[History]:
    for steps in with_one(history.steps, lambda night: simpler_nights(night, history.project)):
        yield replace(history, steps=steps)


def shrunk(history: History, still_fails: Callable[[History], bool]) -> History:
    for candidates in [fewer_steps, smaller_project, fewer_steps, fewer_rows] * 2:
        # What was tried in vain comes first again after a success, so the search goes on from where it was.
        tried = 0
        while tried < len(left := list(candidates(history))):
            if still_fails(left[tried]):
                history = left[tried]
            else:
                tried += 1
    return history
