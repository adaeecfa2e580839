"""Which rows a run reads: a periodic Load's window, and an incremental one's watermark."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Any

from model.source import readable
from model.values import day_of, moment_of
from model.warehouse import Incoming
from model.work import Work

DAY = timedelta(days=1)


@dataclass
class Window:
    first: date = date.min
    last: date = date.max
    # The days before it are reached only by catching up on missed nights, and left alone unless they are filled.
    usual_first: date = date.min
    filled: frozenset[date | None] = frozenset()

    def covers(self, day: date | None) -> bool:
        return day is None or self.first <= day <= self.last

    def replaces(self, day: date | None) -> bool:
        return day is None or (self.covers(day) and (day >= self.usual_first or day in self.filled))

    def filled_by(self, rows: list[Incoming]) -> "Window":
        return replace(self, filled=frozenset(row.day for row in rows))


def period(day: date, snapshot: str) -> tuple[date, date]:
    if snapshot == "year":
        return date(day.year, 1, 1), date(day.year, 12, 31)
    if snapshot == "month":
        return day.replace(day=1), (day.replace(day=28) + 4 * DAY).replace(day=1) - DAY
    return day, day


def window_of(work: Work) -> Window:
    load, options, snapshot = work.load, work.options, work.table.snapshot
    if not load.pattern.periodic:
        return Window()
    if options.days:
        return Window(*options.days)
    today = day_of(options.clock, work.project.zone)
    back = (options.synchronize_days or load.synchronize_days) * DAY
    usual = period(today - back, snapshot)[0]
    first = usual
    if work.memory.last_night and work.memory.last_night + DAY < today:
        first = min(first, period(work.memory.last_night + DAY - load.synchronize_days * DAY, snapshot)[0])
    if load.full_reload_when_partition_empty and not work.owned:
        start = load.full_reload_start_date
        first = usual = min(first, period(start, snapshot)[0]) if start else date.min
    return Window(first, period(today, snapshot)[1], usual)


def note_night(work: Work) -> None:
    if work.load.pattern.periodic and not work.options.days:
        work.memory.last_night = max(day_of(work.options.clock, work.project.zone), work.memory.last_night or date.min)


def past_watermark(work: Work, value: Any) -> bool:
    watermark = work.memory.watermark
    if watermark is None or work.options.reread or not readable(value):
        return True
    unit: Any = DAY if isinstance(watermark, date) else 1
    return bool(value >= watermark - work.load.look_back * unit)


def move_watermark(work: Work, read: list[Incoming], loaded: list[Incoming]) -> None:
    column = work.load.incremental_column
    if not column:
        return

    def is_future(value: Any) -> bool:
        return isinstance(value, date) and moment_of(value, work.project.zone) > work.options.clock

    waiting = work.memory.quarantine
    if any(not readable(row.cells[column]) or row not in work.set_aside for row in waiting):
        return
    values: list[Any] = [row.cells[column] for row in (loaded if work.set_aside else read)]
    values = [value for value in values if not is_future(value)]
    if work.memory.watermark is not None and not work.options.reread:
        values.append(work.memory.watermark)
    if values:
        work.memory.watermark = min([max(values), *[row.cells[column] for row in waiting]])
