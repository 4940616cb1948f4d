"""Rulesets: tonight's, one that is named, and the one that a question describes."""

from collections.abc import Callable

from hearts_cli.answers.scene import Scene
from hearts_cli.answers.tokens import tokens_of
from hearts_cli.answers.vocabulary import vocabulary
from hearts_cli.rules.deal import deal
from hearts_cli.rules.record import STANDARD, layered
from hearts_cli.rules.rulesets import all_rulesets, find_ruleset
from hearts_cli.rules.wording import house_rules, sentence


def _these_rules(scene: Scene) -> str:
    changes = house_rules(scene.rules, scene.size)
    if not deal(scene.rules, scene.size).removed:
        changes = [change for change in changes if change != sentence("remove", scene.rules, scene.size)]
    name = scene.game.session.ruleset
    token = scene.question.first("ruleset")
    ruleset = find_ruleset(token.name) if token and token.name else None
    # A ruleset's description is only true of it while no house rule has been laid over it.
    if ruleset and ruleset.description and layered(STANDARD, ruleset.table) == scene.rules:
        about = f"{ruleset.description}."
    else:
        about = f"The rules are {name}{', with house rules' * bool(changes and name == 'standard')}."
    if not changes:
        changes = [sentence(option, scene.rules, scene.size) for option in ("values", "moon", "target")]
    said = [about]
    # Room is left for a label, a footnote and the pointer to the full sheet.
    for change in changes:
        if sum(map(len, said)) + len(change) < 370:
            said.append(change)
    return f"{said[0]}\n{' '.join(said[1:])}\nThe full sheet: hearts rules show{f' {name}' * bool(scene.label)}"


def _concepts(text: str) -> set[str]:
    return {each for token in tokens_of(text) for each in token.concepts if vocabulary().tells(each)}


def _rulesets_like(scene: Scene) -> str:
    """The rulesets whose descriptions share most with the question. What few of them mention counts for more."""
    rulesets = [ruleset for ruleset in all_rulesets()[0] if ruleset.description]
    shared = [_concepts(each.description) & scene.question.text.places.keys() - {"strange"} for each in rulesets]
    scores = [sum(1 / sum(concept in other for other in shared) for concept in sorted(each)) for each in shared]
    ranked = sorted(zip(scores, rulesets, strict=True), key=lambda each: -each[0])
    nearest = [f"{each.name}: {each.description}." for score, each in ranked[:3] if score > ranked[0][0] / 2]
    return f"The nearest: {' '.join(nearest)}" if nearest else f"The rulesets: {_names(scene)}."


def _names(_: Scene) -> str:
    return ", ".join(ruleset.name for ruleset in all_rulesets()[0])


FACTS: dict[str, Callable[[Scene], bool]] = {
    "has_house_rules": lambda scene: bool(house_rules(scene.rules, scene.size)),
    "is_standard": lambda scene: scene.rules == STANDARD,
    "is_ruleset": lambda scene: not scene.label,
}
PHRASES: dict[str, Callable[[Scene], object]] = {
    "these_rules": _these_rules,
    "ruleset_names": _names,
    "rulesets_like": _rulesets_like,
}
