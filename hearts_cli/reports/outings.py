"""What one game adds to each player's statistics. Only this is kept, so a library is read a game at a time."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from hearts_cli.game.position import Row
from hearts_cli.game.replay import Game
from hearts_cli.queries.tallies import Counts, added, hand_counts
from hearts_cli.reports.selection import Order, played_order
from hearts_cli.rules.deal import hand_total, penalty_total
from hearts_cli.rules.record import Rules
from hearts_cli.storage.files import Stored

_CLEAN = Counts._fields.index("clean")


class Points(NamedTuple):
    """A player's points in some hands on one scale. `par` is what the average side scored in those hands."""

    scale: str
    hands: int
    points: int
    par: float


class Finisher(NamedTuple):
    """Partners have the same `team`."""

    place: int
    team: int


class Outing(NamedTuple):
    """One player's game. `finishers` is everyone at the table when it ended: nobody, if it has not."""

    name: str
    order: Order
    counts: Counts
    clean_run: int
    points: tuple[Points, ...]
    finishers: Mapping[str, Finisher]


@lru_cache(maxsize=256)
def scale_name(rules: Rules, size: int) -> str:
    """Hands are on one scale when as many points are at stake in them: '26 points, bonus -10'."""
    penalty = penalty_total(rules, size)
    bonus = hand_total(rules, size) - penalty
    extras = {
        f"bonus {bonus}": bonus,
        "doubler": rules.doubler,
        "charges": rules.chargeable,
        "pooled": rules.teams == "pooled",
    }
    return ", ".join([f"{penalty} points", *(name for name, present in extras.items() if present)])


def _finishers(game: Game) -> dict[str, Finisher]:
    places = game.places() if game.over else []
    return {name: Finisher(place, team[0]) for place, team, _ in places for name in game.roster.members(*team)}


def _points(rules: Rules, rows: list[Row]) -> list[Points]:
    """Each side's points in hands at one table. A moon that wins outright is not scored, so it is left out."""
    scores = [row.verdict.scores for row in rows if not rules.moon.wins or row.verdict.shooter is None]
    totals = [sum(column) for column in zip(*scores, strict=True)]
    scale = scale_name(rules, len(rows[0].round.roster.players))
    return [Points(scale, len(scores), total, sum(totals) / len(totals)) for total in totals]


def _longest_clean_run(hands: list[tuple[int, ...]]) -> int:
    return max(map(len, bytes([hand[_CLEAN] for hand in hands]).split(b"\0")))


def outings(stored: Stored) -> Iterator[Outing]:
    """One for everyone who played a hand or saw the end. Pooled partners are each given their team's figures."""
    game, rows = stored.game, stored.game.rows
    if not rows and not (game.over and game.session.totals):
        return
    hands: dict[str, list[tuple[int, ...]]] = defaultdict(list)
    points: dict[str, list[Points]] = defaultdict(list)
    for table, group in groupby(rows, key=lambda row: row.round.roster):
        spell = list(group)
        counts = list(zip(*[hand_counts(row.verdict) for row in spell], strict=True))
        scored = _points(game.rules, spell)
        for seat, name in enumerate(table.players):
            side = seat % len(table.sides)
            hands[name] += counts[side]
            points[name] += scored[side : side + 1]
    order, finishers = played_order(stored), _finishers(game)
    for name in dict.fromkeys([*hands, *finishers]):
        yield Outing(name, order, added(hands[name]), _longest_clean_run(hands[name]), tuple(points[name]), finishers)
