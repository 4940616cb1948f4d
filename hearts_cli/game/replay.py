"""A game: a session replayed into totals, deals, passes and a winner."""

from collections.abc import Iterator
from typing import NamedTuple

from hearts_cli.errors import HeartsError, NotFound, Unreadable
from hearts_cli.game.changes import Adjust, Amend, Change, Finish, Next
from hearts_cli.game.position import Event, Position, Round, Row, changed, opening, play
from hearts_cli.game.session import Session
from hearts_cli.rules.record import Rules
from hearts_cli.rules.table import Table
from hearts_cli.scoring.hand import Hand
from hearts_cli.scoring.scale import Scale, scale_for


class Problem(NamedTuple):
    """What is at fault is a `hand`, a `change`, or with neither the file as a whole."""

    hand: int | None
    error: HeartsError
    change: Change | None = None

    @property
    def message(self) -> str:
        """What is wrong, for a list that gives the hand's number apart."""
        return f"The change after hand {self.change.after}: {self.error}" if self.change else self.error.message

    def __str__(self) -> str:
        return self.message if self.hand is None else f"Hand {self.hand}: {self.error}"


class Game(NamedTuple):
    """`log` is what counts, in order. Hands recorded after the game had ended are kept, but are not in it."""

    session: Session
    start: Position
    position: Position
    log: tuple[Row | Event, ...]
    problems: tuple[Problem, ...]

    @property
    def rules(self) -> Rules:
        """Those now in force."""
        return self.position.rules

    @property
    def roster(self) -> Table:
        return self.position.roster

    @property
    def scale(self) -> Scale:
        """What the cards are worth in the hand being played."""
        return scale_for(self.rules, self.position.size, frozenset(self.session.charged))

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
        return self.position.winners

    @property
    def unscored(self) -> range:
        return range(self.hand_count + 1, self.session.last_hand + 1)

    def round(self, number: int | None = None) -> Round:
        """The deal and pass of any hand, past or to come; by default the next."""
        number = self.hand_count + 1 if number is None else number
        if number > self.hand_count:
            return self.position.round(number - self.hand_count - 1)
        if number < 1:
            raise NotFound("Hands count from 1.")
        if number <= self.session.played:
            return self.start.round(number - self.session.played - 1)
        return self.row(number).round

    def row(self, number: int) -> Row:
        for row in self.rows[::-1]:
            if row.round.number == number:
                return row
        if number in self.unscored:
            raise NotFound(f"Hand {number} is not scored: the game had ended after hand {self.hand_count}.")
        raise no_such_hand(self.session, number)

    def places(self) -> list[tuple[int, tuple[int, ...], int]]:
        return self.position.places()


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
    at = start or opening(session)
    for item in in_order(session):
        before = at
        line: Row | Event | Problem
        try:
            if isinstance(item, Hand):
                line = play(at, item)
            elif item.after > session.last_hand:
                raise Unreadable(f"the last hand is {session.last_hand}. Correct its `after`.")
            else:
                line = Event(item, at, changed(at, item))
            at = line.after
        except HeartsError as error:
            if isinstance(item, Hand):
                line = Problem(at.standing.hands + 1, error)
                at = at.passed_on(at.standing._replace(hands=at.standing.hands + 1), at.ending)
            else:
                line = Problem(None, error, item)
        yield before, item, line, at


def replay(session: Session, earlier: Game | None = None) -> Game:
    """Never raises for a bad hand or change: those are gathered in `problems`.

    If the session only adds to that of an `earlier` game, the replay carries on from there.
    """
    log: list[Row | Event] = []
    problems = []
    start = position = opening(session)
    closed, rest = False, session
    if earlier and not earlier.over and not earlier.problems and session.extends(old := earlier.session):
        hands, changes = session.hands[len(old.hands) :], session.changes[len(old.changes) :]
        log, position = list(earlier.log), earlier.position
        rest = session._replace(played=old.last_hand, hands=hands, changes=changes)
    for before, item, line, after in steps(rest, position):
        # An adjustment or a new rule may reopen the game; anything else comes too late.
        late = before.ending is not None and not isinstance(item, Adjust | Amend)
        closed = closed or (late and not isinstance(item, Finish | Next))
        if isinstance(line, Problem):
            problems.append(line)
        if not closed and not late:
            position = after
            if not isinstance(line, Problem):
                log.append(line)
    return Game(session, start, position, tuple(log), tuple(problems))
