"""A question as terms: each a word or phrase with its concepts, and any card, number, player or ruleset it names."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from hearts_cli.cards import CLUBS, DIAMONDS, HEARTS, JACK, QUEEN, SPADES, Card, find_card
from hearts_cli.language.lexicon import Lexicon
from hearts_cli.rules.record import Rules

SUITS = {"club": CLUBS, "diamond": DIAMONDS, "heart": HEARTS, "spade": SPADES}
FACES = {"jack": 11, "queen": 12, "king": 13, "ace": 14}
_SYMBOLS = {"♣♧": "clubs", "♦♢": "diamonds", "♥♡❤": "hearts", "♠♤": "spades"}
_SUIT_WORDS = {ord(symbol): f" of {name} " for symbols, name in _SYMBOLS.items() for symbol in symbols}
_PUNCTUATION = str.maketrans({"−": "-", "&": " and ", "+": " plus "} | dict.fromkeys("'’‘`\ufe0e\ufe0f"))
_WORD = re.compile(r"(?<!\w)-\d+|\w+|[,.;:?!]")
_TABLE_SIZE = re.compile(r"\b(\d\d?)p(?:pl)?\b", re.IGNORECASE)
# Past this many strange words the text is no question about Hearts, and mending them only costs time.
_MOST_SLIPS = 12
_LONGEST_PHRASE = 6


class Term(NamedTuple):
    """A word that is not known has the one concept `strange`; punctuation has `pause`."""

    concepts: frozenset[str] = frozenset()
    text: str = ""
    card: Card | None = None
    number: int | None = None
    name: str = ""

    @property
    def suit(self) -> str | None:
        return self.card.suit if self.card else next((SUITS[each] for each in SUITS if each in self.concepts), None)

    @property
    def rank(self) -> int | None:
        face = next((FACES[each] for each in FACES if each in self.concepts), None)
        return self.card.rank if self.card else face or self.number

    def means(self, *concepts: str) -> bool:
        return not self.concepts.isdisjoint(concepts)

    def meaning(self, *concepts: str) -> "Term":
        return self._replace(concepts=self.concepts.union(concepts))

    def as_card(self, card: Card) -> "Term":
        return Term(frozenset({"onecard", card.code}), self.text, card)


NOTHING = Term()


def around(terms: Sequence[Term]) -> Iterable[tuple[Term, Term, Term]]:
    """Each term, between the one before it and the one after."""
    return zip([NOTHING, *terms], terms, [*terms[1:], NOTHING], strict=False)


def words_of(text: str) -> list[str]:
    text = unicodedata.normalize("NFKC", text.translate(_PUNCTUATION)).translate(_SUIT_WORDS)
    text = _TABLE_SIZE.sub(r"\1 players", text)
    # In lower case these three cards are English words.
    codes = {} if text.isupper() else {"AS": "ace of spades", "AH": "ace of hearts", "AD": "ace of diamonds"}
    return [part for word in _WORD.findall(text) for part in codes.get(word, word.casefold()).split()]


def terms_of(text: str, known: Lexicon, players: Sequence[str] = (), rulesets: Sequence[str] = ()) -> list[Term]:
    """`rulesets` are the user's own; the bundled ones are in the lexicon. Words that say nothing are left out."""
    names = {tuple(words_of(name)): name for name in players}
    parts = [(word, name) for whole, name in names.items() for word in whole]
    names = {(word,): name for word, name in parts if [each for each, _ in parts].count(word) == 1} | names
    own = {tuple(words_of(name.replace("_", " "))): name for name in rulesets}
    named = {word + ending for whole in (*names, *own) for word in whole for ending in ("", "s")}
    words = words_of(text)
    strange = [word for word in dict.fromkeys(words) if word not in named and not known.forms(word)]
    mended = {word: known.mended(word) for word in strange[:_MOST_SLIPS]}
    words = [mended.get(word, word) for word in words]
    terms: list[Term] = []
    at = 0
    while at < len(words):
        length, term = _phrase(words, at, known)
        if (found := _named(words, at, names)) and found[0] >= length and _is_name(words, at, term):
            length, term = found[0], Term(frozenset({"name", "someone"}), words[at], name=found[1])
        elif (found := _named(words, at, own)) and found[0] >= length and (found[0] > 1 or term.means("strange")):
            length, term = found[0], Term(frozenset({"ruleset"}), words[at], name=found[1])
        # "Do we draw, like in rummy?" and "13, like on the computer?" are about tonight's game.
        if not (term.means("othergame", "ruleset") and "like" in words[max(2, at - 3) : at]):
            terms.append(term)
        at += length
    return _with_shared_suits([term for term in _with_cards(terms) if term.concepts - {"of", "article"}])


def _named(words: Sequence[str], at: int, names: Mapping[tuple[str, ...], str]) -> tuple[int, str] | None:
    for parts in sorted(filter(None, names), key=len, reverse=True):
        here = tuple(words[at : at + len(parts)])
        if here == parts or (here not in names and here == (*parts[:-1], f"{parts[-1]}s")):
            return len(parts), names[parts]
    return None


