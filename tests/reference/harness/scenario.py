"""A history as a scenario file, which expects what the model does."""

import json
import re

from generator.history import History, Night, Undo
from harness.contents import expected_contents
from harness.databases import Record
from harness.files import Json, cell_text, column_json, input_name, load_json, option_words, table_json
from harness.play import modelled_counts
from model.lifetime import Model
from model.project import Project, Table
from model.run import Outcome
from model.values import PII_KEY, spelled

COUNT_WORDS = {"inserted": "Insert", "updated": "Update", "deleted": "Delete"}


def grid(heading: list[str], rows: list[list[str]]) -> list[str]:
    def quoted(cell: str) -> str:
        if "\n" in cell:
            return "e" + json.dumps(cell, ensure_ascii=False)
        return '"' + cell.replace('"', '""') + '"' if re.search(r'^$|^\s|\s$|[|"]', cell) else cell

    cells = [heading, *[[quoted(cell) for cell in row] for row in rows]]
    widths = [max(map(len, column)) for column in zip(*cells)]
    return ["  " + " | ".join(map(str.ljust, row, widths)).rstrip() for row in cells]


def settings(content: Json, *left_out: str) -> str:
    rest = {key: value for key, value in content.items() if key not in ("name", *left_out)}
    return f" {json.dumps(rest)}" if rest else ""


def table_lines(project: Project, table: Table) -> list[str]:
    """A definition that is given again keeps the keys that it leaves out, so Store History is always stated."""
    history = {"storeHistory": table.store_history} if table.kind == "dimension" else {}
    lines = [f"table {table.name}{settings(table_json(table) | history, 'columns')}"]
    for column in map(column_json, table.columns):
        kind = column.get("type") or f"-> {column['references']}"
        lines.append(f"  {column['name']} {kind}{settings(column, 'type', 'references')}")
    return lines + [f"load {load.name}{settings(load_json(load, table))}" for load in project.loads_into(table.name)]


def definitions(project: Project) -> list[str]:
    lines = [f'settings {{"timeZone": "{project.time_zone}"}}'] * (project.time_zone != "UTC")
    lines += [f"key {PII_KEY}"] * any(column.pii for table in project.tables for column in table.columns)
    for source in project.sources:
        lines += [f"source {source.name}", *[f"  {name} {type}" for name, type in source.columns.items()]]
        lines += [f"transformation {input_name(source)}", f"  SELECT * FROM {source.name}"] * source.transformed
    return lines + [line for table in project.tables for line in table_lines(project, table)]


def expected_outcome(project: Project, name: str, outcome: Outcome) -> list[str]:
    if outcome.status == "failed":
        return [f"# {name} fails: {outcome.reason}."]
    counts = [
        f"{COUNT_WORDS.get(count, count.title())} {outcome.counts[count]}"
        for count in modelled_counts(project, name)
        if outcome.counts[count] or count == "read"
    ]
    return [f"expect {name}: {', '.join(counts)}"] if outcome.status == "succeeded" else []


def expected_rows(project: Project, name: str, records: list[Record]) -> list[str]:
    """The model does not know the keys that references hold."""
    references = {column.name for table in project.tables for column in table.columns if column.references}
    heading = [key for key in records[0] if key not in references and "process" not in key]
    rows = [["NULL" if record[key] is None else spelled(record[key]) for key in heading] for record in records]
    if name == "sw_quarantine":
        name = "SELECT load_id, source_id FROM {sw_quarantine} WHERE source_id IS NOT NULL"
    elif "hash_key" in heading:
        name = f"SELECT {', '.join(heading)} FROM {{{name}}} WHERE record_source <> ''"
    return [f"expect {name}", *grid(heading, rows)]


def night_lines(night: Night, model: Model, process: int) -> list[str]:
    lines = []
    for source in model.project.sources:
        rows = [[cell_text(cells[name]) for name in source.columns] for cells in night.files[source.name]]
        lines += [f"given {source.name}", *grid(list(source.columns), rows)]
    clock = night.options.clock.astimezone(model.project.zone)
    lines.append(" ".join(["run", *night.options.only, f"at {clock:%F %T}", *option_words(night.options)]))
    outcomes = model.run(night.files, night.options, process)
    lines += ["expect error"] * any(outcome.status == "failed" for outcome in outcomes.values())
    return lines + [
        line for name, outcome in outcomes.items() for line in expected_outcome(model.project, name, outcome)
    ]


def scenario(history: History, comment: str) -> str:
    model = Model(history.project)
    lines = [f"# {line}" for line in comment.splitlines()] + definitions(model.project)
    for process, step in enumerate(history.steps, 1):
        lines.append("")
        if isinstance(step, Night):
            lines += night_lines(step, model, process)
        elif isinstance(step, Undo):
            model.undo()
            lines.append("undo")
        else:
            model.change(step)
            lines += table_lines(model.project, model.project.table(step.table))
            lines += ["# Here the history deploys with --allow-data-loss."] * (not step.left_to_the_run)
    for name, records in expected_contents(model.project, model.warehouse).items():
        lines += expected_rows(model.project, name, records) if records else []
    return "\n".join(lines) + "\n"
