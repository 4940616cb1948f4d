"""One player's figures over a run of games."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from hearts_cli.names import fold
from hearts_cli.queries.standing import Place
from hearts_cli.queries.tallies import Counts, added
from hearts_cli.reports.appearances import Appearance, Points
from hearts_cli.reports.ratings import Rating

# A player's place in each game that they saw to its end, and everyone's.
_Finishes = Sequence[tuple[Place, Sequence[Place]]]


class Results(NamedTuple):
    """`finished` is the games that ended with the player at the table; all that follows is out of those."""

    games: int
    finished: int
    wins: int
    shared_wins: int
    team_wins: int
    win_rate: float | None
    average_place: float | None


class Streaks(NamedTuple):
    """Runs of finished games, and of clean hands within a game. `current` is negative for games without a win."""

    current: int
    wins: int
    winless: int
    clean: int


class Average(NamedTuple):
    """Points on one scale. `against_table` is the points per hand above the average side's in the same hands."""

    hands: int
    points: int
    per_hand: float
    against_table: float


class Meetings(NamedTuple):
    """Finished games with another player: as opponents, by place, and as partners."""

    ahead: int = 0
    behind: int = 0
    level: int = 0
    partnered: int = 0
    won_together: int = 0

    @property
    def opposed(self) -> int:
        return self.ahead + self.behind + self.level


class Career(NamedTuple):
    name: str
    results: Results
    rating: Rating | None
    league_points: Fraction
    counts: Counts
    sat_out: int
    points: Mapping[str, Average]
    streaks: Streaks
    head_to_head: Mapping[str, Meetings]


def _results(played: int, finishes: _Finishes) -> Results:
    won = [(own, places) for own, places in finishes if own.place == 1]
    games = len(finishes)
    return Results(
        games=played,
        finished=games,
        wins=len(won),
        shared_wins=sum(places[1].place == 1 for _, places in won),
        team_wins=sum(len(own.players) > 1 for own, _ in won),
        win_rate=len(won) / games if games else None,
        average_place=sum(own.place for own, _ in finishes) / games if games else None,
    )


def _league_points(finishes: _Finishes, awards: Sequence[Fraction]) -> Fraction:
    """Those who tie share the points of the places that they fill."""
    ties = Counter((own.place, sum(each.place == own.place for each in places)) for own, places in finishes)
    shares = (Fraction(times * sum(awards[place - 1 :][:tied]), tied) for (place, tied), times in ties.items())
    return sum(shares, Fraction())


def _streaks(played: Sequence[Appearance], finishes: _Finishes) -> Streaks:
    won = groupby(own.place == 1 for own, _ in finishes)
    runs = [0, *(len(list(games)) * (1 if winning else -1) for winning, games in won)]
    return Streaks(runs[-1], max(runs), -min(runs), max(each.clean_run for each in played))


def _averages(played: Sequence[Appearance]) -> dict[str, Average]:
    scales: dict[str, list[Points]] = defaultdict(list)
    for appearance in played:
        for each in appearance.points:
            scales[each.scale].append(each)
    averages = {}
    for scale, spells in scales.items():
        hands, points = sum(each.hands for each in spells), sum(each.points for each in spells)
        averages[scale] = Average(hands, points, points / hands, (points - sum(each.par for each in spells)) / hands)
    return averages


def _head_to_head(player: str, finishes: _Finishes, spelling: Mapping[str, str]) -> dict[str, Meetings]:
    met: dict[str, Counter[str]] = defaultdict(Counter)
    for own, places in finishes:
        for other in places:
            for name in other.players:
                tally = met[spelling[name]]
                if other is own:
                    tally["partnered"] += 1
                    tally["won_together"] += own.place == 1
                else:
                    tally["ahead" if own.place < other.place else "behind" if own.place > other.place else "level"] += 1
    meetings = {name: Meetings(**tally) for name, tally in met.items() if name != player}
    return dict(sorted(meetings.items(), key=lambda each: (-each[1].opposed - each[1].partnered, fold(each[0]))))


def career(
    played: Sequence[Appearance], rating: Rating | None, awards: Sequence[Fraction], spelling: Mapping[str, str]
) -> Career:
    """`played` is oldest first, and `awards` are the league points for each place."""
    name = spelling[played[0].name]
    finishes = [(each.place, each.game.places) for each in played if each.place]
    return Career(
        name=name,
        results=_results(len({each.game.order for each in played}), finishes),
        rating=rating,
        league_points=_league_points(finishes, awards),
        counts=added(each.counts for each in played),
        sat_out=sum(each.game.sat_out.get(each.name, 0) for each in played),
        points=_averages(played),
        streaks=_streaks(played, finishes),
        head_to_head=_head_to_head(name, finishes, spelling),
    )
