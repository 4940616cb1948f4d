"""Questions to the person at the keyboard. Whoever has the terminal puts them: the table screen, or a plain prompt."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from contextvars import ContextVar
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from hearts_cli.cli import terminal
from hearts_cli.cli.views import Line
from hearts_cli.errors import HeartsError
from hearts_cli.prose import listed

if TYPE_CHECKING:
    from hearts_cli.cli.prompt.lines import Preview


T = TypeVar("T")
ENTER, ESCAPE = "\r", "\x1b"


class Question(NamedTuple):
    prompt: str
    menu: Sequence[Line] = ()  # stands above the prompt
    words: Sequence[str] | None = ()  # what TAB completes; None is the table's own line, with commands and history
    keys: Collection[str] = ()  # if any, one of them is the whole answer, with no Enter
    preview: "Callable[[str], Preview | None]" = lambda _: None
    hint: str = ""  # stands below the prompt
    board: bool = True  # whether the question is about the game on the board


# Raises KeyboardInterrupt for Ctrl-C and EOFError for Ctrl-D, as input() does.
Ask = Callable[[Question], str]


def _ask_plainly(question: Question) -> str:
    from hearts_cli.cli.prompt.plain import ask

    return ask(question)


asker: ContextVar[Ask] = ContextVar("asker", default=_ask_plainly)


def until_read(question: Question, default: str, read: Callable[[str], T]) -> T:
    """Asks again until the answer can be read. Enter alone gives the default, which is shown in brackets."""
    question = question._replace(prompt=f"{question.prompt} [{default}]: " if default else f"{question.prompt}: ")
    while True:
        try:
            return read(asker.get()(question).strip() or default)
        except HeartsError as error:
            terminal.show(error.message.split("\n"), errors=True)


def pasted(hint: str) -> str:
    """Every line up to Ctrl-D."""
    lines = []
    with suppress(EOFError):
        while True:
            lines.append(asker.get()(Question("> ", hint=hint)))
    return "\n".join(lines)


def choose(question: str, labels: Sequence[str], ask: Ask | None = None) -> int | None:
    """The position of the label chosen, by its number or a distinct first letter; None if waved away."""
    numbers = [str(number) for number in range(1, len(labels) + 1)]
    initials = [label[0].lower() for label in labels]
    keys = {key: index for index, key in enumerate(initials) if initials.count(key) == 1 and key != "q"}
    keys |= {key: index for index, key in enumerate(numbers)}
    menu = [question, *(f"  {number}  {label}" for number, label in zip(numbers, labels, strict=True))]
    asked = Question(f"Press {listed(numbers, 'or')} (q drops it): ", menu, keys=(*keys, "q", ESCAPE))
    try:
        while (key := (ask or asker.get())(asked)) not in asked.keys:
            terminal.show(["That was not taken: this question wants one key."], errors=True)
    except (KeyboardInterrupt, EOFError):
        return None
    return keys.get(key)
