"""A block's layout: its shape, which columns are players', and whether they hold points, totals or final scores.

The headings decide first. The hands decide only what the headings leave open, and never by leaving a hand out.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from hearts_cli.errors import Ambiguous, OverLimit
from hearts_cli.prose import listed
from hearts_cli.rules.record import Rules
from hearts_cli.scoring.totals import end_total
from hearts_cli.sheets import headings as words
from hearts_cli.sheets import possible
from hearts_cli.sheets.blocks import Block
from hearts_cli.sheets.cells import Value, ordinal, points
from hearts_cli.sheets.columns import (
    SAMPLE,
    Contents,
    asked_for,
    contents,
    counts_games,
    counts_hands,
    is_sum,
    name_columns,
    with_roles,
)
from hearts_cli.sheets.grid import column_letters
from hearts_cli.sheets.headings import is_name, role
from hearts_cli.sheets.hints import COLUMNS, FINALS, HANDS, ROWS, TOTALS, Hints
from hearts_cli.sheets.possible import could_be_hand, could_be_totals, hand_worth, seats_for
from hearts_cli.sheets.scores import Scores, column_per_player, name_beside_score, row_per_score, turned

_WIDEST, _TALLEST_SIDEWAYS, _MOST_IN_DOUBT = 250, 16, 8


class Fit(NamedTuple):
    """What the numbers are, and how many of the rows are then possible. Unless `sure`, the rows hardly show it."""

    numbers: str
    possible: int
    rows: int
    sure: bool
    rival: str = ""

    @property
    def good(self) -> bool:
        return 2 * self.possible > self.rows


class Layout(NamedTuple):
    """`left_out` are headings over numbers that are nobody's scores; `unexplained` columns have no heading either."""

    block: Block
    shape: str
    scores: list[Scores]
    fit: Fit
    left_out: tuple[str, ...] = ()
    unexplained: tuple[int, ...] = ()


def fit(found: Sequence[Scores], rules: Rules, hints: Hints) -> Fit:
    """Each row is tried as a hand, as a step from the totals above it, and as a game's final scores."""
    seen: Counter[str] = Counter()
    for scores in found:
        above: list[tuple[Value, ...]] = []
        totals = [0] * len(scores.names)
        for row in scores.rows[: 5 * SAMPLE - seen["rows"]]:
            values = row.of(scores.names)
            step = possible.step(rules, totals, values)
            if row.label in ("", words.START):
                totals = [
                    c if isinstance(c, int) else a + points(b) for a, b, c in zip(totals, step, values, strict=True)
                ]
            if row.label or not any(values) or (values in above[-1:] and not could_be_hand(rules, values)):
                continue
            alone, numbers = could_be_hand(rules, values), [each for each in values if isinstance(each, int)]
            after_hand = bool(above) and could_be_hand(rules, above[-1])
            summed = after_hand and len(above) > 1 and list(map(points, step)) == list(map(points, above[-2]))
            stepped = step != values and not summed and could_be_hand(rules, step)
            makeable = not alone and could_be_totals(rules, numbers)
            ended = max(numbers, default=0) >= end_total(rules)
            final = len(numbers) > 1 and (ended or (makeable and sum(numbers) > 3 * hand_worth(rules)))
            seen.update(rows=1, alone=alone or summed, makeable=makeable, final=final, ended=ended and not stepped)
            seen.update(steps=stepped and not alone, runs=alone and after_hand and not stepped, both=alone and stepped)
            seen.update(rises=bool(above) and sum(numbers) > sum(map(points, above[-1])), low=not above and not final)
            above.append(values)
    return _verdict(seen, hints)


def _verdict(seen: Counter[str], hints: Hints) -> Fit:
    rows, steps, runs = seen["rows"], seen["steps"], seen["runs"]
    possible = {HANDS: seen["alone"], TOTALS: min(rows, seen["alone"] + steps), FINALS: seen["makeable"]}
    # Rows that keep growing from a small start are running totals, even under the wrong rules.
    climbs = rows > 2 and 3 * seen["rises"] > 2 * (rows - 1) and seen["low"] > 0
    rival = ""
    if hints.layout:
        numbers = hints.layout
    elif 2 * seen["final"] > rows >= 2 * possible[TOTALS] and not climbs and (seen["low"] == 0 or not steps):
        numbers, rival = FINALS, TOTALS if 0 < steps == rows - 1 else ""
    elif steps != runs:
        numbers = TOTALS if steps > runs else HANDS
    else:
        numbers, rival = TOTALS if climbs else HANDS, TOTALS if 0 < seen["both"] == seen["alone"] - 1 else ""
    sure = bool(hints.layout) or numbers == FINALS or (steps != runs and 2 * possible[numbers] > rows)
    return Fit(numbers, possible[numbers], rows, sure, rival)


