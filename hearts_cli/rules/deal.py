"""The deck for a table, how it is dealt, and what its cards are worth."""

from collections import Counter
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import NamedTuple

from hearts_cli.cards import ACE_OF_HEARTS, CLUBS, DECK, HEARTS, Card
from hearts_cli.errors import Impossible
from hearts_cli.prose import listed
from hearts_cli.rules.record import Rules


class Deal(NamedTuple):
    deck: tuple[Card, ...]
    removed: tuple[Card, ...]
    each: int
    kitty: int

    @property
    def lowest_club(self) -> Card | None:
        return lowest_club(self.deck)


def lowest_club(cards: Iterable[Card]) -> Card | None:
    return min((card for card in cards if card.suit == CLUBS), default=None)


@lru_cache(maxsize=256)
def deal(rules: Rules, size: int) -> Deal:
    removed = () if rules.kitty else rules.remove.get(size, ())
    deck = tuple(card for card in DECK if card not in removed) * rules.decks
    kitty = len(deck) % size if rules.kitty else 0
    if rules.kitty and (size, rules.decks) == (4, 1):
        kitty = 4
    return Deal(deck, removed, (len(deck) - kitty) // size, kitty)


def card_points(rules: Rules, card: Card, charged: Collection[Card] = ()) -> int:
    """A charge doubles its own card; the A♥'s doubles every heart."""
    points = rules.points[card]
    if card in charged and card != ACE_OF_HEARTS:
        points *= 2
    return points * 2 if card.suit == HEARTS and ACE_OF_HEARTS in charged else points


def doubling(rules: Rules, charged: Collection[Card] = ()) -> int:
    """What the doubler multiplies its taker's score by."""
    return 4 if rules.doubler in charged else 2


def hand_total(rules: Rules, size: int, charged: Collection[Card] = ()) -> int:
    """What all the piles add up to, before any doubler."""
    return sum(card_points(rules, card, charged) for card in deal(rules, size).deck)


def penalty_total(rules: Rules, size: int, charged: Collection[Card] = ()) -> int:
    return sum(max(0, card_points(rules, card, charged)) for card in deal(rules, size).deck)


def moon_value(rules: Rules, size: int, charged: Collection[Card] = ()) -> int:
    return rules.moon_value or penalty_total(rules, size, charged)


def sun_value(rules: Rules, size: int, charged: Collection[Card] = ()) -> int:
    return rules.sun_value or 2 * moon_value(rules, size, charged)


def check_in_deck(rules: Rules, size: int, cards: Iterable[Card]) -> None:
    """Refuses a card that was taken out, or that appears more often than the deck has it."""
    for card, times in Counter(cards).items():
        if card in deal(rules, size).removed:
            raise Impossible(f"The {card} is taken out of the deck with {size} players. Check the card.")
        if times > rules.decks:
            there = "there is only one" if rules.decks == 1 else "there are only two"
            raise Impossible(
                f"The {card} appears {'twice' if times == 2 else f'{times} times'}, but {there}. Check the cards."
            )


def valid_charges(rules: Rules, size: int, cards: Iterable[Card]) -> tuple[Card, ...]:
    charged = tuple(dict.fromkeys(cards))
    for card in charged:
        if not rules.chargeable:
            raise Impossible("No card can be charged under these rules. Charging is part of --rules turbo.")
        if card not in rules.chargeable:
            raise Impossible(f"The {card} cannot be charged; only {listed(rules.chargeable)} can.")
    check_in_deck(rules, size, charged)
    return charged
