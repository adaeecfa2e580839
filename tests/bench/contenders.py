"""Runs one contender's steps in a folder of its own, and keeps the states they leave."""

import os
import shutil
import subprocess
import time
from abc import ABC, abstractmethod
from pathlib import Path
from typing import NamedTuple

from digests import Check, Digest, digest
from workloads import DEFAULT_INPUTS, Step

BENCH = Path(__file__).resolve().parent
WAREHOUSE_FILES = "warehouse.*"  # the database, and its log if one is left
SHELL_OPTIONS = {"sqlite": (), "duckdb": ("-storage-version", "latest")}  # its newest format is written faster


class BenchmarkError(Exception):
    pass


class Refusal(BenchmarkError):
    """Starwright declined a step before it began, in the words that this holds."""


class Measurement(NamedTuple):
    seconds: float
    mib: float
    cpu: float = 0  # seconds, a server's included


class Shell(NamedTuple):
    """A database's command-line shell, opened on the warehouse."""

    engine: str
    program: str

    def command(self, sql: str, *options: str) -> list[str]:
        always = ("-init", os.devnull, "-batch", "-bail", *SHELL_OPTIONS[self.engine])
        return [self.program, *always, *options, f"warehouse.{self.engine}", sql]


def measure(command: list[str], folder: Path, refusal_status: int | None) -> Measurement:
    log_path = folder / "output.log"
    with log_path.open("wb") as log:
        started = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        output = log_path.read_text(errors="replace")[-2000:]
        if process.returncode == refusal_status:
            raise Refusal(" ".join(output.split()))
        raise BenchmarkError(f"{' '.join(command)} ended with status {process.returncode}\n{output}")
    return Measurement(seconds, usage.ru_maxrss / 1024, usage.ru_utime + usage.ru_stime)


def copy_warehouse(source: Path, target: Path) -> None:
    """Synced, so that the run that follows does not pay for writing the copy."""
    for old in target.glob(WAREHOUSE_FILES):
        old.unlink()
    for file in source.glob(WAREHOUSE_FILES):
        with Path(shutil.copy(file, target)).open("rb") as copy:
            os.fsync(copy.fileno())


class Contender(ABC):
    refusal_status: int | None = None
    shell: Shell  # for a warehouse that is a file

    def __init__(self, name: str, template: Path, scratch: Path) -> None:
        self.name = name
        self.data = scratch / "data"
        self.states = scratch / name / "states"
        self.folder = scratch / name / "work"
        shutil.copytree(template, self.folder, ignore=shutil.ignore_patterns("data", WAREHOUSE_FILES))
        (self.folder / "data").mkdir()

    @abstractmethod
    def command(self, step: Step) -> list[str]: ...

    def restore(self, state: Path | None) -> None:
        if state is not None:
            copy_warehouse(state, self.folder)

    def save(self, state: Path) -> None:
        copy_warehouse(self.folder, state)

    def measure(self, step: Step) -> Measurement:
        return measure(self.command(step), self.folder, self.refusal_status)

    def listing(self, check: Check) -> list[str]:
        """The command that prints a check's rows."""
        return self.shell.command(check.query, "-list", "-noheader", "-nullvalue", "<null>")

    def run(self, step: Step) -> Measurement:
        """Starts from a fresh copy of the state that the step before it left."""
        self.restore(step.after and self.state_after(step.after))
        for name, generated in (DEFAULT_INPUTS | dict(step.inputs)).items():
            link = self.folder / "data" / name
            link.unlink(missing_ok=True)
            link.hardlink_to(self.data / generated)
        return self.measure(step)

    def state_after(self, step: Step) -> Path:
        state = self.states / step.name
        if not state.exists():
            self.run(step)
            state.mkdir(parents=True)
            self.save(state)
        return state

    def digest(self, check: Check) -> Digest:
        """Of the warehouse as the latest run left it."""
        command = self.listing(check)
        with subprocess.Popen(command, cwd=self.folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as process:
            result = digest(process.stdout or ())
        if process.returncode != 0:
            raise BenchmarkError(f"cannot read {check.table} in the warehouse of {self.name}")
        return result


class Baseline(Contender):
    def __init__(self, name: str, program: str, scratch: Path) -> None:
        super().__init__(name, BENCH / "baseline" / name, scratch)
        self.shell = Shell(name, program)

    def command(self, step: Step) -> list[str]:
        return self.shell.command(f".read {step.script}")


class Starwright(Contender):
    refusal_status = 2

    def __init__(self, program: str, sqlite: str, scratch: Path) -> None:
        super().__init__("starwright", BENCH / "project", scratch)
        self.shell = Shell("sqlite", sqlite)
        self.program = program

    def command(self, step: Step) -> list[str]:
        verb, *arguments = step.command
        return [self.program, verb, str(self.folder), *arguments]
