"""A hand as it is recorded."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from hearts_cli.cards import Card
from hearts_cli.rules.moon import Way
from hearts_cli.scoring.entry import Took


class Hand(NamedTuple):
    """`moon` is the shooter's choice. `out` is everyone who missed the hand; by default whoever the rules sit out."""

    took: Took = ()
    moon: Way | None = None
    charged: tuple[Card, ...] = ()
    passed: str | None = None
    note: str = ""
    revoke: str | None = None
    forced: bool = False
    leader: str | None = None
    plays: tuple[Card, ...] = ()
    kitty: tuple[Card, ...] = ()
    out: tuple[str, ...] = ()
    # A hand that could not be read keeps its text, so that mending another hand does not lose it.
    flaws: tuple[str, ...] = ()
    unread: Mapping[str, Any] | None = None
