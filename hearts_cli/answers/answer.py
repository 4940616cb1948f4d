"""Answering: weigh the readings of a question, and speak only when those that agree are likely enough."""

from collections.abc import Sequence
from typing import NamedTuple

from hearts_cli.answers.facts import is_worked_out
from hearts_cli.answers.features import features
from hearts_cli.answers.polarity import Status, verdict
from hearts_cli.answers.question import POLAR, TAGGED
from hearts_cli.answers.reader import Belief, beliefs
from hearts_cli.answers.ruling import scene_for, standing
from hearts_cli.answers.scene import Scene, scene_of
from hearts_cli.answers.topics import Reading, readings, topics
from hearts_cli.answers.wording import fitted, topic_lines
from hearts_cli.errors import MAX_TEXT, OverLimit
from hearts_cli.game.replay import Game

# How likely a verdict must be to be given, and a topic to be told.
_SURE_OF_VERDICT, _SURE_OF_TOPIC = 0.75, 0.6
# A second topic this likely is told too.
_RIVAL = 0.05
_RULE, _DECLINE, _DOUBT = "rule", "decline", "doubt"
_OUTSIDE = "I answer questions on the rules of Hearts and on this game. hearts ask lists the topics."


class Answer(NamedTuple):
    """`topics` is what the answer speaks of or, when it is not `answered`, the nearest."""

    answered: bool
    text: str
    verdict: str | None = None
    topics: tuple[str, ...] = ()


class _Outcome(NamedTuple):
    """`kind` is "yes", "no", or one of the three above."""

    kind: str
    reading: Reading
    chance: float


def answer(text: str, game: Game, in_play: bool) -> Answer:
    if len(text) > MAX_TEXT:
        raise OverLimit(f"A question may have {MAX_TEXT:,} characters at most. Ask it in fewer words.")
    scene = scene_of(text, game, in_play)
    named = topics().get("_".join(text.lower().split()))
    return _decided([Belief(named.name, 1, 0)] if named else beliefs(features(text, scene)), scene)


def _decided(believed: Sequence[Belief], scene: Scene) -> Answer:
    likely = [belief for belief in believed if belief.label in readings()]
    outcomes = sorted((each for belief in likely for each in _outcomes(belief, scene)), key=lambda each: -each.chance)
    for said in ("yes", "no"):
        agreed = [each for each in outcomes if each.kind == said]
        # Whoever wanted only the rule gets it with the verdict.
        topic = agreed[0].reading.topic if agreed else None
        content = [each for each in outcomes if each.kind == _RULE and each.reading.topic is topic]
        if _chance(agreed) + min(_chance(content), _chance(agreed)) >= _SURE_OF_VERDICT:
            lines = _lines(agreed[0].reading, scene)
            lines[0] = f"{said.capitalize()}. {lines[0]}"
            return Answer(True, fitted(lines, scene.game.roster.players), said, (agreed[0].reading.topic.name,))
    if _chance(declines := [each for each in outcomes if each.kind == _DECLINE]) >= 0.5:
        return Answer(False, declines[0].reading.topic.say.strip())
    told = _by_topic([each for each in outcomes if each.kind == _RULE])
    told = [each for each in told[:2] if each.chance >= _RIVAL]
    if _chance(told) >= _SURE_OF_TOPIC:
        lines = [line for each in told for line in _lines(each.reading, scene)[: 2 if len(told) > 1 else None]]
        names = tuple(each.reading.topic.name for each in told)
        return Answer(True, fitted(list(dict.fromkeys(lines)), scene.game.roster.players), None, names)
    return _unsure(_by_topic([each for each in outcomes if each.kind != _DECLINE]), scene)


def _outcomes(belief: Belief, scene: Scene) -> list[_Outcome]:
    """What a reading would have us say, and what if it is awry."""
    reading = readings()[belief.label]
    stands = standing(reading, scene)
    if reading.topic.decline:
        kinds = _DECLINE, _DECLINE
    elif stands is None:
        kinds = _DOUBT, _DOUBT
    elif stands is Status.DEPENDS:
        kinds = _RULE, _RULE if reading.fact else _DOUBT
    else:
        said, opposite = ("yes", "no") if verdict(scene.question, stands) else ("no", "yes")
        # The wording may turn a claim about, but nothing overrules a sum.
        kinds = said, _DOUBT if is_worked_out(reading.fact) and scene.question.has("number") else opposite
    shares = 1 - belief.awry, belief.awry
    return [_Outcome(kind, reading, belief.chance * share) for kind, share in zip(kinds, shares, strict=True)]


def _chance(outcomes: Sequence[_Outcome]) -> float:
    return sum(each.chance for each in outcomes)


def _by_topic(outcomes: Sequence[_Outcome]) -> list[_Outcome]:
    """Each topic's likeliest outcome, with the chance of them all."""
    merged: dict[str, _Outcome] = {}
    for each in outcomes:
        first = merged.get(each.reading.topic.name, each._replace(chance=0))
        merged[each.reading.topic.name] = first._replace(chance=first.chance + each.chance)
    return sorted(merged.values(), key=lambda each: -each.chance)


def _lines(reading: Reading, scene: Scene) -> list[str]:
    return topic_lines(reading.topic, scene_for(reading, scene), reading.fact)


def _unsure(near: Sequence[_Outcome], scene: Scene) -> Answer:
    names = [each.reading.topic.name for each in near[:3]]
    if not names:
        return Answer(False, _OUTSIDE)
    if scene.question.form in (POLAR, TAGGED) and near[0].chance >= _SURE_OF_TOPIC:
        rule = _lines(Reading(near[0].reading.topic), scene)
        said = ["I am not sure enough for a yes or no. The nearest rule:", *rule[:3]]
        return Answer(False, fitted(said, scene.game.roster.players), None, (names[0],))
    if len(names) == 1:
        names.append("how_to_play" if names != ["how_to_play"] else "tonight")
    offers = [f"  hearts ask {topics()[name].example}" for name in names]
    return Answer(False, "\n".join(["I am not sure what you mean. The nearest I know:", *offers]), None, tuple(names))
