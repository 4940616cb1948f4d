"""A question answered with one key."""

import sys
import time
from collections.abc import Sequence

from prompt_toolkit import PromptSession
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.output import create_output

from hearts_cli.cli import terminal

_HABIT = 0.8
_answered: list[float] = []


def choose(question: str, labels: Sequence[str]) -> int | None:
    """The position of the label chosen, by its number or a distinct first letter; None if waved away."""
    numbers = [str(number) for number in range(1, len(labels) + 1)]
    initials = [label[0].lower() for label in labels]
    keys = {key: index for index, key in enumerate(numbers)}
    keys |= {key: index for index, key in enumerate(initials) if initials.count(key) == 1}
    bindings = KeyBindings()

    @bindings.add("<any>")
    @bindings.add("enter")
    @bindings.add("escape", eager=True)
    def _(event: KeyPressEvent) -> None:
        if event.data.lower() in (*keys, "q", "\x1b"):
            event.app.current_buffer.text = event.data.strip("\x1b")
            event.app.exit(result=event.data.lower())

    piped = not sys.stdout.isatty()
    terminal.show([question, *(f"  {n}  {label}" for n, label in zip(numbers, labels, strict=True))], errors=piped)
    session: PromptSession[str] = PromptSession(key_bindings=bindings, output=create_output(always_prefer_tty=True))
    try:
        key = session.prompt(f"Press {', '.join(numbers[:-1])} or {numbers[-1]} (q drops it): ")
    except (KeyboardInterrupt, EOFError):
        return None
    _answered[:] = [time.monotonic()]
    return keys.get(key)


def just_answered() -> bool:
    """People press Enter after the key out of habit. True once, if that Enter could be arriving now."""
    return bool(_answered) and time.monotonic() - _answered.pop() < _HABIT
