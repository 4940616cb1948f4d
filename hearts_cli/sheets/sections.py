"""Finding the tables in a grid: which rows are headings, which are titles, and which hold numbers."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from hearts_cli.names import fold
from hearts_cli.sheets.cells import is_moon, is_nothing, is_text, number, ordinal
from hearts_cli.sheets.dates import date_readings
from hearts_cli.sheets.grid import Grid, Line
from hearts_cli.sheets.headings import DATE, GAME, is_seat, label, role

_LOOK_AHEAD = 8
# A date in such a line is not the date of the game.
_ABOUT_THE_FILE = re.compile(r"export|generated|printed|created|updated|modified|saved|download", re.IGNORECASE)
_FRACTION = re.compile(r"-?[0-9]*[.,][0-9]+%?")
_CARDS = re.compile(r"qs ?[+,]|[0-9]{1,2} ?hearts?$", re.IGNORECASE)
_GAME_TITLE = re.compile(r"\W*(?:game|match|night|week|spiel|partie)\W*[0-9]|\w+ game\W*$", re.IGNORECASE)


class Section(NamedTuple):
    """Rows of numbers under one heading. `titles` holds the text above each row that a heading or title opens."""

    grid: Grid
    headings: tuple[str, ...]
    lines: list[Line]
    titles: dict[int, str]
    strays: list[Line]

    def heading(self, column: int) -> str:
        return self.headings[column] if column < len(self.headings) else ""

    def with_role(self, wanted: str) -> list[int]:
        return [column for column, heading in enumerate(self.headings) if role(heading) == wanted]

    @property
    def width(self) -> int:
        return max(len(self.headings), *(len(line.cells) for line in self.lines))

    def holds_numbers(self, column: int) -> bool:
        """Whether the column is mostly numbers, leaving blanks aside."""
        cells = [line.cell(column) for line in self.lines]
        numbers = sum(number(cell) is not None for cell in cells)
        return numbers > 0 and numbers >= sum(is_text(cell) and not label(cell) for cell in cells)

    def __str__(self) -> str:
        first, last = self.lines[0].number, self.lines[-1].number
        return str(self.grid.place(*sorted({first, last}))).replace(" and ", " to ", first != last)


def sections(grid: Grid) -> list[Section]:
    lines = grid.lines
    scored = [_has_scores(line, lines[n + 1 : n + 2]) for n, line in enumerate(lines)]
    found: list[Section] = []
    above: list[Line] = []
    for n, line in enumerate(lines):
        if not scored[n] or (found and _is_footnote(line, found[-1])):
            above.append(line)
            continue
        if above or not found:
            end = next((m for m in range(n, n + _LOOK_AHEAD) if m == len(lines) or not scored[m]), n + _LOOK_AHEAD)
            _open(found, grid, above, lines[n:end])
            above = []
        found[-1].lines.append(_lined_up(line, found[-1]))
    if found:
        found[-1].strays.extend(each for each in above if len(each.filled) > 2 or _has_scores(each, ()))
    return found


def _lined_up(line: Line, section: Section) -> Line:
    """In a table with no column for labels, a typed Total pushes the rest of its row along by one."""
    pushed = len(line.cells) == len(section.headings) + 1 and label(line.cells[0])
    if pushed and section.heading(0) and not role(section.heading(0)):
        return line._replace(cells=(*line.cells[1:], line.cells[0]))
    return line


def _has_scores(line: Line, following: Sequence[Line]) -> bool:
    filled = line.filled
    numbers = sum(number(cell) is not None for cell in filled)
    if not numbers:
        shot = [is_moon(cell) for cell in filled if is_text(cell) and ordinal(cell) is None] == [True]
        # Scores in a form that cannot be read must be reported, not passed over as text.
        garbled = sum(cell[0].isdigit() and _is_word(cell) and ordinal(cell) is None for cell in filled) > 2
        return shot or any(map(_CARDS.match, filled)) or (garbled and not any(map(date_readings, filled)))
    if numbers > 1:
        return True
    detail = role(filled[0]) in (GAME, DATE) or filled[0].endswith(":") or _GAME_TITLE.match(" ".join(filled[:2]))
    if len(filled) == 2 and detail and not label(filled[0]) and ordinal(filled[0]) is None:
        return False
    # A heading may have a year or a game's number in its corner.
    names = [column for column, cell in enumerate(line.cells) if is_text(cell)]
    over_numbers = sum(number(below.cell(column)) is not None for below in following for column in names)
    return not (number(filled[0]) is not None and len(names) >= 3 and over_numbers >= 2)


def _is_footnote(line: Line, section: Section) -> bool:
    """A word and a number or two, set apart below the table, where the table has no words: Target, 100."""
    if line.number == section.lines[-1].number + 1:
        return False
    word, first = line.filled[0], section.lines[0]
    numbers = [sum(number(cell) is not None for cell in each.cells) for each in (line, first)]
    plain = is_text(word) and not (label(word) or any(map(str.isdigit, word)) or is_moon(word))
    return plain and numbers[0] < min(3, numbers[1]) and not is_text(first.cell(line.cells.index(word)))


def _open(found: list[Section], grid: Grid, above: Sequence[Line], below: Sequence[Line]) -> None:
    """Starts a section, a game within the section, or neither, by what the text above these rows is."""
    numeric = {column for line in below for column, cell in enumerate(line.cells) if number(cell) is not None}
    first = below[0].number
    heads = [line for line in above if _could_head(line, numeric, bool(found and found[-1].headings))]
    # Of two rows of headings, the names are the one that repeats itself least.
    head = max(reversed(heads), key=lambda line: _naming(line, numeric), default=None)
    texts = [(line, " ".join(line.filled)) for line in above]
    titles = [text for line, text in texts if not head or line < head or (line > head and _is_title(text))]
    title = " ".join(each for each in titles if not _ABOUT_THE_FILE.search(each))
    if head or not found:
        headings = _headings(head, above, numeric) if head else ()
        if head and (role(head.filled[0]) == "" and _is_title(head.filled[0])):
            title = f"{title} {head.filled[0]}"
            headings = tuple("" if each == head.filled[0] else each for each in headings)
        if not found or list(map(fold, headings)) != list(map(fold, found[-1].headings)):
            found.append(Section(grid, headings, [], {}, []))
        found[-1].titles[first] = title
    elif any(_is_title(" ".join(line.filled)) for line in above):
        found[-1].titles[first] = title
    else:
        found[-1].strays.extend(filter(_says_something, above))


def _says_something(line: Line) -> bool:
    """Not a ruled line, nor the number of a hand that was never played."""
    return any(ordinal(cell) is None and not is_nothing(cell) for cell in line.filled)


def _is_title(text: str) -> bool:
    return bool(_GAME_TITLE.match(text[:200]) or date_readings(text))


def _is_word(cell: str) -> bool:
    """Among scores an x is no points, but in a heading it is someone's initial."""
    return cell.isalpha() or (is_text(cell) and not _FRACTION.fullmatch(cell))


