"""What the rules say of the pass that a question names."""

from itertools import pairwise

from hearts_cli.language.rulebook.scene import CARDS, Scene
from hearts_cli.language.rulebook.turns import Fact, Status
from hearts_cli.rules.passing import cycle

PASSES = ("hold", "scatter", "mix", "call", "across", "left2", "right2", "left", "right")


def passes(scene: Scene) -> tuple[str, ...]:
    return cycle(scene.rules, scene.size)


def kind_named(scene: Scene) -> str | None:
    named = [kind for has in (scene.asks, scene.has) for kind in PASSES if has(kind)]
    return named[0] if named else "hold" if scene.has("holdword", "keep") else None


def pass_of(scene: Scene, hand: int) -> str:
    return scene.game.round(hand).passed if scene.game else passes(scene)[(hand - 1) % len(passes(scene))]


def passed_in_hand(scene: Scene, kind: str | None) -> Fact:
    if not (hand := scene.hand_named or (1 if scene.asks("first", "start") else None)):
        return None
    return pass_of(scene, hand) == kind if kind else pass_of(scene, hand) != "hold"


def follows(scene: Scene) -> Fact:
    """'Does the hold come after across?' and 'after across, is it the hold?'"""
    named = {kind: at for at, term in enumerate(scene.terms) for kind in PASSES if term.means(kind, f"{kind}word")}
    if len(named) != 2:
        return None
    first, second = sorted(named, key=named.__getitem__)
    turned = any(term.means("after") for term in scene.terms[named[first] : named[second]])
    return ((second, first) if turned else (first, second)) in pairwise((*passes(scene), passes(scene)[0]))


def may_pass(scene: Scene) -> Fact:
    """Whether the card named may be passed; with no card named, whether every card may."""
    barred, named = scene.rules.unpassable, scene.nearest(*CARDS)
    stopped = named[0].card in barred if named else bool(barred)
    return Status.NEVER if stopped or set(passes(scene)) == {"hold"} else Status.MAY


def pass_size(scene: Scene) -> Fact:
    if scene.asks("more", "less"):
        return False
    said = [term.number for term in scene.following(["pass"], ["figure"], 2)] or scene.numbers
    return said[0] == scene.rules.pass_count and set(passes(scene)) != {"hold"} if said else None


def may_call(scene: Scene) -> Fact:
    """Whether the dealer may call the pass, and a split of that many cards."""
    split = [term.number or 0 for term in scene.all("figure")]
    fits = not split or scene.rules.pass_count in (sum(split), split[0]) or scene.has("each", "left2", "right2")
    return Status.MAY if "call" in passes(scene) and fits and kind_named(scene) != "hold" else Status.NEVER
