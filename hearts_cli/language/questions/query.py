"""A question about the game, as the grammar reads it."""

from enum import StrEnum
from typing import NamedTuple

from hearts_cli.cards import Card
from hearts_cli.language.questions.phrases import Phrase
from hearts_cli.rules.moon import Way
from hearts_cli.scoring.entry import Took

# A player by name, or whoever is in a place: 1 is the leader, and -1 is last.
Someone = str | int


class Subject(StrEnum):
    NAMED = "name"
    WHO = "who"
    ANYONE = "anyone"
    EVERYONE = "everyone"
    UNSAID = "unsaid"


class When(NamedTuple):
    """Some hands. Where a total is meant, it is that `after` so many hands; `point` says that one is."""

    hands: range
    after: int
    point: bool = False


class Bound(NamedTuple):
    """A claim that a figure is from `low` to `high`."""

    low: float
    high: float


class Supposition(NamedTuple):
    """Piles in the next hand, or totals that players `reach`. A pile that is nobody's has no name."""

    took: Took = ()
    way: Way | None = None
    reach: tuple[tuple[str, int], ...] = ()
    revoke: str | None = None


class Query(NamedTuple):
    """`kind` names the form that fits, and `phrases` are all that it accounts for.

    A claim is that the subject is in a `place`, within a `bound`, or in a `relation` to the `others`. `whens` has each
    time that may be meant: between hands, "next" is two. Only a `polar` question gets a verdict.
    """

    kind: str
    phrases: tuple[Phrase, ...]
    polar: bool
    denied: bool
    subject: Subject
    players: tuple[Someone, ...]
    others: tuple[Someone, ...]
    relation: str
    place: int | None
    bound: Bound | None
    cards: tuple[Card, ...]
    whens: tuple[When, ...]
    supposed: Supposition | None = None

    def has(self, *concepts: str) -> bool:
        return any(phrase.concept in concepts for phrase in self.phrases)

    def all(self, *concepts: str) -> list[Phrase]:
        return [phrase for phrase in self.phrases if phrase.concept in concepts]

    @property
    def names(self) -> list[str]:
        return [each for each in self.players if isinstance(each, str)]

    @property
    def past(self) -> bool:
        """'What did Ann get', but not 'what has Ann got'."""
        return self.has("did") and not self.has("has")


class Finding(NamedTuple):
    """What was worked out, and whether the question's claim is so: None if it makes none, or if that is not sure.

    If it singles out a player, a second question's "he" is the one that it is `about`.
    """

    lines: list[str]
    so: bool | None = None
    about: str = ""
