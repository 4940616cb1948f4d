"""The geometry of the race chart.

Across, positions are percentages, and down they are pixels. So the chart stretches to any screen while its
lettering keeps its size.
"""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from hearts_cli.game.position import opening
from hearts_cli.reports.sheet import SheetLine
from hearts_cli.reports.summary import Summary

_LEAST_HEIGHT = 280
_LABEL_HEIGHT = 18
_LABEL_LETTERS = 10
_MOST_POINTS = 400
_MOST_MARKERS = 14
_MOST_MOONS = 30


class Point(NamedTuple):
    x: float
    y: float


class Tick(NamedTuple):
    value: int
    at: float


class Label(NamedTuple):
    """A name at the end of its line, moved from `end` to `y` to clear its neighbours."""

    name: str
    total: int
    end: float
    y: float


class Trace(NamedTuple):
    """One side's line. One that has left the table has no label."""

    side: str
    path: str
    markers: Sequence[Point]
    moons: Sequence[Point]
    label: Label | None


class Chart(NamedTuple):
    height: int
    letters: int  # in the longest label
    hands: Sequence[Tick]
    totals: Sequence[Tick]
    target: Tick | None
    traces: Sequence[Trace]


# (hand, total), for each unbroken stay at the table.
_Stays = list[list[tuple[int, int]]]


def _round_step(span: int, most: int) -> int:
    """The smallest of 1, 2, 5, 10, 20... that crosses the span in `most` steps."""
    steps: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step * most >= span)


def _stays(summary: Summary) -> dict[str, _Stays]:
    start = opening(summary.game.session)
    seated = dict(zip(start.roster.sides, start.standing.totals, strict=True))
    stays: dict[str, _Stays] = {side: [[(start.standing.hands, total)]] for side, total in seated.items()}
    for line in (line for line in summary.lines if line.figures and line.kind != "paper"):
        for side, figure in line.figures.items():
            if side not in seated:
                stays.setdefault(side, []).append([])
            if "↓" in figure.marks:
                # The line climbs to the total that was hit before it falls back.
                stays[side][-1].append((line.number, seated[side] + (figure.points or 0)))
            stays[side][-1].append((line.number, figure.total))
        seated = {side: figure.total for side, figure in line.figures.items()}
    return stays


def _thinned(points: list[tuple[int, int]], most: int) -> list[tuple[int, int]]:
    """Evenly spaced points, with both ends among them."""
    return [*points[: -1 : -(-len(points) // most)], points[-1]]


def _spread(wanted: Sequence[float], height: int) -> list[float]:
    """Rising positions, moved apart by a label's height and kept on the chart."""
    # Less the room that the labels above it need, a position only has to be no smaller than the one before.
    slack = [y - _LABEL_HEIGHT * above for above, y in enumerate(wanted)]
    most = height - _LABEL_HEIGHT * (len(wanted) - 1)
    return [
        min(max((max(slack[: above + 1]) + min(slack[above:])) / 2, 0), most) + _LABEL_HEIGHT * above
        for above in range(len(wanted))
    ]


def _labels(ends: dict[str, Tick], height: int) -> dict[str, Label]:
    sides = sorted(ends, key=lambda side: ends[side].at)
    return {
        side: Label(side if len(side) <= _LABEL_LETTERS else f"{side[: _LABEL_LETTERS - 1]}…", *ends[side], round(y, 1))
        for side, y in zip(sides, _spread([ends[side].at for side in sides], height), strict=True)
    }


def _moons(lines: Sequence[SheetLine]) -> Iterator[tuple[str, int, int]]:
    for line in lines:
        for side, figure in line.figures.items():
            if figure.marks[:1] in ("☾", "☼"):
                yield side, line.number, figure.total


def race_chart(summary: Summary) -> Chart | None:
    """None until a hand has been played and the totals give a line something to show."""
    game, stays = summary.game, _stays(summary)
    first, last = game.session.played, game.hand_count
    reached = [total for each in stays.values() for stay in each for _, total in stay]
    if first == last or min(reached) == max(reached):
        return None
    # A target far above everyone would flatten the race.
    targets = [game.rules.target] if not game.rules.hands and game.rules.target <= 3 * max(reached) else []
    low, high = min(reached), max(reached + targets)
    step, hand_step = _round_step(high - low, 7), _round_step(last - first, 10 if last < 100 else 5)
    height = max(_LEAST_HEIGHT, 2 * _LABEL_HEIGHT * len(game.roster.sides))
    low -= min(low % step, step // 2)

    def at(hand: int, total: int) -> Point:
        return Point(round(100 * (hand - first) / (last - first), 2), round(height * (high - total) / (high - low), 1))

    def path(stay: list[tuple[int, int]]) -> str:
        return "M" + "L".join("{:g} {:g}".format(*at(*point)) for point in _thinned(stay, _MOST_POINTS))

    ends = {side: Tick(total, at(last, total).y) for side, total in zip(game.roster.sides, game.totals, strict=True)}
    labels, moons = _labels(ends, height), list(_moons(summary.lines))
    traces = [
        Trace(
            side,
            "".join(map(path, stays[side])),
            [at(*point) for stay in stays[side] for point in _thinned(stay, _MOST_MARKERS) if point != (0, 0)],
            [at(hand, total) for shooter, hand, total in moons if shooter == side and len(moons) <= _MOST_MOONS],
            labels.get(side),
        )
        for side in summary.sides
    ]
    return Chart(
        height,
        max(len(f"{label.total} {label.name}") for label in labels.values()),
        [Tick(hand, at(hand, low).x) for hand in range(first + -first % hand_step, last + 1, hand_step) if hand],
        [Tick(total, at(first, total).y) for total in range(low + -low % step, high + 1, step)],
        Tick(targets[0], at(first, targets[0]).y) if targets and targets[0] >= low else None,
        traces,
    )
