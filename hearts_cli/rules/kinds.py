"""The types an option can have: each reads a value from a file or from --set, and writes it back."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from hearts_cli.cards import DECK, HEARTS, QUEEN, Card, codes, find_card, parse_card
from hearts_cli.errors import MAX_SCORE, Unreadable, quoted, suggestion
from hearts_cli.numbers import whole_number
from hearts_cli.prose import listed

PASSES = ("left", "right", "across", "left2", "right2", "hold", "scatter", "mix", "call")
CARD_CODES = tuple(codes(DECK))
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Kind(NamedTuple):
    """`read` takes the new value and the one it is layered over; `examples` and `keys` feed TAB."""

    label: str
    read: Callable[[Any, Any], Any]
    write: Callable[[Any], Any] = lambda value: value
    examples: tuple[str, ...] = ()
    keys: tuple[str, ...] = ()


def _word(value: object) -> str:
    return str(value).strip().lower()


def _items(value: object) -> list[Any]:
    if isinstance(value, list):
        return value
    return [] if _word(value) == "none" else str(value).replace(",", " ").replace("+", " ").split()


def _cards(value: object) -> tuple[Card, ...]:
    cards = tuple(parse_card(str(item)) for item in _items(value))
    if len(set(cards)) < len(cards):
        raise Unreadable("a card is listed twice. List each once.")
    return cards


def _table(value: object, example: str) -> Mapping[str, Any]:
    if not isinstance(value, dict):
        raise Unreadable(f"this is a table, so name one key of it, as in {example}.")
    return value


def number(low: int, high: int = MAX_SCORE) -> Kind:
    return Kind("number", lambda value, _: whole_number(value, low, high))


def word_or_number(word: str, low: int = -MAX_SCORE) -> Kind:
    """The word is held as None."""

    def read(value: object, _: object) -> int | None:
        try:
            return None if _word(value) == word else whole_number(value, low)
        except Unreadable as error:
            raise Unreadable(f"{error} Give one, or {word}.") from None

    return Kind(f"{word}, or a number", read, lambda number: word if number is None else number, (word,))


def one_of(*words: str) -> Kind:
    """A value is held as the word given here, which may be an enum's member."""

    def read(value: object, _: object) -> str:
        word = _word(value).replace("-", "_")
        if word not in words:
            raise Unreadable(f"{quoted(value)} is not one of {listed(words, 'or')}.{suggestion(word, words)}")
        return words[words.index(word)]

    return Kind(", ".join(words), read, str, words)


def pass_name(value: object) -> str:
    word = _word(value)
    word = {"left1": "left", "right1": "right", "keeper": "hold", "none": "hold"}.get(word, word)
    if word not in PASSES and not re.fullmatch(r"(left|right)[2-9]", word):
        raise Unreadable(f"{quoted(value)} is not a pass.{suggestion(word, PASSES)} Use {listed(PASSES, 'or')}.")
    return word


def _read_flag(value: object, _: object) -> bool:
    if _word(value) not in _TRUTHS:
        raise Unreadable(f"{quoted(value)} is neither true nor false.")
    return _TRUTHS[_word(value)]


def _read_sizes(value: object, _: object) -> tuple[int, ...]:
    sizes = tuple(sorted({whole_number(item, 3, 10) for item in _items(value)}))
    if not sizes:
        raise Unreadable("give at least one number of players, from 3 to 10.")
    return sizes


def _read_cycle(value: object, _: object) -> tuple[str, ...] | None:
    items = _items(value)
    if [_word(item) for item in items] == ["auto"]:
        return None
    if not 0 < len(items) <= 100:
        raise Unreadable("give auto, or 1 to 100 passes such as left,right,hold. For no passing, give hold.")
    return tuple(pass_name(item) for item in items)


def _read_remove(value: object, old: Mapping[int, tuple[Card, ...]]) -> dict[int, tuple[Card, ...]]:
    new = {whole_number(size, 3, 10): _cards(cards) for size, cards in _table(value, "remove.3=2C").items()}
    return dict(sorted({**old, **new}.items()))


def _read_values(value: object, old: Mapping[str, int]) -> dict[str, int]:
    values = dict(old)
    for key, points in _table(value, "values.JD=-10").items():
        if _word(key) != "hearts" and not find_card(key) and suggestion(key, ["hearts"]):
            raise Unreadable(f"{quoted(key)} is not a card. Did you mean hearts?")
        card = None if _word(key) == "hearts" else parse_card(key)
        name = card.code if card else "hearts"
        values[name] = whole_number(points, -10_000, 10_000)
        # A zero is kept only where it overrides something: the queen's default, or `hearts`.
        if card and not values[name] and card != QUEEN and card.suit != HEARTS:
            del values[name]
    return values


def _read_reset(value: object, old: Mapping[int, int]) -> dict[int, int]:
    if _word(value) == "none":
        return {}
    resets = dict(old)
    for key, to in _table(value, "reset.100=50").items():
        total = whole_number(key)
        if _word(to) == "none":
            resets.pop(total, None)
        else:
            resets[total] = whole_number(to)
    return dict(sorted(resets.items()))


FLAG = Kind("true, false", _read_flag, examples=("true", "false"))
SIZES = Kind("list of numbers", _read_sizes, list)
CARDS = Kind("list of cards", lambda value, _: _cards(value), codes, CARD_CODES)
CARD = Kind(
    "a card, or none",
    lambda value, _: None if _word(value) == "none" else parse_card(str(value)),
    lambda card: card.code if card else "none",
    ("none", *CARD_CODES),
)
CYCLE = Kind(
    "auto, or a list of passes", _read_cycle, lambda cycle: list(cycle) if cycle else "auto", ("auto", *PASSES)
)
REMOVE = Kind(
    "players = list of cards",
    _read_remove,
    lambda table: {str(size): codes(cards) for size, cards in table.items()},
    CARD_CODES,
    tuple(map(str, range(3, 11))),
)
VALUES = Kind("card or hearts = points", _read_values, dict, keys=("hearts", *CARD_CODES))
RESET = Kind(
    "total = new total, or none",
    _read_reset,
    lambda table: {str(total): to for total, to in table.items()},
    ("50", "0", "none"),
    ("50", "100"),
)
