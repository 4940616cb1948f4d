"""Renaming a player throughout a game, or throughout the library."""

from pathlib import Path

from hearts_cli.actions.change import Changed, change_game, rejudged
from hearts_cli.errors import HeartsError, NotFound, quoted
from hearts_cli.game.changes import Adjust, Change, Join, Leave, Next
from hearts_cli.game.replay import steps
from hearts_cli.game.session import Session
from hearts_cli.names import find_name, fold, valid_name, valid_names
from hearts_cli.rules.table import Table
from hearts_cli.scoring.entry import owner_named
from hearts_cli.scoring.hand import Hand
from hearts_cli.storage.batch import Batch
from hearts_cli.storage.disk import locked
from hearts_cli.storage.library import all_games


def _everyone(session: Session) -> list[str]:
    names = [*session.players, *(change.name for change in session.changes if isinstance(change, Join))]
    return list({fold(name): name for name in names}.values())


def renamed(session: Session, old: str, new: str) -> Session:
    valid_names([new, *(name for name in _everyone(session) if name != old)])

    def player(name: str) -> str:
        return new if fold(name) == fold(old) else name

    def maybe(name: str | None) -> str | None:
        return name and player(name)

    def owner(name: str, table: Table) -> str:
        found = owner_named(name, table, prefix=False)
        return (
            player(found)
            if found in table.players
            else " & ".join(map(player, table.members(table.sides.index(found))))
        )

    hands: list[Hand] = []
    changes: list[Change] = []
    for before, item, _, _ in steps(session):
        match item:
            case Hand():
                took = tuple((owner(name, before.roster), value) for name, value in item.took)
                out = tuple(map(player, item.out))
                hands.append(item._replace(took=took, out=out, revoke=maybe(item.revoke), leader=maybe(item.leader)))
                continue
            case Adjust():
                item = item._replace(points=tuple((owner(name, before.roster), points) for name, points in item.points))
            case Next():
                item = item._replace(dealer=maybe(item.dealer))
            case Join():
                item = item._replace(
                    name=player(item.name),
                    beside=maybe(item.beside),
                    before=maybe(item.before),
                    replacing=maybe(item.replacing),
                )
            case Leave():
                item = item._replace(name=player(item.name))
        changes.append(item)
    players = tuple(map(player, session.players))
    return session._replace(players=players, dealer=maybe(session.dealer), hands=tuple(hands), changes=tuple(changes))


def rename(name: str | None, old: str, new: str) -> tuple[Changed, str]:
    """Also returns the old name in full."""
    changed = change_game(
        name,
        "the renaming",
        lambda game: renamed(game.session, find_name(old, _everyone(game.session)), valid_name(new)),
    )
    return changed, find_name(old, _everyone(changed.before.session))


def rename_everywhere(old: str, new: str) -> tuple[list[Changed], list[tuple[Path | None, HeartsError]]]:
    """The games changed, and those skipped with the reason. The old name must be given in full."""
    new = valid_name(new)
    done = []
    skipped: list[tuple[Path | None, HeartsError]] = []
    with locked():
        batch = Batch("the renaming")
        for stored in all_games():
            if isinstance(stored, HeartsError):
                skipped.append((None, stored))
                continue
            session = stored.game.session
            for name in _everyone(session):
                if fold(name) == fold(old):
                    try:
                        after = rejudged(stored.game, renamed(session, name, new))
                        done.append(Changed(stored.path, stored.game, after, batch.save(stored, after.session)))
                    except HeartsError as error:
                        skipped.append((stored.path, error))
        batch.commit()
    if not done and not skipped:
        raise NotFound(
            f"No game has a player called {quoted(old)}. Give the name in full; hearts stats lists everyone."
        )
    return done, skipped
