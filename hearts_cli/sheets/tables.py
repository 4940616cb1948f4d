"""A table of scores with a value for each player in each row, whatever shape the sheet had."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from hearts_cli.errors import within_limit
from hearts_cli.names import fold
from hearts_cli.scoring.entry import MOON
from hearts_cli.sheets import headings
from hearts_cli.sheets.cells import is_moon, is_nothing, is_text, number, ordinal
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

    def follows(self, before: "Written") -> bool:
        return before.hand is not None and self.hand == before.hand + 1


class Scores(NamedTuple):
    """A name is empty where the sheet gives none. `all_play` is false if someone has not so much as a dash."""

    names: tuple[str, ...]
    rows: list[Written]
    all_play: bool = True


def value(cell: str) -> Value:
    found = number(cell)
    if found is not None or is_nothing(cell):
        return found
    return MOON if is_moon(cell) else cell


def numbers(values: Sequence[Value]) -> tuple[int, ...]:
    return tuple(each if isinstance(each, int) else 0 for each in values)


def added(one: Sequence[int], other: Sequence[int], times: int = 1) -> tuple[int, ...]:
    return tuple(a + times * b for a, b in zip(one, other, strict=True))


def agrees_with(values: Sequence[Value], *sums: Sequence[int]) -> bool:
    """Whether a totals row is one of these sums. An empty cell claims nothing."""
    return any(all(a in (None, b) for a, b in zip(values, each, strict=True)) for each in sums)


def check_scores(values: Sequence[Value]) -> None:
    for each in numbers(values):
        within_limit(each)


def _steps(section: Section, column: int) -> list[tuple[int, int]]:
    counts = [ordinal(line.cell(column)) for line in section.lines[:_SAMPLE] if not headings.label(line.filled[0])]
    known = [count for count in counts if count is not None]
    return list(pairwise(known)) if 2 * len(known) > len(counts) else []


def counts_hands(section: Section, column: int) -> bool:
    """Whether the column counts up by one, starting again now and then."""
    steps = _steps(section, column)
    restarts = [a for a, b in steps if b != a + 1]
    # A dealer's seat or a pass goes round in the same short cycle every time.
    cycles = len(set(restarts)) == 1 and restarts[0] <= 4 and (len(restarts) > 1 or bool(section.heading(column)))
    counts = len(restarts) < len(steps) and all(b == a + 1 or b == 1 < a for a, b in steps)
    return counts and not cycles and headings.role(section.heading(column)) not in (headings.OTHER, headings.DATE)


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


def row_label(section: Section, line: Line) -> str:
    """A note or a name may be any word, so in their columns only one for totals counts, at the start of the row."""
    for column, cell in enumerate(line.cells):
        if cell and is_text(cell) and (found := headings.label(cell)):
            any_word = headings.role(section.heading(column)) in (headings.NOTE, headings.OTHER)
            if not any_word or (found == headings.TOTAL and cell == line.filled[0]):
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
    names = headings.player_names([section.heading(column) for column in players])
    moon = next((column for column in spare if headings.heads_shooters(section.heading(column))), None)
    rows, last = [], 0
    for line in section.lines:
        count = ordinal(line.cell(hand))
        label = "" if count is not None and not headings.label(line.filled[0]) else row_label(section, line)
        values = tuple(None if label and is_text(line.cell(column)) else value(line.cell(column)) for column in players)
        if (shooter := line.cell(moon)) and not (label or any(values)):
            values = tuple(MOON if fold(name) == fold(shooter) else None for name in names)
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
    hands = [line for line, row in zip(section.lines, rows, strict=True) if not row.label]
    all_play = all(any(line.cell(column) for line in hands) for column in players)
    return Scores(names, _oldest_first(rows), all_play)


def _game(cell: str) -> str:
    return cell if number(cell) is None else str(number(cell))


def _oldest_first(rows: list[Written]) -> list[Written]:
    """Some keep the latest hand at the top."""
    hands = [row for row in rows if not row.label]
    steps = [b.hand - a.hand for a, b in pairwise(hands) if a.hand is not None and b.hand is not None]
    if 2 * steps.count(-1) <= len(steps) or 1 in steps:
        return rows
    return [row._replace(title=None, after_gap=False) for row in (*hands[::-1], *(row for row in rows if row.label))]
