"""The night's story: what happened hand by hand, and the figures people boast of."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from hearts_cli.cards import QUEEN
from hearts_cli.game.changes import Join, Next
from hearts_cli.game.position import Event, Row
from hearts_cli.game.replay import Game
from hearts_cli.prose import counted, listed, printable
from hearts_cli.queries.tallies import Counts, hand_counts
from hearts_cli.rules.table import Table
from hearts_cli.scoring.totals import leaders
from hearts_cli.words.game import event_sentence
from hearts_cli.words.hands import hand_moments


class Moment(NamedTuple):
    """`kind` is "hand" (a moon, reset, revoke or forced hand), "change" (after that hand) or "lead"."""

    hand: int
    kind: str
    text: str


class Lead(NamedTuple):
    """A new sole leader. `previous` is None for the first."""

    hand: int
    leader: str
    previous: str | None


class Story(NamedTuple):
    moments: tuple[Moment, ...]
    lead_changes: tuple[Lead, ...]


def _after(line: Row | Event) -> tuple[Table, tuple[int, ...]]:
    return line.after.roster, line.after.standing.totals


def _sole_leader(table: Table, totals: tuple[int, ...]) -> str | None:
    ahead = leaders(table, totals)
    return table.team_name(ahead[0]) if len(ahead) == 1 else None


def _lead_sentence(lead: Lead, table: Table) -> str:
    take = "takes" if lead.leader in table.players else "take"
    return f"{lead.leader} {take} the lead{f' from {lead.previous}' if lead.previous else ''}."


def tell(game: Game) -> Story:
    """The lead changes when a different side is lowest alone. A tie changes nothing until it is broken."""
    start = game.start
    number, seated, leader = game.session.played, start.roster, _sole_leader(start.roster, start.standing.totals)
    moments: list[Moment] = []
    leads = []
    for line in game.log:
        table, totals = _after(line)
        if isinstance(line, Row):
            number = line.round.number
            moments += [Moment(number, "hand", text) for text in hand_moments(line)]
        elif not isinstance(line.change, Next):
            moments.append(Moment(number, "change", printable(event_sentence(line))))
            if isinstance(line.change, Join) and line.change.replacing:
                # The lead goes with the seat.
                leader = next(
                    (table.team_name(each) for each in table.teams if seated.team_name(each) == leader), leader
                )
        seated, ahead = table, _sole_leader(table, totals)
        if ahead and ahead != leader:
            leads.append(Lead(number, ahead, leader))
            moments.append(Moment(number, "lead", _lead_sentence(leads[-1], table)))
            leader = ahead
    return Story(tuple(moments), tuple(lead for lead in leads if lead.previous))


def _ranked(numbers: Mapping[str, int]) -> list[str]:
    """['Bob 4', 'Ann 2'], leaving out those with none."""
    return [f"{name} {number}" for name, number in Counter(numbers).most_common() if number]


def _queens(game: Game, counts: Mapping[str, Counts]) -> list[str]:
    taken = _ranked({name: each.queens for name, each in counts.items()})
    unknown = sum(not Counts(*hand_counts(row.verdict)[0]).queens_known for row in game.rows)
    return [*taken, f"not known in {counted(unknown, 'hand')}"] if taken and unknown else taken


def _heaviest(game: Game) -> list[str]:
    """The most points that anyone took for themselves, so moon hands are left out."""
    rows = [row for row in game.rows if row.verdict.tally and row.verdict.shooter is None]
    row = max(rows, key=lambda each: max(each.verdict.scores), default=None)
    if row is None or len(rows) < 2:
        return []
    most = max(row.verdict.scores)
    names = (name for name, score in zip(row.round.roster.sides, row.verdict.scores, strict=True) if score == most)
    return [f"{listed(names)} {most}", f"in hand {row.round.number}"]


def _deficits(game: Game, winner: str) -> Iterator[tuple[int, int]]:
    """(points behind the leader, hand), after each hand that the winner sat in."""
    for row in game.rows:
        table, totals = _after(row)
        sums = {table.team_name(team): sum(totals[side] for side in team) for team in table.teams}
        if winner in sums:
            yield sums[winner] - min(sums.values()), row.round.number


def _comeback(game: Game) -> list[str]:
    """Told when a sole winner had trailed by a queen or more."""
    first = [team for place, team, _ in game.places() if place == 1]
    if not game.over or len(first) > 1:
        return []
    winner = game.roster.team_name(first[0])
    behind, number = max(_deficits(game, winner), default=(0, 0))
    return [winner, f"from {behind} behind after hand {number}"] if behind >= max(1, game.rules.points[QUEEN]) else []


def highlights(game: Game, counts: Mapping[str, Counts], story: Story) -> dict[str, list[str]]:
    """Phrases under their headings, to be joined with commas. One with nothing to tell is left out."""
    resets = Counter(row.round.roster.sides[reset.side] for row in game.rows for reset in row.verdict.resets)
    told = {
        "Moons": _ranked({name: each.moons for name, each in counts.items()}),
        "Queens": _queens(game, counts),
        "Clean hands": _ranked({name: each.clean for name, each in counts.items()}),
        "Resets": _ranked(resets),
        "Heaviest hand": _heaviest(game),
        "Comeback": _comeback(game),
        "Lead changes": [str(len(story.lead_changes) or "none")] if len(game.rows) > 1 else [],
    }
    return {heading: phrases for heading, phrases in told.items() if phrases}
