"""The one way a stored game changes: lock, re-read, judge, write."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from hearts_cli.errors import MAX_FILE, MAX_HANDS, GameOver, HeartsError, OverLimit
from hearts_cli.scoring.game import Game, replay
from hearts_cli.scoring.session import Session
from hearts_cli.scoring.wording import lead_sentence
from hearts_cli.storage.disk import locked
from hearts_cli.storage.files import Stored, examine, open_game, save
from hearts_cli.storage.library import find_game
from hearts_cli.textfile import read_bytes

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
        return write_change(stored, label, alter(stored.game))


def write_change(stored: Stored, label: str, session: Session) -> Changed:
    """Refuses a session with a problem that the stored one did not have. The caller holds the lock."""
    if max(session.last_hand, len(session.changes)) > MAX_HANDS:
        raise OverLimit(f"A game may have {MAX_HANDS:,} hands at most. Carry on with hearts new --totals.")
    after = replay(session, stored.game)
    known = Counter(problem.error.message for problem in stored.game.problems)
    new = Counter(problem.error.message for problem in after.problems) - known
    if broken := [problem for problem in after.problems if problem.error.message in new]:
        more = [f"...and {len(broken) - _MOST_NAMED} more."] * (len(broken) > _MOST_NAMED)
        error = HeartsError(
            "Nothing was changed, because that would leave these impossible or undecided:",
            *(str(problem).split("\n")[0] for problem in broken[:_MOST_NAMED]),
            *more,
            "Correct them first, or carry on in a new game with hearts new --totals.",
        )
        error.kind = broken[0].error.kind
        raise error
    return Changed(stored.path, stored.game, after, save(stored, session, label))


def require_unfinished(game: Game) -> None:
    if game.over:
        raise GameOver(
            lead_sentence(game), "Start another with hearts new --again, or correct this one with hearts edit or undo."
        )


def undo_or_redo(name: str | None, *, back: bool) -> tuple[str, Path, Game | None, Game | None]:
    """The step's label, the file, and the game before and after; None where the text is no readable game."""
    from hearts_cli.storage.history import travel

    find_game(name)
    with locked():
        path = find_game(name)
        data = read_bytes(path, MAX_FILE)
        label = travel(path, data, back=back)
        result = read_bytes(path, MAX_FILE)
    return label, path, examine(data)[0], examine(result)[0]
