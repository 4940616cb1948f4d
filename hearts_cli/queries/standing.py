"""How the game stands, now or after any hand."""

from typing import NamedTuple

from hearts_cli.game.position import Position
from hearts_cli.game.replay import Game


class Place(NamedTuple):
    """A player or team in the standings. Partners who keep their own scores are two `sides` with one `total`."""

    place: int
    name: str
    sides: tuple[str, ...]
    players: tuple[str, ...]
    total: int


def position_after(game: Game, number: int) -> Position:
    """Just after that hand, before any change that followed it."""
    return game.start if number == game.session.played else game.row(number).after


def standings(at: Position) -> list[Place]:
    """Best first."""
    roster = at.roster
    return [
        Place(place, roster.team_name(team), tuple(roster.sides[side] for side in team), roster.members(*team), total)
        for place, team, total in at.places()
    ]
