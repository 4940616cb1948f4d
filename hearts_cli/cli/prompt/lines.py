"""What a line at the table prompt means: a hand, a command or a question."""

import re
from difflib import get_close_matches
from itertools import takewhile

from hearts_cli.cards import find_card
from hearts_cli.cli.catalogue import COMMANDS, FIRST_WORDS
from hearts_cli.cli.words import whole_words
from hearts_cli.scoring.entry import WORDS

QUIT = ("quit", "exit", "q", "bye")
SHORTCUTS = {"rematch": ["new", "--again"], "summary": ["export"], "?": ["help"]}
# Commands that are also how a question might start: "pass left or right", "explain the moon".
_ALSO_ENGLISH = ("pass", "explain", "next", "rules", "play", "trick", "games", "help", "finish", "undo")


def _entry_like(word: str) -> bool:
    parts = re.split("[+,]", word.lower())
    return any(part in WORDS or find_card(part) or re.fullmatch(r"[-−]?\d+(h|hearts?)?", part) for part in parts)


def entry_words(words: list[str]) -> list[str]:
    return list(takewhile(lambda word: not word.startswith("--"), words))


def _is_hand(words: list[str]) -> bool:
    """One slip among the entries still makes a hand, so that it is refused as one."""
    entries = entry_words(words)
    if not entries or any("=" in word for word in entries[:3]):
        return True
    if len(entries) > 3 and all(map(_entry_like, entries[1::2])) and not any(map(_entry_like, entries[::2])):
        return not len(entries) % 2  # "ann 13 dan 13", with the = forgotten
    slips = sum(not _entry_like(word) for word in entries)
    if len(entries) < 3:
        return not slips and any(letter.isdigit() for letter in "".join(entries))
    return slips == 0 or (slips == 1 and (_entry_like(entries[0]) or len(entries[0]) == 1))


def _is_command(words: list[str]) -> bool:
    first = words[0].lower()
    if first not in (*FIRST_WORDS, "help"):
        return words[0] in ("-h", "--help", "--version")
    if first not in _ALSO_ENGLISH or len(words) == 1 or not words[1].replace("'", "").isalpha():
        return True
    second = words[1].lower()
    if first == "help":
        return second in FIRST_WORDS
    return f"{first} {second}" in COMMANDS or second == "last" or find_card(second) is not None


def _with_whole_note(words: list[str]) -> list[str]:
    """At the prompt a note needs no quotes, unless what follows its first word could be the hand."""
    start = words.index("--note") + 1 if "--note" in words else len(words)
    note = entry_words(words[start:])
    if all(_entry_like(word) or "=" in word for word in note[1:]) or start < 3:
        return words
    return [*words[:start], " ".join(note), *words[start + len(note) :]]


def command_for(line: str) -> list[str]:
    """The one-shot command that the line stands for."""
    words = _with_whole_note(whole_words(line))
    if len(words) > 1 and words[0] == "hearts" and _is_command(words[1:]):
        words, line = words[1:], line.strip().removeprefix("hearts")
    if not words:
        return ["status"]
    first = words[0].lower()
    if first in SHORTCUTS and all(word.startswith("-") for word in words[1:2]):
        return [*SHORTCUTS[first], *words[1:]]
    question = ["ask", "--", line.strip()]
    if words[-1].endswith("?") and first != "ask" and len(entry_words(words)) == len(words):
        return question
    if _is_command(words):
        return [first, *words[1:]]
    if _is_hand(words):
        return ["add", *words]
    if len(words) == 1 and get_close_matches(first, FIRST_WORDS, cutoff=0.8):
        return words  # A mistyped command, which is refused with a suggestion.
    return ["ask", *words] if any(word.startswith("--") for word in words) else question
