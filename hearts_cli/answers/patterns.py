"""The small language in which topics say which questions are theirs.

A pattern is terms between spaces, all of which must hold:

    a|b    either concept          a.b    b straight after a        !a    not anywhere in the question
    *a     in the clause asked     a~b    b within three tokens     +2    adds to the score
                                   a>b    b anywhere after a
"""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

_LINK = re.compile(r"([.~>])")
_FIRST = re.compile(r"\*?([\w|]+)")
_REACH = {".": 1, "~": 3, ">": 1000}
# What is said around the question counts for less than the question.
_BACKGROUND = 0.75


class Text(NamedTuple):
    """Where each concept stands in a question, and which places are the clause that is asked."""

    places: Mapping[str, Sequence[int]]
    asked: range
    weights: Mapping[str, int]


class Match(NamedTuple):
    score: float
    places: tuple[int, ...]


def match(pattern: str, text: Text) -> Match | None:
    # Nearly every pattern fails on its first concepts, and a thousand are tried on each question.
    first = _FIRST.match(pattern)
    if first and text.places.keys().isdisjoint(first[1].split("|")):
        return None
    score = 0.0
    places: tuple[int, ...] = ()
    for term in pattern.split():
        if term[0] in "+-":
            score += float(term)
            continue
        found = chains(term.lstrip("!*"), text)
        if "*" in term[:2]:
            found = [each for each in found if each.places[0] in text.asked]
        if bool(found) == (term[0] == "!"):
            return None
        if found:
            best = max(found, key=lambda each: each.score)
            score, places = score + best.score, places + best.places
    return Match(score, places)


def links(term: str) -> list[str]:
    """The concepts of each token in a term."""
    return _LINK.split(term)[::2]


def chains(term: str, text: Text) -> list[Match]:
    """Every place at which one term holds, by its first token."""
    first, *rest = _LINK.split(term)
    found = _places(first, text)
    for link, concepts in zip(rest[::2], rest[1::2], strict=True) if found else ():
        following = _places(concepts, text)
        # One way to reach each token is enough for the far link, and keeps a long question quick.
        found = [
            Match(so_far.score + each.score + 0.5, so_far.places + each.places)
            for so_far in found[:40]
            for each in following
            if 0 < each.places[0] - so_far.places[-1] <= _REACH[link]
        ]
    return found


def _places(concepts: str, text: Text) -> list[Match]:
    return [
        Match(text.weights.get(concept, 2) * (1 if place in text.asked else _BACKGROUND), (place,))
        for concept in concepts.split("|")
        if concept in text.places
        for place in text.places[concept]
    ]


@cache
def concepts_in(patterns: str) -> frozenset[str]:
    """The concepts that these patterns look for."""
    wanted = " ".join(term for term in patterns.split() if term[0] not in "!+-")
    return frozenset(wanted.translate(str.maketrans("|.~>*;", "      ")).split())
