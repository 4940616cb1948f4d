"""Changes between hands: adjustments, the deal, who is at the table, and stopping early."""

from collections.abc import Callable

from hearts_cli.actions.change import Changed, change_game, require_unfinished
from hearts_cli.errors import HeartsError, Usage
from hearts_cli.game.changes import HIGHEST, Adjust, Change, Finish, Join, Leave, Next
from hearts_cli.game.position import Event, changed
from hearts_cli.game.replay import Game, replay
from hearts_cli.game.session import Session
from hearts_cli.names import find_name, fold, valid_name
from hearts_cli.rules.passing import read_pass
from hearts_cli.scoring.entry import owner_named
from hearts_cli.storage.keys import valid_text


def _record(name: str | None, label: str, make: Callable[[Game], Change]) -> tuple[Changed, Event]:
    events = []

    def alter(game: Game) -> Session:
        change = make(game)
        if not isinstance(change, Adjust):
            require_unfinished(game)
        after = changed(game.position, change)
        if isinstance(change, Join) and after.ending:
            raise HeartsError("Joining on that score would end the game at once. Give another --score.")
        session = game.session._replace(changes=(*game.session.changes, change))
        if game.over and not any(isinstance(line, Event) and line.change is change for line in replay(session).log):
            raise HeartsError(
                "The table changed after this game had ended, so it cannot be adjusted. Use hearts edit instead."
            )
        events.append(Event(change, game.position, after))
        return session

    return change_game(name, label, alter), events[0]


def adjust(name: str | None, player: str, points: int, note: str = "") -> tuple[Changed, Event]:
    return _record(
        name,
        "the adjustment",
        lambda game: Adjust(game.hand_count, ((owner_named(player, game.roster), points),), valid_text(note)),
    )


def set_next(name: str | None, dealer: str | None, passed: str | None) -> tuple[Changed, Event]:
    if not dealer and not passed:
        raise Usage("Say what comes next: --dealer NAME, --pass KIND or both. hearts pass shows what is due.")

    def make(game: Game) -> Change:
        players = game.roster.players
        return Next(
            game.hand_count,
            find_name(dealer, players) if dealer else None,
            read_pass(passed, game.rules, game.position.size) if passed else None,
        )

    return _record(name, "the change of deal", make)


def _back_in_seat(game: Game, join: Join) -> Join:
    """The seat that someone had, among whichever of their old neighbours are still here."""
    seats, here = list(game.start.roster.players), game.roster.players
    for line in game.log:
        if isinstance(line, Event) and isinstance(line.change, Join) and line.change.name not in seats:
            now = line.after.roster.players
            seat = now.index(line.change.name)
            seats.insert(seats.index(now[seat - 1]) + 1 if seat else 0, line.change.name)
    earlier = [name for name in seats[: seats.index(join.name)] if name in here]
    return join._replace(beside=earlier[-1]) if earlier else join._replace(before=here[0])


def join(
    name: str | None, player: str, beside: str | int | None, score: int | str | None, replacing: str | None
) -> tuple[Changed, Event]:
    """`beside` is a name, or a seat counted from 1. Someone who left has their own seat and score by default."""
    if replacing and (beside or score is not None):
        raise Usage("--for takes over a seat and its score, so leave out --after and --score.")

    def make(game: Game) -> Change:
        players = game.roster.players
        if replacing:
            return Join(game.hand_count, valid_name(player), replacing=find_name(replacing, players))
        seats: dict[int | str, str] = dict(enumerate(players, 1))
        after = None if beside is None else seats.get(beside) or find_name(str(beside), players)
        leaver = next((each for each in game.position.gone if fold(each.name) == fold(player)), None)
        if leaver is None:
            return Join(game.hand_count, valid_name(player), after, HIGHEST if score is None else score)
        back = Join(game.hand_count, leaver.name, after, leaver.total if score is None else score)
        return back if after else _back_in_seat(game, back)

    return _record(name, "a player joining", make)


def leave(name: str | None, player: str) -> tuple[Changed, Event]:
    return _record(
        name, "a player leaving", lambda game: Leave(game.hand_count, find_name(player, game.roster.players))
    )


def finish(name: str | None) -> Changed:
    return _record(name, "finishing the game", lambda game: Finish(game.hand_count))[0]
