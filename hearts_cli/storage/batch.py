"""One change to several files of the library: all of it or none, and undone as one. The caller holds the lock."""

import json
import os
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from hearts_cli.errors import HeartsError, NotSaved
from hearts_cli.folders import home
from hearts_cli.game.session import Session
from hearts_cli.storage.disk import not_saved, write_whole
from hearts_cli.storage.files import Stored, checked_bytes, rewritten
from hearts_cli.storage.history import write_step
from hearts_cli.storage.journal import STEP, forget_steps, read_journal, write_journal
from hearts_cli.storage.layout import in_its_format, session_text
from hearts_cli.storage.library import GAMES, REMOVED, free_path, own_stem, pointer_to

_CURRENT = "current"


class _Edit(NamedTuple):
    """A file's bytes as Latin-1 text, or None where there is no file. Paths are within the library's folder.

    With a `target` the file is moved there, and its bytes do not matter.
    """

    file: str
    old: str | None = None
    new: str | None = None
    target: str = ""

    def reversed(self) -> "_Edit":
        return _Edit(self.target, target=self.file) if self.target else _Edit(self.file, self.new, self.old)


def _text(data: bytes | None) -> str | None:
    return None if data is None else data.decode("latin-1")


def _held(file: str) -> str | None:
    try:
        return _text(Path(home(file)).read_bytes())
    except FileNotFoundError:
        return None
    except OSError as error:
        raise not_saved(Path(home(file)), error) from None


def _within(path: Path) -> str:
    return path.relative_to(home()).as_posix()


def _make(edit: _Edit, label: str = "") -> None:
    """With a `label`, a changed game gets the step in its own history too."""
    path = Path(home(edit.file))
    try:
        if edit.target:
            Path(home(edit.target)).parent.mkdir(parents=True, exist_ok=True)
            path.rename(home(edit.target))
        elif edit.new is None:
            path.unlink(missing_ok=True)
        elif label and edit.old is not None and path.parent.name == GAMES:
            write_step(path, f"{label}, in this game only", edit.old.encode("latin-1"), edit.new.encode("latin-1"))
        else:
            write_whole(path, edit.new.encode("latin-1"))
    except OSError as error:
        raise not_saved(path, error) from None


def _take_back(edit: _Edit) -> None:
    with suppress(NotSaved):
        _make(edit.reversed())


def _due(edits: list[_Edit]) -> list[_Edit]:
    """Those still to be made: a writer may have died halfway. Refuses if a file is at neither end of its edit."""
    due = []
    for edit in edits:
        if edit.target:
            here, there = (os.path.lexists(home(file)) for file in (edit.file, edit.target))
            ready, made = here and not there, there and not here
        else:
            held = _held(edit.file)
            ready, made = held == edit.old, held == edit.new or edit.file == _CURRENT
        if ready:
            due.append(edit)
        elif not made:
            raise NotSaved(
                f"{home(edit.file)} has been changed since, and that change would be lost. Nothing was done.",
                remedy="To undo or redo in one game alone, name it with --game.",
            )
    return due


def _make_all(edits: list[_Edit], label: str, undo: ExitStack) -> None:
    for edit in edits:
        _make(edit, label)
        undo.callback(_take_back, edit)


class Batch:
    """Nothing is written until `commit`. `label` is what undo will call it; without one it cannot be undone."""

    def __init__(self, label: str = "") -> None:
        self.label = label
        self._edits: list[_Edit] = []
        self._taken: set[Path] = set()

    def put(self, path: Path, data: bytes | None) -> None:
        self._edits.append(_Edit(_within(path), _held(_within(path)), _text(data)))

    def create(self, session: Session, data: bytes | None = None) -> Path:
        """A new game under a free name. A removed game keeps its name, so that resume can still find it."""
        path, session = free_path(own_stem(session), GAMES, REMOVED, taken=self._taken), in_its_format(session)
        self._taken.add(path)
        self._edits.append(_Edit(_within(path), None, _text(data or checked_bytes(session, session_text(session)))))
        return path

    def save(self, stored: Stored, session: Session) -> bool:
        """True if the file's comments will be dropped."""
        data, dropped = rewritten(stored, session)
        self._edits.append(_Edit(_within(stored.path), _text(stored.data), _text(data)))
        return dropped

    def move(self, path: Path, folder: str) -> Path:
        """To the removed games, or back. Nothing is overwritten."""
        target = free_path(path.stem, folder)
        self._edits.append(_Edit(_within(path), target=_within(target)))
        return target

    def make_current(self, path: Path | None) -> None:
        self.put(Path(home(_CURRENT)), pointer_to(path) if path else None)

    def commit(self) -> None:
        edits = _due([edit for edit in self._edits if edit.target or edit.old != edit.new])
        journal = read_journal()
        with ExitStack() as undo:
            if self.label and edits:
                step = f"{STEP}{os.urandom(6).hex()}.json"
                write_whole(Path(home("history", step)), json.dumps([self.label, edits]).encode())
                write_journal(journal.then(step))
                undo.callback(write_journal, journal)
            _make_all(edits, self.label, undo)
            undo.pop_all()
        forget_steps(read_journal())


def travel_library(*, back: bool) -> str | None:
    """Undoes or redoes a change to the library and returns its label, if that is the change that comes next."""
    journal = read_journal()
    step = journal.next_step(back=back)
    if step is None:
        return None
    try:
        label, stored = json.loads(Path(home("history", step)).read_bytes())
        edits = [_Edit(*edit) for edit in stored]
    except (OSError, ValueError, TypeError):
        raise HeartsError(
            "The record of the last change to the library is damaged, so it cannot be taken back.",
            remedy="To undo or redo in one game alone, name it with --game.",
        ) from None
    with ExitStack() as undo:
        _make_all(_due([edit.reversed() for edit in edits[::-1]] if back else edits), "" if back else label, undo)
        write_journal(journal.travelled(step, back=back))
        undo.pop_all()
    return str(label)
