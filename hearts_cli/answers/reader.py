"""Which reading a question has, by weights fitted to the labelled questions in training/."""

import json
import math
import os
from collections.abc import Sequence
from functools import cache
from itertools import repeat
from operator import mul
from typing import NamedTuple

from hearts_cli.answers.network import Table
from hearts_cli.answers.vocabulary import DATA

WEIGHTS = os.path.join(DATA, "reader.bin")
# What all the places together count for, beside the best run of three.
WHOLE = 0.25
# Traits are rounded to whole numbers of this.
_STEP = 1 / 64
# A reading less likely than this is not worked out.
_REMOTE = 0.01


class Belief(NamedTuple):
    """`awry` is the chance that this reading's usual answer does not suit: a claim put the other way round, or a topic
    that lacks what was asked.
    """

    label: str
    chance: float
    awry: float


class Member(NamedTuple):
    """`meanings` has a row for each feature, and `fit` and `awry` a column for each label."""

    meanings: Table
    runs: Table
    whole: Table
    inner: Table
    fit: Table
    awry: Table


class Reader(NamedTuple):
    """The members are fitted apart. They seldom agree on a mistake, so their mean is surer than any one of them."""

    features: dict[str, int]
    labels: list[str]
    members: list[Member]


@cache
def reader() -> Reader:
    """The file is one line of JSON, then the bytes of each table."""
    with open(WEIGHTS, "rb") as file:
        header = json.loads(file.readline())
        members = [
            Member(*(Table(file.read(rows * width), width, scale) for rows, width, scale in shapes))
            for shapes in header["members"]
        ]
    return Reader({name: row for row, name in enumerate(header["features"])}, header["labels"], members)


def beliefs(places: Sequence[Sequence[str]]) -> list[Belief]:
    """The readings that are at all likely, likeliest first."""
    features, labels, members = reader()
    rows = [[features[name] for name in place if name in features] for place in places]
    traits = [_traits(member, rows) for member in members]
    found = []
    for column, chances in enumerate(zip(*map(_chances, members, traits), strict=True)):
        if sum(chances) >= _REMOTE * len(members):
            awry = sum(map(mul, chances, map(_awry, members, traits, repeat(column))))
            found.append(Belief(labels[column], sum(chances) / len(members), awry / sum(chances)))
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


def _awry(member: Member, traits: Sequence[int], column: int) -> float:
    return (1 + math.tanh(member.awry.column_times(column, traits, _STEP) * _STEP * member.awry.scale / 2)) / 2
