#!/usr/bin/env python3
"""Time the export of a table of customers as CSV and xlsx, beside the sqlite3 shell's own CSV."""

import argparse
import sys
import tempfile
import zipfile
from pathlib import Path
from statistics import median

from compare import executable, generate_data
from contenders import Starwright, measure
from workloads import PERSIST_FIRST

TABLE = "PSA.Customers"


def rows_in(path: Path) -> int:
    """Without the headings. The generated values hold no line break."""
    if path.suffix == ".csv":
        with path.open("rb") as file:
            return sum(1 for _ in file) - 1
    with zipfile.ZipFile(path) as book, book.open("xl/worksheets/sheet1.xml") as sheet:
        rows, tail = 0, b""
        while piece := sheet.read(1 << 20):
            rows += (tail + piece).count(b"</row>")
            tail = piece[-5:]
        return rows - 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("starwright", type=executable)
    parser.add_argument("--customers", type=int, default=1_000_000, metavar="N")
    parser.add_argument("--seed", type=int, default=1, metavar="S")
    parser.add_argument("--repeat", type=int, default=3, metavar="R")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="starwright-bench-") as scratch:
        generate_data(options, Path(scratch) / "data")
        ours = Starwright(options.starwright, executable("sqlite3"), Path(scratch))
        ours.run(PERSIST_FIRST)
        dump = f'SELECT * FROM "{TABLE.replace(".", "_")}"'
        commands = {
            "sqlite3.csv": ours.shell.command(dump, "-csv", "-header", "-cmd", ".once sqlite3.csv"),
            **{name: [ours.program, "export", ".", TABLE, name] for name in ("starwright.csv", "starwright.xlsx")},
        }
        print(f"{'file':16} seconds  MiB")
        for name, command in commands.items():
            runs = [measure(command, ours.folder, None) for _ in range(options.repeat)]
            if (rows := rows_in(ours.folder / name)) != options.customers:
                sys.exit(f"FAILED: {name} has {rows} rows")
            print(f"{name:16} {median(run.seconds for run in runs):7.2f} {median(run.mib for run in runs):4.0f}")


if __name__ == "__main__":
    main()
