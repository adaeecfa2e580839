"""A project and the options of a run, as values. A setting has the name and the default that it has in the files."""

import operator
from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum
from typing import Any
from zoneinfo import ZoneInfo

from model.values import INTEGER, Type

# Columns of an input that have a part to play.
BY, OPERATION, MAPPED_KEY, BEGINS, ENDS = "changed", "op", "surrogate_key", "DAT_VON_HIST", "DAT_BIS_HIST"


class Pattern(StrEnum):
    FULL_RELOAD = "full-reload"
    DIFF_UPSERT = "diff-upsert"
    DIFF_INSERT = "diff-insert"
    DIFF_UPDATE = "diff-update"
    DIFF_DELETE = "diff-delete"
    FACT_FULL = "truncate-insert-full"
    PERIODIC = "truncate-insert-periodic"
    LOOP = "truncate-insert-periodic-loop"
    DIFF_PERIODIC = "diff-insert-periodic"
    FULL = "full"
    MERGE = "merge"
    HISTORICAL = "historical"
    INCREMENTAL = "incremental"
    # Both are written as `vault`.
    VAULT_KEYS = "vault-keys"
    SATELLITE = "vault-satellite"

    @property
    def inserts(self) -> bool:
        return self not in (self.DIFF_UPDATE, self.DIFF_DELETE)

    @property
    def updates(self) -> bool:
        return self not in (self.DIFF_INSERT, self.DIFF_DELETE, self.DIFF_PERIODIC, self.INCREMENTAL)

    @property
    def deletes(self) -> bool:
        return self in (
            self.FULL_RELOAD,
            self.DIFF_DELETE,
            self.FACT_FULL,
            self.PERIODIC,
            self.LOOP,
            self.FULL,
            self.MERGE,
            self.SATELLITE,
        )

    @property
    def periodic(self) -> bool:
        return self in (self.PERIODIC, self.LOOP, self.DIFF_PERIODIC)


@dataclass(frozen=True)
class Source:
    name: str
    columns: dict[str, Type]
    # A Transformation that selects all of it stands between the Source and its Loads.
    transformed: bool = False
    # It is a table of an SQLite file, to which windows and watermarks are pushed down.
    in_database: bool = False
    # It is no Source, but a plain Table of the warehouse.
    is_table: bool = False


@dataclass(frozen=True)
class Column:
    """It is filled from the input's column that is named like its id."""

    id: str
    type: Type = INTEGER
    renamed: str | None = None
    required: bool = False
    pii: bool = False
    on_change: str = "version"
    references: str | None = None
    versioned: bool = False

    @property
    def name(self) -> str:
        return self.renamed or self.id


@dataclass(frozen=True)
class Table:
    name: str
    kind: str
    columns: tuple[Column, ...]
    keys: str = "sequence"
    store_history: bool = False
    snapshot: str = "day"
    one_row_per_source_id: bool = False
    parent: str | None = None
    hash: str = "sha256"

    @property
    def in_vault(self) -> bool:
        return self.kind in ("hub", "link", "satellite")

    @property
    def keeps_versions(self) -> bool:
        return self.store_history or self.kind == "satellite"


@dataclass(frozen=True)
class Lookup:
    column: str
    inputs: tuple[str, ...]
    source_system: str | None = None
    orphans: str | None = None


@dataclass(frozen=True)
class Check:
    """Compares a column of integers, or else the number of rows, with a constant."""

    column: str | None
    comparison: str
    constant: int
    when: str = "before"
    action: str = "fail"

    def holds(self, value: Any) -> bool:
        compare = {"<": operator.lt, ">=": operator.ge, "<>": operator.ne}[self.comparison]
        return value is not None and compare(value, self.constant)


@dataclass(frozen=True)
class Load:
    name: str
    source: Source
    into: str
    pattern: Pattern
    source_id: tuple[str, ...] = ()
    source_system: str = "default"
    snapshot: str | None = None
    unmapped: tuple[str, ...] = ()
    lookups: tuple[Lookup, ...] = ()
    orphans: str = "unknown"
    validate_foreign_keys: bool = False
    bad_rows: str = "fail"
    deduplicate: str | None = None  # `latest` goes by the input's column BY
    checks: tuple[Check, ...] = ()
    indicator: bool = False  # the input's column OPERATION is 'D'
    keys_from: Source | None = None
    incremental_column: str | None = None
    look_back: int = 0
    valid_from: str | None = None
    synchronize_days: int = 1
    loop_increment: int = 1
    full_reload_when_partition_empty: bool = False
    full_reload_start_date: date | None = None
    replacement: str = "truncate"
    preset: str = "balanced"
    settings_text: str = ""
    keeps_work_tables: bool = False

    @property
    def deletes_missing_keys(self) -> bool:
        return self.pattern.deletes and not self.indicator

    @property
    def historized(self) -> bool:
        return BEGINS in self.source.columns


@dataclass(frozen=True)
class Project:
    """A Table comes after those that it references."""

    tables: tuple[Table, ...]
    loads: tuple[Load, ...]
    time_zone: str = "UTC"

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def sources(self) -> list[Source]:
        return list(
            {s.name: s for load in self.loads for s in (load.source, load.keys_from) if s and not s.is_table}.values()
        )

    def table(self, name: str) -> Table:
        return next(table for table in self.tables if table.name == name)

    def loads_into(self, table: str) -> list[Load]:
        return [load for load in self.loads if load.into == table]


@dataclass(frozen=True)
class Options:
    clock: datetime
    only: tuple[str, ...] = ()
    override_guards: bool = False
    reread: bool = False
    synchronize_days: int | None = None
    days: tuple[date, date] | None = None
