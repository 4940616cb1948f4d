"""The toolbar under the table prompt, and the game that it watches."""

import os

from hearts_cli.cards import shown
from hearts_cli.cli.prompt.lines import Listener
from hearts_cli.cli.views import flowed
from hearts_cli.errors import HeartsError
from hearts_cli.folders import current_game
from hearts_cli.game.replay import Game
from hearts_cli.storage.files import open_game
from hearts_cli.storage.library import find_game
from hearts_cli.words.game import over_sentence


class Watch:
    """The current game, read again whenever its file changes, from here or from another terminal."""

    def __init__(self) -> None:
        self._stamp: object = ()
        self._game: Game | None = None

    @staticmethod
    def stamp() -> object:
        path = current_game()
        try:
            status = os.stat(path or "")
        except OSError:
            return None
        return path, status.st_ino, status.st_mtime_ns, status.st_size

    @property
    def game(self) -> Game | None:
        """None when there is no game, or it needs mending."""
        stamp = self.stamp()
        if stamp != self._stamp:
            self._stamp = stamp
            try:
                self._game = open_game(find_game(None)).game
            except HeartsError:
                self._game = None
        return self._game


def _typing(game: Game, line: str) -> list[str]:
    """Whose number comes next and what is still unaccounted for, if the line is a hand."""
    reading = Listener().preview(line, game)
    return [reading.left] if reading else []


def toolbar(game: Game | None, line: str | None, width: int) -> str:
    """`line` is what is being typed at the prompt, or None during a question."""
    if game is None:
        return "The game needs mending: type verify." if Watch.stamp() else "No game yet. Press Enter to start one."
    totals = [f"{side} {total}" for side, total in zip(game.roster.sides, game.totals, strict=True)]
    if game.over:
        state, hint = [over_sentence(game.position)], ["rematch", "summary", "undo", "quit"]
    else:
        dealt, charged = game.round(), game.session.charged
        passed = "no pass" if dealt.passed == "hold" else f"pass {dealt.passed}"
        state = [f"Hand {dealt.number}: {dealt.dealer} deals, {passed}", *[f"charged {shown(charged)}"] * bool(charged)]
        hint = ["Ctrl-C drops it"] if line is None else _typing(game, line) or ["Enter: guided entry", "help", "quit"]
    return "\n".join(text for items in (totals, state, hint) for text in flowed(items, width))
