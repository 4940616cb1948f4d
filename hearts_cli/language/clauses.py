"""A told hand, cut into clauses by the grammar in data/hands.toml: 'Ann got the queen and 3', 'rest to Dan'."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise, product
from typing import NamedTuple

from hearts_cli.cards import HEARTS, QUEEN, Card
from hearts_cli.errors import OverLimit
from hearts_cli.language.phrases import Term, phrasebook, terms_of
from hearts_cli.language.spelling import data, plain
from hearts_cli.language.tokens import Kind, Token, tokens_of

OWNERS = ("name", "me", "he", "others")
ITEMS = tuple(re.findall("[a-z]+", data("hands")["parts"]["TAKEN"]))
_MOST_TERMS, _LONGEST_CLAUSE, _MOST_PARSES = 80, 32, 4
_PAUSES = ("comma", "and", "stop")


class Clause(NamedTuple):
    kind: str
    terms: Sequence[Term]

    def having(self, *roles: str) -> list[Term]:
        return [term for term in self.terms if term.role in roles]


@cache
def _letter(role: str) -> str:
    roles = [*data("hands")["phrases"], *data("english")["phrases"], "name", "number", "card", "stop", "spared"]
    return chr(0x100 + roles.index(role)) if role in roles else "_"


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
        yield [*(term for term in terms if term.name), terms[0].as_a("rest")] if bare else terms


def _tidied(terms: list[Term]) -> list[Term]:
    """With the roles that only their neighbours settle, and without the words that say nothing."""
    for at, (before, term) in enumerate(pairwise([*terms[:1], *terms])):
        if _may_be_a_stranger(term) and not (at and before.name):
            terms[at] = term.as_a("strange")
        elif term.role == "strange" and unicodedata.category(term.tokens[0].text[:1] or " ") in ("So", "Sk", "Cf"):
            terms[at] = term.as_a("skip")  # An emoji.
        elif at and term.name and term.name == before.name and term.tokens[0].text != before.tokens[0].text:
            terms[at] = term.as_a("skip")  # Auntie Bea, for Aunt Bea.
        elif term.role == "dash" and term.tokens[0].glued and before.role == "number":
            terms[at] = term.as_a("comma")
    return recast(terms, "neighbours")


def recast(terms: Sequence[Term], table: str) -> list[Term]:
    """The terms after each rewriting in one table of hands.toml."""
    terms = list(terms)
    for context, roles in data("hands")[table].items():
        for match in reversed(list(pattern(context).finditer(spelt(terms)))):
            tokens = [token for term in terms[match.start() : match.end()] for token in term.tokens]
            terms[match.start() : match.end()] = [
                _as_role(role, tokens, terms[: match.start()]) for role in roles.split()
            ]
    return terms


def _as_role(role: str, tokens: list[Token], earlier: Sequence[Term]) -> Term:
    if role.isdigit():
        return Term(("number",), [tokens[0]._replace(number=int(role))])
    if role == "queen":
        return Term(("card",), [tokens[0]._replace(kind=Kind.CARD, card=QUEEN, number=None)])
    if role == "same":
        told = pattern("name (verb|is)* number (hearts|points)? (comma|and)* (name (verb|is)*)? $").search(
            spelt(earlier)
        )
        numbers = [term for term in earlier if term.role == "number"]
        return numbers[-1] if told else Term(("strange",), tokens)
    return Term(("number", role) if role == "rank" else (role,), tokens[::-1] if role == "rank" else tokens)


def _may_be_a_stranger(term: Term) -> bool:
    """Theo and Andy are one slip from 'the' and 'and', and their points must not fall to the player before them."""
    (token, *more), text = term.tokens, plain(term.tokens[0].text)
    mended = token.kind is Kind.WORD and text.isalpha() and text not in data("english")["short"] and not more
    return mended and 2 < len(text) < 6 and set(text) != set(token.word) and term.role not in (*ITEMS, "points")


def parses(terms: Sequence[Term]) -> list[list[Clause]]:
    """The ways to cut the terms into clauses that best follow the pauses."""
    if len(terms) > _MOST_TERMS:
        raise OverLimit("That is too long for one hand. Say it more briefly.")
    letters = spelt(terms)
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
        ends, starting = range(start + 1, min(len(letters), start + _LONGEST_CLAUSE) + 1), letters[start:]
        for end, (kind, shape) in product(ends, [each for each in grammar if each[1].match(starting)]):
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
        strain += 200 * (bare > max(2, owners) and clause.kind == "given" and not clause.having("plus", "and"))
    return {"seats": 100, "allround": 1, "heading": 0 if clause.having("is", "dash") else 3}.get(clause.kind, strain)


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
                card = token._replace(kind=Kind.CARD, card=Card(suit, term.number), number=None)
                shared[at] = Term(("card",), [card])
        elif term.role not in (*_PAUSES, "plus"):
            suit = ""
    return shared
