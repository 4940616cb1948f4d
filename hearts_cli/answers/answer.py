"""Answering: find the topic, settle a yes or no, and say so only when sure."""

from collections.abc import Sequence
from typing import NamedTuple

from hearts_cli.answers.facts import status
from hearts_cli.answers.points import with_card_roles
from hearts_cli.answers.polarity import Status, verdict
from hearts_cli.answers.question import POLAR, STATED, TAGGED, Question, question_from
from hearts_cli.answers.scene import Scene, at_named_table, under_named_rules
from hearts_cli.answers.tokens import tokens_of
from hearts_cli.answers.topics import Fit, Topic, fits, topics
from hearts_cli.answers.wording import fitted, topic_lines
from hearts_cli.errors import MAX_TEXT, OverLimit
from hearts_cli.folders import home, toml_names
from hearts_cli.scoring.game import Game

# A topic must score this much, after paying for each word of the question that means nothing here.
_ENOUGH = 2.9
_CERTAIN = 100
_STRANGE_ASKED, _STRANGE_ASIDE = 1.6, 0.25
# Topics closer than this are both told, if they fit; a claim this far behind the best topic is not what was asked.
_TOO_CLOSE = 0.25
_CLAIM_MARGIN = 2.5
_OUTSIDE = "I answer questions on the rules of Hearts and on this game. hearts ask lists the topics."


class Answer(NamedTuple):
    """`topics` is what the answer speaks of or, when it is not `answered`, the nearest."""

    answered: bool
    text: str
    verdict: str | None = None
    topics: tuple[str, ...] = ()


def answer(text: str, game: Game, in_play: bool) -> Answer:
    if len(text) > MAX_TEXT:
        raise OverLimit(f"A question may have {MAX_TEXT:,} characters at most. Ask it in fewer words.")
    scene = scene_of(text, game, in_play)
    question = scene.question
    found = fits(question)
    doubt = sum(
        _STRANGE_ASKED if place in question.text.asked else _STRANGE_ASIDE
        for place in question.text.places.get("strange", ())
    )
    if named := topics().get("_".join(text.lower().split())):
        found = [Fit(named, _CERTAIN)]
    if not found or found[0].score - doubt < _ENOUGH - (len(question.tokens) == 1):
        return _unsure(found if doubt < 2 * _STRANGE_ASKED else [])
    best = found[0]
    if best.topic.decline:
        return Answer(False, best.topic.say.strip())
    margin = 0 if question.form == STATED else _CLAIM_MARGIN
    for fit in found:
        if fit.fact and fit.score >= max(best.score - margin, _ENOUGH + doubt):
            if ruled := _ruling(fit, scene):
                return ruled
    cued = [fit for fit in found if not fit.topic.decline and (not fit.fact or question.form != STATED)]
    if not cued:
        return _unsure(found)
    if question.form in (POLAR, TAGGED) and not named:
        lines = topic_lines(cued[0].topic, _scene_for(cued[0].topic, scene))
        said = ["I am not sure enough for a yes or no. The nearest rule:", *lines[:3]]
        return Answer(False, fitted(said, game.table.players), None, (cued[0].topic.name,))
    return _told(cued, scene)


def scene_of(text: str, game: Game, in_play: bool) -> Scene:
    tokens = tokens_of(text, game.table.players, toml_names(home("rulesets")))
    scene = under_named_rules(Scene(question_from(tokens), game, in_play))
    question = question_from(with_card_roles(tokens, scene.rules))
    occasion = {"live": scene.in_play, "teamgame": scene.rules.teams != "none"}
    return scene._replace(question=question.with_concepts(*(concept for concept, so in occasion.items() if so)))


def _scene_for(topic: Topic, scene: Scene) -> Scene:
    """A topic that judges the size of the table must not be moved to rules that suit it."""
    return scene if "{seats}" in topic.say and not _seated(scene) else at_named_table(scene)


def _seated(scene: Scene) -> bool:
    return status("size_fits", scene) is not Status.NEVER


def _ruling(fit: Fit, asked: Scene) -> Answer | None:
    scene = _scene_for(fit.topic, asked)
    stands = status(fit.fact, scene)
    if stands is None:
        return None
    lines = topic_lines(fit.topic, scene)
    said = None
    if stands is not Status.DEPENDS and _wants_a_verdict(scene.question):
        yes = verdict(scene.question, stands, fit.places)
        if yes is None:
            return None
        said = "yes" if yes else "no"
        lines[0] = f"{said.capitalize()}. {lines[0]}"
    return Answer(True, fitted(lines, scene.game.table.players), said, (fit.topic.name,))


def _wants_a_verdict(question: Question) -> bool:
    """A bare statement does, if it has a verb to be wrong about: 'the queen is 13', but not 'queen value'."""
    return question.form != STATED or question.asks("be", "do", "can", "must", "barred")


def _told(found: Sequence[Fit], scene: Scene) -> Answer:
    best = found[0]
    lines = topic_lines(best.topic, _scene_for(best.topic, scene))
    rival = next((fit for fit in found if fit.topic is not best.topic), None)
    if rival is None or best.score - rival.score > _TOO_CLOSE:
        return Answer(True, fitted(lines, scene.game.table.players), None, (best.topic.name,))
    if best.score < _ENOUGH + _TOO_CLOSE:
        return _unsure(found)
    both = dict.fromkeys([*lines[:2], *topic_lines(rival.topic, _scene_for(rival.topic, scene))[:2]])
    return Answer(True, fitted(list(both), scene.game.table.players), None, (best.topic.name, rival.topic.name))


def _unsure(found: Sequence[Fit]) -> Answer:
    nearest = list(dict.fromkeys(fit.topic.name for fit in found if not fit.topic.decline))[:3]
    if not nearest:
        return Answer(False, _OUTSIDE)
    if len(nearest) == 1:
        nearest.append("how_to_play" if nearest != ["how_to_play"] else "tonight")
    offers = [f"  hearts ask {topics()[name].example}" for name in nearest]
    return Answer(False, "\n".join(["I am not sure what you mean. The nearest I know:", *offers]), None, tuple(nearest))
