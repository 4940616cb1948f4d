"""Commands that read the score: status, pass, explain."""

from typing import Annotated

from typer import Argument, Option

from hearts_cli.actions.setting import setting
from hearts_cli.cli.options import GameName, Out, Players, Rulesets, Settings
from hearts_cli.cli.sheet import outlook, score_sheet, title
from hearts_cli.cli.views import Line, Reply, bold
from hearts_cli.errors import Usage
from hearts_cli.game.replay import Game, no_such_hand
from hearts_cli.names import find_names
from hearts_cli.numbers import hand_named
from hearts_cli.reports.status import round_data, row_data, status_data
from hearts_cli.rules.table import dealt_in
from hearts_cli.storage.files import Stored, open_game
from hearts_cli.storage.library import find_game
from hearts_cli.words.game import deal_sentence, over_sentence, who_passes
from hearts_cli.words.hands import arithmetic, hand_news

RECENT = 12


def status_reply(stored: Stored, recent: int | None = RECENT) -> Reply:
    game = stored.game
    hands = [row_data(row) for row in game.rows[-(recent or 0) :]]
    data = {"game": stored.path.stem, "path": str(stored.path), **status_data(game), "hands": hands}
    return Reply(data, [title(game, stored.path), "", *score_sheet(game, recent), *outlook(game)])


def status(
    everything: Annotated[bool, Option("--all", help=f"Show every hand, not only the last {RECENT}.")] = False,
    game: GameName = None,
) -> Reply:
    """Show the score sheet. Plain `hearts` does the same.

    $ hearts status --all
    """
    return status_reply(open_game(find_game(game)), None if everything else RECENT)


def _number(text: str, game: Game) -> int:
    number = hand_named(text)
    number = game.hand_count if number is None else number
    if number < 1:
        raise no_such_hand(game.session, number)
    return number


def pass_(
    number: Annotated[str | None, Argument(metavar="N", help="A hand, past or to come; by default the next.")] = None,
    out: Out = None,
    game: GameName = None,
    rules: Rulesets = None,
    settings: Settings = None,
    players: Players = None,
) -> Reply:
    """Say whose deal it is and who passes to whom.

    $ hearts pass
    $ hearts pass 3 --players 5
    """
    table = setting(game, rules, settings or (), players).game
    dealt = table.round(None if number is None else _number(number, table))
    if out:
        if dealt.number <= table.hand_count:
            raise Usage(
                f"Hand {dealt.number} has been played. To say who missed it: hearts edit {dealt.number} --out NAME"
            )
        asking = [name for text in out for name in find_names(text, table.roster.players)]
        dealt = table.position.round(dealt.number - table.hand_count - 1, [*dealt.out, *asking])
        dealt_in(dealt.rules, dealt.roster, dealt.out)
    view: list[Line] = [bold(deal_sentence(dealt)), *(f"  {line}" for line in who_passes(dealt))]
    if table.over and dealt.number > table.hand_count:
        view.insert(0, f"{over_sentence(table.position)} Had it gone on:")
    return Reply({**round_data(dealt), "over": table.over}, view)


def explain(
    number: Annotated[str, Argument(metavar="N", help="The hand's number; by default the last.")] = "last",
    game: GameName = None,
) -> Reply:
    """Show a hand's arithmetic.

    $ hearts explain 1
    """
    table = open_game(find_game(game)).game
    row = table.row(_number(number, table))
    dealt = row.round
    sums = [arithmetic(row, side) for side in range(len(dealt.roster.sides))]
    view: list[Line] = [
        bold(f"Hand {dealt.number}: {dealt.dealer} dealt; pass {dealt.passed}."),
        *(f"  {line}" for line in sums),
        *hand_news(row),
    ]
    if row.hand.note:
        view.append(f"Note: {row.hand.note}")
    return Reply({**row_data(row), "arithmetic": sums}, view)
