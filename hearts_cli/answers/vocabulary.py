"""The words players use, and the concepts they stand for, as data/words gives them."""

import os
import tomllib
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from hearts_cli.folders import toml_names

DATA = os.path.join(os.path.dirname(__file__), "data")
# How much a concept from each table says about the topic.
_WEIGHTS = {"grammar": 1, "common": 2, "telling": 4, "decisive": 7}


class Vocabulary(NamedTuple):
    """`phrases` gives each phrase its concepts, and `words` holds every word of them."""

    phrases: dict[str, tuple[str, ...]]
    words: frozenset[str]
    weights: dict[str, int]
    compounds: list[list[str]]
    stated: list[list[str]]

    def tells(self, concept: str) -> bool:
        """Whether a concept is more than grammar."""
        return self.weights.get(concept, _WEIGHTS["common"]) > _WEIGHTS["grammar"]


def read_data(*path: str) -> dict[str, Any]:
    with open(os.path.join(DATA, *path), "rb") as file:
        return tomllib.load(file)


def data_files(folder: str) -> Iterator[dict[str, Any]]:
    return (read_data(folder, f"{name}.toml") for name in toml_names(os.path.join(DATA, folder)))


def _phrases(entry: str) -> list[str]:
    """'swap, give/hand over' is swap, give over and hand over."""
    written = entry.replace("\n", " ").split(", ") if entry else []
    phrases = [phrase for phrase in written if "/" not in phrase]
    for phrase in written if "/" in entry else ():
        if "/" in phrase:
            phrases += map(" ".join, product(*[word.split("/") for word in phrase.split()]))
    return phrases


@cache
def vocabulary() -> Vocabulary:
    data = {key: value for file in data_files("words") for key, value in file.items()}
    phrases: dict[str, tuple[str, ...]] = dict.fromkeys([*data["plain"].split(), *_phrases(data["padding"])], ())
    weights = {}
    for table, weight in _WEIGHTS.items():
        for concept, entry in data[table].items():
            weights[concept] = weight
            for phrase in _phrases(entry):
                phrases[phrase] = (*phrases[phrase], concept) if phrase in phrases else (concept,)
    for table in ("card", "number", "ruleset"):
        for value, entry in data[table].items():
            for phrase in _phrases(entry):
                phrases[phrase] = (*phrases.get(phrase, ()), f"{table}:{value}")
    compounds, stated = (
        [line.split(" = ") for line in data[key].strip().replace(";\n", "; ").split("\n")]
        for key in ("compounds", "stated")
    )
    words = frozenset(" ".join(phrases).split())
    return Vocabulary(phrases, words, weights, compounds, stated)
