"""Every refusal the product makes. `kind` is what `--json` reports."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

MAX_NAME = 40
MAX_TEXT = 1_000
MAX_SCORE = 1_000_000
MAX_HANDS = 20_000
MAX_FILE = 20_000_000
MAX_RULESET = 1_000_000


class HeartsError(Exception):
    """A refusal, worded for the person at the table: what is wrong, and what to do next.

    A front end that has a better `remedy` of its own, such as for a cell of a sheet, shows only the `problem`.
    """

    kind = "refused"

    def __init__(self, *lines: str, remedy: str = "") -> None:
        self.problem = "\n".join(line for line in lines if line)
        self.remedy = remedy
        self.message = f"{self.problem}\n{remedy}" if remedy else self.problem
        super().__init__(self.message)


class Unreadable(HeartsError):
    kind = "unreadable"


class Impossible(HeartsError):
    kind = "impossible"


class TooComplex(HeartsError):
    kind = "too_complex"


class Illegal(HeartsError):
    kind = "illegal"


class BadRules(HeartsError):
    kind = "bad_rules"


class OverLimit(HeartsError):
    kind = "limit"


class NotFound(HeartsError):
    kind = "not_found"


class GameOver(HeartsError):
    kind = "game_over"


class NotSaved(HeartsError):
    kind = "not_saved"


class Usage(HeartsError):
    kind = "usage"


class Internal(HeartsError):
    kind = "internal"


class Choice(NamedTuple):
    """One way to settle an ambiguous hand: other entries, or the way the moon is paid."""

    label: str
    took: tuple[tuple[str, int | str], ...] = ()
    moon: str | None = None

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(f"{owner}={entry}" for owner, entry in self.took)

    @property
    def typed(self) -> str:
        import shlex

        return f"--moon {self.moon}" if self.moon and not self.words else shlex.join(self.words)


class Ambiguous(HeartsError):
    kind = "ambiguous"

    def __init__(self, question: str, choices: Sequence[Choice] = ()) -> None:
        super().__init__(question, *(f"  {choice.label}\n    type: {choice.typed}" for choice in choices))
        self.question = question
        self.choices = tuple(choices)


class UndecidedMoon(Ambiguous):
    """The hand is clear, but the shooter has yet to choose."""


def quoted(value: object) -> str:
    """What was typed, cut short enough to show in a message."""
    text = str(value)
    return f"'{text}'" if len(text) <= 60 else f"'{text[:57]}...'"


def suggestion(word: str, known: Iterable[str]) -> str:
    """' Did you mean X?', or nothing when no known word is near."""
    import difflib

    by_fold = {name.casefold(): name for name in known}
    typed = word[:60].casefold()
    near = difflib.get_close_matches(typed, by_fold, cutoff=0.55)
    near.sort(key=lambda name: sorted(name) != sorted(typed))  # Two letters swapped is the likeliest slip.
    return f" Did you mean {by_fold[near[0]]}?" if near else ""


def within_limit(score: int) -> int:
    if abs(score) > MAX_SCORE:
        raise OverLimit(f"A score, like any number here, must be within ±{MAX_SCORE:,}. Check it.")
    return score
