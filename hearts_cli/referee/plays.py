"""A whole hand from its leader and its cards in order: the tricks, and the pile each player took."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from hearts_cli.cards import HEARTS, Card, shown
from hearts_cli.errors import Impossible
from hearts_cli.prose import counted
from hearts_cli.referee.trick import trick_length, winning_play
from hearts_cli.rules.deal import check_in_deck, deal
from hearts_cli.rules.record import Rules


class Trick(NamedTuple):
    """`winner` is None when everything cancelled; `taken` includes cards that were waiting."""

    leader: int
    cards: tuple[Card, ...]
    winner: int | None
    taken: tuple[Card, ...]


class PlayedHand(NamedTuple):
    """`unplayed` is the kitty, or the discards after an exchange. It was won with trick `kitty_trick` (from 0)."""

    tricks: tuple[Trick, ...]
    piles: tuple[tuple[Card, ...], ...]
    unplayed: tuple[Card, ...]
    kitty_trick: int | None


def _unplayed(rules: Rules, size: int, plays: Sequence[Card], kitty: Sequence[Card]) -> tuple[Card, ...]:
    dealt = deal(rules, size)
    deck, played = Counter(dealt.deck), Counter(plays)
    missing = tuple(sorted((deck - played).elements()))
    extra = played - deck
    problems = [
        f"The {card} is taken out of the deck with {size} players."
        if card in dealt.removed
        else f"The {card} is played {'twice' if played[card] == 2 else f'{played[card]} times'}."
        for card in extra
    ]
    if len(missing) != dealt.kitty:
        kitty_note = f" ({dealt.kitty} should be left for the kitty)" if dealt.kitty else ""
        problems.append(f"{f'Never played: {shown(missing)}' if missing else 'Every card is played'}{kitty_note}.")
    if problems:
        expected = len(dealt.deck) - dealt.kitty
        raise Impossible(" ".join(problems), f"A hand is {expected} plays and this has {len(plays)}. Correct the list.")
    check_in_deck(rules, size, kitty)
    if kitty and len(kitty) != dealt.kitty:
        raise Impossible(
            f"The kitty here is {counted(dealt.kitty, 'card')}, not {len(kitty)}. Correct it or leave it out."
        )
    if kitty and not rules.kitty_exchange and tuple(sorted(kitty)) != missing:
        raise Impossible(f"The kitty is given as {shown(kitty)}, but the cards not played are {shown(missing)}.")
    return missing


def _earns_kitty(rules: Rules, taken: Sequence[Card]) -> bool:
    return {
        "first_point": any(rules.points[card] > 0 for card in taken),
        "first_heart": any(card.suit == HEARTS for card in taken),
        "first_trick": True,
        "last_trick": False,
    }[rules.kitty_to]


def play_out(rules: Rules, size: int, leader: int, plays: Sequence[Card], kitty: Sequence[Card] = ()) -> PlayedHand:
    unplayed = _unplayed(rules, size, plays, kitty)
    tricks: list[Trick] = []
    piles: list[list[Card]] = [[] for _ in range(size)]
    waiting: tuple[Card, ...] = ()
    kitty_trick = None
    start = 0
    while start < len(plays):
        last = len(plays) - start == size
        cards = tuple(plays[start : start + trick_length(rules, plays[start : start + size], size, last)])
        start += len(cards)
        done = start == len(plays)
        position = winning_play(cards, done)
        if position is None:
            tricks.append(Trick(leader, cards, None, ()))
            waiting += cards
            continue
        winner, taken = (leader + position) % size, waiting + cards
        piles[winner] += taken
        # If no trick earns the kitty, as when every penalty card is in it, it goes with the last.
        if unplayed and kitty_trick is None and (done or _earns_kitty(rules, taken)):
            kitty_trick = len(tricks)
            piles[winner] += unplayed
        tricks.append(Trick(leader, cards, winner, taken))
        leader, waiting = winner, ()
    return PlayedHand(tuple(tricks), tuple(map(tuple, piles)), unplayed, kitty_trick)
