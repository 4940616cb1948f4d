"""The library with each game once: a synced folder's conflicted copy, or an older export, is not another game."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from hearts_cli.errors import HeartsError
from hearts_cli.game.session import Session
from hearts_cli.storage.files import Damaged, Parsed, Stored, parse_game, replayed
from hearts_cli.storage.library import GAMES, game_paths, own_stem

_MOST_COMPARED = 8


class Copy(NamedTuple):
    """The names of a file that is not counted, and of the one that is."""

    copy: str
    of: str

    def __str__(self) -> str:
        return f"{self.copy} is a copy of {self.of}, and is not counted. hearts games remove puts it away."


def _renamed(file: Parsed) -> bool:
    """Whether the file has a name that we would not have given it."""
    return not re.fullmatch(rf"{re.escape(own_stem(file.session))}(-\d+)?", file.path.stem)


def _keys(session: Session) -> list[Hashable]:
    """Copies of one game share at least one of these."""
    return [session.id] if session.id else [(session.players, session.date, hand.took) for hand in session.hands[:2]]


def _is_copy(file: Parsed, of: Parsed) -> bool:
    one, fuller = file.session, of.session
    alike = sum(a.took == b.took for a, b in zip(one.hands, fuller.hands, strict=False))
    if one.id:
        # A file that was copied to start another night's game from keeps its id, and little else.
        return one.date == fuller.date or 2 * alike >= len(one.hands)
    if _renamed(file) or _renamed(of):
        return one.name == fuller.name and 2 * alike > len(one.hands)
    return bool(one.name or one.date) and len(one.hands) < len(fuller.hands) and fuller.extends(one)


def _fullest_first(file: Parsed) -> tuple[int, int]:
    return -len(file.session.hands) - len(file.session.changes), len(file.path.stem)


def sound_games(damaged: list[str], folder: str = GAMES, copies: list[Copy] | None = None) -> Iterator[Stored]:
    """Of two files that are one game, the fuller. Each file that cannot be used adds a line to `damaged`."""
    files = []
    for path in game_paths(folder):
        try:
            files.append(parse_game(path))
        except HeartsError as error:
            damaged.append(error.brief if isinstance(error, Damaged) else error.message)
    counted: dict[Hashable, list[Parsed]] = defaultdict(list)
    for file in sorted(files, key=_fullest_first):
        keys = _keys(file.session) if folder == GAMES else []
        if of := next((each for key in keys for each in counted[key][-_MOST_COMPARED:] if _is_copy(file, each)), None):
            if copies is not None:
                copies.append(Copy(file.path.stem, of.path.stem))
            continue
        try:
            stored = replayed(file)
        except Damaged as error:
            damaged.append(error.brief)
            continue
        for key in keys:
            counted[key].append(file)
        yield stored
