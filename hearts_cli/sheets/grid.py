"""A sheet as rows of text cells, each of which knows where in the file it came from."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from hearts_cli.errors import MAX_HANDS, OverLimit
from hearts_cli.prose import listed
from hearts_cli.sheets.cells import cleaned, column_letters, is_text

# Room for the longest game with a row per player per hand.
MOST_ROWS = 12 * MAX_HANDS
MOST_CELLS = 20 * MOST_ROWS
# Ten players, with a few rows of headings and sums.
_TALLEST_SIDEWAYS = 16


class Line(NamedTuple):
    """A row that is not blank. Blank rows show as gaps in the numbering."""

    number: int
    cells: tuple[str, ...]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Place(NamedTuple):
    """Where a hand was written: its rows or, on a sheet kept sideways, its columns."""

    sheet: str
    numbers: tuple[int, ...]
    sideways: bool = False

    def __str__(self) -> str:
        shown = [column_letters(number - 1) if self.sideways else number for number in self.numbers]
        where = f"{'column' if self.sideways else 'row'}{'s' * (len(shown) > 1)} {listed(shown)}"
        return f"{where} of {self.sheet}" if self.sheet else where


class Grid(NamedTuple):
    """`name` is a worksheet's, where there is a choice of them."""

    name: str
    lines: Sequence[Line]
    sideways: bool = False

    def place(self, *numbers: int) -> Place:
        return Place(self.name, numbers, self.sideways)


def too_big() -> OverLimit:
    return OverLimit(
        f"The sheet is past the limit of {MOST_ROWS:,} rows or {MOST_CELLS:,} cells; "
        f"a game may have {MAX_HANDS:,} hands at most. Split it into smaller files."
    )


def lines_of(rows: Iterable[Sequence[str]]) -> list[Line]:
    lines: list[Line] = []
    size = 0
    for number, row in enumerate(rows, 1):
        size += len(row)
        if size > MOST_CELLS or len(lines) > MOST_ROWS:
            raise too_big()
        cells = list(map(cleaned, row))
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            lines.append(Line(number, tuple(cells)))
    return lines


def turned(grid: Grid) -> list[Grid]:
    """Each block of rows with its rows as columns; nothing if a block is too tall to be a row per player."""
    grids = []
    for block in _blocks(grid.lines):
        if len(block) > _TALLEST_SIDEWAYS:
            return []
        if len(block) > 1:
            width = max(len(line.cells) for line in block)
            lines = lines_of([line.cell(n) for line in block] for n in range(width))
            # The names may be down the right-hand side.
            if all(map(is_text, lines[-1].filled)) and not any(map(is_text, lines[0].filled[1:])):
                lines.insert(0, lines.pop())
            grids.append(Grid(grid.name, lines, True))
    return grids


def _blocks(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """A block ends where a row's label comes round again, or at a blank row once it could hold a table."""
    block: list[Line] = []
    for line in lines:
        label = line.filled[0]
        again = label[0].isalpha() and any(label == each.filled[0] for each in block)
        if again or (len(block) > 3 and line.number > block[-1].number + 1):
            yield block
            block = []
        if len(line.filled) > 1 or (block and line.number == block[-1].number + 1):
            block.append(line)
    yield block
