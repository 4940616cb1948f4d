"""Whether a question that the grammar could not read is about the rules, or about how tonight's game stands."""

from collections.abc import Sequence
from typing import NamedTuple

from hearts_cli.language.answer import Answer
from hearts_cli.language.questions.phrases import Phrase, concepts_in
from hearts_cli.language.rulebook.scene import CARDS, Scene
from hearts_cli.language.rulebook.topics import topics

# With a name or a time, a yes or a no on these would be taken for one about tonight.
_OF_ANY_GAME = ("moon", "end_of_the_game", "dealing", "winning")


class Hints(NamedTuple):
    """Signs that a question is about how this game stands, and not about the rules."""

    named: bool  # it names a player,
    timed: bool  # or says "now" or "last hand",
    of_us: bool  # or "we" or "anyone";
    placing: bool  # it speaks of totals, places or who passes to whom;
    recalling: bool  # it asks who, when or how much of something that happened;
    figures: bool  # it lists a hand's scores or the totals


def hints_of(phrases: Sequence[Phrase], in_play: bool) -> Hints:
    concepts = [each.concept for each in phrases]

    def has(group: str) -> bool:
        return not set(concepts).isdisjoint(concepts_in(group))

    race = in_play and has("who") and has("RACE") and not has("PLAY")
    return Hints(
        named=race or any(each.name for each in phrases),
        timed=in_play and has("TONIGHT"),
        of_us=in_play and has("we anyone everyone"),
        placing=race or has("PLACING") or (has("if") and has("what howmany") and has("take moon") and has("name")),
        recalling=in_play and has("did") and has("who when howmany") and not has("me trick if can"),
        figures=concepts.count("number") > 3 or (concepts.count("number") == 3 and not has("left right across card")),
    )


def is_rule(said: Answer, label: str, scene: Scene, hints: Hints) -> bool:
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
