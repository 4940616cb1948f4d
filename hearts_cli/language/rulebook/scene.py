"""What a rules question is about: tonight's rules and table, or those that it names for itself."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from hearts_cli.cards import Card
from hearts_cli.folders import home, toml_names
from hearts_cli.game.replay import Game
from hearts_cli.language.lexicon import lexicon
from hearts_cli.language.rulebook.features import asked_clause
from hearts_cli.language.terms import NOTHING, Term, around, terms_of, with_tonights_cards, words_of
from hearts_cli.rules.record import STANDARD, Rules, layered
from hearts_cli.rules.rulesets import load_rules
from hearts_cli.rules.table import contradiction, dealt_size, rulesets_for, usual_size

CARDS = ("onecard", "onesuit", "face")
_JOINING = ("between", "and", "vs", "versus", "or", "to", "with", "from", "as")
_COUNTED = ("card", "point", "trick", "hand", "deck", "twodecks", "left", "right", "number", "onesuit")


class Scene(NamedTuple):
    """`game` is the one in progress, while these are its rules and table. Otherwise a `label` says whose they are."""

    terms: Sequence[Term]
    rules: Rules
    ruleset: str
    size: int
    game: Game | None = None
    label: str = ""

    @property
    def people(self) -> int:
        """`size` leaves out a dealer who sits out."""
        return 2 * self.size - dealt_size(self.rules, self.size)

    @property
    def asked(self) -> list[Term]:
        return [self.terms[at] for at in asked_clause(self.terms)]

    def has(self, *concepts: str) -> bool:
        return any(term.means(*concepts) for term in self.terms)

    def asks(self, *concepts: str) -> bool:
        return any(term.means(*concepts) for term in self.asked)

    def all(self, *concepts: str) -> list[Term]:
        return [term for term in self.terms if term.means(*concepts)]

    def nearest(self, *concepts: str) -> list[Term]:
        """Such terms in the clause asked or, failing that, anywhere."""
        return [term for term in self.asked if term.means(*concepts)] or self.all(*concepts)

    def following(self, first: Sequence[str], then: Sequence[str], reach: int = 1) -> list[Term]:
        """The terms of the second kind that come within reach after one of the first."""
        marks = [at for at, term in enumerate(self.terms) if term.means(*first)]
        near = (term for at, term in enumerate(self.terms) if any(0 < at - mark <= reach for mark in marks))
        return [term for term in near if term.means(*then)]

    @property
    def cards(self) -> list[Card]:
        return list(dict.fromkeys(term.card for term in self.terms if term.card))

    @property
    def numbers(self) -> list[int]:
        """The numbers put to us, leaving out those that count players or hearts or name a hand."""
        said = self.nearest("figure")
        # "One" is as often a pronoun as a number.
        return [term.number or 0 for term in [term for term in said if term.text != "one"] or said]

    @property
    def size_named(self) -> int | None:
        return next((term.number for term in self.nearest("size")), None)

    @property
    def hand_named(self) -> int | None:
        return next((term.number for term in self.nearest("handno")), None)


def is_the_number(scene: Scene, value: int) -> bool | None:
    if not (said := scene.numbers):
        return value == 1 if scene.has("point") and scene.has("each", "heart") else None
    # In "is it 26 and not 13" the first number is put to us, and in "the queen is 10, so is a moon 23" the last.
    number = (
        said[0] if scene.following(["figure"], ["not", "and", "or", "replace", "than", "with", "for"]) else said[-1]
    )
    if scene.asks("more", "over", "less", "under") and scene.following(["more", "over", "less", "under"], ["figure"]):
        return value > number if scene.asks("more", "over") else value < number
    # "Minus ten", "ten off" and "-10" are one number.
    return number in (value, -value) if value < 0 and not scene.asks("add") else number == value


def _role(earlier: Term, before: Term, term: Term, after: Term) -> str:
    """What a number counts."""
    number = term.number or 0
    if term.means("ordinal"):
        return (
            "size"
            if after.means("player", "join") and number > 2
            else "handno"
            if after.means("hand", "pass", "deal")
            else ""
        )
    if after.means("player", "ofus", "handed") and number > 1 and not (before.means("other") or earlier.means("tie")):
        return "size"
    if 3 <= number <= 12 and not term.means("thenumber") and not after.means(*_COUNTED):
        gathered = (
            before.means("with", "for", "tableof", "down", "there")
            or after.means("toomany", "tonight")
            or after.text == "playing"
        )
        if (
            gathered
            or (earlier.means("me", "can") and before.means("be", "play"))
            or (before.means("can") and after.means("play"))
        ):
            return "size"
    if before.means("hand") and not before.means("anyhand") and not after.means(*_COUNTED) and 0 < number < 26:
        return "handno"
    if after.means("heart") and not after.card:
        return "count"
    pronoun = term.text == "one" and before.means(
        "bad", "good", "it", "what", "high", "low", "last", "other", "same", "now"
    )
    return "" if pronoun or before.means("other") or term.means("size") else "figure"


def scene_of(text: str, game: Game, in_play: bool) -> Scene:
    """'In Black Maria...' leaves the game aside, unless that is what is being played."""
    terms = terms_of(text, lexicon(), game.roster.players, toml_names(home("rulesets")))
    scene = Scene(terms, game.rules, game.position.ruleset, game.position.size, game if in_play else None)
    named = next((term.name for term in scene.all("ruleset")), None)
    # "On the computer you can't; can you here?" and "is it the same as standard?" are about tonight.
    if scene.following(["ruleset"], ["thisgame"], 99) and scene.following(["ruleset"], ["pause", "but"], 99):
        named = None
    if named == "standard" and scene.following(["same", "different", "than"], ["ruleset"], 3):
        named = None
    if named and (named not in scene.ruleset.split(",") or (named == "standard" and game.rules != STANDARD)):
        scene = under(scene, named)
    return scene._replace(terms=with_tonights_cards(terms, scene.rules))


def compared(text: str, scene: Scene) -> list[str]:
    """The two rulesets that a question sets side by side, if it does. There, "spot" alone is one."""
    found = {term.name: term.text for term in scene.all("ruleset")}
    if not (
        scene.has("different") or (found and (scene.has("same", "than") or scene.following(["or"], ["ruleset"], 2)))
    ):
        return []
    bare = {"spot", "family", "original", "standard", *["kitty", "sun"] * bool(found)} - {
        *" ".join(found.values()).split()
    }
    words = [word for word in words_of(text) if word != "the"]
    found |= {word: word for before, word in pairwise(words) if word in bare and before in _JOINING}
    return list(found) if len(found) == 2 else []


def with_roles(scene: Scene) -> Scene:
    """Each number marked with what it counts, for the claims that look at them."""
    places = zip([NOTHING, NOTHING, *scene.terms], around(scene.terms), strict=False)
    return scene._replace(
        terms=[
            each[1] if each[1].number is None else each[1].meaning(_role(earlier, *each)) for earlier, each in places
        ]
    )


def under(scene: Scene, ruleset: str) -> Scene:
    rules, name = load_rules(ruleset)
    people = usual_size(rules) if contradiction(rules, scene.people) else scene.people
    return Scene(scene.terms, rules, name, dealt_size(rules, people), label=f"In {name}")


def at_named_table(scene: Scene) -> Scene:
    """'With five of us...'. A table that these rules cannot seat is given rules that can."""
    size = scene.size_named
    if size is None or size == scene.people:
        return scene
    if not contradiction(scene.rules, size):
        label = f"{scene.label}, with" if scene.label else "With"
        return scene._replace(size=dealt_size(scene.rules, size), game=None, label=f"{label} {size} players")
    if not (fitting := rulesets_for(size)):
        return scene
    other = min(fitting, key=lambda ruleset: (ruleset.name != "standard", ruleset.own))
    label = f"These rules do not seat {size}. In {other.name}, with {size} players"
    return Scene(scene.terms, layered(STANDARD, other.table), other.name, size, label=label)
