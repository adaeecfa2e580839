"""Random changes to a model."""

from dataclasses import replace

from generator.dice import DECIMALS, Dice
from model.changes import Change, changed_project
from model.project import Project, Table
from model.values import DATE, INTEGER, TEXT


def changeable(project: Project) -> list[Table]:
    """Those with a key whose versions, if any, the clock dates, and that no Load reads."""
    read = [load.source.name for load in project.loads]
    return [
        table
        for table in project.tables
        if not table.in_vault
        and table.name not in read
        and all(
            load.source_id and not load.valid_from and not load.source.is_table
            for load in project.loads_into(table.name)
        )
    ]


def held_back(dice: Dice, project: Project) -> tuple[Project, list[Change]]:
    """The project without some columns, and the changes that add them."""
    additions = [
        Change(table.name, column)
        for table in changeable(project)
        for column in table.columns
        if column.id[0] == "v" and column.id[1:].isdigit() and not column.required and dice.chance(0.2)
    ]
    for addition in additions:
        assert addition.column
        project = changed_project(project, Change(addition.table, dropped=addition.column.id))
    return project, additions


def random_change(dice: Dice, project: Project, additions: list[Change]) -> Change | None:
    if additions and dice.chance(0.5):
        return replace(additions.pop(), left_to_the_run=dice.chance(0.6))
    changes = []
    for table in changeable(project):
        columns = [column for other in project.tables for column in other.columns]
        if (
            table.kind == "dimension"
            and not any(c.versioned and c.references == table.name for c in columns)
            and all(column.on_change == "version" for column in table.columns)
        ):
            changes += [Change(table.name, left_to_the_run=not table.store_history and dice.chance(0.6))] * 3
        for column in table.columns:
            if column.id[1:].isdigit():
                changes.append(Change(table.name, replace(column, renamed=f"{column.name}_x"), None, dice.chance(0.6)))
            if column.id[0] != "v" or not column.id[1:].isdigit() or column.pii:
                continue
            changes.append(Change(table.name, dropped=column.id))
            if column.type in (TEXT, INTEGER, DATE):
                changes.append(Change(table.name, replace(column, pii=True)))
            if column.type in (INTEGER, DATE):
                changes += [Change(table.name, replace(column, type=TEXT), None, dice.chance(0.6))] * 2
            if (column.type == INTEGER or column.type in DECIMALS) and not column.required:
                changes += [Change(table.name, replace(column, type=dice.choice(DECIMALS)))] * 2
    return dice.choice(changes) if changes else None
