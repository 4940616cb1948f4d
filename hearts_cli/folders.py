"""Where things are kept. TAB completion imports this, so paths are plain strings: pathlib loads slowly."""

import os
import sys


def _data_folder() -> str:
    from platformdirs import user_data_dir

    folder = user_data_dir("hearts", appauthor=False)
    if sys.platform == "darwin" and not os.path.isdir(os.path.join(folder, "games")):
        # Only newer platformdirs follow XDG_DATA_HOME on macOS, so the games may be where an older one put them.
        older = os.path.expanduser("~/Library/Application Support/hearts")
        return older if os.path.isdir(older) else folder
    return folder


def home(*parts: str) -> str:
    """A path under the user's own folder of games and rulesets."""
    root = os.environ.get("HEARTS_HOME") or _data_folder()
    return os.path.join(os.path.abspath(os.path.expanduser(root)), *parts)


def bundled(folder: str) -> str:
    """A shipped folder: inside an installed package, or beside it in a checkout."""
    package = os.path.dirname(__file__)
    inside = os.path.join(package, folder)
    return inside if os.path.isdir(inside) else os.path.join(os.path.dirname(package), folder)


def toml_names(folder: str) -> list[str]:
    """The names of a folder's TOML files, without the ending."""
    try:
        files = os.listdir(folder)
    except OSError:
        return []
    return sorted(file[:-5] for file in files if file.endswith(".toml") and not file.startswith("."))


def current_game() -> str | None:
    """The path of the game that commands act on, if one was started or resumed."""
    try:
        with open(home("current"), "rb") as pointer:
            name = os.fsdecode(pointer.read(4096)).strip()
    except OSError:
        return None
    return home("games", name) if name and "\0" not in name else None
