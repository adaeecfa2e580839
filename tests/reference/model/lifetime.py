"""A project and its warehouse over time: runs, changes of the model, and undo."""

from dataclasses import dataclass, field

from model.changes import Change, changed_project, deployed
from model.project import Options, Project
from model.run import Outcome, run
from model.warehouse import Warehouse
from model.work import Files


@dataclass
class Model:
    project: Project
    warehouse: Warehouse = field(default_factory=Warehouse)
    # As it was before each run since the last change.
    earlier: list[Warehouse] = field(default_factory=list)

    def run(self, files: Files, options: Options, process: int) -> dict[str, Outcome]:
        self.earlier.append(self.warehouse)
        self.warehouse, outcomes = run(self.warehouse, self.project, files, options, process)
        return outcomes

    def undo(self) -> None:
        self.warehouse = self.earlier.pop()

    def change(self, change: Change) -> None:
        self.warehouse = deployed(self.warehouse, self.project, change)
        self.project = changed_project(self.project, change)
        self.earlier.clear()
