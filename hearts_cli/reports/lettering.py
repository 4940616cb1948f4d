"""Text in a picture, as this machine's fonts draw it: how wide it is, and whether it can be drawn at all."""

import re
import struct
import textwrap
from functools import cache
from html import escape
from typing import NamedTuple

import resvg_py

from hearts_cli.errors import NotSaved, quoted

_SANS = "'Segoe UI', 'Helvetica Neue', Arial, 'Liberation Sans', 'DejaVu Sans', 'Noto Sans', FreeSans, sans-serif"
_SERIF = f"Georgia, 'Liberation Serif', 'DejaVu Serif', 'Noto Serif', {_SANS}"
_IN_NO_FONT = "\U0010fffd"
_NOT_XML = dict.fromkeys([0xFFFE, 0xFFFF], "?")


def drawn(svg: str, pixels_across: int | None = None) -> bytes:
    return resvg_py.svg_to_bytes(svg_string=svg.translate(_NOT_XML), width=pixels_across)


@cache
def _sample(text: str, css: str) -> bytes:
    """The text alone, as a PNG. An SVG with no size is drawn just large enough for what is in it."""
    return drawn(f'<svg xmlns="http://www.w3.org/2000/svg"><text y="40" style="{css}">{escape(text)}</text></svg>')


class Font(NamedTuple):
    size: int
    weight: int = 400
    serif: bool = False

    @property
    def css(self) -> str:
        return f"font-family: {_SERIF if self.serif else _SANS}; font-size: {self.size}px; font-weight: {self.weight}"

    @property
    def leading(self) -> int:
        return round(1.3 * self.size)

    def width(self, text: str) -> int:
        pixels: int = struct.unpack_from(">I", _sample(text, self.css), 16)[0]  # from the PNG's header
        return pixels

    def fitted(self, text: str, room: float) -> "Font":
        """Up to a quarter smaller, if that saves breaking a word."""
        widest = self.width(max(re.findall(r"[^ -]*-?", text), key=len))
        return self._replace(size=min(self.size, max(int(self.size * room / widest), round(0.75 * self.size))))

    def wrapped(self, text: str, room: float) -> list[str]:
        """Lines that fit. Nothing is left out: a word that is too long for a line is broken."""
        letters = min(len(text), int(3 * room / self.size))
        while letters > 1:
            lines = textwrap.wrap(text, letters)
            widest = max(map(self.width, lines), default=0)
            if widest <= room:
                return lines
            letters = min(letters - 1, round(letters * room / widest) + 1)
        return list(text)


def check_fonts(text: str) -> None:
    """resvg raises nothing: it draws a box for a letter that no font has, and with no font at all, no text."""
    css, remedy = Font(20).css, "Or send the web page, which uses the reader's fonts: end the name in .html."
    box = _sample(_IN_NO_FONT, css)
    if _sample("a", css) == box:
        raise NotSaved("No picture was written: this machine has no font for it. Install DejaVu Sans.", remedy=remedy)
    unusual = (letter for letter in dict.fromkeys(text) if not letter.isascii())
    if missing := "".join(letter for letter in unusual if _sample(letter, css) == box):
        problem = f"No picture was written: no font on this machine has {quoted(missing)}."
        raise NotSaved(f"{problem} Install one that does, such as a Noto font.", remedy=remedy)
