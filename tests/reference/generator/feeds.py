"""A source system that changes from night to night, and the files that it delivers."""

from datetime import UTC, date, datetime, time, timedelta

from generator.dice import Dice, Size
from generator.projects import GROWING, LONG, SCORE, SINCE, SNAPSHOT
from model.project import BEGINS, BY, ENDS, MAPPED_KEY, OPERATION, Load, Pattern, Project
from model.values import DATE, INTEGER, TIMESTAMP, Cell, Cells, Type, Unfit, Value, day_of, derived_key, joined
from model.work import Files

# The keys that each Table's Loads, and the references to it, draw from.
Keys = dict[str, list[tuple[Value, ...]]]
LONG_TEXTS = "y" * 400_000, "y" * 399_999 + "z"


def random_keys(dice: Dice, project: Project) -> Keys:
    keys: Keys = {}
    for load in project.loads:
        types = [load.source.columns[name] for name in load.source_id]
        count = {Size.MANY_ROWS: 3000, Size.LONG_TEXTS: 200}.get(dice.size, dice.choice([4, 8, 8, 16, 50]))
        drawn = [tuple(map(dice.key_part, types)) for _ in range(count)]
        keys.setdefault(load.into, keys.get(project.table(load.into).parent or "") or list(dict.fromkeys(drawn)))
    return keys


