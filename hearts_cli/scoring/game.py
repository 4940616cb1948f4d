"""A game: a session replayed into totals, deals, passes and a winner."""

from collections.abc import Iterator
from typing import NamedTuple

from hearts_cli.errors import HeartsError, NotFound, Unreadable
from hearts_cli.rules.passing import read_pass
from hearts_cli.rules.record import Rules
from hearts_cli.rules.table import Table
from hearts_cli.scoring.ending import Standing, at_the_end
from hearts_cli.scoring.judge import Verdict, judge
from hearts_cli.scoring.position import Position, Round, changed, opening
from hearts_cli.scoring.session import Adjust, Change, Finish, Hand, Next, Session


class Row(NamedTuple):
    """A scored hand."""

    round: Round
    hand: Hand
    before: Standing
    verdict: Verdict


class Event(NamedTuple):
    """A change between hands, with the table and totals that it left."""

    change: Change
    table: Table
    totals: tuple[int, ...]


class Problem(NamedTuple):
    """`hand` is the hand at fault or, for a change, None."""

    hand: int | None
    error: HeartsError

    def __str__(self) -> str:
        return self.error.message if self.hand is None else f"Hand {self.hand}: {self.error}"


class Game(NamedTuple):
    """`log` is what counts, in order. Hands recorded after the game had ended are kept, but are not in it."""

    session: Session
    position: Position
    log: tuple[Row | Event, ...]
    problems: tuple[Problem, ...]

    @property
    def rules(self) -> Rules:
        return self.session.rules

    @property
    def table(self) -> Table:
        return self.position.table

    @property
    def totals(self) -> tuple[int, ...]:
        return self.position.standing.totals

    @property
    def hand_count(self) -> int:
        return self.position.standing.hands

    @property
    def rows(self) -> list[Row]:
        return [line for line in self.log if isinstance(line, Row)]

    @property
    def over(self) -> bool:
        return self.position.ending is not None

    @property
    def winners(self) -> tuple[str, ...]:
        return self.table.members(*self.position.ending.winners) if self.position.ending else ()

    @property
    def tied(self) -> bool:
        """Whether the game has reached its end but goes on, because the lowest score is shared."""
        return not self.over and at_the_end(self.rules, self.position.standing)

    @property
    def unscored(self) -> range:
        return range(self.hand_count + 1, self.session.last_hand + 1)

    def round(self, number: int | None = None) -> Round:
        """The deal and pass of any hand, past or to come; by default the next."""
        number = self.hand_count + 1 if number is None else number
        if number > self.hand_count:
            return self.position.round(self.rules, number - self.hand_count - 1)
        if number < 1:
            raise NotFound("Hands count from 1.")
        if number <= self.session.played:
            return opening(self.session).round(self.rules, number - self.session.played - 1)
        return self.row(number).round

    def row(self, number: int) -> Row:
        for row in self.rows[::-1]:
            if row.round.number == number:
                return row
        if number in self.unscored:
            raise NotFound(f"Hand {number} is not scored: the game had ended after hand {self.hand_count}.")
        raise no_such_hand(self.session, number)

    def places(self) -> list[tuple[int, tuple[int, ...], int]]:
        """(place, team, total), best first. An outright winner is first whatever the totals."""
        won = self.position.ending.winners if self.position.ending else ()
        ranks = {team: (team[0] not in won, sum(self.totals[side] for side in team)) for team in self.table.teams}
        return sorted(
            (1 + sum(other < rank for other in ranks.values()), team, rank[1]) for team, rank in ranks.items()
        )


def no_such_hand(session: Session, number: int) -> NotFound:
    if 1 <= number <= session.played:
        return NotFound(f"Hand {number} was kept on paper. To correct a total, use hearts adjust.")
    if not session.hands:
        return NotFound("No hand has been recorded yet. Record one with hearts add.")
    return NotFound(f"There is no hand {number}. The recorded hands are {session.played + 1} to {session.last_hand}.")


def in_order(session: Session) -> Iterator[Hand | Change]:
    changes = sorted(session.changes, key=lambda change: change.after)[::-1]
    for number, hand in enumerate(session.hands, session.played + 1):
        while changes and changes[-1].after < number:
            yield changes.pop()
        yield hand
    yield from reversed(changes)


def steps(
    session: Session, start: Position | None = None
) -> Iterator[tuple[Position, Hand | Change, Row | Event | Problem, Position]]:
    """Every hand and change between the positions before and after it, past the end of the game too."""
    rules, at = session.rules, start or opening(session)
    for item in in_order(session):
        before = at
        line: Row | Event | Problem
        if isinstance(item, Hand):
            dealt = at.round(rules)
            try:
                if item.passed and not item.flaws:
                    dealt = dealt._replace(passed=read_pass(item.passed, rules, len(at.table.players)))
                verdict = judge(rules, at.table, at.standing, item)
                line, standing, end = Row(dealt, item, at.standing, verdict), verdict.standing, verdict.ending
            except HeartsError as error:
                line, standing, end = (
                    Problem(dealt.number, error),
                    at.standing._replace(hands=dealt.number),
                    at.ending,
                )
            at = Position(at.table, standing, (at.dealer + 1) % len(at.table.players), at.turn + 1, end, at.gone)
        else:
            try:
                if item.after > session.last_hand:
                    raise Unreadable(f"the last hand is {session.last_hand}. Correct its `after`.")
                at = changed(rules, at, item)
                line = Event(item, at.table, at.standing.totals)
            except HeartsError as error:
                line = Problem(None, type(error)(f"The change after hand {item.after}: {error}"))
        yield before, item, line, at


def replay(session: Session, earlier: Game | None = None) -> Game:
    """Never raises for a bad hand or change: those are gathered in `problems`.

    If the session only adds to that of an `earlier` game, the replay carries on from there.
    """
    log: list[Row | Event] = []
    problems = []
    position, closed, rest = opening(session), False, session
    if earlier and not earlier.over and not earlier.problems and session.extends(old := earlier.session):
        hands, changes = session.hands[len(old.hands) :], session.changes[len(old.changes) :]
        log, position = list(earlier.log), earlier.position
        rest = session._replace(played=old.last_hand, hands=hands, changes=changes)
    for before, item, line, after in steps(rest, position):
        # An adjustment corrects the totals that ended the game; anything else comes too late.
        late = before.ending is not None and not isinstance(item, Adjust)
        closed = closed or (late and not isinstance(item, Finish | Next))
        if isinstance(line, Problem):
            problems.append(line)
        if not closed and not late:
            position = after
            if not isinstance(line, Problem):
                log.append(line)
    return Game(session, position, tuple(log), tuple(problems))
