"""What a player can ask in one line: may I play this, and who takes that."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from hearts_cli.cards import CLUBS, HEARTS, Card
from hearts_cli.errors import Impossible, Unreadable
from hearts_cli.referee.legal import Ruling, Turn, breaks_hearts, legal_cards
from hearts_cli.referee.trick import booster, cancelled, trick_length, winning_play
from hearts_cli.rules.deal import card_points, check_in_deck, deal, lowest_club
from hearts_cli.rules.record import Rules


class Allowed(NamedTuple):
    """`turn` is the one asked about, with what follows from it filled in."""

    turn: Turn
    ruling: Ruling


class Taken(NamedTuple):
    """A trick, perhaps with cards `to_come`. `top` is the position of the highest card, unless all cancel."""

    cards: Sequence[Card]
    players: Sequence[str]  # who plays each card, from the leader on
    to_come: int
    top: int | None
    winner: str | None
    points: int
    last: bool
    nine: Card | None
    pairs: Sequence[Card]
    waiting: Sequence[Card]
    charged: Collection[Card]


def may_play(rules: Rules, size: int, turn: Turn) -> Allowed:
    """Refuses a turn that cannot arise."""
    dealt = deal(rules, size)
    if not turn.holding:
        raise Unreadable('Say what you hold, as in --holding "2C 9D QS".')
    if len(turn.holding) > dealt.each:
        raise Impossible(
            f"That is {len(turn.holding)} cards, but with {size} players nobody holds more than {dealt.each}."
        )
    if rules.decks == 1 and (both := [card for card in turn.holding if card in turn.trick]):
        raise Impossible(f"The {both[0]} cannot be both in your hand and on the trick. Check the cards.")
    check_in_deck(rules, size, [*turn.holding, *turn.trick])
    if len(turn.trick) >= trick_length(rules, turn.trick, size, last=False):
        raise Impossible(
            f"That trick already has {len(turn.trick)} cards, so with {size} players it is over. "
            "Give only the cards played before your turn."
        )
    if turn.first and turn.led:
        raise Impossible("No suit has been led before the first trick. Leave out --first or --led.")
    opener = dealt.lowest_club
    if own := lowest_club(turn.holding):
        # The lead is yours if every lower club could be in the kitty.
        lower = sum(card.suit == CLUBS and card < own for card in dealt.deck)
        opener = own if lower <= dealt.kitty else opener
    broken = turn.broken or HEARTS in turn.led or any(breaks_hearts(rules, card) for card in turn.trick)
    turn = turn._replace(broken=broken, opener=opener)
    return Allowed(turn, legal_cards(rules, turn))


def who_takes(
    rules: Rules,
    players: Sequence[str],
    leader: int,
    cards: Sequence[Card],
    *,
    last: bool = False,
    charged: Collection[Card] = (),
    waiting: Sequence[Card] = (),
) -> Taken:
    size = len(players)
    length = _checked_length(rules, size, cards, last, waiting)
    points = sum(card_points(rules, card, charged) for card in (*cards, *waiting))
    order = [players[(leader + position) % size] for position in range(length)]
    top, to_come = winning_play(cards, last=False), length - len(cards)
    taker = None if to_come else winning_play(cards, last)
    winner = None if taker is None else order[taker]
    nine = booster(rules, cards, size, last)
    return Taken(cards, order, to_come, top, winner, points, last, nine, cancelled(cards), waiting, charged)


def _checked_length(rules: Rules, size: int, cards: Sequence[Card], last: bool, waiting: Sequence[Card]) -> int:
    if not cards:
        raise Unreadable("Give the cards in the order they were played, as in hearts trick 2C AC 5C QS.")
    if waiting and rules.decks == 1:
        raise Impossible("Cards wait only when a trick cancels, which takes two decks. Leave out --waiting.")
    check_in_deck(rules, size, [*cards, *waiting])
    length = trick_length(rules, cards, size, last)
    if len(cards) > length:
        raise Impossible(
            f"That is {len(cards)} cards, but this trick has {length} with {size} players. "
            "Check the cards or --players."
        )
    return length
