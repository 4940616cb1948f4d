"""The English that every reader shares, and the word or name that a slip of spelling stands for."""

import os
import tomllib
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import product
from typing import Any

DATA = os.path.join(os.path.dirname(__file__), "data")
_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_NEIGHBOURS = {frozenset(row[at : at + 2]) for row in _KEY_ROWS for at in range(len(row) - 1)}
_SOUND_ALIKE = {frozenset(pair) for pair in ("ck", "iy", "sz")}
# In a word this long, any one wrong letter still leaves little doubt.
_LONG = 5


@cache
def data(name: str) -> dict[str, Any]:
    with open(os.path.join(DATA, f"{name}.toml"), "rb") as file:
        return tomllib.load(file)


@cache
def english(kind: str) -> tuple[str, ...]:
    """One of the lists of words in english.toml."""
    return tuple(data("english")[kind].split())


def expanded(entry: str) -> Iterator[str]:
    """'swap, give/hand _/it over' is swap, give over, give it over, hand over and hand it over."""
    for phrase in entry.replace("\n", " ").split(", "):
        ways = product(*(word.split("/") for word in phrase.split())) if "/" in phrase else ()
        yield from [" ".join(word for word in words if word != "_") for words in ways] or [phrase]


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """Lower case, without accents or apostrophes."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f" and letter not in "'’‘`")


def _shared(one: str, other: str) -> int:
    """How many letters the two start with in common."""
    return next((at for at, letter in enumerate(one) if letter != other[at : at + 1]), len(one))


def is_slip(typed: str, meant: str) -> bool:
    """Two letters swapped, or one dropped, added or mistyped. Rob is no slip for Bob, nor Don or Dawn for Dan."""
    if abs(len(typed) - len(meant)) > 1 or min(len(typed), len(meant)) < 3:
        return False
    start = _shared(typed, meant)
    end = _shared(typed[start:][::-1], meant[start:][::-1])
    wrong, right = typed[start : len(typed) - end], meant[start : len(meant) - end]
    if (len(wrong) == 2 and wrong == right[::-1]) or (len(wrong) == len(right) == 1 and {wrong, right} in _SOUND_ALIKE):
        return True
    if not start or len(wrong) > 1 or len(right) > 1:
        return False
    if not wrong or len(meant) >= _LONG:
        return True
    beside = right or meant[start - 1 : start + 1]
    return any(wrong == key or {wrong, key} in _NEIGHBOURS for key in beside) or (
        not right and not end and wrong in "eh"
    )


def mended(word: str, known: Iterable[str]) -> str:
    """The one known word that this is a slip for, or the word as it is."""
    near = {each for each in known if each[0] in word[:2] and is_slip(word, each)}
    if len(word) < 4:  # Most three letters are one slip from some word.
        near = {each for each in near if sorted(each) == sorted(word)}
    # Swapped letters are the likeliest slip, then a last letter left off. "heartz" may as well be hearts as heart.
    near = (
        {each for each in near if sorted(each) == sorted(word)}
        or {each for each in near if each.startswith(word)}
        or {each for each in near if f"{each}s" not in near}
    )
    return near.pop() if len(near) == 1 else word
