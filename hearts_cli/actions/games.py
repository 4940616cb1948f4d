"""Starting, resuming and removing games."""

import datetime
import random
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from hearts_cli.errors import HeartsError, NotSaved, Unreadable, Usage, quoted
from hearts_cli.folders import current_game, home
from hearts_cli.names import find_name, fold, valid_names
from hearts_cli.rules.record import with_settings
from hearts_cli.rules.rulesets import load_rules
from hearts_cli.scoring.entry import as_number
from hearts_cli.scoring.game import replay
from hearts_cli.scoring.session import Session
from hearts_cli.storage import library
from hearts_cli.storage.disk import locked
from hearts_cli.storage.document import hand_number, valid_date, valid_tags, valid_text
from hearts_cli.storage.files import Stored, open_game


class Wanted(NamedTuple):
    """A new game as it was asked for."""

    names: Sequence[str] = ()
    rules: str | None = None
    settings: Sequence[str] = ()
    dealer: str | None = None
    name: str = ""
    date: str | None = None
    tags: Sequence[str] = ()
    again: bool = False
    totals: str | None = None
    played: int = 0


def _totals(text: str) -> tuple[int, ...]:
    numbers = [as_number(word) for word in text.replace(",", " ").split()]
    if not numbers or None in numbers:
        raise Unreadable(f"{quoted(text)} is not a list of totals. Give one for each side, as in --totals 90,95,63,70.")
    return tuple(number or 0 for number in numbers)


def _dealer(text: str, players: tuple[str, ...]) -> str:
    if fold(text) == "random" and "random" not in map(fold, players):
        return random.choice(players)
    return find_name(text, players)


def new_game(wanted: Wanted) -> Stored:
    names = wanted.names
    if len(names) == 1 or any(name.endswith(",") for name in names):
        names = [name for name in " ".join(names).split(",") if name.strip()]
    last = open_game(library.find_game(None), mending=True).game if wanted.again else None
    if last and not wanted.rules:
        rules, label = with_settings(last.rules, wanted.settings), last.session.ruleset
    else:
        rules, label = load_rules(wanted.rules, wanted.settings)
    players = valid_names(names or (last.table.players if last else ()))
    if not players:
        raise Usage("Name the players clockwise, as in hearts new Ann Bob Cat Dan.")
    if wanted.played and wanted.totals is None:
        raise Usage("--played carries on from paper, so it needs the --totals so far.")
    session = Session(
        players=players,
        rules=rules,
        ruleset=valid_text(label),
        name=valid_text(wanted.name.strip()),
        date=valid_date(wanted.date) if wanted.date else datetime.date.today(),
        tags=valid_tags(wanted.tags),
        dealer=_dealer(wanted.dealer, players) if wanted.dealer else None,
        totals=() if wanted.totals is None else _totals(wanted.totals),
        played=hand_number(wanted.played),
    )
    game = replay(session)
    with locked():
        if session.name and Path(home(library.GAMES, f"{library.slug(session.name)}.toml")).exists():
            raise HeartsError(
                f"There is already a game called {quoted(library.slug(session.name))}. Choose another --name, "
                "or hearts resume it."
            )
        if session.name and (removed := Path(home(library.REMOVED, f"{library.slug(session.name)}.toml"))).exists():
            library.move(removed, library.REMOVED)  # It stays removed, under the next free name.
        path = library.create(session)
        try:
            library.make_current(path)
        except NotSaved:
            path.unlink()
            raise
    return Stored(path, b"", game)


def resume(name: str) -> Stored:
    """Makes a game current, bringing it back first if it was removed."""
    with locked():
        removed = None if library.in_folder(name) else library.in_folder(name, library.REMOVED)
        stored = open_game(library.move(removed, library.GAMES) if removed else library.find_game(name), mending=True)
        library.make_current(stored.path)
    return stored


def remove(name: str) -> Path:
    """Moves a game out of the library, and returns where it now is."""
    with locked():
        path = library.find_game(name)
        if path.parent != Path(home(library.GAMES)):
            raise HeartsError(f"{path} is not in the library, so it was left alone. hearts games lists what is.")
        moved = library.move(path, library.REMOVED)
        if current_game() == str(path):
            Path(home("current")).unlink()
    return moved
