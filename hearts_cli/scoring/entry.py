"""Reading what was typed for a hand: whose entry is which, and what each claims."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from hearts_cli.cards import HEARTS, HOW_TO_WRITE, Card, find_card, guess_card, spelled
from hearts_cli.errors import MAX_TEXT, OverLimit, Unreadable, quoted, suggestion, within_limit
from hearts_cli.names import find_name, fold
from hearts_cli.numbers import as_number
from hearts_cli.prose import listed
from hearts_cli.rules.table import Table
from hearts_cli.scoring.scale import Scale

# Each entry as (player or team, what they took), with names spelled in full.
Took = tuple[tuple[str, int | str], ...]

REST, MOON, SUN, NO_TRICKS = WORDS = ("rest", "moon", "sun", "notricks")
# Not typed: a player left out of a moon hand, who may have any bonus card or the doubler.
UNSAID = "unsaid"
EXAMPLE = "Give everyone's points in seat order, or points or cards by name, as in ann=QS+3 bob=rest."
_DASHES = ("-", "–", "—", "−")
_HEART_COUNT = re.compile(r"([0-9]{1,2})(H|HEARTS?)")


class Claim(NamedTuple):
    """One pile: its whole `points`, or its cards with a count of `hearts` or their `heart_points`."""

    points: int | None = None
    cards: tuple[Card, ...] = ()
    hearts: int = 0
    heart_points: int = 0
    word: str = ""

    @property
    def is_open(self) -> bool:
        """Whether the pile may hold scoring cards that the entry does not name."""
        return self.points is not None or self.word in (REST, MOON, SUN, UNSAID)

    def text(self, scale: Scale) -> int | str:
        """The claim written so that it reads one way only: a lone three of hearts is H3, never 3H."""
        if self.points is not None:
            return self.points
        hearts = [card for card in self.cards if card.suit == HEARTS]
        lone = (
            hearts[0]
            if scale.plain and len(hearts) == 1 and not (self.hearts or self.heart_points or self.word)
            else None
        )
        parts = [self.word] if self.word else []
        parts += [card.code[::-1] if card == lone and card.rank < 10 else card.code for card in self.cards]
        if self.heart_points:
            parts += [str(self.heart_points)] if parts else [str(self.heart_points), "0hearts"]
        if self.hearts or not parts:
            parts.append(f"{self.hearts}hearts")
        return "+".join(parts)


def _guess(part: str) -> str:
    digits = part[: len(part) - len(part.lstrip("0123456789"))]
    words = [*WORDS, f"{digits or 3}hearts"]
    if not any(letter.isalpha() for letter in part):
        return " Points are whole numbers."
    return suggestion(part, words if len(part) > 2 else ()) or guess_card(part)


@lru_cache(maxsize=4096)
def read_claim(value: int | str, countable: bool) -> tuple[Claim, ...]:
    """Every reading of one entry. `countable` says that some hearts have the plain value."""
    points = within_limit(value) if isinstance(value, int) else as_number(value)
    if points is not None:
        return (Claim(points),)
    text = re.sub(r"(?<=[0-9]) (?=HEART)|(?<=NO)[ _-](?=TRICK)", "", spelled(str(value)))
    cards: list[Card] = []
    counts, numbers, words = [], [], []
    either = None
    for part in filter(None, re.split(r"[\s,+]+", text)):
        card, count = find_card(part), _HEART_COUNT.fullmatch(part)
        if card:
            cards.append(card)
            either = card if count else either
        elif count:
            counts.append(int(count[1]))
        elif (number := as_number(part)) is not None:
            numbers.append(number)
        elif part.lower() in WORDS:
            words.append(part.lower())
        else:
            raise Unreadable(f"Cannot read {quoted(part.lower())} as points or a card.{_guess(part)}", HOW_TO_WRITE)
    claim = Claim(None, tuple(cards), sum(counts), sum(numbers), "".join(words))
    if not (cards or counts or words) or max(len(counts), len(numbers), len(words)) > 1:
        raise Unreadable(f"Cannot read {quoted(value)} as one pile.", EXAMPLE)
    if claim.heart_points < 0:
        raise Unreadable(f"In {quoted(value)}, the number is the points in hearts, so it cannot be negative.")
    if (claim.hearts and claim.heart_points) or (words and (counts or numbers or (cards and claim.word == NO_TRICKS))):
        raise Unreadable(f"{quoted(value)} says the same thing two ways, or two things at once. Keep one.")
    if claim.hearts and not countable:
        raise Unreadable(
            f"Hearts have their own values here, so {quoted(value)} does not give the points. Name the cards, "
            "or give the points."
        )
    if either and countable and sum(card.suit == HEARTS for card in cards) == 1 and not (counts or numbers or words):
        return claim._replace(cards=tuple(card for card in cards if card != either), hearts=either.rank), claim
    return (claim,)


def split_words(words: Sequence[str]) -> list[str]:
    """Forgives spaces round = and +, commas between entries, and a whole hand in one pair of quotes."""
    if sum(map(len, words)) > 10 * MAX_TEXT:
        raise OverLimit(f"That entry is longer than the limit of {10 * MAX_TEXT:,} characters.")
    if len(words) == 1 and "=" not in words[0]:
        return [word for word in re.split(r"[\s,]+", words[0]) if word]
    if len(words) == 1 and words[0].count("=") > 1:
        words = words[0].split()
    joined: list[str] = []
    for word in filter(None, (word.strip().rstrip(",") for word in words)):
        if joined and (joined[-1][-1] in "=+" or word[0] == "=" or word == "+" or word.lower() in ("heart", "hearts")):
            joined[-1] += word
        else:
            joined.append(word)
    return joined


def owner_named(text: str, table: Table, *, prefix: bool = True) -> str:
    """The player, or pooled team, that a name stands for."""
    if "&" in text and table.sides != table.players and fold(text) not in map(fold, table.players):
        for side in table.sides:
            if fold(side) == fold(text):
                return side
        sides = {table.side_of(find_name(part, table.players, prefix=prefix)) for part in text.split("&")}
        if len(sides) > 1:
            raise Unreadable(f"{quoted(text)} is not a team. The teams are {', '.join(table.sides)}.")
        return table.sides[sides.pop()]
    return find_name(text, table.players, prefix=prefix)


def read_entry(words: Sequence[str], table: Table, out: Sequence[str] = ()) -> Took:
    """Entries in seat order or by name, as (full name, entry). In seat order, those who are `out` may be skipped."""
    dealt = [name for name in table.players if name not in out]
    words = split_words(words)
    if not words:
        raise Unreadable("Say what everyone took.", EXAMPLE)
    pairs: list[tuple[str, str]] = []
    if any("=" in word for word in words):
        name = ""
        for word in words:
            start, equals, value = word.partition("=")
            name = f"{name} {start}".strip()
            if equals:
                pairs.append((owner_named(name, table), value))
                name = ""
            elif not any(fold(each).startswith(f"{fold(name)} ") for each in (*table.players, *table.sides)):
                break
        if name:
            raise Unreadable(
                f"{quoted(name)} has no name. Give the entries all in seat order or all by name, "
                "and join a pile's cards with +, as in ann=QS+3hearts."
            )
    elif len(words) > 1 and fold(words[0]) in map(fold, table.players) and fold(words[0]) not in WORDS:
        raise Unreadable(f"Join each name to its entry with =, as in {words[0]}={words[1]}.")
    elif len(words) in (len(table.players), len(table.sides)):
        pairs = list(zip(table.players if len(words) == len(table.players) else table.sides, words, strict=True))
    elif len(words) == len(dealt):
        pairs = list(zip(dealt, words, strict=True))
    else:
        teams = f", or one per team ({len(table.sides)})" if table.sides != table.players else ""
        raise Unreadable(
            f"That is {len(words)} {'entry' if len(words) == 1 else 'entries'}, "
            f"but it takes one each for {listed(dealt)}{teams}.",
            EXAMPLE,
        )
    pairs = [(owner, "0" if value in _DASHES else value) for owner, value in pairs]
    return tuple((owner, value if (number := as_number(value)) is None else number) for owner, value in pairs)


class Layout(NamedTuple):
    """The piles of an entered hand: whose each is, its side, and its entry (None if left out)."""

    owners: tuple[str, ...]
    sides: tuple[int, ...]
    values: tuple[int | str | None, ...]


def lay_out(took: Took, table: Table) -> Layout:
    """A pile per side; but pooled partners who are named one by one are counted apart, then added."""
    given: dict[str, int | str] = {}
    for name, value in took:
        owner = name if name in table.sides else owner_named(name, table, prefix=False)
        if owner in given:
            raise Unreadable(f"{owner} has two entries. Join them with +, as in QS+3hearts.")
        given[owner] = value
    if table.sides == table.players:
        return Layout(table.sides, tuple(range(len(table.sides))), tuple(map(given.get, table.sides)))
    piles = []
    for side, team in enumerate(table.sides):
        apart = [name for name in table.members(side) if name in given]
        if team in given and apart:
            raise Unreadable(f"{team} have an entry together and {apart[0]} has another. Keep one.")
        piles += [(name, side, given.get(name)) for name in (table.members(side) if apart else [team])]
    return Layout(*zip(*piles, strict=True))