def layouts(block: Block, rules: Rules, hints: Hints) -> list[Layout]:
    """One, or with a row per player one for each game."""
    held = contents(block)
    names = name_columns(block, held)
    heads = [block.heading(column) for column in held.numbers]
    players = [head for head in heads if is_name(head) and (ordinal(head) is None or words.is_seat(head))]
    hands = [head for head in heads if head not in players and (ordinal(head) is not None or words.is_title(head))]
    if len(names) > 1 and (seats := _seats(block, names, held)):
        found = name_beside_score(block, with_roles(block, held, seats, names))
        return [Layout(block, "a name beside each score", found, fit(found, rules, hints))]
    if hints.players_in == COLUMNS or len(hints.columns) > 1:
        return _upright(block, held, rules, hints)
    keyed = any(role(head) in (words.HAND, words.GAME) for head in heads) or any(
        n < names[0] < held.numbers[-1] for n in held.numbers[:1] if names
    )
    if names and len(hands) < 2 and (keyed or len(held.numbers) == 1 or any(map(role, heads))):
        stacked = _stacked(block, held, names[0], rules, hints)
        if stacked and (stacked[0].fit.good or (len(players) < 3 and (keyed or len(heads) < 3))):
            return stacked
    if len(players) > 1 and hints.players_in != ROWS and not (names and role(block.heading(names[0]))):
        return _upright(block, held, rules, hints)
    parts = turned(block, names[0] if names else None) if names or len(block.lines) <= 10 * _TALLEST_SIDEWAYS else []
    sideways = [
        each
        for part in parts
        if len(part.lines[0].cells) <= _WIDEST
        for each in _upright(part, contents(part), rules, hints)
    ]
    rows = sum(each.fit.rows for each in sideways)
    fits = 2 * sum(each.fit.possible for each in sideways) > rows
    if not fits and rows > _WIDEST and len(held.numbers) > _WIDEST:
        raise _too_wide(block)
    if hints.players_in == ROWS or (names and (fits or len(hands) > 1)):
        return sideways
    upright = [] if fits and len(held.numbers) > _WIDEST else _upright(block, held, rules, hints)
    if fits and upright and upright[0].fit.good and not block.headings and rows > 1:
        if upright[0].fit.possible == upright[0].fit.rows and all(
            each.fit.possible == each.fit.rows for each in sideways
        ):
            raise Ambiguous(f"The scores in {block} are possible both ways. Give --players-in columns, or rows.")
        fits = False
    return sideways if (fits or names) and not (upright and upright[0].fit.good) else upright


def _too_wide(block: Block) -> OverLimit:
    problem = f"The table in {block} has more than the limit of {_WIDEST} columns of players."
    return OverLimit(problem, remedy="Leave a blank column between games, or say which to read with --columns.")


def _seats(block: Block, names: list[int], held: Contents) -> list[int]:
    """The column of scores beside each column of names."""
    beside = ([column + side for column in names] for side in (1, -1))
    free = {n for n in held.numbers + held.nothing if role(block.heading(n)) in ("", words.SUM)}
    return next((columns for columns in beside if set(columns) <= free), [])


def _stacked(block: Block, held: Contents, name: int, rules: Rules, hints: Hints) -> list[Layout]:
    keys = with_roles(block, held, [len(block.lines[0].cells)], [name])
    free = [n for n in held.numbers if n not in (name, keys.hand, keys.game, keys.table, keys.date)]
    scoring = (
        asked_for(block, hints) if hints.columns else [n for n in free if role(block.heading(n)) in ("", words.SUM)]
    )
    labelled = any(words.label(line.cell(name)) for line in block.lines[:SAMPLE])
    found = []
    for column in scoring[:_MOST_IN_DOUBT]:
        for any_name in (False, True) if labelled else (False,):
            scores = row_per_score(block, with_roles(block, held, [column], [name]), any_name=any_name)
            others = tuple(block.heading(n) for n in scoring if n != column and not role(block.heading(n)))
            unexplained = tuple(n for n in scoring if n != column and not block.heading(n))
            weighed = fit(scores, rules, hints)
            shape = f"a row per player per {'game' if weighed.numbers == FINALS else 'hand'}"
            found.append(Layout(block, shape, scores, weighed, tuple(filter(None, others)), unexplained))
    return sorted(found, key=lambda each: (-each.fit.possible, each.fit.numbers != HANDS))[:1]


def _upright(block: Block, held: Contents, rules: Rules, hints: Hints) -> list[Layout]:
    asked = asked_for(block, hints)
    scores = asked or _players(block, held, rules, hints)
    if len(scores) < 2:
        return []
    columns = with_roles(block, held, scores)
    found = column_per_player(block, columns)
    used = {*scores, *columns.totals, *columns[3:]}
    rest = [n for n in held.numbers if n not in used and not role(block.heading(n)) and not is_sum(block, n, scores)]
    left_out = tuple(block.heading(n) or column_letters(block.grid.left + n) for n in rest)
    unexplained = tuple(n for n in rest if not (asked or block.heading(n)))
    shape = "a row per player" if block.grid.sideways else "a column per player"
    return [Layout(block, shape, found, fit(found, rules, hints), left_out, unexplained)]


