"""Rows of running totals, turned into each hand's points, with a new game wherever they start again."""

from collections.abc import Iterator, Sequence
from itertools import islice, product

from hearts_cli.rules.record import Rules
from hearts_cli.scoring.totals import Standing, after_hand, end_total
from hearts_cli.sheets.headings import TOTAL
from hearts_cli.sheets.hints import AT_BLANKS, NEVER, Hints
from hearts_cli.sheets.plausible import could_be_hand
from hearts_cli.sheets.tables import Value, Written, added, numbers

_MOST_WAYS = 16


def taken(before: Sequence[int], values: Sequence[Value], rules: Rules) -> tuple[tuple[Value, ...], tuple[int, ...]]:
    """The points that lead from one row of totals to the next, and the totals that play goes on from."""
    options: list[list[Value]] = []
    for total, now in zip(before, values, strict=True):
        # A total that fell back may be written as it landed or as it fell.
        landings = [landed - total for landed, to in rules.reset.items() if to == now and landed != total]
        # A blank is a total that did not move or, where totals can fall, one that is back at nothing.
        zero = [-total] if now is None and total else []
        options.append([now - total, *landings] if isinstance(now, int) else [now, *zero])
    ways = list(islice(product(*options), _MOST_WAYS))
    points = next((way for way in ways if len(ways) == 1 or could_be_hand(rules, way)), ways[0])
    return points, after_hand(rules, Standing(tuple(before)), numbers(points))[0].totals


def games_from_totals(rows: Sequence[Written], rules: Rules, hints: Hints) -> Iterator[list[Written]]:
    game: list[Written] = []
    totals = zeros = (0,) * len(rows[0].values) if rows else ()
    for row in rows:
        points, after = taken(totals, row.values, rules)
        if row.label == TOTAL and could_be_hand(rules, points):
            row = row._replace(label="")
        if game and not row.label and _starts_again(game[-1], totals, row, rules, hints):
            yield _without_last_repeat(game)
            game, totals = [], zeros
            points, after = taken(totals, row.values, rules)
        if row.label == TOTAL:
            # Only totals that differ from the last row's are left to be reported.
            game += [row] * any(points)
        elif game or any(points):
            game.append(row._replace(values=points))
            totals = added(totals, numbers(points)) if row.label else after
    yield _without_last_repeat(game)


def _without_last_repeat(game: list[Written]) -> list[Written]:
    """The final totals are often written out again, or carried down by a formula."""
    end = len(game)
    while end and (game[end - 1].label or not any(game[end - 1].values)):
        end -= 1
    return game[:end] + [row for row in game[end:] if row.label]


def _starts_again(before: Written, totals: Sequence[int], row: Written, rules: Rules, hints: Hints) -> bool:
    if hints.split == NEVER or (hints.split == AT_BLANKS and row.after_gap):
        return hints.split != NEVER
    if could_be_hand(rules, taken(totals, row.values, rules)[0]):
        return False
    fresh, marked = sum(numbers(row.values)), row.after_gap or row.date != before.date
    over = max(totals) >= end_total(rules)
    if row.follows(before) and not over:
        return False
    if could_be_hand(rules, row.values) or (0 in row.values and not any(row.values)):
        return marked or fresh < sum(totals)
    return (marked or over) and 2 * fresh < sum(totals) and any(row.values)
