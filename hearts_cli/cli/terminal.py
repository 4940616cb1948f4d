"""The terminal: printing at any width and in any encoding, and whether a question may be asked."""

import codecs
import io
import json
import os
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from rich.console import Console
from rich.segment import Segments

from hearts_cli.cli.views import Line, Raw, segments

# One character each, so that columns stay in line.
_STAND_INS = dict(zip("♣♦♥♠☾☼↓★─·†×±−’‘“”–—…", "CDHSMOv*-.+x~-''\"\"--.", strict=True))
_UNWRAPPED = 10_000
_may_ask = ContextVar("may_ask", default=True)


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    letters = error.object[error.start : error.end]
    plain = (_STAND_INS.get(letter) or unicodedata.normalize("NFKD", letter)[0] for letter in letters)
    return "".join(letter if letter.isascii() else "?" for letter in plain), error.end


def prepare_streams() -> None:
    codecs.register_error("hearts", _stand_in)
    for name, errors in (("stdin", "replace"), ("stdout", "hearts"), ("stderr", "hearts")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "r+"))  # noqa: SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(errors=errors)


def show(view: Iterable[Line], *, errors: bool = False) -> None:
    """Piped output is not wrapped, unless COLUMNS asks for a width."""
    lines = list(view)
    if not lines:
        return
    stream = sys.stderr if errors else sys.stdout
    console = Console(file=stream, color_system=None if os.environ.get("NO_COLOR") else "auto")
    width = max(20, console.width) if stream.isatty() or os.environ.get("COLUMNS") else _UNWRAPPED
    if isinstance(lines[0], Raw):
        stream.flush()
        stream.buffer.write(lines[0].text.encode("utf-8", "replace"))
        stream.buffer.flush()
    else:
        console.print(Segments(each for line in lines for each in segments(line, console, width)), crop=False, end="")


def print_json(data: object) -> None:
    print(json.dumps(data))


@contextmanager
def questions(*, allowed: bool) -> Iterator[None]:
    token = _may_ask.set(allowed)
    try:
        yield
    finally:
        _may_ask.reset(token)


def can_ask() -> bool:
    return _may_ask.get() and sys.stdin.isatty()
