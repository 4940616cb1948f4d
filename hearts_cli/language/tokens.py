"""A line to tokens: words, marks, numbers, cards and players, each with the text it was typed as."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from hearts_cli.cards import HEARTS, QUEEN, SUIT_NAMES, Card, find_card, parse_card
from hearts_cli.errors import MAX_TEXT, OverLimit, within_limit
from hearts_cli.language.spelling import data, english, is_slip, mended, plain
from hearts_cli.rules.record import Rules

_PIECE = re.compile(
    r"""(?<![\d,])\d\d?,\d00(?![\d,])      # 1,000
      | (?<![\d.])\d+\.\d+(?!\.?\d)        # 13.5, which is no score; but 13.5.8.0 is four
      | \d+
      | [^\W\d_]+(?:['’‘`][^\W\d_]+)*
      | [^\s'’‘`"“”_\ufe0e\ufe0f]""",
    re.VERBOSE,
)
_ENDING = re.compile(r"(.+?)(n['’‘`]t|['’‘`](?:s|ll|ve|re|m|d))", re.IGNORECASE)
_ENDINGS = {"nt": "not", "s": "'s", "ll": "will", "ve": "have", "re": "are", "m": "am", "d": "would"}
_SYMBOLS = {"♣♧": "clubs", "♦♢": "diamonds", "♥♡❤": "hearts", "♠♤": "spades", "−–—": "-", "&": "and"}
_SUITS = {spelling: suit for suit, name in SUIT_NAMES.items() for spelling in (name, name[:-1])}


class Kind(Enum):
    WORD = auto()
    MARK = auto()
    NUMBER = auto()
    ORDINAL = auto()
    CARD = auto()
    RANK = auto()  # "the jack", with no suit: see card_meant
    SUIT = auto()
    NAME = auto()


class Token(NamedTuple):
    """`word` is the text in lower case, spelled out and mended. A name's is empty, so that it matches no word."""

    kind: Kind
    text: str
    word: str = ""
    number: int | None = None  # of a NUMBER or an ORDINAL, or the rank of a RANK
    card: Card | None = None
    suit: str | None = None
    name: str | None = None
    glued: bool = False  # no space comes before it
    other: "Token | None" = None  # a less likely reading: Jack as a card, "a" as Ann


def tokens_of(line: str, players: Sequence[str] = (), known: frozenset[str] = frozenset()) -> list[Token]:
    """`known` is the reader's vocabulary: slips are mended to it, and none of it is taken for a misspelt name."""
    if len(line) > MAX_TEXT:
        raise OverLimit(f"That is longer than the limit of {MAX_TEXT:,} characters. Say it more briefly.")
    pieces, tokens, at = _pieces(line), [], 0
    names, vocabulary = _spellings(tuple(players)), _vocabulary(known)
    while at < len(pieces):
        length, found = _named(pieces, at, names, vocabulary)
        piece = pieces[at]
        if not found and piece.word.isalpha() and piece.word not in vocabulary and not _is_code(pieces, at):
            found = [piece._replace(word=mended(piece.word, vocabulary))]
        tokens += found or [piece]
        at += length
    return _merged(_merged(tokens, _number), _card)


def card_meant(token: Token, rules: Rules) -> Card | None:
    """The queen is the Q♠. Another bare rank is the one card of that rank that these rules single out."""
    if token.card or token.kind not in (Kind.RANK, Kind.NUMBER):
        return token.card
    if token.kind is Kind.RANK and token.number == QUEEN.rank:
        return QUEEN
    scoring = [card for card, points in rules.points.items() if points or card == rules.doubler]
    fits = [card for card in scoring if card.rank == token.number]
    special = [card for card in fits if card.suit != HEARTS] or fits
    return special[0] if len(special) == 1 else None


def typed(tokens: Sequence[Token]) -> str:
    """The tokens as they were typed."""
    return "".join(token.text if token.glued else f" {token.text}" for token in tokens if token.text).strip()


@cache
def _vocabulary(known: frozenset[str]) -> frozenset[str]:
    nicknames = " ".join(name for names in data("english")["nicknames"].values() for name in names).split()
    lists = (word for kind in ("everyday", "units", "tens", "ordinals") for word in english(kind))
    return known.union(lists, nicknames, data("english")["ranks"])


def _pieces(line: str) -> list[Token]:
    """Runs of letters, runs of digits and single marks, with contractions spelled out."""
    line, pieces = unicodedata.normalize("NFKC", line), []
    short = data("english")["short"]
    for match in _PIECE.finditer(line):
        text, glued = match[0], bool(line[match.start() - 1 : match.start()].strip())
        if plain(text) in short:
            first, *rest = short[plain(text)].split()
            parts = [(text, first), *(("", word) for word in rest)]
        elif ending := _ENDING.fullmatch(text):
            parts = [(ending[1], plain(ending[1])), (ending[2], _ENDINGS[plain(ending[2])])]
        else:
            parts = [(text, next((word for symbols, word in _SYMBOLS.items() if text in symbols), plain(text)))]
        for place, (part, word) in enumerate(parts):
            kind = Kind.WORD if word[-1:].isalnum() else Kind.MARK
            pieces.append(Token(kind, part, word, glued=glued or place > 0))
    return pieces


@lru_cache(maxsize=64)
def _spellings(players: tuple[str, ...]) -> dict[str, set[str]]:
    """Whom each whole name and each part of one may stand for, with spaces and marks left out."""
    parts: dict[str, set[str]] = {}
    whole: dict[str, set[str]] = {}
    for name in players:
        pieces = _pieces(name)
        words = [plain(piece.text) for piece in pieces if piece.kind is Kind.WORD]
        for spelling in ("".join(words), "".join(plain(piece.text) for piece in pieces)):
            whole.setdefault(spelling, set()).add(name)
        for word in filter(str.isalpha, words):
            if word not in ("the", "and", "of", "s"):
                parts.setdefault(word, set()).add(name)
    return {spelling: names for spelling, names in (parts | whole).items() if spelling}


def _named(
    pieces: Sequence[Token], at: int, names: dict[str, set[str]], vocabulary: frozenset[str]
) -> tuple[int, list[Token]]:
    """How many pieces the name that starts here takes, and its tokens. No tokens, if none starts here."""
    piece, word = pieces[at], plain(pieces[at].text)

    def token(found: set[str], length: int = 1) -> Token:
        return Token(Kind.NAME, typed(pieces[at : at + length]), name=min(found), glued=piece.glued)

    for length in range(min(8, len(pieces) - at), 1, -1):
        run = pieces[at : at + length]
        found = names.get("".join(plain(each.text) for each in run), set())
        # "Dan a..." is not Dana: a name is in several pieces only if it is spelled so.
        if len(found) == 1 and word and run[-1].text and len(_pieces(min(found))) > 1:
            return length, [token(found, length)]
    if not word or word[0].isdigit() or (_is_code(pieces, at) and word not in names):
        return 1, []
    is_word = piece.word in vocabulary or word in ("ah", "ad")
    if is_word and (word in english("short_names") or len(word) == 1) and word not in names:
        found = {name for spelling in names if spelling.startswith(word) for name in names[spelling]}
        if len(found) != 1 or _is_plain_word(pieces, at, names):
            return 1, []
        return 1, [token(found)._replace(other=piece) if len(word) > 2 else piece._replace(other=token(found))]
    if word in names:
        if len(names[word]) > 1 or (is_word and _is_plain_word(pieces, at, names)):
            return 1, [piece]
        return 1, [token(names[word])._replace(other=piece if is_word else None)]
    if is_word or piece.kind is Kind.MARK:
        return 1, []
    if word.endswith("s") and len(names.get(word[:-1], ())) == 1:
        return 1, [token(names[word[:-1]]), Token(Kind.WORD, "", "'s", glued=True)]
    for spellings in _near_names(word, names):
        if found := {name for spelling in spellings for name in names[spelling]}:
            return 1, [token(found) if len(found) == 1 else piece]
    return 1, []


def _near_names(word: str, names: dict[str, set[str]]) -> Iterator[list[str]]:
    """The spellings that a word may stand for, likeliest first: cut short, a pet name, a slip."""
    yield [name for name in names if name.startswith(word)]
    yield [name for name in names if word in (f"{name}y", f"{name}ie", f"{name}{name[-1]}y", f"{name}{name[-1]}ie")]
    yield [name for name in names if is_slip(word, name)]


def _is_plain_word(pieces: Sequence[Token], at: int, names: dict[str, set[str]]) -> bool:
    """With Jack and Will at the table, "the jack" is still a card and "will Ann win" a question."""
    before = pieces[at - 1].word if at else ""
    after = pieces[at + 1].word if at + 1 < len(pieces) else ""
    if before == "the" or after == "of" or after in _SUITS:
        return True
    if pieces[at].word not in ("will", "may"):
        return False
    if before in names:
        return after in english("bare_verbs")
    # In "Ann 4, Will the rest" the article starts a pile.
    starts_pile = after in ("the", "a") and any(piece.word in ("rest", "queen", "jack") for piece in pieces[at:][2:3])
    opens = not at or before in (",", "and", "so", "but") or before.isdigit()
    return (
        before in english("askers")
        or (after in english("subjects") and not starts_pile)
        or (opens and not at and after in names)
    )


def _is_code(pieces: Sequence[Token], at: int) -> bool:
    """Whether the letters are a card, as QS, or the end of one or of an ordinal, as in 10c and 3rd."""
    piece = pieces[at]
    if piece.glued and at and pieces[at - 1].word.isdecimal():
        return piece.word in ("c", "d", "h", "s", "st", "nd", "rd", "th")
    return piece.word[:1] in "tjqka" and bool(find_card(piece.word))


def _merged(tokens: list[Token], read: Callable[[Sequence[Token], Token | None], tuple[int, Token]]) -> list[Token]:
    merged: list[Token] = []
    at = 0
    while at < len(tokens):
        length, token = read(tokens[at : at + 7], merged[-1] if merged else None)
        if other := tokens[at].other:
            other = read([other], None)[1]
        merged.append(token._replace(text=typed(tokens[at : at + length]), other=other if length == 1 else None))
        at += length
    return merged


def _amount(words: Sequence[str]) -> tuple[int, int]:
    """How many of the words make a number, and the number."""
    first, second = (*words, "", "")[:2]
    units, tens = english("units"), english("tens")
    if first.replace(",", "").isdecimal():
        return 1, within_limit(int(first.replace(",", "")[:20]))
    if first in tens:
        value, at = 10 * (tens.index(first) + 2), 1 + (second == "-")
        unit = "".join(words[at : at + 1])
        return (at + 1, value + units.index(unit)) if unit in units[1:10] else (1, value)
    scales = {"hundred": 100, "thousand": 1000}
    if first in scales or (second in scales and first in ("a", *units)):
        length = 1 if first in scales else 2
        value = scales[words[length - 1]] * (units.index(first) if first in units else 1)
        start = length + (words[length : length + 1] == ["and"])
        more, extra = _amount(words[start:])
        return (start + more, value + extra) if more and words[start].isalpha() and extra < value else (length, value)
    return (1, units.index(first)) if first in units else (0, 0)


def _number(tokens: Sequence[Token], before: Token | None) -> tuple[int, Token]:
    first, words = tokens[0], [token.word for token in tokens]
    glued = len(tokens) > 1 and tokens[1].glued
    if first.word in english("ordinals"):
        return 1, first._replace(kind=Kind.ORDINAL, number=english("ordinals").index(first.word) + 1)
    if first.word.isdecimal() and glued and words[1] in ("st", "nd", "rd", "th"):
        return 2, first._replace(kind=Kind.ORDINAL, number=_amount(words)[1])
    # A dash is a minus in "Ann -6", and may be only a separator in "Ann-6" and "Ann - 6".
    opens = not first.glued or (before is not None and before.kind is Kind.MARK and before.word != "-")
    signed = first.word == "minus" or (first.word == "-" and glued and opens)
    length, value = _amount(words[signed:])
    if not length:
        return 1, first
    value = -value if signed else value
    return length + signed, first._replace(kind=Kind.NUMBER, word=str(value), number=value)


def _card(tokens: Sequence[Token], before: Token | None) -> tuple[int, Token]:
    first = tokens[0]
    words = [*(token.word for token in tokens), "", "", ""]
    ranks = data("english")["ranks"]

    def card(length: int, found: Card) -> tuple[int, Token]:
        return length, first._replace(kind=Kind.CARD, word=found.code, number=None, card=found, suit=found.suit)

    def rank_of(token: Token) -> int | None:
        return token.number if token.kind is Kind.NUMBER and token.number in range(2, 11) else ranks.get(token.word)

    if words[0] and words[1] and tokens[1].glued and (found := find_card(first.text + tokens[1].text)):
        return card(2, found)
    # In lower case "as" is English.
    if first.kind is Kind.WORD and (found := find_card(first.text)) and first.word != "ha":
        return (
            card(1, found) if first.word != "as" or first.text == "AS" else (1, first._replace(other=card(1, found)[1]))
        )
    if rank := rank_of(first) or (14 if words[:2] == ["a", "of"] else None):
        if words[1] == "of" and (suit := _SUITS.get(words[2]) or (words[2].upper() in SUIT_NAMES and words[2].upper())):
            return card(3, Card(suit, rank))
        # "3 hearts" is a count, and so is the end of "the queen, hearts to Bob".
        if words[1] in _SUITS and (first.kind is Kind.WORD or (rank == 10 and _SUITS[words[1]] != HEARTS)):
            return card(2, Card(_SUITS[words[1]], rank))
    counted = before and (before.number or before.word == "a")
    if f"{first.word}s" in _SUITS and words[1] in ranks and words[2] != "of" and not counted:
        return card(2, Card(_SUITS[first.word], ranks[words[1]]))
    for code, nicknames in data("english")["nicknames"].items():
        for length in (2, 1):
            if " ".join(words[:length]) in nicknames:
                return card(length + 2 * (words[length : length + 2] == ["of", "spades"]), parse_card(code))
    if first.word in ranks:
        return 1, first._replace(kind=Kind.RANK, number=ranks[first.word])
    return 1, first._replace(kind=Kind.SUIT, suit=_SUITS[first.word]) if first.word in _SUITS else first
