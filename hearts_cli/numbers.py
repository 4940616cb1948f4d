"""Whole numbers as people type them."""

import re

from hearts_cli.errors import MAX_HANDS, MAX_SCORE, OverLimit, Unreadable, quoted, within_limit

_NUMBER = re.compile(r"[+-]?[0-9]+")


def _read(text: str) -> int | None:
    text = text.strip().replace("−", "-").replace("–", "-")
    return int(text[:20]) if _NUMBER.fullmatch(text) else None


def as_number(text: str) -> int | None:
    """None if the text is no number."""
    number = _read(text)
    return number and within_limit(number)


def whole_number(value: object, low: int = -MAX_SCORE, high: int = MAX_SCORE) -> int:
    number = _read(str(value))
    if number is None or not low <= number <= high:
        raise Unreadable(f"{quoted(value)} is not a whole number from {low:,} to {high:,}.")
    return number


def number_list(text: str, example: str) -> tuple[int, ...]:
    """Numbers with commas or spaces between them."""
    numbers = [as_number(word) for word in text.replace(",", " ").split()]
    if not numbers or None in numbers:
        raise Unreadable(f"{quoted(text)} is not a list of whole numbers. {example}")
    return tuple(number or 0 for number in numbers)


def hand_named(text: str, word: str = "last") -> int | None:
    """A hand's number; None for the word that may stand in its place."""
    if text.strip().lower() == word:
        return None
    number = as_number(text)
    if number is None:
        raise Unreadable(f"{quoted(text)} is not a hand. Give its number, or {word}.")
    if number > MAX_HANDS:
        raise OverLimit(f"A game may have {MAX_HANDS:,} hands at most. Check the number.")
    return number
