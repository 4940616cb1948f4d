"""The scoring cards of one hand, sorted by how the search treats them."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from hearts_cli.cards import ACE_OF_HEARTS, HEARTS, Card
from hearts_cli.rules.deal import card_points, deal, doubling, moon_value, sun_value
from hearts_cli.rules.record import Rules

# Hearts of the plain `hearts` value are interchangeable, so one stand-in counts for them all.
PLAIN = Card(HEARTS, 0)


@dataclass(frozen=True, eq=False)
class Scale:
    rules: Rules
    size: int
    charged: frozenset[Card]
    plain: frozenset[Card]
    kinds: dict[Card, Card]  # each scoring card as it is stocked: itself, or PLAIN
    stock: dict[Card, int]
    worth: dict[Card, int]
    extras: tuple[Card, ...]  # bonus cards and the doubler
    bigs: tuple[Card, ...]  # penalty cards that an entry's heart points never include, dearest first
    hearts: tuple[Card, ...]  # the other penalty cards, dearest first
    heart_charge: int
    doubling: int
    penalty: int
    total: int
    moon: int
    sun: int


@lru_cache(maxsize=256)
def scale_for(rules: Rules, size: int, charged: frozenset[Card] = frozenset()) -> Scale:
    deck = deal(rules, size).deck
    special = {rules.doubler, *(charged - {ACE_OF_HEARTS})}
    plain = frozenset(
        card
        for card in deck
        if card.suit == HEARTS and 0 != rules.points[card] == rules.values["hearts"] and card not in special
    )
    scoring = [card for card in deck if rules.points[card] or card == rules.doubler]
    kinds = {card: PLAIN if card in plain else card for card in scoring}
    stock = Counter(kinds[card] for card in scoring)
    worth = {kinds[card]: card_points(rules, card, charged) for card in scoring}
    extras = tuple(card for card in stock if worth[card] < 0 or card == rules.doubler)
    penalties = sorted((card for card in stock if card not in extras), key=lambda card: -worth[card])
    bigs = tuple(card for card in penalties if card.suit != HEARTS or card in special)
    return Scale(
        rules=rules,
        size=size,
        charged=charged,
        plain=plain,
        kinds=kinds,
        stock=dict(stock),
        worth=worth,
        extras=extras,
        bigs=bigs,
        hearts=tuple(card for card in penalties if card not in bigs),
        heart_charge=2 if ACE_OF_HEARTS in charged else 1,
        doubling=doubling(rules, charged),
        penalty=sum(max(0, worth[card]) * copies for card, copies in stock.items()),
        total=sum(worth[card] * copies for card, copies in stock.items()),
        moon=moon_value(rules, size, charged),
        sun=sun_value(rules, size, charged),
    )
