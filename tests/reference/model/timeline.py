"""Multi-version Loads. The history is worked out afresh from all that the input ever said."""

from dataclasses import replace
from datetime import datetime

from model.keyed import guard
from model.warehouse import Incoming, Row, Version
from model.work import Work


def condensed(row: Row) -> list[Version]:
    """A delete has the values before it, or its own if it comes first."""
    versions: list[Version] = []
    for _, stated in sorted(row.stated.items()):
        version = replace(stated, values=versions[-1].values) if versions and stated.deleted else stated
        if not versions or (version.values, version.deleted) != (versions[-1].values, versions[-1].deleted):
            versions.append(version)
    return versions


def load_versions(work: Work, rows: list[Incoming]) -> None:
    live = [member for member in work.owned.values() if not member.deleted]
    for row in rows:
        assert row.key and isinstance(row.key.day, datetime)
        member = work.rows.setdefault(row.key._replace(day=None), Row({}, work.process))
        member.stated[row.key.day] = Version(row.key.day, row.values, row.announces, work.process)
    for member in work.owned.values():
        member.versions = condensed(member)
        member.values, member.deleted = dict(member.versions[-1].values), member.versions[-1].deleted
    guard(work, input_is_empty=False, doomed=sum(member.deleted for member in live), live=len(live))
