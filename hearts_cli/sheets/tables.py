"""A table of scores with a value for each player in each row, whatever shape the sheet had."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from hearts_cli.errors import within_limit
from hearts_cli.sheets import headings
from hearts_cli.sheets.cells import is_nothing, is_text, number, ordinal
from hearts_cli.sheets.dates import date_readings
from hearts_cli.sheets.grid import Line, Place
from hearts_cli.sheets.sections import Section

# A number, text for the judge to read, or None where nothing was written.
Value = int | str | None
_SAMPLE = 50


class Written(NamedTuple):
    """A row. `label` is empty for a hand; `title` is None unless a heading or title stands just above."""

    place: Place
    values: tuple[Value, ...]
    hand: int | None = None
    game: str = ""
    date: str = ""
    label: str = ""
    note: str = ""
    charged: str = ""
    title: str | None = None
    after_gap: bool = False


class Scores(NamedTuple):
    """A name is empty where the sheet gives none."""

    names: tuple[str, ...]
    rows: list[Written]


def value(cell: str) -> Value:
    found = number(cell)
    return found if found is not None else None if is_nothing(cell) else cell


def numbers(values: Sequence[Value]) -> tuple[int, ...]:
    return tuple(each if isinstance(each, int) else 0 for each in values)


def check_scores(values: Sequence[Value]) -> None:
    for each in numbers(values):
        within_limit(each)


def _steps(section: Section, column: int) -> list[tuple[int, int]]:
    counts = [ordinal(line.cell(column)) for line in section.lines[:_SAMPLE]]
    known = [count for count in counts if count is not None]
    return list(pairwise(known)) if 2 * len(known) > len(counts) else []


def counts_hands(section: Section, column: int) -> bool:
    """Whether the column counts up by one, starting again now and then."""
    steps = _steps(section, column)
    return any(b == a + 1 for a, b in steps) and all(b in (a + 1, 1) for a, b in steps)


def counts_games(section: Section, column: int) -> bool:
    steps = _steps(section, column)
    return len(steps) > 1 and steps[0] == (1, 1) and all(b in (a, a + 1) for a, b in steps)


def date_column(section: Section, spare: Sequence[int]) -> int | None:
    """The first column of dates, whatever its heading."""
    for column in spare:
        cells = [cell for line in section.lines[:_SAMPLE] if is_text(cell := line.cell(column))]
        if role_free(section, column) and 2 * sum(bool(date_readings(cell)) for cell in cells) > len(cells):
            return column
    return None


def role_free(section: Section, column: int) -> bool:
    return not headings.role(section.heading(column))


def row_label(line: Line, note: int | None) -> str:
    """A note may say anything, so there only a word for totals counts, and only in the first cell."""
    for column, cell in enumerate(line.cells):
        found = headings.label(cell) if cell and is_text(cell) else ""
        if found and (column != note or (found == headings.TOTAL and cell == line.filled[0])):
            return found
    return ""


def column_per_player(section: Section, players: Sequence[int], spare: Sequence[int]) -> Scores:
    """`spare` are the other columns that hold anything."""

    def nearest(role: str) -> int | None:
        """Games side by side each have their own."""
        columns = [column for column in section.with_role(role) if column not in players]
        return max((column for column in columns if column < players[0]), default=columns[0] if columns else None)

    hand, game, date, note, charged = map(
        nearest, (headings.HAND, headings.GAME, headings.DATE, headings.NOTE, headings.CHARGED)
    )
    if hand is None:
        # Some tables call each hand a game.
        hand = next((column for column in spare if counts_hands(section, column)), None)
    if game is None:
        game = next((n for n in spare if n < players[0] and not section.heading(n) and counts_games(section, n)), None)
    if date is None:
        date = date_column(section, spare)
    rows, last = [], 0
    for line in section.lines:
        count = ordinal(line.cell(hand))
        label = "" if count is not None and not headings.label(line.filled[0]) else row_label(line, note)
        values = tuple(None if label and is_text(line.cell(column)) else value(line.cell(column)) for column in players)
        rows.append(
            Written(
                place=section.grid.place(line.number),
                values=values,
                hand=None if label else count,
                game="" if label or game == hand else _game(line.cell(game)),
                date="" if label else line.cell(date),
                label=label,
                note=line.cell(note),
                charged=line.cell(charged),
                title=section.titles.get(line.number),
                after_gap=line.number > last + 1,
            )
        )
        last = line.number
    names = [section.heading(column) for column in players]
    return Scores(tuple(map(headings.player_name, names)), _oldest_first(rows))


def _game(cell: str) -> str:
    return cell if number(cell) is None else str(number(cell))


def _oldest_first(rows: list[Written]) -> list[Written]:
    """Some keep the latest hand at the top."""
    hands = [row for row in rows if not row.label]
    steps = [b.hand - a.hand for a, b in pairwise(hands) if a.hand is not None and b.hand is not None]
    if 2 * steps.count(-1) <= len(steps) or 1 in steps:
        return rows
    return [row._replace(title=None, after_gap=False) for row in (*hands[::-1], *(row for row in rows if row.label))]
