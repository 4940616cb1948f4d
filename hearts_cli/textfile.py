"""Reading files however an editor saved them."""

import os
import re
import tomllib
from contextlib import suppress
from typing import Any

from hearts_cli.errors import MAX_TEXT, NotFound, OverLimit, Unreadable, quoted

_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_LOOK_ALIKES = {"\u00a0": "non-breaking space", "“”‘’": "curly quotes", "−–": "long dash as -"}
# tomllib takes time by the square of a dotted key's length, and reads integers too long to print.
_MOST_DOTS = 50
_HUGE_INTEGER = rf"0[xob]\w{{{MAX_TEXT}}}"
_TEXT = r""""(?:\\.|[^"\\])*+(?:"|\\?$)|'[^']*+'?|#.*"""


def read_bytes(path: os.PathLike[str] | str, limit: int) -> bytes:
    try:
        with open(path, "rb") as file:
            # A pipe has no size to go by.
            data = file.read(min(os.fstat(file.fileno()).st_size or limit, limit) + 1)
    except FileNotFoundError:
        raise NotFound(f"There is no file {path}. Check the name.") from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise Unreadable(f"Cannot read {path}: {reason}. Check the path and its permissions.") from None
    if len(data) > limit:
        raise OverLimit(f"{path} is larger than the limit of {limit // 1_000_000} MB. Split or trim it.")
    return data


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark."""
    # Our own files are UTF-8, and loading the library would slow every command by a quarter.
    if b"\0" not in data:
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig")
    from charset_normalizer import from_bytes

    # TOML does not look like prose, so no reading is dropped for looking odd.
    best = from_bytes(data, cp_isolation=_ENCODINGS, threshold=float("inf"), preemptive_behaviour=False).best()
    if best is None:
        raise Unreadable("This is not text in a known encoding. Save it as UTF-8.")
    return str(best)


def parse_toml(text: str) -> dict[str, Any]:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > MAX_TEXT or line.count(".") > _MOST_DOTS:
            bare = re.sub(_TEXT, "", line)
            if bare.count(".") > _MOST_DOTS or re.search(_HUGE_INTEGER, bare):
                raise Unreadable(f"Line {number} has a key or a number that is too long. Remove it.")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise Unreadable(f"Not valid TOML: {error}.{_excerpt(text, str(error))}") from None
    except (RecursionError, ValueError):
        raise Unreadable("A number is too long or a list is nested too deeply. Remove it.") from None


def _excerpt(text: str, complaint: str) -> str:
    """The line that tomllib stopped at, and any look-alike in it that a word processor may have put there."""
    place = re.search(r"at line (\d+)", complaint)
    line = text.split("\n")[int(place[1]) - 1] if place else text.rstrip().rpartition("\n")[2]
    odd = [name for letters, name in _LOOK_ALIKES.items() if any(letter in line for letter in letters)]
    return f" The line is {quoted(line.strip())}." + "".join(f" Retype its {name}." for name in odd)
