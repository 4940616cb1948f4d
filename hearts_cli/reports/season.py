"""The statistics of a run of games: each player's record, best first."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from hearts_cli.errors import NotFound, quoted, suggestion
from hearts_cli.names import fold, name_meant
from hearts_cli.queries.tallies import Counts, added
from hearts_cli.reports.outings import Outing, Points, outings
from hearts_cli.storage.files import Stored

_person = lru_cache(maxsize=4096)(fold)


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

    ahead: int
    behind: int
    level: int
    partnered: int
    won_together: int


class Record(NamedTuple):
    name: str
    results: Results
    counts: Counts
    points: Mapping[str, Average]
    streaks: Streaks
    head_to_head: Mapping[str, Meetings]


class Season(NamedTuple):
    """`scales` has the most played first."""

    games: int
    finished: int
    first: datetime.date | None
    last: datetime.date | None
    scales: tuple[str, ...]
    records: tuple[Record, ...]


def _results(played: int, finished: Sequence[Outing]) -> Results:
    places = [each.finishers[each.name].place for each in finished]
    shared = team = 0
    for outing, place in zip(finished, places, strict=True):
        if place == 1:
            winners = [each.team for each in outing.finishers.values() if each.place == 1]
            shared += len(set(winners)) > 1
            team += len(set(winners)) < len(winners)
    wins, games = places.count(1), len(places)
    return Results(
        played, games, wins, shared, team, wins / games if games else None, sum(places) / games if games else None
    )


def _streaks(played: Sequence[Outing], finished: Sequence[Outing]) -> Streaks:
    won = (each.finishers[each.name].place == 1 for each in finished)
    runs = [0, *(len(list(games)) * (1 if winning else -1) for winning, games in groupby(won))]
    return Streaks(runs[-1], max(runs), -min(runs), max(each.clean_run for each in played))


def _averages(played: Sequence[Outing]) -> dict[str, Average]:
    scales: dict[str, list[Points]] = defaultdict(list)
    for outing in played:
        for each in outing.points:
            scales[each.scale].append(each)
    averages = {}
    for scale, spells in scales.items():
        hands, points = sum(each.hands for each in spells), sum(each.points for each in spells)
        averages[scale] = Average(hands, points, points / hands, (points - sum(each.par for each in spells)) / hands)
    return averages


def _head_to_head(finished: Sequence[Outing], spelling: Mapping[str, str]) -> dict[str, Meetings]:
    met: dict[str, list[int]] = defaultdict(lambda: [0] * len(Meetings._fields))
    ahead, behind, level, partnered, won_together = range(len(Meetings._fields))
    for outing in finished:
        own_place, own_team = outing.finishers[outing.name]
        for name, (place, team) in outing.finishers.items():
            if name == outing.name:
                continue
            tally = met[spelling[_person(name)]]
            if team == own_team:
                tally[partnered] += 1
                tally[won_together] += place == 1
            else:
                tally[ahead if own_place < place else behind if own_place > place else level] += 1
    most_met = sorted(met, key=lambda name: (-sum(met[name][:won_together]), _person(name)))
    return {name: Meetings(*met[name]) for name in most_met}


def _record(name: str, played: list[Outing], spelling: Mapping[str, str]) -> Record:
    finished = sorted((each for each in played if each.name in each.finishers), key=lambda each: each.order)
    return Record(
        name,
        _results(len({each.order for each in played}), finished),
        added(each.counts for each in played),
        _averages(played),
        _streaks(played, finished),
        _head_to_head(finished, spelling),
    )


def _usual_spelling(played: Sequence[Outing]) -> str:
    """The commonest; among equals, the one that reads as a name (Ann, before ANN and ann)."""
    times = Counter(each.name for each in played)
    return min(times, key=lambda name: (-times[name], not name.istitle(), name))


def _rank(record: Record) -> tuple[int, bool, float, float, str]:
    results = record.results
    return -results.wins, not results.finished, -(results.win_rate or 0), results.average_place or 0, fold(record.name)


def season_of(games: Iterable[Stored]) -> Season:
    people: dict[str, list[Outing]] = defaultdict(list)
    dates, played, finished = set(), 0, 0
    for stored in games:
        found = list(outings(stored))
        for outing in found:
            people[_person(outing.name)].append(outing)
        if found:
            played += 1
            finished += stored.game.over
            dates.add(stored.game.session.date)
    spelling = {person: _usual_spelling(theirs) for person, theirs in people.items()}
    records = sorted((_record(spelling[person], theirs, spelling) for person, theirs in people.items()), key=_rank)
    scales: Counter[str] = Counter()
    for record in records:
        scales.update({scale: average.hands for scale, average in record.points.items()})
    first, last = (pick(filter(None, dates), default=None) for pick in (min, max))
    return Season(played, finished, first, last, tuple(scale for scale, _ in scales.most_common()), tuple(records))


def find_record(text: str, season: Season) -> Record:
    records = {each.name: each for each in season.records}
    if (name := name_meant(text, list(records))) is not None:
        return records[name]
    hint = suggestion(text, records)
    raise NotFound(f"Nobody called {quoted(text)} played in these games.{hint} hearts stats lists everyone.")
