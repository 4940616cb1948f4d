"""The two full-screen programs: the board alone, and the board above the conversation."""

import asyncio
import signal
import sys
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from prompt_toolkit import Application
from prompt_toolkit.completion import DynamicCompleter
from prompt_toolkit.filters import Condition, has_focus
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent
from prompt_toolkit.layout import Container, Dimension, Float, FloatContainer, HSplit, Layout, Window
from prompt_toolkit.layout.controls import FormattedTextControl
from prompt_toolkit.layout.menus import MultiColumnCompletionsMenu
from prompt_toolkit.layout.screen import Char, Screen, WritePosition
from prompt_toolkit.widgets import SearchToolbar, TextArea

from hearts_cli.cli import terminal
from hearts_cli.cli.keypress import Question
from hearts_cli.cli.prompt.conversation import Conversation
from hearts_cli.cli.prompt.lines import Preview
from hearts_cli.cli.prompt.plain import Completions, History, hint, one_key
from hearts_cli.cli.prompt.watch import Watch
from hearts_cli.cli.screen.board import BEAT, Board
from hearts_cli.cli.screen.drawing import RED, Strip
from hearts_cli.cli.screen.posters import welcome
from hearts_cli.cli.screen.transcript import Transcript
from hearts_cli.prose import printable

_cell = cache(Char)


@lru_cache(maxsize=512)
def _cells(strip: Strip) -> dict[int, Char]:
    cells, column, last = {}, 0, 0
    for text, style in strip:
        if not style and not text.strip(" "):
            column += len(text)
            continue
        for letter in text:
            if width := (cell := _cell(letter, style)).width:
                cells[column], last, column = cell, column, column + width
            elif cells:  # An accent joins its letter.
                cells[last] = _cell(cells[last].char + letter, style)
    return cells


class _Canvas(Window):
    """Copies whole rows to the screen. A Window goes letter by letter, which a large one would make a typist feel."""

    def __init__(self, draw: Callable[[int, int], list[Strip]]) -> None:
        super().__init__(FormattedTextControl(show_cursor=False))
        self._draw = draw

    def write_to_screen(
        self, screen: Screen, mouse_handlers: Any, write_position: WritePosition, *_: Any, **__: Any
    ) -> None:
        for row, strip in enumerate(self._draw(write_position.width, write_position.height)[: write_position.height]):
            screen.data_buffer[row].update(_cells(strip))
        screen.height, screen.show_cursor = write_position.height, False


async def _run(board: Board, app: Application[None]) -> None:
    async def follow() -> None:
        while True:
            await asyncio.sleep(BEAT)
            if board.is_stale():
                app.invalidate()

    def fail(_: object, context: dict[str, Any]) -> None:
        if app.is_running and not app.is_done:
            app.exit(exception=context.get("exception", EOFError))

    asyncio.get_running_loop().set_exception_handler(fail)
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # so that the terminal is put back
    following = asyncio.create_task(follow())
    try:
        await app.run_async(set_exception_handler=False)
    finally:
        following.cancel()


def show_board(watch: Watch) -> None:
    board, keys = Board(watch), KeyBindings()
    for key in ("q", "Q", "escape", "c-c", "c-d"):
        keys.add(key, eager=True)(lambda event: event.app.exit())
    canvas = _Canvas(lambda width, rows: board.strips(width, rows, rows))
    asyncio.run(_run(board, Application(Layout(canvas), key_bindings=keys, full_screen=True)))


