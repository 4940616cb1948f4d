"""The order of changes to the library and to single games, so that undo knows which came last.

It exists only from a change to the library until a game is started or brought back. An entry is the name of a
file in history/: a step of the library, or a game's own history.
"""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from hearts_cli.errors import NotSaved
from hearts_cli.folders import home
from hearts_cli.storage.disk import write_whole
from hearts_cli.storage.history import MOST_STEPS, history_path

STEP = "library-"
_MOST_LIBRARY_STEPS = 10


class Journal(NamedTuple):
    done: list[str]
    undone: list[str]

    def next_step(self, *, back: bool) -> str | None:
        """The library step that undo or redo comes to next, unless a game's own change is first."""
        stack = self.done if back else self.undone
        return stack[-1] if stack and stack[-1].startswith(STEP) else None

    def then(self, entry: str) -> "Journal":
        done = [*self.done, entry][-MOST_STEPS:]
        steps = [index for index, each in enumerate(done) if each.startswith(STEP)][-_MOST_LIBRARY_STEPS:]
        return Journal(done[steps[0] :] if steps else [], [])

    def travelled(self, entry: str, *, back: bool) -> "Journal":
        source, target = (self.done[::-1], self.undone) if back else (self.undone[::-1], self.done)
        if entry in source:
            source.remove(entry)
        return Journal(source[::-1], [*target, entry]) if back else Journal([*target, entry], source[::-1])


def _path() -> Path:
    return Path(home("history", "journal.json"))


def read_journal() -> Journal:
    """One that cannot be read counts as empty."""
    try:
        return Journal(*([Path(entry).name for entry in stack] for stack in json.loads(_path().read_bytes())))
    except (OSError, ValueError, TypeError, RecursionError):
        return Journal([], [])


def write_journal(journal: Journal) -> None:
    write_whole(_path(), json.dumps(journal).encode())


def forget_steps(journal: Journal) -> None:
    """Deletes the library steps that the journal no longer names."""
    for path in _path().parent.glob(f"{STEP}*"):
        if path.name not in (*journal.done, *journal.undone):
            with suppress(OSError):
                path.unlink()


def note_change(game: Path | None, *, back: bool | None = None) -> None:
    """A game has just been changed, or with `back` undone or redone. With None, one was made or brought back."""
    journal = read_journal()
    if not any(journal):
        return
    if game is None:
        journal = Journal([], [])
    elif back is None:
        journal = journal.then(history_path(game).name)
    else:
        journal = journal.travelled(history_path(game).name, back=back)
    # The game is saved by now, and a library step checks its files before it is undone.
    with suppress(NotSaved):
        write_journal(journal)
        forget_steps(journal)
