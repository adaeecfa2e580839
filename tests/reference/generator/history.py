"""A history: a project, and what happens to it."""

from dataclasses import dataclass

from model.changes import Change
from model.project import Options, Project
from model.work import Files


@dataclass(frozen=True)
class Night:
    files: Files
    options: Options


@dataclass(frozen=True)
class Undo:
    pass


Step = Night | Undo | Change


@dataclass(frozen=True)
class History:
    project: Project
    steps: tuple[Step, ...]
