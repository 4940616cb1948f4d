"""The pass: how many cards, which, and the order of the passes."""

from collections.abc import Callable

from hearts_cli.answers.named import cards_asked, figures
from hearts_cli.answers.polarity import Status
from hearts_cli.answers.scene import Scene
from hearts_cli.rules.passing import cycle, direction, scatter_each


def _passing(scene: Scene) -> bool:
    return set(cycle(scene.rules, scene.size)) != {"hold"}


def _may_pass(scene: Scene) -> Status:
    """Whether the card named may be passed; with no card named, whether every card may."""
    barred = scene.rules.unpassable
    named = cards_asked(scene)[:1]
    if not _passing(scene):
        return Status.NEVER
    stopped = any(token.card in barred for token in named) if named else bool(barred)
    return Status.NEVER if stopped else Status.MAY


def _pass_size(scene: Scene) -> bool | None:
    question = scene.question
    said = [
        token.number
        for token in (question.asked if question.asks("number") else question.tokens)
        if token.number and not token.means("size", "handno", "ordinal", "over")
    ][-1 if question.fits("number>pass.number") else 0 :]
    if question.asks("more", "less"):
        return False
    return said[0] == scene.rules.pass_count and _passing(scene) if said else None


def _may_call(scene: Scene) -> Status:
    """Whether the dealer may call the pass, and a split of that many cards."""
    split = [token.number or 0 for token in figures(scene)]
    fits = not split or scene.rules.pass_count in (sum(split), split[0]) or scene.question.has("each")
    fits &= not scene.question.has("hold", "holdword", "nopass", "keep")
    return Status.MAY if "call" in cycle(scene.rules, scene.size) and fits else Status.NEVER


def _hold_every(scene: Scene) -> bool:
    passes = cycle(scene.rules, scene.size)
    return passes.count("hold") == 1 and any(token.number == len(passes) for token in scene.question.asked)


FACTS: dict[str, Callable[[Scene], bool | int | Status | None]] = {
    "scatter_each": lambda scene: scatter_each(scene.size),
    "passed_cards": lambda scene: scene.rules.pass_count,
    "passing": _passing,
    "has_hold": lambda scene: "hold" in cycle(scene.rules, scene.size),
    "one_way": lambda scene: len(set(cycle(scene.rules, scene.size))) == 1,
    "pass_to_partner": lambda scene: "across" in cycle(scene.rules, scene.size),
    "mixes": lambda scene: not {"mix", "call"}.isdisjoint(cycle(scene.rules, scene.size)),
    "calls": lambda scene: "call" in cycle(scene.rules, scene.size),
    "may_pass": _may_pass,
    "may_call": _may_call,
    "pass_size": _pass_size,
    "cycle_length": lambda scene: len(cycle(scene.rules, scene.size)),
    "hold_every": _hold_every,
}


PHRASES: dict[str, Callable[[Scene], object]] = {
    "and_pass": lambda scene: " and the pass" * _passing(scene),
    "passes": lambda scene: ", ".join(map(direction, cycle(scene.rules, scene.size))),
}
