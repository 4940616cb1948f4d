"""Cards, and the ways people write them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from hearts_cli.errors import Unreadable, quoted

CLUBS, DIAMONDS, HEARTS, SPADES = SUITS = ("C", "D", "H", "S")
SUIT_NAMES = {CLUBS: "clubs", DIAMONDS: "diamonds", HEARTS: "hearts", SPADES: "spades"}
HOW_TO_WRITE = "Write the rank (2-10, J, Q, K, A), then the suit (C, D, H, S)."
_EATEN_SUIT = ' Put a list of cards in quotes, as in "2D,10D": without them PowerShell drops the D.'
_SYMBOLS = {CLUBS: "♣", DIAMONDS: "♦", HEARTS: "♥", SPADES: "♠"}
_RANKS = "23456789TJQKA"
_TO_LETTERS = str.maketrans("♣♧♦♢♥♡❤♠♤", "CCDDHHHSS", "\ufe0e\ufe0f")
_SEPARATORS = re.compile(r"[\s,+/;|]+")


class Card(NamedTuple):
    suit: str
    rank: int

    @property
    def code(self) -> str:
        """As files and JSON write it: 'QS', 'TC'."""
        return _RANKS[self.rank - 2] + self.suit

    def __str__(self) -> str:
        return ("10" if self.rank == 10 else _RANKS[self.rank - 2]) + _SYMBOLS[self.suit]


DECK = tuple(Card(suit, rank) for suit in SUITS for rank in range(2, 15))
QUEEN = Card(SPADES, 12)
JACK = Card(DIAMONDS, 11)
ACE_OF_HEARTS = Card(HEARTS, 14)
_BY_SPELLING = {
    spelling: card
    for card in DECK
    for rank in {card.code[0], str(card)[:-1]}
    for spelling in (rank + card.suit, card.suit + rank)
}


def spelled(text: str) -> str:
    """Upper case, with suit symbols as letters."""
    return text.strip().upper().translate(_TO_LETTERS)


def find_card(text: str) -> Card | None:
    return _BY_SPELLING.get(text) or _BY_SPELLING.get(spelled(text))


def guess_card(text: str) -> str:
    """' Did you mean QS?' for text with a card's rank or suit in it, otherwise nothing."""
    word = spelled(text)
    rank = next((rank for rank in ("10", *_RANKS) if word.startswith(rank)), "A" if word[:1] == "1" else None)
    named = [suit for suit, name in SUIT_NAMES.items() if name[:-1].upper() in word]
    suit = next(iter(named or [suit for suit in SUITS if word.endswith(suit)]), None)
    return f" Did you mean {rank or 'Q'}{suit or SPADES}?" if rank or suit else ""


def parse_card(text: str) -> Card:
    card = find_card(text)
    if card is None:
        hint = _EATEN_SUIT if text.isdigit() else guess_card(text)
        raise Unreadable(f"{quoted(text)} is not a card.{hint} {HOW_TO_WRITE}")
    return card


def parse_cards(text: str) -> tuple[Card, ...]:
    return tuple(parse_card(word) for word in _SEPARATORS.split(text) if word)


def parse_charges(text: str) -> tuple[Card, ...]:
    return () if text.strip().lower() in ("none", "nothing") else parse_cards(text)


def parse_suits(text: str) -> frozenset[str]:
    """'spades,clubs', 'S C' or 'SC'."""
    by_name = {name.upper()[:end]: suit for suit, name in SUIT_NAMES.items() for end in (None, -1)}
    suits: set[str] = set()
    for word in _SEPARATORS.split(spelled(text)):
        if word not in by_name and not set(word) <= set(SUITS):
            raise Unreadable(
                f"{quoted(word.lower())} is not a suit. Use clubs, diamonds, hearts, spades or C, D, H, S."
            )
        suits.update(by_name.get(word, word))
    return frozenset(suits)


def codes(cards: Iterable[Card]) -> list[str]:
    return [card.code for card in cards]


def shown(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))
