"""Gathering games for an export, and delivering the document: to a file, without harming one, or the clipboard."""

import os
import re
import sys
from collections.abc import Iterable
from pathlib import Path

from hearts_cli.errors import MAX_FILE, HeartsError, NotFound, NotSaved
from hearts_cli.reports.formats import Export
from hearts_cli.reports.selection import Selection, Skipped, played_order
from hearts_cli.reports.summary import summarise
from hearts_cli.storage.disk import write_whole
from hearts_cli.storage.files import Stored, open_game
from hearts_cli.storage.library import find_game
from hearts_cli.textfile import decode, parse_toml, read_bytes

_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\..*)?", re.IGNORECASE)
_BARRED = re.compile(r'[<>:"|?*\0-\x1f]')


def one_game(name: str | None) -> Export:
    stored = open_game(find_game(name))
    return Export([summarise(stored.game, stored.path.stem)])


def many_games(games: Iterable[Stored], chosen: Selection, skipped: Skipped) -> Export:
    summaries = [summarise(each.game, each.path.stem) for each in sorted(games, key=played_order)]
    if not summaries:
        none = f"No game fits: {chosen}. Loosen the filters, or see hearts games."
        raise NotFound(*skipped.damaged, none if str(chosen) else "There is no game to export. Start one: hearts play")
    return Export(summaries, skipped)


def _holds_a_game(path: str) -> bool:
    """--game takes a file of any name, so the ending alone does not tell."""
    try:
        return "players" in map(str.lower, parse_toml(decode(read_bytes(path, MAX_FILE))))
    except HeartsError:
        return False


def check_target(path: Path, *, overwrite: bool) -> None:
    """Refuses a file that an export must not be written to."""
    if sys.platform == "win32" and (_DEVICE.fullmatch(path.name) or _BARRED.search(path.name)):
        why = "it is the name of a device" if _DEVICE.fullmatch(path.name) else 'a name cannot hold < > : " | ? or *'
        raise NotSaved(f"Windows cannot have a file called {path.name}: {why}. Choose another, as in -o game.html.")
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


def copy_text(text: str) -> None:
    import pyperclip

    try:
        pyperclip.copy(text)
    except (pyperclip.PyperclipException, OSError):
        raise NotSaved(
            "Nothing was copied: no clipboard can be reached. On Linux it takes a desktop, and xclip or wl-clipboard.",
            remedy="hearts export prints the summary, and hearts export -o game.txt saves it.",
        ) from None
