"""The game in front of the players, and the few words about it that are always in view."""

import os

from hearts_cli.cards import shown
from hearts_cli.errors import HeartsError
from hearts_cli.folders import current_game
from hearts_cli.game.replay import Game
from hearts_cli.rules.passing import direction
from hearts_cli.storage.files import Stored, open_game
from hearts_cli.storage.library import find_game
from hearts_cli.words.game import over_sentence

_PASSES = {"hold": "no pass", "scatter": "scatter pass", "mix": "mix in the middle", "call": "dealer calls the pass"}


class Watch:
    """A game, read again whenever its file changes. With no `path`, or once that is gone, it is the current one."""

    def __init__(self) -> None:
        self.path = current_game()
        self._stamp: object = None
        self._stored: Stored | None = None

    def stamp(self) -> tuple[str, int, int, int] | None:
        path = self.path if self.path and os.path.exists(self.path) else current_game() or ""
        try:
            status = os.stat(path)
        except OSError:
            return None
        return path, status.st_ino, status.st_mtime_ns, status.st_size

    @property
    def stored(self) -> Stored | None:
        """None when there is no game, or it needs mending."""
        if (stamp := self.stamp()) != self._stamp:
            self._stamp = stamp
            try:
                self._stored = open_game(find_game(stamp[0])) if stamp else None
            except HeartsError:
                self._stored = None
        return self._stored

    @property
    def game(self) -> Game | None:
        return stored.game if (stored := self.stored) else None

    def why_not(self) -> str:
        return "The game needs mending: see hearts verify." if self.stamp() else "No game yet."


def headline(game: Game, arrow: str = "") -> list[str]:
    """What the table needs to know before the deal."""
    if game.over:
        return [over_sentence(game.position)]
    dealt, rules = game.round(), game.rules
    items = [
        f"Hand {dealt.number}"
        + (" breaks the tie" if game.position.tied else f" of {rules.hands}" if rules.hands else ""),
        f"{dealt.dealer} deals" + (" and sits out" if dealt.out else ""),
        f"{arrow} {_PASSES.get(dealt.passed) or f'pass {direction(dealt.passed)}'}".strip(),
    ]
    return [*items, f"charged {shown(game.session.charged)}"] if game.session.charged else items
