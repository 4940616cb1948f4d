"""A game as far as a sheet can tell it, so that two versions of one can be known and compared."""

import hashlib
import json
from collections import Counter
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from hearts_cli.game.position import Position, Row
from hearts_cli.game.replay import Game
from hearts_cli.names import fold
from hearts_cli.rules.record import differences
from hearts_cli.rules.table import numbered

HAND, START = "hand", "start"
Step = tuple[str, dict[str, int]]


class Version(NamedTuple):
    """`play` has each hand's scores, and the totals at the start and after each change. `source` is a file's name.

    `earlier` are digests of the play in versions of the file that have since been imported over.
    """

    source: str
    names: list[str]
    date: str
    tags: list[str]
    rules: dict[str, Any]
    play: list[Step]
    earlier: Sequence[str] = ()

    def spelt(self, names: Mapping[str, str]) -> "Version":
        play = [(kind, {names.get(name, name): each for name, each in scores.items()}) for kind, scores in self.play]
        return self._replace(names=[names.get(name, name) for name in self.names], play=play)

    def starts(self, whole: "Version") -> bool:
        return whole.play[: len(self.play)] == self.play

    @property
    def hands(self) -> list[dict[str, int]]:
        return [scores for kind, scores in self.play if kind == HAND]

    @property
    def digest(self) -> str:
        return digest([list(scores.values()) for _, scores in self.play])


def digest(facts: object) -> str:
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:32]


def version(game: Game, source: str = "") -> Version:
    def by_player(at: Position, numbers: Sequence[int]) -> dict[str, int]:
        return {name: numbers[at.roster.side_of(name)] for name in at.roster.players}

    session = game.session
    play = [(START, by_player(game.start, session.totals))] if any(session.totals) else []
    for line in game.log:
        if isinstance(line, Row):
            play.append((HAND, by_player(line.before, line.verdict.scores)))
        elif session.hands or not line.after.ending:
            play.append((type(line.change).__name__.lower(), by_player(line.after, line.after.standing.totals)))
    play += [(HAND, {})] * len(game.unscored)
    names = list(dict.fromkeys([*session.players, *(name for _, scores in play for name in scores)]))
    return Version(source, names, str(session.date or ""), list(session.tags), differences(session.rules), play)


def respelling(old: Sequence[str], new: Sequence[str]) -> dict[str, str]:
    """Each new name's old one: the same but for case, else whichever is left over, in seat order."""
    known = {fold(name): name for name in old}
    spare = (name for name in old if fold(name) not in map(fold, new))
    return {name: known.get(fold(name)) or next(spare, name) for name in new}


def likeness(new: Version, old: Version, *, same_file: bool, same_sheet: bool) -> float:
    """Above 0 if these are versions of one game. A file's name is never enough: the scores must show it.

    It is the `same_sheet` if other games in the file are just as they were.
    """
    same_night, other_night = bool(old.date) and old.date == new.date, "" != old.date != new.date != ""
    placed = same_file and (same_night or same_sheet)
    names = respelling(old.names, new.names)
    strangers = sum(not _respelt(was, name, old) for name, was in names.items() if was in old.names)
    if (2 * strangers > len(names) if placed else strangers) or not (shorter := min(len(old.play), len(new.play))):
        return 0
    same, near = _in_common(old, new.spelt(names))
    if placed:  # Names may have been over the wrong columns.
        same, near = max((same, near), _in_common(old, new.spelt(dict(zip(new.names, old.names, strict=False)))))
    # A row of final scores may have been put right in every cell.
    redone = (
        placed
        and not (old.hands or new.hands)
        and (_is_shuffled(old, new) or (same_night and same_sheet and not strangers))
    )
    resembling = near or redone / 2
    # One hand may well come up twice. Two hands do not, and nor do a game's final scores.
    telling = same > 1 or (same == 1 and not old.hands)
    if other_night:
        enough = same_file and telling and (same == shorter or 2 * same > shorter + 1)
    elif placed and (same_night or not old.hands):
        enough = 2 * (same + resembling) >= shorter
    else:
        enough = (telling or same_file or same_night) and 2 * same + resembling * same_file > shorter
    return (2 * same + resembling) / (len(old.play) + len(new.play)) if enough else 0


def _is_shuffled(old: Version, new: Version) -> bool:
    return sorted(old.play[0][1].values()) == sorted(new.play[0][1].values())


def _respelt(was: str, name: str, old: Version) -> bool:
    """A name read in the wrong encoding may have nothing in common with the right one."""
    garbled = not was.isascii() and not name.isascii()
    return garbled or was in numbered(len(old.names)) or SequenceMatcher(None, fold(was), fold(name)).ratio() > 0.4


def _in_common(old: Version, new: Version) -> tuple[int, int]:
    """How many steps both have, and how many others are in the same place with half their scores or more the same."""
    ours, theirs = ([frozenset(scores.items()) for _, scores in each.play] for each in (old, new))
    pairs = (pair for pair in zip(ours, theirs, strict=False) if pair[0] != pair[1])
    near = sum(2 * len(a & b) >= len(a) and any(score for _, score in a & b) for a, b in pairs)
    return (Counter(ours) & Counter(theirs)).total(), near
