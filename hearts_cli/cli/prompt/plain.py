"""The scrolling prompt, and the history, completion and keys that the table screen shares with it."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.application import get_app
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.history import FileHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.output import create_output
from prompt_toolkit.shortcuts import CompleteStyle

from hearts_cli.cli import terminal
from hearts_cli.cli.catalogue import FIRST_WORDS
from hearts_cli.cli.keypress import ENTER, Question
from hearts_cli.cli.prompt.lines import Preview
from hearts_cli.cli.prompt.watch import Watch, headline
from hearts_cli.cli.tab import OPEN_ENDED, candidates
from hearts_cli.cli.views import flowed
from hearts_cli.cli.words import split_line
from hearts_cli.folders import home
from hearts_cli.names import fold
from hearts_cli.prose import printable


class History(FileHistory):
    """A history that cannot be read or written is no reason to stop the game."""

    def __init__(self) -> None:
        super().__init__(home("prompt-history"))

    def load_history_strings(self) -> Iterable[str]:
        with suppress(OSError):
            return super().load_history_strings()
        return []

    def store_string(self, string: str) -> None:
        with suppress(OSError, UnicodeError):
            super().store_string(string)


class Completions(Completer):
    def __init__(self, question: Question) -> None:
        self._words = question.words

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        line = document.text_before_cursor
        (*words, typed), start, _ = split_line(line)
        words = words[1:] if words[:1] == ["hearts"] else words
        if self._words is not None:
            used = [word.rstrip(",") for word in words]
            found = [word for word in self._words if fold(word).startswith(fold(typed)) and word not in used]
        elif words and words[0] in FIRST_WORDS:
            found = candidates(words, typed)
        else:
            first = () if words else (*FIRST_WORDS, "rematch", "summary", "picture", "copy", "help", "quit")
            found = candidates(["add", *words], typed) + [word for word in first if word.startswith(typed.lower())]
        for each in found:
            name, equals, value = each.partition("=")
            escaped = name.replace('"', '\\"')
            text = f'"{escaped}"{equals}{value}' if " " in name or '"' in name or name.startswith("'") else each
            finished = len(found) == 1 and not each.endswith(OPEN_ENDED)
            yield Completion(f"{text} " if finished else text, start - len(line), display=each)


def hint(question: Question, reading: Preview | None, width: int) -> list[str]:
    """What stands under the line: how the hand is being read, or else which keys to press."""
    if reading:
        return flowed([*(f"{side} {took}" for side, took in reading.took.items()), reading.left], width, "   ")
    return flowed(question.hint.split(" · "), width, " · ")[:1]


def toolbar(watch: Watch, question: Question, typed: str, width: int) -> str:
    if not (game := watch.game):
        return f"{watch.why_not()} Press Enter."
    totals = flowed((f"{side} {total}" for side, total in game.position.totals.items()), width)
    return "\n".join([*totals, *flowed(headline(game), width, " · "), *hint(question, question.preview(typed), width)])


def one_key(question: Callable[[], Question], give: Callable[[str], object]) -> KeyBindings:
    """While the question takes one key, that is its answer. Any other letter starts a line, and then no key answers."""
    bindings = KeyBindings()

    def pressed(event: KeyPressEvent) -> None:
        if (key := event.data.lower().replace("\n", ENTER)) in question().keys:
            give(key)
        elif key.isprintable():
            event.current_buffer.insert_text(event.data.strip())

    waiting = Condition(lambda: bool(question().keys) and not get_app().current_buffer.text)
    for key in ("<any>", "enter", "c-j", "escape", "tab", "up", "down", "<bracketed-paste>"):
        bindings.add(key, eager=key == "escape", filter=waiting)(pressed)
    return bindings


def ask(question: Question, watch: Watch | None = None) -> str:
    def give(key: str) -> None:
        session.default_buffer.text = key if key.isprintable() else ""
        session.app.exit(result=key)

    def bar() -> str:
        width = session.output.get_size().columns
        return (
            toolbar(watch, question, session.default_buffer.text, width) if watch and question.board else question.hint
        )

    terminal.show(question.menu, errors=not sys.stdout.isatty())
    session: PromptSession[str] = PromptSession(
        history=History() if question.words is None else None,
        completer=Completions(question),
        complete_while_typing=False,
        complete_style=CompleteStyle.MULTI_COLUMN,
        reserve_space_for_menu=0 if question.keys else 3,
        key_bindings=one_key(lambda: question, give),
        bottom_toolbar=bar if watch and (question.board or question.hint) else None,
        refresh_interval=1,
        output=create_output(always_prefer_tty=True),
    )
    return session.prompt(printable(question.prompt))
