"""Opening a session file as a game, and saving a changed session over it."""

from pathlib import Path
from typing import NamedTuple

from hearts_cli.errors import MAX_FILE, HeartsError, NotSaved, OverLimit, Unreadable
from hearts_cli.game.position import opening
from hearts_cli.game.replay import Game, Problem, replay
from hearts_cli.game.session import Session
from hearts_cli.prose import first_few
from hearts_cli.rules.deal import valid_charges
from hearts_cli.storage.document import read_session
from hearts_cli.textfile import decode, parse_toml, read_bytes

_MOST_SHOWN = 10


class Damaged(HeartsError):
    """A file that cannot be used as it is. Its kind is that of its first problem."""

    def __init__(self, path: Path, problems: list[Problem]) -> None:
        hand = problems[0].hand
        remedy = (
            f"Mend it with hearts edit {hand} or hearts delete {hand}, or in a text editor."
            if hand
            else "Mend it in a text editor."
        )
        super().__init__(
            f"The game in {path} needs mending.",
            *first_few([str(problem) for problem in problems], _MOST_SHOWN, "; hearts verify lists them all."),
            f"{remedy} The file was not changed.",
        )
        self.kind = problems[0].error.kind
        self.brief = f"Skipped {path}, which needs mending (see hearts verify). {str(problems[0]).splitlines()[0]}"


class Parsed(NamedTuple):
    """A file as it is written, with none of its hands judged."""

    path: Path
    data: bytes
    session: Session


class Stored(NamedTuple):
    path: Path
    data: bytes
    game: Game


def _with_usable_totals(session: Session, mistakes: list[str]) -> Session:
    """Starting totals that do not fit the table are one mistake, and must not hide the others."""
    try:
        opening(session)
    except Unreadable as error:
        mistakes.append(f"totals: {error}")
        return session._replace(totals=())
    return session


def _judged(session: Session | None, mistakes: list[str]) -> tuple[Game | None, list[Problem]]:
    try:
        game = replay(_with_usable_totals(session, mistakes)) if session else None
    except HeartsError as error:
        return None, [*(Problem(None, Unreadable(line)) for line in mistakes), Problem(None, error)]
    if game and game.session.charged:
        try:
            valid_charges(game.rules, game.position.size, game.session.charged)
        except HeartsError as error:
            mistakes.append(f"charged: {error}")
    problems = [*(Problem(None, Unreadable(line)) for line in mistakes), *(game.problems if game else ())]
    return None if mistakes else game, problems


def examine(data: bytes) -> tuple[Game | None, list[Problem]]:
    """The game, if only its hands and changes are at fault, and every problem in the file."""
    try:
        return _judged(*read_session(parse_toml(decode(data))))
    except HeartsError as error:
        return None, [Problem(None, error)]


def parse_game(path: Path) -> Parsed:
    data = read_bytes(path, MAX_FILE)
    try:
        session, mistakes = read_session(parse_toml(decode(data)))
    except HeartsError as error:
        raise Damaged(path, [Problem(None, error)]) from None
    if session is None or mistakes:
        raise Damaged(path, _judged(session, mistakes)[1])
    return Parsed(path, data, session)


def replayed(file: Parsed, *, mending: bool = False) -> Stored:
    game, problems = _judged(file.session, [])
    if game is None or (problems and not mending):
        raise Damaged(file.path, problems)
    return Stored(file.path, file.data, game)


def open_game(path: Path, *, mending: bool = False) -> Stored:
    """With `mending`, a game opens even though some of its hands are wrong."""
    return replayed(parse_game(path), mending=mending)


def _reads_as(text: str, session: Session) -> bool:
    try:
        return read_session(parse_toml(text)) == (session, [])
    except HeartsError:
        return False


def checked_bytes(session: Session, text: str) -> bytes:
    """The text to write, once it has been parsed back and found to be this session."""
    if not _reads_as(text, session):
        raise NotSaved(
            "The game would not read back as it was meant to, so nothing was changed. Check for odd characters."
        )
    return _within_size(text)


def _within_size(text: str) -> bytes:
    data = text.encode()
    if len(data) > MAX_FILE:
        raise OverLimit(
            f"The game would pass the limit of {MAX_FILE // 1_000_000} MB. Carry on with hearts new --totals."
        )
    return data


def rewritten(stored: Stored, session: Session) -> tuple[bytes, bool]:
    """What the file is to hold for this session, and whether that drops its comments."""
    from hearts_cli.storage.layout import has_comments, in_its_format, patched_text, session_text

    text, session = decode(stored.data), in_its_format(session)
    newline = "\r\n" if "\r\n" in text else "\n"
    patched = patched_text(text.replace("\r\n", "\n"), stored.game.session, session)
    if patched is not None and _reads_as(patched, session):
        return _within_size(patched.replace("\n", newline)), False
    return checked_bytes(session, session_text(session).replace("\n", newline)), has_comments(text)


def save(stored: Stored, session: Session, label: str) -> bool:
    """Writes the session over the file, as one undoable step. True if the file's comments were dropped."""
    from hearts_cli.storage.history import write_step
    from hearts_cli.storage.journal import note_change

    data, dropped = rewritten(stored, session)
    # Editors take no lock.
    if read_bytes(stored.path, MAX_FILE) != stored.data:
        raise NotSaved(f"{stored.path} was changed by another program just now. Nothing was written; try again.")
    if data != stored.data:
        write_step(stored.path, label, stored.data, data)
        note_change(stored.path)
    return dropped
