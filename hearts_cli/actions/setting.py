"""The rules and table that a read-only command speaks of."""

from collections.abc import Sequence
from typing import NamedTuple

from hearts_cli.errors import BadRules
from hearts_cli.game.changes import Amend
from hearts_cli.game.position import changed
from hearts_cli.game.replay import Game, replay
from hearts_cli.game.session import Session
from hearts_cli.names import name_list, valid_names
from hearts_cli.numbers import as_number
from hearts_cli.rules.record import Rules, differences, with_settings
from hearts_cli.rules.rulesets import load_rules
from hearts_cli.rules.table import numbered, seat, usual_size
from hearts_cli.storage.files import open_game
from hearts_cli.storage.library import find_game, has_current


class Setting(NamedTuple):
    """Unless `in_play`, the game is a blank one that only carries the rules and the seats."""

    game: Game
    in_play: bool


def _players(text: str | None, rules: Rules) -> tuple[str, ...]:
    size = usual_size(rules) if text is None else as_number(text)
    if size is None:
        return valid_names(name_list([text or ""]))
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
    rules, names = with_settings(game.rules, settings), game.roster.players
    if seat(rules, names).sides != game.roster.sides:
        return Setting(replay(Session(names, rules, game.position.ruleset)), in_play=False)
    amend = Amend(game.hand_count, differences(rules, game.rules))
    return Setting(game._replace(position=changed(game.position, amend)), in_play=True)
