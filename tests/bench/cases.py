"""The variations of the benchmark's project that wide.py times. Each puts its Loads into the package Timed."""

from __future__ import annotations

import csv
import json
import shutil
from collections.abc import Callable, Iterable, Iterator
from datetime import timedelta
from itertools import islice
from pathlib import Path

from contenders import BENCH, Measurement, measure
from generate import LAST_DAY

Rows = Iterable[list[str]]


class Workbench:
    """A throw-away copy of the project, with the files of two nights."""

    def __init__(self, program: str, scratch: Path) -> None:
        self.program, self.generated, self.folder = program, scratch / "data", scratch / "project"

    def __enter__(self) -> Workbench:
        shutil.copytree(BENCH / "project", self.folder)
        (self.folder / "data").mkdir(exist_ok=True)
        for name, source in ("customers", "customers_day1"), ("customers.2", "customers_day2"), ("products", "products"):
            (self.folder / f"data/{name}.csv").hardlink_to(self.generated / f"{source}.csv")
        return self

    def __exit__(self, *_: object) -> None:
        shutil.rmtree(self.folder)

    def read(self, name: str) -> dict:
        return json.loads((self.folder / f"{name}.json").read_text())

    def change(self, name: str, sql: str = "", /, **keys: object) -> None:
        path = self.folder / f"{name}.json"
        path.parent.mkdir(exist_ok=True)
        path.write_text(json.dumps((self.read(name) if path.exists() else {}) | keys))
        if sql:
            path.with_suffix(".sql").write_text(sql)

    def write(self, name: str, source: Path, change: Callable[[Rows], Rows]) -> None:
        """The header stays as it is."""
        draft = self.folder / "data/draft"
        with source.open(newline="") as lines, draft.open("w", newline="") as out:
            rows, writer = csv.reader(lines), csv.writer(out, lineterminator="\n")
            writer.writerow(next(rows))
            writer.writerows(change(rows))
        draft.replace(self.folder / f"data/{name}.csv")

    def rewrite_customers(self, change: Callable[[Rows], Rows], nights: Iterable[str] = ("", ".2")) -> None:
        for night in nights:
            self.write(f"customers{night}", self.folder / f"data/customers{night}.csv", change)

    def turn_to_second_night(self) -> None:
        (self.folder / "data/customers.2.csv").replace(self.folder / "data/customers.csv")

    def timed(self, command: str, night: int, names: Iterable[str] = ("Timed",)) -> Measurement:
        now = f"{LAST_DAY + timedelta(days=night - 1)}T23:00:00"
        return measure([self.program, command, str(self.folder), *names, "--now", now], self.folder, None)


Case = Callable[[Workbench], None]
DIMENSION, CUSTOMERS = "tables/DWH.DIM_Customer", "sources/STG.Customers"


def dimension(table: dict | None = None, rows: Callable[[Rows], Rows] | None = None, **load: object) -> Case:
    def prepare(bench: Workbench) -> None:
        bench.change("loads/Customers_crm", package="Timed", **load)
        bench.change(DIMENSION, **table or {})
        if rows:
            bench.rewrite_customers(rows)

    return prepare


def plain(sql: str = "", **load: object) -> Case:
    return lambda bench: bench.change("loads/Customers_persist", sql, package="Timed", **load)


def fact(table: dict | None = None, sql: str = "", customers: str = "DWH.DIM_Customer", **load: object) -> Case:
    """It has as many sales as there are customers, and the same on both nights."""

    def prepare(bench: Workbench) -> None:
        bench.write("sales", bench.generated / "sales_all.csv", lambda rows: islice(rows, 0, None, 3))
        columns = bench.read("tables/DWH.FACT_Sales")["columns"]
        next(column for column in columns if column["name"] == "customer_sk")["references"] = customers
        bench.change("tables/DWH.FACT_Sales", columns=columns, **table or {})
        bench.change("loads/Sales_erp", **{"package": "Timed", "pattern": "truncate-insert-full"} | load)
        if sql:
            bench.change("transformations/DWH.V_Sales", sql, name="DWH.V_Sales", type="manual")
            bench.change("loads/Sales_erp", **{"from": "DWH.V_Sales"})
        bench.timed("run", night=1, names=("Customers_crm", "Products_erp"))

    return prepare


def with_repeats(rows: Rows) -> Iterator[list[str]]:
    for number, row in enumerate(rows):
        yield from [row, row] if number % 20 == 0 else [row]


def with_long_text(rows: Rows) -> Rows:
    """A tenth of the customers, each ten times as long."""
    return ([*row[:4], row[4] * 60, *row[5:]] for row in rows if sum(row[0].encode()) % 10 == 0)


def personal(bench: Workbench) -> None:
    columns = bench.read(DIMENSION)["columns"]
    columns[2]["pii"] = True
    dimension({"columns": columns})(bench)


