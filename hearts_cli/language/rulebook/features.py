"""A question as the classifier sees it: a row of places, each with a few named features."""

import re
from collections.abc import Sequence

from hearts_cli.language.terms import Term, around, words_of
from hearts_cli.rules.record import Rules, differences

# Of a longer text only the end is read, which is where its question is.
_MOST = 32


def asked_clause(terms: Sequence[Term]) -> range:
    """Where the question proper is: from the last word that opens one, up to any 'if' or pause after it."""
    start, found = 0, False
    for at, (before, term, after) in enumerate(around(terms)):
        opening = before.means("pause", "opener", "hearsay") or not at
        inverted = term.means("aux") and not before.means("wh", "or") and bool(after.text)
        if inverted and not opening:
            subject = after.means("subject") or (after.means("onecard", "onesuit", "name") and term.means("do", "can"))
            inverted = subject and not found and not before.means("subject")
        asks = term.means("wh") and (opening or not (found or term.means("if")))
        # A closing "is it?" or "can I?" asks about what came before.
        if (asks or inverted or term.means("istrue")) and (at < len(terms) - 3 or not at or asks):
            start, found = at, not term.means("whatif", "if")
    ends = (at for at in range(start + 3, len(terms)) if terms[at].means("if", "but", "pause"))
    return range(start, next(ends, len(terms)) if found else len(terms))


def _stem(word: str) -> str:
    """Roughly: all that matters is that 'pass', 'passed' and 'passing' meet."""
    return re.sub(r"(?<=\w{3})(ing|ed|es?|(?<!s)s)$", "", word)


def features(text: str, terms: Sequence[Term], rules: Rules) -> list[list[str]]:
    """The terms with their concepts, then one place for the occasion, then the words as typed."""
    places = [
        sorted(term.concepts) if term.name else [*sorted(term.concepts), f"={_stem(term.text)}"] for term in terms
    ]
    asked = asked_clause(terms)
    for at, term in enumerate(terms):
        if term.number is not None:
            places[at].append(f"n{term.number}")
        if at in asked:
            places[at].append("asking" if at == asked.start else "asked")
            places[at] += [f"asked:{each}" for each in ("can", "must", "barred", "not") if term.means(each)]
    # The order of these few words sets a question's sense: "can I not", "can't I", "must I".
    modal = ("barred", "must", "can", "not", "tag", "or")
    shape = [each for at in asked for each in modal if terms[at].means(each) and (each != "not" or at > asked.start)]
    opener = [each for each in ("wh", "aux", "istrue") if terms and terms[asked.start].means(each)]
    occasion = [f"shape:{opener[:1]}{shape[:3]}", *(f"rule:{option}" for option in differences(rules))]
    # What the players are called must make no difference.
    names = {word for term in terms if term.means("name") for word in (term.text, *words_of(term.name))}
    names |= {f"{word}s" for word in names}
    typed = [word for word in words_of(text) if word not in names]
    return [*places[-_MOST:], occasion, *([f"'{_stem(word)}"] for word in typed[-_MOST:])]
