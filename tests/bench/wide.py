#!/usr/bin/env python3
"""Time every pattern, optional step and shape of input for two nights, beside the plain load of its kind."""

import argparse
import os
import tempfile
from pathlib import Path
from statistics import median

from cases import CASES, Workbench
from compare import executable, generate_data, report
from contenders import Measurement

COLUMNS = ("first", "test", "nightly")


def time_two_nights(bench: Workbench) -> list[Measurement]:
    first = bench.timed("run", night=1)
    bench.turn_to_second_night()
    return [first, bench.timed("test", night=2), bench.timed("run", night=2)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("starwright", type=executable)
    parser.add_argument("--customers", type=int, default=1_000_000, metavar="N")
    parser.add_argument("--seed", type=int, default=1, metavar="S")
    parser.add_argument("--repeat", type=int, default=1, metavar="R")
    parser.add_argument("--only", nargs="+", choices=CASES, default=list(CASES), metavar="NAME")
    options = parser.parse_args()
    os.environ["STARWRIGHT_PII_KEY"] = "only for the benchmark"

    rounds: dict[str, list[list[Measurement]]] = {name: [] for name in options.only}
    with tempfile.TemporaryDirectory(prefix="starwright-bench-") as scratch:
        generate_data(options, Path(scratch) / "data")
        for _ in range(options.repeat):
            for name, runs in rounds.items():
                with Workbench(options.starwright, Path(scratch)) as bench:
                    CASES[name](bench)
                    runs.append(time_two_nights(bench))
                report(f"{name}: " + ", ".join(f"{run.seconds:.2f} s" for run in runs[-1]))

    print(f"{'load':22}" + "".join(f"{column + ' s':>11}" for column in COLUMNS) + f"{'MiB':>6}")
    for name, runs in rounds.items():
        seconds = [median(each[column].seconds for each in runs) for column in range(len(COLUMNS))]
        mib = max(run.mib for each in runs for run in each)
        print(f"{name:22}" + "".join(f"{value:11.2f}" for value in seconds) + f"{mib:6.0f}")


if __name__ == "__main__":
    main()
