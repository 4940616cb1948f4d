"""The labelled questions that the reader is fitted to, and what each should teach it."""

import random
import re
from pathlib import Path
from typing import NamedTuple

from hearts_cli.answers.features import features
from hearts_cli.answers.polarity import Status, verdict
from hearts_cli.answers.question import OPEN, question_from
from hearts_cli.answers.ruling import scene_for, standing
from hearts_cli.answers.scene import scene_of
from hearts_cli.answers.tokens import tokens_of
from hearts_cli.answers.topics import readings, topics
from hearts_cli.answers.wording import fitted, topic_lines
from hearts_cli.game.replay import replay
from hearts_cli.rules.rulesets import all_rulesets
from tests.answers.accuracy import Case, cases, setting_for

FILES = sorted((Path(__file__).parent / "questions").glob("*.tsv"))
RULESETS = [ruleset.name for ruleset in all_rulesets()[0] if not ruleset.own]
PLAYERS = ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ivy", "Joe")
SOMEONE = re.compile(r"\b(he|she|(my )?(uncle|aunt|brother|sister|dad|mum|mom|grandma|grandpa|friend))\b")


class Example(NamedTuple):
    """`awry` is None where the question cannot tell."""

    places: list[list[str]]
    label: str
    awry: bool | None


def labelled():
    return [case for path in FILES for case in cases(path)]


def offered():
    """The topics' own examples, in a game and out of one. Those that want a yes or a no have a claim to teach."""
    told = [topic for topic in topics().values() if question_from(tokens_of(topic.example)).form == OPEN]
    return [Case(topic.example, args, reading=topic.name) for topic in told for args in ("", "GAME")]


def example(case):
    return Example(_seen_at_a_table(case), case.reading, _awry(case))


def _seen_at_a_table(case):
    """The question's features, often on another occasion.

    The questions were written for a game or for a variant, seldom for both, and a real table has both.
    """
    chance, question = random.Random("".join(case)), case.question
    game, in_play = setting_for(case.args)
    if "--" not in case.args and chance.random() < 0.3:
        game, _ = setting_for(f"--rules {chance.choice(RULESETS)}")
    if not in_play and chance.random() < 0.4:
        in_play, question = True, SOMEONE.sub("bob", question, count=1)
    if in_play:
        game = replay(game.session._replace(players=PLAYERS[: len(game.roster.players)]))
    return features(question, scene_of(question, game, in_play))


def _awry(case):
    """Whether the labelled reading, answered as usual, would miss the labelled answer."""
    reading, scene = readings()[case.reading], scene_of(case.question, *setting_for(case.args))
    if reading.topic.decline:
        return False
    if reading.fact:
        stands = standing(reading, scene)
        if stands in (None, Status.DEPENDS) or not case.verdict:
            return None
        return verdict(scene.question, stands) != (case.verdict == "yes")
    said = fitted(topic_lines(reading.topic, scene_for(reading, scene)), scene.game.roster.players)
    return bool(case.verdict) or not re.search(case.matches, said)
