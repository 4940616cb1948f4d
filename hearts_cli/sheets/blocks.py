"""A grid, cut into blocks: down its blank columns, then across at each new heading."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, islice, pairwise, takewhile
from typing import NamedTuple

from hearts_cli.names import fold
from hearts_cli.scoring.entry import MOON
from hearts_cli.sheets.cells import is_figure, is_text, number, ordinal, value
from hearts_cli.sheets.dates import date_readings
from hearts_cli.sheets.grid import Grid, Line, column_letters
from hearts_cli.sheets.headings import DATE, GAME, is_name, is_seat, is_title, is_word, label, role

_LOOK_AHEAD = 8
# A date in such a line is not the date of the game.
_ABOUT_THE_FILE = re.compile(r"export|generated|printed|created|updated|modified|saved|download", re.IGNORECASE)
_CARDS = re.compile(r"qs ?[+,]|[0-9]{1,2} ?hearts?$", re.IGNORECASE)


class Block(NamedTuple):
    """Rows of numbers under one heading. `titles` has each row that a heading or title opens, with any date in that."""

    grid: Grid
    headings: tuple[str, ...]
    lines: list[Line]
    titles: dict[int, str]
    remarks: list[Line]

    def heading(self, column: int) -> str:
        return self.headings[column] if column < len(self.headings) else ""

    def role(self, column: int) -> str:
        return role(self.heading(column))

    def __str__(self) -> str:
        rows = self.grid.where(*sorted({self.lines[0].number, self.lines[-1].number}))
        beside = f", from column {column_letters(self.grid.left)}" if self.grid.left else ""
        return str(rows).replace(" and ", " to ", len(rows.numbers) - 1) + beside


def blocks(grid: Grid) -> list[Block]:
    strips: dict[int, list[Line]] = defaultdict(list)
    for band in _bands(grid.lines):
        # A title with the top of the band to itself stands over every table in it.
        banner = list(takewhile(lambda line: len(line.cells) == 1 and is_text(line.cells[0]), band))
        lines = band[len(banner) :]
        cuts = [0, *sorted({*_gutters(lines), *_seams(lines)})]
        for left, right in zip(cuts, [*cuts[1:], None], strict=True):
            lines = [line for line in lines if len(line.cells) > left]
            strips[left] += banner + [
                Line(line.number, cells) for line in lines if any(cells := line.cells[left:right])
            ]
    return [block for left, lines in strips.items() for block in _under_headings(Grid(grid.name, lines, left))]


def _bands(lines: Sequence[Line]) -> Iterator[Sequence[Line]]:
    """Below a blank row and a row of headings, tables may be of other widths than above."""
    top, scored = 0, False
    for n, line in enumerate(lines):
        if scored and line.number > lines[n - 1].number + 1:
            text = takewhile(lambda each: not any(map(is_figure, each.cells)), lines[n : n + _LOOK_AHEAD])
            if any(sum(map(is_name, each.cells)) > 2 for each in text):
                yield lines[top:n]
                top, scored = n, False
        scored = scored or any(map(is_figure, line.cells))
    yield lines[top:]


def _gutters(lines: Sequence[Line]) -> Iterator[int]:
    """Where a table starts after a blank column. Hand numbers, notes or a lone player set apart are no table."""
    used = sorted({column for line in lines for column, cell in enumerate(line.cells) if cell})
    seen = named = False
    for _, run in groupby(enumerate(used), lambda pair: pair[1] - pair[0]):
        columns = [column for _, column in run]
        lines = [line for line in lines if len(line.cells) > columns[0]]
        spans = islice(filter(any, (line.cells[columns[0] : columns[-1] + 1] for line in lines)), 20)
        rows = [[cell for cell in span if cell and not (role(cell) or is_title(cell))] for span in spans]
        names = any(is_word(cell) for row in rows for cell in row)
        pairs = [is_word(row[0]) and is_figure(row[1]) for row in rows if len(row) == 2]
        if 2 * sum(pairs) > len(pairs) or any(len(row) > 2 for row in rows):
            # With a row per player, the names may be written once for all the games.
            if seen and (names or not named):
                yield columns[0]
            seen, named = True, named or names


def _seams(lines: Sequence[Line]) -> list[int]:
    """Where tables touch, the next starts under its own title, or where the headings come round again."""
    for line in lines[:_LOOK_AHEAD]:
        used = [column for column, cell in enumerate(line.cells) if cell]
        if len(used) > 1 and all(map(is_title, line.filled)) and all(b - a > 2 for a, b in pairwise(used)):
            return [column for column in used[1:] if any(each.cell(column - 1) for each in lines[:_LOOK_AHEAD])]
        if len(used) > 3 and all(is_word(cell) or is_title(cell) for cell in line.filled):
            first = next((cell for cell in line.filled if role(cell) != DATE), "")
            again = pairwise(column for column in used[:-1] if line.cells[column] == first and not is_seat(first))
            return [b for a, b in again if sum(map(is_name, set(line.cells[a:b]))) > 1 and line.cells[b - 1]]
    return []


def _under_headings(grid: Grid) -> list[Block]:
    lines, found = grid.lines, list[Block]()
    scored = [_has_scores(line, below) for line, below in pairwise([*lines, Line(0, ())])]
    # With a row for each score, a row may have a name and nothing else.
    usual = {pair for line, yes in zip(lines, scored, strict=True) if yes for pair in _names_in(line)}
    for n, line in enumerate(lines):
        scored[n] = scored[n] or (set() < _names_in(line) <= usual and not any(map(role, line.cells)))
    above: list[Line] = []
    for n, line in enumerate(lines):
        if not scored[n] or (found and _is_footnote(line, found[-1])):
            above.append(line)
            continue
        if above or not found:
            length = len(list(takewhile(bool, scored[n : n + _LOOK_AHEAD])))
            _open(found, grid, above, lines[n : n + length])
            above = []
        block = found[-1]
        # In a table with no column for labels, a typed Total pushes the rest of its row along by one.
        if label(line.cells[0]) and is_name(block.heading(0)) and line.cell(len(block.headings)):
            line = line._replace(cells=(*line.cells[1:], line.cells[0]))
        block.lines.append(line)
    if found:
        found[-1].remarks.extend(line for line in above if len(line.filled) > 2 or any(map(is_figure, line.cells)))
    return found


def _names_in(line: Line) -> set[tuple[int, str]]:
    return {(column, cell) for column, cell in enumerate(line.cells) if is_text(cell) and is_name(cell)}


def _has_scores(line: Line, below: Line) -> bool:
    filled = line.filled
    figures = [cell for cell in filled if is_figure(cell)]
    if not figures:
        words = [cell for cell in filled if is_text(cell) and ordinal(cell) is None]
        # Scores in a form that cannot be read must be reported, not passed over as text.
        garbled = sum(cell[0].isdigit() and not date_readings(cell) for cell in words) > 2
        dashed = len(words) == 1 and sum(value(cell) is None and not is_word(cell) for cell in filled) > 1
        return garbled or dashed or list(map(value, words)) == [MOON] or any(map(_CARDS.match, filled))
    if _counts_hands(line, below) or _is_date(line):
        return False
    if len(figures) > 1:
        return True
    if len(filled) == 2 and is_word(filled[0]) and not (label(filled[0]) or any(map(is_title, filled))):
        return not (role(filled[0]) in (GAME, DATE) or filled[0].endswith(":") or is_title(" ".join(filled)))
    # A heading may have a year or a game's number in its corner.
    return not (is_figure(filled[0]) and sum(is_figure(below.cell(column)) for column, _ in _names_in(line)) > 2)


def _is_date(line: Line) -> bool:
    """Whether a date has been cut into cells at its spaces or commas."""
    years = [cell for cell in line.cells if is_figure(cell)][-1:] if len(line.cells) < 12 else []
    whole = any(len(year) == 4 for year in years) and date_readings(" ".join(line.filled))
    return bool(whole) and sum(map(is_figure, line.cells)) < 4 and not any(map(date_readings, line.cells))


def _counts_hands(line: Line, below: Line) -> bool:
    """Whether this is the 1, 2, 3 over a table with a row per player."""
    first = next((column for column, cell in enumerate(line.cells) if is_figure(cell)), 0)
    if not first or any(map(is_name, line.cells[:first])) or not any(map(is_word, below.cells[:first])):
        return False
    counts = [count for count in map(number, line.cells) if count is not None]
    rising = all(b in (a + 1, 1) and a != b for a, b in pairwise(counts))
    headed = any(role(cell) and not label(cell) for cell in line.cells[:first])
    return rising and (headed or (counts[:2] == [1, 2] and not any(map(ordinal, line.cells[:first]))))


def _is_footnote(line: Line, block: Block) -> bool:
    """A word and a number or two, set apart below the table, where the table has no words: Target, 100."""
    word, first = line.filled[0], block.lines[0]
    if line.number == block.lines[-1].number + 1 or not word.replace(" ", "").isalpha() or label(word):
        return False
    here, usual = (sum(map(is_figure, each.cells)) for each in (line, first))
    return value(word) == word and here < min(3, usual) and not is_text(first.cell(line.cells.index(word)))


def _open(found: list[Block], grid: Grid, above: Sequence[Line], below: Sequence[Line]) -> None:
    """Starts a block, a game within the block, or neither, by what the text above these rows is."""
    numeric = {column for line in below for column, cell in enumerate(line.cells) if is_figure(cell)}

    def naming(line: Line) -> tuple[bool, int, int]:
        """Of two rows of headings, the names are the one that repeats itself least, and is more than seats."""
        names = {fold(cell) for cell in map(line.cell, numeric) if is_name(cell)}
        return _counts_hands(line, below[0]), len(names), sum(not is_seat(name) for name in names)

    headed = bool(found and found[-1].headings)
    heads = [line for line in above if _counts_hands(line, below[0]) or _could_head(line, numeric, headed)]
    head = max(reversed(heads), key=naming, default=None)
    texts = [" ".join(line.filled) for line in above if line is not head]
    texts += [head.filled[0]] if head and any(head.cells[: min(numeric, default=0) + 1]) else []
    titles = [text for text in texts if is_title(text) and not _ABOUT_THE_FILE.search(text)]
    if head or not found:
        headings = _headings(head, above, numeric, naming(head)[0]) if head else ()
        if not found or list(map(fold, headings)) != list(map(fold, found[-1].headings)):
            found.append(Block(grid, headings, [], {}, []))
    elif not titles:
        found[-1].remarks.extend(line for line in above if any(is_text(c) and ordinal(c) is None for c in line.cells))
        return
    found[-1].titles[below[0].number] = next(filter(date_readings, reversed(titles)), "")


def _could_head(line: Line, numeric: set[int], has_heading: bool) -> bool:
    words = [cell for cell in line.cells if is_word(cell)]
    covered = sum(is_word(line.cell(column)) for column in numeric)
    # Winner, Ann and Venue:, Elm Road are details about a table.
    if _is_date(line) or len(set(words)) < 2 or (len(words) == 2 and (label(words[0]) or words[0].endswith(":"))):
        return False
    # Below a heading, two words side by side are more likely a remark than a new table.
    return (
        covered >= min(3, len(numeric)) > 0 if has_heading else covered > 0 and 2 * covered + 1 >= min(len(numeric), 7)
    )


def _headings(head: Line, above: Sequence[Line], numeric: set[int], counting: bool) -> tuple[str, ...]:
    """The row of names, filled in from the rows next to it: a name may be merged across Hand and Total."""
    if counting:
        return head.cells
    others = [line for line in reversed(above) if abs(line.number - head.number) == 1 and len(line.filled) > 1]
    corner = head.filled[0] if sum(map(is_title, head.filled)) == 1 else None
    headings, name = [], ""
    for column in range(max(len(line.cells) for line in (head, *others))):
        own = head.cell(column)
        own = own if is_word(own) and not (own == corner and is_title(own)) else ""
        other = next(filter(None, (line.cell(column) for line in others)), "")
        merged = f"{name} total" if other and name and column in numeric else ""
        headings.append(own or merged or (other if role(other) else ""))
        name = "" if role(own) else own
    while headings and not headings[-1]:
        headings.pop()
    return tuple(headings)
