#!/usr/bin/env python3
"""Time Add Source on a CSV file and a workbook of customers: first rows, types, and the whole profile.

Each time counts from the start."""

import argparse
import csv
import sys
import tempfile
import zipfile
from datetime import date
from itertools import islice
from multiprocessing import Process
from pathlib import Path
from statistics import median
from xml.sax.saxutils import escape

from compare import executable, generate_data
from contenders import measure

SCHEMAS = "http://schemas.openxmlformats.org"
RELATION = f"{SCHEMAS}/officeDocument/2006/relationships"


def relations(**targets: str) -> str:
    items = "".join(f'<Relationship Id="{kind}" Type="{RELATION}/{kind}" Target="{to}"/>' for kind, to in targets.items())
    return f'<Relationships xmlns="{SCHEMAS}/package/2006/relationships">{items}</Relationships>'


def write_workbook(customers: Path, path: Path, count: int) -> None:
    """With cells as spreadsheets write them: shared strings, day numbers and references."""
    strings: dict[str, int] = {}

    def cell(reference: str, heading: str, text: str) -> str:
        if heading == "since":
            return f'<c r="{reference}" s="1"><v>{(date.fromisoformat(text) - date(1899, 12, 30)).days}</v></c>'
        if heading == "credit_limit":
            return f'<c r="{reference}"><v>{float(text):.17g}</v></c>'
        return f'<c r="{reference}" t="s"><v>{strings.setdefault(text, len(strings))}</v></c>'

    with customers.open(encoding="utf-8", newline="") as file, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as book:
        with book.open("sheet.xml", "w") as sheet:
            sheet.write(b"<worksheet><sheetData>")
            headings: list[str] = []
            for number, row in enumerate(islice(csv.reader(file), count + 1), 1):
                cells = (
                    cell(f"{chr(65 + i)}{number}", headings[i] if headings else "", text)
                    for i, text in enumerate(row)
                    if text
                )
                sheet.write(f'<row r="{number}" spans="1:{len(row)}">{"".join(cells)}</row>'.encode())
                headings = headings or row
            sheet.write(b"</sheetData></worksheet>")
        book.writestr("strings.xml", f"<sst>{''.join(f'<si><t>{escape(text)}</t></si>' for text in strings)}</sst>")
        book.writestr("styles.xml", '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>')
        book.writestr("book.xml", f'<workbook xmlns:r="{RELATION}"><sheet name="Customers" r:id="worksheet"/></workbook>')
        book.writestr("_rels/.rels", relations(officeDocument="book.xml"))
        book.writestr(
            "_rels/book.xml.rels", relations(worksheet="sheet.xml", styles="styles.xml", sharedStrings="strings.xml")
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=executable, help="build/tests/bench_addsource")
    parser.add_argument("--customers", type=int, default=1_000_000, metavar="N", help="the workbook has a fifth")
    parser.add_argument("--seed", type=int, default=1, metavar="S")
    parser.add_argument("--repeat", type=int, default=3, metavar="R")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="starwright-bench-") as scratch:
        folder = Path(scratch) / "data"
        generate_data(options, folder)
        files = {folder / "customers_day1.csv": options.customers, folder / "customers.xlsx": options.customers // 5}
        # In a process of its own, because a child's peak memory starts at its parent's.
        writer = Process(target=write_workbook, args=(*files, options.customers // 5))
        writer.start()
        writer.join()

        print("file      rows  first rows ms  types ms  profile ms  CPU ms  MiB")
        for path, count in files.items():
            runs = []
            for _ in range(options.repeat):
                mib = measure([options.program, str(path)], folder, None).mib
                *times, rows, key = (folder / "output.log").read_text().splitlines()[-1].split(maxsplit=5)
                if (int(rows), key) != (count, "customer_id"):
                    sys.exit(f"FAILED: {path.name} gave {rows} rows and the key {key}")
                runs.append([*map(int, times), mib])
            shown, typed, profiled, cpu, mib = map(median, zip(*runs))
            print(f"{path.suffix[1:]:4} {count:9} {shown:14.0f} {typed:9.0f} {profiled:11.0f} {cpu:7.0f} {mib:4.0f}")


if __name__ == "__main__":
    main()
