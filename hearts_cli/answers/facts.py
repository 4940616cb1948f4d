"""The facts and phrases that topics may name, and the conditions written with them."""

from collections.abc import Callable

from hearts_cli.answers import (
    checking,
    finish,
    moons,
    passes,
    points,
    rounds,
    seating,
    situation,
    standings,
    tricks,
    variants,
)
from hearts_cli.answers.named import is_the_number
from hearts_cli.answers.polarity import Status
from hearts_cli.answers.scene import Scene
from hearts_cli.rules.record import OPTIONS
from hearts_cli.rules.wording import sentence

# A number is compared with the one in the question. None means that the question does not say enough.
Fact = bool | int | Status | None

_WORKED_OUT: dict[str, Callable[[Scene], Fact]] = {
    **checking.FACTS,
    **finish.FACTS,
    **moons.FACTS,
    **passes.FACTS,
    **points.FACTS,
    **rounds.FACTS,
    **seating.FACTS,
    **standings.FACTS,
    **tricks.FACTS,
}
FACTS: dict[str, Callable[[Scene], Fact]] = {
    "yes": lambda _: True,
    "no": lambda _: False,
    "in_play": lambda scene: scene.in_play,
    **situation.FACTS,
    **variants.FACTS,
    **_WORKED_OUT,
}
PHRASES: dict[str, Callable[[Scene], object]] = {
    **checking.PHRASES,
    **finish.PHRASES,
    **moons.PHRASES,
    **passes.PHRASES,
    **points.PHRASES,
    **rounds.PHRASES,
    **seating.PHRASES,
    **situation.PHRASES,
    **standings.PHRASES,
    **tricks.PHRASES,
    **variants.PHRASES,
}


def phrase(name: str, scene: Scene) -> str:
    """What `{name}` stands for in an answer: an option's sentence, a phrase or a number."""
    if name in OPTIONS:
        return sentence(name, scene.rules, scene.size)
    return str((PHRASES.get(name) or FACTS[name])(scene))


def holds(condition: str, scene: Scene) -> bool:
    """`kitty`, `!sun`, `moon=add|choose`, a fact, or `?concept` for a word of the question; spaces join them."""
    return all(_value(term.lstrip("!"), scene) != term.startswith("!") for term in condition.split())


def _value(term: str, scene: Scene) -> bool:
    if term.startswith("?"):
        return scene.question.fits(term[1:])
    name, _, wanted = term.partition("=")
    value = getattr(scene.rules, name) if name in OPTIONS else FACTS[name](scene)
    return str(value) in wanted.split("|") if wanted else bool(value)


def is_worked_out(fact: str) -> bool:
    """Whether a claim takes figures or cards from the question, and is not settled by the rules alone."""
    return any(term in _WORKED_OUT for term in fact.split())


def status(fact: str, scene: Scene) -> Status | None:
    """How a claim stands. `may X` allows the act when X holds, `must X` demands it, and `not` turns it about."""
    kind, _, rest = fact.partition(" ")
    if kind == "not":
        inner = status(rest, scene)
        return inner and inner.opposite
    if kind == "may":
        return Status.MAY if holds(rest, scene) else Status.NEVER
    if kind == "must":
        return Status.MUST if holds(rest, scene) else Status.MAY
    value = FACTS[fact](scene) if fact in FACTS else holds(fact, scene)
    if value is not None and not isinstance(value, bool | Status):
        value = is_the_number(scene, value)
    if isinstance(value, bool):
        return Status.MUST if value else Status.NEVER
    return value
