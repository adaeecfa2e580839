#!/usr/bin/env python3
"""Time Starwright and the hand-written baselines on the same loads, and check that their tables agree."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from statistics import median

from contenders import BENCH, Baseline, BenchmarkError, Contender, Measurement, Refusal, Starwright
from workloads import WORKLOADS, Step

Results = dict[str, dict[str, Measurement] | Refusal]  # by workload, then by contender
ContenderMaker = Callable[[argparse.Namespace, Path], list[Contender]]


def executable(name: str) -> str:
    path = shutil.which(name)
    if path is None:
        raise argparse.ArgumentTypeError(f"no executable {name}")
    return os.path.abspath(path)


def parse_options(parser: argparse.ArgumentParser) -> argparse.Namespace:
    names = [workload.name for workload in WORKLOADS]
    parser.add_argument("--starwright", type=executable, metavar="PATH", help="without it, the baselines run alone")
    parser.add_argument("--customers", type=int, default=1_000_000, metavar="N")
    parser.add_argument("--seed", type=int, default=1, metavar="S")
    parser.add_argument("--repeat", type=int, default=3, metavar="R")
    parser.add_argument("--only", nargs="+", choices=names, default=names, metavar="NAME", help=", ".join(names))
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    if options.repeat < 1:
        parser.error("--repeat must be at least 1")
    return options


def report(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def generate_data(options: argparse.Namespace, folder: Path) -> None:
    """In a process of its own, because a child's peak memory starts at its parent's."""
    report(f"generating {options.customers} customers")
    arguments = [f"--seed={options.seed}", f"--customers={options.customers}", f"--out={folder}"]
    if subprocess.run([sys.executable, BENCH / "generate.py", *arguments], check=False).returncode != 0:
        raise BenchmarkError("the data could not be generated")
    for path in folder.iterdir():
        with path.open("rb") as file:
            os.fsync(file.fileno())


def file_contenders(options: argparse.Namespace, scratch: Path) -> list[Contender]:
    contenders: list[Contender] = [Baseline("sqlite", options.sqlite, scratch)]
    if options.duckdb:
        contenders.append(Baseline("duckdb", options.duckdb, scratch))
    else:
        report("duckdb is not on the PATH and is left out; name it with --duckdb")
    if options.starwright:
        # First, so that no baseline spends time on a workload that Starwright refuses.
        contenders.insert(0, Starwright(options.starwright, options.sqlite, scratch))
    return contenders


def time_workload(workload: Step, contenders: list[Contender], repeat: int) -> dict[str, Measurement]:
    """Contenders take turns, and a different one opens each round, so that noise falls on all alike."""
    if workload.after is not None:
        for contender in contenders:
            contender.state_after(workload.after)
    runs: dict[str, list[Measurement]] = {contender.name: [] for contender in contenders}
    for round_number in range(repeat):
        first = round_number % len(contenders)
        for contender in contenders[first:] + contenders[:first]:
            run = contender.run(workload)
            runs[contender.name].append(run)
            report(f"{workload.name}: {contender.name} {run.seconds:.2f} s")
    return {name: Measurement(*map(median, zip(*own))) for name, own in runs.items()}


def check_agreement(workload: Step, contenders: list[Contender]) -> None:
    for check in workload.checks:
        digests = {contender.name: contender.digest(check) for contender in contenders}
        if len(set(digests.values())) > 1:
            lines = [f"  {name}: {rows} rows, digest {total % 2**64:016x}" for name, (rows, total) in digests.items()]
            raise BenchmarkError("\n".join([f"{workload.name}: the contenders disagree on {check.table}", *lines]))


def benchmark(options: argparse.Namespace, make_contenders: ContenderMaker, scratch: Path) -> Results:
    generate_data(options, scratch / "data")
    contenders = make_contenders(options, scratch)
    results: Results = {}
    for workload in WORKLOADS:
        if workload.name not in options.only:
            continue
        try:
            results[workload.name] = time_workload(workload, contenders, options.repeat)
        except Refusal as refusal:
            results[workload.name] = refusal
        else:
            check_agreement(workload, contenders)
    return results


def table_cells(medians: dict[str, Measurement]) -> dict[str, str]:
    cells: dict[str, str] = {}
    for name, own in medians.items():
        cells[f"{name} s"] = f"{own.seconds:.2f}"
        cells[f"{name} CPU s"] = f"{own.cpu:.2f}"
        cells[f"{name} MiB"] = f"{own.mib:.0f}"
    if starwright := medians.get("starwright"):
        for name, own in medians.items():
            if name != "starwright":
                cells[f"{name}/starwright"] = f"{own.seconds / starwright.seconds:.2f}"
    return cells


def as_table(results: Results) -> str:
    timed = {workload: table_cells(result) for workload, result in results.items() if not isinstance(result, Refusal)}
    headings = next(iter(timed.values()), {})
    width = max(len(name) for name in ["workload", *results])
    lines = ["  ".join(["workload".ljust(width), *headings])]
    for workload, result in results.items():
        if workload in timed:
            cells = [timed[workload][heading].rjust(len(heading)) for heading in headings]
        else:
            cells = [f"refused: {result}"]
        lines.append("  ".join([workload.ljust(width), *cells]))
    return "\n".join(lines)


def json_entry(result: dict[str, Measurement] | Refusal) -> dict[str, object]:
    if isinstance(result, Refusal):
        return {"refused": str(result)}
    return {
        name: {"seconds": round(own.seconds, 3), "cpu": round(own.cpu, 3), "mib": round(own.mib, 1)}
        for name, own in result.items()
    }


def as_json(results: Results) -> str:
    return json.dumps({workload: json_entry(result) for workload, result in results.items()}, indent=2)


def main(parser: argparse.ArgumentParser, make_contenders: ContenderMaker) -> None:
    options = parse_options(parser)
    try:
        with tempfile.TemporaryDirectory(prefix="starwright-bench-") as scratch:
            results = benchmark(options, make_contenders, Path(scratch))
    except BenchmarkError as error:
        sys.exit(f"FAILED: {error}")
    print(as_json(results) if options.json else as_table(results))


if __name__ == "__main__":
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--sqlite", type=executable, default="sqlite3", metavar="PATH")
    arguments.add_argument("--duckdb", type=executable, default=shutil.which("duckdb"), metavar="PATH")
    main(arguments, file_contenders)
