"""An instruction's words, matched in any order to the forms in data/instructions.toml."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from hearts_cli.language.phrases import Term
from hearts_cli.language.spelling import data

# A slot takes one term of these kinds, and no more. Any other word of a form may be said twice.
COUNTED = frozenset({"number", "negative", "card", "name", "new", "hand", "lasthand", "not", "way", "ruleset", "gone"})
_PAUSES = {"comma", "and"}
_ASIDES = ("fromnow", "wholegame", "fromhand", "houserule", "formerly")


class Form(NamedTuple):
    meaning: str
    needed: Sequence[frozenset[str]]
    optional: Sequence[frozenset[str]]
    repeatable: frozenset[str]


class Order(NamedTuple):
    """A form's meaning, with the terms that filled its slots, in the order said."""

    meaning: str
    terms: Sequence[Term]

    def having(self, *roles: str) -> list[Term]:
        return [term for term in self.terms if set(roles) & set(term.roles)]


@cache
def _forms() -> list[Form]:
    forms = []
    tables: Mapping[str, str] = data("instructions")["table"] | data("instructions")["rules"]
    for meaning, wordings in tables.items():
        for wording in wordings.replace("\n", " ").split(", "):
            slots = [(frozenset(slot.rstrip("?+").split("/")), slot[-1]) for slot in wording.split()]
            again = [words if mark == "+" else words - COUNTED for words, mark in slots]
            needed, optional = ([words for words, mark in slots if (mark == "?") == way] for way in (False, True))
            forms.append(
                Form(meaning, needed, optional, frozenset({"skip", "opener", *_ASIDES, *_PAUSES}).union(*again))
            )
    return forms


def _filled(form: Form, terms: Sequence[Term]) -> Order | None:
    left = list(terms)
    # In "hearts are fine but not the queen" the order of the words matters.
    contrast = any(term.tokens[0].word in ("but", "except") for term in terms)
    if contrast and sum(not {"card", "hearts"}.isdisjoint(term.roles) for term in terms) > 1:
        return None
    for place, slot in enumerate((*form.needed, *form.optional)):
        found = next((at for at, term in enumerate(left) if not slot.isdisjoint(term.roles)), None)
        if found is not None:
            del left[found]
        elif place < len(form.needed):
            return None
    return None if any(form.repeatable.isdisjoint(term.roles) for term in left) else Order(form.meaning, terms)


def orders(terms: Sequence[Term]) -> list[Order]:
    """The terms as one order, or as several with pauses between them. None at all, unless every word is used."""
    said = {role for term in terms for role in term.roles}
    forms = [form for form in _forms() if all(slot & said for slot in form.needed)]

    def ways(start: int) -> Iterator[list[Order]]:
        pauses = [at for at in range(start + 1, len(terms) - 1) if _PAUSES & set(terms[at].roles)]
        # A pause inside one order must not carry a "not" over to the wrong rule, so the shortest come first.
        for end in (*pauses, len(terms)):
            order = next(filter(None, (_filled(form, terms[start:end]) for form in forms)), None)
            if order and (end == len(terms) or rest(end + 1)):
                yield [order, *rest(end + 1)]

    @cache
    def rest(start: int) -> list[Order]:
        return next(ways(start), [])

    return rest(0)
