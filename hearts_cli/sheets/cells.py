"""One cell of a sheet: its text, the number it holds, and the guard that keeps text from running as a formula."""

import re
import unicodedata
from functools import lru_cache

from hearts_cli.prose import printable
from hearts_cli.scoring.entry import MOON

# A number, text for the judge to read, or None for a dash or a blank.
Value = int | str | None

# Where lists are parted by semicolons, a spreadsheet starts a new cell at each.
_FORMULA = r"""(?=['"\s]*[=+@＝＋＠－-])"""
_TO_GUARD, _GUARDED = re.compile(rf"(^|;){_FORMULA}"), re.compile(rf"(^|;)'{_FORMULA}|^'(?=[0-9]+$)")
_PLAIN_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?")
_INVISIBLE = re.compile(r"\x1b\[[0-9;]*m|[\0\x1a\u200b\u200e\u200f\u2060\ufeff]")
_DASHES = str.maketrans("−–—‒‐‑", "------")
_NOTHING = re.compile(r"[-_./=]*|x|nil|n/?a|none|null|out|sat out|sits? out|away|absent|dnp|bye")
_GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}([,. '])[0-9]{3}(\1[0-9]{3})*")
_DECIMAL = re.compile(r"[+-]?[0-9]{1,30}([.,][0-9]{0,30})?(e[+-]?[0-9]{1,2})?")
_NEGATIVE = re.compile(r"\(([0-9., ]+)\)|([0-9., ]+)-|- ([0-9., ]+)")
_WITH_TOTAL = re.compile(r"([+-]?[0-9]+) ?(?:\((-?[0-9]+)\)|/ ?(-?[0-9]+))")
_REMARK = re.compile(r"\**([+-]?[0-9]+) ?(?:[*!†☾🌙♠♥(\[][^0-9]*|q|qs|q♠|m|moon!*|pts?\.?|points?|(?:->|→) ?[0-9]+)")
_MOON = re.compile(r"(?:(?:shot (?:the )?)?moon(?: ?shot)?|stm|[☾🌙🌕])!*")
_ORDINAL = re.compile(r"(?:[^\W\d]{1,10}[._]? ?)?#? ?([0-9]{1,6})(?:st|nd|rd|th|[.):])?")
_BROKEN = re.compile(r"=[^=].*(?<!\?)|#[a-z/0]+[!?]|#n/a|#{3,}|err:[0-9]+")


def guarded(text: str) -> str:
    """Text with no control codes, and an apostrophe wherever a spreadsheet would start to run it."""
    return text if _PLAIN_NUMBER.fullmatch(text) else _TO_GUARD.sub(r"\1'", printable(text))


@lru_cache(maxsize=8192)
def cleaned(text: str) -> str:
    """A cell as it looks on the screen, without the guard."""
    return _GUARDED.sub(r"\1", printable(_INVISIBLE.sub("", text)).strip())


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text[:80]).translate(_DASHES).lower()


@lru_cache(maxsize=65536)
def number(text: str) -> int | None:
    """The whole number in a cell, however it is formatted: 13.0, 1,000, (26), 26*, 13 (Q), 13/40."""
    text = _plain(text)
    if negative := _NEGATIVE.fullmatch(text):
        text = f"-{''.join(negative.groups(''))}"
    if remarked := _REMARK.fullmatch(text) or _WITH_TOTAL.fullmatch(text):
        return int(remarked[1])
    # 13.000 is thirteen to three places; 1.040 can only be a grouped thousand, as scores are whole.
    if (grouped := _GROUPED.fullmatch(text)) and text[-4:] != ".000":
        return int(text.replace(grouped[1], ""))
    if not _DECIMAL.fullmatch(text):
        return None
    figure = float(text.replace(",", "."))
    return round(figure) if abs(figure - round(figure)) < 1e-6 else None


@lru_cache(maxsize=8192)
def total_beside(text: str) -> int | None:
    """The 40 of 13 (40) or 13/40."""
    both = _WITH_TOTAL.fullmatch(_plain(text))
    return int(both[2] or both[3]) if both else None


@lru_cache(maxsize=65536)
def value(text: str) -> Value:
    if number(text) is not None or _NOTHING.fullmatch(_plain(text)):
        return number(text)
    return MOON if _MOON.fullmatch(_plain(text)) else text


def points(cell: Value) -> int:
    return cell if isinstance(cell, int) else 0


@lru_cache(maxsize=8192)
def ordinal(text: str) -> int | None:
    """The number in a label such as 3, #3, Hand 3 or 3rd."""
    labelled = _ORDINAL.fullmatch(_plain(text))
    return int(labelled[1]) if labelled else number(text)


def is_text(text: str) -> bool:
    return isinstance(value(text), str)


@lru_cache(maxsize=65536)
def is_figure(text: str) -> bool:
    """Whether the cell is a number, or should have been."""
    return number(text) is not None or is_broken(text)


def is_broken(text: str) -> bool:
    """Whether the cell is a spreadsheet's error, or a formula in place of its result."""
    return text.startswith(("#", "=", "Err")) and bool(_BROKEN.fullmatch(_plain(text)))
