#!/usr/bin/env python3
"""Time what each optional step of the chain adds to a plain load, and a vault load beside it."""

import argparse
import json
import os
import shutil
import tempfile
from pathlib import Path
from statistics import median

from compare import executable, generate_data, report
from contenders import BENCH, WAREHOUSE_FILES, Measurement, measure

FIVE_CHECKS = [
    {"condition": "name IS NOT NULL"},
    {"condition": "credit_limit IS NULL OR credit_limit BETWEEN 0 AND 1000000"},
    {"condition": "country IS NULL OR country NOT IN ('XX', 'ZZ')"},
    {"condition": "email IS NULL OR matches(email, '^[^@ ]+@[^@ ]+$')", "action": "quarantine"},
    {"condition": "phone IS NULL OR count(*) OVER (PARTITION BY phone) = 1", "action": "warn"},
]
SETTINGS = {
    "plain": {},
    "distinct": {"deduplicate": {"method": "distinct"}},
    "latest": {"deduplicate": {"method": "latest", "by": ["since"]}},
    "checks": {"checks": FIVE_CHECKS},
    "pii": {},
    "versions": {"validFrom": "since"},
    "vault": {},
}


def edit(path: Path, change) -> None:
    content = json.loads(path.read_text())
    change(content)
    path.write_text(json.dumps(content))


def add_vault(project: Path) -> None:
    key, *attributes = json.loads((project / "tables/PSA.Customers.json").read_text())["columns"]
    load = {"from": "STG.Customers", "pattern": "vault", "package": "Timed"}
    objects = {
        "tables/hub": {"name": "DV.HUB_Customer", "kind": "hub", "columns": [key]},
        "tables/sat": {"name": "DV.SAT_Customer", "kind": "satellite", "parent": "DV.HUB_Customer", "columns": attributes},
        "loads/hub": {"name": "Hub", "into": "DV.HUB_Customer", **load},
        "loads/sat": {"name": "Satellite", "into": "DV.SAT_Customer", "sourceId": [key["name"]], **load},
    }
    for name, content in objects.items():
        (project / f"{name}.json").write_text(json.dumps(content))


def write_input(source: Path, target: Path, repeats: bool) -> None:
    """With `repeats`, every twentieth customer comes twice."""
    with source.open() as lines, target.open("w") as out:
        for number, line in enumerate(lines):
            out.write(line * 2 if repeats and number % 20 == 1 else line)


def make_project(name: str, scratch: Path) -> Path:
    project = scratch / name
    shutil.copytree(BENCH / "project", project)
    (project / "data").mkdir(exist_ok=True)
    for day in ("day1", "day2"):
        write_input(scratch / f"data/customers_{day}.csv", project / f"data/{day}.csv", "deduplicate" in SETTINGS[name])
    if name == "vault":
        add_vault(project)
    else:
        edit(project / "loads/Customers_crm.json", lambda load: load.update(SETTINGS[name], package="Timed"))
    if name == "pii":
        edit(project / "tables/DWH.DIM_Customer.json", lambda table: table["columns"][2].update(pii=True))
    return project


def time_two_nights(program: str, project: Path) -> list[Measurement]:
    for old in project.glob(WAREHOUSE_FILES):
        old.unlink()
    runs = []
    for night, day in enumerate(("day1", "day2"), 1):
        (project / "data/customers.csv").unlink(missing_ok=True)
        (project / "data/customers.csv").hardlink_to(project / f"data/{day}.csv")
        runs.append(measure([program, "run", str(project), "Timed", "--now", f"2030-01-0{night}T00:00:00"], project, None))
    return runs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("starwright", type=executable)
    parser.add_argument("--customers", type=int, default=1_000_000, metavar="N")
    parser.add_argument("--seed", type=int, default=1, metavar="S")
    parser.add_argument("--repeat", type=int, default=3, metavar="R")
    parser.add_argument("--only", nargs="+", choices=SETTINGS, default=list(SETTINGS), metavar="NAME")
    options = parser.parse_args()
    os.environ["STARWRIGHT_PII_KEY"] = "only for the benchmark"

    with tempfile.TemporaryDirectory(prefix="starwright-bench-") as scratch:
        generate_data(options, Path(scratch) / "data")
        projects = {name: make_project(name, Path(scratch)) for name in ["plain", *options.only]}
        rounds: dict[str, list[list[Measurement]]] = {name: [] for name in projects}
        for _ in range(options.repeat):
            for name, project in projects.items():
                rounds[name].append(time_two_nights(options.starwright, project))
                report(f"{name}: " + ", ".join(f"{run.seconds:.2f} s" for run in rounds[name][-1]))

    seconds = {name: [median(runs[night].seconds for runs in own) for night in (0, 1)] for name, own in rounds.items()}
    print(f"{'load':10}{'first s':>9}{'/plain':>8}{'nightly s':>11}{'/plain':>8}{'MiB':>6}")
    for name, (first, nightly) in seconds.items():
        mib = max(run.mib for runs in rounds[name] for run in runs)
        plain = seconds["plain"]
        print(f"{name:10}{first:9.2f}{first / plain[0]:8.2f}{nightly:11.2f}{nightly / plain[1]:8.2f}{mib:6.0f}")


if __name__ == "__main__":
    main()
