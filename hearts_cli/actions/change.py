"""The one way a stored game changes: lock, re-read, judge, write."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from hearts_cli.errors import MAX_HANDS, GameOver, HeartsError, OverLimit
from hearts_cli.game.replay import Game, replay
from hearts_cli.game.session import Session
from hearts_cli.prose import first_few
from hearts_cli.storage.disk import locked
from hearts_cli.storage.files import open_game, save
from hearts_cli.storage.library import find_game
from hearts_cli.words.game import over_sentence

_MOST_NAMED = 10


class Changed(NamedTuple):
    path: Path
    before: Game
    after: Game
    dropped_comments: bool = False


def change_game(name: str | None, label: str, alter: Callable[[Game], Session], *, mending: bool = False) -> Changed:
    """`label` is what undo will call this step. With `mending`, hands that were already wrong may stay so."""
    find_game(name)
    with locked():
        stored = open_game(find_game(name), mending=mending)
        after = rejudged(stored.game, alter(stored.game))
        return Changed(stored.path, stored.game, after, save(stored, after.session, label))


def rejudged(game: Game, session: Session, remedy: str = "Correct them first, with hearts edit.") -> Game:
    """Refuses a session with a problem that the game did not have."""
    if max(session.last_hand, len(session.changes)) > MAX_HANDS:
        raise OverLimit(f"A game may have {MAX_HANDS:,} hands at most. Carry on with hearts new --totals.")
    after = replay(session, game)
    known = Counter(problem.error.message for problem in game.problems)
    new = Counter(problem.error.message for problem in after.problems) - known
    if broken := [problem for problem in after.problems if problem.error.message in new]:
        error = HeartsError(
            "Nothing was changed, because that would leave these impossible or undecided:",
            *first_few([str(problem).split("\n")[0] for problem in broken], _MOST_NAMED),
            remedy=remedy,
        )
        error.kind = broken[0].error.kind
        raise error
    return after


def require_unfinished(game: Game) -> None:
    if game.over:
        raise GameOver(
            over_sentence(game.position),
            remedy="Start another with hearts new --again, or correct this one with hearts edit or undo.",
        )
