"""Who sits where and who scores together, and whether the rules work at that table."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from hearts_cli.errors import BadRules
from hearts_cli.prose import listed
from hearts_cli.rules.deal import deal, penalty_total
from hearts_cli.rules.passing import cycle, scatter_each, seats_away
from hearts_cli.rules.record import STANDARD, Rules, layered
from hearts_cli.rules.rulesets import Ruleset, all_rulesets


class Table(NamedTuple):
    """A side keeps one score: a player, or a pooled team. A team wins together: one side, or two."""

    players: tuple[str, ...]
    sides: tuple[str, ...]
    teams: tuple[tuple[int, ...], ...]

    def side_of(self, player: str) -> int:
        return self.players.index(player) % len(self.sides)

    def members(self, *sides: int) -> tuple[str, ...]:
        return tuple(name for seat, name in enumerate(self.players) if seat % len(self.sides) in sides)

    def team_of(self, side: int) -> tuple[int, ...]:
        return self.teams[side % len(self.teams)]

    def team_name(self, team: Sequence[int]) -> str:
        return " & ".join(self.members(*team))


@lru_cache(maxsize=256)
def seat(rules: Rules, players: tuple[str, ...]) -> Table:
    """The roster: everyone who keeps a score, whether or not they are dealt in."""
    size, half = len(players), len(players) // 2
    check_table(rules, size)
    if rules.teams == "individual":
        return Table(players, players, tuple((first, first + half) for first in range(half)))
    sides = tuple(f"{players[i]} & {players[i + half]}" for i in range(half)) if rules.teams == "pooled" else players
    if rules.teams == "pooled" and len({*sides, *players}) < size + half:
        raise BadRules("A team would have the same name as a player or another team. Rename a player.")
    return Table(players, sides, tuple((side,) for side in range(len(sides))))


def dealt_size(rules: Rules, people: int) -> int:
    """How many of so many people are dealt in. Everywhere else, `size` means this number."""
    return people - (rules.sit_out == "dealer")


@lru_cache(maxsize=256)
def dealt_in(rules: Rules, roster: Table, out: tuple[str, ...]) -> Table:
    """The smaller table that plays a hand without these."""
    if not out:
        return roster
    if rules.teams != "none":
        raise BadRules(
            "Partners need an even table, so nobody can sit out.", remedy="Have someone stand in for the hand."
        )
    players = tuple(name for name in roster.players if name not in out)
    # Only this hand's own pass has to work at the smaller table.
    if why := _unplayable(replace(rules, pass_cycle=("hold",)), len(players)):
        raise BadRules(f"With {listed(out)} out, {len(players)} would be dealt in. {why}")
    return Table(players, players, tuple((side,) for side in range(len(players))))


def numbered(size: int) -> tuple[str, ...]:
    return tuple(f"P{number}" for number in range(1, size + 1))


def usual_size(rules: Rules) -> int:
    """How many people make a table of four, else the smallest that the rules allow."""
    sitters = 4 - dealt_size(rules, 4)
    sizes = [size for size in rules.table_sizes if _unplayable(rules, size) is None] or rules.table_sizes
    return (4 if 4 in sizes else sizes[0]) + sitters


def rulesets_for(size: int) -> list[Ruleset]:
    return [each for each in all_rulesets()[0] if contradiction(layered(STANDARD, each.table), size) is None]


def check_table(rules: Rules, people: int) -> None:
    why = contradiction(rules, people)
    if why and rules.sit_out == "none" and people not in rules.table_sizes:
        fitting = [ruleset.name for ruleset in rulesets_for(people)]
        why += f" For {people}, try --rules {listed(fitting[:3], 'or')}." if fitting else " A game needs 3 to 10."
        if rules.teams == "none" and not _unplayable(rules, people - 1):
            why += " Or let the dealer sit out, with sit_out=dealer."
    if why:
        raise BadRules(why)


def contradiction(rules: Rules, people: int) -> str | None:
    """Why these rules cannot be played by so many people, or None."""
    size = dealt_size(rules, people)
    if size == people:
        return _unplayable(rules, size)
    if rules.teams != "none":
        return "Partners need an even table, so the dealer cannot sit out. Set sit_out=none or teams=none."
    why = _unplayable(rules, size)
    return why and f"With the dealer out, {size} would be dealt in (sit_out=none deals everyone in). {why}"


@lru_cache(maxsize=256)
def _unplayable(rules: Rules, size: int) -> str | None:
    if size not in rules.table_sizes:
        return f"These rules are for {listed(rules.table_sizes, 'or')} players, not {size}."
    if rules.teams != "none" and size % 2:
        return f"Partners sit opposite, so {size} cannot play in teams. Seat an even number, or set teams=none."
    if rules.decks == 2 and rules.doubler:
        return "A doubler cannot be used with two decks†. Set doubler=none or decks=1."
    if rules.decks == 2 and rules.nines:
        return "Booster nines cannot be used with two decks†. Set nines=false or decks=1."
    dealt = deal(rules, size)
    if spare := (len(dealt.deck) - dealt.kitty) % size:
        return (
            f"{len(dealt.deck)} cards do not divide among {size} players: {spare} left over. "
            f"Set kitty=true, or take cards out with remove.{size}=CARDS."
        )
    if not penalty_total(rules, size):
        return "No card in the deck is a penalty card. Give one a value, as in values.hearts=1."
    if rules.doubler in dealt.removed:
        return f"The doubler, {rules.doubler}, is taken out of the deck. Change doubler or remove.{size}."
    if rules.lead != "dealer_left" and dealt.lowest_club is None:
        return "The deck has no club to open with. Set lead=dealer_left."
    for kind in cycle(rules, size):
        try:
            seats_away(kind, size)
        except BadRules as error:
            return f"pass_cycle: {error}"
        passed = {"hold": 0, "scatter": scatter_each(size) * (size - 1)}.get(kind, rules.pass_count)
        if passed > dealt.each:
            return f"Each player holds {dealt.each} cards and cannot pass {passed}. Change pass_count or pass_cycle."
    return None
