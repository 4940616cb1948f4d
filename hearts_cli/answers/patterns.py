"""The small language in which the data and the facts ask what a question says.

A pattern is terms between spaces, all of which must hold:

    a|b    either concept          a.b    b straight after a        !a    not anywhere in the question
    *a     in the clause asked     a~b    b within three tokens     a>b   b anywhere after a
"""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

_LINK = re.compile(r"([.~>])")
_FIRST = re.compile(r"\*?([\w|]+)")
_REACH = {".": 1, "~": 3, ">": 1000}
# The places of the tokens that a term has matched.
Chain = tuple[int, ...]


class Text(NamedTuple):
    """Where each concept stands in a question, and which places are the clause that is asked."""

    places: Mapping[str, Sequence[int]]
    asked: range


def match(pattern: str, text: Text) -> list[int] | None:
    """The places matched, each term's last."""
    # Nearly every pattern fails on its first concepts, and hundreds are tried on each question.
    first = _FIRST.match(pattern)
    if first and text.places.keys().isdisjoint(first[1].split("|")):
        return None
    places: list[int] = []
    for term in pattern.split():
        found = chains(term.lstrip("!*"), text)
        if "*" in term[:2]:
            found = [each for each in found if each[0] in text.asked]
        if bool(found) == (term[0] == "!"):
            return None
        places += max(found, default=())
    return places


def links(term: str) -> list[str]:
    """The concepts of each token in a term."""
    return _LINK.split(term)[::2]


def chains(term: str, text: Text) -> list[Chain]:
    """Every way in which one term holds."""
    first, *rest = _LINK.split(term)
    found: list[Chain] = [(place,) for place in _places(first, text)]
    for link, concepts in zip(rest[::2], rest[1::2], strict=True) if found else ():
        following = _places(concepts, text)
        # Forty ways are enough for any real question, and keep a long one quick.
        found = [
            (*so_far, place) for so_far in found[:40] for place in following if 0 < place - so_far[-1] <= _REACH[link]
        ]
    return found


def _places(concepts: str, text: Text) -> list[int]:
    return [place for concept in concepts.split("|") for place in text.places.get(concept, ())]
