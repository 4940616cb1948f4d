"""The folder of games: finding one, naming one, and which is current."""

import os
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import chain, count
from pathlib import Path

from hearts_cli.errors import HeartsError, NotFound, quoted, suggestion
from hearts_cli.folders import current_game, home, toml_names
from hearts_cli.game.session import Session
from hearts_cli.names import fold
from hearts_cli.storage.files import Stored, open_game

GAMES, REMOVED = "games", "removed"
_RESERVED = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def slug(name: str) -> str:
    """A name as a file name that is safe on every system and cannot leave its folder."""
    stem = re.sub(r"[\W_]+", "-", fold(name)).strip("-")[:50] or "game"
    return f"{stem}-game" if _RESERVED.fullmatch(stem) else stem


def game_paths(folder: str = GAMES) -> list[Path]:
    root = Path(home(folder))
    return [root / f"{name}.toml" for name in toml_names(str(root))]


def all_games(folder: str = GAMES) -> Iterator[Stored | HeartsError]:
    """Every game, one at a time; a damaged file comes as its error."""
    for path in game_paths(folder):
        try:
            yield open_game(path)
        except HeartsError as error:
            yield error


def in_folder(name: str, folder: str = GAMES) -> Path | None:
    """Spelt as the folder lists it: a file system that ignores case would open it under any spelling."""
    stem, names = name.removesuffix(".toml"), toml_names(home(folder))
    found = chain((each for each in (stem, slug(stem)) if each in names), (n for n in names if fold(n) == fold(stem)))
    return next((Path(home(folder, f"{each}.toml")) for each in found), None)


def _as_listed(path: Path) -> Path:
    with suppress(OSError):
        if (listed := in_folder(path.stem)) and path.parent.samefile(listed.parent) and path.samefile(listed):
            return listed
    return path


def find_game(name: str | None) -> Path:
    """A game by its name or path; by default the current one."""
    if name is None:
        current = current_game()
        if current is None:
            raise NotFound("There is no game yet. Start one: hearts play, or hearts new Ann Bob Cat Dan")
        if not os.path.exists(current):
            raise NotFound(f"The current game, {current}, is gone. Start one with hearts new, or see hearts games.")
        return Path(current)
    path = os.path.expanduser(name)
    like_a_path = name.lower().endswith(".toml") or os.path.basename(name) != name
    if like_a_path and os.path.exists(path):
        return _as_listed(Path(os.path.abspath(path)))
    if found := in_folder(name):
        return found
    if os.path.isfile(path):
        return Path(os.path.abspath(path))
    if in_folder(name, REMOVED):
        raise NotFound(f"The game {quoted(name)} was removed. hearts resume brings it back.")
    raise NotFound(
        f"There is no game {quoted(name)}.{suggestion(name, toml_names(home(GAMES)))} hearts games lists them."
    )


def has_current() -> bool:
    current = current_game()
    return current is not None and os.path.exists(current)


def own_stem(session: Session) -> str:
    """A game's file is named after it, else after its date."""
    return slug(session.name or str(session.date or "game"))


def names_like(stem: str, ending: str) -> Iterator[str]:
    return (f"{stem}{ending}" if n == 1 else f"{stem}-{n}{ending}" for n in count(1))


def free_path(stem: str, *folders: str, taken: Collection[Path] = ()) -> Path:
    """A path in the first folder, with a name that is free in them all."""
    roots = [Path(home(each)) for each in folders]
    return next(
        roots[0] / name
        for name in names_like(stem, ".toml")
        if not any(root / name in taken or os.path.lexists(root / name) for root in roots)
    )


def pointer_to(path: Path) -> bytes:
    """What the file `current` holds while this game is the current one."""
    return os.fsencode(path.name if path.parent == Path(home(GAMES)) else path)
