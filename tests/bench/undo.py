#!/usr/bin/env python3
"""Time what undo records add to the nightly dimension load, undoing that load, and a trace in its history."""

import argparse
import json
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from statistics import median

from compare import executable, generate_data, report
from contenders import BENCH, copy_warehouse, measure

CUSTOMERS = "SELECT count(*), sum(delete_flag), sum(length(update_process_ids)), total(length(city)) FROM DWH_DIM_Customer"


def query(project: Path, select: str) -> tuple:
    with closing(sqlite3.connect(project / "warehouse.sqlite")) as warehouse:
        return warehouse.execute(select).fetchone()


def time_round(program: str, scratch: Path, first: Path, nightly: Path) -> dict[str, float]:
    def seconds(project: Path, command: str, *arguments: str) -> float:
        return measure([program, command, str(project), *arguments], project, None).seconds

    def night(project: Path, day: int, undo_runs: int) -> float:
        settings = project / "starwright.json"
        settings.write_text(json.dumps(json.loads(settings.read_text()) | {"undoRuns": undo_runs}))
        (project / "data/customers.csv").unlink(missing_ok=True)
        (project / "data/customers.csv").hardlink_to(scratch / f"data/customers_day{day}.csv")
        return seconds(project, "run", "Customers_crm", "--now", f"2030-01-0{day}T00:00:00")

    times = {}
    for name, undo_runs in (("without records", 0), ("with records", 7)):
        for old in first.glob("warehouse.*"):
            old.unlink()
        times[f"first, {name}"] = night(first, 1, undo_runs)
        copy_warehouse(first, nightly)
        times[f"nightly, {name}"] = night(nightly, 2, undo_runs)
    (changed,) = query(nightly, "SELECT max(source_id) FROM DWH_DIM_Customer WHERE update_process_ids <> '[]'")
    times["trace"] = seconds(nightly, "trace", "DWH.DIM_Customer", changed)
    times["undo of the nightly"] = seconds(nightly, "undo")
    if query(nightly, CUSTOMERS) != query(first, CUSTOMERS):
        sys.exit("The undo did not give the first night's rows back.")
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("starwright", type=executable)
    parser.add_argument("--customers", type=int, default=1_000_000, metavar="N")
    parser.add_argument("--seed", type=int, default=1, metavar="S")
    parser.add_argument("--repeat", type=int, default=3, metavar="R")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory(prefix="starwright-bench-") as folder:
        scratch = Path(folder)
        generate_data(options, scratch / "data")
        projects = [Path(shutil.copytree(BENCH / "project", scratch / name)) for name in ("first", "nightly")]
        for project in projects:
            (project / "data").mkdir(exist_ok=True)
        rounds = []
        for _ in range(options.repeat):
            rounds.append(time_round(options.starwright, scratch, *projects))
            report(", ".join(f"{seconds:.2f} s" for seconds in rounds[-1].values()))

    times = {name: median(each[name] for each in rounds) for name in rounds[0]}
    for name, seconds in times.items():
        print(f"{name:28}{seconds:8.3f} s")
    nightly = times["nightly, with records"]
    print(f"Records add {nightly / times['nightly, without records'] - 1:.0%} to the nightly load (the aim: at most 10%).")
    print(f"Undoing it takes {times['undo of the nightly'] / nightly:.2f} of its time (under 1).")
    print(f"A trace takes {times['trace'] * 1000:.0f} ms (under 200).")


if __name__ == "__main__":
    main()
