"""The one legality function: which cards may be played, and why not the others."""

from collections.abc import Collection, Sequence
from enum import StrEnum
from typing import NamedTuple

from hearts_cli.cards import CLUBS, HEARTS, QUEEN, SPADES, SUIT_NAMES, Card
from hearts_cli.prose import listed
from hearts_cli.rules.record import Rules


class Turn(NamedTuple):
    """A player's turn. `opener` is the lowest club in anyone's hand; `led` the suits led in earlier tricks."""

    holding: Sequence[Card]
    trick: Sequence[Card] = ()
    first: bool = False
    broken: bool = False
    charged: Collection[Card] = ()
    led: Collection[str] = ()
    opener: Card | None = None


class Bar(StrEnum):
    """The rules that can bar a card."""

    FOLLOW = "follow"
    LEAD = "lead"
    PENALTY = "penalty"
    BONUS = "bonus"
    HEART = "heart"
    UNBROKEN = "unbroken"
    CHARGE = "charge"
    QUEEN = "queen"


class Ruling(NamedTuple):
    """`barred` names, for each card that may not be played, the first rule that bars it."""

    legal: Sequence[Card]
    barred: dict[Card, Bar]


def breaks_hearts(rules: Rules, card: Card) -> bool:
    return card.suit == HEARTS or (rules.queen_breaks and card == QUEEN)


def legal_cards(rules: Rules, turn: Turn) -> Ruling:
    """The hand, narrowed by each rule in turn. A step that would leave no card is skipped."""
    legal = turn.holding
    barred: dict[Card, Bar] = {}

    def narrow(rule: Bar, kept: list[Card]) -> None:
        nonlocal legal
        if 0 < len(kept) < len(legal):
            barred.update({card: rule for card in legal if card not in kept})
            legal = kept

    suit = turn.trick[0].suit if turn.trick else None
    if suit:
        narrow(Bar.FOLLOW, [card for card in legal if card.suit == suit])
    elif turn.first and rules.lead != "dealer_left" and turn.opener in legal:
        narrow(Bar.LEAD, [c for c in legal if c == turn.opener or (rules.lead == "any_club" and c.suit == CLUBS)])
    if turn.first and rules.first_trick == "no_hearts":
        narrow(Bar.HEART, [card for card in legal if card.suit != HEARTS])
    elif turn.first and rules.first_trick != "open":
        narrow(Bar.PENALTY, [card for card in legal if rules.points[card] <= 0])
        if rules.first_trick == "no_scoring":
            narrow(Bar.BONUS, [card for card in legal if rules.points[card] >= 0])
    if not suit and not turn.broken:
        others = [card for card in legal if card.suit != HEARTS or not rules.must_break]
        if rules.queen_needs_break:
            narrow(Bar.UNBROKEN, [card for card in others if card != QUEEN])
        elif not (rules.hearts_over_queen and set(others) == {QUEEN}):
            narrow(Bar.UNBROKEN, others)
    if turn.charged:
        locked = [card for card in turn.charged if card.suit not in turn.led and suit in (None, card.suit)]
        narrow(Bar.CHARGE, [card for card in legal if card not in locked])
    if rules.forced_queen and suit and QUEEN in legal:
        void = all(card.suit != suit for card in turn.holding)
        covered = suit == SPADES and any(card.suit == SPADES and card.rank > QUEEN.rank for card in turn.trick)
        if void or (covered and rules.decks == 1):
            narrow(Bar.QUEEN, [card for card in legal if card == QUEEN])
    return Ruling(legal, barred)


def reason(rules: Rules, turn: Turn, ruling: Ruling, card: Card, player: str | None = None) -> str:
    """The rule that bars a card, and the option that would change it. Spoken to the player unless named."""
    holds = f"{player} still held" if player else "you still hold"
    rule = ruling.barred[card]
    if rule is Bar.FOLLOW:
        suit = SUIT_NAMES[turn.trick[0].suit]
        return f"{suit} were led and {holds} {suit} (no option changes following suit)"
    if rule is Bar.UNBROKEN:
        if set(ruling.legal) == {QUEEN}:
            return f"hearts have not been broken and {holds} the {QUEEN} (hearts_over_queen=true would allow it)"
        suits = listed(dict.fromkeys(SUIT_NAMES[each.suit] for each in sorted(ruling.legal)))
        option = "queen_needs_break" if card == QUEEN else "must_break"
        return f"hearts have not been broken and {holds} {suits} ({option}=false would allow it)"
    if rule is Bar.LEAD:
        opening = "a club" if rules.lead == "any_club" else f"the lowest club, the {turn.opener}"
        looser = "any_club" if card.suit == CLUBS else "dealer_left"
        return f"the hand must open with {opening} (lead={looser} would allow it)"
    return {
        Bar.HEART: "no heart may be played on the first trick (first_trick=open would allow it)",
        Bar.PENALTY: "no penalty card may be played on the first trick (first_trick=open would allow it)",
        Bar.BONUS: "no bonus card may be played on the first trick (first_trick=no_penalty would allow it)",
        Bar.CHARGE: f"a charged card may not be played to the first trick of {SUIT_NAMES[card.suit]} "
        "(the chargeable option sets which cards can be charged)",
        Bar.QUEEN: f"the {QUEEN} must be played as soon as it is safe, and {holds} it "
        "(forced_queen=false would allow it)",
    }[rule]
