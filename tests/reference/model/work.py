"""One Load at work in one run: what its steps share."""

from collections import Counter
from dataclasses import dataclass, field

from model.project import Column, Load, Options, Project, Table
from model.values import Cells
from model.warehouse import Incoming, Key, Memory, Row, Warehouse

Files = dict[str, list[Cells]]


class LoadFails(Exception):
    pass


class GuardTrips(LoadFails):
    pass


@dataclass
class Work:
    project: Project
    load: Load
    files: Files
    options: Options
    process: int
    warehouse: Warehouse
    counts: Counter[str] = field(default_factory=Counter)
    set_aside: list[Incoming] = field(default_factory=list)

    @property
    def table(self) -> Table:
        return self.project.table(self.load.into)

    @property
    def rows(self) -> dict[Key, Row]:
        return self.warehouse.tables[self.load.into]

    @property
    def owned(self) -> dict[Key, Row]:
        return {key: row for key, row in self.rows.items() if key.system in (self.load.source_system, "")}

    @property
    def memory(self) -> Memory:
        return self.warehouse.loads[self.load.name]

    @property
    def mapped(self) -> list[Column]:
        return [column for column in self.table.columns if column.id not in self.load.unmapped]

    def quarantine(self, rows: list[Incoming], refused: list[Incoming]) -> list[Incoming]:
        """Returns the rows that go on."""
        self.set_aside += refused
        self.counts["quarantined"] += len(refused)
        return [row for row in rows if row not in refused]
