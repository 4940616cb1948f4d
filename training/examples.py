"""The labelled questions that the classifier is fitted to, and what each should teach it."""

import random
import re
import shlex
from functools import cache
from pathlib import Path
from typing import NamedTuple

from hearts_cli.language.lexicon import lexicon
from hearts_cli.language.rulebook.features import features
from hearts_cli.language.rulebook.topics import topics
from hearts_cli.language.terms import terms_of, with_tonights_cards
from hearts_cli.rules.rulesets import all_rulesets, load_rules

FILES = sorted((Path(__file__).parent / "questions").glob("*.tsv"))
RULESETS = [ruleset.name for ruleset in all_rulesets()[0] if not ruleset.own]
PLAYERS = ("Ann", "Bob", "Cat", "Dan")
SOMEONE = re.compile(r"\b(he|she|(my )?(uncle|aunt|brother|sister|dad|mum|mom|grandma|grandpa|friend))\b")
# Each sense as (turned, strict). A topic's question has none, or is "missed" by the topic's text.
SENSES = {"can": (False, False), "must": (False, True), "cannot": (True, False), "need not": (True, True)}
UNKNOWN = "zzyzx"
_SMALL_WORDS = "we i my our the a it this and for with at about is was had just last night game table"
IDLE = [*12 * [UNKNOWN], *_SMALL_WORDS.split()]
# Openings that seldom occur in the files, made from common ones: the old one, the new, and the sense before and after.
REWORDINGS = [
    (r"(can|do|does|is|are) (?=(i|we|you|the|a|it|there) )", r"\1n't ", "can", "can"),
    (r"(do|does|is) (?=(i|we|you|the|a|it) )", r"\1n't ", "must", "must"),
    (r"(can|may) i ", "is it illegal to ", "can", "cannot"),
    (r"(can|may) i ", "is there a rule that says i cant ", "can", "cannot"),
    (r"(can|may) i (.*)", r"i cant \2, right", "can", "cannot"),
    (r"(can|may) i (.*)", r"i want to \2, is that ok", "can", "can"),
    (r"(can|may) i (.*)", r"my friend says i can \2. is she right", "can", "can"),
    (r"(do i have to|must i) (.*)", r"i dont have to \2, right", "must", "need not"),
    (r"(do i have to|must i) (.*)", r"is it optional to \2", "must", "need not"),
    (r"(do i have to|must i) (.*)", r"they say i have to \2, is that so", "must", "must"),
]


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


def further(lines):
    """Each topic's own example, some lines with another opening, and some with idle words in or around them."""
    chance = random.Random(0)
    offered = [Line(each.example, "", each.name) for each in topics().values() if each.example[:2] in ("wh", "ho")]
    reworded = [
        line._replace(question=re.sub(old, new, line.question, count=1).replace("cann't", "can't"), sense=after)
        for line in lines
        for old, new, before, after in REWORDINGS
        if line.sense == before
        and re.match(old, line.question)
        and not re.search(r",| or |not |n'?t ", line.question)
        and chance.random() < 0.15
    ]
    longer = [line for line in lines if line.question.count(" ") > 4]
    return [*5 * offered, *reworded, *(_padded(line, chance) for line in chance.sample(longer, len(longer) // 4))]


def _padded(line, chance):
    words = line.question.split()
    aside = " ".join(chance.choices(IDLE, k=chance.randint(2, 7)))
    for _ in range(chance.randint(0, 2)):
        words.insert(chance.randrange(2, len(words)), UNKNOWN)
    return line._replace(
        question=chance.choice(["{1}", "{0}, {1}", "{0}: {1}", "{1}? {0}"]).format(aside, " ".join(words))
    )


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
    terms = terms_of(question, lexicon(), PLAYERS)
    rules = _rules(next((f"--rules {term.name}" for term in terms if term.means("ruleset")), args))
    plain = (None, None) if "." in line.reading else (line.sense == "missed", None)
    places = features(question, with_tonights_cards(terms, rules), rules)
    return Example(places, line.reading, *SENSES.get(line.sense, plain))
