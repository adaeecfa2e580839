"""Random histories: nights that are missed, repeated or early, across changes of month, year and daylight saving."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

from generator.changes import held_back, random_change
from generator.dice import Dice, Size
from generator.feeds import Feed, random_keys
from generator.history import History, Night, Step, Undo
from generator.projects import random_project
from model.changes import changed_project
from model.project import Options, Project
from model.reach import period
from model.values import day_of
from model.work import Files

FIRST_DAYS = [(2026, 3, 6), (2026, 3, 27), (2026, 4, 2), (2026, 10, 23), (2026, 10, 30), (2026, 12, 29), (2028, 2, 26)]
GAPS = [timedelta(days=1)] * 10 + [
    timedelta(days=2),
    timedelta(days=4),
    timedelta(days=35),
    timedelta(hours=7),
    timedelta(0),
    timedelta(seconds=-30),
    timedelta(days=-2),
]


def random_options(dice: Dice, project: Project, clock: datetime) -> Options:
    only = tuple(load.name for load in project.loads if dice.chance(0.5)) if dice.chance(0.15) else ()
    loads = [load for load in project.loads if load.name in only or not only]
    periodic = [load for load in loads if load.pattern.periodic]
    options = Options(
        clock,
        only,
        override_guards=dice.chance(0.15),
        reread=any(load.incremental_column for load in loads) and dice.chance(0.1),
    )
    if periodic and dice.chance(0.08):
        return replace(options, synchronize_days=max(dice.randint(1, 6), *[load.loop_increment for load in periodic]))
    if periodic and dice.chance(0.12):
        last = day_of(clock, project.zone) - timedelta(days=dice.randint(-1, 4))
        first = last - timedelta(days=dice.randint(0, 5))
        snapshots = [project.table(load.into).snapshot for load in periodic]
        return replace(
            options, days=(min(period(first, s)[0] for s in snapshots), max(period(last, s)[1] for s in snapshots))
        )
    return options


def random_nights(dice: Dice, project: Project, clock: datetime) -> list[Night]:
    keys = random_keys(dice, project)
    feeds = [Feed(dice, project, load, keys, clock) for load in project.loads if not load.source.is_table]
    nights: list[Night] = []
    files: Files = {}
    for _ in range(dice.randint(3, 7) if dice.size == Size.SMALL else 3):
        if not files or dice.chance(0.9):
            files = {name: file for feed in feeds for name, file in feed.deliver(clock).items()}
        nights.append(Night(files, random_options(dice, project, clock)))
        clock += dice.choice(GAPS)
    return nights


def with_changes(dice: Dice, project: Project, nights: list[Night]) -> History:
    first, additions = held_back(dice, project)
    project = first
    steps: list[Step] = [nights[0]]
    for night in nights[1:]:
        while dice.chance(0.4) and (change := random_change(dice, project, additions)):
            steps.append(change)
            project = changed_project(project, change)
        steps.append(night)
    return History(first, tuple(steps))


def with_undo(dice: Dice, history: History) -> History:
    steps: list[Step] = []
    undoable = 0
    for step in history.steps:
        steps.append(step)
        undoable = undoable + 1 if isinstance(step, Night) else 0
        while undoable and dice.chance(0.3):
            steps.append(Undo())
            undoable -= 1
    return replace(history, steps=tuple(steps))


def random_history(seed: int) -> History:
    dice = Dice(seed)
    clock = datetime(*dice.choice(FIRST_DAYS), dice.choice([0, 1, 4, 11, 22, 23]), dice.choice([0, 30]), tzinfo=UTC)
    project = random_project(dice, clock.date())
    nights = random_nights(dice, project, clock)
    history = with_changes(dice, project, nights) if dice.chance(0.35) else History(project, tuple(nights))
    return with_undo(dice, history) if dice.chance(0.35) else history
