"""The topics, as data/topics gives them, and how well each fits a question."""

from functools import cache
from typing import NamedTuple

from hearts_cli.answers.patterns import Match, concepts_in, match
from hearts_cli.answers.question import OPEN, Question
from hearts_cli.answers.vocabulary import DECISIVE, data_files, vocabulary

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
    judges_the_table: bool = False
    decline: bool = False


class Fit(NamedTuple):
    """`fact` settles a yes/no question, where one of the topic's claims is what was asked."""

    topic: Topic
    score: float
    fact: str = ""
    places: tuple[int, ...] = ()
    loose_ends: int = 0


@cache
def topics() -> dict[str, Topic]:
    found: dict[str, Topic] = {}
    for tables in data_files("topics"):
        group = tables.pop("group")
        found |= {name: Topic(name, group, **table) for name, table in tables.items()}
    return found


def _lines(topic: Topic, *, with_claims: bool) -> list[list[str]]:
    """[patterns, fact]: all the cues, which have no fact, and then each claim."""
    claims = (
        [line.split(" => ") for line in topic.claims.replace(";\n", "; ").split("\n") if line] if with_claims else []
    )
    return [[topic.cues.strip().replace("\n", "; "), ""], *claims]


def fits(question: Question) -> list[Fit]:
    """Every cue and claim that holds, best first. A claim's first term must be in the clause that is asked."""
    found = []
    for topic in topics().values():
        for patterns, fact in _lines(topic, with_claims=question.form != OPEN):
            matches = [match(f"*{pattern}" if fact else pattern, question.text) for pattern in patterns.split("; ")]
            if held := [each for each in matches if each]:
                known = concepts_in(f"{topic.cues} {topic.claims}")
                understood = concepts_in(patterns) if fact else known
                ignored = 2 * bool(fact and _ignores(question, known))
                for each in held:
                    score = each.score + _support(question, each, known)
                    loose = _loose_ends(question, each, understood) + ignored
                    found.append(Fit(topic, score, fact, each.places, loose))
    return sorted(found, key=lambda fit: -fit.score)


def _support(question: Question, found: Match, known: frozenset[str]) -> float:
    spare = {each for at, token in enumerate(question.tokens) if at not in found.places for each in token.concepts}
    return _SUPPORT * sum(question.text.weights.get(concept, 2) - 0.9 for concept in sorted(spare & known))


def _ignores(question: Question, known: frozenset[str]) -> bool:
    """Whether the question sets a scene that the topic knows nothing of: 'he revoked, is that a moon?'."""
    return any(
        any(question.text.weights.get(concept) == DECISIVE for concept in token.concepts)
        for place, token in enumerate(question.tokens)
        if place not in question.text.asked and not token.means(*known, *vocabulary().incidental)
    )


def _loose_ends(question: Question, found: Match, understood: frozenset[str]) -> int:
    """How much of the clause asked is left unexplained: 1 for an everyday or a strange word, 2 for a telling one."""
    loose = 0
    for place in question.text.asked:
        token = question.tokens[place]
        if place not in found.places and not token.means(*understood, *vocabulary().incidental):
            weight = max(question.text.weights.get(concept, 2) for concept in token.concepts)
            loose += 2 if weight > 2 or token.means("name", "onecard", "skip") else weight > 1 or token.means("strange")
    return loose
