"""What a line at the table does: a command, a hand or half of one, an instruction or a question."""

import re
import shlex
from contextlib import suppress
from difflib import get_close_matches
from itertools import takewhile
from typing import NamedTuple

from hearts_cli.cards import find_card
from hearts_cli.cli import terminal
from hearts_cli.cli.app import reporting, run
from hearts_cli.cli.catalogue import COMMANDS, FIRST_WORDS
from hearts_cli.cli.views import dim
from hearts_cli.cli.words import whole_words
from hearts_cli.errors import MAX_TEXT, Ambiguous, HeartsError, OverLimit, Unreadable
from hearts_cli.game.replay import Game
from hearts_cli.language.instructions import Instruction
from hearts_cli.language.progress import Progress, State, progress, with_more
from hearts_cli.language.reader import SaidHand, read
from hearts_cli.storage.files import open_game
from hearts_cli.storage.library import find_game

QUIT = ("quit", "exit", "q", "bye")
_SHORTCUTS = {"rematch": ["new", "--again"], "summary": ["export"], "?": ["help"]}
# Commands that are also how a sentence might start: "pass left or right", "explain the moon".
_ALSO_ENGLISH = ("pass", "explain", "next", "rules", "play", "trick", "games", "help", "finish", "undo", "odds")
_LONGEST = 10 * MAX_TEXT


class Preview(NamedTuple):
    """A hand as it is being typed: what each side has so far, and what is left or what is wrong."""

    took: dict[str, str]
    left: str
    wrong: bool = False


def _before_flags(words: list[str]) -> list[str]:
    return list(takewhile(lambda word: not re.match("--[a-z]", word), words))


def _is_command(words: list[str]) -> bool:
    first = words[0].lower()
    if first not in (*FIRST_WORDS, "help"):
        return words[0] in ("-h", "--help", "--version")
    if first not in _ALSO_ENGLISH or len(words) == 1 or not words[1].replace("'", "").rstrip(":,").isalpha():
        return True
    second = words[1].lower()
    if first == "help":
        return second in FIRST_WORDS
    return f"{first} {second}" in COMMANDS or second == "last" or find_card(second) is not None


def _may_be_english(command: list[str]) -> bool:
    """'Delete hand 2' and 'rename Dan to Daniel' are sentences, where 'pass 3' and 'rename Dan Daniel' are commands."""
    most = {"undo": 1, "redo": 1, "finish": 1, "delete": 1, "charge": 1, "rename": 3, "adjust": 3}.get(command[0], 2)
    exact = command[0] in ("ask", "check") or " ".join(command[:2]).lower() in COMMANDS
    return len(command) > most and not exact


def _with_whole_note(words: list[str]) -> list[str]:
    """At the prompt a note needs no quotes, unless what follows its first word could be the hand."""
    start = words.index("--note") + 1 if "--note" in words else len(words)
    note = _before_flags(words[start:])
    if all(re.search(r"[\d=]", word) for word in note[1:]) or start < 3:
        return words
    return [*words[:start], " ".join(note), *words[start + len(note) :]]


def meaning(line: str, game: Game | None, *, answer: bool = False) -> list[str] | SaidHand | Instruction:
    """A list is a command as it was typed, or `ask` with the question."""
    if len(line) > _LONGEST:
        raise OverLimit(f"That line is longer than the limit of {_LONGEST:,} characters. Nothing was done.")
    words = _with_whole_note(whole_words(line))
    if len(words) > 1 and words[0] == "hearts" and _is_command(words[1:]):
        words, line = words[1:], line.strip().removeprefix("hearts")
    if not words:
        return ["status"]
    first, said, line = words[0].lower(), _before_flags(words), line.strip()
    if first in _SHORTCUTS and all(word.startswith("-") for word in words[1:2]):
        return [*_SHORTCUTS[first], *words[1:]]
    flagged, command = said != words, [first, *words[1:]] if _is_command(words) else None
    if words[-1].endswith("?") and first != "ask" and not flagged:
        return ["ask", "--", line]
    if len(words) == 1 and not (command or answer) and get_close_matches(first, FIRST_WORDS, cutoff=0.8):
        return words  # A mistyped command, which is refused with a suggestion.
    if command and (flagged or "=" in line or len(line) > MAX_TEXT or not _may_be_english(command)):
        return command
    meant = read(" ".join(said) if flagged else line, game, answer=answer) if said else None
    if command:
        english = isinstance(meant, Instruction) and not meant.or_hand
        return meant if meant and (english or command[:2] == ["new", "hand"]) else command
    if meant and not flagged:
        return meant
    if isinstance(meant, SaidHand) or not said or any("=" in word for word in said[:3]):
        return ["add", *words]
    return ["ask", *words] if flagged else ["ask", "--", line]


def _current_game() -> Game | None:
    try:
        return open_game(find_game(None), mending=True).game
    except HeartsError:
        return None


