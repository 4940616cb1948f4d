"""The commands that stay open: play and board."""

import os
import shutil
import sys
from typing import Annotated

from typer import Option

from hearts_cli.actions.games import resume
from hearts_cli.cli import terminal
from hearts_cli.cli.keypress import Question
from hearts_cli.cli.options import GameName
from hearts_cli.cli.prompt.conversation import Conversation
from hearts_cli.cli.prompt.watch import Watch
from hearts_cli.cli.scores import status_reply
from hearts_cli.cli.views import Reply
from hearts_cli.storage.files import open_game
from hearts_cli.storage.library import find_game


def _has_screen() -> bool:
    columns, rows = shutil.get_terminal_size()
    dumb = os.environ.get("TERM", "").lower() in ("dumb", "unknown") or not sys.stdout.encoding.startswith("utf")
    return terminal.is_interactive() and sys.stdout.isatty() and not dumb and columns >= 40 and rows >= 16


def _piped_line(_: Question) -> str:
    if line := sys.stdin.readline():
        return line.lstrip("\ufeff").strip()
    raise EOFError


def play(
    plain: Annotated[bool, Option("--plain", help="A scrolling prompt, which suits a screen reader.")] = False,
    game: GameName = None,
) -> Reply:
    """Open the table: a full-screen scoreboard that takes hands, commands and questions.

    It sets up a game or carries on with the current one. An empty line starts guided entry, and Ctrl-D leaves.
    Piped lines are run as a script.

    $ hearts play
    $ hearts play --plain
    """
    if game:
        resume(game)
    watch = Watch()
    if not terminal.is_interactive():
        return Reply({}, [], Conversation(watch, _piped_line, scripted=True).hold())
    if plain or not _has_screen():
        from hearts_cli.cli.prompt.plain import ask

        Conversation(watch, lambda question: ask(question, watch)).hold()
        return Reply({}, [])
    from hearts_cli.cli.screen.app import TableScreen

    TableScreen(watch).play()
    return status_reply(watch.stored, None) if watch.stored else Reply({}, [])


def board(game: GameName = None) -> Reply:
    """Show the scoreboard alone, following the game, for a second window or a television.

    Press q to close it. Where there is no room or no terminal, it prints the score sheet.

    $ hearts board
    """
    if terminal.diverted.get():
        return Reply({}, ["The board is here already. For a second one, run hearts board in another window."])
    if not _has_screen():
        return status_reply(open_game(find_game(game)))
    from hearts_cli.cli.screen.app import show_board

    watch = Watch()
    watch.path = str(find_game(game)) if game else None
    show_board(watch)
    return Reply({}, [])
