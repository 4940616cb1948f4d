"""Habits of sheet-keeping that are put into plainer form before any table is looked for."""

import re
from itertools import pairwise

from hearts_cli.names import fold
from hearts_cli.sheets.cells import is_nothing, is_text, number
from hearts_cli.sheets.dates import date_readings
from hearts_cli.sheets.grid import Grid, Line
from hearts_cli.sheets.headings import PLAYER, SUM, is_seat, role

_STAMP = re.compile(r"(.{6,40}?),?(?: +|T)([0-9]{1,2}):[0-9]{2}(?::[0-9.]+)? ?([ap]m)?(?: ?[a-z]{1,4}[-+0-9:]*)?", re.I)
_AND_TOTAL = re.compile(r"(-?[0-9]+) ?/ ?-?[0-9]+")
_DAWN = 5
_HEADING_WITHIN = 20
_MOST_NAMES = 150


def reshaped(grid: Grid) -> Grid:
    return grid._replace(lines=_names_as_headings(_by_night([_without_totals(line) for line in grid.lines])))


def _without_totals(line: Line) -> Line:
    """A row of 13/40, points and total. One such cell could be a date."""
    if sum("/" in cell and bool(_AND_TOTAL.fullmatch(cell)) for cell in line.cells) < 3:
        return line
    return line._replace(cells=tuple(both[1] if (both := _AND_TOTAL.fullmatch(c)) else c for c in line.cells))


def _by_night(lines: list[Line]) -> list[Line]:
    """Dates without their times. A hand in the small hours belongs to the evening in the row above."""
    above: dict[int, str] = {}

    def night(column: int, cell: str) -> str:
        stamp = _STAMP.fullmatch(cell) if ":" in cell else None
        if not stamp or not (days := date_readings(stamp[1])):
            return cell
        hour = int(stamp[2]) % 12 + 12 * (stamp[3].lower() == "pm") if stamp[3] else int(stamp[2])
        before = date_readings(above.get(column, ""))
        next_day = any((day - before[order]).days == 1 for order, day in days.items() if order in before)
        # A spreadsheet may write a plain date as that day's midnight.
        if not (next_day and hour < _DAWN and cell[stamp.start(2) :].strip("0:.")):
            above[column] = stamp[1]
        return above[column]

    return [Line(line.number, tuple(night(*each) for each in enumerate(line.cells))) for line in lines]


def _seats(head: Line, below: list[Line]) -> dict[int, int]:
    """Each column of names, and the column of scores beside it."""
    named = [n for n, cell in enumerate(head.cells) if role(cell.rstrip("0123456789")) == PLAYER or is_seat(cell)]
    # Games side by side have a name column each too, but under one heading and with another player in every row.
    if len(named) < 2 or not (
        head.cell(named[0]) != head.cell(named[1])
        or any(a.cell(named[0]) == b.cell(named[0]) for a, b in pairwise(below))
    ):
        return {}
    for side in (1, -1):
        seats = {n: n + side for n in named if n + side >= 0 and n + side not in named}
        scored = all(head.cell(n) and role(head.cell(n)) in ("", SUM) for n in seats.values())
        filled = [n for n in seats if any(is_text(row.cell(n)) and number(row.cell(seats[n])) for row in below)]
        if len(seats) == len(named) and scored and len(filled) > 1:
            return seats
    return {}


def _names_as_headings(lines: list[Line]) -> list[Line]:
    """Where each seat has a column for who sat there and one for the score, each person gets a column."""
    for at, head in enumerate(lines[:_HEADING_WITHIN]):
        below = lines[at + 1 :]
        seats = _seats(head, below)
        if not seats:
            continue
        names = {fold(row.cell(n)): row.cell(n) for row in below for n in seats if is_text(row.cell(n))}
        if len(names) > _MOST_NAMES:
            break
        others = [n for n in range(len(head.cells)) if n not in (*seats, *seats.values())]
        rows = [Line(head.number, (*map(head.cell, others), *names.values()))]
        sitting: dict[int, str] = {}
        for row in below:
            # A name may be written only in a game's first row.
            sitting = {seats[n]: fold(row.cell(n)) for n in seats if is_text(row.cell(n))} or sitting
            played = any(map(row.cell, sitting))
            scores = {name: "0" if played and is_nothing(row.cell(n)) else row.cell(n) for n, name in sitting.items()}
            rows.append(Line(row.number, (*map(row.cell, others), *(scores.get(name, "") for name in names))))
        return [*lines[:at], *rows]
    return lines
