"""Ratings: openskill's default Plackett-Luce model, over finished games in the order they were played."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from hearts_cli.queries.standing import Place

START = 1000
FEW_GAMES = 5
_POINTS_PER_UNIT = 20
EXPLANATION = (
    f"A rating starts at {START} and rises for finishing ahead of others, the more so if they are strong. "
    f"It is a cautious guess that also grows as it gets surer, with a ? for fewer than {FEW_GAMES} finished games."
)


def shown(ordinal: float) -> int:
    """The ordinal starts at 0 and may fall below it, so people are given a whole number like a chess rating."""
    return round(START + _POINTS_PER_UNIT * ordinal)


class Rating(NamedTuple):
    """`history` has the ordinal after each of the player's games, by that game's number among all finished ones."""

    history: Mapping[int, float]

    @property
    def ordinal(self) -> float:
        return self.history[max(self.history)]

    @property
    def shown(self) -> int:
        return shown(self.ordinal)

    @property
    def provisional(self) -> bool:
        return len(self.history) < FEW_GAMES

    def __str__(self) -> str:
        return f"{self.shown}?" if self.provisional else str(self.shown)


def ratings(games: Iterable[Sequence[Place]], spelling: Mapping[str, str]) -> dict[str, Rating]:
    """By each player's usual `spelling`. Partners are rated as a team, and a shared place is a tie."""
    from openskill.models import PlackettLuce, PlackettLuceRating

    model = PlackettLuce()
    skills: dict[str, PlackettLuceRating] = defaultdict(model.rating)
    histories: dict[str, dict[int, float]] = defaultdict(dict)
    for number, places in enumerate(games, 1):
        teams = [[spelling[name] for name in place.players] for place in places]
        rated = model.rate([[skills[name] for name in team] for team in teams], ranks=[each.place for each in places])
        for team, after in zip(teams, rated, strict=True):
            for name, skill in zip(team, after, strict=True):
                skills[name], histories[name][number] = skill, skill.ordinal()
    return {name: Rating(history) for name, history in histories.items()}
