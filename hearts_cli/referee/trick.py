"""How long a trick runs, and who takes it."""

from collections.abc import Sequence

from hearts_cli.cards import Card
from hearts_cli.rules.record import Rules


def booster(rules: Rules, cards: Sequence[Card], size: int, last: bool) -> Card | None:
    """The nine of the suit led that sends this trick round again, if there is one."""
    if not rules.nines or last or not cards:
        return None
    nine = Card(cards[0].suit, 9)
    return nine if nine in cards[:size] else None


def trick_length(rules: Rules, cards: Sequence[Card], size: int, last: bool) -> int:
    return 2 * size if booster(rules, cards, size, last) else size


def cancelled(cards: Sequence[Card]) -> list[Card]:
    """The pairs in the suit led, which cannot win."""
    return sorted({card for card in cards if card.suit == cards[0].suit and cards.count(card) > 1})


def winning_play(cards: Sequence[Card], last: bool) -> int | None:
    """The position of the highest unpaired card of the suit led. With none, a last trick goes to its leader."""
    suit = cards[0].suit
    unpaired = [card for card in cards if card.suit == suit and cards.count(card) == 1]
    if unpaired:
        return cards.index(max(unpaired))
    return 0 if last else None
