"""Types and values: what fits a column, and how it is spelled."""

import hashlib
import hmac
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from decimal import ROUND_HALF_UP, Decimal
from zoneinfo import ZoneInfo

PII_KEY = "a key for made-up people"


@dataclass(frozen=True)
class Type:
    kind: str
    precision: int = 0
    scale: int = 0

    def __str__(self) -> str:
        return f"decimal({self.precision},{self.scale})" if self.kind == "decimal" else self.kind


TEXT, INTEGER, REAL, BOOLEAN = Type("text"), Type("integer"), Type("real"), Type("boolean")
DATE, TIMESTAMP, MOMENT, BINARY = Type("date"), Type("timestamp"), Type("timestamptz"), Type("binary")


@dataclass(frozen=True)
class Unfit:
    """Text in a file that is no value of its column's type."""

    text: str


# A timestamp is a naive datetime, and a timestamptz one in UTC.
Value = None | bool | int | float | Decimal | str | bytes | date | datetime
Cell = Value | Unfit
Cells = dict[str, Cell]


def spelled(value: object) -> str:
    match value:
        case bool():
            return "true" if value else "false"
        case float():
            return spelled(Decimal(repr(value)))
        case Decimal():
            return f"{value.normalize():f}" if value else "0"
        case datetime():
            return value.replace(tzinfo=None).isoformat(" ")
        case bytes():
            return value.hex()
    return str(value)


def escaped(text: str) -> str:
    return text.replace("\\", "\\\\").replace("|", "\\|")


def joined(values: Iterable[object]) -> str:
    parts = [spelled(value) for value in values]
    return parts[0] if len(parts) == 1 else "|".join(map(escaped, parts))


def token(value: object) -> str | None:
    return None if value is None else hmac.new(PII_KEY.encode(), spelled(value).encode(), "sha256").hexdigest()


def derived_key(system: str, source_id: str) -> int:
    digest = hashlib.sha256(f"{escaped(system)}|{source_id}".encode()).digest()
    return int.from_bytes(digest[:8], "big") & (2**63 - 1)


def fitted(cell: Cell, target: Type) -> Cell:
    """A Source's cell as a Table's column takes it."""
    if cell is None or isinstance(cell, Unfit):
        return cell
    if target == TEXT:
        return spelled(cell)
    if target.kind == "decimal":
        assert isinstance(cell, int | Decimal)
        rounded = Decimal(cell).quantize(Decimal(1).scaleb(-target.scale), ROUND_HALF_UP)
        return rounded if abs(rounded) < 10 ** (target.precision - target.scale) else Unfit(spelled(cell))
    return cell


def day_of(value: date, zone: ZoneInfo) -> date:
    if not isinstance(value, datetime):
        return value
    return (value.astimezone(zone) if value.tzinfo else value).date()


def moment_of(value: date, zone: ZoneInfo, time_of_day: time = time.min) -> datetime:
    """Of a time that the clocks repeat, the later is meant."""
    if not isinstance(value, datetime):
        value = datetime.combine(value, time_of_day)
    return (value if value.tzinfo else value.replace(tzinfo=zone, fold=1)).astimezone(UTC)
