"""Starting, resuming and removing games."""

import datetime
import random
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from hearts_cli.errors import HeartsError, Usage, quoted
from hearts_cli.folders import current_game, home
from hearts_cli.game.replay import replay
from hearts_cli.game.session import Session, new_id
from hearts_cli.names import find_name, fold, valid_names
from hearts_cli.rules.record import with_settings
from hearts_cli.rules.rulesets import load_rules
from hearts_cli.storage import library
from hearts_cli.storage.batch import Batch
from hearts_cli.storage.disk import locked
from hearts_cli.storage.files import Stored, open_game
from hearts_cli.storage.journal import note_change
from hearts_cli.storage.keys import read_count, valid_tags, valid_text


class Setup(NamedTuple):
    """A new game as it was asked for. With `again`, the current game supplies the names and rules not given."""

    names: Sequence[str] = ()
    rules: str | None = None
    settings: Sequence[str] = ()
    dealer: str | None = None
    name: str = ""
    date: datetime.date | None = None
    tags: Sequence[str] = ()
    again: bool = False
    totals: tuple[int, ...] = ()
    played: int = 0


def _dealer(text: str, players: tuple[str, ...]) -> str:
    if fold(text) == "random" and "random" not in map(fold, players):
        return random.choice(players)
    return find_name(text, players)


def new_game(setup: Setup) -> Stored:
    last = open_game(library.find_game(None), mending=True).game if setup.again else None
    if last and not setup.rules:
        rules, label = with_settings(last.rules, setup.settings), last.position.ruleset
    else:
        rules, label = load_rules(setup.rules, setup.settings)
    players = valid_names(setup.names or (last.roster.players if last else ()))
    if not players:
        raise Usage("Name the players clockwise, as in hearts new Ann Bob Cat Dan.")
    if setup.played and not setup.totals:
        raise Usage("--played carries on from paper, so it needs the --totals so far.")
    session = Session(
        players=players,
        rules=rules,
        ruleset=valid_text(label),
        name=valid_text(setup.name.strip()),
        date=setup.date or datetime.date.today(),
        tags=valid_tags(setup.tags),
        dealer=_dealer(setup.dealer, players) if setup.dealer else None,
        totals=setup.totals,
        played=read_count(setup.played),
        id=new_id(),
    )
    game = replay(session)
    with locked():
        if session.name and Path(home(library.GAMES, f"{library.slug(session.name)}.toml")).exists():
            raise HeartsError(
                f"There is already a game called {quoted(library.slug(session.name))}. Choose another --name, "
                "or hearts resume it."
            )
        if session.name and (removed := Path(home(library.REMOVED, f"{library.slug(session.name)}.toml"))).exists():
            aside = Batch()
            aside.move(removed, library.REMOVED)  # It stays removed, under the next free name.
            aside.commit()
        batch = Batch("the rematch" if setup.again else "")
        path = batch.create(session)
        batch.make_current(path)
        batch.commit()
        if not setup.again:
            note_change(None)
    return Stored(path, b"", game)


def unfinished_game() -> Stored | None:
    """The current game, if it is under way."""
    try:
        stored = open_game(library.find_game(None), mending=True)
    except HeartsError:
        return None
    return stored if stored.game.hand_count and not stored.game.over else None


def resume(name: str) -> Stored:
    """Makes a game current, bringing it back first if it was removed."""
    with locked():
        removed = None if library.in_folder(name) else library.in_folder(name, library.REMOVED)
        stored = open_game(removed or library.find_game(name), mending=True)
        batch = Batch()
        path = batch.move(removed, library.GAMES) if removed else stored.path
        batch.make_current(path)
        batch.commit()
        if removed:
            note_change(None)
    return stored._replace(path=path)


def remove(name: str) -> Path:
    """Moves a game out of the library, and returns where it now is."""
    with locked():
        path = library.find_game(name)
        if path.parent != Path(home(library.GAMES)):
            raise HeartsError(f"{path} is not in the library, so it was left alone. hearts games lists what is.")
        batch = Batch(f"removing {path.stem}")
        moved = batch.move(path, library.REMOVED)
        if current_game() == str(path):
            batch.make_current(None)
        batch.commit()
    return moved
