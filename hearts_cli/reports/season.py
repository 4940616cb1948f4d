"""The statistics of a run of games: each player's career, best first, and the records."""

import datetime
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from hearts_cli.errors import NotFound, Usage, quoted, suggestion
from hearts_cli.names import fold, name_meant
from hearts_cli.reports.appearances import Appearance, Outcome, appearances
from hearts_cli.reports.careers import Career, career
from hearts_cli.reports.ratings import ratings
from hearts_cli.reports.records import Feat, Record, records
from hearts_cli.storage.files import Stored

_AWARD = re.compile(r"[+-]?([0-9]{1,6}(\.[0-9]{1,3})?|\.[0-9]{1,3})")


class Season(NamedTuple):
    """`outcomes` are oldest first, and `scales` most played first. `awards` are the league points for each place."""

    outcomes: Sequence[Outcome]
    players: Sequence[Career]
    records: Mapping[Feat, Record]
    scales: Sequence[str]
    awards: Sequence[Fraction]

    @property
    def games(self) -> int:
        return len(self.outcomes)

    @property
    def finished(self) -> int:
        return sum(each.over for each in self.outcomes)

    @property
    def first(self) -> datetime.date | None:
        return min((each.date for each in self.outcomes if each.date), default=None)

    @property
    def last(self) -> datetime.date | None:
        return max((each.date for each in self.outcomes if each.date), default=None)

    def rank(self, player: Career) -> int:
        """Players whom nothing separates share a rank."""
        return 1 + sum(_standing(each) < _standing(player) for each in self.players)


def read_awards(text: str) -> tuple[Fraction, ...]:
    words = [word.strip() for word in text.split(",")] if "," in text else text.split()
    if not words or not all(map(_AWARD.fullmatch, words)):
        raise Usage(f"{quoted(text)} is no list of league points. Give one for each place: --points 4,2,1,0")
    return tuple(map(Fraction, words))


def _spellings(names: Iterable[str]) -> dict[str, str]:
    """Each spelling to the commonest; among equals, the one that reads as a name (Ann, before ANN and ann)."""
    times = Counter(names)
    usual: dict[str, str] = {}
    best_first = sorted(times, key=lambda name: (-times[name], not name.istitle(), name))
    return {name: usual.setdefault(fold(name), name) for name in best_first}


def _standing(player: Career) -> tuple[bool, Fraction, int, float, float]:
    results = player.results
    rate, place = results.win_rate or 0, results.average_place or 0
    return not results.finished, -player.league_points, -results.wins, -rate, place


def season_of(games: Iterable[Stored], awards: Sequence[Fraction] = ()) -> Season:
    played = sorted((each for stored in games for each in appearances(stored)), key=lambda each: each.game.order)
    outcomes = list({each.game.order: each.game for each in played}.values())
    spelling = _spellings(each.name for each in played)
    people: dict[str, list[Appearance]] = defaultdict(list)
    for each in played:
        people[spelling[each.name]].append(each)
    rated = ratings((each.places for each in outcomes if each.over), spelling)
    players = [career(theirs, rated.get(name), awards, spelling) for name, theirs in people.items()]
    players.sort(key=lambda player: (_standing(player), fold(player.name)))
    scales: Counter[str] = Counter()
    for player in players:
        scales.update({scale: average.hands for scale, average in player.points.items()})
    most_played = [scale for scale, _ in scales.most_common()]
    return Season(outcomes, players, records(played, players, spelling), most_played, awards)


def find_career(text: str, season: Season) -> Career:
    players = {each.name: each for each in season.players}
    if (name := name_meant(text, list(players))) is not None:
        return players[name]
    hint = suggestion(text, players)
    raise NotFound(f"Nobody called {quoted(text)} played in these games.{hint} hearts stats lists everyone.")
