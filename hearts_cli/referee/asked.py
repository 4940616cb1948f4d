"""Rulings on what a player can say in one line: a turn, or a trick."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from hearts_cli.cards import CLUBS, HEARTS, SUIT_NAMES, Card, shown
from hearts_cli.errors import Impossible, Unreadable
from hearts_cli.prose import counted, listed
from hearts_cli.referee.legal import Turn, breaks_hearts
from hearts_cli.referee.trick import booster, cancelled, trick_length, winning_play
from hearts_cli.rules.deal import card_points, check_in_deck, deal, doubling, lowest_club
from hearts_cli.rules.record import Rules


def checked_turn(rules: Rules, size: int, turn: Turn) -> Turn:
    """The turn with what follows from it filled in, or a refusal if it cannot arise."""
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
    return turn._replace(broken=broken, opener=opener)


def assumptions(rules: Rules, size: int, turn: Turn) -> list[str]:
    """What was taken for granted about a checked turn, each with the flag that says otherwise."""
    assumed = []
    if not turn.trick:
        assumed.append("you are leading (--trick)")
    if not turn.first:
        assumed.append("not the first trick (--first)")
    elif not turn.trick and rules.lead != "dealer_left":
        if turn.opener not in turn.holding:
            assumed.append(f"the lead is yours, though it belongs to whoever holds the {turn.opener}")
        elif turn.opener != deal(rules, size).lowest_club:
            assumed.append(f"the clubs below your {turn.opener} are in the kitty")
    if rules.must_break and not turn.broken and not turn.first:
        assumed.append("hearts unbroken (--broken)")
    unled = dict.fromkeys(SUIT_NAMES[c.suit] for c in turn.charged if c in turn.holding and c.suit not in turn.led)
    if unled and not turn.first:
        assumed.append(f"{listed(unled)} not led before (--led)")
    if rules.chargeable and not turn.charged:
        assumed.append("nothing charged (--charged)")
    return assumed


class TrickRuling(NamedTuple):
    complete: bool
    winner: str | None
    points: int
    lines: list[str]


def rule_trick(
    rules: Rules,
    players: Sequence[str],
    leader: int,
    cards: Sequence[Card],
    *,
    last: bool = False,
    charged: Collection[Card] = (),
    waiting: Sequence[Card] = (),
) -> TrickRuling:
    size = len(players)
    length = _checked_length(rules, size, cards, last, waiting)
    points = sum(card_points(rules, card, charged) for card in (*cards, *waiting))
    suit = SUIT_NAMES[cards[0].suit]
    position = winning_play(cards, last=False)
    lines = []
    if nine := booster(rules, cards, size, last):
        lines.append(f"The {nine} sends the trick round again, in {suit} (nines=false would stop that).")
    elif rules.nines and any(card.rank == 9 for card in cards):
        lines.append(
            "The nine does not boost: " + ("this is the last trick." if last else "it is not of the suit led.")
        )
    if pairs := cancelled(cards):
        lines.append(f"The two {listed(pairs, 'and the two')} cancel: they cannot win, but still score (decks=2).")

    def player(position: int) -> str:
        return players[(leader + position) % size]

    if len(cards) < length:
        ahead = "" if position is None else f" So far {player(position)}'s {cards[position]} is highest."
        lines.append(
            f"Not over yet: {counted(length - len(cards), 'card')} to come, and {player(len(cards))} plays next.{ahead}"
        )
        return TrickRuling(False, None, points, lines)
    if position is None and not last:
        lines.append(
            f"Everything in {suit} cancelled, so nobody takes it. The cards ({counted(points, 'point')}) wait: "
            f"{player(0)} leads again, and the next winner takes them too."
        )
        return TrickRuling(True, None, points, lines)
    winner = player(position or 0)
    if position is None:
        lines.append(f"{winner} takes it: a last trick that cancels goes to its leader.")
    else:
        lines.append(
            f"{winner} takes it with the {cards[position]}, "
            f"the highest {'unpaired ' * bool(pairs)}card of the suit led ({suit})."
        )
    scoring = [card for card in (*waiting, *cards) if rules.points[card]]
    worth = f"{counted(points, 'point')} ({shown(scoring)})" if scoring else "no points"
    lines.append(f"It is worth {worth}{', with the cards that were waiting' if waiting else ''}.")
    if rules.doubler in cards:
        lines.append(f"The {rules.doubler} multiplies {winner}'s score for the hand by {doubling(rules, charged)}.")
    return TrickRuling(True, winner, points, lines if last else [*lines, f"{winner} leads next."])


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
