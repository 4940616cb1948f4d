"""What the engine says of a row of numbers by itself, before it is known whose they are or which game's."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice, product
from math import gcd

from hearts_cli.errors import HeartsError
from hearts_cli.rules.moon import Way
from hearts_cli.rules.record import Rules
from hearts_cli.rules.table import contradiction, dealt_size, usual_size
from hearts_cli.scoring.entry import MOON
from hearts_cli.scoring.readings import Reading, readings
from hearts_cli.scoring.scale import Scale, scale_for
from hearts_cli.scoring.tally import paid
from hearts_cli.sheets.cells import Value, points

_LARGEST_TABLE = 10


@lru_cache(maxsize=1024)
def seats_for(rules: Rules, columns: int) -> int | None:
    """How many play, if this many columns can be a table: one each, or one per pooled team."""
    sizes = (columns, 2 * columns) if rules.teams == "pooled" else (columns,)
    return next((size for size in sizes if contradiction(rules, size) is None), None)


def as_typed(values: Sequence[Value]) -> Iterator[tuple[int | str, ...]]:
    """The row as it would be entered. The word moon may stand for the shooter's 0, with the payment beside it."""
    yield tuple(each or 0 for each in values)
    if MOON in values and all(values):
        yield tuple(0 if each == MOON else each or 0 for each in values)


@lru_cache(maxsize=65536)
def _reading(rules: Rules, values: tuple[Value, ...]) -> tuple[Scale, Reading] | None:
    """`values` are of those dealt in."""
    people = seats_for(rules, len(values) + 4 - dealt_size(rules, 4))
    if people is None:
        return None
    scale = scale_for(rules, dealt_size(rules, people))
    sides = tuple(n % (people // 2 if rules.teams == "pooled" else people) for n in range(len(values)))
    for typed in as_typed(values):
        with suppress(HeartsError):
            if found := readings(scale, sides, typed):
                return scale, found[0]
    return None


def is_hand(rules: Rules, values: Iterable[Value]) -> bool:
    """Whether these are a hand, if every one of them was dealt in."""
    entries = [each or 0 for each in values]
    return _reading(rules, tuple(sorted(entries, key=str) if rules.teams == "none" else entries)) is not None


@lru_cache(maxsize=65536)
def could_be_hand(rules: Rules, values: tuple[Value, ...]) -> bool:
    """The same, before it is known which blanks are zeros and which are people who sat out."""
    if rules.teams != "none":
        return is_hand(rules, values)
    taken = [each for each in values if each]
    least = len(values) - values.count(None) - (4 - dealt_size(rules, 4))
    sizes = range(max(least, len(taken)), min(len(values), _LARGEST_TABLE) + 1)
    return any(is_hand(rules, taken + [0] * (size - len(taken))) for size in sizes)


def as_scored(rules: Rules, values: tuple[Value, ...]) -> tuple[int, ...]:
    """The row with any moon paid, the first way that the rules allow. Only a moon has so few entries."""
    if sum(map(bool, values)) < 3 or MOON in values:
        for seats in (range(len(values)), [n for n, each in enumerate(values) if each is not None]):
            found = _reading(rules, tuple(values[n] for n in seats))
            if found and len(found[1].tally.piles) == len(seats):
                scale, reading = found
                scores = paid(scale, reading.tally, reading.way or next(iter(rules.moon.ways), None))
                return tuple(scores[seats.index(n)] if n in seats else 0 for n in range(len(values)))
    return tuple(map(points, values))


def step(rules: Rules, before: Sequence[int], totals: Sequence[Value]) -> tuple[Value, ...]:
    """The points that lead from one row of running totals to the next."""
    options: list[list[Value]] = []
    for was, now in zip(before, totals, strict=True):
        if isinstance(now, int):
            # A total that fell back may be written as it landed or as it fell.
            options.append([now - was, *(at - was for at, to in rules.reset.items() if to == now and at != was)])
        else:
            # A blank is a total that did not move or, where totals can fall, one that is back at nothing.
            options.append([now, -was] if now is None and was and _can_fall(rules) else [now])
    ways = list(islice(product(*options), 16))
    return next((way for way in ways if len(ways) == 1 or could_be_hand(rules, way)), ways[0])


@lru_cache(maxsize=256)
def _usual_scale(rules: Rules) -> Scale:
    return scale_for(rules, dealt_size(rules, usual_size(rules)))


def _can_fall(rules: Rules) -> bool:
    scale = _usual_scale(rules)
    return scale.total != scale.penalty or Way.SUBTRACT in rules.moon.ways or rules.no_tricks < 0


def about_a_hand(rules: Rules, values: tuple[Value, ...]) -> bool:
    """Whether the row is a hand, or near enough in size to be one miscounted."""
    worth = _usual_scale(rules).total
    return 2 * abs(sum(map(points, values)) - worth) < abs(worth) or could_be_hand(rules, values)


def could_be_totals(rules: Rules, totals: Sequence[int]) -> bool:
    """False if no run of hands makes them: each hand, moon or reset moves their sum by one of a few amounts."""
    people = seats_for(rules, len(totals))
    if people is None:
        return False
    if rules.doubler or rules.chargeable or rules.floor is not None or rules.sit_out_points is None:
        return True
    scale = scale_for(rules, dealt_size(rules, people))
    moves = [scale.total, rules.no_tricks, rules.sit_out_points, *(to - at for at, to in rules.reset.items())]
    for way in rules.moon.ways:
        others = (scale.size // 2 if rules.teams == "pooled" else scale.size) - 1
        others -= rules.teams == "individual" and not rules.moon_hits_partner
        bonus = 0 if rules.moon_voids_bonus else scale.total - scale.penalty
        worths = (scale.moon, scale.sun) if rules.sun else (scale.moon,)
        moves += [bonus + worth * (others if way == Way.ADD else -1) for worth in worths]
    if not _can_fall(rules) and (min(totals) < 0 or (sum(totals) == scale.total and not is_hand(rules, totals))):
        return False
    return any(totals) and sum(totals) % (gcd(*moves) or 1) == 0
