"""The table prompt at a terminal."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.application import get_app
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, WordCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory
from prompt_toolkit.shortcuts import CompleteStyle

from hearts_cli.cli import terminal
from hearts_cli.cli.app import reporting, run
from hearts_cli.cli.catalogue import FIRST_WORDS
from hearts_cli.cli.keypress import just_answered
from hearts_cli.cli.prompt.guided import guided_hand
from hearts_cli.cli.prompt.lines import QUIT, Listener
from hearts_cli.cli.prompt.toolbar import Watch, toolbar
from hearts_cli.cli.prompt.welcome import guided_game
from hearts_cli.cli.tab import OPEN_ENDED, candidates
from hearts_cli.cli.views import Pairs, dim
from hearts_cli.cli.words import split_line
from hearts_cli.folders import home
from hearts_cli.game.replay import Game
from hearts_cli.prose import printable
from hearts_cli.scoring.progress import example_points

_AT_THE_END = "Type rematch to play again, or summary for something to send round. undo still works."


def _how(game: Game | None) -> Pairs:
    first, second = (name.split()[0].lower() for name in (game.roster.players if game else ("ann", "bob"))[:2])
    return Pairs(
        [
            (
                example_points(game.scale, len(game.roster.sides)) if game else "13 5 8 0",
                "a hand, as points in seat order",
            ),
            (f"{first}=QS+3 {second}=rest", "or by name, with cards"),
            ("Enter", "or be asked, player by player"),
            ("whose pass is it?", "a question"),
            ("undo", "any command; help lists them"),
            ("quit", "or Ctrl-D; every hand is already saved"),
        ]
    )


class _History(FileHistory):
    """A history that cannot be read or written is no reason to stop the game."""

    def load_history_strings(self) -> Iterable[str]:
        with suppress(OSError):
            return super().load_history_strings()
        return []

    def store_string(self, string: str) -> None:
        with suppress(OSError, UnicodeError):
            super().store_string(string)


class _TableCompleter(Completer):
    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        line = document.text_before_cursor
        (*words, typed), start, _ = split_line(line)
        words = words[1:] if words[:1] == ["hearts"] else words
        if words and words[0] in FIRST_WORDS:
            found = candidates(words, typed)
        else:
            found = candidates(["add", *words], typed)
            if not words:
                found += [
                    word
                    for word in (*FIRST_WORDS, "rematch", "summary", "help", "quit")
                    if word.startswith(typed.lower())
                ]
        for each in found:
            name, equals, value = each.partition("=")
            escaped = name.replace('"', '\\"')
            text = f'"{escaped}"{equals}{value}' if " " in name or '"' in name or name.startswith("'") else each
            yield Completion(
                text + " " * (len(found) == 1 and not each.endswith(OPEN_ENDED)), start - len(line), display=each
            )


class _Prompt:
    def __init__(self) -> None:
        self.watch, self.listener = Watch(), Listener()
        self._lines: PromptSession[str] = PromptSession(
            history=_History(home("prompt-history")),
            completer=_TableCompleter(),
            complete_while_typing=False,
            complete_style=CompleteStyle.MULTI_COLUMN,
            reserve_space_for_menu=3,
            bottom_toolbar=lambda: self._toolbar(get_app().current_buffer.text),
            refresh_interval=1,
        )

    def _toolbar(self, line: str | None) -> str:
        return toolbar(self.watch.game, line, get_app().output.get_size().columns)

    def line(self) -> str:
        return self._lines.prompt("hearts> ")

    def ask(self, question: str, choices: Sequence[str] = ()) -> str:
        game = self.watch.game
        session: PromptSession[str] = PromptSession(
            completer=WordCompleter(list(choices), ignore_case=True, WORD=True),
            complete_while_typing=False,
            complete_style=CompleteStyle.MULTI_COLUMN,
            reserve_space_for_menu=3,
            bottom_toolbar=(lambda: self._toolbar(None)) if game and not game.over else None,
        )
        return session.prompt(printable(question))


def _set_up(prompt: _Prompt) -> None:
    if reporting(lambda: run(guided_game(prompt.watch.game, prompt.ask))) == 0:
        terminal.show(["", _how(prompt.watch.game)])


def _guided(prompt: _Prompt, game: Game) -> int:
    command = guided_hand(game, prompt.ask)
    now = prompt.watch.game
    if now and (now.hand_count, now.roster) != (game.hand_count, game.roster):
        answer = prompt.ask(
            f"The game was changed from elsewhere meanwhile. Record this as hand {now.hand_count + 1}? [no]: "
        )
        if not answer.strip().lower().startswith("y"):
            return run(["status"])
    return run(command)


def _obey(prompt: _Prompt, line: str) -> None:
    game = prompt.watch.game
    if line.lower() in ("new", "new game") or (not line and (game.over if game else Watch.stamp() is None)):
        _set_up(prompt)
        return
    reporting(lambda: _guided(prompt, game) if game and not line else prompt.listener.obey(line))
    if line.lower() in ("help", "?"):
        terminal.show(["", "At this prompt, leave out the word hearts:", _how(prompt.watch.game)])
    now = prompt.watch.game
    if now and now.over and not (game and game.over):
        terminal.show([_AT_THE_END])


def converse() -> None:
    """Runs until Ctrl-D or quit. Ctrl-C drops only the line or the question in hand."""
    prompt = _Prompt()
    game = prompt.watch.game
    try:
        with suppress(KeyboardInterrupt):
            if Watch.stamp() is None or (game and game.over):
                _set_up(prompt)
            else:
                run(["status"])
                terminal.show(["", _how(prompt.watch.game)])
        while True:
            with suppress(KeyboardInterrupt):
                seen = Watch.stamp()
                lines = [line.strip() for line in prompt.line().splitlines() if line.strip()]
                if Watch.stamp() != seen:
                    terminal.show([dim("The game was changed from elsewhere; carrying on from there.")])
                habit = just_answered()
                for line in lines or [""] * (not habit):
                    if line.lower() in QUIT:
                        return
                    _obey(prompt, line)
    except EOFError:
        return
