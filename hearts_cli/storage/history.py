"""Undo and redo: the last changes to a game's file, each as the bytes it replaced.

The history is written before the game. If a writer dies between the two, the file still matches one
end of the newest step, and that tells which of them happened.
"""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from hearts_cli.errors import HeartsError, NotSaved
from hearts_cli.folders import home
from hearts_cli.storage.disk import write_whole

MOST_STEPS = 100
MOST_CHARACTERS = 5_000_000


class Step(NamedTuple):
    """From byte `start` on, `old` became `new`. The bytes are held as Latin-1 text, to fit in JSON."""

    label: str
    before: str
    after: str
    start: int
    old: str
    new: str


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]


def history_path(game: Path) -> Path:
    real = Path(os.path.realpath(game))
    # A game in the library is known by its name, so that its history survives a move of the whole folder.
    key = real.name if real.parent == Path(os.path.realpath(home("games"))) else real
    return Path(home("history", f"{_digest(os.fsencode(key))}.json"))


def _load(game: Path, data: bytes) -> tuple[list[Step], int]:
    """The steps, and how many of them are in force. A history that cannot be read counts as empty."""
    try:
        stored = json.loads(history_path(game).read_bytes())
        steps = [Step(str(a), str(b), str(c), int(d), str(e), str(f)) for a, b, c, d, e, f in stored["steps"]]
        done = max(0, min(int(stored["done"]), len(steps)))
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        return [], 0
    now = _digest(data)
    if done and steps[done - 1].before == now:
        return (steps[:-1] if stored.get("fresh") else steps), done - 1
    if done < len(steps) and steps[done].after == now:
        return steps, done + 1
    return steps, done


def _write(game: Path, data: bytes, steps: list[Step], done: int, *, fresh: bool = False) -> None:
    path = history_path(game)
    previous = None
    with suppress(OSError):
        previous = path.read_bytes()
    write_whole(path, json.dumps({"done": done, "fresh": fresh, "steps": steps}).encode())
    try:
        write_whole(game, data)
    except NotSaved:
        with suppress(NotSaved):
            write_whole(path, previous or b"{}")
        raise


def _shared_start(one: bytes, other: bytes) -> int:
    low, high = 0, min(len(one), len(other))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if one[low:middle] == other[low:middle] else (low, middle - 1)
    return low


def write_step(game: Path, label: str, old: bytes, new: bytes) -> None:
    """Replaces the game's file, remembering how to take that back."""
    steps, done = _load(game, old)
    start = _shared_start(old, new)
    end = _shared_start(old[start:][::-1], new[start:][::-1])
    was, now = (data[start : len(data) - end].decode("latin-1") for data in (old, new))
    steps = [*steps[:done], Step(label, _digest(old), _digest(new), start, was, now)][-MOST_STEPS:]
    while len(steps) > 1 and sum(len(step.old) + len(step.new) for step in steps) > MOST_CHARACTERS:
        del steps[0]
    _write(game, new, steps, len(steps), fresh=True)


def travel(game: Path, data: bytes, *, back: bool) -> str:
    """Undoes or redoes one step, and returns its label."""
    steps, done = _load(game, data)
    word = "undo" if back else "redo"
    if done == (0 if back else len(steps)):
        raise HeartsError(f"There is nothing to {word}.")
    step = steps[done - back]
    have, want = (step.after, step.before) if back else (step.before, step.after)
    out, into = (step.new, step.old) if back else (step.old, step.new)
    result = data[: step.start] + into.encode("latin-1", "replace") + data[step.start + len(out) :]
    if _digest(data) != have or _digest(result) != want:
        raise HeartsError(
            f"The file was edited by hand since then, and {word} would throw that edit away.",
            "Nothing was changed. Use hearts edit, delete or add instead.",
        )
    _write(game, result, steps, done - 1 if back else done + 1)
    return step.label
