"""Commands that change the table: next, join, leave, finish."""

from typing import Annotated

from typer import Argument, Option

from hearts_cli.actions import events
from hearts_cli.actions.change import Changed
from hearts_cli.cli.changes import changed_reply
from hearts_cli.cli.options import GameName
from hearts_cli.cli.sheet import next_line
from hearts_cli.cli.views import Reply
from hearts_cli.game.position import Event
from hearts_cli.game.replay import Game
from hearts_cli.numbers import as_number
from hearts_cli.rules.wording import sentence
from hearts_cli.storage.keys import join_score
from hearts_cli.words.game import event_sentence

_ALL_FOUR = "The dealer still sits out. For all four to play: hearts rules set sit_out=none"


def setting_up(game: Game) -> list[str]:
    """Where everyone sits, how to make up the deck, and how the passes go."""
    table, size = game.roster, game.position.size
    teams = [f"Teams: {', '.join(map(table.team_name, table.teams))}."] if game.rules.teams != "none" else []
    return [
        f"Clockwise: {', '.join(table.players)}.",
        *teams,
        sentence("remove", game.rules, size),
        sentence("pass_cycle", game.rules, size),
    ]


def _reseated(changed: Changed, event: Event, *advice: str) -> Reply:
    return changed_reply(changed, [event_sentence(event), *setting_up(changed.after), *advice])


def next_(
    dealer: Annotated[str | None, Option("--dealer", metavar="PLAYER", help="Who deals the next hand.")] = None,
    passed: Annotated[str | None, Option("--pass", metavar="PASS", help="The next hand's pass.")] = None,
    game: GameName = None,
) -> Reply:
    """Set the next dealer or pass; the deal and the cycle carry on from there.

    $ hearts next --dealer Cat --pass left
    """
    changed = events.set_next(game, dealer, passed)[0]
    return changed_reply(changed, [next_line(changed.after)], sheet=False)


def join(
    name: Annotated[str, Argument(metavar="NAME", help="Who sits down.")],
    after: Annotated[
        str | None, Option("--after", metavar="PLAYER", help="Sit on this player's left; by default last.")
    ] = None,
    score: Annotated[
        str | None,
        Option(
            "--score",
            metavar="SCORE",
            help="A number, average or highest. By default the highest, or their own if they left.",
        ),
    ] = None,
    replacing: Annotated[
        str | None, Option("--for", metavar="PLAYER", help="Take over this player's seat and score.")
    ] = None,
    game: GameName = None,
) -> Reply:
    """Seat a latecomer, or someone who left.

    $ hearts join Eve --after Bob --score average
    $ hearts join Fay --for Dan
    """
    return _reseated(
        *events.join(game, name, as_number(after or "") or after, join_score(score) if score else None, replacing)
    )


def leave(name: Annotated[str, Argument(metavar="PLAYER", help="Who goes home.")], game: GameName = None) -> Reply:
    """Let a player go home; the others play on.

    $ hearts leave Dan
    """
    changed, event = events.leave(game, name)
    thin = event.after.size == 3 and event.after.rules.sit_out == "dealer"
    return _reseated(changed, event, *([_ALL_FOUR] if thin else ()))


def finish(game: GameName = None) -> Reply:
    """Stop here: the leader wins.

    $ hearts finish
    """
    changed = events.finish(game)
    return changed_reply(changed, ["Finished here. hearts undo reopens the game."])
