"""The record of imports, which has each game as its file last gave it; and finding a file's games in the library."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from hearts_cli.folders import home
from hearts_cli.game.replay import Game
from hearts_cli.game.session import Session
from hearts_cli.names import fold
from hearts_cli.prose import printable
from hearts_cli.rules.record import differences
from hearts_cli.sheets.judging import Found
from hearts_cli.sheets.versions import Version, digest, likeness, version
from hearts_cli.storage.files import Stored

# So many hands of a game are looked up, and so many games that share one of them are considered.
_ENOUGH = 30


class Known(NamedTuple):
    """A game in the library as it is `now`, and as it `came` if it was imported."""

    stored: Stored
    now: Version
    came: Version | None


def record_path() -> Path:
    return Path(home("imported.json"))


def read_record() -> dict[str, Any]:
    """Without the file, games are still known by their scores."""
    with suppress(OSError, ValueError, RecursionError):
        if isinstance(record := json.loads(record_path().read_bytes()), dict):
            return record
    return {}


def record_key(path: Path, session: Session) -> str:
    """For a game with no id, the date keeps a later game from inheriting the entry of a deleted file."""
    return session.id or f"{path.name} {session.date}"


def _fingerprints(game: Game) -> list[str]:
    """All that the first release recorded of a game: from a sheet, the same undated, or from a file of ours."""
    hands = [sorted(zip(map(fold, row.round.roster.sides), row.verdict.scores, strict=True)) for row in game.rows]
    session, totals = game.session, sorted((fold(side), total) for side, total in game.position.totals.items())
    facts = [[*sorted(map(fold, session.players)), *hands[:1]], hands, totals]
    own = printable(session.name), list(map(printable, session.tags)), differences(session.rules), len(session.hands)
    return [digest([*facts, str(day), more]) for day, more in ((session.date, None), (None, None), (session.date, own))]


def _known(library: Iterable[Stored], games: Sequence[tuple[Found, Version]]) -> Iterator[Known]:
    record = read_record()
    old = any(isinstance(entry, str) for entry in record.values())
    prints = {each: new for found, new in games for each in _fingerprints(found.game)} if old else {}
    for stored in library:
        now, came = version(stored.game, re.sub(r" [0-9]+$", "", stored.game.session.name)), None
        entry = record.get(record_key(stored.path, stored.game.session), {})
        if not isinstance(entry, str):
            with suppress(TypeError, ValueError, AttributeError):  # A damaged entry is no entry.
                came = Version(**entry).spelt({})
        elif printed := now if entry in _fingerprints(stored.game) else prints.get(entry):
            came = now._replace(names=printed.names, play=printed.play)
        yield Known(stored, now, came)


def recognised(games: Sequence[tuple[Found, Version]], library: Iterable[Stored]) -> list[Known | None]:
    """Each game in the library stands for one in the file at most, so two that happen to be alike both arrive."""
    known = list(_known(library, games))
    index: dict[object, list[int]] = defaultdict(list)
    for place, (stored, now, came) in enumerate(known):
        for key in {stored.game.session.id, *(key for each in (now, came or now) for key in _keys(each))}:
            index[key].append(place)
    paired: dict[int, int] = {}  # From a place in the library to one in the file.
    for count, (found, new) in enumerate(games):
        twins = index[found.game.session.id or next(_keys(new))]
        for place in (n for n in twins if n not in paired and (not found.exact or _alike(found, new, known[n], False))):
            paired[place] = count
            break
    ranked, settled = [], set(paired.values())
    for count, (found, new) in enumerate(games):
        shared = () if count in settled else (n for key in _keys(new) for n in index[key][-_ENOUGH:] if n not in paired)
        ranked += [(-_alike(found, new, known[n], bool(paired)), count, n) for n, _ in Counter(shared).most_common(5)]
    for alike, count, place in sorted(ranked):
        if alike and place not in paired and count not in settled:
            paired[place] = count
            settled.add(count)
    return list(map({count: known[place] for place, count in paired.items()}.get, range(len(games))))


def _keys(game: Version) -> Iterator[object]:
    """First the whole game; then what another version of it would share."""
    play = [frozenset((fold(name), each) for name, each in scores.items()) for _, scores in game.play]
    yield game.date, frozenset(map(fold, game.names)), *play
    yield from (*play[:_ENOUGH], *(tuple(scores.values()) for _, scores in game.play[:_ENOUGH]))
    yield from ((game.source, game.date, score) for first in play[:1] for score in first)
    if play and not game.hands:
        yield game.source, game.date


def _alike(found: Found, new: Version, known: Known, same_sheet: bool) -> float:
    ours, theirs, now = known.stored.game.session, found.game.session, known.now
    if found.exact and ours.id and theirs.id:
        # A file that was copied to start another night's game from keeps its id, and little else.
        return ours.id == theirs.id and (now.date == new.date or likeness(new, now, same_file=True, same_sheet=True))
    if found.exact and printable(ours.name) != printable(theirs.name):
        return 0
    if not new.play or not now.play:
        return found.exact and (now.date, now.names) == (new.date, new.names)
    same_file = found.exact or (known.came is not None and new.source == known.came.source)
    return max(likeness(new, old, same_file=same_file, same_sheet=same_sheet) for old in (now, known.came or now))