def _naming(line: Line, numeric: set[int]) -> tuple[int, int]:
    """How many different names stand over the numbers, and how many of them are more than a seat's."""
    cells = [line.cell(column) for column in numeric]
    names = {fold(cell) for cell in cells if _is_word(cell) and not role(cell)}
    return len(names), sum(not is_seat(name) for name in names)


def _could_head(line: Line, numeric: set[int], has_heading: bool) -> bool:
    texts = [cell for cell in line.cells if _is_word(cell) and not date_readings(cell)]
    covered = sum(_is_word(line.cell(column)) for column in numeric)
    # Winner, Ann and Venue:, Elm Road are details about a table.
    if len(set(texts)) < 2 or (len(texts) == 2 and (label(texts[0]) or texts[0].endswith(":"))):
        return False
    # Below a heading, two words side by side are more likely a remark than a new table.
    return covered >= min(3, len(numeric)) if has_heading else covered > 0 and 2 * covered + 1 >= min(len(numeric), 7)


def _headings(head: Line, above: Sequence[Line], numeric: set[int]) -> tuple[str, ...]:
    """The row of names, filled in from the rows next to it: a name may be merged across Hand and Total."""
    others = [line for line in above if abs(line.number - head.number) == 1 and len(line.filled) > 1]
    headings, name = [], ""
    for column in range(max(len(line.cells) for line in (head, *others))):
        own = head.cell(column) if _is_word(head.cell(column)) else ""
        other = next((line.cell(column) for line in reversed(others) if line.cell(column)), "")
        if own:
            headings.append(own)
        elif other and name and column in numeric:
            headings.append(f"{name} total")
        else:
            headings.append(other if role(other) else "")
        name = "" if role(own) else own
    return tuple(headings)
