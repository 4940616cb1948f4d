"""A season's records, and who holds them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from hearts_cli.reports.appearances import Appearance, Outcome
from hearts_cli.reports.careers import Career


class Feat(StrEnum):
    LOWEST = "lowest_total"
    HIGHEST = "highest_total"
    MARGIN = "widest_win"
    WINS = "wins_in_a_row"
    MOONS = "moons_in_a_game"
    CLEAN = "clean_in_a_row"


class Record(NamedTuple):
    """`game` is named if the record was set in only one. `among` is the kind of game, if others were left out."""

    value: int
    holders: tuple[str, ...]
    game: str
    among: str


def _record(feat: Feat, marks: Sequence[tuple[int, str, Outcome | None]], among: str = "") -> Record:
    best = (min if feat is Feat.LOWEST else max)(value for value, _, _ in marks)
    holders = dict.fromkeys(name for value, name, _ in marks if value == best)
    games = {game.order: game.title for value, _, game in marks if value == best and game}
    return Record(best, tuple(holders), games.popitem()[1] if len(games) == 1 else "", among)


def records(played: Sequence[Appearance], careers: Iterable[Career], spelling: Mapping[str, str]) -> dict[Feat, Record]:
    """Totals are compared only in the commonest kind of game. Doing a thing once is no run."""
    kinds = Counter({each.game.order: each.game.kind for each in played if each.place}.values())
    usual = max(kinds, key=kinds.__getitem__, default="")
    ends = [(each.place, spelling[each.name], each.game) for each in played if each.place and each.game.kind == usual]
    totals = [(place.total, name, game) for place, name, game in ends]
    margins = [(game.places[1].total - place.total, name, game) for place, name, game in ends if place.place == 1]
    marks: dict[Feat, Sequence[tuple[int, str, Outcome | None]]] = {
        Feat.LOWEST: totals,
        Feat.HIGHEST: totals,
        Feat.MARGIN: [each for each in margins if each[0] > 0],
        Feat.WINS: [(each.streaks.wins, each.name, None) for each in careers if each.streaks.wins > 1],
        Feat.MOONS: [(each.counts.moons, spelling[each.name], each.game) for each in played if each.counts.moons],
        Feat.CLEAN: [(each.clean_run, spelling[each.name], each.game) for each in played if each.clean_run > 1],
    }
    among = dict.fromkeys([Feat.LOWEST, Feat.HIGHEST, Feat.MARGIN], usual) if len(kinds) > 1 else {}
    return {feat: _record(feat, theirs, among.get(feat, "")) for feat, theirs in marks.items() if theirs}
