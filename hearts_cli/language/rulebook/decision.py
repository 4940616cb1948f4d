"""Weighing the classifier's readings of a rules question. We speak only when those that agree are likely enough."""

from collections.abc import Iterator, Sequence
from enum import Enum
from typing import NamedTuple

from hearts_cli.language.answer import Answer, Hints, told
from hearts_cli.language.rulebook.classifier import Belief, beliefs
from hearts_cli.language.rulebook.facts import FACTS
from hearts_cli.language.rulebook.features import features
from hearts_cli.language.rulebook.scene import CARDS, Scene, at_named_table, compared, under, with_roles
from hearts_cli.language.rulebook.texts import comparison, topic_lines
from hearts_cli.language.rulebook.topics import Claim, Topic, status, topic_named, topics
from hearts_cli.language.rulebook.turns import Status

# How likely a verdict must be to be given, and a topic to be told.
_SURE_OF_VERDICT, _SURE_OF_TOPIC = 0.7, 0.6


# With a name or a time, a yes or a no on these would be taken for one about tonight.
_OF_ANY_GAME = ("moon", "end_of_the_game", "dealing", "winning")


class Said(Enum):
    YES, NO, RULE, DECLINE, DOUBT = range(5)


class Outcome(NamedTuple):
    said: Said
    topic: Topic
    claim: Claim | None
    chance: float


def rules_answer(text: str, scene: Scene, hints: Hints) -> Answer | None:
    """None if it is rather about how the game stands."""
    named = topic_named(text)
    believed = [Belief(named.name, 1, 0, 0)] if named else beliefs(features(text, scene.terms, scene.rules))
    if rulesets := compared(text, scene):
        if not scene.has("onecard", "moon", "pass", "break", "lead", "target"):
            return told(comparison(rulesets), ("rulesets",))
        topic = topics()[believed[0].label.partition(".")[0]]
        if not topic.decline and topic.name not in ("tonight", "rulesets", "which_ruleset"):
            return told([topic_lines(topic, with_roles(under(scene, name)))[0] for name in rulesets], (topic.name,))
    said = _decided(believed, with_roles(scene))
    return said if named or _is_rule(said, believed[0].label, scene, hints) else None


def _is_rule(said: Answer, label: str, scene: Scene, hints: Hints) -> bool:
    """'Can Ann lead a heart now' asks for a rule. 'Did Ann lead one' and 'is Ann winning' do not.

    The classifier has seen no question about the game, and would place one somewhere, so this is not left to it.
    """
    topic = topics()[said.topics[0] if said.topics else label.partition(".")[0]]
    if not said.topics:
        declined = topic.name == "cards_in_play" or (topic.decline and scene.has("should", "me"))
        return not (hints.named and hints.placing) and bool(declined or not (hints.named or hints.timed))
    allowed = scene.has("can", "must", "barred")
    general = allowed or scene.has("if", "whatif")
    if hints.recalling or (hints.figures and (said.verdict or topic.group != "Keeping score")):
        return False
    opening = [term.text for term in scene.asked[:2]]
    recalls = any(word in ("did", "has", "was", "were", "had") for word in opening) or opening == ["have", "we"]
    describes = recalls or any(word in ("is", "are", "have", "weve") for word in opening)
    if topic.group in ("Keeping score", "Extras and mishaps") and not said.verdict:
        inquiring = topic.group == "Keeping score" and scene.terms[0].means("aux", "wh") and describes
        return not (hints.named and (inquiring or (hints.placing and topic.borders_the_game)))
    of_the_play = topic.group == "The play" and (general or scene.has(*CARDS))
    if hints.named and (hints.placing or recalls or topic.borders_the_game or not (general or of_the_play)):
        return False
    if scene.game and said.verdict and hints.placing and (scene.has("moon") or scene.has("ofus")) and not allowed:
        return False
    if said.verdict and scene.game and topic.name in _OF_ANY_GAME and (hints.named or (hints.timed and not allowed)):
        return False
    if hints.of_us and said.verdict and topic.borders_the_game and any(term.text == "would" for term in scene.terms):
        return False
    ours = hints.timed or hints.of_us or (said.verdict and not scene.has("me"))
    if scene.game and recalls and ours and not general and not scene.has("play", "rule"):
        return False
    if hints.timed and (recalls or (topic.borders_the_game and (hints.placing or said.verdict or not general))):
        return False
    # Only a claim on an option is as true of this game as of any.
    stock = label.endswith((".yes", ".no")) and said.verdict and not general
    return not (stock and (hints.timed or (hints.of_us and describes)))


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
