"""Undo and redo: of the last change to the library, if that came last, else of one game's."""

from pathlib import Path
from typing import NamedTuple

from hearts_cli.errors import MAX_FILE
from hearts_cli.game.replay import Game
from hearts_cli.storage.batch import travel_library
from hearts_cli.storage.disk import locked
from hearts_cli.storage.files import examine
from hearts_cli.storage.history import travel
from hearts_cli.storage.journal import note_change, read_journal
from hearts_cli.storage.library import find_game
from hearts_cli.textfile import read_bytes


class Travelled(NamedTuple):
    """With no `path`, the change was the library's. A game is None where the file's text is no readable game."""

    label: str
    path: Path | None = None
    before: Game | None = None
    after: Game | None = None


def undo_or_redo(name: str | None, *, back: bool) -> Travelled:
    if name is not None or not read_journal().next_step(back=back):
        find_game(name)
    with locked():
        if name is None and (label := travel_library(back=back)):
            return Travelled(label)
        path = find_game(name)
        data = read_bytes(path, MAX_FILE)
        label = travel(path, data, back=back)
        note_change(path, back=back)
        result = read_bytes(path, MAX_FILE)
    return Travelled(label, path, examine(data)[0], examine(result)[0])
