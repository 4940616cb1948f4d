"""Which reading a question has, by weights fitted to the labelled questions in training/."""

import json
import math
import os
from collections.abc import Sequence
from functools import cache
from itertools import repeat
from operator import mul
from typing import NamedTuple

from hearts_cli.language.rulebook.network import Table
from hearts_cli.language.spelling import DATA

WEIGHTS = os.path.join(DATA, "classifier.bin")
# What all the places together count for, beside the best run of three.
WHOLE = 0.25
# Traits are rounded to whole numbers of this.
_STEP = 1 / 64
# A reading less likely than this is not worked out.
_REMOTE = 0.01


class Belief(NamedTuple):
    """`turned` is the chance that a claim is put the other way round, or that a topic lacks what was asked.

    `strict` is the chance that a duty is asked about ("must I", "can I not"), and not a liberty.
    """

    label: str
    chance: float
    turned: float
    strict: float


class Member(NamedTuple):
    """`meanings` has a row for each feature, `fit` a column for each label, and `sense` one more, for strictness."""

    meanings: Table
    runs: Table
    whole: Table
    inner: Table
    fit: Table
    sense: Table


class Classifier(NamedTuple):
    """The members are fitted apart. They seldom agree on a mistake, so their mean is surer than any one of them."""

    features: dict[str, int]
    labels: list[str]
    members: list[Member]


@cache
def classifier() -> Classifier:
    """The file is one line of JSON, then the bytes of each table."""
    with open(WEIGHTS, "rb") as file:
        header = json.loads(file.readline())
        members = [
            Member(*(Table(file.read(rows * width), width, scale) for rows, width, scale in shapes))
            for shapes in header["members"]
        ]
    return Classifier({name: row for row, name in enumerate(header["features"])}, header["labels"], members)


def beliefs(places: Sequence[Sequence[str]]) -> list[Belief]:
    """The readings that are at all likely, likeliest first."""
    features, labels, members = classifier()
    rows = [[features[name] for name in place if name in features] for place in places]
    traits = [_traits(member, rows) for member in members]
    strict = sum(map(_sense, members, traits, repeat(len(labels)))) / len(members)
    found = []
    for column, chances in enumerate(zip(*map(_chances, members, traits), strict=True)):
        if sum(chances) >= _REMOTE * len(members):
            turned = sum(map(mul, chances, map(_sense, members, traits, repeat(column))))
            found.append(Belief(labels[column], sum(chances) / len(members), turned / sum(chances), strict))
    return sorted(found, key=lambda belief: -belief.chance)


def _traits(member: Member, rows: Sequence[Sequence[int]]) -> list[int]:
    """Each run of three places is scored on every trait, and the best score is kept. More traits are made of those."""
    meant, step = [member.meanings.summed(each) for each in ((), *rows, ())], member.meanings.scale
    runs = [member.runs.times([*meant[at], *meant[at + 1], *meant[at + 2]], step) for at in range(len(rows))]
    whole = member.whole.times(map(sum, zip(*meant, strict=True)), WHOLE * step)
    traits = [
        max(0, round((base * WHOLE * member.whole.scale + best * member.runs.scale) * step / _STEP))
        for base, best in zip(whole, map(max, zip(*runs, strict=True)), strict=True)
    ]
    return traits + [max(0, round(each * member.inner.scale)) for each in member.inner.times(traits, _STEP)]


def _chances(member: Member, traits: Sequence[int]) -> list[float]:
    scores, unit = member.fit.times(traits, _STEP), _STEP * member.fit.scale
    best = max(scores)
    odds = [math.exp((each - best) * unit) for each in scores]
    total = math.fsum(odds)
    return [each / total for each in odds]


def _sense(member: Member, traits: Sequence[int], column: int) -> float:
    return (1 + math.tanh(member.sense.column_times(column, traits, _STEP) * _STEP * member.sense.scale / 2)) / 2
