"""What a command hands back, and the few shapes its text can take. Text is never read as markup."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from rich.cells import cell_len
from rich.console import Console, JustifyMethod
from rich.segment import Segment
from rich.text import Text

from hearts_cli.prose import printable

_RED_CARDS = re.compile(r"(?:10|[2-9JQKA])[♥♦]")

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


class Grid(NamedTuple):
    """A table that never cuts a cell: columns that do not fit go on in another block, under the first column.

    A row that is None is a rule, and one that is a string a remark. The first `left` columns align left, the
    others right. The `optional` columns are dropped before the table is split.
    """

    headers: Sequence[Cell]
    rows: Sequence[Sequence[Cell] | str | None]
    left: int = 1
    optional: tuple[int, ...] = ()


class Fitted(NamedTuple):
    """Text that lays itself out, once it is told the width."""

    text: Callable[[int], str]


Line = str | Styled | Flow | Pairs | Grid | Fitted | Raw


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
    for row in _rows(line, console, width):
        # Rich pads every row to its width, which would show in a pipe or a paste.
        while row and not row[-1].text.strip():
            row.pop()
        yield from (*row[:-1], *(last._replace(text=last.text.rstrip()) for last in row[-1:]), Segment.line())


def _rows(line: Line, console: Console, width: int) -> Iterator[list[Segment]]:
    match line:
        case str():
            yield from _wrapped(line, "", console, width)
        case Styled():
            yield from _wrapped(line.text, line.style, console, width)
        case Flow():
            for text in flowed(line.items, width, "   "):
                yield from _wrapped(text, line.style, console, width)
        case Fitted():
            for text in line.text(width).split("\n"):
                yield from _wrapped(text, "", console, width)
        case Pairs():
            yield from _pairs(line, console, width)
        case Grid():
            yield from _grid(line, console, width)


def _text(words: str, style: str = "") -> Text:
    text = Text.styled(printable(words), style)
    text.highlight_regex(_RED_CARDS, "red")
    return text


def _wrapped(words: str, style: str, console: Console, width: int) -> Iterator[list[Segment]]:
    """Later lines are indented like the first."""
    text = _text(words.lstrip(" "), style)
    indent = min(len(words) - len(words.lstrip(" ")), width - 10)
    for part in text.wrap(console, width - indent) if indent + text.cell_len > width else [text]:
        yield [Segment(" " * indent), *part.render(console)]


def _pairs(pairs: Pairs, console: Console, width: int) -> Iterator[list[Segment]]:
    from rich.table import Column, Table

    widest = max((cell_len(term) for term, _ in pairs.rows), default=0)
    if width - widest < 34:
        for term, meaning in pairs.rows:
            yield from _wrapped(f"  {term}", "bold", console, width)
            yield from _wrapped(f"      {meaning}", "", console, width) if meaning else ()
    elif pairs.rows:
        table = Table.grid(Column(width=widest + 4), Column(overflow="fold"))
        for term, meaning in pairs.rows:
            table.add_row(_text(f"  {term}", "bold"), _text(meaning))
        yield from console.render_lines(table, console.options.update_width(width), pad=False)


def _cell(cell: Cell) -> Text:
    runs = [(cell, "")] if isinstance(cell, str) else cell
    return Text.assemble(*((printable(text), style) for text, style in runs))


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


def _grid(grid: Grid, console: Console, width: int) -> Iterator[list[Segment]]:
    from rich.table import Table

    heads = [_cell(cell) for cell in grid.headers]
    body = [row for row in grid.rows if not (row is None or isinstance(row, str))]
    columns = [[_cell(row[column]) for row in body] for column in range(len(heads))]
    longest = [max([1, *(cell.cell_len for cell in column)]) for column in columns]
    blocks, widths, gap = _blocks(grid, longest, [head.cell_len for head in heads], width)
    for block in blocks:
        table = Table(box=None, padding=(0, gap, 0, 0), pad_edge=False, header_style="bold")
        for column in block:
            side: JustifyMethod = "left" if column < grid.left else "right"
            table.add_column(heads[column], justify=side, width=widths[column], overflow="fold")
        # One tall row is laid out several times faster than many short ones.
        table.add_row(*(Text("\n").join(columns[column]) for column in block))
        across = sum(widths[column] + gap for column in block) - gap
        lines = console.render_lines(table, console.options.update_width(across + gap), pad=False)
        top = len(lines) - max(1, len(body))
        yield from lines[:top] if block is blocks[0] else [[], *lines[:top]]
        # Rich has no cell that spans columns, so rules and remarks go in between its lines.
        figures = iter(lines[top:])
        for row in [None, *grid.rows]:
            if row is None:
                yield [Segment("─" * across, console.get_style("dim"))]
            elif not isinstance(row, str):
                yield next(figures)
            elif block is blocks[0]:
                yield from _wrapped(row, "italic", console, width)
