"""The model's warehouse and a real one in one form: records by table, in which a reference names its member."""

import hashlib
import json
from collections import Counter
from datetime import date
from decimal import Decimal
from typing import Any

from harness.databases import Database, Record
from harness.files import cell_text
from model.project import MAPPED_KEY, Project, Table
from model.values import BOOLEAN, DATE, MOMENT, TEXT, derived_key, escaped, spelled
from model.warehouse import END, Key, Member, Row, Values, Warehouse

Contents = dict[str, list[Record]]
OWN_TYPES = {
    "delete_flag": BOOLEAN,
    "is_current": BOOLEAN,
    "snapshot_date": DATE,
    "valid_from": MOMENT,
    "valid_to": MOMENT,
    "load_time": MOMENT,
}


def declared(table: Table, values: Values) -> Record:
    return {column.name: values.get(column.id) for column in table.columns}


def identity(table: Table, key: Key, row: Row) -> Record:
    record: Record = {"source_id": key.source_id, "source_system_id": key.system}
    if table.keys != "sequence":
        record["surrogate_key"] = row.values.get(MAPPED_KEY) or derived_key(key.system, key.source_id)
    return record


def expected_row(table: Table, key: Key, row: Row) -> Record:
    record = declared(table, row.values)
    if table.kind == "plain":
        return record
    record = (
        identity(table, key, row)
        | record
        | {"insert_process_id": row.inserted_by, "update_process_ids": row.updated_by}
    )
    if table.kind == "dimension":
        return record | {"delete_flag": row.deleted}
    return record | ({"snapshot_date": row.day} if table.snapshot != "none" else {})


def expected_versions(table: Table, key: Key, row: Row) -> list[Record]:
    ends = [version.valid_from for version in row.versions[1:]] + [END]
    return [
        identity(table, key, row)
        | declared(table, version.values)
        | {
            "delete_flag": version.deleted,
            "valid_from": version.valid_from,
            "valid_to": end,
            "is_current": end == END,
            "insert_process_id": version.process,
        }
        for version, end in zip(row.versions, ends)
    ]


def without_undecided(project: Project, contents: Contents) -> Contents:
    """The manual does not say which runs are named in a history that its input dates."""
    for name in {load.into for load in project.loads if load.valid_from}:
        for record in contents[name] + contents[f"{name}_History"]:
            record.pop("insert_process_id")
            record.pop("update_process_ids", None)
    return contents


def expected_vault_rows(project: Project, table: Table, key: Key, row: Row) -> list[Record]:
    records = []
    for version in row.versions:
        record = declared(table, version.values)
        if table.parent:
            parts = ["\\N" if value is None else escaped(spelled(value)) for value in record.values()]
            digest = hashlib.new(project.table(table.parent).hash, "|".join(parts).encode()).hexdigest()
            record |= {"hash_diff": digest, "delete_flag": version.deleted}
        records.append(
            record
            | {
                "hash_key": key.source_id,
                "load_time": version.valid_from,
                "record_source": "default",
                "insert_process_id": version.process,
            }
        )
    return records


def expected_contents(project: Project, warehouse: Warehouse) -> Contents:
    contents: Contents = {}
    for table in project.tables:
        rows = warehouse.tables[table.name].items()
        if table.in_vault:
            contents[table.name] = [r for key, row in rows for r in expected_vault_rows(project, table, key, row)]
        else:
            contents[table.name] = [expected_row(table, key, row) for key, row in rows]
        if table.store_history:
            contents[f"{table.name}_History"] = [v for key, row in rows for v in expected_versions(table, key, row)]
    contents["sw_quarantine"] = [
        {"load_id": load.name.lower(), "source_id": row.key.source_id}
        for load in project.loads
        for row in warehouse.loads[load.name].quarantine
        if row.key
    ]
    return without_undecided(project, contents)


def stored_contents(project: Project, database: Database) -> Contents:
    """With the engine's own keys."""
    contents: Contents = {}
    for table in project.tables:
        types = OWN_TYPES | {column.name: TEXT if column.pii else column.type for column in table.columns}
        for name in [table.name] + [f"{table.name}_History"] * table.store_history:
            contents[name] = database.records(name, types)
            for record in contents[name]:
                if isinstance(record.get("update_process_ids"), str):
                    record["update_process_ids"] = json.loads(record["update_process_ids"])
    dated = {
        load.name.lower()
        for load in project.loads
        if load.valid_from or (load.snapshot and not project.table(load.into).one_row_per_source_id)
    }
    contents["sw_quarantine"] = [
        {"load_id": record["load_id"], "source_id": record["source_id"]}
        for record in database.records("sw_quarantine", {})
        if record["source_id"] is not None
        and (record["snapshot_date"] or record["valid_from"] or record["load_id"] not in dated)
    ]
    return contents


def key_in(record: Record) -> Key:
    return Key(record["source_system_id"], record["source_id"], record.get("snapshot_date"))


def by_natural_keys(project: Project, stored: Contents) -> Contents:
    """Leaves out the unknown members, and the keys that the engine is free to choose."""
    contents = {
        name: [dict(r) for r in records if r.get("surrogate_key") != 0 and r.get("record_source") != ""]
        for name, records in stored.items()
    }
    for table in [table for table in project.tables if table.kind in ("dimension", "fact")]:
        for record in contents[table.name] + contents.get(f"{table.name}_History", []):
            record.pop("version_key", None)
            if table.keys == "sequence":
                record.pop("surrogate_key", None)
            for column in table.columns:
                if column.references:
                    key = "version_key" if column.versioned else "surrogate_key"
                    members = {
                        r[key]: Member(key_in(r), r.get("valid_from"))
                        for r in stored[column.references + "_History" * column.versioned]
                    }
                    value = record[column.name]
                    record[column.name] = None if value == 0 else members.get(value, f"no member {value}")
    return without_undecided(project, contents)


def line_of(record: Record) -> str:
    def text(value: Any) -> str:
        if isinstance(value, Member):
            return f"{value.key.system}:{value.key.source_id!r}" + (f"@{value.valid_from}" if value.valid_from else "")
        if isinstance(value, Decimal):
            return f"{value.normalize() + 0:f}d"
        return cell_text(value) if value is None or isinstance(value, date) else repr(value)

    return ", ".join(f"{name}={text(value)}" for name, value in sorted(record.items()))


def differing(ours: list[Record], theirs: list[Record]) -> tuple[list[str], list[str]]:
    """The rows that only the first has, and those that only the second has."""
    first, second = Counter(map(line_of, ours)), Counter(map(line_of, theirs))
    return sorted((first - second).elements()), sorted((second - first).elements())
