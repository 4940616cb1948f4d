"""Bringing a file's games into the library: all of them or none, and none twice."""

from collections.abc import Sequence
from pathlib import Path

from hearts_cli.sheets.judging import Found
from hearts_cli.sheets.twins import Outcome, compared, imports_file, imports_with
from hearts_cli.storage import library
from hearts_cli.storage.batch import Batch
from hearts_cli.storage.disk import locked


def refused(outcomes: Sequence[Outcome], force: bool) -> bool:
    return any(not (force and fault.forcible) for each in outcomes if not each.twin for fault in each.found.faults)


def import_games(games: Sequence[Found], stem: str, *, force: bool, dry_run: bool) -> list[Outcome]:
    """`stem` names the file of a game that has no name of its own."""
    if dry_run:
        return compared(games)
    with locked():
        batch = Batch("the import")
        outcomes = compared(games)
        if refused(outcomes, force):
            return outcomes
        outcomes = [each if each.twin else each._replace(path=_write(each.found, stem, batch)) for each in outcomes]
        for each in outcomes:
            if each.twin and each.gives_date:
                batch.save(each.twin, each.twin.game.session._replace(date=each.found.game.session.date))
        paths = [each.path for each in outcomes if each.path]
        if paths:
            batch.put(imports_file(), imports_with(outcomes))
        if paths and not library.has_current():
            batch.make_current(paths[-1])
        batch.commit()
    return outcomes


def _write(found: Found, stem: str, batch: Batch) -> Path:
    session = found.game.session
    if found.data and not session.name:
        session = session._replace(name=stem)
    return batch.create(session, found.data or None)