class Listener:
    """Obeys line after line. `waiting` is the words of a hand that is half told, or was miscounted."""

    def __init__(self) -> None:
        self.waiting = ""
        self._asked = ""  # The last question, which "and Mum?" follows up.
        self._about: object = None
        self._refused = False  # Then "scratch that" and "sorry, ..." are about that line, not about the last hand.

    def obey(self, line: str) -> int:
        """Shows what came of the line, and returns its exit status."""
        return reporting(lambda: self._obey(line))

    def preview(self, line: str, game: Game) -> Preview | None:
        """None unless the line is the start of a hand."""
        with suppress(HeartsError):
            waiting = self._waiting_in(game)
            meant = meaning(line, game, answer=True) if line.strip() else SaidHand("")
            if isinstance(meant, list) and meant[0] == "ask" and len(line.split()[-1]) < 3 < len(line.strip()):
                meant = meaning(line.rsplit(maxsplit=1)[0], game, answer=True)  # The last word is only begun.
            if isinstance(meant, list) and meant[0] in ("add", "check"):
                meant, waiting = SaidHand(" ".join(_before_flags(meant[1:]))), ""
            if isinstance(meant, SaidHand) and (meant.text or waiting) and not game.over:
                told = progress(with_more(waiting, meant.text.strip(), game), game, unfinished=3)
                return Preview(told.took, told.left, told.state is State.WRONG)
        return None

    def _waiting_in(self, game: Game | None) -> str:
        """Half a hand is forgotten once the game has moved on without it."""
        about = game and (game.session.id, game.session.hands, game.roster, game.over)
        if about != self._about:
            self.waiting, self._refused, self._about = "", False, about
        return self.waiting

    def _obey(self, line: str) -> int:
        game = _current_game()
        meant = meaning(line, game, answer=bool(self._waiting_in(game)) or self._refused)
        taking_back = meant == Instruction([["undo"]]) and self._refused
        # A script that says undo cannot have seen the question.
        if meant == Instruction([]) or taking_back or (meant == ["undo"] and self.waiting and terminal.can_ask()):
            dropped = "Dropped what was said of this hand. " if self._refused else ""
            terminal.show([f"{dropped}The game is as it was; undo takes back its last change."])
            self.waiting, self._refused = "", False
            return 0
        if isinstance(meant, SaidHand):
            return self._hand(meant.text, game)
        if isinstance(meant, Instruction):
            return self._instruction(meant, line, game)
        if meant[0] == "play":
            if terminal.can_ask():
                terminal.show(["You are at the table prompt already. resume GAME changes games."])
            return 0
        return self._question(meant[2]) if meant[:2] == ["ask", "--"] and len(meant) == 3 else run(meant)

    def _question(self, text: str) -> int:
        from hearts_cli.cli.ask import answered

        reply, self._asked = answered(text, None, self._asked)
        terminal.show(reply.view)
        return 0 if reply.ok else 1

    def _hand(self, text: str, game: Game | None) -> int:
        waiting, self.waiting, self._refused = self.waiting, "", True
        if game and not game.over and not game.problems:
            text = with_more(waiting, text, game, scripted=not terminal.can_ask())
            told = progress(text, game)
            if told.state is State.HALF:
                self.waiting = text
                terminal.show(_asking_for_more(told), errors=True)
                return 1
            if told.state is State.WRONG and not told.named:  # A line that cannot be read costs nothing said before it.
                self.waiting = waiting
            elif not (waiting if told.state is State.WRONG else terminal.can_ask()):
                self.waiting = text  # A miscount, or a choice that a script may make in its next line.
        status = run(["add", "--", *(whole_words(text) if "=" in text and "\n" not in text else [text])])
        if not status:
            self.waiting, self._refused = "", False
        return status

    def _instruction(self, meant: Instruction, line: str, game: Game | None) -> int:
        if meant.or_hand and game:
            labels = [f"a correction of hand {meant.commands[0][1]}", f"new: it is hand {game.hand_count + 1}"]
            if not terminal.can_ask():
                raise Ambiguous(f"That may be {labels[0]}, or a new hand. Type one:\n  {meant}\n  {meant.or_hand}")
            from hearts_cli.cli.keypress import choose

            if (picked := choose("Which is that?", labels)) is None:
                raise Unreadable("Dropped. Nothing was recorded.")
            if picked:
                return self._hand(meant.or_hand, game)
        for command in meant.commands:
            if " ".join(command).lower() != " ".join(line.lower().split()):
                terminal.show([dim(shlex.join(["hearts", *command]))])
            if status := run(list(command)):
                return status
        return 0


def _asking_for_more(told: Progress) -> list[str]:
    so_far = ", ".join(f"{side} {took}" for side, took in told.took.items())
    return [
        *([f"So far: {so_far}."] if so_far else ()),
        *told.question.split("\n"),
        "Nothing is recorded yet. Tell the rest, tell it again, or say never mind.",
    ]
