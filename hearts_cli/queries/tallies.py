"""Moons, queens and clean hands over some hands, counted only where the cards are certain."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from hearts_cli.cards import QUEEN
from hearts_cli.game.position import Row
from hearts_cli.scoring.verdict import Verdict


class Counts(NamedTuple):
    """A sun is one of the `moons` too. Each `_known` is the number of hands that its figure is out of."""

    hands: int = 0
    moons: int = 0
    suns: int = 0
    queens: int = 0
    queens_known: int = 0
    clean: int = 0
    clean_known: int = 0


_UNCOUNTED = Counts(hands=1)


def hand_counts(verdict: Verdict) -> list[tuple[int, ...]]:
    """One hand's Counts for each side, as bare tuples: a library has hundreds of thousands of them."""
    tally = verdict.tally
    if tally is None:
        return [_UNCOUNTED] * len(verdict.scores)
    queens = [pile.cards.count(QUEEN) for pile in tally.piles]
    placed = sum(queens) == verdict.scale.rules.decks
    if tally.shooter is not None:
        # Being shot at leaves an empty pile, but is nobody's idea of a clean hand.
        return [
            (1, side == tally.shooter, tally.sun and side == tally.shooter, taken, placed, 0, 1)
            for side, taken in enumerate(queens)
        ]
    return [
        (1, 0, 0, taken, placed, pile.penalty == 0, pile.penalty is not None)
        for taken, pile in zip(queens, tally.piles, strict=True)
    ]


def added(counts: Iterable[tuple[int, ...]]) -> Counts:
    return Counts(*map(sum, zip(*counts, strict=True)))


def tallies(rows: Iterable[Row]) -> dict[str, Counts]:
    """By side. A hand that someone sat out is not among their hands."""
    hands = defaultdict(list)
    for row in rows:
        for name, counts in zip(row.round.roster.sides, hand_counts(row.verdict), strict=True):
            if name not in row.round.out:
                hands[name].append(counts)
    return {name: added(counts) for name, counts in hands.items()}
