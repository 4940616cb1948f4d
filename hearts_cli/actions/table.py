"""Changes between hands: adjustments, the deal, who is at the table, and stopping early."""

from collections.abc import Callable

from hearts_cli.actions.change import Changed, change_game, require_unfinished
from hearts_cli.errors import HeartsError, Unreadable, Usage, quoted
from hearts_cli.names import find_name, valid_name
from hearts_cli.rules.passing import read_pass
from hearts_cli.scoring.entry import as_number, owner_named
from hearts_cli.scoring.game import Event, Game, replay
from hearts_cli.scoring.position import changed
from hearts_cli.scoring.session import Adjust, Change, Finish, Join, Leave, Next, Session
from hearts_cli.storage.document import join_score, valid_text


def _record(name: str | None, label: str, make: Callable[[Game], Change]) -> tuple[Changed, Event]:
    events = []

    def alter(game: Game) -> Session:
        change = make(game)
        if not isinstance(change, Adjust):
            require_unfinished(game)
        after = changed(game.rules, game.position, change)
        if isinstance(change, Join) and after.ending:
            raise HeartsError("Joining on that score would end the game at once. Give another --score.")
        session = game.session._replace(changes=(*game.session.changes, change))
        if game.over and not any(isinstance(line, Event) and line.change is change for line in replay(session).log):
            raise HeartsError(
                "The table changed after this game had ended, so it cannot be adjusted. Use hearts edit instead."
            )
        events.append(Event(change, after.table, after.standing.totals))
        return session

    return change_game(name, label, alter), events[0]


def adjust(name: str | None, player: str, points: str, note: str = "") -> tuple[Changed, Event]:
    number = as_number(points)
    if not number:
        raise Unreadable(f"{quoted(points)} is no adjustment. Give the points to add, as in hearts adjust Dan -5.")
    return _record(
        name,
        "the adjustment",
        lambda game: Adjust(game.hand_count, ((owner_named(player, game.table), number),), valid_text(note)),
    )


def set_next(name: str | None, dealer: str | None, passed: str | None) -> tuple[Changed, Event]:
    if not dealer and not passed:
        raise Usage("Say what comes next: --dealer NAME, --pass KIND or both. hearts pass shows what is due.")

    def make(game: Game) -> Change:
        players = game.table.players
        return Next(
            game.hand_count,
            find_name(dealer, players) if dealer else None,
            read_pass(passed, game.rules, len(players)) if passed else None,
        )

    return _record(name, "the change of deal", make)


def join(
    name: str | None, player: str, beside: str | None, score: str | None, replacing: str | None
) -> tuple[Changed, Event]:
    if replacing and (beside or score):
        raise Usage("--for takes over a seat and its score, so leave out --after and --score.")

    def make(game: Game) -> Change:
        players = game.table.players
        if replacing:
            return Join(game.hand_count, valid_name(player), replacing=find_name(replacing, players))
        seat = as_number(beside or "")
        after = (
            players[seat - 1] if seat and 0 < seat <= len(players) else find_name(beside, players) if beside else None
        )
        return Join(game.hand_count, valid_name(player), after, join_score(score or "highest"))

    return _record(name, "a player joining", make)


def leave(name: str | None, player: str) -> tuple[Changed, Event]:
    return _record(name, "a player leaving", lambda game: Leave(game.hand_count, find_name(player, game.table.players)))


def finish(name: str | None) -> Changed:
    return _record(name, "finishing the game", lambda game: Finish(game.hand_count))[0]
