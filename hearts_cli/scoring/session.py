"""What happened at the table, as a session file records it. Everything else is derived by replay."""

import datetime
from collections.abc import Mapping
from typing import Any, NamedTuple

from hearts_cli.cards import Card
from hearts_cli.rules.record import STANDARD, Rules
from hearts_cli.scoring.entry import Took


class Hand(NamedTuple):
    took: Took = ()
    moon: str | None = None
    charged: tuple[Card, ...] = ()
    passed: str | None = None
    note: str = ""
    revoke: str | None = None
    forced: bool = False
    leader: str | None = None
    plays: tuple[Card, ...] = ()
    kitty: tuple[Card, ...] = ()
    # A hand that could not be read keeps its text, so that mending another hand does not lose it.
    flaws: tuple[str, ...] = ()
    unread: Mapping[str, Any] | None = None


class Adjust(NamedTuple):
    after: int
    points: tuple[tuple[str, int], ...]
    note: str = ""


class Next(NamedTuple):
    after: int
    dealer: str | None = None
    passed: str | None = None


class Join(NamedTuple):
    """`score` is a number, "highest" or "average". The latecomer sits after `beside`, or last."""

    after: int
    name: str
    beside: str | None = None
    score: int | str = "highest"
    replacing: str | None = None


class Leave(NamedTuple):
    after: int
    name: str


class Finish(NamedTuple):
    after: int


Change = Adjust | Next | Join | Leave | Finish


class Session(NamedTuple):
    """Hands are numbered on from the `played` that were kept on paper; a change's `after` is such a number."""

    players: tuple[str, ...]
    rules: Rules = STANDARD
    ruleset: str = "standard"
    name: str = ""
    date: datetime.date | None = None
    tags: tuple[str, ...] = ()
    dealer: str | None = None
    totals: tuple[int, ...] = ()
    played: int = 0
    charged: tuple[Card, ...] = ()
    hands: tuple[Hand, ...] = ()
    changes: tuple[Change, ...] = ()

    @property
    def last_hand(self) -> int:
        return self.played + len(self.hands)

    def extends(self, old: "Session") -> bool:
        """Whether this is the old session with nothing but additions at its end, and other pending charges."""
        hands, changes = self.hands[: len(old.hands)], self.changes[: len(old.changes)]
        return self._replace(hands=hands, changes=changes, charged=old.charged) == old
