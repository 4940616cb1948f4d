"""The night's story: what happened hand by hand, and the figures people boast of."""

from collections import Counter
from collections.abc import Iterator, Mapping
from enum import StrEnum
from typing import NamedTuple

from hearts_cli.cards import QUEEN
from hearts_cli.game.changes import Amend, Join, Next
from hearts_cli.game.position import Event, Position, Row
from hearts_cli.game.replay import Game
from hearts_cli.prose import counted, listed, printable
from hearts_cli.queries.standing import Place, standings
from hearts_cli.queries.tallies import Counts, hand_counts
from hearts_cli.reports.sheet import finals_only
from hearts_cli.words.game import event_sentence
from hearts_cli.words.hands import hand_moments


class Kind(StrEnum):
    """Something in a hand, such as a moon or a reset; after it, a change at the table or of the rules; a new leader."""

    HAND = "hand"
    CHANGE = "change"
    RULES = "rules"
    LEAD = "lead"


class Moment(NamedTuple):
    hand: int
    kind: Kind
    text: str


class Lead(NamedTuple):
    """A new sole leader. `previous` is None for the first."""

    hand: int
    leader: str
    previous: str | None


class Story(NamedTuple):
    moments: tuple[Moment, ...]
    lead_changes: tuple[Lead, ...]


def _sole_leader(at: Position) -> Place | None:
    """By the totals, even where a moon has won outright."""
    first, second, *_ = standings(at._replace(ending=None))
    return first if second.place > 1 else None


def _moments(line: Row | Event) -> Iterator[tuple[Kind, str]]:
    if isinstance(line, Row):
        # A dealer who sits out by rule is no news.
        if asked := [name for name in line.round.out if name not in line.before.round().out]:
            yield Kind.HAND, f"{listed(asked)} sat out."
        yield from ((Kind.HAND, text) for text in hand_moments(line))
    elif not isinstance(line.change, Next):
        yield Kind.RULES if isinstance(line.change, Amend) else Kind.CHANGE, printable(event_sentence(line))


def tell(game: Game) -> Story:
    """The lead changes when a different side is lowest alone. A tie changes nothing until it is broken."""
    ahead = _sole_leader(game.start)
    leader = ahead.name if ahead else None
    moments: list[Moment] = []
    leads = []
    for line in () if finals_only(game) else game.log:
        number = line.after.standing.hands
        moments += [Moment(number, kind, text) for kind, text in _moments(line)]
        if isinstance(line, Event) and isinstance(line.change, Join) and line.change.replacing:
            # The lead goes with the seat.
            was, now = line.before.roster, line.after.roster
            leader = next((now.team_name(team) for team in now.teams if was.team_name(team) == leader), leader)
        if (ahead := _sole_leader(line.after)) and ahead.name != leader:
            take = "takes" if len(ahead.players) == 1 else "take"
            whose = f" from {leader}" if leader else ""
            moments.append(Moment(number, Kind.LEAD, f"{ahead.name} {take} the lead{whose}."))
            leads.append(Lead(number, ahead.name, leader))
            leader = ahead.name
    return Story(tuple(moments), tuple(lead for lead in leads if lead.previous))


def _ranked(numbers: Mapping[str, int]) -> list[str]:
    """['Bob 4', 'Ann 2'], leaving out those with none."""
    return [f"{name} {number}" for name, number in Counter(numbers).most_common() if number]


def _queens(game: Game, counts: Mapping[str, Counts]) -> list[str]:
    taken = _ranked({name: each.queens for name, each in counts.items()})
    unknown = sum(not Counts(*hand_counts(row.verdict)[0]).queens_known for row in game.rows)
    return [*taken, f"not known in {counted(unknown, 'hand')}"] if taken and unknown else taken


def _heaviest(game: Game) -> list[str]:
    """The most points that anyone took for themselves, so moon hands and sitters are left out."""
    hands = {
        dealt.number: {
            side: score for side, score in zip(dealt.roster.sides, verdict.scores, strict=True) if side not in dealt.out
        }
        for dealt, _, verdict, _, _ in game.rows
        if verdict.tally and verdict.shooter is None
    }
    if len(hands) < 2:
        return []
    number = max(hands, key=lambda number: max(hands[number].values()))
    most = max(hands[number].values())
    return [f"{listed(side for side, score in hands[number].items() if score == most)} {most}", f"in hand {number}"]


def _deficits(game: Game, winner: str) -> Iterator[tuple[int, int]]:
    """(points behind the leader, hand), after each hand in which the winner kept a score."""
    for row in game.rows:
        totals = {each.name: each.total for each in standings(row.after)}
        if winner in totals:
            yield totals[winner] - min(totals.values()), row.round.number


def _comeback(game: Game) -> list[str]:
    """Told when a sole winner had trailed by a queen or more."""
    winner, second, *_ = standings(game.position)
    if not game.over or second.place == 1:
        return []
    behind, number = max(_deficits(game, winner.name), default=(0, 0))
    far = behind >= max(1, game.rules.points[QUEEN])
    return [winner.name, f"from {behind} behind after hand {number}"] if far else []


def highlights(game: Game, counts: Mapping[str, Counts], story: Story) -> dict[str, list[str]]:
    """Phrases under their headings, to be joined with commas. One with nothing to tell is left out."""
    rows = game.rows
    told = {
        "Moons": _ranked({name: each.moons for name, each in counts.items()}),
        "Queens": _queens(game, counts),
        "Clean hands": _ranked({name: each.clean for name, each in counts.items()}),
        "Resets": _ranked(Counter(row.round.roster.sides[each.side] for row in rows for each in row.verdict.resets)),
        "Sat out": _ranked(Counter(name for row in rows for name in row.round.out)),
        "Heaviest hand": _heaviest(game),
        "Comeback": _comeback(game),
        "Lead changes": [str(len(story.lead_changes) or "none")] if len(rows) > 1 else [],
    }
    return {heading: phrases for heading, phrases in told.items() if phrases}
