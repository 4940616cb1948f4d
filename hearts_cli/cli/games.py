"""Commands for the library of games: new, games, games remove, resume."""

import re
import shlex
from typing import Annotated, Any

from typer import Argument, Option

from hearts_cli.actions import games as actions
from hearts_cli.cli.options import Rulesets, Settings
from hearts_cli.cli.scores import status_reply
from hearts_cli.cli.seats import setting_up
from hearts_cli.cli.sheet import next_line, outlook, title
from hearts_cli.cli.views import Line, Pairs, Reply, dim
from hearts_cli.folders import current_game, home
from hearts_cli.names import name_list
from hearts_cli.numbers import number_list
from hearts_cli.prose import counted, listed
from hearts_cli.reports.selection import Order, played_order
from hearts_cli.reports.status import status_data
from hearts_cli.rules.wording import footnote, house_rules, sentence
from hearts_cli.storage.copies import Copy, sound_games
from hearts_cli.storage.files import Damaged
from hearts_cli.storage.keys import valid_date
from hearts_cli.storage.library import GAMES, REMOVED

_LISTED = 20


def new(
    names: Annotated[list[str] | None, Argument(metavar="NAME", help="The players, clockwise.")] = None,
    rules: Rulesets = None,
    settings: Settings = None,
    dealer: Annotated[
        str | None, Option("--dealer", metavar="NAME", help="Who deals hand 1, or random; by default the first seat.")
    ] = None,
    name: Annotated[str, Option("--name", metavar="TEXT", help="What to call the game; by default its date.")] = "",
    date: Annotated[
        str | None, Option("--date", metavar="DATE", help="When it was played, as 2026-03-13; by default today.")
    ] = None,
    tags: Annotated[
        list[str] | None, Option("--tag", metavar="TEXT", help="A label for stats; may be repeated.")
    ] = None,
    again: Annotated[bool, Option("--again", help="The same table and rules as the current game.")] = False,
    totals: Annotated[
        str | None, Option("--totals", metavar="TOTALS", help="Carry on from paper: a total per side.")
    ] = None,
    played: Annotated[int, Option("--played", metavar="COUNT", help="How many hands those totals cover.")] = 0,
) -> Reply:
    """Start a game and make it the current one.

    $ hearts new Ann Bob Cat Dan
    $ hearts new Ann Bob Cat --rules omnibus --set target=50
    $ hearts new Ann Bob Cat Dan --totals 90,95,63,70 --played 12
    """
    aside = actions.unfinished_game()
    carried = () if totals is None else number_list(totals, "Give a total for each side, as in --totals 90,95,63,70.")
    day = valid_date(date) if date else None
    stored = actions.new_game(
        actions.Setup(
            name_list(names or ()), rules, settings or (), dealer, name, day, tags or (), again, carried, played
        )
    )
    game, size = stored.game, stored.game.position.size
    house = footnote(house_rules(game.rules, size, [re.split("[.=]", each)[0].lower() for each in settings or ()]))
    untold = [line for line in house if line not in setting_up(game)]
    view: list[Line] = [title(game, stored.path), *setting_up(game)]
    view += ["House rules:", *(f"  {line}" for line in untold)] if untold else [sentence("values", game.rules, size)]
    view += outlook(game) if totals else [next_line(game)]
    if aside:
        played_so_far = counted(aside.game.hand_count, "hand")
        back = aside.path.stem if aside.path.parent == stored.path.parent else aside.path
        view.insert(
            0, dim(f"Your last game is kept, unfinished after {played_so_far}: hearts resume {shlex.quote(str(back))}")
        )
    return Reply({**status_reply(stored).data, "house_rules": house, "put_aside": aside and aside.path.stem}, view)


def games(
    everything: Annotated[bool, Option("--all", help=f"List every game, not only the latest {_LISTED}.")] = False,
    removed: Annotated[bool, Option("--removed", help="List the removed games instead.")] = False,
) -> Reply:
    """List the games you have kept.

    $ hearts games
    """
    damaged: list[str] = []
    copies: list[Copy] = []
    ordered: dict[Order, dict[str, Any]] = {}
    current = current_game()
    for stored in sound_games(damaged, REMOVED if removed else GAMES, copies):
        where = {"game": stored.path.stem, "path": str(stored.path), "current": str(stored.path) == current}
        ordered[played_order(stored)] = where | status_data(stored.game)
    found = [ordered[order] for order in sorted(ordered)]
    rows = [
        (
            f"{'*' if game['current'] else ' '} {game['game']}",
            f"{', '.join(game['players'])}; {game['ruleset']}; {counted(game['hand_count'], 'hand')}; "
            + (f"won by {listed(game['winners'])}" if game["over"] else "unfinished"),
        )
        for game in (found if everything else found[-_LISTED:])
    ]
    earlier = len(found) - len(rows)
    view: list[Line] = [f"{counted(earlier, 'earlier game')}: hearts games --all"] if earlier else []
    if rows:
        view += [
            Pairs(rows),
            "hearts resume GAME brings one back." if removed else f"* current. The files are in {home(GAMES)}",
        ]
    else:
        view.append("No game has been removed." if removed else "No games yet. Start one with hearts play.")
    return Reply(
        {"games": found, "damaged": damaged, "copies": dict(copies)}, view, warnings=[*damaged, *map(str, copies)]
    )


def remove(name: Annotated[str, Argument(metavar="GAME", help="The game's name.")]) -> Reply:
    """Take a game out of the library; resume brings it back.

    $ hearts games remove friday
    """
    path = actions.remove(name)
    return Reply({"removed": path.stem, "path": str(path)}, [f"Removed. To bring it back: hearts resume {path.stem}"])


def resume(name: Annotated[str, Argument(metavar="GAME", help="A game's name or path.")]) -> Reply:
    """Make another game the current one, even a removed one.

    $ hearts resume friday
    """
    stored = actions.resume(name)
    if stored.game.problems:
        raise Damaged(stored.path, list(stored.game.problems))
    return status_reply(stored)
