"""Where a game stands between hands, and how a hand or a change moves it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hearts_cli.errors import BadRules, Impossible, Unreadable, within_limit
from hearts_cli.game.changes import AVERAGE, Adjust, Amend, Change, Finish, Join, Leave, Next, reseated
from hearts_cli.game.session import Session
from hearts_cli.names import find_name, fold
from hearts_cli.prose import listed
from hearts_cli.rules.passing import cycle, read_pass, receivers, seats_away
from hearts_cli.rules.record import Rules, layered
from hearts_cli.rules.table import Table, dealt_size, seat
from hearts_cli.scoring.entry import owner_named
from hearts_cli.scoring.hand import Hand
from hearts_cli.scoring.judge import judge, settle
from hearts_cli.scoring.totals import Ending, Reason, Standing, at_the_end, average, ending, floored, won_by_leaders
from hearts_cli.scoring.verdict import Verdict


class Round(NamedTuple):
    """A hand's place in the game: its number and rules, who keeps a score, who deals, the pass, and who is `out`."""

    number: int
    rules: Rules
    roster: Table
    dealer: str
    passed: str
    out: tuple[str, ...] = ()

    @property
    def dealt_in(self) -> tuple[str, ...]:
        return tuple(name for name in self.roster.players if name not in self.out)

    @property
    def receivers(self) -> dict[str, list[str]]:
        return receivers(self.passed, self.dealt_in)

    def left_of(self, player: str) -> str:
        """The next player clockwise who is dealt in."""
        players = self.roster.players
        return next(name for name in (players * 2)[players.index(player) + 1 :] if name not in self.out)


class Leaver(NamedTuple):
    name: str
    total: int
    after: int


class Position(NamedTuple):
    """The rules in force and their name, everyone who keeps a score, and their totals.

    `dealer` is a seat of the roster, and `turn` counts through the pass cycle.
    """

    rules: Rules
    ruleset: str
    roster: Table
    standing: Standing
    dealer: int
    turn: int
    ending: Ending | None = None
    gone: tuple[Leaver, ...] = ()

    @property
    def totals(self) -> dict[str, int]:
        return dict(zip(self.roster.sides, self.standing.totals, strict=True))

    @property
    def size(self) -> int:
        """How many are dealt in, unless someone asks to sit out."""
        return dealt_size(self.rules, len(self.roster.players))

    @property
    def winners(self) -> tuple[str, ...]:
        return self.roster.members(*self.ending.winners) if self.ending else ()

    @property
    def tied(self) -> bool:
        """Whether the game has reached its end but goes on, because the lowest score is shared."""
        return not self.ending and at_the_end(self.rules, self.standing)

    def places(self) -> list[tuple[int, tuple[int, ...], int]]:
        """(place, team, total), best first. An outright winner is first whatever the totals."""
        won, totals = self.ending.winners if self.ending else (), self.standing.totals
        ranks = {team: (team[0] not in won, sum(totals[side] for side in team)) for team in self.roster.teams}
        return sorted(
            (1 + sum(other < rank for other in ranks.values()), team, rank[1]) for team, rank in ranks.items()
        )

    def round(self, ahead: int = 0, out: Sequence[str] = ()) -> Round:
        """The next hand, or one further `ahead`. `out` is everyone who misses it; by default the rules say."""
        rules, players, size = self.rules, self.roster.players, self.size
        dealer, passes = players[(self.dealer + ahead) % len(players)], cycle(rules, size)
        turn = (self.turn + ahead) % len(passes)
        if out:
            out = self._in_seat_order(out)
            usual, passes = passes, cycle(rules, len(players) - len(out))
            turn = _turn_at_new_table(usual, passes, turn)
        elif size < len(players):
            out = (dealer,)
        return Round(self.standing.hands + 1 + ahead, rules, self.roster, dealer, passes[turn], tuple(out))

    def sitters(self, asking: Iterable[str]) -> tuple[str, ...]:
        """Everyone who misses the next hand, if these ask to."""
        return self._in_seat_order([*self.round().out, *asking])

    def _in_seat_order(self, names: Sequence[str]) -> tuple[str, ...]:
        found = {find_name(name, self.roster.players, prefix=False) for name in names}
        return tuple(name for name in self.roster.players if name in found)

    def passed_on(self, standing: Standing, end: Ending | None) -> "Position":
        """The position one hand later: the deal and the pass move on."""
        dealer = (self.dealer + 1) % len(self.roster.players)
        return Position(self.rules, self.ruleset, self.roster, standing, dealer, self.turn + 1, end, self.gone)


class Row(NamedTuple):
    """A scored hand."""

    round: Round
    hand: Hand
    verdict: Verdict
    before: Position
    after: Position


class Event(NamedTuple):
    """A change between hands."""

    change: Change
    before: Position
    after: Position


def opening(session: Session) -> Position:
    rules, roster = session.rules, seat(session.rules, session.players)
    if session.totals and len(session.totals) != len(roster.sides):
        raise Unreadable(f"There are {len(session.totals)} starting totals. Give one each for {listed(roster.sides)}.")
    standing = Standing(session.totals or (0,) * len(roster.sides), session.played)
    first = roster.players.index(find_name(session.dealer, roster.players, prefix=False)) if session.dealer else 0
    dealer = (first + session.played) % len(roster.players)
    return Position(rules, session.ruleset, roster, standing, dealer, session.played, ending(rules, roster, standing))


