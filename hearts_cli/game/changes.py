"""What can happen between hands. Each change follows hand number `after`. TAB imports this, so it stays light."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from hearts_cli.names import find_name, valid_names

HIGHEST, AVERAGE = "highest", "average"


class Adjust(NamedTuple):
    after: int
    points: tuple[tuple[str, int], ...]
    note: str = ""


class Next(NamedTuple):
    after: int
    dealer: str | None = None
    passed: str | None = None


class Join(NamedTuple):
    """`score` is a number, HIGHEST or AVERAGE. The latecomer sits after `beside`, or `before` someone, or last."""

    after: int
    name: str
    beside: str | None = None
    score: int | str = HIGHEST
    replacing: str | None = None
    before: str | None = None


class Leave(NamedTuple):
    after: int
    name: str


class Finish(NamedTuple):
    after: int


class Amend(NamedTuple):
    """A change of rules: `options` are layered over those in force, which then go by the name `ruleset`, if given."""

    after: int
    options: Mapping[str, Any]
    ruleset: str = ""


Change = Adjust | Next | Join | Leave | Finish | Amend


def reseated(players: Sequence[str], change: Change) -> tuple[str, ...]:
    """Who is at the table after the change, clockwise."""

    def seat(name: str) -> int:
        return players.index(find_name(name, players, prefix=False))

    seats = list(players)
    if isinstance(change, Leave):
        del seats[seat(change.name)]
    elif isinstance(change, Join):
        name = valid_names([*players, change.name])[-1]
        if change.replacing:
            seats[seat(change.replacing)] = name
        elif change.before:
            seats.insert(seat(change.before), name)
        else:
            seats.insert(seat(change.beside) + 1 if change.beside else len(seats), name)
    return tuple(seats)
