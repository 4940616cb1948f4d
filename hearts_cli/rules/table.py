"""Who sits where and who scores together, and whether the rules work at that table."""

from collections.abc import Sequence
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
    size, half = len(players), len(players) // 2
    check_table(rules, size)
    if rules.teams == "individual":
        return Table(players, players, tuple((first, first + half) for first in range(half)))
    sides = tuple(f"{players[i]} & {players[i + half]}" for i in range(half)) if rules.teams == "pooled" else players
    if rules.teams == "pooled" and len({*sides, *players}) < size + half:
        raise BadRules("A team would have the same name as a player or another team. Rename a player.")
    return Table(players, sides, tuple((side,) for side in range(len(sides))))


def numbered(size: int) -> tuple[str, ...]:
    return tuple(f"P{number}" for number in range(1, size + 1))


def usual_size(rules: Rules) -> int:
    """Four, else the smallest table the rules allow."""
    sizes = [size for size in rules.table_sizes if contradiction(rules, size) is None] or rules.table_sizes
    return 4 if 4 in sizes else sizes[0]


def rulesets_for(size: int) -> list[Ruleset]:
    return [each for each in all_rulesets()[0] if contradiction(layered(STANDARD, each.table), size) is None]


def check_table(rules: Rules, size: int) -> None:
    why = contradiction(rules, size)
    if why and size not in rules.table_sizes:
        fitting = [ruleset.name for ruleset in rulesets_for(size)]
        why += f" For {size}, try --rules {listed(fitting[:3], 'or')}." if fitting else " A game needs 3 to 10."
    if why:
        raise BadRules(why)


@lru_cache(maxsize=256)
def contradiction(rules: Rules, size: int) -> str | None:
    """Why these rules cannot be played by this many, or None."""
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
