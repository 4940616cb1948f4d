"""One cell of a sheet: its text, the number it holds, and the guard that keeps text from running as a formula."""

import re
import unicodedata
from functools import lru_cache

from hearts_cli.prose import printable

_FORMULA = re.compile(r"['\s]*[=+@＝＋＠－-]")
_PLAIN_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?")
_INVISIBLE = re.compile(r"\x1b\[[0-9;]*m|[\0\x1a\u200b\u200e\u200f\u2060\ufeff]")
_DASHES = str.maketrans("−–—‒‐‑", "------")
_NOTHING = re.compile(r"[-_./=]*|x|nil|n/?a|none|null")
_GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}([,. '])[0-9]{3}(\1[0-9]{3})*")
_DECIMAL = re.compile(r"[+-]?[0-9]{1,30}([.,][0-9]{0,30})?(e[+-]?[0-9]{1,2})?")
_NEGATIVE = re.compile(r"\(([0-9., ]+)\)|([0-9., ]+)-|- ([0-9., ]+)")
_AND_TOTAL = r"(?:->|→) ?[0-9]+|\(-?[0-9]+\)"
_REMARK = re.compile(rf"\**([+-]?[0-9]+) ?(?:[*!†☾🌙♠♥(\[][^0-9]*|q|qs|q♠|m|moon!*|pts?\.?|points?|{_AND_TOTAL})")
_MOON = re.compile(r"(?:(?:shot (?:the )?)?moon(?: ?shot)?|stm|[☾🌙🌕])!*")
_ORDINAL = re.compile(r"(?:[^\W\d]{1,10}\.? ?)?#? ?([0-9]{1,6})(?:st|nd|rd|th|[.):])?")


def guarded(text: str) -> str:
    """Text with no control codes, behind an apostrophe if a spreadsheet would run it."""
    text = printable(text)
    return f"'{text}" if _FORMULA.match(text) and not _PLAIN_NUMBER.fullmatch(text) else text


@lru_cache(maxsize=8192)
def cleaned(text: str) -> str:
    """A cell as it looks on the screen, without the guard."""
    text = printable(_INVISIBLE.sub("", text)).strip()
    return text[1:] if text[:1] == "'" and (_FORMULA.match(text) or text[1:].isdigit()) else text


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text[:80]).translate(_DASHES).lower()


@lru_cache(maxsize=8192)
def is_nothing(text: str) -> bool:
    """Whether the cell is blank, or a dash or the like in place of a number."""
    return bool(_NOTHING.fullmatch(_plain(text)))


@lru_cache(maxsize=8192)
def number(text: str) -> int | None:
    """The whole number in a cell, however it is formatted: 13.0, 1,000, (26), 26*, 13 (Q)."""
    text = _plain(text)
    if negative := _NEGATIVE.fullmatch(text):
        text = f"-{''.join(negative.groups(''))}"
    if remarked := _REMARK.fullmatch(text):
        return int(remarked[1])
    # 13.000 is thirteen to three places; 1.040 can only be a grouped thousand, as scores are whole.
    if (grouped := _GROUPED.fullmatch(text)) and text[-4:] != ".000":
        return int(text.replace(grouped[1], ""))
    if not _DECIMAL.fullmatch(text):
        return None
    value = float(text.replace(",", "."))
    return round(value) if abs(value - round(value)) < 1e-6 else None


@lru_cache(maxsize=8192)
def ordinal(text: str) -> int | None:
    """The number in a label such as 3, #3, Hand 3 or 3rd."""
    labelled = _ORDINAL.fullmatch(_plain(text))
    return int(labelled[1]) if labelled else number(text)


def is_moon(text: str) -> bool:
    return bool(_MOON.fullmatch(_plain(text)))


def is_text(text: str) -> bool:
    return number(text) is None and not is_nothing(text)


def column_letters(index: int) -> str:
    """A, B, ... AA for a column counted from 0."""
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
