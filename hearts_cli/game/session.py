"""What happened at the table, as a session file records it. Everything else is derived by replay."""

import datetime
import os
from typing import NamedTuple

from hearts_cli.cards import Card
from hearts_cli.game.changes import Change
from hearts_cli.rules.record import STANDARD, Rules
from hearts_cli.scoring.hand import Hand

FORMAT = 2


def new_id() -> str:
    return os.urandom(8).hex()


class Session(NamedTuple):
    """Hands are numbered on from the `played` that were kept on paper; a change's `after` is such a number.

    `rules` are those that the game began with. Copies of one game share its `id`; a game of format 1 has none.
    """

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
    id: str = ""
    format: int = FORMAT

    @property
    def last_hand(self) -> int:
        return self.played + len(self.hands)

    def extends(self, old: "Session") -> bool:
        """Whether this is the old session with nothing but additions at its end, and other pending charges."""
        hands, changes = self.hands[: len(old.hands)], self.changes[: len(old.changes)]
        return self._replace(hands=hands, changes=changes, charged=old.charged, format=old.format) == old
