"""The odds command."""

from hearts_cli.cli.options import GameName
from hearts_cli.cli.views import Grid, Line, Reply, dim
from hearts_cli.queries.odds import odds
from hearts_cli.storage.files import open_game
from hearts_cli.storage.library import find_game
from hearts_cli.words.game import over_sentence
from hearts_cli.words.odds import basis_sentence, favourites, hands_left_sentence, percent


def odds_(game: GameName = None) -> Reply:
    """Show each side's chance of winning, and about how many hands are left.

    The rest of the game is played out many times under the rules in force, with everyone equally skilled.

    $ hearts odds
    """
    table = open_game(find_game(game)).game
    at, found = table.position, odds(table.position, table.session.charged)
    rows = [(side, str(at.totals[side]), percent(found, side)) for side in favourites(found)]
    view: list[Line] = [Grid(("", "total", "chance"), rows), ""]
    view += [over_sentence(at)] if table.over else [hands_left_sentence(found), dim(basis_sentence(found))]
    chances = {side: round(chance, 4) for side, chance in found.chances.items()}
    return Reply({"odds": chances, "hands_left": round(found.hands_left, 1), "play_outs": found.games}, view)
