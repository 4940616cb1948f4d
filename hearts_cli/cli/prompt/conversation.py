"""The conversation at the table. It is the same on the full screen, at the plain prompt and in a piped script."""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path

from hearts_cli.actions.games import resume
from hearts_cli.cli import terminal
from hearts_cli.cli.app import reporting, run
from hearts_cli.cli.keypress import Ask, Question, asker, choose
from hearts_cli.cli.prompt.guided import guided_hand
from hearts_cli.cli.prompt.lines import QUIT, Listener, Preview
from hearts_cli.cli.prompt.setup import guided_game
from hearts_cli.cli.prompt.watch import Watch
from hearts_cli.cli.views import Pairs, dim
from hearts_cli.folders import current_game
from hearts_cli.game.replay import Game
from hearts_cli.scoring.progress import example_points
from hearts_cli.storage.library import names_like, slug

_HABIT = 0.8  # seconds within which an Enter after a one-key answer is only habit


def _how(game: Game) -> Pairs:
    first, second = (name.split()[0].lower() for name in game.round().dealt_in[:2])
    return Pairs(
        [
            (
                example_points(game.scale, len(game.roster.sides) - len(game.round().out)),
                "a hand, as points in seat order",
            ),
            (f"{first} queen and 3, {second} the rest", "or in your own words"),
            ("whose pass is it?", "a question"),
            ("undo", "any command; help lists them"),
        ]
    )


def _hint(game: Game | None) -> str:
    if game and game.over:
        return "picture · copy · rematch · Enter: another table · Ctrl-D: leave"
    first = f"A hand: {_how(game).rows[0][0]}, or in words" if game and not game.rows else "TAB: complete"
    return f"{first} · Enter: guided entry · help · Ctrl-D: leave"


_OFFERS = Pairs(
    [
        ("picture, copy", "a picture of the game in a file; a summary on the clipboard"),
        ("rematch, undo", "the same table again; take that hand back"),
    ]
)


class Conversation:
    """`front` puts a question and returns the answer. A script is asked for its next line, and nothing else."""

    def __init__(self, watch: Watch, front: Ask, *, scripted: bool = False) -> None:
        self._watch, self._front, self._scripted = watch, front, scripted
        self._listener = Listener()
        self._current = current_game()
        self._chosen_at = 0.0
        self._accepted = True

    def hold(self) -> bool:
        """Runs until Ctrl-D or quit, and says whether every line was accepted."""
        token = asker.set(self._ask)
        with suppress(EOFError):
            if not self._scripted:
                self._greet()
            while True:
                try:
                    self._turn()
                except KeyboardInterrupt:
                    if self._scripted:
                        raise
                    self._listener = Listener()  # Ctrl-C drops the line, the question and any half-told hand.
        asker.reset(token)
        return self._accepted

    def _greet(self) -> None:
        game = self._watch.game
        if not self._watch.stamp() or (game and game.over):
            with suppress(KeyboardInterrupt):
                reporting(self._set_up)
        elif not game or not terminal.diverted.get():
            run(["status"])
        if game and not game.over:
            terminal.show(["Type at the prompt:", _how(game)])
        self._preview("1")  # The reader builds its tables now, and not at the first key.

    def _turn(self) -> None:
        self._follow_own_lines()
        watch = self._watch
        hint = "" if self._scripted else _hint(watch.game)
        question = Question("hearts> ", words=None, preview=self._preview, hint=hint)
        seen = watch.stamp()
        lines = [line.strip() for line in self._ask(question).splitlines() if line.strip()]
        if not self._scripted and seen and (now := watch.stamp()) and now != seen and now[0] == seen[0]:
            terminal.show([dim("The game was changed from elsewhere; carrying on from there.")])
        if not lines and not self._scripted and time.monotonic() - self._chosen_at > _HABIT:
            lines = [""]
        self._chosen_at = 0.0
        for line in lines:
            if line.lower() in QUIT:
                raise EOFError
            if self._scripted and not line.startswith("#"):
                self._accepted &= self._listener.obey(line) == 0
                sys.stdout.flush()
            elif not line.startswith("#"):
                self._obey(line)

    def _preview(self, line: str) -> Preview | None:
        return self._listener.preview(line, game) if (game := self._watch.game) else None

    def _obey(self, line: str) -> None:
        game = self._watch.game
        if game and line.lower() in ("help", "?"):
            terminal.show(["At the table, leave out the word hearts:", _how(game), ""])
        if line.lower() in ("new", "new game") or (not line and (game.over if game else not self._watch.stamp())):
            reporting(self._set_up)
        elif not line:
            reporting(lambda: self._guided(game) if game else run(["status"]))
        elif line.lower() == "copy":
            run(["export", "--copy"])
        elif line.lower() == "picture":
            names = names_like(slug(Path(self._watch.path or "hearts").stem), ".png")
            run(["export", "-o", next(name for name in names if not os.path.lexists(name))])
        else:
            self._listener.obey(line)
        self._follow_own_lines()
        if (now := self._watch.game) and now.over and not (game and game.over):
            terminal.show([_OFFERS])

    def _set_up(self) -> int:
        status = run(guided_game(self._watch.game))
        self._follow_own_lines()
        if not status and self._watch.game:
            terminal.show([_how(self._watch.game)])
        return status

    def _guided(self, game: Game) -> int:
        command, now = guided_hand(game), self._watch.game
        if now and (now.hand_count, now.roster) != (game.hand_count, game.roster):
            question = f"The game was changed from elsewhere meanwhile. Record this as hand {now.hand_count + 1}?"
            if choose(question, ["yes", "no"]) != 0:
                return run(["status"])
        return run(command)

    def _follow_own_lines(self) -> None:
        if (current := current_game()) != self._current:
            self._watch.path = self._current = current

    def _ask(self, question: Question) -> str:
        """The current game changes between questions by our own lines, and during one only from elsewhere."""
        self._follow_own_lines()
        try:
            answer = self._front(question)
        finally:
            self._current = current_game()
        if question.board and self._current not in (None, self._watch.path) and answer.strip().lower() not in QUIT:
            self._settle_game(self._watch.path, str(self._current))
        if question.keys:
            self._chosen_at = time.monotonic()
        return answer

    def _settle_game(self, ours: str | None, theirs: str) -> None:
        news = f"Another terminal has made {Path(theirs).stem} the current game."
        if not self._scripted and ours and os.path.exists(ours):
            labels = [f"{Path(ours).stem}, which we were playing", Path(theirs).stem]
            picked = choose(f"{news} Which game is this for?", labels, self._front)
            if picked is None:
                raise KeyboardInterrupt
            self._chosen_at = time.monotonic()
            self._watch.path = self._current = str(resume([ours, theirs][picked]).path)
        else:
            terminal.show([f"{news} Lines go to that game from here."], errors=True)
            self._watch.path = theirs
        if self._watch.path != ours:
            self._listener = Listener()
