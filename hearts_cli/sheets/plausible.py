"""A quick look at whether numbers are a hand, to weigh one reading of a sheet against another."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from hearts_cli.errors import HeartsError
from hearts_cli.rules.deal import penalty_total
from hearts_cli.rules.record import Rules
from hearts_cli.rules.table import contradiction
from hearts_cli.scoring.entry import MOON, NO_TRICKS
from hearts_cli.scoring.readings import Reading, readings
from hearts_cli.scoring.scale import scale_for
from hearts_cli.scoring.tally import paid
from hearts_cli.sheets.tables import Value, numbers


def seats_for(rules: Rules, columns: int) -> int | None:
    """How many play, if this many columns can be a table: one each, or one per pooled team."""
    sizes = (columns, 2 * columns) if rules.teams == "pooled" else (columns,)
    return next((size for size in sizes if contradiction(rules, size) is None), None)


def entries(rules: Rules, values: Sequence[Value]) -> Iterator[tuple[int | str, ...]]:
    """The row as it would be typed. A sheet shows taking no tricks only by its points."""
    typed = tuple(0 if each is None else each for each in values)
    yield typed
    if rules.no_tricks and rules.no_tricks in typed:
        yield tuple(NO_TRICKS if each == rules.no_tricks else each for each in typed)
    # The word may stand in place of the shooter's 0, with the moon paid beside it.
    if (
        MOON in typed
        and all(typed)
        and seats_for(rules, len(typed)) == len(typed)
        and penalty_total(rules, len(typed)) in typed
    ):
        yield tuple(0 if each == MOON else each for each in typed)


@lru_cache(maxsize=65536)
def _reading(rules: Rules, values: tuple[Value, ...]) -> Reading | None:
    size = seats_for(rules, len(values))
    if size is None:
        return None
    sides = tuple(column % (size // 2 if rules.teams == "pooled" else size) for column in range(len(values)))
    try:
        return next(
            (each for row in entries(rules, values) for each in readings(scale_for(rules, size), sides, row)), None
        )
    except HeartsError:
        return None


def is_hand(rules: Rules, values: tuple[Value, ...]) -> bool:
    return _reading(rules, values) is not None


def could_be_hand(rules: Rules, values: tuple[Value, ...]) -> bool:
    """As `is_hand`, before it is known which blanks are zeros and which are people who sat the game out."""
    if is_hand(rules, values):
        return True
    filled = tuple(each for each in values if each is not None)
    return any(is_hand(rules, filled + (0,) * zeros) for zeros in range(min(len(values) - len(filled), 5)))


@lru_cache(maxsize=65536)
def scored(rules: Rules, values: tuple[Value, ...]) -> tuple[int, ...]:
    """The row with any moon paid, the first way that the rules allow."""
    reading = _reading(rules, values)
    if reading is None or len(reading.tally.piles) != len(values):
        return numbers(values)
    scale = scale_for(rules, seats_for(rules, len(values)) or 0)
    return paid(scale, reading.tally, reading.way or next(iter(scale.rules.moon.ways), None))


def wins_outright(rules: Rules, values: tuple[Value, ...]) -> bool:
    reading = _reading(rules, values) if rules.moon == "win" else None
    return reading is not None and reading.tally.shooter is not None
