"""Totals: resets, the end of the game, and who has won."""

from collections.abc import Sequence
from typing import NamedTuple

from hearts_cli.rules.record import Rules
from hearts_cli.rules.table import Table


class Standing(NamedTuple):
    """The game between two hands. `extra` is set once hands are being played to break a tie."""

    totals: tuple[int, ...]
    hands: int = 0
    extra: bool = False


class Reset(NamedTuple):
    side: int
    landed: int
    to: int


class Ending(NamedTuple):
    """`reason` is "target", "hands", "tie" (broken in extra hands), "moon" or "finish"."""

    winners: tuple[int, ...]
    reason: str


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


def won_by_leaders(table: Table, totals: Sequence[int], reason: str) -> Ending:
    return Ending(tuple(sorted(side for team in leaders(table, totals) for side in team)), reason)


def ending(rules: Rules, table: Table, standing: Standing) -> Ending | None:
    if not at_the_end(rules, standing) or (rules.tie == "play_on" and len(leaders(table, standing.totals)) > 1):
        return None
    return won_by_leaders(table, standing.totals, "tie" if standing.extra else "hands" if rules.hands else "target")


def after_hand(rules: Rules, standing: Standing, scores: Sequence[int]) -> tuple[Standing, tuple[Reset, ...]]:
    """The scores join the totals, and a total that moved onto a reset falls back, once."""
    totals = [total + score for total, score in zip(standing.totals, scores, strict=True)]
    resets: tuple[Reset, ...] = ()
    if rules.reset:
        resets = tuple(
            Reset(side, total, rules.reset[total])
            for side, total in enumerate(totals)
            if scores[side] and total in rules.reset
        )
        for reset in resets:
            totals[reset.side] = reset.to
    return Standing(tuple(totals), standing.hands + 1, at_the_end(rules, standing)), resets