class Feed:
    def __init__(self, dice: Dice, project: Project, load: Load, keys: Keys, clock: datetime):
        self.dice, self.project, self.load, self.keys, self.clock = dice, project, load, keys, clock
        self.table = project.table(load.into)
        self.start = BEGINS if load.historized else SINCE
        self.counter = 0
        self.rows: list[Cells] = []
        self.taken: set[object] = set()
        self.gone: list[Cells] = []
        # A Load that would fail on a flaw meets few, or it would never get anywhere.
        self.flaws = dice.choice([0.0, 0.05, 0.15]) if load.bad_rows == "quarantine" else dice.choice([0.0, 0.0, 0.01])
        if dice.size != Size.SMALL:
            self.flaws /= 100
        for _ in range(len(keys[load.into]) if load.source_id else 8):
            self.add_row(age=8)

    def when(self, type: Type, days_ago: int) -> Value:
        day = day_of(self.clock, self.project.zone) - timedelta(days=days_ago)
        if type == DATE:
            return day
        local = datetime.combine(day, self.dice.choice([time.min, time(0, 30), time(5), time(12), time.max]))
        return local if type == TIMESTAMP else local.replace(tzinfo=self.project.zone).astimezone(UTC)

    def cell(self, name: str, age: int = 2) -> Cell:
        dice, type = self.dice, self.load.source.columns[name]
        if name == SCORE:
            return dice.mostly(dice.randint(0, 12), None, 18, 19, rarely=0.02)
        if name == OPERATION:
            return dice.choice(["U", "U", None, "d"])
        if name == BY:
            return dice.mostly(dice.randint(0, 50), None, rarely=0.1)
        if name == GROWING and type == INTEGER:
            self.counter += dice.choice([0, 1, 1, 2])
            return self.counter - dice.mostly(0, 2, 5, rarely=0.15)
        if name == GROWING:
            return self.when(type, dice.mostly(0, 1, 1, age, -1, -9000))
        if name == SINCE:
            return self.when(type, dice.randint(0, 6))
        if name == SNAPSHOT:
            return self.when(type, dice.mostly(dice.randint(0, age), -1, 5, 40, rarely=0.15))
        if name == LONG:
            return LONG_TEXTS[dice.chance(0.5)]
        if name in (BEGINS, ENDS):
            return (
                self.when(DATE, dice.randint(-2, 6))
                if name == BEGINS or dice.chance(0.4)
                else dice.mostly(date.max, None)
            )
        required = any(column.required for column in self.table.columns if column.id == name)
        return None if not required and dice.chance(0.15) else dice.value(type)

    def set_references(self, row: Cells) -> None:
        for lookup in self.load.lookups:
            dimension = next(column.references for column in self.table.columns if column.id == lookup.column)
            row.update(zip(lookup.inputs, self.dice.choice(self.keys[str(dimension)])))
            if self.dice.chance(0.1):
                row[self.dice.choice(lookup.inputs)] = None

    def identity(self, row: Cells) -> object:
        snapshot = row.get(SNAPSHOT)
        day = day_of(snapshot, self.project.zone) if isinstance(snapshot, date) else None
        return (
            *[row[name] for name in self.load.source_id],
            self.table.one_row_per_source_id or day,
            row.get(self.start),
        )

    def offer(self, row: Cells) -> None:
        if not self.load.source_id or self.identity(row) not in self.taken:
            self.rows.append(row)
            self.taken.add(self.identity(row))

    def add_row(self, age: int) -> None:
        key = self.dice.choice(self.keys[self.load.into])
        row = {name: self.cell(name, age) for name in self.load.source.columns} | dict(zip(self.load.source_id, key))
        if MAPPED_KEY in row:
            row[MAPPED_KEY] = derived_key(self.load.source_system, joined(key)) % 10**8 + 1
        self.set_references(row)
        self.offer(row)

    def changed(self, row: Cells) -> Cells:
        row = dict(row)
        names = [name for name in row if name[0] == "v" or name in (SCORE, SNAPSHOT)]
        for name in self.dice.sample(names, self.dice.randint(0, min(2, len(names)))) + [GROWING, BY]:
            if name in row:
                row[name] = self.cell(name)
        if self.dice.chance(0.3):
            self.set_references(row)
        return row

    def advance(self, clock: datetime) -> list[Cells]:
        """Returns the rows that were removed."""
        dice, self.clock = self.dice, clock
        loss = dice.mostly(0.1, 0.0, 0.0, 0.6, rarely=0.4)
        before, self.rows, self.taken, removed = self.rows, [], set(), []
        for row in before:
            if dice.chance(loss):
                removed.append(row)
            else:
                self.offer(self.changed(row) if dice.chance(0.25) else row)
        for row in before if self.start in self.load.source.columns else []:
            if dice.chance(0.3):
                self.offer(self.changed(row) | {self.start: self.cell(self.start)})
        for row in self.gone:
            if dice.chance(0.25):
                self.offer(dice.choice([row, self.changed(row)]))
        self.gone += removed
        for _ in range(dice.randint(0, 4)):
            self.add_row(age=2)
        return removed

    def flawed(self, row: Cells) -> Cells:
        name = self.dice.choice([name for name in row if name not in (BY, OPERATION, MAPPED_KEY, BEGINS, ENDS)])
        if name in (GROWING, SNAPSHOT) and self.load.source.in_database:
            # The database would sort text such as 2026-02-30 among the days, and perhaps leave it out.
            return row | {name: self.dice.mostly(Unfit("never"), None)}
        return row | {name: self.dice.mostly(self.dice.unfit(self.load.source.columns[name]), None)}

    def deliver(self, clock: datetime) -> Files:
        dice, load = self.dice, self.load
        removed = self.advance(clock)
        file = list(self.rows)
        if load.indicator:
            announced = [self.changed(row) | {OPERATION: "D"} for row in removed]
            file += [row for row in announced if self.identity(row) not in self.taken]
        if not load.deletes_missing_keys or load.keys_from:
            file = dice.mostly(file, [row for row in file if dice.chance(0.5)])
        repeats = (
            0.2
            if load.deduplicate or not load.source_id or load.pattern == Pattern.VAULT_KEYS
            else dice.mostly(0.0, 0.1, rarely=0.03)
        )
        file += [
            self.changed(row) if load.deduplicate == "latest" and dice.chance(0.8) else row
            for row in file
            if dice.chance(repeats)
        ]
        file = [self.flawed(row) if dice.chance(self.flaws) else row for row in file]
        if dice.chance(0.6):
            dice.shuffle(file)
        files: Files = {load.source.name: [] if dice.chance(0.03) else file}
        if load.keys_from:
            files[load.keys_from.name] = [{name: row[name] for name in load.keys_from.columns} for row in self.rows]
        return files
