"""The cycle of passes, and who passes to whom."""

import re
from collections.abc import Sequence
from functools import lru_cache

from hearts_cli.errors import BadRules, Impossible, Unreadable, quoted
from hearts_cli.prose import counted, listed
from hearts_cli.rules.kinds import pass_name
from hearts_cli.rules.record import Rules

_COUNTS = {word: n for n, word in enumerate(("one", "two", "three", "four", "five"), 1)}
_UNDIRECTED = ("hold", "scatter", "mix", "call")


@lru_cache(maxsize=256)
def cycle(rules: Rules, size: int) -> tuple[str, ...]:
    """The automatic cycle widens round the table and then holds."""
    if rules.pass_cycle:
        return rules.pass_cycle
    widening = [
        f"{way}{seats if seats > 1 else ''}" for seats in range(1, (size + 1) // 2) for way in ("left", "right")
    ]
    return (*widening, *(["across"] if size % 2 == 0 else []), "hold")


def seats_away(kind: str, size: int) -> int:
    """How far clockwise a pass goes; 0 for those with no one direction."""
    if kind in _UNDIRECTED:
        return 0
    if kind == "across":
        if size % 2:
            raise BadRules(f"Nobody sits across at a table of {size}. Use left2 or right2 in its place.")
        return size // 2
    seats = int(kind[-1]) if kind[-1].isdigit() else 1
    if seats >= size:
        raise BadRules(f"{kind} goes all the way round a table of {size}. Use a nearer seat.")
    return seats if kind.startswith("left") else size - seats


def scatter_each(size: int) -> int:
    return 2 if size == 3 else 1


def receivers(passed: str, players: Sequence[str]) -> dict[str, list[str]]:
    """Who passes to whom; empty for a hold, a mix and a call not yet made."""
    size = len(players)
    kinds = [part.split()[-1] for part in passed.split(", ")]
    steps = range(1, size) if passed == "scatter" else [seats_away(kind, size) for kind in kinds]
    if not any(steps):
        return {}
    return {name: [players[(seat + step) % size] for step in steps] for seat, name in enumerate(players)}


def read_pass(text: str, rules: Rules, size: int) -> str:
    """What was really passed: one kind, or a called split such as 'two left, one right'."""
    words = re.findall(r"\d{1,3}|[a-z]+\d?(?![a-z])|[a-z]+", text.lower())
    split: dict[str, int] = {}
    count = 0
    for word in words:
        if word.isdigit() or word in _COUNTS:
            count = _COUNTS.get(word) or int(word)
        elif word not in ("and", "to", "the", "card", "cards"):
            kind = pass_name(word)
            seats_away(kind, size)
            split[kind] = split.get(kind, 0) + (count or 1)
            count = 0
    if len(words) == 1 and split:
        return next(iter(split))
    if count or not split or any(kind in _UNDIRECTED for kind in split):
        raise Unreadable(f'{quoted(text)} is not a pass. Give one such as left, or a call such as "2 left, 1 right".')
    if sum(split.values()) != rules.pass_count:
        raise Impossible(
            f"{quoted(text)} passes {sum(split.values())}, but the pass is {counted(rules.pass_count, 'card')}."
        )
    return next(iter(split)) if len(split) == 1 else ", ".join(f"{n} {kind}" for kind, n in split.items())


def direction(kind: str) -> str:
    """'left2' as it is said: 'two seats to the left'."""
    if kind[-1].isdigit():
        seats = ("two", "three", "four", "five", "six", "seven", "eight", "nine")[int(kind[-1]) - 2]
        return f"{seats} seats to the {kind[:-1]}"
    return kind


def pass_sentence(passed: str, rules: Rules, size: int) -> str:
    cards = counted(rules.pass_count, "card")
    if " " in passed:
        parts = [part.split() for part in passed.split(", ")]
        return f"Pass {listed(f'{n} {direction(kind)}' for n, kind in parts)}."
    return {
        "hold": "No pass: it is a hold hand.",
        "scatter": f"Scatter: pass {counted(scatter_each(size), 'card')} to each opponent.",
        "mix": f"Mix: everyone puts {cards} in the middle, and the dealer shuffles and deals them back.",
        "call": f"The dealer calls the pass: any split of {cards}, or a mix.",
    }.get(passed, f"Pass {cards} {direction(passed)}.")
