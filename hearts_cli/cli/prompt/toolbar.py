"""The toolbar under the table prompt, and the game that it watches."""

import os
from collections.abc import Iterable

from rich.cells import cell_len

from hearts_cli.cards import shown
from hearts_cli.cli.prompt.lines import command_for, entry_words
from hearts_cli.errors import HeartsError
from hearts_cli.folders import current_game
from hearts_cli.prose import printable
from hearts_cli.scoring.entry import read_claim, split_words
from hearts_cli.scoring.game import Game
from hearts_cli.scoring.progress import next_scale, unaccounted
from hearts_cli.scoring.wording import lead_sentence
from hearts_cli.storage.files import open_game
from hearts_cli.storage.library import find_game


class Watch:
    """The current game, read again whenever its file changes, from here or from another terminal."""

    def __init__(self) -> None:
        self._stamp: object = ()
        self._game: Game | None = None

    @staticmethod
    def stamp() -> object:
        path = current_game()
        try:
            status = os.stat(path or "")
        except OSError:
            return None
        return path, status.st_ino, status.st_mtime_ns, status.st_size

    @property
    def game(self) -> Game | None:
        """None when there is no game, or it needs mending."""
        stamp = self.stamp()
        if stamp != self._stamp:
            self._stamp = stamp
            try:
                self._game = open_game(find_game(None)).game
            except HeartsError:
                self._game = None
        return self._game


def _flowed(items: Iterable[str], width: int) -> list[str]:
    """Items side by side, wrapped between items so that no number is split."""
    lines = [""]
    for item in map(printable, items):
        if lines[-1] and cell_len(f"{lines[-1]}  {item}") >= width:
            lines.append("")
        lines[-1] += f"  {item}" if lines[-1] else item
    return lines


def _typing(game: Game, line: str) -> list[str]:
    """Whose number comes next and what is still unaccounted for, if the line is a hand."""
    command = command_for(line)
    if command[0] not in ("add", "check"):
        return []
    scale, table = next_scale(game), game.table
    entries = []
    try:
        words = split_words(entry_words(command[1:]))
        for word in words:
            read_claim(word.rpartition("=")[2], bool(scale.plain))
            entries.append(word.rpartition("=")[2])
    except HeartsError:
        pass
    left = unaccounted(scale, entries)
    if "=" in line:
        return [left]
    done = len(entries) == len(table.sides) and left == "0 left"
    return (
        [left, "Enter records it"]
        if done or len(entries) >= len(table.players)
        else [f"next: {table.players[len(entries)]}", left]
    )


def toolbar(game: Game | None, line: str, width: int) -> str:
    if game is None:
        return (
            "No game is open. Press Enter to start one."
            if Watch.stamp() is None
            else "The game needs mending: type verify."
        )
    lines = _flowed((f"{side} {total}" for side, total in zip(game.table.sides, game.totals, strict=True)), width)
    if game.over:
        return "\n".join([*lines, *_flowed(lead_sentence(game).split(": "), width), "rematch, summary, undo or quit"])
    dealt = game.round()
    deal = [
        f"Hand {dealt.number}:",
        f"{dealt.dealer} deals,",
        "no pass" if dealt.passed == "hold" else f"pass {dealt.passed}",
    ]
    charged = [f"charged {shown(game.session.charged)}"] if game.session.charged else []
    hint = _typing(game, line) if line.strip() else []
    return "\n".join(
        [
            *lines,
            *_flowed([" ".join(deal), *charged], width),
            *_flowed(hint or ["Enter: guided entry", "help", "quit"], width),
        ]
    )
