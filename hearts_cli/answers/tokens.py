"""Text to tokens: each a word or phrase with its concepts, and any card, number or player that it names."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from hearts_cli.answers.spelling import corrected, forms
from hearts_cli.answers.vocabulary import vocabulary
from hearts_cli.cards import HEARTS, QUEEN, SPADES, Card, find_card

SUITS = {"club": "C", "diamond": "D", "heart": "H", "spade": "S"}
_FACES = {"jack": 11, "queen": 12, "king": 13, "ace": 14}
_PIPS = ("deuce", "two", "nine", "ten")
_SYMBOLS = {"♣♧": "clubs", "♦♢": "diamonds", "♥♡❤": "hearts", "♠♤": "spades"}
_SUIT_WORDS = {ord(symbol): f" of {name} " for symbols, name in _SYMBOLS.items() for symbol in symbols}
_PUNCTUATION = str.maketrans({"−": "-", "&": " and ", "+": " plus "} | dict.fromkeys("'’‘`\ufe0e\ufe0f"))
_WORD = re.compile(r"(?<!\w)-\d+|\w+|[,.;:?!]")
_TABLE_SIZE = re.compile(r"\b(\d\d?)p(?:pl)?\b", re.IGNORECASE)
_BREAKS = frozenset(",.;:?!")
# Past this many strange words the text is no question about Hearts, and correcting them only costs time.
_MOST_CORRECTIONS = 12
_LONGEST_PHRASE = 6


class Token(NamedTuple):
    """A word that is not known has the one concept `strange`; punctuation has `pause`."""

    concepts: frozenset[str]
    text: str = ""
    card: Card | None = None
    number: int | None = None
    name: str | None = None

    @property
    def suit(self) -> str | None:
        return self.card.suit if self.card else next((SUITS[each] for each in self.concepts if each in SUITS), None)

    @property
    def rank(self) -> int | None:
        face = next((_FACES[each] for each in self.concepts if each in _FACES), None)
        return self.card.rank if self.card else face or self.number

    def means(self, *concepts: str) -> bool:
        return not self.concepts.isdisjoint(concepts)

    def meaning(self, *concepts: str) -> "Token":
        return self._replace(concepts=self.concepts.union(concepts))


def words_of(text: str) -> list[str]:
    text = unicodedata.normalize("NFKC", text.translate(_PUNCTUATION)).translate(_SUIT_WORDS)
    text = _TABLE_SIZE.sub(r"\1 players", text)
    # In lower case these three cards are English words.
    codes = {} if text.isupper() else {"AS": "ace of spades", "AH": "ace of hearts", "AD": "ace of diamonds"}
    return [part for word in _WORD.findall(text) for part in codes.get(word, word.casefold()).split()]


def tokens_of(text: str, players: Sequence[str] = (), rulesets: Sequence[str] = ()) -> list[Token]:
    """`rulesets` are the user's own; the bundled ones are in the vocabulary."""
    known = vocabulary()
    words = words_of(text)
    names = {tuple(words_of(name)): name for name in players}
    # A first name will do, where only one player has it.
    firsts = [parts[:1] for parts in names]
    names |= {parts[:1]: name for parts, name in names.items() if firsts.count(parts[:1]) == 1}
    own = {tuple(words_of(name.replace("_", " "))): name for name in rulesets}
    named = {word + ending for parts in (*names, *own) for word in parts for ending in ("", "s")}
    strange = [word for word in dict.fromkeys(words) if word not in named and not forms(word, known.words)]
    mended = {word: corrected(word) or word for word in strange[:_MOST_CORRECTIONS]}
    words = [mended.get(word, word) for word in words]
    tokens: list[Token] = []
    at = 0
    while at < len(words):
        length, token = _phrase(words, at)
        if (found := _named(words, at, names)) and found[0] >= length and _is_name(words, at, token):
            length, token = found[0], Token(frozenset({"name", "someone"}), words[at], name=found[1])
        elif (found := _named(words, at, own)) and found[0] >= length and (found[0] > 1 or token.means("strange")):
            length, token = found[0], Token(frozenset({"ruleset"}), words[at], name=found[1])
        # "Do we draw, like in rummy?" and "13, like on the computer?" are about tonight's game.
        if not (token.means("othergame", "ruleset") and "like" in words[max(2, at - 3) : at]):
            tokens.append(token)
        at += length
    kept = [token for token in _with_cards(tokens) if token.concepts - {"of", "article"}]
    return _with_low_spades(_with_shared_suits(kept))


def _named(words: Sequence[str], at: int, names: Mapping[tuple[str, ...], str]) -> tuple[int, str] | None:
    for parts in sorted(filter(None, names), key=len, reverse=True):
        here = tuple(words[at : at + len(parts)])
        if here == parts or (here not in names and here == (*parts[:-1], f"{parts[-1]}s")):
            return len(parts), names[parts]
    return None


def _is_name(words: Sequence[str], at: int, token: Token) -> bool:
    """With Jack and Will at the table, 'the jack' is still a card and 'will I' a question."""
    before, after = words[at - 1] if at else "", "".join(words[at + 1 : at + 2])
    if token.means("strange"):
        return True
    asks = token.means("aux") and (not at or after in ("i", "we", "it", "you"))
    return len(words[at]) > 1 and before not in ("the", "a") and after != "of" and not asks


