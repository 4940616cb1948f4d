"""Gathering games for an export, and saving the document without harming a file."""

import os
from pathlib import Path

from hearts_cli.errors import MAX_FILE, HeartsError, NotFound, NotSaved
from hearts_cli.reports.formats import Export
from hearts_cli.reports.selection import played_order
from hearts_cli.reports.summary import summarise
from hearts_cli.storage.copies import sound_games
from hearts_cli.storage.disk import write_whole
from hearts_cli.storage.files import open_game
from hearts_cli.storage.library import find_game
from hearts_cli.textfile import decode, parse_toml, read_bytes


def one_game(name: str | None) -> Export:
    stored = open_game(find_game(name))
    return Export([summarise(stored.game, stored.path.stem)])


def every_game() -> Export:
    damaged: list[str] = []
    games = sorted(sound_games(damaged), key=played_order)
    if not games:
        raise NotFound(*damaged, "There is no game to export. Start one with hearts play.")
    return Export([summarise(each.game, each.path.stem) for each in games], whole_library=True, damaged=damaged)


def _holds_a_game(path: str) -> bool:
    """--game takes a file of any name, so the ending alone does not tell."""
    try:
        return "players" in map(str.lower, parse_toml(decode(read_bytes(path, MAX_FILE))))
    except HeartsError:
        return False


def check_target(path: Path, *, overwrite: bool) -> None:
    """Refuses a file that an export must not be written to."""
    if os.path.exists(path) and not os.path.isfile(path):
        what = "a folder" if os.path.isdir(path) else "not an ordinary file"
        raise NotSaved(f"{path} is {what}. Give a file's name, as in -o game.html, or leave out -o.")
    real = os.path.realpath(path)
    if any(name.lower().endswith(".toml") for name in (path.name, real)) or _holds_a_game(real):
        raise NotSaved(
            f"{path} is a session file, or named like one, and an export never replaces those. "
            "Choose another name, as in -o game.html."
        )
    if os.path.lexists(path) and not overwrite:
        raise NotSaved(f"{path} already exists, and was left alone. Add --overwrite, or choose another name.")


def save_document(path: Path, document: bytes, *, overwrite: bool) -> None:
    check_target(path, overwrite=overwrite)
    write_whole(path, document)
