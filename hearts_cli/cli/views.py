"""What a command hands back, and the few shapes its text can take. Text is never read as markup."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from rich.cells import cell_len, chop_cells
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from hearts_cli.prose import printable

_RED_CARDS = re.compile(r"(?:10|[2-9JQKA])[♥♦]")
_NEWLINE = Segment.line()

# Runs of text, each with a style. Styles keep to bold, dim and the terminal's own red, green and magenta,
# which read on light and dark backgrounds alike.
Cell = str | Sequence[tuple[str, str]]


class Raw(NamedTuple):
    """A whole document for stdout, written as UTF-8 with no wrapping."""

    text: str


class Styled(NamedTuple):
    text: str
    style: str


class Flow(NamedTuple):
    """Items side by side, such as "Ann 13", wrapped only between items."""

    items: Sequence[str]
    style: str = ""


class Pairs(NamedTuple):
    """Terms with their explanations beside them, or below them on a narrow screen."""

    rows: Sequence[tuple[str, str]]
    term_width: int = 0


class Grid(NamedTuple):
    """A table that never cuts a cell: columns that do not fit go on in another block, under the first column.

    A row that is None is a rule, and one that is a string a remark. The first `left` columns align left, the
    others right. The `optional` columns are dropped before the table is split.
    """

    headers: Sequence[Cell]
    rows: Sequence[Sequence[Cell] | str | None]
    left: int = 1
    optional: tuple[int, ...] = ()


Line = str | Styled | Flow | Pairs | Grid | Raw


class Reply(NamedTuple):
    """`data` is for --json and `view` for people; `warnings` go to stderr. Not `ok` means exit status 1."""

    data: Mapping[str, Any]
    view: Iterable[Line]
    ok: bool = True
    warnings: Sequence[str] = ()


def bold(text: str) -> Styled:
    return Styled(text, "bold")


def dim(text: str) -> Styled:
    return Styled(text, "dim")


def flowed(items: Iterable[str], width: int, gap: str = "  ") -> list[str]:
    lines = [""]
    for item in map(printable, items):
        if lines[-1] and cell_len(lines[-1] + gap + item) >= width:
            lines.append("")
        lines[-1] += gap + item if lines[-1] else item
    return lines


def segments(line: Line, console: Console, width: int) -> Iterator[Segment]:
    match line:
        case str():
            yield from _wrapped(line, "", console, width)
        case Styled():
            yield from _wrapped(line.text, line.style, console, width)
        case Flow():
            for text in flowed(line.items, width, "   "):
                yield from _wrapped(text, line.style, console, width)
        case Pairs():
            yield from _pairs(line, console, width)
        case Grid():
            yield from _grid(line, console, width)


def _wrapped(words: str, style: str, console: Console, width: int, lead: Segment | None = None) -> Iterator[Segment]:
    """Later lines are indented like the first; `lead` stands before the first in place of the indent."""
    body = printable(words.lstrip(" "))
    indent = Segment(" " * (lead.cell_length if lead else len(words) - len(body)))
    text = Text(body)
    text.stylize(style)
    text.highlight_regex(_RED_CARDS, "red")
    room = max(10, width - indent.cell_length)
    for number, part in enumerate(text.wrap(console, room) if cell_len(body) > room else [text]):
        part.rstrip()
        yield lead if lead and not number else indent
        yield from part.render(console)
        yield _NEWLINE


def _pairs(pairs: Pairs, console: Console, width: int) -> Iterator[Segment]:
    widest = max([pairs.term_width, *(cell_len(term) for term, _ in pairs.rows)])
    for term, meaning in pairs.rows:
        if width - widest < 34 or not meaning:
            yield from _wrapped(f"  {term}", "bold", console, width)
            yield from _wrapped(f"      {meaning}", "", console, width) if meaning else ()
        else:
            lead = Segment(f"  {printable(term)}{' ' * (widest - cell_len(term))}  ", Style.parse("bold"))
            yield from _wrapped(meaning, "", console, width, lead)


def _runs(cell: Cell) -> list[tuple[str, str]]:
    return [(printable(text), style) for text, style in ([(cell, "")] if isinstance(cell, str) else cell)]


def _width(runs: Sequence[tuple[str, str]]) -> int:
    return sum(cell_len(text) for text, _ in runs)


def _blocks(grid: Grid, cells: list[int], heads: list[int], width: int) -> tuple[list[list[int]], list[int], int]:
    """The columns of each block, every column's width, and the gap: the roomiest layout that fits."""
    every = list(range(len(cells)))
    needed = [column for column in every if column not in grid.optional]
    # A long heading is folded onto more lines before the table is split.
    for columns, gap, fold in ((every, 3, 99), (every, 2, 99), (needed, 2, 99), (needed, 2, 12), (needed, 1, 8)):
        widths = [max(cell, min(head, fold)) for cell, head in zip(cells, heads, strict=True)]
        if sum(widths[column] + gap for column in columns) - gap <= width:
            return [columns], widths, gap
    widths = [max(cell, min(head, 12)) for cell, head in zip(cells, heads, strict=True)]
    blocks = [[0]]
    for column in needed[1:]:
        if len(blocks[-1]) > 1 and sum(widths[each] + 2 for each in blocks[-1]) + widths[column] > width:
            blocks.append([0])
        blocks[-1].append(column)
    return blocks, widths, 2


def _grid(grid: Grid, console: Console, width: int) -> Iterator[Segment]:
    headers = [_runs(cell) for cell in grid.headers]
    rows = [row if row is None or isinstance(row, str) else [_runs(cell) for cell in row] for row in grid.rows]
    cells = [
        max([1, *(_width(row[column]) for row in rows if isinstance(row, list))]) for column in range(len(headers))
    ]
    blocks, widths, gap = _blocks(grid, cells, [_width(runs) for runs in headers], width)

    def line(columns: list[int], row: Sequence[Sequence[tuple[str, str]]]) -> Iterator[Segment]:
        space = 0
        for column in columns:
            spare = widths[column] - _width(row[column])
            space += 0 if column < grid.left else spare
            for text, style in row[column]:
                if text.strip():
                    yield Segment(" " * space)
                    yield Segment(text.rstrip(), Style.parse(style) if style else None)
                    space = 0
                space += len(text) - len(text.rstrip())
            space += gap + (spare if column < grid.left else 0)
        yield _NEWLINE

    folded = [chop_cells("".join(text for text, _ in runs), widths[column]) for column, runs in enumerate(headers)]
    styles = [(runs[0][1] if runs else "") or "bold" for runs in headers]
    for number, columns in enumerate(blocks):
        yield from [_NEWLINE] * bool(number)
        for depth in range(max(len(folded[column]) for column in columns)):
            yield from line(
                columns,
                [[("".join(parts[depth : depth + 1]), style)] for parts, style in zip(folded, styles, strict=True)],
            )
        rule = Segment("─" * (sum(widths[column] + gap for column in columns) - gap), Style.parse("dim"))
        for row in [None, *rows]:
            if row is None:
                yield from (rule, _NEWLINE)
            elif isinstance(row, str):
                yield from _wrapped(row, "italic", console, width) if not number else ()
            else:
                yield from line(columns, row)
