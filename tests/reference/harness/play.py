"""Plays a history on the model and on each database, and compares them after every step."""

import json
import os
import subprocess
import tempfile
from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

from generator.history import History, Night, Step, Undo
from harness.contents import Contents, by_natural_keys, differing, expected_contents, key_in, stored_contents
from harness.databases import Database
from harness.files import Json, option_words, write_data, write_project
from model.lifetime import Model
from model.project import Project
from model.run import Outcome
from model.values import PII_KEY
from model.warehouse import Key

PARTS_OF_READ = ["deduplicated", "quarantined", "ignored", "inserted", "updated", "unchanged", "announced"]
COUNTS = ["read", *PARTS_OF_READ, "deleted", "orphans", "repaired"]


class Disagreement(Exception):
    """The subject is the same for a history and for a smaller one with the same fault."""

    def __init__(self, subject: str, details: object):
        super().__init__(f"{subject}\n{details}")
        self.subject = subject


def compare_contents(subject: str, names: tuple[str, str], ours: Contents, theirs: Contents) -> None:
    for table, records in ours.items():
        only = differing(records, theirs[table])
        if any(only):
            lines = [f"  only {name}: {line}" for name, lines in zip(names, only) for line in lines[:2]]
            raise Disagreement(f"{subject}: rows of {table}", "\n".join(lines))


def told(report: Json) -> list[Json]:
    """What a test and its run must have in common."""
    return [
        {key: load[key] for key in ["name", "status", "warnings", "error", "stoppedByGuard", "rounded", *COUNTS]}
        for load in report["loads"]
    ]


@dataclass
class Engine:
    """The executable with a project folder and a warehouse."""

    executable: Path
    database: Database
    folder: Path
    connection: Json
    # Every surrogate key that a Dimension ever had.
    members: dict[tuple[str, int], Key] = field(default_factory=dict)

    def command(self, name: str, *arguments: str) -> Json:
        environment = os.environ | {"STARWRIGHT_PII_KEY": PII_KEY, "XDG_DATA_HOME": str(self.folder)}
        done = subprocess.run(
            [self.executable, name, self.folder, "--json", *arguments],
            env=environment,
            capture_output=True,
            text=True,
            timeout=300,
        )
        if done.returncode not in (0, 1):
            raise Disagreement(
                f"{self.database.name}: {name} ends with {done.returncode}: {done.stderr[:30]}", done.stderr
            )
        report: Json = json.loads(done.stdout)
        if (done.returncode == 0) != (report["status"] == "succeeded"):
            raise Disagreement(f"{self.database.name}: exit status of {name}", report)
        return report

    def succeed(self, name: str, *arguments: str) -> None:
        report = self.command(name, *arguments)
        if report["status"] != "succeeded":
            raise Disagreement(f"{self.database.name}: {name} fails", report["problems"])

    def night(self, project: Project, night: Night) -> Json:
        write_data(self.folder, project, night.files)
        options = night.options
        arguments = [*options.only, "--now", options.clock.isoformat(), *option_words(options)]
        test, report = self.command("test", *arguments), self.command("run", *arguments)
        for tested, ran in zip(told(test), told(report), strict=True):
            if tested != ran:
                raise Disagreement(
                    f"{self.database.name}: test and run of {ran['name']}",
                    {key: (tested[key], ran[key]) for key in ran if tested[key] != ran[key]},
                )
        return report

    def check_keys(self, project: Project, stored: Contents) -> None:
        for table in project.tables:
            if table.kind != "dimension":
                continue
            keys = {key_in(record): record["surrogate_key"] for record in stored[table.name]}
            for record in stored[table.name] + stored.get(f"{table.name}_History", []):
                key, surrogate = key_in(record), record["surrogate_key"]
                if keys.get(key) != surrogate or self.members.setdefault((table.name, surrogate), key) != key:
                    raise Disagreement(f"{self.database.name}: a key of {table.name} is used twice", record)


def modelled_counts(project: Project, name: str) -> list[str]:
    """The manual leaves open what a corrected version counts as, and which of a vault's orphans are counted."""
    load = next(load for load in project.loads if load.name == name)
    if load.valid_from:
        return ["read", "quarantined"]
    return [count for count in COUNTS if count != "orphans" or not project.table(load.into).in_vault]


def compare_outcomes(name: str, project: Project, outcomes: dict[str, Outcome], report: Json) -> None:
    loads = {load["name"]: load for load in report["loads"]}
    if loads.keys() != outcomes.keys():
        raise Disagreement(f"{name}: the Loads that ran", report)
    for load_name, outcome in outcomes.items():
        load = loads[load_name]
        if (load["status"], load["stoppedByGuard"]) != (outcome.status, outcome.stopped_by_guard):
            raise Disagreement(
                f"{name}: {load_name} {load['status']}, in the model {outcome.status} {outcome.reason[-20:]}",
                load["error"],
            )
        if outcome.status != "succeeded":
            continue
        if load["read"] != sum(load[part] for part in PARTS_OF_READ):
            raise Disagreement(f"{name}: the counts of {load_name} do not add up", load)
        wrong = [
            f"{count} {load[count]}, in the model {outcome.counts[count]}"
            for count in modelled_counts(project, load_name)
            if load[count] != outcome.counts[count]
        ]
        if wrong:
            raise Disagreement(f"{name}: counts of {load_name}", "; ".join(wrong) + f"\n{load['warnings']}")


def compare_warehouses(model: Model, engines: list[Engine]) -> None:
    project = model.project
    stored = [stored_contents(project, engine.database) for engine in engines]
    for engine, contents in zip(engines, stored):
        name = engine.database.name
        compare_contents(
            name, ("the model", name), expected_contents(project, model.warehouse), by_natural_keys(project, contents)
        )
        engine.check_keys(project, contents)
    if len(stored) == 2:
        compare_contents("both", (engines[0].database.name, engines[1].database.name), *stored)


def take_step(step: Step, model: Model, engines: list[Engine]) -> Counter[str]:
    seen = Counter([type(step).__name__.lower() + "s"])
    if isinstance(step, Night):
        reports = [engine.night(model.project, step) for engine in engines]
        outcomes = model.run(step.files, step.options, reports[0]["processId"])
        for engine, report in zip(engines, reports):
            compare_outcomes(engine.database.name, model.project, outcomes, report)
        seen = sum((o.counts + Counter([f"loads {o.status}"]) for o in outcomes.values()), seen)
    elif isinstance(step, Undo):
        model.undo()
        for engine in engines:
            engine.succeed("undo")
    else:
        model.change(step)
        for engine in engines:
            write_project(engine.folder, model.project, engine.connection)
        if step.left_to_the_run:
            return seen
        for engine in engines:
            engine.succeed("deploy", "--allow-data-loss")
    compare_warehouses(model, engines)
    return seen


def play(history: History, executable: Path, databases: list[Database]) -> Counter[str]:
    """Raises the first Disagreement, or returns how often each thing happened."""
    with ExitStack() as stack:
        engines = []
        for database in databases:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            engines.append(Engine(executable, database, folder, database.start(folder)))
            write_project(folder, history.project, engines[-1].connection)
        model = Model(history.project)
        seen = [take_step(step, model, engines) for step in history.steps]
    return sum(seen, Counter())