def _players(block: Block, held: Contents, rules: Rules, hints: Hints) -> list[int]:
    """Every column under a name, unless the hands plainly show that one is no player, or that Day or Moon is one."""
    sample = block._replace(lines=block.lines[:SAMPLE])

    def weighed(columns: Sequence[int]) -> Fit:
        return fit(column_per_player(sample, with_roles(sample, held, columns)), rules, hints)

    usual = _under_names(block, held)
    if len(usual) > _WIDEST:
        raise _too_wide(block)
    best, as_usual = usual, weighed(usual) if usual else Fit(HANDS, 0, 0, False)
    if 0 < as_usual.possible == as_usual.rows:
        return usual
    most = as_usual.possible
    for columns in _alternatives(block, held, usual):
        other = weighed(columns)
        gain = other.possible - as_usual.possible
        if len(columns) > len(usual):
            plain = other.good and (gain > 1 or other.possible == other.rows)
        else:
            # Leaving a player out can make a wrong hand look right, so that takes far more evidence.
            needed = 1 if not seats_for(rules, len(usual)) and len(usual) < 7 else 2 if len(columns) > 3 else 4
            plain = 4 * other.possible >= 3 * other.rows and not as_usual.good and gain >= needed
        if plain and other.possible > most:
            best, most = columns, other.possible
    return best


def _under_names(block: Block, held: Contents) -> list[int]:
    free = [n for n in held.numbers if not role(block.heading(n)) and not words.is_title(block.heading(n))]
    if named := [column for column in free if block.heading(column)]:
        sums = [column for column in named if words.heads_totals(block.heading(column))]
        free = [column for column in named if column not in sums or len(sums) < 2] or named
        # Ann, Ann: the points, and the total beside them.
        free = [n for n in free if len(free) < 6 or block.heading(n) != block.heading(n - 1) or not n]
    elif len(block.headings) > 2 and not any(role(block.heading(n)) in (words.HAND, words.GAME) for n in held.numbers):
        return []
    while len(free) > 3 and (counts_hands(block, free[0]) or counts_games(block, free[0])):
        if block.heading(free[0]) and len(block.lines) < 4:
            break
        free = free[1:]
    if len(free) > 3 and is_sum(block, free[-1], free[:-1]) and len(block.lines) > 2:
        free = free[:-1]
    # A player's column may be empty, or have more slips than numbers in it.
    idle = [n for n in held.nothing if named and is_name(block.heading(n)) and not words.heads_totals(block.heading(n))]
    among = [
        n for n in held.words if named and free[0] < n < free[-1] and len(block.lines) < 3 and is_name(block.heading(n))
    ]
    return sorted(free + idle + among)


def _alternatives(block: Block, held: Contents, usual: list[int]) -> Iterator[list[int]]:
    doubtful = [
        column
        for column in held.numbers
        if role(block.heading(column)) not in ("", words.CHECK, words.TABLE)
        and not (role(block.heading(column)) in (words.HAND, words.GAME) and _numbers_rows(block, column))
    ]
    doubtful += [n for n in held.numbers if not block.heading(n) and n not in usual and not _numbers_rows(block, n)]
    for count in (1, 2, 3):
        yield from (sorted([*usual, *more]) for more in combinations(doubtful[:4], count))
    for count in (1, 2) if len(usual) <= _MOST_IN_DOUBT else (1,) * (len(usual) < 4 * _MOST_IN_DOUBT):
        if len(usual) - count > 2 or (len(usual) == 3 and count == 1):
            yield from map(list, combinations(usual, len(usual) - count))


def _numbers_rows(block: Block, column: int) -> bool:
    counts = [ordinal(line.cell(column)) for line in block.lines[:SAMPLE]]
    return (
        len(counts) < 2
        or counts_hands(block, column)
        or all(a == b for a, b in pairwise(counts))
        or counts_games(block, column)
    )


def check_explained(layout: Layout) -> None:
    """Refuses a layout that has a rival, or numbers that it cannot account for."""
    block = layout.block
    if layout.unexplained:
        columns = listed(column_letters(block.grid.left + column) for column in layout.unexplained)
        what = "a row with no name" if block.grid.sideways else f"no heading over the numbers in column {columns}"
        flag = "--players" if block.grid.sideways else "--columns"
        raise Ambiguous(f"The table in {block} has {what}. Name it, or say which are the players' with {flag}.")
    if layout.fit.rival:
        raise Ambiguous(
            f"The scores in {block} are possible in two ways. Say which: "
            f"--layout {layout.fit.numbers}, or --layout {layout.fit.rival}."
        )
