#!/usr/bin/env python3
"""Time Starwright and hand-written psql scripts on the same loads into PostgreSQL, and check that their tables agree.

It needs the throw-away server that `./dev bench postgres` starts.
"""

import argparse
import json
import os
import re
import subprocess
import time
from pathlib import Path

import compare
from contenders import BENCH, BenchmarkError, Contender, Measurement, Starwright
from digests import Check
from workloads import Step


class Server:
    def __init__(self) -> None:
        self.address = os.environ["STARWRIGHT_TEST_POSTGRES"]
        self.settings = dict(setting.split("=") for setting in self.address.split(";"))
        os.environ["PGPASSWORD"] = os.environ["STARWRIGHT_TEST_POSTGRES_PASSWORD"]
        self.pid = int(self.execute("SELECT pg_read_file('postmaster.pid')").split()[0])
        lasting = "SELECT pid FROM pg_stat_activity WHERE backend_type <> 'client backend'"
        self.lasting = set(self.execute(lasting).split())

    def psql(self, database: str, *arguments: str) -> list[str]:
        login = ("-h", self.settings["Server"], "-p", self.settings["Port"], "-U", self.settings["Uid"])
        return ["psql", "-XqAt", "-v", "ON_ERROR_STOP=1", *login, *arguments, database]

    def execute(self, sql: str, database: str = "postgres") -> str:
        done = subprocess.run(self.psql(database, "-c", sql), capture_output=True, text=True, check=False)
        if done.returncode != 0:
            raise BenchmarkError(f"{sql}: {done.stderr}")
        return done.stdout

    def copy(self, template: str, database: str) -> None:
        """It ends with a checkpoint, so every run starts with nothing left to write."""
        self.execute(f'DROP DATABASE IF EXISTS "{database}"')
        self.execute(f'CREATE DATABASE "{database}" TEMPLATE "{template}" STRATEGY FILE_COPY')

    def cpu_seconds(self) -> float:
        """Of the processes that served sessions, which count once they have ended."""
        while set(Path(f"/proc/{self.pid}/task/{self.pid}/children").read_text().split()) - self.lasting:
            time.sleep(0.02)
        fields = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


class OnServer(Contender):
    """Its warehouse, and each of its states, is a database."""

    server: Server

    def restore(self, state: Path | None) -> None:
        self.server.copy(f"{self.name} {state.name}" if state else "template0", self.name)

    def save(self, state: Path) -> None:
        # Autovacuum would have done this by the next night.
        self.server.execute("VACUUM ANALYZE", self.name)
        self.server.copy(self.name, f"{self.name} {state.name}")

    def measure(self, step: Step) -> Measurement:
        before = self.server.cpu_seconds()
        own = super().measure(step)
        return own._replace(cpu=own.cpu + self.server.cpu_seconds() - before)

    def listing(self, check: Check) -> list[str]:
        query = re.sub(r"\b(PSA|DWH)_", r"\1.", check.query).replace("ids <> '[]'", "ids::text NOT IN ('[]', '{}')")
        return self.server.psql(self.name, "-c", f"COPY ({query}) TO STDOUT")


class Psql(OnServer):
    def __init__(self, server: Server, scratch: Path) -> None:
        super().__init__("psql", BENCH / "baseline" / "postgres", scratch)
        self.server = server

    def command(self, step: Step) -> list[str]:
        return self.server.psql(self.name, "-f", step.script)


class StarwrightOnServer(OnServer, Starwright):
    def __init__(self, server: Server, program: str, scratch: Path) -> None:
        super().__init__(program, "sqlite3", scratch)
        self.server = server
        path = self.folder / "starwright.json"
        settings = json.loads(path.read_text())
        settings["connections"]["warehouse"] = {
            "driver": "odbc",
            "connectionString": f"{server.address};Database={self.name}",
            "passwordVariable": "STARWRIGHT_TEST_POSTGRES_PASSWORD",
        }
        path.write_text(json.dumps(settings))


def make_contenders(options: argparse.Namespace, scratch: Path) -> list[Contender]:
    server = Server()
    ours = [StarwrightOnServer(server, options.starwright, scratch)] if options.starwright else []
    return [*ours, Psql(server, scratch)]


if __name__ == "__main__":
    compare.main(argparse.ArgumentParser(description=__doc__), make_contenders)
