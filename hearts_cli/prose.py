"""English for lists and counts, and users' text made safe to show."""

from collections.abc import Iterable, Sequence

# Control codes drive a terminal; direction overrides reorder the text around them.
_UNSAFE = [*range(0x20), *range(0x7F, 0xA0), *range(0x2028, 0x202F), *range(0x2066, 0x206A)]
_VISIBLE = dict.fromkeys([*_UNSAFE, *range(0xD800, 0xE000)], "?") | {0x09: " ", 0x0A: " ", 0x0D: " "}


def listed(items: Iterable[object], word: str = "and") -> str:
    """'Ann, Bob and Cat'."""
    texts = [str(item) for item in items]
    return f"{', '.join(texts[:-1])} {word} {texts[-1]}" if len(texts) > 1 else "".join(texts)


def verb(names: Sequence[str], singular: str, plural: str) -> str:
    """'Ann wins', 'Ann and Cat win'."""
    return f"{listed(names)} {singular if len(names) == 1 else plural}"


def counted(number: int, noun: str) -> str:
    """'1 heart', '3 hearts'."""
    return f"{number} {noun}" if abs(number) == 1 else f"{number} {noun}s"


def first_few(lines: Sequence[str], most: int, rest: str = ".") -> list[str]:
    return [*lines[:most], f"...and {len(lines) - most} more{rest}"] if len(lines) > most else list(lines)


def printable(text: str) -> str:
    """The text as one line with no control codes."""
    return text.translate(_VISIBLE)
