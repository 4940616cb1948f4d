"""A told hand, cut into clauses by the grammar in data/hands.toml: 'Ann got the queen and 3', 'rest to Dan'."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from hearts_cli.cards import HEARTS, QUEEN, Card
from hearts_cli.language.phrases import Term, phrasebook, terms_of
from hearts_cli.language.spelling import data, plain
from hearts_cli.language.tokens import Kind, Token, tokens_of

OWNERS = ("name", "me", "he", "others")
ITEMS = (
    "number",
    "card",
    "hearts",
    "allhearts",
    "nohearts",
    "heartsleft",
    "rest",
    "moon",
    "sun",
    "nothing",
    "notricks",
)
_MOST_TERMS, _LONGEST_CLAUSE, _MOST_PARSES = 150, 40, 4
_PAUSES = ("comma", "and")
_AS_CARD = Token(Kind.RANK, "", "")


class Clause(NamedTuple):
    kind: str
    terms: Sequence[Term]

    def having(self, *roles: str) -> list[Term]:
        return [term for term in self.terms if term.role in roles]


@cache
def _letter(role: str) -> str:
    roles = [*data("hands")["phrases"], "name", "number", "card"]
    return chr(0x100 + roles.index(role)) if role in roles else "?"


def spelt(terms: Sequence[Term]) -> str:
    """A letter for each term's role, for a `pattern` to match."""
    return "".join(_letter(term.role) for term in terms)


@cache
def pattern(roles: str) -> re.Pattern[str]:
    while re.search("[A-Z]", roles):
        roles = re.sub("[A-Z]+", lambda part: str(data("hands")["parts"][part[0]]), roles)
    return re.compile(re.sub("[a-z]+", lambda role: _letter(role[0]), roles), re.VERBOSE)


def wordings(line: str, players: Sequence[str], *, answer: bool = False) -> Iterator[list[Term]]:
    """The line's terms, likeliest first: Jack is the player before he is the card.

    As an `answer` to who took what is left, a name is enough.
    """
    book = phrasebook("hands")
    tokens = tokens_of(line, players, book.words)
    initials = any(token.name and len(token.text) == 1 for token in tokens)
    ways = [[token] for token in tokens]
    for at in [at for at, token in enumerate(tokens) if token.other][:3]:
        token, other = tokens[at], tokens[at].other or tokens[at]
        if initials or len(token.text) > 1:
            ways[at] = [other, token] if initials and other.name and len(token.text) == 1 else [token, other]
    for chosen in product(*ways):
        terms = _tidied(terms_of(chosen, book.phrases))
        bare = answer and pattern("(is|to)? name (verb|comma)*").fullmatch(spelt(terms))
        yield [*(term for term in terms if term.name), Term(("rest",), [_AS_CARD])] if bare else terms


def _tidied(terms: list[Term]) -> list[Term]:
    """Without the words that say nothing, and with the roles that only their neighbours settle."""
    kept: list[Term] = []
    edge = Term(("edge",), [_AS_CARD])
    for before, term, after in zip([edge, *terms], terms, [*terms[1:], edge], strict=False):
        first, last = term.tokens[0], kept[-1].role if kept else "edge"
        if _may_be_a_stranger(term) and before.role != "name":
            kept.append(term._replace(roles=("strange",)))
        elif after.role == "hearts" and first.word in ("a", "another", "last", "final", "other", "single"):
            kept += [] if last == "number" else [Term(("number",), [first._replace(number=1)])]
        elif term.role == "rest" and after.role == "number" and term.tokens[-1].word in ("remaining", "leftover"):
            continue
        elif (
            term.role == "number" and before.tokens[-1].word == "other" and after.role in ("verb", "nothing", "number")
        ):
            kept.append(term._replace(roles=("others",)))
        elif term.role == "nobodyelse":
            kept += [term._replace(roles=("others",)), Term(("nothing",), [_AS_CARD])]
        elif term.role == "number" and before.tokens[-1].word == "the" and after.role not in ("hearts", "points"):
            kept.append(term._replace(roles=("number", "rank")))
        elif term.role == "dash" and first.glued and last == after.role == "number":
            kept.append(term._replace(roles=("comma",)))
        elif not (
            term.role == "skip"
            or (not kept and term.role in ("opener", "is", "dash", *_PAUSES) and after.role != "number")
        ):
            kept += [] if term.role == "opener" and not kept else [term]
    return kept


