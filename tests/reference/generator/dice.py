"""Random choices, and values that are easy to confuse or to damage."""

from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from enum import Enum, auto
from random import Random
from typing import TypeVar

from model.values import BINARY, BOOLEAN, DATE, INTEGER, MOMENT, REAL, TEXT, TIMESTAMP, Type, Unfit, Value

T = TypeVar("T")

TEXTS = [
    "a",
    "A",
    "a ",
    " a",
    "",
    " ",
    "b",
    "a|b",
    "a\\|b",
    "|",
    "\\",
    "\\N",
    "a,b",
    "a;b",
    "a\tb",
    'say "a"',
    "'",
    "''",
    "\u00e9",
    "e\u0301",
    "\u00df",
    "ss",
    "\U0001f600",
    "1",
    "01",
    "1.0",
    "null",
    "Unknown",
    "%1",
    "?",
    "{a}",
    "a\nb",
    "a\r\nb",
    "x" * 300,
    "x" * 300 + "y",
]
INTEGERS = [0, 1, -1, 2, 10, 255, 256, 2**31, 2**32 + 1, 2**53, 2**53 + 1, 2**63 - 1, 2**63 - 2, -(2**63)]
REALS = [0.0, 1.0, -1.0, 0.1, 0.1 + 0.2, 0.3, 1e-7, 1e15, 1e22, 2.0**53, 5e-324, 1.7976931348623157e308, 1 / 3]
TIMES = [
    datetime(1, 1, 2),
    datetime(1899, 12, 31, 23, 59, 59),
    datetime(1970, 1, 1),
    datetime(2024, 2, 29, 12),
    datetime(2026, 3, 29, 2, 30),
    datetime(2026, 10, 25, 2, 30),
    datetime(2026, 3, 1),
    datetime(2026, 3, 1, 0, 0, 0, 1),
    datetime(2026, 3, 1, 0, 0, 0, 500000),
    datetime(9999, 12, 30, 23, 59, 59, 999999),
]
DATES = [date.min, date(1582, 10, 10), date(1969, 12, 31), date(2024, 2, 29), date(2026, 3, 1), date.max]
BLOBS = [b"\0", b"\0\0", b"a", b"a\0b", b"\xff\xfe", b"\\", b"'"]
UNFIT = {
    "integer": ["many", "1.5", "9223372036854775808"],
    "decimal": ["many", "1e30", "0.00000001"],
    "real": ["many", "1e999"],
    "boolean": ["maybe", "2"],
    "date": ["never", "2026-02-30", "2026-03-01 12:00:00"],
    "timestamp": ["never", "2026-03-01 25:00:00"],
    "timestamptz": ["never"],
    "binary": ["xyz", "abc"],
}
DECIMALS = [Type("decimal", 6, 2), Type("decimal", 15, 4), Type("decimal", 15, 0), Type("decimal", 8, 3)]
TYPES = [TEXT, TEXT, TEXT, INTEGER, INTEGER, REAL, BOOLEAN, DATE, TIMESTAMP, MOMENT, BINARY, *DECIMALS]


class Size(Enum):
    SMALL = auto()
    # More rows than the engine's batches hold.
    MANY_ROWS = auto()
    # More bytes than its least memory holds.
    LONG_TEXTS = auto()


class Dice(Random):
    def __init__(self, seed: int):
        super().__init__(seed)
        self.size = {20: Size.MANY_ROWS, 40: Size.LONG_TEXTS}.get(seed % 50, Size.SMALL)

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def mostly(self, usual: T, *others: T, rarely: float = 0.3) -> T:
        return self.choice(others) if self.chance(rarely) else usual

    def value(self, type: Type) -> Value:
        if type.kind == "decimal":
            most = 10**type.precision - 1
            units = self.choice([0, 1, 5, 10, 15, 25, 1005, 1500, 10**type.scale, most, self.randint(0, most)])
            return Decimal(units * self.choice([1, 1, -1])).scaleb(-type.scale)
        pools: dict[Type, list[Value]] = {
            TEXT: [*TEXTS],
            INTEGER: [*INTEGERS],
            REAL: [*REALS],
            BOOLEAN: [False, True],
            DATE: [*DATES],
            TIMESTAMP: [*TIMES],
            MOMENT: [time.replace(tzinfo=UTC) for time in TIMES],
            BINARY: [*BLOBS],
        }
        return self.choice(pools[type])

    def key_part(self, type: Type) -> Value:
        """There are enough of these to fill a table."""
        number = self.randrange(20_000 if self.size == Size.MANY_ROWS else 60)
        if self.chance(0.4):
            return self.value(type)
        if type == DATE:
            return date(2026, 1, 1) + timedelta(days=number)
        return f"k{number}" if type == TEXT else number if type == INTEGER else self.value(type)

    def unfit(self, type: Type) -> Unfit | None:
        return Unfit(self.choice(UNFIT[type.kind])) if type != TEXT else None