def composite_key(bench: Workbench) -> None:
    dimension(sourceId=["customer_id", "since", "country"])(bench)
    # Sales would need all three columns to find their customer.
    (bench.folder / "loads/Sales_erp.json").unlink()


def half_changed(bench: Workbench) -> None:
    dimension()(bench)
    bench.rewrite_customers(lambda rows: ([*r[:5], r[5] + "!" * (n % 2), *r[6:]] for n, r in enumerate(rows)), [".2"])


def wide_rows(bench: Workbench) -> None:
    """A twentieth of the customers, with each column twenty times."""
    bench.rewrite_customers(lambda rows: (row * 20 for row in rows if sum(row[0].encode()) % 20 == 0))
    for name in CUSTOMERS, DIMENSION:
        own = bench.read(name)["columns"]
        columns = own + [column | {"name": f"{column['name']}_{copy}"} for copy in range(1, 20) for column in own]
        bench.change(name, columns=columns)
    for path in (bench.folder / "data").glob("customers*.csv"):
        with path.open() as lines, (draft := path.with_name("draft")).open("w") as out:
            next(lines)
            out.write(",".join(column["name"] for column in columns) + "\n")
            out.writelines(lines)
        draft.replace(path)
    dimension()(bench)


def vault(bench: Workbench) -> None:
    key, *attributes = bench.read("tables/PSA.Customers")["columns"]
    load = {"from": "STG.Customers", "pattern": "vault", "package": "Timed"}
    bench.change("tables/hub", name="DV.HUB_Customer", kind="hub", columns=[key])
    bench.change("tables/sat", name="DV.SAT_Customer", kind="satellite", parent="DV.HUB_Customer", columns=attributes)
    bench.change("loads/hub", name="Hub", into="DV.HUB_Customer", **load)
    bench.change("loads/sat", name="Satellite", into="DV.SAT_Customer", sourceId=[key["name"]], **load)


FIVE_CHECKS = [
    {"condition": "name IS NOT NULL"},
    {"condition": "credit_limit IS NULL OR credit_limit BETWEEN 0 AND 1000000"},
    {"condition": "country IS NULL OR country NOT IN ('XX', 'ZZ')"},
    {"condition": "email IS NULL OR matches(email, '^[^@ ]+@[^@ ]+$')", "action": "quarantine"},
    {"condition": "phone IS NULL OR count(*) OVER (PARTITION BY phone) = 1", "action": "warn"},
]
PRICED_SALES = """SELECT s.order_id, s.line, s.order_date, s.customer_id, s.product_id, s.quantity,
s.quantity * p.list_price AS amount FROM STG.Sales s JOIN STG.Products p ON p.product_id = s.product_id"""
FIRST_FILL = {"fullReloadWhenPartitionEmpty": True, "loopIncrement": 30}

CASES: dict[str, Case] = {
    "dimension": dimension(),
    "eco": dimension(querySettings={"preset": "eco"}),
    "turbo": dimension(querySettings={"preset": "turbo"}),
    "upsert": dimension(pattern="diff-upsert"),
    "insert": dimension(pattern="diff-insert"),
    "derived-keys": dimension({"keys": "derived"}),
    "composite-key": composite_key,
    "half-changed": half_changed,
    "long-text": dimension(rows=with_long_text),
    "200-columns": wide_rows,
    "distinct": dimension(rows=with_repeats, deduplicate={"method": "distinct"}),
    "latest": dimension(rows=with_repeats, deduplicate={"method": "latest", "by": ["since"]}),
    "checks": dimension(checks=FIVE_CHECKS),
    "indicator": dimension(deleteDetection={"indicator": "credit_limit < 100"}),
    "pii": personal,
    "versions": dimension(validFrom="since"),
    "vault": vault,
    "full": plain(),
    "renaming": plain(replacement="renaming"),
    "merge": plain(pattern="merge", sourceId=["customer_id"]),
    "incremental": plain(pattern="incremental", incrementalColumn="since", sourceId=["customer_id"]),
    "incremental-keyless": plain(pattern="incremental", incrementalColumn="since"),
    "manual": plain("DELETE FROM PSA.Customers; INSERT INTO PSA.Customers SELECT * FROM STG.Customers", pattern="manual"),
    "fact": fact(),
    "fact-quarantine": fact(orphans="quarantine"),
    "fact-infer": fact(orphans="infer"),
    "fact-versions": fact(customers="DWH.DIM_Customer_History"),
    "fact-joined": fact(sql=PRICED_SALES),
    "fact-loop": fact(pattern="truncate-insert-periodic-loop", **FIRST_FILL),
    "fact-moving-rows": fact({"oneRowPerSourceId": True}, pattern="truncate-insert-periodic", **FIRST_FILL),
}
