"""What one game adds to a season: its outcome, and each player's part in it."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from hearts_cli.game.position import Position, Row
from hearts_cli.queries.standing import Place, standings
from hearts_cli.queries.tallies import Counts, added, hand_counts
from hearts_cli.reports.selection import Order, played_order
from hearts_cli.reports.summary import heading_of, rule_changes
from hearts_cli.rules.deal import hand_total, penalty_total
from hearts_cli.rules.record import Rules
from hearts_cli.scoring.totals import Reason
from hearts_cli.storage.files import Stored

_CLEAN = Counts._fields.index("clean")


class Outcome(NamedTuple):
    """One game. Its totals compare with those of others of its `kind`. `amended` are the hands with new rules."""

    order: Order
    stem: str
    title: str
    date: datetime.date | None
    kind: str
    hands: int
    amended: tuple[int, ...]
    sat_out: Mapping[str, int]
    over: bool
    places: Sequence[Place]


class Points(NamedTuple):
    """A player's points in some hands on one scale. `par` is what the average side scored in those hands."""

    scale: str
    hands: int
    points: int
    par: float


class Appearance(NamedTuple):
    """One player's game. `place` is None if it has not ended, or ended without them."""

    name: str
    game: Outcome
    place: Place | None
    counts: Counts
    clean_run: int
    points: Sequence[Points]


@lru_cache(maxsize=256)
def _scale(rules: Rules, size: int) -> str:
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


def _kind(at: Position) -> str:
    rules = at.rules
    parts = [_scale(rules, at.size), f"{rules.hands} hands" if rules.hands else f"to {rules.target}"]
    if rules.teams == "individual":
        parts.append("partners")
    if at.ending and at.ending.reason in (Reason.FINISH, Reason.MOON):
        parts.append("cut short")
    return ", ".join(parts)


def _outcome(stored: Stored, sat_out: Mapping[str, int]) -> Outcome:
    game = stored.game
    return Outcome(
        order=played_order(stored),
        stem=stored.path.stem,
        title=heading_of(game.session, stored.path.stem),
        date=game.session.date,
        kind=_kind(game.position),
        hands=game.hand_count,
        amended=tuple(dict.fromkeys(event.change.after + 1 for event in rule_changes(game))),
        sat_out=sat_out,
        over=game.over,
        places=standings(game.position),
    )


def _points(spell: Sequence[Row]) -> dict[int, Points]:
    """By side, in hands under one set of rules at one table. A moon that wins outright is not scored."""
    dealt = spell[0].round
    scores = [row.verdict.scores for row in spell if row.verdict.shooter is None or not dealt.rules.moon.wins]
    columns = enumerate(zip(*scores, strict=True))
    totals = {side: sum(column) for side, column in columns if dealt.roster.sides[side] not in dealt.out}
    scale = _scale(dealt.rules, spell[0].verdict.scale.size)
    return {side: Points(scale, len(scores), each, sum(totals.values()) / len(totals)) for side, each in totals.items()}


def appearances(stored: Stored) -> Iterator[Appearance]:
    """One for everyone who was there for a hand or saw the end. Pooled partners each get their team's figures."""
    game, rows = stored.game, stored.game.rows
    if not rows and not (game.over and game.session.totals):
        return
    hands: dict[str, list[tuple[int, ...]]] = defaultdict(list)
    points: dict[str, list[Points]] = defaultdict(list)
    missed: Counter[str] = Counter()
    for (roster, _, out), group in groupby(rows, key=lambda row: (row.round.roster, row.round.rules, row.round.out)):
        spell = list(group)
        counts, scored = list(zip(*[hand_counts(row.verdict) for row in spell], strict=True)), _points(spell)
        for name in roster.players:
            if name in out:
                missed[name] += len(spell)
                continue
            side = roster.side_of(name)
            hands[name] += counts[side]
            if scored:
                points[name].append(scored[side])
    outcome = _outcome(stored, missed)
    places = {name: place for place in outcome.places if outcome.over for name in place.players}
    for name in dict.fromkeys([*hands, *missed, *places]):
        clean_run = max(map(len, bytes([hand[_CLEAN] for hand in hands[name]]).split(b"\0")))
        yield Appearance(name, outcome, places.get(name), added(hands[name]), clean_run, points[name])
