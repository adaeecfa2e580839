"""A run: its Loads in dependency order, each all or nothing."""

from collections import Counter
from dataclasses import dataclass, field

from model.chain import run_chain
from model.project import Load, Options, Project
from model.warehouse import Warehouse
from model.work import Files, GuardTrips, LoadFails, Work


@dataclass
class Outcome:
    status: str
    counts: Counter[str] = field(default_factory=Counter)
    reason: str = ""
    stopped_by_guard: bool = False


def turn(load: Load) -> int:
    return 0 if load.pattern.inserts else 1 if load.pattern.updates else 2


def depends(project: Project, load: Load, earlier: Load) -> bool:
    table = project.table(load.into)
    if earlier.into == load.into:
        return earlier.source_system == load.source_system and turn(earlier) < turn(load)
    return earlier.into in [
        load.source.name,
        table.parent,
        *[c.references for c in table.columns if c.id not in load.unmapped],
    ]


def run(
    warehouse: Warehouse, project: Project, files: Files, options: Options, process: int
) -> tuple[Warehouse, dict[str, Outcome]]:
    """Leaves the given warehouse as it is."""
    outcomes: dict[str, Outcome] = {}
    broken: list[Load] = []
    for table in project.tables:
        for load in sorted(project.loads_into(table.name), key=lambda load: (turn(load), load.name)):
            if options.only and load.name not in options.only:
                continue
            if any(depends(project, load, earlier) for earlier in broken):
                outcomes[load.name] = Outcome("skipped")
                broken.append(load)
                continue
            work = Work(project, load, files, options, process, warehouse.copy())
            try:
                run_chain(work)
            except LoadFails as failure:
                outcomes[load.name] = Outcome("failed", Counter(), str(failure), isinstance(failure, GuardTrips))
                broken.append(load)
            else:
                outcomes[load.name] = Outcome("succeeded", work.counts)
                warehouse = work.warehouse
    return warehouse, outcomes