class TableScreen:
    """The conversation leads: the event loop runs only while it waits for an answer."""

    def __init__(self, watch: Watch) -> None:
        self._watch, self._board, self._transcript = watch, Board(watch), Transcript()
        self._question = Question("")
        self._preview: Callable[[str, object], Preview | None] = lambda typed, stamp: None
        self._answer: str | BaseException = ""
        self._typed_ahead: list[KeyPress] = []
        self._loop = asyncio.new_event_loop()
        search = SearchToolbar()
        self._line = TextArea(
            prompt=lambda: [("bold", printable(self._question.prompt))],
            multiline=False,
            dont_extend_height=True,
            history=History(),
            completer=DynamicCompleter(lambda: Completions(self._question)),
            complete_while_typing=False,
            search_field=search,
        )
        self._line.window.height = Dimension(min=1, max=3)
        below = Window(FormattedTextControl(self._hint), dont_extend_height=True)
        body = HSplit([_Canvas(self._draw), self._line, search, below])
        menu = Float(MultiColumnCompletionsMenu(), xcursor=True, ycursor=True)
        root: Container = FloatContainer(body, [menu])
        self.app: Application[None] = Application(Layout(root, self._line), key_bindings=self._keys(), full_screen=True)
        self.app.key_processor.before_key_press += self._board.hush
        self.app.ttimeoutlen = self.app.timeoutlen = 0.1  # how long Esc waits to see if it starts a longer key

    def play(self) -> None:
        self._running = self._loop.create_task(_run(self._board, self.app))
        self._running.add_done_callback(lambda _: self._loop.stop())
        token = terminal.diverted.set(self._transcript.say)
        try:
            Conversation(self._watch, self._ask).hold()
        finally:
            terminal.diverted.reset(token)
            self._running.cancel()
            self._loop.run_until_complete(asyncio.gather(self._running, return_exceptions=True))
            self._loop.close()

    def _ask(self, question: Question) -> str:
        def put() -> None:
            ahead, self._typed_ahead = self._typed_ahead, []
            self.app.key_processor.feed_multiple(ahead)
            self.app.key_processor.process_keys()
            self.app.invalidate()

        self._question, self._answer = question, EOFError()
        self._line.text = ""  # Some Windows consoles send Ctrl-C as a signal, and not as a key.
        self._preview = lru_cache(1)(lambda typed, stamp: question.preview(typed))
        self._transcript.ask(question.menu)
        self._loop.call_soon(put)
        if not self._running.done():
            self._loop.run_forever()
        if self._running.done():
            self._running.result()
        if isinstance(self._answer, BaseException):
            raise self._answer
        return self._answer

    def _give(self, answer: str | BaseException) -> None:
        question = self._question
        if not question.keys:
            self._transcript.answered(question.prompt, answer if isinstance(answer, str) else f"{self._line.text}^C")
        self._line.buffer.reset(append_to_history=question.words is None and isinstance(answer, str))
        self._answer, self._typed_ahead = answer, self.app.key_processor.empty_queue()
        self._loop.stop()

    def _keys(self) -> KeyBindings:
        keys, at_line = one_key(lambda: self._question, self._give), has_focus(self._line)
        keys.add("enter", filter=at_line & Condition(lambda: bool(self._line.text) or not self._question.keys))(
            self._enter
        )
        keys.add("c-c", filter=at_line)(lambda _: self._give(KeyboardInterrupt()))
        keys.add("c-d", filter=at_line & Condition(lambda: not self._line.text))(lambda _: self._give(EOFError()))
        keys.add("pageup")(lambda _: self._transcript.scroll(-1))
        keys.add("pagedown")(lambda _: self._transcript.scroll(1))
        keys.add("escape", filter=at_line & Condition(lambda: not self._question.keys))(
            lambda _: self._transcript.fold()
        )
        return keys

    def _enter(self, _: KeyPressEvent) -> None:
        self._give(self._line.text)

    def _reading(self) -> Preview | None:
        return self._preview(self._line.text, self._watch.stamp())

    def _hint(self) -> StyleAndTextTuples:
        reading = self._reading()
        style = "dim" if not reading else f"bold {RED}" if reading.wrong else "bold"
        return [(style, "\n".join(hint(self._question, reading, self.app.output.get_size().columns)))]

    def _draw(self, width: int, rows: int) -> list[Strip]:
        """The board keeps its size, but for a long reply, which takes the room of the panels under the totals."""
        question, reading = self._question, self._reading()
        if reading and self._line.text:
            self._transcript.fold()
        whole = self.app.output.get_size().rows - 2
        usual = max(whole // 2, whole - max(6, whole // 4))
        kept = self._board.least(width, usual) if question.board else 0
        talk = self._transcript.strips(width, rows - usual if kept else rows // 3, rows - kept, rows)
        room = rows - len(talk)
        return [*(self._board.strips(width, room, usual, reading) if kept else welcome(width, room)), *talk]