def _phrase(words: Sequence[str], at: int) -> tuple[int, Token]:
    """The longest phrase that starts here, and how many words it takes."""
    known, word = vocabulary(), words[at]
    if word in _BREAKS:
        return 1, Token(frozenset({"pause"}), word)
    found = None
    starts = [""]
    for end in range(at, min(at + _LONGEST_PHRASE, len(words))):
        starts = [f"{start} {form}".lstrip() for start in starts for form in forms(words[end], known.words)]
        if whole := [known.phrases[phrase] for phrase in starts if phrase in known.phrases]:
            found = end + 1 - at, [concept for concepts in whole for concept in concepts]
    if found:
        # "What's the deal with..." is a phrase, and still a question.
        first = known.phrases.get(word, ())
        asking = [concept for concept in first if concept in ("wh", "what")] if "wh" in first else []
        return found[0], _token([*found[1], *asking], " ".join(words[at : at + found[0]]))
    if word.removeprefix("-").isdecimal():
        return 1, _token([f"number:{word[:9]}"], word)
    if nth := re.fullmatch(r"(\d{1,4})(?:st|nd|rd|th)", word):
        return 1, _token([f"number:{nth[1]}", "ordinal"], word)
    if re.fullmatch(r"\d\d?s", word) and words[at + 1 : at + 2] == ["of"]:
        return 1, _token([f"number:{word[:-1]}"], word)
    if word[-1] in "cdhs" and word not in known.words and (card := find_card(word)):
        return 1, _card_token(card, word)
    return 1, Token(frozenset(() if forms(word, known.words) else {"strange"}), word)


def _token(concepts: Sequence[str], text: str) -> Token:
    values = dict(concept.split(":") for concept in concepts if ":" in concept)
    plain = frozenset(concept.partition(":")[0] for concept in concepts if not concept.startswith("card:"))
    if card := find_card(values.get("card", "")):
        token = _card_token(card, text)
        return token._replace(concepts=token.concepts | plain, name=values.get("ruleset"))
    number = int(values["number"]) if "number" in values else None
    if number is not None:
        plain |= {f"n{number}"}
    return Token(plain, text, None, number, values.get("ruleset"))


def _card_token(card: Card, text: str, *more: str) -> Token:
    return Token(frozenset({"onecard", card.code, *more, *(["nine"] if card.rank == 9 else [])}), text, card)


def _with_cards(tokens: Sequence[Token]) -> list[Token]:
    """'queen of spades' and 'spade queen' become one token. So does 'the queen': there is only one that matters."""
    merged: list[Token] = []
    at = 0
    padded = [*tokens, Token(frozenset()), Token(frozenset())]
    while at < len(tokens):
        token, second, third = padded[at : at + 3]
        rank = 14 if token.text == "a" else None if token.card else token.rank
        rank = 2 if token.text == "deuce" else rank
        face = token.means(*_FACES)
        length = 1
        if rank and 2 <= rank <= (10 if token.number else 14) and second.means("of") and third.means(*SUITS):
            length, token = 3, _card_token(Card(third.suit or "", rank), token.text)
        elif rank and face and second.means(*SUITS):
            length, token = 2, _card_token(Card(second.suit or "", rank), token.text)
        elif token.text in SUITS and (second.means(*_FACES) or second.text in _PIPS) and not third.means("of", "point"):
            length, token = 2, _card_token(Card(SUITS[token.text], second.rank or 0), second.text)
        elif token.means("queen") and not (token.text.endswith("s") and merged and merged[-1].means("other", "all")):
            token = _card_token(QUEEN, token.text, "face", "queen")
        elif token.number and at and tokens[at - 1].means("article"):
            token = token.meaning("thenumber", *["nine"] * (token.number == 9))
        elif face:
            token = token.meaning("face")
        elif token.means(*SUITS):
            token = token.meaning("onesuit")
        merged.append(token)
        at += length
    return merged


def _with_shared_suits(tokens: list[Token]) -> list[Token]:
    """In 'the ace, king and 9 of hearts' all three are hearts. 'The jack' is left for tonight's rules to place."""
    for at in range(len(tokens) - 1, 0, -1):
        joined = at > 1 and tokens[at - 1].text in ("and", ",")
        card, place = tokens[at].card, at - 1 - joined
        before = tokens[place]
        if not card or tokens[at].means("face") or not before.rank:
            continue
        # Hearts are listed upwards, as in "the 3, 8, jack and queen of hearts".
        rising = card.suit == HEARTS and 2 <= before.rank < card.rank and not before.means("ordinal")
        after_jack = place > 0 and tokens[place - 1].rank == 11
        if before.card:
            shares = rising and before.means("face") and after_jack
        elif before.means("face"):
            shares = before.rank != 11 or rising
        else:
            shares = before.rank <= 10 and (rising or (joined and before.means("thenumber") and before.rank > 1))
        if shares:
            tokens[place] = _card_token(Card(card.suit, before.rank), before.text)
    return tokens


def _with_low_spades(tokens: list[Token]) -> list[Token]:
    """'I have the queen and the 3' speaks of spades, and so does 'the 3' anywhere else in the question."""
    if any(token.means("heart", "point") for token in tokens):
        return tokens
    spades = {
        third.number: Card(SPADES, third.number or 0)
        for first, second, third in zip(tokens, tokens[1:], tokens[2:], strict=False)
        if first.card == QUEEN and second.text == "and" and third.means("thenumber") and third.number in range(2, 10)
    }
    return [
        _card_token(spades[token.number], token.text) if token.means("thenumber") and token.number in spades else token
        for token in tokens
    ]
