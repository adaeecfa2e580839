"""What a warehouse holds. Surrogate keys are the engine's to choose, so a row goes by its natural key."""

import pickle
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from typing import Any, NamedTuple, cast

from model.values import Cells

BEGINNING = datetime(1900, 1, 1, tzinfo=UTC)
END = datetime(9999, 12, 31, tzinfo=UTC)


class Key(NamedTuple):
    system: str
    source_id: str
    # A Fact's day, or the start of a version that the input dates.
    day: date | None = None


class Member(NamedTuple):
    """The value of a reference. None stands for key 0."""

    key: Key
    valid_from: datetime | None = None


class Wanted(NamedTuple):
    """What a reference looks for."""

    key: Key
    parts: tuple[Any, ...]
    as_of: datetime | None


Values = dict[str, Any]


@dataclass
class Version:
    valid_from: datetime
    values: Values
    deleted: bool
    process: int


@dataclass
class Row:
    values: Values
    inserted_by: int
    day: date | None = None
    updated_by: list[int] = field(default_factory=list)
    deleted: bool = False
    placeholder: bool = False
    orphans: dict[str, Wanted] = field(default_factory=dict)
    versions: list[Version] = field(default_factory=list)
    # All that a multi-version Load was told of the key, by its start.
    stated: dict[datetime, Version] = field(default_factory=dict)

    def touch(self, process: int) -> None:
        if process not in self.updated_by:
            self.updated_by.append(process)


@dataclass(eq=False)
class Incoming:
    """A row of the input on its way through the chain. Without a key, it has none or none that can be read."""

    cells: Cells
    values: Values
    key: Key | None
    day: date | None
    bad: bool
    announces: bool
    orphans: dict[str, Wanted] = field(default_factory=dict)
    awaits_member: bool = False


def by_key(rows: list[Incoming]) -> dict[Key | None, list[Incoming]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row.key].append(row)
    return groups


@dataclass
class Memory:
    """What a Load keeps between runs."""

    last_night: date | None = None
    watermark: Any = None
    quarantine: list[Incoming] = field(default_factory=list)


@dataclass
class Warehouse:
    tables: dict[str, dict[Key, Row]] = field(default_factory=lambda: defaultdict(dict))
    loads: dict[str, Memory] = field(default_factory=lambda: defaultdict(Memory))

    def copy(self) -> "Warehouse":
        return cast(Warehouse, pickle.loads(pickle.dumps(self)))
