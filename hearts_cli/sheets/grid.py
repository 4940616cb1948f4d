"""A sheet as rows of text cells, each of which knows where in the file it came from."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hearts_cli.errors import MAX_HANDS, OverLimit
from hearts_cli.prose import listed
from hearts_cli.sheets.cells import cleaned

# Room for the longest game with a row per player per hand.
MOST_ROWS = 12 * MAX_HANDS
MOST_CELLS = 20 * MOST_ROWS


class Line(NamedTuple):
    """A row that is not blank. Blank rows show as gaps in the numbering."""

    number: int
    cells: tuple[str, ...]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Where(NamedTuple):
    """Where something was written: its rows or, on a sheet kept sideways, its columns."""

    sheet: str
    numbers: tuple[int, ...]
    sideways: bool = False

    def __str__(self) -> str:
        shown = [column_letters(number - 1) if self.sideways else number for number in self.numbers]
        where = f"{'column' if self.sideways else 'row'}{'s' * (len(shown) > 1)} {listed(shown)}"
        return f"{where} of {self.sheet}" if self.sheet else where


class Grid(NamedTuple):
    """`name` is a worksheet's, where there is a choice of them. `left` columns have been cut off.

    A table that was turned `sideways` began in row `top`.
    """

    name: str
    lines: Sequence[Line]
    left: int = 0
    sideways: bool = False
    top: int = 0

    def where(self, *numbers: int) -> Where:
        return Where(self.name, numbers, self.sideways)


def column_letters(index: int) -> str:
    """A, B, ... AA for a column counted from 0."""
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def check_size(rows: int, cells: int) -> None:
    if rows > MOST_ROWS or cells > MOST_CELLS:
        raise OverLimit(
            f"The sheet is past the limit of {MOST_ROWS:,} rows or {MOST_CELLS:,} cells.",
            remedy="Delete any stray cell far from the scores, or split it into smaller files.",
        )


def lines_of(rows: Iterable[Sequence[str]]) -> list[Line]:
    lines = []
    for number, row in enumerate(rows, 1):
        cells = list(map(cleaned, row))
        while cells and not cells[-1]:
            cells.pop()
        lines += [Line(number, tuple(cells))] if cells else []
    return lines
