"""Telling whether a game in a file is one that the library already has."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from hearts_cli.folders import home
from hearts_cli.game.replay import Game
from hearts_cli.game.session import Session
from hearts_cli.names import fold
from hearts_cli.prose import printable
from hearts_cli.rules.record import differences
from hearts_cli.sheets.judging import Found
from hearts_cli.storage.files import Stored
from hearts_cli.storage.library import all_games

_Scores = tuple[tuple[str, int], ...]


class Outcome(NamedTuple):
    """`twin` is the same game in the library, `similar` one with most of its hands, `path` its new file."""

    found: Found
    twin: Stored | None = None
    similar: Stored | None = None
    path: Path | None = None

    @property
    def gives_date(self) -> bool:
        return bool(self.twin and self.found.game.session.date and not self.twin.game.session.date)


def _by_name(sides: Sequence[str], scores: Sequence[int]) -> _Scores:
    """The same whatever the order of the columns or the case of the names."""
    return tuple(sorted(zip(map(fold, sides), scores, strict=True)))


def _hands(game: Game) -> list[_Scores]:
    return [_by_name(row.round.roster.sides, row.verdict.scores) for row in game.rows]


def _opening(game: Game) -> tuple[object, ...]:
    return *sorted(map(fold, game.session.players)), *_hands(game._replace(log=tuple(game.rows[:1])))


def _details(session: Session) -> object:
    """What else tells games apart, where a file gives it. An export has no control codes."""
    return printable(session.name), list(map(printable, session.tags)), differences(session.rules), len(session.hands)


def _fingerprint(found: Found) -> str:
    game = found.game
    facts = [_opening(game), _hands(game), _by_name(game.roster.sides, game.totals), str(game.session.date)]
    text = json.dumps([*facts, _details(game.session) if found.exact else None], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def imports_file() -> Path:
    """Each imported game's fingerprint as it came, so that it is known again after corrections and renames."""
    return Path(home("imported.json"))


def _imports() -> dict[str, object]:
    """Without the file, games are still known by their scores."""
    try:
        imports = json.loads(imports_file().read_bytes())
    except (OSError, ValueError, RecursionError):
        return {}
    return imports if isinstance(imports, dict) else {}


def _key(path: Path, session: Session) -> str:
    """The date keeps a later game from inheriting the entry of a deleted file."""
    return f"{path.name} {session.date}"


def imports_with(outcomes: Sequence[Outcome]) -> bytes:
    new = {_key(each.path, each.found.game.session): _fingerprint(each.found) for each in outcomes if each.path}
    return json.dumps(_imports() | new, indent=0).encode()


def _same_occasion(found: Found, kept: Session) -> bool:
    """A sheet's game is named after its file, which may have been renamed; so the date is what tells it apart."""
    session = found.game.session
    same_name = printable(session.name) == printable(kept.name)
    if found.exact:
        return session.date == kept.date and same_name
    return session.date == kept.date or (None in (session.date, kept.date) and same_name)


def _same_result(found: Found, kept: Game) -> bool:
    game = found.game
    same_totals = _by_name(game.roster.sides, game.totals) == _by_name(kept.roster.sides, kept.totals)
    return same_totals and (not found.exact or _details(game.session) == _details(kept.session))


def compared(games: Sequence[Found]) -> list[Outcome]:
    """Each game in the library stands for one in the file at most, so two that happen to be alike both arrive."""
    prints, imports = [_fingerprint(found) for found in games], _imports()
    wanted = {*prints, *(_opening(found.game) for found in games)}
    kept: dict[object, list[Stored]] = defaultdict(list)
    for stored in all_games():
        if isinstance(stored, Stored):
            for key in {str(imports.get(_key(stored.path, stored.game.session))), _opening(stored.game)} & wanted:
                kept[key].append(stored)
    outcomes, claimed = [], set()
    for found, fingerprint in zip(games, prints, strict=True):
        twin = next((stored for stored in kept[fingerprint] if stored.path not in claimed), None)
        alike = (stored for stored in kept[_opening(found.game)] if stored.path not in claimed)
        outcome = Outcome(found, twin) if twin else _among(found, list(alike))
        claimed |= {outcome.twin.path} if outcome.twin else set()
        outcomes.append(outcome)
    return outcomes


def _among(found: Found, alike: Sequence[Stored]) -> Outcome:
    hands, similar = _hands(found.game), None
    for stored in alike:
        if _same_occasion(found, stored.game.session):
            its_hands = _hands(stored.game)
            if its_hands == hands and _same_result(found, stored.game):
                return Outcome(found, twin=stored)
            # The sheet may have gained hands, or had a slip corrected.
            same = [a == b for a, b in zip(its_hands, hands, strict=False)]
            if its_hands != hands and 2 * sum(same) > len(same):
                similar = stored
    return Outcome(found, similar=similar)
