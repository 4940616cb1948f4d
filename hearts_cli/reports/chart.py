"""The geometry of the charts: a game's race, and a season's ratings.

Across, positions are percentages, and down they are pixels. So a chart stretches to any screen while its
lettering keeps its size.
"""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from hearts_cli.game.position import Row
from hearts_cli.game.replay import Game
from hearts_cli.reports.careers import Career
from hearts_cli.reports.ratings import START, shown
from hearts_cli.reports.summary import rule_changes

_LABEL_HEIGHT = 18
_LABEL_LETTERS = 10
_MOST_POINTS = 400
_MOST_MOONS = 30

# (hand, total) or (game, rating), through an unbroken stay at the table.
_Stay = list[tuple[int, int]]


class Series(NamedTuple):
    """What one line is to show. That of someone who has `left` ends without a label."""

    name: str
    stays: Sequence[_Stay]
    moons: Sequence[tuple[int, int]] = ()
    left: bool = False


class Point(NamedTuple):
    x: float
    y: float


class Tick(NamedTuple):
    value: int
    at: float


class Label(NamedTuple):
    """The figure at the end of a line, moved from `end` to `y` to clear its neighbours."""

    value: int
    end: float
    y: float


class Trace(NamedTuple):
    name: str
    strokes: Sequence[Sequence[Point]]
    markers: Sequence[Point]
    moons: Sequence[Point]
    label: Label | None

    @property
    def short_name(self) -> str:
        return self.name if len(self.name) <= _LABEL_LETTERS else f"{self.name[: _LABEL_LETTERS - 1]}…"

    def path(self, width: float = 100) -> str:
        return "".join("M" + "L".join(f"{x * width / 100:g} {y:g}" for x, y in stroke) for stroke in self.strokes)


class Chart(NamedTuple):
    """`level` is the target or the starting rating, and `breaks` are where the rules changed."""

    height: int
    across: Sequence[Tick]
    down: Sequence[Tick]
    level: Tick | None
    breaks: Sequence[float]
    traces: Sequence[Trace]

    @property
    def letters(self) -> int:
        """In the longest label."""
        return max(len(f"{each.label.value} {each.short_name}") for each in self.traces if each.label)


def _round_step(span: int, most: int) -> int:
    """The smallest of 1, 2, 5, 10, 20... that crosses the span in `most` steps."""
    steps: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step * most >= span)


def _thinned(points: _Stay, most: int) -> _Stay:
    """Evenly spaced points, with both ends among them."""
    return [*points[: -1 : -(-len(points) // most)], points[-1]]


def _labels(ends: dict[str, Tick], height: int) -> dict[str, Label]:
    """Each as near its line as it can be, a label's height from the next and on the chart."""
    names = sorted(ends, key=lambda name: ends[name].at)
    # Less the room that the labels above it need, a position only has to be no smaller than the one before.
    slack = [ends[name].at - _LABEL_HEIGHT * above for above, name in enumerate(names)]
    most = height - _LABEL_HEIGHT * (len(names) - 1)
    fitted = [min(max((max(slack[: above + 1]) + min(slack[above:])) / 2, 0), most) for above in range(len(names))]
    return {
        name: Label(*ends[name], round(fitted[above] + _LABEL_HEIGHT * above, 1)) for above, name in enumerate(names)
    }


def _plot(series: Sequence[Series], height: int, level: int | None, breaks: Sequence[int] = ()) -> Chart | None:
    """None until the lines have something to show."""
    steps, reached = zip(*(point for each in series for stay in each.stays for point in stay), strict=True)
    first, last, low = min(steps), max(steps), min(reached)
    if first == last or low == max(reached):
        return None
    high = max(reached) if level is None else max(*reached, level)
    step, stride = _round_step(high - low, 7), _round_step(last - first, 10 if last < 100 else 5)
    height = max(height, round(1.5 * _LABEL_HEIGHT * sum(not each.left for each in series)))
    low -= min(low % step, step // 2)

    def at(x: int, y: int) -> Point:
        return Point(round(100 * (x - first) / (last - first), 2), round(height * (high - y) / (high - low), 1))

    ends = {each.name: each.stays[-1][-1][1] for each in series if not each.left}
    labels = _labels({name: Tick(end, at(last, end).y) for name, end in ends.items()}, height)
    markers = 20 if last - first <= 16 else 6
    few_moons = sum(len(each.moons) for each in series) <= _MOST_MOONS
    traces = [
        Trace(
            each.name,
            [[at(*point) for point in _thinned(stay, _MOST_POINTS)] for stay in each.stays],
            [at(*point) for stay in each.stays for point in _thinned(stay, markers) if point[0]],
            [at(*point) for point in each.moons if few_moons],
            labels.get(each.name),
        )
        for each in series
    ]
    return Chart(
        height,
        [Tick(x, at(x, low).x) for x in range(first + -first % stride, last + 1, stride) if x],
        [Tick(y, at(first, y).y) for y in range(low + -low % step, high + 1, step)],
        Tick(level, at(first, level).y) if level is not None and level >= low else None,
        [at(x, low).x for x in breaks if x < last],
        traces,
    )


def race_chart(game: Game, height: int = 280) -> Chart | None:
    stays = {side: [[(game.session.played, total)]] for side, total in game.start.totals.items()}
    moons: dict[str, list[tuple[int, int]]] = {}
    for line in game.log:
        hand = line.after.standing.hands
        for number, (side, total) in enumerate(line.after.totals.items()):
            if side not in line.before.roster.sides:
                stays.setdefault(side, []).append([])
            stay = stays[side][-1]
            if isinstance(line, Row):
                # The line climbs to the total that was hit before it falls back.
                stay += [(hand, reset.landed) for reset in line.verdict.resets if reset.side == number]
                if line.verdict.shooter == number:
                    moons.setdefault(side, []).append((hand, total))
            if stay[-1:] != [(hand, total)]:
                stay.append((hand, total))
    series = [Series(side, each, moons.get(side, ()), side not in game.roster.sides) for side, each in stays.items()]
    # A target far above everyone would flatten the race.
    near = game.rules.target <= 3 * max(total for each in stays.values() for stay in each for _, total in stay)
    target = game.rules.target if near and not game.rules.hands else None
    return _plot(series, height, target, [event.change.after for event in rule_changes(game)])


def rating_chart(players: Sequence[Career], games: int, height: int = 280) -> Chart | None:
    """A line starts at the player's first game, and is level through the games that they missed."""
    series = []
    for player in players:
        if player.rating:
            history, now = player.rating.history, START
            stay = []
            for number in range(min(history) - 1, games + 1):
                now = shown(history[number]) if number in history else now
                stay.append((number, now))
            series.append(Series(player.name, [stay]))
    return _plot(series, height, START) if series else None


def best_rated(players: Sequence[Career]) -> list[Career]:
    """Those with enough games come first, as the others' ratings say little."""
    order = {each.name: (each.rating.provisional, -each.rating.ordinal) for each in players if each.rating}
    return sorted((each for each in players if each.rating), key=lambda each: order[each.name])
