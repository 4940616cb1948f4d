"""Totals: resets, the end of the game, and who has won."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from hearts_cli.rules.record import Rules
from hearts_cli.rules.table import Table


class Standing(NamedTuple):
    """The game between two hands. `extra` is set once hands are being played to break a tie."""

    totals: tuple[int, ...]
    hands: int = 0
    extra: bool = False


class Move(NamedTuple):
    """A total that the rules moved from where the hand `landed` it: a reset, or the floor."""

    side: int
    landed: int
    to: int


class Reason(StrEnum):
    """Why a game ended. TIE is a tie broken in extra hands."""

    TARGET = "target"
    HANDS = "hands"
    TIE = "tie"
    MOON = "moon"
    FINISH = "finish"


class Ending(NamedTuple):
    winners: tuple[int, ...]
    reason: Reason


def average(numbers: Sequence[int]) -> int:
    """Halves are rounded up."""
    return (2 * sum(numbers) + len(numbers)) // (2 * len(numbers))


def floored(rules: Rules, total: int) -> int:
    return total if rules.floor is None else max(rules.floor, total)


def end_total(rules: Rules) -> int:
    """The lowest total that ends the game."""
    return rules.target + (rules.end == "exceed")


def at_the_end(rules: Rules, standing: Standing) -> bool:
    if rules.hands:
        return standing.hands >= rules.hands
    return standing.extra or max(standing.totals) >= end_total(rules)


def leaders(table: Table, totals: Sequence[int]) -> list[tuple[int, ...]]:
    """The teams with the lowest score."""
    sums = [sum(totals[side] for side in team) for team in table.teams]
    return [team for team, total in zip(table.teams, sums, strict=True) if total == min(sums)]


def won_by_leaders(table: Table, totals: Sequence[int], reason: Reason) -> Ending:
    return Ending(tuple(sorted(side for team in leaders(table, totals) for side in team)), reason)


def ending(rules: Rules, table: Table, standing: Standing) -> Ending | None:
    if not at_the_end(rules, standing) or (rules.tie == "play_on" and len(leaders(table, standing.totals)) > 1):
        return None
    reason = Reason.TIE if standing.extra else Reason.HANDS if rules.hands else Reason.TARGET
    return won_by_leaders(table, standing.totals, reason)


def after_hand(
    rules: Rules, standing: Standing, scores: Sequence[int]
) -> tuple[Standing, tuple[Move, ...], tuple[Move, ...]]:
    """The scores join the totals, the floor holds them up, and one that moved onto a reset falls back, once.

    Also returns the resets, and what the floor did.
    """
    totals = [total + score for total, score in zip(standing.totals, scores, strict=True)]
    resets, held = [], []
    for side, landed in enumerate(totals) if rules.reset or rules.floor is not None else ():
        total = totals[side] = floored(rules, landed)
        if total != landed:
            held.append(Move(side, landed, total))
        if total != standing.totals[side] and total in rules.reset:
            resets.append(Move(side, total, rules.reset[total]))
            totals[side] = rules.reset[total]
    return Standing(tuple(totals), standing.hands + 1, at_the_end(rules, standing)), tuple(resets), tuple(held)
