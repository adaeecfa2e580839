"""Random projects: a few Tables of any kind, each with Loads in any pattern and with any settings."""

from dataclasses import replace
from datetime import date, timedelta

from generator.dice import DECIMALS, TYPES, Dice, Size
from model.project import (
    BEGINS,
    BY,
    ENDS,
    MAPPED_KEY,
    OPERATION,
    Check,
    Column,
    Load,
    Lookup,
    Pattern,
    Project,
    Source,
    Table,
)
from model.values import BOOLEAN, DATE, INTEGER, MOMENT, TEXT, TIMESTAMP, Type

ZONES = ["UTC", "Europe/Berlin", "America/New_York", "Pacific/Auckland", "Asia/Kolkata"]
SYSTEMS = ["default", "crm", "e|r'p"]
SNAPSHOT, GROWING, SINCE, SCORE, LONG = "happened", "grows", "since", "score", "v9"


class Designer:
    def __init__(self, dice: Dice, first_day: date):
        self.dice = dice
        self.first_day = first_day
        self.tables: list[Table] = []
        self.loads: list[Load] = []
        # Many settings take a Load off the engine's shortest path, so some projects have next to none.
        self.fancy = dice.choice([0.0, 0.15, 0.3, 0.5] if dice.size == Size.SMALL else [0.0, 0.1])

    def sometimes(self) -> bool:
        return self.dice.chance(self.fancy)

    def key(self) -> dict[str, Type]:
        types = [TEXT, TEXT, TEXT, INTEGER, INTEGER, INTEGER, DATE]
        first = {"k1": self.dice.choice(types)}
        second = self.dice.choice([*types, BOOLEAN, TIMESTAMP, DECIMALS[0]])
        return first | {"k2": second} if self.dice.chance(0.3) else first

    def columns(self, key: dict[str, Type], *, referencing: float) -> list[Column]:
        dice = self.dice
        columns = [Column(name, type) for name, type in key.items()] + [Column(SCORE)]
        for number in range(1, dice.randint(1, 4) + 1):
            type = dice.choice(TYPES)
            columns.append(
                Column(
                    f"v{number}",
                    type,
                    required=dice.chance(self.fancy / 3),
                    pii=type in (TEXT, INTEGER, DATE) and dice.chance(self.fancy / 4),
                )
            )
        if dice.size == Size.LONG_TEXTS:
            columns.append(Column(LONG, TEXT))
        dimensions = [table for table in self.tables if table.kind == "dimension" and "COPY" not in table.name]
        for number in (1, 2):
            if dimensions and dice.chance(referencing):
                columns.append(Column(f"r{number}", references=dice.choice(dimensions).name))
        return columns

    def source_type(self, column: Column) -> Type:
        """The Source's column may have more decimals or digits than the Table's."""
        if column.id[0] != "v" or self.dice.size != Size.SMALL:
            return column.type
        if column.type.kind == "decimal" and column.type.precision < 15:
            return self.dice.mostly(column.type, Type("decimal", 12, 4), INTEGER)
        return self.dice.mostly(TEXT, INTEGER, DATE, rarely=0.1) if column.type == TEXT else column.type

    def lookup(self, column: Column, system: str, inputs: dict[str, Type], *, keyed: bool) -> Lookup:
        feeders = [load for load in self.loads if load.into == column.references]
        parts = {f"{column.id}_{name}": feeders[0].source.columns[name] for name in feeders[0].source_id}
        inputs |= parts
        systems = sorted({load.source_system for load in feeders})
        named = self.dice.chance(0.2) or (len(systems) > 1 and system not in systems)
        modes = ["unknown", "unknown", "fail"] + ["quarantine"] * 2 * keyed
        referenced = next(table for table in self.tables if table.name == column.references)
        if referenced.in_vault:
            return Lookup(column.id, tuple(parts))
        if referenced.keys != "mapped" and not feeders[0].valid_from:
            modes += ["infer"] * 2
        return Lookup(
            column.id,
            tuple(parts),
            self.dice.choice(systems) if named else None,
            self.dice.mostly(None, *modes, rarely=0.6),
        )

    def checks(self) -> tuple[Check, ...]:
        choices = [
            Check(SCORE, ">=", 1, action="quarantine"),
            Check(SCORE, "<>", 7, action="quarantine"),
            Check(SCORE, "<", 19, action="warn"),
            Check(SCORE, "<>", 19),
            Check(None, "<", 25, "after"),
            Check(SCORE, "<>", 18, "after", "warn"),
            Check(SCORE, "<>", 18, "after"),
        ]
        return tuple(self.dice.sample(choices, self.dice.randint(1, 2))) if self.sometimes() else ()

    def add_load(
        self,
        table: Table,
        pattern: Pattern,
        key: dict[str, Type],
        system: str = "default",
        extra: dict[str, Type] | None = None,
    ) -> Load:
        dice = self.dice
        name = f"L{len(self.loads):02}"
        optional = [
            c.id for c in table.columns if c.id[0] in "vr" and not c.required and table.kind in ("dimension", "fact")
        ]
        unmapped = tuple(id for id in optional if dice.chance(0.1 if pattern.inserts else 0.5))
        mapped = [column for column in table.columns if column.id not in unmapped]
        inputs = key | {c.id: self.source_type(c) for c in mapped if not c.references} | (extra or {})
        lookups = tuple(self.lookup(c, system, inputs, keyed=bool(key)) for c in mapped if c.references)
        source = Source(f"STG.{name}", inputs, dice.chance(self.fancy / 2), dice.chance(self.fancy / 2))
        load = Load(
            name,
            source,
            table.name,
            pattern,
            tuple(key),
            system,
            unmapped=unmapped,
            lookups=lookups,
            checks=self.checks() if SCORE in inputs else (),
            validate_foreign_keys=bool(lookups) and not table.in_vault and self.sometimes(),
            bad_rows=dice.mostly("fail", "quarantine", rarely=0.15 + self.fancy),
            preset=dice.mostly("balanced", "turbo", "eco"),
            settings_text=dice.mostly("", "memory_mb = 16", "memory_mb = 16\nthreads = 8", "threads = 1"),
            keeps_work_tables=dice.chance(self.fancy / 4),
        )
        if dice.size == Size.LONG_TEXTS:
            load = replace(load, settings_text="memory_mb = 16")
        if self.sometimes() and pattern != Pattern.VAULT_KEYS and not load.historized:
            load = replace(
                load,
                deduplicate=dice.choice(["distinct", "latest"])
                if key and pattern != Pattern.HISTORICAL
                else "distinct",
            )
        if load.deduplicate == "latest":
            inputs[BY] = INTEGER
        if key and pattern.deletes and not pattern.periodic and table.kind != "fact":
            if self.sometimes() or GROWING in inputs or SINCE in inputs:
                load = self.with_delete_detection(load, key)
        if GROWING in inputs:
            load = replace(load, incremental_column=GROWING, look_back=dice.mostly(0, 1, 3))
        self.loads.append(load)
        return load

    def with_delete_detection(self, load: Load, key: dict[str, Type]) -> Load:
        if self.dice.chance(0.5) or SINCE in load.source.columns:
            load.source.columns[OPERATION] = TEXT
            return replace(load, indicator=True)
        return replace(load, keys_from=Source(f"{load.source.name}_keys", key | {SCORE: INTEGER}))

    def growing(self) -> dict[str, Type]:
        return {GROWING: self.dice.choice([INTEGER, INTEGER, DATE, TIMESTAMP, MOMENT])}

    def systems(self) -> list[str]:
        return self.dice.sample(SYSTEMS, self.dice.mostly(1, 2))

    def add_table(self, table: Table) -> Table:
        self.tables.append(replace(table, name=f"DWH.{table.name}{len(self.tables)}"))
        return self.tables[-1]

    def add_dimension(self) -> None:
        dice, key = self.dice, self.key()
        history = dice.chance(0.5)
        columns = [
            replace(c, on_change=dice.mostly("version", "overwrite", "ignore")) if history and c.id[0] == "v" else c
            for c in self.columns(key, referencing=0.2)
        ]
        columns = [c for c in columns if c.id not in key or dice.chance(0.8)]
        table = self.add_table(
            Table("DIM", "dimension", tuple(columns), dice.mostly("sequence", "derived", "mapped"), history)
        )
        for system in self.systems():
            first = dice.choice([Pattern.FULL_RELOAD] * 3 + [Pattern.DIFF_UPSERT, Pattern.DIFF_INSERT])
            further = [Pattern.DIFF_UPDATE] + [Pattern.DIFF_DELETE] * (not first.deletes)
            for pattern in [first, *[pattern for pattern in further if dice.chance(0.3)]]:
                extra = {MAPPED_KEY: INTEGER} if table.keys == "mapped" else {}
                if dice.chance(self.fancy / 2):
                    extra |= self.growing()
                elif dice.chance(self.fancy / 4):
                    extra |= {"SATZ_ID": INTEGER, BEGINS: DATE, ENDS: DATE}
                self.add_load(table, pattern, key, system, extra)

    def add_dated_dimension(self) -> None:
        dice, key = self.dice, self.key()
        columns = tuple(self.columns(key, referencing=0.0))
        table = self.add_table(Table("DATED", "dimension", columns, dice.mostly("sequence", "derived"), True))
        for system in self.systems():
            load = self.add_load(
                table,
                dice.choice([Pattern.DIFF_UPSERT, Pattern.FULL_RELOAD]),
                key,
                system,
                {SINCE: dice.choice([DATE, TIMESTAMP, MOMENT])},
            )
            self.loads[-1] = replace(load, valid_from=SINCE)

    def add_hub(self, hash: str) -> Table:
        key = self.key()
        hub = self.add_table(Table("HUB", "hub", tuple(Column(*part) for part in key.items()), hash=hash))
        # In a file of one column, a blank key would be an empty row.
        self.add_load(hub, Pattern.VAULT_KEYS, key, extra={"unused": INTEGER})
        if self.dice.chance(0.7):
            columns = tuple(c for c in self.columns(key, referencing=0.0) if c.id not in key)
            satellite = self.add_table(Table("SAT", "satellite", columns, parent=hub.name))
            self.add_load(satellite, Pattern.SATELLITE, key, extra=self.growing() if self.sometimes() else {})
        return hub

    def add_vault(self) -> None:
        hash = self.dice.mostly("sha256", "md5")
        hubs = [self.add_hub(hash) for _ in range(self.dice.randint(1, 2))]
        columns = Column("k1"), Column("r1", references=hubs[0].name), Column("r2", references=hubs[-1].name)
        self.add_load(self.add_table(Table("LINK", "link", columns, hash=hash)), Pattern.VAULT_KEYS, {"k1": INTEGER})

    def add_historical(self) -> None:
        key = {"version_key": INTEGER}
        validity = [Column("valid_from", MOMENT, required=True), Column("valid_to", MOMENT)]
        table = self.add_table(Table("PLAIN", "plain", (*self.columns(key, referencing=0.0), *validity)))
        self.add_load(table, Pattern.HISTORICAL, key)

    def add_dimension_from(self, plain: Table, key: dict[str, Type]) -> None:
        """Its test has to see what the Load before it would have written."""
        columns = tuple(column for column in plain.columns if not column.pii)
        table = self.add_table(Table("COPY", "dimension", columns, store_history=self.dice.chance(0.5)))
        source = Source(plain.name, {column.id: column.type for column in columns}, is_table=True)
        self.loads.append(Load(f"L{len(self.loads):02}", source, table.name, Pattern.FULL_RELOAD, tuple(key)))

    def add_fact(self) -> None:
        dice, key = self.dice, self.key()
        snapshot = dice.mostly("day", "month", "year", "none")
        historized = [table.name for table in self.tables if table.store_history and "DATED" not in table.name]
        columns = [
            replace(c, versioned=c.references in historized and snapshot != "none" and dice.chance(0.6))
            for c in self.columns(key, referencing=0.7)
            if c.id not in key or dice.chance(0.7)
        ]
        table = self.add_table(
            Table(
                "FACT",
                "fact",
                tuple(columns),
                snapshot=snapshot,
                one_row_per_source_id=snapshot != "none" and dice.chance(0.4),
            )
        )
        for system in self.systems():
            if snapshot == "none":
                self.add_load(table, Pattern.FACT_FULL, key, system)
                continue
            pattern = dice.choice(
                [Pattern.FACT_FULL, Pattern.PERIODIC, Pattern.PERIODIC, Pattern.LOOP, Pattern.DIFF_PERIODIC]
            )
            load = self.add_load(table, pattern, key, system, {SNAPSHOT: dice.choice([DATE, DATE, TIMESTAMP, MOMENT])})
            load = replace(load, snapshot=SNAPSHOT)
            if pattern.periodic:
                fills = dice.chance(0.5)
                start = self.first_day - timedelta(days=dice.randint(0, 8))
                load = replace(
                    load,
                    synchronize_days=dice.choice([0, 1, 1, 2, 3, 7]),
                    loop_increment=dice.choice([1, 2, 30]) if fills or pattern == Pattern.LOOP else 1,
                    full_reload_when_partition_empty=fills,
                    full_reload_start_date=start if fills and dice.chance(0.4) else None,
                )
            self.loads[-1] = load

    def add_plain(self) -> None:
        dice = self.dice
        pattern = dice.choice([Pattern.FULL, Pattern.MERGE, Pattern.MERGE, Pattern.INCREMENTAL, Pattern.INCREMENTAL])
        key = {} if pattern == Pattern.FULL or (pattern == Pattern.INCREMENTAL and dice.chance(0.4)) else self.key()
        extra = self.growing() if pattern == Pattern.INCREMENTAL else {}
        columns = self.columns(key | extra, referencing=0.0)
        table = self.add_table(Table("PLAIN", "plain", tuple(columns)))
        load = self.add_load(table, pattern, key, extra=extra)
        if key and dice.chance(0.3):
            self.add_dimension_from(table, key)
        if pattern == Pattern.FULL:
            self.loads[-1] = replace(load, replacement=dice.choice(["truncate", "partition-switching", "renaming"]))


def random_project(dice: Dice, first_day: date) -> Project:
    designer = Designer(dice, first_day)
    for _ in range(dice.choice([1, 1, 2])):
        dice.mostly(designer.add_dimension, designer.add_dated_dimension, rarely=0.15)()
    for _ in range(dice.choice([1, 1, 2])):
        dice.choice(
            [designer.add_fact] * 8 + [designer.add_plain] * 4 + [designer.add_vault, designer.add_historical]
        )()
    return Project(tuple(designer.tables), tuple(designer.loads), dice.choice(ZONES))
