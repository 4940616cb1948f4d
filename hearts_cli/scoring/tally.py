"""A hand as counted, and what it scores once the moon is paid."""

from collections.abc import Sequence
from typing import NamedTuple

from hearts_cli.cards import HEARTS, QUEEN, Card
from hearts_cli.prose import counted
from hearts_cli.rules.moon import Way
from hearts_cli.scoring.entry import NO_TRICKS, SUN, Claim
from hearts_cli.scoring.scale import PLAIN, Scale
from hearts_cli.scoring.search import Split


class Pile(NamedTuple):
    """What is certain about a side's pile. `penalty` is None where the points leave it open."""

    points: int  # as the table counts it: charges and doubler in, the moon not yet paid
    score: int  # the same, but 0 for a shooter's penalty cards and with any no-trick points
    penalty: int | None
    cards: tuple[Card, ...]  # scoring cards that are certainly here, plain hearts aside
    known: bool  # whether `cards` is all of them, apart from unnamed hearts
    no_tricks: bool


class Tally(NamedTuple):
    piles: tuple[Pile, ...]
    shooter: int | None = None
    sun: bool = False
    moon: int = 0  # what the moon pays: sun and doubler in

    def queens(self, side: int) -> int:
        """How many Q♠ the side certainly took."""
        return self.piles[side].cards.count(QUEEN)

    def outcome(self, scale: Scale) -> object:
        """Tallies with equal outcomes score alike, whatever the totals."""
        if self.shooter is not None and scale.rules.moon.wins:
            return self.shooter
        return [pile.score for pile in self.piles], self.shooter, self.moon


def tally_split(scale: Scale, claims: Sequence[Claim], sides: Sequence[int], split: Split) -> Tally:
    rules = scale.rules
    number = max(sides) + 1
    penalty, bonus, times = [0] * number, [0] * number, [1] * number
    tricks, closed = [False] * number, [True] * number
    cards: list[tuple[Card, ...]] = [()] * number
    for pile, side in enumerate(sides):
        penalty[side] += split.penalty[pile]
        bonus[side] += split.bonus[pile]
        tricks[side] |= claims[pile].word != NO_TRICKS
        closed[side] &= not claims[pile].is_open
    if split.doubled is not None:
        times[sides[split.doubled]] = scale.doubling
    for side, card, _ in sorted(split.sure, key=lambda held: (-scale.worth[held[1]], held[1])):
        cards[side] += (card,)
    all_placed = len(split.sure) == sum(card != PLAIN for _, card in split.example)
    shooter = None
    if rules.moon.counts and scale.penalty in penalty:
        shooter = penalty.index(scale.penalty)
        if rules.moon_needs_bonus and bonus[shooter] != scale.total - scale.penalty:
            shooter = None
    every_trick = sum(tricks) == 1 or any(claim.word == SUN for claim in claims)
    piles = []
    for side in range(number):
        score = points = (penalty[side] + bonus[side]) * times[side]
        if shooter is not None:
            score = 0 if rules.moon_voids_bonus else bonus[side] * times[side]
            if rules.no_tricks_in_moon and every_trick and side != shooter:
                tricks[side] = False
        if not tricks[side] and (shooter is None or rules.no_tricks_in_moon):
            score = rules.no_tricks
        piles.append(Pile(points, score, penalty[side], cards[side], all_placed or closed[side], not tricks[side]))
    if shooter is None:
        return Tally(tuple(piles))
    sun = rules.sun and every_trick
    return Tally(tuple(piles), shooter, sun, (scale.sun if sun else scale.moon) * times[shooter])


def in_common(one: Tally, other: Tally) -> Tally:
    """What two tallies with the same outcome agree on."""
    piles = []
    for a, b in zip(one.piles, other.piles, strict=True):
        if a != b:
            cards = tuple(card for n, card in enumerate(a.cards) if a.cards[: n + 1].count(card) <= b.cards.count(card))
            penalty = a.penalty if a.penalty == b.penalty else None
            # Where the points differ, it is over a bonus card that scores nothing: neither is sure to have it.
            a = a._replace(points=max(a.points, b.points), penalty=penalty, cards=cards, known=False)
        piles.append(a)
    return one._replace(piles=tuple(piles))


def paid(scale: Scale, tally: Tally, way: Way | None) -> tuple[int, ...]:
    """Each side's score, with any moon paid that way."""
    scores = [pile.score for pile in tally.piles]
    if tally.shooter is None:
        return tuple(scores)
    if scale.rules.moon.wins:
        return (0,) * len(scores)
    if way == Way.SUBTRACT:
        scores[tally.shooter] -= tally.moon
        return tuple(scores)
    spared = moon_spares(scale, len(scores), tally.shooter)
    return tuple(score if side in spared else score + tally.moon for side, score in enumerate(scores))


def moon_spares(scale: Scale, sides: int, shooter: int) -> tuple[int, ...]:
    if scale.rules.teams == "individual" and not scale.rules.moon_hits_partner:
        return shooter, (shooter + sides // 2) % sides
    return (shooter,)


def as_cards(scale: Scale, cards: Sequence[Card], penalty: int) -> Claim:
    """The claim for a pile of these cards, with the rest of its penalty points in hearts."""
    left = penalty - sum(max(0, scale.worth[card]) for card in cards)
    unnamed = [card for card in scale.hearts if scale.worth[card] <= left and cards.count(card) < scale.stock[card]]
    if unnamed == [PLAIN]:
        return Claim(None, tuple(cards), hearts=left // scale.worth[PLAIN])
    return Claim(None, tuple(cards), heart_points=left // scale.heart_charge)


def contents(scale: Scale, pile: Pile) -> str:
    """What the pile is known to hold: 'Q♠, 3 hearts'."""
    if pile.no_tricks:
        return "no tricks"
    if pile.penalty == scale.penalty:
        return ", ".join(["every penalty card", *(str(card) for card in pile.cards if card in scale.extras)])
    parts = [str(card) for card in pile.cards]
    if pile.known and pile.penalty is not None:
        claim = as_cards(scale, pile.cards, pile.penalty)
        other = "other " if any(card.suit == HEARTS for card in pile.cards) else ""
        if claim.hearts:
            parts.append(counted(claim.hearts, f"{other}heart"))
        elif claim.heart_points:
            parts.append(f"{claim.heart_points * scale.heart_charge} in {other}hearts")
    return ", ".join(parts)