def play(at: Position, hand: Hand) -> Row:
    """The hand, judged as the next one."""
    dealt = at.round(out=hand.out)
    verdict = judge(at.rules, at.roster, at.standing, hand._replace(out=dealt.out) if dealt.out else hand)
    if hand.passed:
        dealt = dealt._replace(passed=read_pass(hand.passed, at.rules, verdict.scale.size))
    elif hand.out:
        try:
            seats_away(dealt.passed, verdict.scale.size)
        except BadRules as error:
            raise BadRules(error.problem, remedy="Say what was passed with --pass.") from None
    return Row(dealt, hand, verdict, at, at.passed_on(verdict.standing, verdict.ending))


def settled(at: Position, hand: Hand) -> Row:
    """The same for a new hand, which comes back as it would be stored: so written that it has one reading."""
    hand = hand._replace(out=at.round(out=hand.out).out)
    return play(at, settle(at.rules, at.roster, at.standing, hand))


def changed(at: Position, change: Change) -> Position:
    """The position after a change between hands."""
    match change:
        case Finish():
            return at._replace(ending=at.ending or won_by_leaders(at.roster, at.standing.totals, Reason.FINISH))
        case Next():
            return _next(at, change)
        case Adjust():
            at = _adjusted(at, change)
        case Amend():
            at = _amended(at, change)
        case Join() | Leave():
            at = _moved(at, change)
    reason = at.ending.reason if at.ending else None
    if reason is Reason.MOON and isinstance(change, Adjust | Amend):
        return at
    if reason is Reason.FINISH:
        return at._replace(ending=won_by_leaders(at.roster, at.standing.totals, reason))
    return at._replace(ending=ending(at.rules, at.roster, at.standing))


def _next(at: Position, change: Next) -> Position:
    players = at.roster.players
    if change.dealer:
        at = at._replace(dealer=players.index(find_name(change.dealer, players, prefix=False)))
    if change.passed:
        passes, wanted = cycle(at.rules, at.size), read_pass(change.passed, at.rules, at.size)
        if wanted not in passes:
            raise Impossible(
                f"{wanted} is not in this game's cycle ({', '.join(passes)}). "
                "For one hand use hearts add --pass; for good, hearts rules set pass_cycle=..."
            )
        at = at._replace(
            turn=next(turn for turn in range(at.turn, at.turn + len(passes)) if passes[turn % len(passes)] == wanted)
        )
    return at


def _adjusted(at: Position, change: Adjust) -> Position:
    roster, totals = at.roster, at.totals
    for name, points in change.points:
        owner = owner_named(name, roster, prefix=False)
        side = owner if owner in totals else roster.sides[roster.side_of(owner)]
        totals[side] = floored(at.rules, totals[side] + points)
    return at._replace(standing=at.standing._replace(totals=tuple(totals.values())))


def _amended(at: Position, change: Amend) -> Position:
    old, rules = at.rules, layered(at.rules, change.options)
    roster = seat(rules, at.roster.players)
    if roster.sides != at.roster.sides:
        raise BadRules(
            "Partners can share a score for the whole game or not at all.",
            remedy="Leave out --from, or carry on in a new game with hearts new --totals.",
        )
    # Hands played to break a tie are ordinary hands again once the end has moved.
    extra = at.standing.extra and (old.target, old.end, old.hands) == (rules.target, rules.end, rules.hands)
    now = at._replace(
        rules=rules, ruleset=change.ruleset or at.ruleset, roster=roster, standing=at.standing._replace(extra=extra)
    )
    was, passes = cycle(old, at.size), cycle(rules, now.size)
    turn = at.turn % len(was)
    if old.pass_cycle != rules.pass_cycle and was[turn] not in passes:
        return now._replace(turn=turn if turn < len(passes) else 0)
    return now._replace(turn=_turn_at_new_table(was, passes, turn))


def _moved(at: Position, change: Join | Leave) -> Position:
    """Someone comes or goes. The deal stays with the dealer, or with the seat that the dealer left."""
    rules, players = at.rules, reseated(at.roster.players, change)
    gone = tuple(each for each in at.gone if fold(each.name) != fold(change.name))
    if isinstance(change, Join) and change.replacing:
        return at._replace(roster=seat(rules, players), gone=gone)
    if rules.teams != "none":
        raise Impossible("Partners need an even table. Have someone take over the seat: hearts join NAME --for PLAYER")
    totals, dealer = at.totals, at.roster.players[at.dealer]
    (mover,) = set(players) ^ set(totals)
    if isinstance(change, Leave):
        gone += (Leaver(mover, totals[mover], at.standing.hands),)
    elif isinstance(change.score, int):
        totals[mover] = within_limit(change.score)
    else:
        totals[mover] = (average if change.score == AVERAGE else max)(at.standing.totals)
    now = at._replace(
        roster=seat(rules, players),
        standing=at.standing._replace(totals=tuple(totals[name] for name in players)),
        dealer=players.index(dealer) if dealer in players else at.dealer % len(players),
        gone=gone,
    )
    was = cycle(rules, at.size)
    return now._replace(turn=_turn_at_new_table(was, cycle(rules, now.size), at.turn % len(was)))


def _turn_at_new_table(old: Sequence[str], new: Sequence[str], turn: int) -> int:
    """The pass that was due stays due, if the new cycle has it; otherwise the cycle keeps its place."""
    if old == new:
        return turn
    return new.index(old[turn]) if old[turn] in new else min(turn, len(new) - 1)