def _is_name(words: Sequence[str], at: int, term: Term) -> bool:
    """With Jack and Will at the table, 'the jack' is still a card and 'will I' a question."""
    before, after = words[at - 1] if at else "", "".join(words[at + 1 : at + 2])
    asks = term.means("aux") and (not at or after in ("i", "we", "it", "you"))
    return term.means("strange") or (len(words[at]) > 1 and before not in ("the", "a") and after != "of" and not asks)


def _phrase(words: Sequence[str], at: int, known: Lexicon) -> tuple[int, Term]:
    """The longest phrase that starts here, and how many words it takes."""
    word, length, concepts, starts = words[at], 0, [], [""]
    for end in range(at, min(at + _LONGEST_PHRASE, len(words))):
        starts = [f"{start} {form}".lstrip() for start in starts for form in known.forms(words[end])]
        if whole := [known.phrases[phrase] for phrase in starts if phrase in known.phrases]:
            length, concepts = end + 1 - at, [concept for each in whole for concept in each]
    if length:
        # "What's the deal with..." is a phrase, and still a question.
        asking = ["wh"] if "wh" in known.phrases.get(word, ()) else []
        return length, _term([*concepts, *asking], " ".join(words[at : at + length]))
    if figure := re.fullmatch(r"(-?\d{1,9})(st|nd|rd|th)?", word):
        return 1, _term([f"number:{figure[1]}", *(["ordinal"] if figure[2] else [])], word)
    if word[-1] in "cdhs" and word not in known.words and (card := find_card(word)):
        return 1, Term(text=word).as_card(card)
    return 1, _term(["pause"] if word in ",.;:?!" else [] if known.forms(word) else ["strange"], word)


def _term(concepts: Sequence[str], text: str) -> Term:
    values = dict(concept.split(":") for concept in concepts if ":" in concept)
    plain = {concept.partition(":")[0] for concept in concepts if not concept.startswith("card:")}
    if card := find_card(values.get("card", "")):
        return Term(text=text).as_card(card).meaning(*plain)._replace(name=values.get("ruleset", ""))
    number = int(values["number"]) if "number" in values else None
    return Term(frozenset(plain), text, None, number, values.get("ruleset", ""))


def _with_cards(terms: Sequence[Term]) -> list[Term]:
    """'queen of spades' and 'spade queen' become one term. So does 'the queen': there is only one that matters."""
    merged: list[Term] = []
    at, padded = 0, [*terms, NOTHING, NOTHING]
    while at < len(terms):
        term, second, third = padded[at : at + 3]
        rank = {"a": 14, "deuce": 2}.get(term.text) or (0 if term.card else term.rank) or 0
        length, face, before = 1, term.means(*FACES), terms[at - 1] if at else NOTHING
        if 2 <= rank <= (10 if term.number else 14) and second.means("of") and third.means(*SUITS):
            length, term = 3, term.as_card(Card(third.suit or "", rank))
        elif face and rank and second.means(*SUITS):
            length, term = 2, term.as_card(Card(second.suit or "", rank))
        elif term.text in SUITS and second.means(*FACES) and not third.means("of", "point"):
            length, term = 2, second.as_card(Card(SUITS[term.text], second.rank or 0))
        elif term.means("queen") and not (term.text.endswith("s") and before.means("other", "all")):
            term = term.as_card(QUEEN).meaning("face", "queen")
        elif term.number and before.means("article"):
            term = term.meaning("thenumber")
        elif face or term.means(*SUITS):
            term = term.meaning("face" if face else "onesuit")
        merged.append(term)
        at += length
    return merged


def _with_shared_suits(terms: list[Term]) -> list[Term]:
    """In 'the ace, king and 9 of hearts' all three are hearts. 'The jack' is left for tonight's rules to place."""
    for at in range(len(terms) - 1, 0, -1):
        joined = at > 1 and terms[at - 1].text in ("and", ",")
        card, place = terms[at].card, at - 1 - joined
        before = terms[place]
        if not card or terms[at].means("face") or not before.rank:
            continue
        # Hearts are listed upwards, as in "the 3, 8, jack and queen of hearts".
        rising = card.suit == HEARTS and 2 <= before.rank < card.rank and not before.means("ordinal")
        if before.card:
            shares = rising and before.means("face") and place > 0 and terms[place - 1].rank == 11
        elif before.means("face"):
            shares = before.rank != 11 or rising
        else:
            shares = before.rank <= 10 and (rising or (joined and before.means("thenumber") and before.rank > 1))
        if shares:
            terms[place] = before.as_card(Card(card.suit, before.rank))
    return terms


def with_tonights_cards(terms: Sequence[Term], rules: Rules) -> list[Term]:
    """'The jack' is the one that scores, and 'the doubler' the card that doubles."""
    special = [card for card, points in rules.points.items() if points and card.suit != HEARTS]
    charging = rules.chargeable if any(term.means("charge") for term in terms) else ()
    known = [*charging, *special, *filter(None, [rules.doubler]), JACK]
    cast = []
    for term in terms:
        card = term.card or (rules.doubler if term.means("doubler") else None)
        card = card or next((each for each in known if term.means("face") and each.rank == term.rank), None)
        if card:
            roles = {"bonus": rules.points[card] < 0 or card == JACK, "doubler": card == rules.doubler}
            term = term._replace(card=card).meaning("onecard", card.code, *(role for role in roles if roles[role]))
        cast.append(term)
    return cast
