"""Bringing a file's games into the library: all of them or none, and none twice."""

from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from hearts_cli.errors import HeartsError
from hearts_cli.sheets.judging import Found
from hearts_cli.sheets.twins import Outcome, compared, imports_file, imports_with
from hearts_cli.storage import library
from hearts_cli.storage.disk import locked, write_whole
from hearts_cli.storage.files import save


def refused(outcomes: Sequence[Outcome], force: bool) -> bool:
    return any(not (force and fault.forcible) for each in outcomes if not each.twin for fault in each.found.faults)


def import_games(games: Sequence[Found], stem: str, *, force: bool, dry_run: bool) -> list[Outcome]:
    """`stem` names the file of a game that has no name of its own."""
    if dry_run:
        return compared(games)
    with locked(), ExitStack() as undo:
        outcomes = compared(games)
        if refused(outcomes, force):
            return outcomes
        outcomes = [each if each.twin else each._replace(path=_write(each.found, stem, undo)) for each in outcomes]
        for each in outcomes:
            if each.twin and each.gives_date:
                save(each.twin, each.twin.game.session._replace(date=each.found.game.session.date), "import")
                undo.callback(_put_back, each.twin.path, each.twin.data)
        paths = [each.path for each in outcomes if each.path]
        if paths:
            write_whole(imports_file(), imports_with(outcomes))
        if paths and not library.has_current():
            library.make_current(paths[-1])
        undo.pop_all()
    return outcomes


def _write(found: Found, stem: str, undo: ExitStack) -> Path:
    session = found.game.session
    if found.data and not session.name:
        session = session._replace(name=stem)
    path = library.create(session)
    undo.callback(_put_back, path, None)
    if found.data:
        write_whole(path, found.data)
    return path


def _put_back(path: Path, data: bytes | None) -> None:
    with suppress(OSError, HeartsError):
        path.unlink() if data is None else write_whole(path, data)
