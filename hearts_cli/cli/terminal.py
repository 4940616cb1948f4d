"""The terminal: printing at any width and in any encoding, and whether a question may be asked."""

import codecs
import io
import json
import os
import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from rich.console import Console
from rich.segment import Segments

from hearts_cli.cli.views import Line, Raw, segments

# One character each, so that columns stay in line.
_STAND_INS = dict(zip("♣♦♥♠☾☼↓↑★─·†×±−’‘“”–—…", "CDHSMOv^*-.+x~-''\"\"--.", strict=True))
_UNWRAPPED = 10_000
_may_ask = ContextVar("may_ask", default=True)
# Set while the table screen has the terminal. It takes what would be printed, and whether that is an error.
diverted: ContextVar[Callable[[list[Line], bool], None] | None] = ContextVar("diverted", default=None)


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    """Input that is not UTF-8 is Windows-1252. Output that the stream cannot encode gets plain letters."""
    if isinstance(error, UnicodeDecodeError):
        return error.object[error.start : error.end].decode("cp1252", "replace"), error.end
    assert isinstance(error, UnicodeEncodeError)
    letters = error.object[error.start : error.end]
    plain = (_STAND_INS.get(letter) or unicodedata.normalize("NFKD", letter)[0] for letter in letters)
    return "".join(letter if letter.isascii() else "?" for letter in plain), error.end


def prepare_streams() -> None:
    codecs.register_error("hearts", _stand_in)
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "r+"))  # noqa: SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            # Windows would read a pipe in the ANSI code page.
            piped_in = name == "stdin" and not stream.isatty()
            stream.reconfigure(encoding="utf-8-sig" if piped_in else None, errors="hearts")


def show(view: Iterable[Line], *, errors: bool = False) -> None:
    """Piped output is not wrapped, unless COLUMNS asks for a width."""
    lines = list(view)
    if not lines:
        return
    if screen := diverted.get():
        screen([*lines[0].text.splitlines()] if isinstance(lines[0], Raw) else lines, errors)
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
    if diverted.get():
        show([json.dumps(data)])
    else:
        print(json.dumps(data))


@contextmanager
def questions(*, allowed: bool) -> Iterator[None]:
    token = _may_ask.set(allowed)
    try:
        yield
    finally:
        _may_ask.reset(token)


def is_interactive() -> bool:
    """Whether a person is at the keyboard, and prompt-toolkit can draw for them."""
    if sys.platform == "win32" and sys.stdin.isatty() and sys.stdout.isatty():
        import ctypes
        import msvcrt

        # NUL passes for a terminal too, but only a console has a mode.
        handles = (ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno())) for stream in (sys.stdin, sys.stdout))
        return all(ctypes.windll.kernel32.GetConsoleMode(each, ctypes.byref(ctypes.c_ulong())) for each in handles)
    return sys.platform != "win32" and sys.stdin.isatty()


def can_ask() -> bool:
    return _may_ask.get() and is_interactive()
