"""The topics and their claims, as data/topics gives them, and how a claim stands under some rules."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from hearts_cli.language.lexicon import data_files
from hearts_cli.language.rulebook.facts import FACTS
from hearts_cli.language.rulebook.passes import passes
from hearts_cli.language.rulebook.scene import Scene, is_the_number
from hearts_cli.language.rulebook.turns import Situation, Status, as_told, play_status
from hearts_cli.rules.record import OPTIONS

# Options or facts, each with the value or values that it must have. docs/teaching.md explains this and the keys below.
Condition = Mapping[str, Any]


class Claim(NamedTuple):
    """A yes/no question on the rules. One with nothing but `asks` is true under all of them."""

    asks: str = ""
    true: Condition | None = None
    may: Condition | None = None
    must: Condition | None = None
    depends: Condition | None = None
    fact: str = ""
    option: str = ""
    turn: Mapping[str, str] | None = None
    denied: bool = False


class Topic(NamedTuple):
    name: str
    group: str
    example: str = ""
    say: Sequence[str | Condition] = ()
    claims: Mapping[str, Mapping[str, Any]] = {}
    house: Sequence[str] = ()
    needs: Condition | None = None
    ruleset: str = ""
    absent: str = ""
    borders_the_game: bool = False
    decline: str = ""

    def claim(self, name: str) -> Claim | None:
        """Every topic has `yes` and `no`, which no option changes."""
        if name in ("yes", "no"):
            return Claim(denied=name == "no")
        return Claim(**self.claims[name]) if name else None


@cache
def topics() -> dict[str, Topic]:
    found: dict[str, Topic] = {}
    for tables in data_files("topics"):
        group = tables.pop("group")
        found |= {name: Topic(name, group, **table) for name, table in tables.items()}
    return found


def topic_named(text: str) -> Topic | None:
    return topics().get("_".join(text.lower().split()))


def holds(condition: Condition, scene: Scene) -> bool:
    return all(_meets(name, wanted, scene) for name, wanted in condition.items())


def _meets(name: str, wanted: Any, scene: Scene) -> bool:
    if name in ("about", "and_about", "not_about"):
        return scene.has(*wanted) != (name == "not_about")
    if name == "passes":
        return not set(wanted).isdisjoint(passes(scene))
    value = getattr(scene.rules, name) if name in OPTIONS else FACTS[name](scene)
    if isinstance(wanted, bool):
        return bool(value) == wanted
    return value in wanted if isinstance(wanted, list) else bool(value == wanted)


def status(claim: Claim, scene: Scene) -> Status | None:
    """DEPENDS where the rule itself is the answer, and None where the question does not give what the claim needs."""
    stands: bool | int | Status | None
    if claim.depends and holds(claim.depends, scene):
        stands = Status.DEPENDS
    elif claim.turn:
        stands = play_status(scene, as_told(scene, Situation(**claim.turn)))
    elif claim.must and holds(claim.must, scene):
        stands = Status.MUST
    elif claim.may is not None:
        stands = Status.MAY if holds(claim.may, scene) else Status.NEVER
    elif claim.option:
        stands = getattr(scene.rules, claim.option)
    else:
        stands = FACTS[claim.fact](scene) if claim.fact else holds(claim.true or {}, scene)
    if stands is not None and not isinstance(stands, bool | Status):
        stands = is_the_number(scene, stands)
    if isinstance(stands, bool):
        stands = Status.MUST if stands else Status.NEVER
    return stands.opposite if stands and claim.denied else stands
