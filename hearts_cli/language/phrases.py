"""Tokens to terms: the longest phrase that a phrasebook in data/ knows, with the roles that it may play."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from hearts_cli.language.spelling import data, english, expanded
from hearts_cli.language.tokens import Kind, Token, typed

_LONGEST = 7
_VALUES = {Kind.NAME: "name", Kind.NUMBER: "number", Kind.CARD: "card", Kind.RANK: "card"}


class Term(NamedTuple):
    """The first role is the likeliest. An unknown word has the one role `strange`."""

    roles: tuple[str, ...]
    tokens: Sequence[Token]

    @property
    def role(self) -> str:
        return self.roles[0]

    @property
    def number(self) -> int:
        return next((token.number for token in self.tokens if token.number is not None), 0)

    @property
    def name(self) -> str:
        return self.tokens[0].name or ""

    def as_a(self, *roles: str) -> "Term":
        return self._replace(roles=roles)


class Phrasebook(NamedTuple):
    phrases: Mapping[str, tuple[str, ...]]
    words: frozenset[str]


@cache
def phrasebook(name: str) -> Phrasebook:
    """In a list of phrases, 'swap, hand/round #' is swap, and hand or round before any number or ordinal."""
    phrases: dict[str, tuple[str, ...]] = {}
    for table in (data(name)["phrases"], data("english")["phrases"]):
        for role, entry in table.items():
            for phrase in expanded(entry):
                phrases[phrase] = (*phrases.get(phrase, ()), role)
    return Phrasebook(phrases, frozenset(word for word in " ".join(phrases).split() if word.isalpha()))


def terms_of(tokens: Sequence[Token], phrases: Mapping[str, tuple[str, ...]]) -> list[Term]:
    exact = ["comma" if token.word in (",", "/") else token.word or "@" for token in tokens]
    loose = [{Kind.NUMBER: "#", Kind.ORDINAL: "#th"}.get(token.kind, exact[at]) for at, token in enumerate(tokens)]
    terms, at = [], 0
    while at < len(tokens):
        ends = range(min(len(tokens), at + _LONGEST), at, -1)
        found = ((end, phrases.get(" ".join(exact[at:end])) or phrases.get(" ".join(loose[at:end]))) for end in ends)
        end, roles = next((each for each in found if each[1]), (at + 1, None))
        terms.append(Term(roles or (_VALUES.get(tokens[at].kind, "strange"),), tokens[at:end]))
        at = end
    return terms


def as_typed(terms: Iterable[Term]) -> str:
    return typed([token for term in terms for token in term.tokens])


def is_question(tokens: Sequence[Token]) -> bool:
    """By its mark, its first word, or a verb before its subject: 'did Dan shoot', 'was that a moon'."""
    words = [token.word for token in tokens]
    opens = True
    for at, (word, *after) in enumerate(words[at : at + 3] for at in range(len(words))):
        subject = next((each for each in after if each != "not"), None)
        commands = word in ("do", "can") and after[:1] == ["not"] and subject != ""
        inverted = subject in english("pronouns") and not (at and tokens[at - 1].name)
        # "If you land on 100, ..." states a rule, where "if Ann ..." supposes.
        general = word in ("if", "when") and subject in ("you", "someone", "somebody", "anyone", "there", "a")
        if word in ("?", "¿") or (opens and word in english("question_words") and not general):
            return True
        if word in english("auxiliaries") and (inverted or (opens and not commands)):
            return True
        opens = opens and (tokens[at].kind is Kind.MARK or word in english("openers"))
    return False
