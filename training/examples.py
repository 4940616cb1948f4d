"""The labelled questions that the classifier is fitted to, and what each should teach it."""

import random
import re
import shlex
from functools import cache
from pathlib import Path
from typing import NamedTuple

from hearts_cli.language.lexicon import lexicon
from hearts_cli.language.rulebook.features import features
from hearts_cli.language.terms import terms_of, with_tonights_cards
from hearts_cli.rules.rulesets import all_rulesets, load_rules

FILES = sorted((Path(__file__).parent / "questions").glob("*.tsv"))
RULESETS = [ruleset.name for ruleset in all_rulesets()[0] if not ruleset.own]
PLAYERS = ("Ann", "Bob", "Cat", "Dan")
SOMEONE = re.compile(r"\b(he|she|(my )?(uncle|aunt|brother|sister|dad|mum|mom|grandma|grandpa|friend))\b")
# Each sense as (turned, strict). A topic's question has none, or is "missed" by the topic's text.
SENSES = {"can": (False, False), "must": (False, True), "cannot": (True, False), "need not": (True, True)}


class Line(NamedTuple):
    question: str
    args: str
    reading: str
    sense: str = ""


class Example(NamedTuple):
    """`turned` and `strict` are None where the question cannot tell."""

    places: list[list[str]]
    label: str
    turned: bool | None
    strict: bool | None


def labelled():
    return [Line(*line.split("\t")) for path in FILES for line in path.read_text(encoding="utf-8").splitlines()[1:]]


@cache
def _rules(args):
    words = shlex.split(args)
    pairs = list(zip(words[::2], words[1::2], strict=True))
    return load_rules(dict(pairs).get("--rules"), [value for flag, value in pairs if flag == "--set"])[0]


def example(line):
    """The questions were written with no players and often for no variant, and a real table has both."""
    chance, question, args = random.Random("".join(line)), line.question, line.args
    if not args and chance.random() < 0.3:
        args = f"--rules {chance.choice(RULESETS)}"
    if chance.random() < 0.4:
        question = SOMEONE.sub("bob", question, count=1)
    terms = terms_of(question, lexicon("rule-words"), PLAYERS)
    rules = _rules(next((f"--rules {term.name}" for term in terms if term.means("ruleset")), args))
    plain = (None, None) if "." in line.reading else (line.sense == "missed", None)
    places = features(question, with_tonights_cards(terms, rules), rules)
    return Example(places, line.reading, *SENSES.get(line.sense, plain))
