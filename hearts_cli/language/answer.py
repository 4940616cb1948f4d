"""What a question gets back."""

from collections.abc import Sequence
from typing import NamedTuple

from hearts_cli.rules.wording import footnote

MAX_ANSWER = 500
_SHORT_NAME = 12


class Answer(NamedTuple):
    """`topics` is what it speaks of or, unless `answered`, the nearest. `asked` and `about` serve a follow-up."""

    answered: bool
    text: str
    verdict: str | None = None
    topics: tuple[str, ...] = ()
    asked: str = ""
    about: str = ""


def told(lines: Sequence[str], topics: tuple[str, ...], so: bool | None = None, players: Sequence[str] = ()) -> Answer:
    """Any verdict first, and within the limit: long names are shortened first, then the last lines go."""
    verdict = None if so is None else "yes" if so else "no"
    kept = [f"{verdict.capitalize()}. {lines[0]}", *lines[1:]] if verdict else list(lines)

    def text() -> str:
        return "\n".join(footnote(kept))

    if len(text()) > MAX_ANSWER:
        for name in sorted((name for name in players if len(name) > _SHORT_NAME), key=len, reverse=True):
            kept = [line.replace(name, f"{name[: _SHORT_NAME - 1]}…") for line in kept]
    while len(text()) > MAX_ANSWER and len(kept) > 1:
        kept.pop()
    return Answer(True, text() if len(text()) <= MAX_ANSWER else f"{kept[0][: MAX_ANSWER - 1]}…", verdict, topics)
