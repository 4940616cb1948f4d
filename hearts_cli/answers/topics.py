"""The topics, as data/topics gives them, and how well each fits a question."""

import os
from functools import cache
from typing import NamedTuple

from hearts_cli.answers.patterns import Match, concepts_in, match
from hearts_cli.answers.question import OPEN, Question
from hearts_cli.answers.vocabulary import DATA, read_data
from hearts_cli.folders import toml_names

# A concept that the best pattern did not use still speaks for a topic that knows it.
_SUPPORT = 0.2


class Topic(NamedTuple):
    """One table of a topics file. docs/asking.md explains the keys."""

    name: str
    group: str
    example: str = ""
    cues: str = ""
    claims: str = ""
    say: str = ""
    house: str = ""
    needs: str = ""
    decline: bool = False


class Fit(NamedTuple):
    """`fact` settles a yes/no question, where one of the topic's claims is what was asked."""

    topic: Topic
    score: float
    fact: str = ""
    places: tuple[int, ...] = ()


@cache
def topics() -> dict[str, Topic]:
    found = {}
    for file in toml_names(os.path.join(DATA, "topics")):
        tables = read_data("topics", f"{file}.toml")
        group = tables.pop("group")
        found |= {name: Topic(name, group, **table) for name, table in tables.items()}
    return found


def claims(topic: Topic) -> list[tuple[str, str]]:
    """(pattern, fact). A claim's first term must be in the clause that is asked."""
    lines = [line.split(" => ") for line in topic.claims.split("\n") if line]
    return [(f"*{pattern}", fact) for patterns, fact in lines for pattern in patterns.split("; ")]


def cues(topic: Topic) -> list[str]:
    return topic.cues.strip().replace("\n", "; ").split("; ") if topic.cues else []


def fits(question: Question) -> list[Fit]:
    """Every topic with a cue that holds and every claim that holds, best first."""
    found = []
    for topic in topics().values():
        matches = [("", match(pattern, question.text)) for pattern in cues(topic)]
        if question.form != OPEN:
            matches += [(fact, match(pattern, question.text)) for pattern, fact in claims(topic)]
        held = [(fact, each) for fact, each in matches if each]
        known = concepts_in(f"{topic.cues} {topic.claims}") if held else set()
        found += [Fit(topic, each.score + _support(question, each, known), fact, each.places) for fact, each in held]
    return sorted(found, key=lambda fit: -fit.score)


def _support(question: Question, found: Match, known: set[str]) -> float:
    spare = {
        each for place, token in enumerate(question.tokens) if place not in found.places for each in token.concepts
    }
    return _SUPPORT * sum(question.text.weights.get(concept, 2) - 0.9 for concept in sorted(spare & known))
