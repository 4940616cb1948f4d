"""Bringing a file's games into the library: all of them or none, and none twice."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from hearts_cli.errors import HeartsError
from hearts_cli.names import fold
from hearts_cli.prose import printable
from hearts_cli.scoring.game import Game
from hearts_cli.scoring.session import Session
from hearts_cli.sheets.judging import Found
from hearts_cli.storage import library
from hearts_cli.storage.disk import locked, write_whole
from hearts_cli.storage.files import Stored, save


class Outcome(NamedTuple):
    """`twin` is the same game in the library, `shorter` one that has only its first hands, `path` its new file."""

    found: Found
    twin: Stored | None = None
    shorter: Stored | None = None
    path: Path | None = None

    @property
    def gives_date(self) -> bool:
        return bool(self.twin and self.found.game.session.date and not self.twin.game.session.date)


def refused(outcomes: Sequence[Outcome], force: bool) -> bool:
    return any(not (force and fault.forcible) for each in outcomes if not each.twin for fault in each.found.faults)


def import_games(games: Sequence[Found], stem: str, *, force: bool, dry_run: bool) -> list[Outcome]:
    """`stem` names the file of a game that has no name of its own."""
    if dry_run:
        return _compared(games)
    with locked(), ExitStack() as undo:
        outcomes = _compared(games)
        if refused(outcomes, force):
            return outcomes
        outcomes = [each if each.twin else each._replace(path=_write(each.found, stem, undo)) for each in outcomes]
        for each in outcomes:
            if each.twin and each.gives_date:
                save(each.twin, each.twin.game.session._replace(date=each.found.game.session.date), "import")
                undo.callback(_put_back, each.twin.path, each.twin.data)
        paths = [each.path for each in outcomes if each.path]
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


def _hands(game: Game) -> list[Hashable]:
    """Each hand's scores, whatever the order of the columns or the case of the names."""
    return [frozenset(zip(map(fold, row.round.table.sides), row.verdict.scores, strict=True)) for row in game.rows]


def _opening(game: Game) -> Hashable:
    first = tuple(sorted(score for row in game.rows[:1] for score in row.verdict.scores))
    return frozenset(map(fold, game.session.players)), first


def _totals(game: Game) -> dict[str, int]:
    return dict(zip(map(fold, game.table.sides), game.totals, strict=True))


def _identity(session: Session) -> object:
    return printable(session.name), [printable(tag) for tag in session.tags], session.rules, len(session.hands)


def _same_occasion(found: Found, kept: Session) -> bool:
    """A sheet's game is named after its file, which may have been renamed; so only the date tells it apart."""
    session = found.game.session
    if found.exact:
        return session.date == kept.date and session.name in (kept.name, printable(kept.name))
    return session.date == kept.date or (None in (session.date, kept.date) and session.name == kept.name)


def _compared(games: Sequence[Found]) -> list[Outcome]:
    """Each game in the library stands for one in the file at most, so two that happen to be alike both arrive."""
    wanted = {_opening(found.game) for found in games}
    kept = defaultdict(list)
    for stored in library.all_games():
        if isinstance(stored, Stored) and _opening(stored.game) in wanted:
            kept[_opening(stored.game)].append((stored, _hands(stored.game)))
    outcomes = []
    for found in games:
        game, hands = found.game, _hands(found.game)
        alike = kept[_opening(game)]
        outcome = Outcome(found)
        for index, (stored, its_hands) in enumerate(alike):
            if its_hands != hands[: len(its_hands)] or not _same_occasion(found, stored.game.session):
                continue
            if len(its_hands) < len(hands):
                outcome = outcome._replace(shorter=stored)
            elif _totals(stored.game) == _totals(game) and (
                not found.exact or _identity(stored.game.session) == _identity(game.session)
            ):
                outcome = Outcome(found, twin=alike.pop(index)[0])
                break
        outcomes.append(outcome)
    return outcomes
