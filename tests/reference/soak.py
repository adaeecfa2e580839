#!/usr/bin/python3
"""Plays random histories on the executable and on the reference model, and reports where they disagree."""

import argparse
import os
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path

from generator.history import History
from generator.nights import random_history
from harness.databases import Database, Postgres, Sqlite
from harness.play import Disagreement, play
from harness.scenario import scenario
from harness.shrink import shrunk

SKIPPED = 77


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("executable", type=Path)
    parser.add_argument("--seed", type=int, default=1, help="of the first history; the others count on from it")
    parser.add_argument("--count", type=int, default=10_000, help="of histories (default: %(default)s)")
    parser.add_argument("--database", choices=["sqlite", "postgres", "both"], default="both")
    parser.add_argument(
        "--connection-variable",
        default="STARWRIGHT_TEST_POSTGRES",
        metavar="NAME",
        help="holds the server's ODBC connection string, and NAME_PASSWORD its password",
    )
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="histories at a time")
    parser.add_argument("--failures", type=Path, default=Path("."), metavar="FOLDER", help="gets their scenarios")
    parser.add_argument("--keep-going", action="store_true", help="name every failing seed, and shrink none")
    return parser.parse_args()


def write_scenario(seed: int, fault: Disagreement, arguments: argparse.Namespace, databases: list[Database]) -> Path:
    databases = [database for database in databases if fault.subject.startswith(database.name)] or databases

    def still_fails(history: History) -> bool:
        nonlocal fault
        try:
            play(history, arguments.executable, databases)
        except Disagreement as smaller:
            if smaller.subject == fault.subject:
                fault = smaller
                return True
        except LookupError:
            pass  # The model misses something that was taken away.
        return False

    history = shrunk(random_history(seed), still_fails)
    arguments.failures.mkdir(parents=True, exist_ok=True)
    path: Path = arguments.failures / f"seed-{seed}.scenario"
    path.write_text(scenario(history, str(fault)))
    return path


def play_seeds(seeds: range, arguments: argparse.Namespace) -> Counter[str]:
    seen: Counter[str] = Counter()
    with ExitStack() as stack:
        databases: list[Database] = [Sqlite()] if arguments.database != "postgres" else []
        if arguments.database != "sqlite":
            databases.append(stack.enter_context(closing(Postgres(arguments.connection_variable))))
        for seed in seeds:
            try:
                seen += play(random_history(seed), arguments.executable, databases) + Counter(["histories"])
            except Disagreement as fault:
                seen["disagreements"] += 1
                print(f"Seed {seed}: {fault}", flush=True)
                if not arguments.keep_going:
                    print(f"Seed {seed} is shrunk to {write_scenario(seed, fault, arguments, databases)}", flush=True)
                    break
    return seen


def main() -> int:
    arguments = parse_arguments()
    if arguments.database != "sqlite" and arguments.connection_variable not in os.environ:
        print(f"SKIP   : {arguments.connection_variable} names no PostgreSQL server.")
        return SKIPPED
    seeds, started = range(arguments.seed, arguments.seed + arguments.count), time.monotonic()
    seen: Counter[str] = Counter()
    with ProcessPoolExecutor(arguments.jobs) as pool:
        # Each batch has new databases, since a server's catalogue swells with every table that is dropped.
        size = 50 * arguments.jobs
        for start in range(0, len(seeds), size):
            shares = [seeds[start : start + size][job :: arguments.jobs] for job in range(arguments.jobs)]
            seen = sum(pool.map(play_seeds, filter(None, shares), [arguments] * len(shares)), seen)
            print(f"{seen['histories']} histories agree after {time.monotonic() - started:.0f} s.", flush=True)
            if seen["disagreements"] and not arguments.keep_going:
                break
    print(", ".join(f"{name} {number}" for name, number in sorted(seen.items())))
    return 1 if seen["disagreements"] else 0


if __name__ == "__main__":
    sys.exit(main())
