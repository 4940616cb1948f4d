"""A grid, cut into blocks: first down its blank columns, then across at each new heading."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from hearts_cli.names import fold
from hearts_cli.scoring.entry import MOON
from hearts_cli.sheets.cells import is_broken, is_text, number, ordinal, value
from hearts_cli.sheets.dates import date_readings
from hearts_cli.sheets.grid import Grid, Line, column_letters
from hearts_cli.sheets.headings import DATE, GAME, is_name, is_seat, is_title, is_word, label, role

_LOOK_AHEAD = 8
# A date in such a line is not the date of the game.
_ABOUT_THE_FILE = re.compile(r"export|generated|printed|created|updated|modified|saved|download", re.IGNORECASE)
_CARDS = re.compile(r"qs ?[+,]|[0-9]{1,2} ?hearts?$", re.IGNORECASE)


class Block(NamedTuple):
    """Rows of numbers under one heading. `titles` has the text above each row that a heading or a title opens."""

    grid: Grid
    headings: tuple[str, ...]
    lines: list[Line]
    titles: dict[int, str]
    remarks: list[Line]

    def heading(self, column: int) -> str:
        return self.headings[column] if column < len(self.headings) else ""

    def with_role(self, wanted: str) -> list[int]:
        return [column for column, heading in enumerate(self.headings) if role(heading) == wanted]

    def __str__(self) -> str:
        rows = self.grid.where(*sorted({self.lines[0].number, self.lines[-1].number}))
        beside = f", from column {column_letters(self.grid.left)}" if self.grid.left else ""
        return str(rows).replace(" and ", " to ", len(rows.numbers) - 1) + beside


def blocks(grid: Grid) -> list[Block]:
    cuts = [0, *sorted({*_gutters(grid.lines), *_seams(grid.lines)}), None]
    # A title that has the top of the sheet to itself stands over every game beside the first too.
    banner = [line for line in grid.lines[:1] if len(line.filled) == 1 and line.cells[0] and is_text(line.cells[0])]
    found, lines = [], grid.lines
    for left, right in pairwise(cuts):
        lines = [line for line in lines if len(line.cells) > (left or 0)]
        strip = [Line(line.number, cells) for line in lines if any(cells := line.cells[left:right])]
        found += under_headings(Grid(grid.name, [*banner, *strip] if left else strip, left or 0))
    return found


def _gutters(lines: Sequence[Line]) -> Iterator[int]:
    """Where a table starts after a blank column. Hand numbers, notes or a lone player set apart are no table."""
    used = sorted({column for line in lines for column, cell in enumerate(line.cells) if cell})
    seen = named = False
    for _, run in groupby(enumerate(used), lambda pair: pair[1] - pair[0]):
        columns = [column for _, column in run]
        lines = [line for line in lines if len(line.cells) > columns[0]]
        rows = [[cell for cell in line.cells[columns[0] : columns[-1] + 1] if cell] for line in lines]
        rows = [[cell for cell in row if not (role(cell) or is_title(cell))] for row in rows if row][:50]
        names = any(is_word(cell) for row in rows for cell in row)
        listing = sum(len(row) == 2 and is_word(row[0]) and not is_text(row[1]) for row in rows) > len(rows) / 2
        if listing or any(len(row) > 2 for row in rows):
            # With a row per player, the names may be written once for all the games.
            if seen and (names or not named):
                yield columns[0]
            seen, named = True, named or names


def _seams(lines: Sequence[Line]) -> Iterator[int]:
    """Where tables touch, the next starts under its own title, or where the headings come round again."""
    for line in lines[:_LOOK_AHEAD]:
        used = [column for column, cell in enumerate(line.cells) if cell]
        if len(used) > 1 and all(map(is_title, line.filled)) and all(b - a > 2 for a, b in pairwise(used)):
            yield from used[1:]
            return
        if len(used) > 3 and all(is_word(cell) or is_title(cell) for cell in line.filled):
            seen: list[str] = []
            for column in used[:-1]:
                if sum(map(is_name, set(seen))) > 1 and line.cells[column] == seen[0] and not is_seat(seen[0]):
                    yield column
                    seen = []
                seen += [line.cells[column]] if seen or role(line.cells[column]) != DATE else []
            return


def under_headings(grid: Grid) -> list[Block]:
    lines = grid.lines
    scored = [_has_scores(line, lines[n + 1 : n + 2]) for n, line in enumerate(lines)]
    found: list[Block] = []
    above: list[Line] = []
    for n, line in enumerate(lines):
        if not scored[n] or (found and _is_footnote(line, found[-1])):
            above.append(line)
            continue
        if above or not found:
            end = next((m for m in range(n, n + _LOOK_AHEAD) if m == len(lines) or not scored[m]), n + _LOOK_AHEAD)
            _open(found, grid, above, lines[n:end])
            above = []
        block = found[-1]
        # In a table with no column for labels, a typed Total pushes the rest of its row along by one.
        if label(line.cells[0]) and is_name(block.heading(0)) and line.cell(len(block.headings)):
            line = line._replace(cells=(*line.cells[1:], line.cells[0]))
        block.lines.append(line)
    if found:
        found[-1].remarks.extend(each for each in above if len(each.filled) > 2 or _has_scores(each, ()))
    return found


def _has_scores(line: Line, following: Sequence[Line]) -> bool:
    filled = line.filled
    numbers = sum(number(cell) is not None or is_broken(cell) for cell in filled)
    if not numbers:
        shot = [value(cell) for cell in filled if is_text(cell) and ordinal(cell) is None] == [MOON]
        # Scores in a form that cannot be read must be reported, not passed over as text.
        garbled = sum(cell[0].isdigit() and is_word(cell) and ordinal(cell) is None for cell in filled) > 2
        return shot or any(map(_CARDS.match, filled)) or (garbled and not any(map(date_readings, filled)))
    if numbers > 1:
        return True
    detail = role(filled[0]) in (GAME, DATE) or filled[0].endswith(":") or is_title(" ".join(filled[:2]))
    if len(filled) == 2 and detail and is_word(filled[0]) and not (label(filled[0]) or any(map(is_title, filled))):
        return False
    # A heading may have a year or a game's number in its corner.
    names = {column for column, cell in enumerate(line.cells) if is_name(cell)}
    over_numbers = sum(number(below.cell(column)) is not None for below in following for column in names)
    return not (number(filled[0]) is not None and len({line.cells[n] for n in names}) >= 3 and over_numbers >= 2)


def _is_footnote(line: Line, block: Block) -> bool:
    """A word and a number or two, set apart below the table, where the table has no words: Target, 100."""
    word, first = line.filled[0], block.lines[0]
    if line.number == block.lines[-1].number + 1 or not word.replace(" ", "").isalpha() or label(word):
        return False
    numbers = [sum(number(cell) is not None for cell in each.cells) for each in (line, first)]
    return value(word) == word and numbers[0] < min(3, numbers[1]) and not is_text(first.cell(line.cells.index(word)))


def _open(found: list[Block], grid: Grid, above: Sequence[Line], below: Sequence[Line]) -> None:
    """Starts a block, a game within the block, or neither, by what the text above these rows is."""
    numeric = {n for line in below for n, cell in enumerate(line.cells) if number(cell) is not None or is_broken(cell)}

    def naming(line: Line) -> tuple[int, int]:
        """Of two rows of headings, the names are the one that repeats itself least, and is more than seats."""
        names = {fold(cell) for cell in map(line.cell, numeric) if is_name(cell)}
        return len(names), sum(not is_seat(name) for name in names)

    heads = [line for line in above if _could_head(line, numeric, bool(found and found[-1].headings))]
    head = max(reversed(heads), key=naming, default=None)
    texts = [" ".join(line.filled) for line in above if line is not head]
    texts += [head.filled[0]] if head and head.cells.index(head.filled[0]) <= min(numeric, default=0) else []
    titles = [text for text in texts if is_title(text) and not _ABOUT_THE_FILE.search(text)]
    if head or not found:
        headings = _headings(head, above, numeric) if head else ()
        if not found or list(map(fold, headings)) != list(map(fold, found[-1].headings)):
            found.append(Block(grid, headings, [], {}, []))
    elif not titles:
        found[-1].remarks.extend(line for line in above if any(is_text(c) and ordinal(c) is None for c in line.cells))
        return
    dated = [title for title in titles if date_readings(title)]
    found[-1].titles[below[0].number] = dated[-1] if dated else ""


def _could_head(line: Line, numeric: set[int], has_heading: bool) -> bool:
    words = [cell for cell in line.cells if is_word(cell)]
    covered = sum(is_word(line.cell(column)) for column in numeric)
    # Winner, Ann and Venue:, Elm Road are details about a table.
    if len(set(words)) < 2 or (len(words) == 2 and (label(words[0]) or words[0].endswith(":"))):
        return False
    # Below a heading, two words side by side are more likely a remark than a new table.
    return covered >= min(3, len(numeric)) if has_heading else covered > 0 and 2 * covered + 1 >= min(len(numeric), 7)


def _headings(head: Line, above: Sequence[Line], numeric: set[int]) -> tuple[str, ...]:
    """The row of names, filled in from the rows next to it: a name may be merged across Hand and Total."""
    others = [line for line in above if abs(line.number - head.number) == 1 and len(line.filled) > 1]
    titled = sum(map(is_title, head.filled)) == 1
    headings, name = [], ""
    for column in range(max(len(line.cells) for line in (head, *others))):
        own = head.cell(column)
        own = own if is_word(own) and not (titled and is_title(own)) else ""
        other = next((line.cell(column) for line in reversed(others) if line.cell(column)), "")
        if not own and other and name and column in numeric:
            headings.append(f"{name} total")
        else:
            headings.append(own or (other if role(other) else ""))
        name = "" if role(own) else own
    while headings and not headings[-1]:
        headings.pop()
    return tuple(headings)
