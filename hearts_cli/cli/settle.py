"""The settle command."""

from typing import Annotated

from typer import Option

from hearts_cli.cli.documents import chosen_games
from hearts_cli.cli.options import GameName, PlayedRules, Since, Tags, Until
from hearts_cli.cli.views import Grid, Line, Reply, bold
from hearts_cli.errors import NotFound, Unreadable, Usage
from hearts_cli.numbers import whole_number
from hearts_cli.queries.stakes import settlement, settlement_data
from hearts_cli.reports.selection import Selection, Skipped, played_order, selection
from hearts_cli.storage.files import open_game
from hearts_cli.storage.library import find_game
from hearts_cli.words.stakes import money, payment_sentences, stake_sentence


def settle(
    stake: Annotated[
        str | None, Option("--stake", metavar="N", help="Cents (or pence) a point, in place of the game's own stake.")
    ] = None,
    game: GameName = None,
    since: Since = None,
    until: Until = None,
    tags: Tags = None,
    rules: PlayedRules = None,
) -> Reply:
    """Say who pays whom, for one game or for a night.

    Each side pays the stake for every point above the table's average, and gets it for every point below. With a
    filter, the games that fit are added up.

    $ hearts settle --stake 10
    $ hearts settle --since 2026-03-14
    """
    try:
        cents = None if stake is None else whole_number(stake, 1)
    except Unreadable as error:
        raise Unreadable(error.problem, remedy="Give cents (or pence) a point: --stake 10 is 0.10.") from None
    chosen, skipped = selection(since, until, tags or (), rules), Skipped([], [])
    if chosen == Selection():
        games = [open_game(find_game(game)).game]
    elif game is not None:
        raise Usage("--game settles one game, and a filter several. Keep one or the other.")
    else:
        fitting = sorted(chosen_games(chosen, skipped), key=played_order)
        if not (games := [each.game for each in fitting if each.game.hand_count or any(each.game.totals)]):
            raise NotFound(*skipped.damaged, f"No game with a score fits {chosen}. hearts games lists them.")
    settled = settlement(games, cents)
    rows = [(side, f"+{money(net)}" if net > 0 else money(net)) for side, net in settled.net.items()]
    view: list[Line] = [
        stake_sentence(settled),
        "",
        Grid(("", "net"), rows),
        "",
        *map(bold, payment_sentences(settled)),
    ]
    return Reply({**settlement_data(settled), "games": settled.games, **skipped.data}, view, warnings=skipped.warnings)