def _may_be_a_stranger(term: Term) -> bool:
    """Theo and Andy are one slip from 'the' and 'and', and their points must not fall to the player before them."""
    text, word = plain(term.tokens[0].text), term.tokens[0].word
    mended = term.tokens[0].kind is Kind.WORD and text not in data("english")["short"] and text.isalpha()
    return (
        mended
        and len(term.tokens) == 1
        and set(text) != set(word)
        and 2 < len(text) < 6
        and term.role not in ("hearts", "moon", "rest", "points")
    )


def parses(terms: Sequence[Term]) -> list[list[Clause]]:
    """The ways to cut the terms into clauses that best follow the pauses."""
    letters = spelt(terms[:_MOST_TERMS])
    grammar = [(kind, pattern(roles)) for kind, roles in data("hands")["clauses"].items()]
    best: dict[int, tuple[int, list[list[Clause]]]] = {0: (0, [[]])}

    def reach(end: int, cost: int, found: list[list[Clause]]) -> None:
        least, others = best.get(end, (cost, []))
        if cost <= least:
            best[end] = cost, ([*others, *found] if cost == least else found)[:_MOST_PARSES]

    for start in range(len(letters)):
        if start not in best:
            continue
        cost, so_far = best[start]
        if terms[start].role in _PAUSES:
            reach(start + 1, cost, so_far)
        for end, (kind, shape) in product(range(start + 1, min(len(letters), start + _LONGEST_CLAUSE) + 1), grammar):
            if shape.fullmatch(letters, start, end):
                clause = Clause(kind, terms[start:end])
                run_on = end < len(letters) and terms[end].role not in _PAUSES
                reach(end, cost + _strain(clause) + run_on, [[*each, clause] for each in so_far])
    return best.get(len(terms), (0, []))[1]


def _strain(clause: Clause) -> int:
    """How unusual the clause is. Entries in seat order are the last resort: they say nothing of whose they are."""
    letters, owners = spelt(clause.terms), len(clause.having(*OWNERS))
    bare = len(pattern("number (?!hearts)").findall(letters))
    pauses = len(pattern("(?<!name) comma | comma (?!and? name)").findall(letters))
    strain = 0 if bare == owners > 1 else 2 * pauses + 3 * max(0, bare - 1)
    strain += 2 * (owners > 1 and not clause.having("and", "each"))
    if clause.kind in ("took", "given"):
        strain += len(pattern("card charged").findall(letters)) + 3 * len(pattern("moon .* number").findall(letters))
    return {"seats": 100, "heading": 3}.get(clause.kind, strain)


def suits_shared(terms: Sequence[Term], *, queen_placed: bool) -> list[Term]:
    """In 'the 3, jack and king of hearts' all three are hearts. The queen is the Q♠ unless someone else has that."""
    shared, suit = list(terms), ""
    for at in reversed(range(len(terms))):
        term, token = terms[at], terms[at].tokens[0]
        if token.card:
            suit = token.card.suit if token.card.suit == HEARTS and " " in token.text else ""
        elif suit and term.role in ("card", "number") and 2 <= term.number <= (14 if term.role == "card" else 10):
            after_jack = any(each.role == "card" and each.number == QUEEN.rank - 1 for each in terms[:at])
            if term.number != QUEEN.rank or queen_placed or after_jack:
                shared[at] = Term(
                    ("card",), [token._replace(kind=Kind.CARD, card=Card(suit, term.number), number=None)]
                )
        elif term.role not in (*_PAUSES, "plus"):
            suit = ""
    return shared
