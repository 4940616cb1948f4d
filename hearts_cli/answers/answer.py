"""Answering: find the topic, settle a yes or no, and say so only when sure."""

from collections.abc import Sequence
from typing import NamedTuple

from hearts_cli.answers.facts import status
from hearts_cli.answers.polarity import Status, verdict
from hearts_cli.answers.question import POLAR, STATED, TAGGED, Question
from hearts_cli.answers.scene import Scene, at_named_table, scene_of
from hearts_cli.answers.tokens import Token
from hearts_cli.answers.topics import Fit, Topic, fits, topics
from hearts_cli.answers.vocabulary import vocabulary
from hearts_cli.answers.wording import fitted, is_absent, topic_lines
from hearts_cli.errors import MAX_TEXT, OverLimit
from hearts_cli.scoring.game import Game

# A topic must score this much, after paying for each word of the question that means nothing here.
_ENOUGH = 2.5
# Less will do for a word or two, such as "scoring", when it accounts for them all.
_ENOUGH_IF_WHOLE = 1.9
# The score of a topic that is asked for by its name.
_CERTAIN = 100
_STRANGE_ASKED, _STRANGE_ASIDE = 1.6, 0.25
# Topics closer than this are both told, if they fit; a claim this far behind the best topic is not what was asked.
_TOO_CLOSE = 0.75
_CLAIM_MARGIN = 2.5
# A rival this close is told too, if it accounts for words that the best topic does not.
_CLOSE = 2.5
# A claim that leaves this much of the question unexplained is not what was asked.
_TOO_LOOSE = 2
# What each loose end costs a claim, and how near another must score to dispute it.
_LOOSE_END, _DISPUTED = 2, 1.5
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
    # One word of ours beside a strange one is chance: "how hot is the sun".
    if doubt >= _STRANGE_ASKED and sum(map(_is_telling, question.tokens)) < 2:
        return _unsure([] if not found or found[0].topic.decline else found[:1])
    if named := topics().get("_".join(text.lower().split())):
        found = [Fit(named, _CERTAIN)]
    if not found or found[0].score - doubt < _needed(found[0], question, doubt):
        return _unsure(found if doubt < 2 * _STRANGE_ASKED else [])
    best = found[0]
    if best.topic.decline:
        return Answer(False, best.topic.say.strip())
    if ruled := _agreed([fit for fit in found if fit.fact and _is_what_was_asked(fit, found, question, doubt)], scene):
        return ruled
    # A heading or a remark is matched by a claim only if that explains it.
    stands = [fit for fit in found if not fit.fact or question.form != STATED or (fit is best and fit.loose_ends < 3)]
    cued = [fit for fit in stands if not fit.topic.decline]
    if not cued:
        return _unsure(found)
    # "...or do I have to wait?" and "does it matter who deals?" are well answered by the rule itself.
    if question.form in (POLAR, TAGGED) and not named and not question.fits("or.aux", "*matter.wh"):
        # Nothing is true of the kitty where there is none.
        if is_absent(best.topic, scene) and not best.loose_ends and (ruled := _ruling(best._replace(fact="no"), scene)):
            return ruled
        lines = topic_lines(cued[0].topic, _scene_for(cued[0].topic, scene))
        said = ["I am not sure enough for a yes or no. The nearest rule:", *lines[:3]]
        return Answer(False, fitted(said, game.table.players), None, (cued[0].topic.name,))
    return _told(cued, scene)


def _agreed(claims: Sequence[Fit], scene: Scene) -> Answer | None:
    """The ruling of the claim that explains most, unless one that is nearly as good rules the other way."""
    ranked = sorted(claims, key=lambda fit: _LOOSE_END * fit.loose_ends - fit.score)
    rulings = [(fit, ruled) for fit in ranked if (ruled := _ruling(fit, scene))]
    if not rulings:
        return None
    best, ruled = rulings[0]
    near = [other for fit, other in rulings if fit.score > best.score - _DISPUTED and fit.loose_ends <= best.loose_ends]
    return None if ruled.verdict and {"yes", "no"} <= {other.verdict for other in near} else ruled


def _needed(best: Fit, question: Question, doubt: float) -> float:
    whole = not doubt and not best.loose_ends and len(question.tokens) <= 2
    return _ENOUGH_IF_WHOLE if whole else _ENOUGH


def _is_what_was_asked(claim: Fit, found: Sequence[Fit], question: Question, doubt: float) -> bool:
    """A claim must account for the question, and not be far behind another claim or another topic."""
    if question.form == STATED and not question.has("queried"):
        return claim.score >= found[0].score - _TOO_CLOSE and not claim.loose_ends and claim.score - doubt >= _ENOUGH
    rival = next(fit for fit in found if fit is claim or _competes(fit, claim))
    allowed = _TOO_LOOSE if claim.score >= _ENOUGH + _CLAIM_MARGIN else 1
    return claim.loose_ends < allowed and claim.score >= max(rival.score - _CLAIM_MARGIN, _ENOUGH + doubt)


def _competes(other: Fit, claim: Fit) -> bool:
    """A claim that explains less of the question is no rival, however well it scores."""
    return other.loose_ends <= claim.loose_ends + 1 if other.fact else other.topic is not claim.topic


def _is_telling(token: Token) -> bool:
    return not token.means("wh") and any(vocabulary().weights.get(concept, 2) > 1 for concept in token.concepts)


def _scene_for(topic: Topic, scene: Scene) -> Scene:
    """A topic that judges the size of the table must not be moved to rules that suit it."""
    return scene if topic.judges_the_table and status("size_fits", scene) is Status.NEVER else at_named_table(scene)


def _ruling(fit: Fit, asked: Scene) -> Answer | None:
    scene = _scene_for(fit.topic, asked)
    stands = status(fit.fact, scene)
    if stands is None:
        return None
    lines = topic_lines(fit.topic, scene)
    said = None
    if stands is not Status.DEPENDS:
        yes = verdict(scene.question, stands, fit.places) if _wants_a_verdict(scene.question) else None
        if yes is None:
            return None
        said = "yes" if yes else "no"
        lines[0] = f"{said.capitalize()}. {lines[0]}"
    return Answer(True, fitted(lines, scene.game.table.players), said, (fit.topic.name,))


def _wants_a_verdict(question: Question) -> bool:
    """A bare statement does, if it has something to be wrong about: 'queen still 13', but not 'queen value'."""
    asserting = "*be|do|can|must|barred|same|still|any|ever|always|counts|lead|play|look|boost|someone"
    return question.form != STATED or question.fits(
        asserting, "*number !*handno !*size", "*number.card size", "queried"
    )


def _told(found: Sequence[Fit], scene: Scene) -> Answer:
    best = found[0]
    lines = topic_lines(best.topic, _scene_for(best.topic, scene))
    rival = next((fit for fit in found if fit.topic is not best.topic), None)
    adds = rival and not set(rival.places) <= set(best.places) and rival.loose_ends <= best.loose_ends + 1
    margin = _CLOSE + (best.loose_ends >= _TOO_LOOSE) if adds and rival and rival.score >= _ENOUGH + 1 else _TOO_CLOSE
    if rival is None or best.score - rival.score > margin:
        return Answer(True, fitted(lines, scene.game.table.players), None, (best.topic.name,))
    if best.score < _ENOUGH:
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
