"""Where a game stands between hands, and how each change at the table moves it."""

from typing import NamedTuple

from hearts_cli.errors import Impossible, Unreadable, within_limit
from hearts_cli.names import find_name, valid_names
from hearts_cli.prose import listed
from hearts_cli.rules.passing import cycle, read_pass
from hearts_cli.rules.record import Rules
from hearts_cli.rules.table import Table, seat
from hearts_cli.scoring.ending import Ending, Standing, ending, won_by_leaders
from hearts_cli.scoring.entry import owner_named
from hearts_cli.scoring.session import Adjust, Change, Finish, Join, Leave, Next, Session


class Round(NamedTuple):
    """A hand's place in the game: its number, who sits where, who deals and the pass."""

    number: int
    table: Table
    dealer: str
    passed: str


class Position(NamedTuple):
    """Where the game stands between hands. `dealer` is a seat, and `turn` counts through the pass cycle."""

    table: Table
    standing: Standing
    dealer: int
    turn: int
    ending: Ending | None = None
    gone: tuple[tuple[str, int], ...] = ()

    def round(self, rules: Rules, ahead: int = 0) -> Round:
        players = self.table.players
        passes = cycle(rules, len(players))
        dealer = players[(self.dealer + ahead) % len(players)]
        return Round(self.standing.hands + 1 + ahead, self.table, dealer, passes[(self.turn + ahead) % len(passes)])


def opening(session: Session) -> Position:
    table = seat(session.rules, session.players)
    if session.totals and len(session.totals) != len(table.sides):
        raise Unreadable(f"There are {len(session.totals)} starting totals. Give one each for {listed(table.sides)}.")
    standing = Standing(session.totals or (0,) * len(table.sides), session.played)
    first = table.players.index(find_name(session.dealer, table.players, prefix=False)) if session.dealer else 0
    dealer = (first + session.played) % len(table.players)
    return Position(table, standing, dealer, session.played, ending(session.rules, table, standing))


def changed(rules: Rules, at: Position, change: Change) -> Position:
    """The position after a change between hands."""
    table, totals = at.table, list(at.standing.totals)
    match change:
        case Finish():
            return at._replace(ending=at.ending or won_by_leaders(table, totals, "finish"))
        case Next():
            return _next(rules, at, change)
        case Adjust():
            for name, points in change.points:
                owner = owner_named(name, table, prefix=False)
                totals[table.sides.index(owner) if owner in table.sides else table.side_of(owner)] += points
            at = at._replace(standing=at.standing._replace(totals=tuple(totals)))
        case Join():
            at = _joined(rules, at, change)
        case Leave():
            seat_left = table.players.index(find_name(change.name, table.players, prefix=False))
            players = table.players[:seat_left] + table.players[seat_left + 1 :]
            _needs_stand_in(rules)
            gone = (*at.gone, (table.players[seat_left], totals.pop(seat_left)))
            at = _reseated(rules, at, players, totals, at.dealer - (seat_left < at.dealer))._replace(gone=gone)
    if at.ending and at.ending.reason == "moon" and isinstance(change, Adjust):
        return at
    if at.ending and at.ending.reason == "finish":
        return at._replace(ending=won_by_leaders(at.table, at.standing.totals, "finish"))
    return at._replace(ending=ending(rules, at.table, at.standing))


def _next(rules: Rules, at: Position, change: Next) -> Position:
    players = at.table.players
    if change.dealer:
        at = at._replace(dealer=players.index(find_name(change.dealer, players, prefix=False)))
    if change.passed:
        passes, wanted = cycle(rules, len(players)), read_pass(change.passed, rules, len(players))
        if wanted not in passes:
            raise Impossible(
                f"{wanted} is not in this game's cycle ({', '.join(passes)}). "
                "For one hand use hearts add --pass; for good, hearts rules set pass_cycle=..."
            )
        at = at._replace(
            turn=next(turn for turn in range(at.turn, at.turn + len(passes)) if passes[turn % len(passes)] == wanted)
        )
    return at


def _needs_stand_in(rules: Rules) -> None:
    if rules.teams != "none":
        raise Impossible("Partners need an even table. Have someone take over the seat: hearts join NAME --for PLAYER")


def _joined(rules: Rules, at: Position, change: Join) -> Position:
    players, totals = list(at.table.players), list(at.standing.totals)
    name = valid_names([*players, change.name])[-1]
    gone = tuple(each for each in at.gone if each[0] != name)
    if change.replacing:
        players[players.index(find_name(change.replacing, players, prefix=False))] = name
        return at._replace(table=seat(rules, tuple(players)), gone=gone)
    _needs_stand_in(rules)
    place = players.index(find_name(change.beside, players, prefix=False)) + 1 if change.beside else len(players)
    average = (2 * sum(totals) + len(totals)) // (2 * len(totals))
    score = change.score if isinstance(change.score, int) else average if change.score == "average" else max(totals)
    players.insert(place, name)
    totals.insert(place, within_limit(score))
    return _reseated(rules, at, tuple(players), totals, at.dealer + (place <= at.dealer))._replace(gone=gone)


def _reseated(rules: Rules, at: Position, players: tuple[str, ...], totals: list[int], dealer: int) -> Position:
    """The pass that was due stays due, if the new table has it; otherwise the cycle keeps its place."""
    table = seat(rules, players)
    old, new = cycle(rules, len(at.table.players)), cycle(rules, len(players))
    turn = at.turn % len(old)
    if old != new:
        turn = new.index(old[turn]) if old[turn] in new else min(turn, len(new) - 1)
    return at._replace(
        table=table, standing=at.standing._replace(totals=tuple(totals)), dealer=dealer % len(players), turn=turn
    )
