"""The play command: lines from a terminal or a pipe, each run as the one-shot command it stands for."""

import sys

from hearts_cli.actions.games import resume
from hearts_cli.cli.options import GameName
from hearts_cli.cli.prompt.lines import QUIT, Listener
from hearts_cli.cli.views import Reply


def _script() -> bool:
    """Runs every line, and says whether all were accepted."""
    accepted, listener = True, Listener()
    for line in sys.stdin:
        line = line.lstrip("\ufeff").strip()
        if line.lower() in QUIT:
            break
        if line and not line.startswith("#"):
            accepted &= listener.obey(line) == 0
            sys.stdout.flush()
    return accepted


def play(game: GameName = None) -> Reply:
    """Open the table prompt: type hands, commands and questions.

    It sets up a game or carries on with the current one. An empty line starts guided entry, and Ctrl-D leaves.
    Piped lines are run as a script.

    $ hearts play
    """
    if game:
        resume(game)
    if not sys.stdin.isatty():
        return Reply({}, [], _script())
    from hearts_cli.cli.prompt.conversation import converse

    converse()
    return Reply({}, [])
