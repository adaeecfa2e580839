"""A project, its data and a run's options as the executable takes them."""

import csv
import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import MISSING, fields
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path
from typing import Any

from model.project import BY, OPERATION, Check, Column, Load, Options, Pattern, Project, Source, Table
from model.values import Cell, Cells, Unfit, spelled
from model.work import Files

Json = dict[str, Any]


def stated(value: Any, *names: str) -> Json:
    """Those of the named settings that are not at their defaults."""
    result = {}
    for field in fields(value):
        setting = getattr(value, field.name)
        if field.name in names and (field.default is MISSING or setting != field.default):
            first, *others = field.name.split("_")
            result[first + "".join(map(str.title, others))] = str(setting) if isinstance(setting, date) else setting
    return result


def column_json(column: Column) -> Json:
    kind = (
        {"references": column.references + "_History" * column.versioned}
        if column.references
        else {"type": str(column.type)}
    )
    return (
        {"name": column.name}
        | kind
        | ({"id": column.id} if column.renamed else {})
        | stated(column, "required", "pii", "on_change")
    )


def table_json(table: Table) -> Json:
    result = stated(table, "name", "kind", "keys", "store_history", "snapshot", "parent", "hash")
    if table.kind == "fact" and table.snapshot != "none":
        result["oneRowPerSourceId"] = table.one_row_per_source_id
    return result | {"columns": [column_json(column) for column in table.columns]}


def input_name(source: Source) -> str:
    return source.name + "_View" * source.transformed


def check_json(check: Check) -> Json:
    return {"condition": f"{check.column or 'count(*)'} {check.comparison} {check.constant}"} | stated(
        check, "when", "action"
    )


def load_json(load: Load, table: Table) -> Json:
    mapping: Json = {column.name: column.id for column in table.columns if column.renamed}
    names = {column.id: column.name for column in table.columns}
    mapping |= {names[id]: None for id in load.unmapped if id in names}
    mapping |= {
        names[lookup.column]: {"columns": lookup.inputs} | stated(lookup, "source_system", "orphans")
        for lookup in load.lookups
        if lookup.column in names
    }
    query = stated(load, "preset") | ({"text": load.settings_text} if load.settings_text else {})
    if load.keeps_work_tables:
        query |= {"emptySourceOutput": False, "emptyTargetOutput": False}
    nested = {
        "mapping": mapping,
        "checks": [check_json(check) for check in load.checks],
        "deduplicate": load.deduplicate
        and {"method": load.deduplicate} | ({"by": [BY]} if load.deduplicate == "latest" else {}),
        "deleteDetection": {"indicator": f"{OPERATION} = 'D'"}
        if load.indicator
        else load.keys_from and {"keysFrom": load.keys_from.name},
        "querySettings": query,
    }
    implied = load.pattern in (Pattern.VAULT_KEYS, Pattern.HISTORICAL)
    head = {"name": load.name, "from": input_name(load.source), "pattern": "vault" if table.in_vault else load.pattern}
    return (
        head
        | stated(
            load,
            "into",
            "" if implied else "source_id",
            "source_system",
            "snapshot",
            "orphans",
            "validate_foreign_keys",
            "bad_rows",
            "incremental_column",
            "look_back",
            "valid_from",
            "synchronize_days",
            "loop_increment",
            "full_reload_when_partition_empty",
            "full_reload_start_date",
            "replacement",
        )
        | {key: value for key, value in nested.items() if value}
    )


def source_json(source: Source) -> Json:
    place: Json = (
        {"connection": "database", "table": source.name.replace(".", "_")}
        if source.in_database
        else {"connection": "files", "file": f"{source.name}.csv", "nullValues": ["NULL"]}
    )
    columns = [{"name": name, "type": str(type)} for name, type in source.columns.items()]
    return {"name": source.name, **place, "columns": columns}


def write_project(folder: Path, project: Project, warehouse: Json) -> None:
    transformed = [source for source in project.sources if source.transformed]
    objects = {
        "sources": [source_json(source) for source in project.sources],
        "transformations": [{"name": input_name(source), "type": "manual"} for source in transformed],
        "tables": [table_json(table) for table in project.tables],
        "loads": [load_json(load, project.table(load.into)) for load in project.loads],
    }
    for kind, contents in objects.items():
        shutil.rmtree(folder / kind, ignore_errors=True)
        (folder / kind).mkdir()
        for content in contents:
            (folder / kind / f"{content['name']}.json").write_text(json.dumps(content))
    for source in transformed:
        (folder / "transformations" / f"{input_name(source)}.sql").write_text(f"SELECT * FROM {source.name}")
    connections = {
        "warehouse": warehouse,
        "files": {"driver": "files", "path": "."},
        "database": {"driver": "sqlite", "path": "sources.sqlite"},
    }
    (folder / "starwright.json").write_text(json.dumps({"timeZone": project.time_zone, "connections": connections}))


def cell_text(cell: Cell) -> str:
    match cell:
        case None:
            return "NULL"
        case Unfit():
            return cell.text
        case float():
            return repr(cell)
        case Decimal():
            return f"{cell:f}"
        case datetime():
            return cell.isoformat(" ")
    return spelled(cell)


def write_table(folder: Path, source: Source, rows: list[Cells]) -> None:
    def stored(cell: Cell) -> object:
        return cell if cell is None or isinstance(cell, int | float | bytes) else cell_text(cell)

    name = source.name.replace(".", "_")
    with closing(sqlite3.connect(folder / "sources.sqlite")) as connection, connection:
        connection.execute(f"DROP TABLE IF EXISTS {name}")
        connection.execute(f"CREATE TABLE {name} ({', '.join(source.columns)})")
        connection.executemany(
            f"INSERT INTO {name} VALUES ({', '.join('?' * len(source.columns))})",
            [[stored(cells[column]) for column in source.columns] for cells in rows],
        )


def write_data(folder: Path, project: Project, files: Files) -> None:
    for source in project.sources:
        if source.in_database:
            write_table(folder, source, files[source.name])
            continue
        with open(folder / f"{source.name}.csv", "w", newline="", encoding="utf-8") as file:
            rows = [[cell_text(cells[name]) for name in source.columns] for cells in files[source.name]]
            csv.writer(file).writerows([list(source.columns), *rows])


def option_words(options: Options) -> list[str]:
    """All but the clock and the names."""
    words = ["--override-guards"] * options.override_guards + ["--reread"] * options.reread
    if options.synchronize_days:
        words += ["--synchronize-days", str(options.synchronize_days)]
    if options.days:
        words += ["--from", str(options.days[0]), "--to", str(options.days[1])]
    return words
