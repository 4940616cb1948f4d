"""The rules and table that a read-only command speaks of."""

from collections.abc import Sequence
from typing import NamedTuple

from hearts_cli.errors import BadRules
from hearts_cli.names import valid_names
from hearts_cli.rules.record import Rules, with_settings
from hearts_cli.rules.rulesets import load_rules
from hearts_cli.rules.table import numbered, seat, usual_size
from hearts_cli.scoring.ending import ending
from hearts_cli.scoring.entry import as_number
from hearts_cli.scoring.game import Game, replay
from hearts_cli.scoring.session import Session
from hearts_cli.storage.files import open_game
from hearts_cli.storage.library import find_game, has_current


class Setting(NamedTuple):
    """Unless `in_play`, the game is a blank one that only carries the rules and the seats."""

    game: Game
    in_play: bool


def _players(text: str | None, rules: Rules) -> tuple[str, ...]:
    size = usual_size(rules) if text is None else as_number(text)
    if size is None:
        return valid_names((text or "").split(","))
    if not 3 <= size <= 10:
        raise BadRules(f"Hearts here is for 3 to 10 players, not {size}. Change --players.")
    return numbered(size)


def setting(name: str | None, rulesets: str | None, settings: Sequence[str], players: str | None) -> Setting:
    """Settings layer over the game's rules; rulesets or players leave the game aside."""
    if name is not None:
        find_game(name)
    if rulesets is not None or players is not None or (name is None and not has_current()):
        rules, label = load_rules(rulesets, settings)
        return Setting(replay(Session(_players(players, rules), rules, label)), in_play=False)
    game = open_game(find_game(name)).game
    if not settings:
        return Setting(game, in_play=True)
    rules, at = with_settings(game.rules, settings), game.position
    table = seat(rules, game.table.players)
    if table.sides != game.table.sides:
        return Setting(replay(Session(table.players, rules, game.session.ruleset)), in_play=False)
    stopped = at.ending is not None and at.ending.reason in ("moon", "finish")
    at = at._replace(table=table, ending=at.ending if stopped else ending(rules, table, at.standing))
    return Setting(game._replace(session=game.session._replace(rules=rules), position=at), in_play=True)
