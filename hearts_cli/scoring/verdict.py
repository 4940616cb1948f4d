"""A counted hand, to what it does to the game: the moon paid, the sitters scored, the totals moved."""

from typing import NamedTuple

from hearts_cli.errors import Choice, Impossible, UndecidedMoon
from hearts_cli.prose import listed
from hearts_cli.rules.moon import Way
from hearts_cli.rules.table import Table
from hearts_cli.scoring.scale import Scale
from hearts_cli.scoring.tally import Pile, Tally, paid
from hearts_cli.scoring.totals import Ending, Move, Reason, Standing, after_hand, average, ending

_NO_PILE = Pile(0, 0, None, (), known=True, no_tricks=False)


class Sitting(NamedTuple):
    """A hand about to be scored. The `roster` keeps the totals; those at the `table` were dealt in."""

    scale: Scale
    roster: Table
    table: Table
    standing: Standing


class Verdict(NamedTuple):
    """Sides are the roster's, sitters included. `tally` is None for a forced hand and a revoke: no cards are counted.

    `floored` are the totals that the floor held up.
    """

    scale: Scale
    tally: Tally | None
    way: Way | None
    scores: tuple[int, ...]
    standing: Standing
    resets: tuple[Move, ...]
    floored: tuple[Move, ...]
    ending: Ending | None

    @property
    def shooter(self) -> int | None:
        return self.tally.shooter if self.tally else None


def scored(sitting: Sitting, tally: Tally | None, way: Way | None, scores: tuple[int, ...]) -> Verdict:
    """The verdict on a hand with these scores for those dealt in."""
    scale, roster, table, before = sitting
    rules = scale.rules
    won = tally is not None and tally.shooter is not None and rules.moon.wins
    if table is not roster:
        missed = 0 if won else average(scores) if rules.sit_out_points is None else rules.sit_out_points
        by_side = dict(zip(table.sides, scores, strict=True))
        scores = tuple(by_side.get(side, missed) for side in roster.sides)
        if tally:
            piles = dict(zip(table.sides, tally.piles, strict=True))
            tally = tally._replace(
                piles=tuple(piles.get(side, _NO_PILE) for side in roster.sides),
                shooter=None if tally.shooter is None else roster.sides.index(table.sides[tally.shooter]),
            )
    standing, resets, floored = after_hand(rules, before, scores)
    end = ending(rules, roster, standing)
    if won and tally and tally.shooter is not None:
        end = Ending(roster.team_of(tally.shooter), Reason.MOON)
    return Verdict(scale, tally, way, scores, standing, resets, floored, end)


def pay(sitting: Sitting, tally: Tally, chosen: Way | None, entered: Way | None = None) -> Verdict:
    """Scores a counted hand. `chosen` is the shooter's choice; `entered` the way the numbers were already paid."""
    scale, roster, table, _ = sitting
    if tally.shooter is None:
        return scored(sitting, tally, None, paid(scale, tally, None))
    rule, shooter = scale.rules.moon, table.sides[tally.shooter]
    verdicts = {way: scored(sitting, tally, way, paid(scale, tally, way)) for way in rule.ways or (None,)}
    if rule.chosen:
        way = chosen or entered
        if way is None:
            choices = [Choice(f"{way}: {outlook(roster, each)}", moon=way) for way, each in verdicts.items()]
            raise UndecidedMoon(f"{shooter} shot the moon and must choose how it is paid.", choices)
    else:
        end = verdicts[Way.ADD].ending if Way.ADD in verdicts else None
        lost = end is not None and not set(end.winners) <= set(roster.team_of(roster.sides.index(shooter)))
        way = rule.way(adding_ends=end is not None, adding_loses=lost)
    for said in (chosen, entered):
        if said and said != way:
            due = f"--moon says {way}" if rule.chosen else f"here it must {way or 'win outright'} (moon={rule})"
            raise Impossible(f"The moon is entered as {said}, but {due}.", remedy="Enter it as NAME=moon.")
    return verdicts[way]


def outlook(roster: Table, verdict: Verdict) -> str:
    """The totals a hand would leave, and who would win if it ends the game."""
    totals = ", ".join(f"{side} {total}" for side, total in zip(roster.sides, verdict.standing.totals, strict=True))
    return f"{totals}; {listed(roster.members(*verdict.ending.winners))} would win" if verdict.ending else totals
