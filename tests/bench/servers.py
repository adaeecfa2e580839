#!/usr/bin/env python3
"""Loads a million rows from PostgreSQL and from MariaDB, beside the time their own clients take to dump them.

    ./dev postgres ./dev mariadb tests/bench/servers.py build/starwright
"""

import argparse
import json
import os
import sqlite3
import subprocess
import sys
import tempfile
import time
import uuid
from pathlib import Path

MOST_MIB = 256
COLUMNS = "id bigint, name varchar(40), email varchar(80), city varchar(40), amount decimal(12,2), born date, changed {}"
VALUES = """n, concat('Customer ', n), concat(md5(concat(n)), '@example.com'), concat('Town ', mod(n, 977)),
    mod(n, 100000) / 100.0, DATE '1950-01-01' + {}, TIMESTAMP '2026-01-01 00:00:00.000001' + {}"""


class Server:
    def __init__(self, name: str):
        self.name = name
        self.variable = f"STARWRIGHT_TEST_{name.upper()}"
        self.address = os.environ[self.variable]
        self.port = dict(setting.split("=") for setting in self.address.split(";"))["Port"]
        self.database = f"bench_{uuid.uuid4().hex}"
        password = os.environ[f"{self.variable}_PASSWORD"]
        os.environ["PGPASSWORD" if name == "postgres" else "MYSQL_PWD"] = password

    def client(self, sql: str, is_in_database: bool = True) -> list[str]:
        if self.name == "postgres":
            database = self.database if is_in_database else "postgres"
            return ["psql", "-Xq", "-h127.0.0.1", f"-p{self.port}", "-Usw", database, "-c", sql]
        database = [self.database] if is_in_database else []
        return ["mariadb", "--no-defaults", "-BNq", "-h127.0.0.1", f"-P{self.port}", "-usw", *database, "-e", sql]

    def fill(self, rows: int) -> None:
        if self.name == "postgres":
            columns, values = COLUMNS.format("timestamp"), VALUES.format("mod(n, 20000)", "n * interval '1 second'")
            series = f"generate_series(1, {rows}) AS n"
        else:
            columns, values = COLUMNS.format("datetime(6)"), VALUES.format("INTERVAL mod(n, 20000) DAY", "INTERVAL n SECOND")
            series = f"(SELECT seq AS n FROM seq_1_to_{rows}) AS s"
        subprocess.run(self.client(f"""CREATE TABLE customers ({columns}, PRIMARY KEY (id));
            INSERT INTO customers SELECT {values} FROM {series};
            CREATE VIEW customers_view AS SELECT * FROM customers"""), check=True)

    def dump(self) -> list[str]:
        return self.client("COPY customers TO STDOUT" if self.name == "postgres" else "SELECT * FROM customers")


def measure(label: str, command: list[str]) -> float:
    """Prints a line of figures, and gives the peak memory. CPU time is the client's alone."""
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{label} failed.")
    mib = usage.ru_maxrss / 1024
    print(f"{label:<34}{time.perf_counter() - started:8.2f}{usage.ru_utime + usage.ru_stime:8.2f}{mib:8.0f}", flush=True)
    return mib


def load(starwright: str, server: Server, table: str, rows: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        project = Path(folder, "project")
        added = subprocess.run(
            [starwright, "add-source", project, table, "--json", "--connection", "erp", "--odbc",
             f"{server.address};Database={server.database}", "--password-variable", f"{server.variable}_PASSWORD"],
            check=True, stdout=subprocess.PIPE)
        source = json.loads(added.stdout)["sources"][0]
        objects = {"tables": {"name": "PSA.Customers", "columns": source["columns"]},
                   "loads": {"name": "Copy", "from": source["name"], "into": "PSA.Customers", "pattern": "full"}}
        for kind, content in objects.items():
            (project / kind).mkdir(exist_ok=True)
            (project / kind / f"{content['name']}.json").write_text(json.dumps(content))
        mib = measure(f"{server.name}: load {table}", [starwright, "run", str(project)])
        loaded = sqlite3.connect(project / "warehouse.sqlite").execute("SELECT count(*), sum(id) FROM PSA_Customers")
        if loaded.fetchone() != (rows, rows * (rows + 1) // 2):
            sys.exit(f"The rows of {table} did not all arrive once.")
        return mib


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("starwright")
    parser.add_argument("--rows", type=int, default=1_000_000)
    arguments = parser.parse_args()
    print(f"{'':<34}{'wall s':>8}{'CPU s':>8}{'MiB':>8}")
    peaks = []
    for server in map(Server, ("postgres", "mariadb")):
        subprocess.run(server.client(f"CREATE DATABASE {server.database}", False), check=True)
        try:
            server.fill(arguments.rows)
            measure(f"{server.name}: own client's dump", server.dump())
            # MariaDB pages a table by its key, and a view in another way.
            for table in ("customers", "customers_view")[: 2 if server.name == "mariadb" else 1]:
                peaks.append(load(arguments.starwright, server, table, arguments.rows))
        finally:
            subprocess.run(server.client(f"DROP DATABASE {server.database}", False), check=True)
    if max(peaks) >= MOST_MIB:
        sys.exit(f"A load took {max(peaks):.0f} MiB, which is not under {MOST_MIB}.")


if __name__ == "__main__":
    main()
