"""Ruling on every card of a played hand. Who held what follows from who played what."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, combinations
from typing import NamedTuple

from hearts_cli.cards import Card, shown
from hearts_cli.errors import Impossible
from hearts_cli.referee.legal import Bar, Turn, breaks_hearts, legal_cards, reason
from hearts_cli.referee.plays import PlayedHand
from hearts_cli.rules.deal import lowest_club
from hearts_cli.rules.record import Rules


class Play(NamedTuple):
    trick: int
    seat: int
    card: Card
    legal: Sequence[Card]


class Fault(NamedTuple):
    trick: int
    player: str
    card: Card
    reason: str

    def __str__(self) -> str:
        return f"Trick {self.trick}, {self.player}'s {self.card}: {self.reason}."


class Review(NamedTuple):
    """`doubts` look like faults, but the kitty that was exchanged could explain them."""

    plays: list[Play]
    faults: list[Fault]
    doubts: list[Fault]


class _Exchange(NamedTuple):
    """Until the exchange, the taker held `pool` less the kitty as dealt, whatever that was."""

    seat: int
    trick: int
    later: list[Card]
    pool: list[Card]

    def before(self, holding: Sequence[Card], kitty: Sequence[Card]) -> list[Card]:
        cards = Counter(holding) + Counter(self.pool) - Counter(self.later) - Counter(kitty)
        return list(cards.elements())


def _seated(hand: PlayedHand) -> Iterator[tuple[int, int, Card]]:
    for number, trick in enumerate(hand.tricks, 1):
        for position, card in enumerate(trick.cards):
            yield number, (trick.leader + position) % len(hand.piles), card


def _exchange(rules: Rules, hand: PlayedHand, kitty: Sequence[Card]) -> _Exchange | None:
    if not rules.kitty_exchange or hand.kitty_trick is None:
        return None
    number, taker = hand.kitty_trick + 1, hand.tricks[hand.kitty_trick].winner or 0
    later = [card for trick, seat, card in _seated(hand) if seat == taker and trick > number]
    pool = [*later, *hand.unplayed]
    if stray := Counter(kitty) - Counter(pool):
        raise Impossible(
            f"The kitty cannot have held {shown(stray)}: its taker neither played that later nor discarded it."
        )
    return _Exchange(taker, number, later, pool)


def review(
    rules: Rules, players: Sequence[str], hand: PlayedHand, charged: Collection[Card] = (), kitty: Sequence[Card] = ()
) -> Review:
    """`kitty` is the kitty as dealt, where it is known."""
    seated = list(_seated(hand))
    holdings: list[list[Card]] = [[] for _ in players]
    for _, seat, card in seated:
        holdings[seat].append(card)
    exchange = _exchange(rules, hand, kitty)
    # A kitty given as the discards says nothing about what was picked up.
    known = bool(kitty) and tuple(sorted(kitty)) != hand.unplayed
    dealt_kitty = kitty or hand.unplayed

    def given(turn: Turn, seat: int, number: int, kitty: Sequence[Card]) -> Turn:
        """The turn as it stood if that was the kitty."""
        if exchange and seat == exchange.seat and number <= exchange.trick:
            turn = turn._replace(holding=exchange.before(turn.holding, kitty))
        if turn.first and not turn.trick and rules.lead != "dealer_left":
            in_hands = Counter(chain(*holdings, hand.unplayed)) - Counter(kitty)
            turn = turn._replace(opener=lowest_club(in_hands))
        return turn

    result = Review([], [], [])
    broken = False
    led: set[str] = set()
    for number, trick in enumerate(hand.tricks, 1):
        for position, card in enumerate(trick.cards):
            seat = (trick.leader + position) % len(players)
            plain = Turn(holdings[seat], trick.cards[:position], number == 1, broken, charged, led)
            turn = given(plain, seat, number, dealt_kitty) if exchange or not result.plays else plain
            legal = legal_cards(rules, turn).legal
            if card not in legal or _out_of_turn(turn):
                why = _accusation(rules, players, seated[len(result.plays) :], turn)
                unsure = (
                    exchange
                    and not known
                    and (not result.plays or (seat == exchange.seat and number <= exchange.trick))
                )
                kitties = combinations(exchange.pool, len(hand.unplayed)) if exchange and unsure else ()
                turns = (given(plain, seat, number, other) for other in kitties)
                if any(card in legal_cards(rules, t).legal and not _out_of_turn(t) for t in turns):
                    why = "this cannot be ruled on, as it depends on which cards came from the kitty"
                    result.doubts.append(Fault(number, players[seat], card, why))
                    legal = [*legal, card]
                else:
                    result.faults.append(Fault(number, players[seat], card, why))
            result.plays.append(Play(number, seat, card, tuple(legal)))
            holdings[seat].remove(card)
            broken = broken or breaks_hearts(rules, card)
        led.add(trick.cards[0].suit)
    return result


def _out_of_turn(turn: Turn) -> bool:
    return turn.opener is not None and turn.opener not in turn.holding


def _accusation(rules: Rules, players: Sequence[str], ahead: Sequence[tuple[int, int, Card]], turn: Turn) -> str:
    """Why the first card of `ahead` is illegal, with the later card that proves it."""
    _, seat, card = ahead[0]
    if _out_of_turn(turn):
        holder = next((players[who] for _, who, played in ahead if played == turn.opener), "another player")
        return f"the lead belongs to {holder}, who held the {turn.opener} (lead=dealer_left would change that)"
    ruling = legal_cards(rules, turn)
    why = reason(rules, turn, ruling, card, players[seat])
    if ruling.barred[card] is Bar.FOLLOW:
        why = f"a revoke, as {why}"
    proof = next(((number, later) for number, who, later in ahead if who == seat and later in ruling.legal), None)
    if proof is None:
        return f"{why}. The discarded {ruling.legal[0]} shows it"
    return f"{why}. The {proof[1]} in trick {proof[0]} shows it"
