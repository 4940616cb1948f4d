"""Weighing the classifier's readings of a rules question. We speak only when those that agree are likely enough."""

from collections.abc import Iterator, Sequence
from enum import Enum
from typing import NamedTuple

from hearts_cli.language.answer import Answer, told
from hearts_cli.language.rulebook.border import Hints, is_rule
from hearts_cli.language.rulebook.classifier import Belief, beliefs
from hearts_cli.language.rulebook.facts import FACTS
from hearts_cli.language.rulebook.features import features
from hearts_cli.language.rulebook.scene import Scene, at_named_table, compared, under, with_roles
from hearts_cli.language.rulebook.texts import comparison, topic_lines
from hearts_cli.language.rulebook.topics import Claim, Topic, status, topic_named, topics
from hearts_cli.language.rulebook.turns import Status

# How likely a verdict must be to be given, and a topic to be told.
_SURE_OF_VERDICT, _SURE_OF_TOPIC = 0.7, 0.6


class Said(Enum):
    YES, NO, RULE, DECLINE, DOUBT = range(5)


class Outcome(NamedTuple):
    said: Said
    topic: Topic
    claim: Claim | None
    chance: float


def rules_answer(text: str, scene: Scene, hints: Hints) -> Answer | None:
    """None if it is rather about how the game stands."""
    rulesets = compared(text, scene)
    if rulesets and not scene.has("onecard", "moon", "pass", "break", "lead", "target"):
        return told(comparison(rulesets), ("rulesets",))
    named = topic_named(text)
    believed = [Belief(named.name, 1, 0, 0)] if named else beliefs(features(text, scene.terms, scene.rules))
    topic = topics()[believed[0].label.partition(".")[0]]
    if rulesets and not topic.decline and topic.name not in ("tonight", "rulesets", "which_ruleset"):
        return told([topic_lines(topic, with_roles(under(scene, name)))[0] for name in rulesets], (topic.name,))
    said = _decided(believed, with_roles(scene))
    return said if named or is_rule(said, believed[0].label, scene, hints) else None


def _decided(believed: Sequence[Belief], scene: Scene) -> Answer:
    outcomes = sorted((each for belief in believed for each in _outcomes(belief, scene)), key=lambda each: -each.chance)
    for said in (Said.YES, Said.NO):
        if agreed := [each for each in outcomes if each.said is said]:
            # Whoever wanted only the rule gets it with the verdict.
            content = [each for each in outcomes if each.said is Said.RULE and each.topic is agreed[0].topic]
            if _chance(agreed) + min(_chance(content), _chance(agreed)) >= _SURE_OF_VERDICT:
                return told(_lines(agreed[0], scene), (agreed[0].topic.name,), said is Said.YES)
    if _chance(declines := [each for each in outcomes if each.said is Said.DECLINE]) >= 0.5:
        return Answer(False, declines[0].topic.decline)
    rules = _by_topic([each for each in outcomes if each.said is Said.RULE])
    # Whoever wanted a verdict on that topic is half served by its rule.
    claimed = _chance(
        [
            each
            for each in outcomes
            if each.claim and rules and each.topic is rules[0].topic and each.said is not Said.RULE
        ]
    )
    if rules and rules[0].chance + min(claimed, rules[0].chance / 3) >= _SURE_OF_TOPIC:
        return told(_lines(rules[0], scene), (rules[0].topic.name,))
    if _chance(rules[:2]) >= _SURE_OF_TOPIC:
        lines = dict.fromkeys(line for each in rules[:2] for line in _lines(each, scene)[:2])
        return told(list(lines), (rules[0].topic.name, rules[1].topic.name))
    return _unsure(_by_topic([each for each in outcomes if each.said is not Said.DECLINE]), scene)


def _seated(topic: Topic, scene: Scene) -> Scene:
    """Asked how many can play, a table too large for the rules is told so, and not given other rules."""
    return scene if topic.name == "players" and FACTS["size_fits"](scene) is False else at_named_table(scene)


def _outcomes(belief: Belief, scene: Scene) -> Iterator[Outcome]:
    """What a reading would have us say, in each sense that the question may have."""
    name, _, claimed = belief.label.partition(".")
    topic = topics()[name]
    claim = topic.claim(claimed)
    stands = status(claim, _seated(topic, scene)) if claim else None
    for turned, share in ((False, 1 - belief.turned), (True, belief.turned)):
        for strict, part in ((False, 1 - belief.strict), (True, belief.strict)):
            if topic.decline:
                said = Said.DECLINE
            elif stands is Status.DEPENDS or not (claim or turned):
                said = Said.RULE
            elif stands is None:
                said = Said.DOUBT
            else:
                so = stands is Status.MUST or (stands is Status.MAY and not strict)
                said = Said.YES if so != turned else Said.NO
            yield Outcome(said, topic, claim, belief.chance * share * part)


def _chance(outcomes: Sequence[Outcome]) -> float:
    return sum(each.chance for each in outcomes)


def _by_topic(outcomes: Sequence[Outcome]) -> list[Outcome]:
    """Each topic's likeliest outcome, with the chance of them all."""
    firsts = {each.topic.name: each for each in reversed(outcomes)}
    merged = [
        first._replace(chance=_chance([each for each in outcomes if each.topic is first.topic]))
        for first in firsts.values()
    ]
    return sorted(merged, key=lambda each: -each.chance)


def _lines(outcome: Outcome, scene: Scene) -> list[str]:
    return topic_lines(outcome.topic, _seated(outcome.topic, scene), outcome.claim)


def _unsure(near: Sequence[Outcome], scene: Scene) -> Answer:
    if not near:
        return Answer(False, "I answer questions on the rules of Hearts and on this game. hearts ask lists the topics.")
    if near[0].claim and near[0].chance >= _SURE_OF_TOPIC:
        rule = _lines(near[0]._replace(claim=None), scene)
        return told(
            ["I am not sure enough for a yes or no. The nearest rule:", *rule[:3]], (near[0].topic.name,)
        )._replace(answered=False)
    names = tuple(dict.fromkeys([*(each.topic.name for each in near), "how_to_play", "tonight"]))[
        : max(2, min(3, len(near)))
    ]
    offers = [f"  hearts ask {topics()[name].example}" for name in names]
    return Answer(False, "\n".join(["I am not sure what you mean. The nearest I know:", *offers]), None, names)
