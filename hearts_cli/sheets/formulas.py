"""Formulas in a workbook that was written by a program, and so has no results saved with them."""

import re
from collections.abc import Iterator

from hearts_cli.sheets.cells import is_nothing, number
from hearts_cli.sheets.grid import MOST_CELLS

_CELL = r"([A-Z]{1,3})([0-9]{1,7})"
_TERM = re.compile(rf"([+-]?)(?:([0-9]{{1,9}})|SUM\({_CELL}:{_CELL}\)|{_CELL})(?=[+-]|\Z)")


def worked_out(rows: list[list[str]]) -> list[list[str]]:
    """Sums and differences of numbers, and of cells above or to the left. Any other formula stays as text."""
    budget = iter(range(MOST_CELLS))
    for row in rows:
        for column, cell in enumerate(row):
            if cell.startswith("=") and (result := _result(cell, rows, budget)) is not None:
                row[column] = str(result)
    return rows


def _result(formula: str, rows: list[list[str]], budget: Iterator[int]) -> int | None:
    text, at, total = formula.upper().replace("$", "").replace(" ", ""), 1, 0
    while term := _TERM.match(text, at):
        corners = term.group(3, 4, 5, 6) if term[3] else term.group(7, 8, 7, 8)
        for cell in [term[2]] if term[2] else _cells(rows, *corners):
            value = number(cell)
            # SUM passes over text; adding it is an error.
            unknown = cell.startswith("=") or (value is None and not term[3] and not is_nothing(cell))
            if unknown or next(budget, None) is None:
                return None
            total += (value or 0) * (-1 if term[1] == "-" else 1)
        at = term.end()
    return total if at == len(text) > 1 else None


def _cells(rows: list[list[str]], *corners: str) -> Iterator[str]:
    left, top, right, bottom = corners
    for row in range(max(int(top), 1) - 1, min(int(bottom), len(rows))):
        yield from rows[row][_column(left) - 1 : _column(right)] or [""]


def _column(letters: str) -> int:
    return sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))
