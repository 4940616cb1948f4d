"""Strips of styled text, and pictures in half blocks, which every console font has. A pixel is half a row high."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise, product, zip_longest

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.style import Style

from hearts_cli.cli.views import Line, segments

Pixel = tuple[int, int]
Strip = tuple[tuple[str, str], ...]  # one row of the screen, as runs of (text, style)

# Each is in the 256-colour palette, and has a contrast of at least 3 to 1 with both white and black.
COLOURS = ("#0087ff", "#d75f00", "#00875f", "#d75faf", "#875fff", "#008787", "#d75f5f", "#5f8700", "#5f87af", "#878787")
GOLD, GREEN, RED = "#af8700", "#00875f", "#ff005f"
_CONSOLE = Console()

# The path of the pen through a box 4 wide and 8 high, from its top left.
_PATHS = {
    "0": ((1, 0), (3, 0), (4, 1), (4, 7), (3, 8), (1, 8), (0, 7), (0, 1), (1, 0)),
    "1": ((0, 2), (2, 0), (2, 8), (0, 8), (4, 8)),
    "2": ((0, 1), (1, 0), (3, 0), (4, 1), (4, 3), (3, 4), (1, 4), (0, 5), (0, 8), (4, 8)),
    "3": ((0, 1), (1, 0), (3, 0), (4, 1), (4, 3), (3, 4), (2, 4), (3, 4), (4, 5), (4, 7), (3, 8), (1, 8), (0, 7)),
    "4": ((0, 0), (0, 4), (1, 5), (4, 5), (4, 0), (4, 8)),
    "5": ((4, 0), (0, 0), (0, 4), (3, 4), (4, 5), (4, 7), (3, 8), (1, 8), (0, 7)),
    "6": ((3, 0), (1, 0), (0, 1), (0, 7), (1, 8), (3, 8), (4, 7), (4, 5), (3, 4), (0, 4)),
    "7": ((0, 0), (4, 0), (4, 2), (2, 5), (2, 8)),
    "9": ((1, 8), (3, 8), (4, 7), (4, 1), (3, 0), (1, 0), (0, 1), (0, 3), (1, 4), (4, 4)),
    "-": ((1, 4), (4, 4)),
}
_PATHS["8"] = (*_PATHS["3"], (0, 5), (1, 4), (2, 4), (1, 4), (0, 3), (0, 1))


def width_of(strip: Strip) -> int:
    return sum(cell_len(text) for text, _ in strip)


def shortened(name: str, width: int) -> str:
    return name if cell_len(name) <= width else set_cell_size(name, max(0, width - 1)).rstrip() + "…"


def centred(strip: Strip, width: int, fill: str = " ", style: str = "") -> Strip:
    spare = width - width_of(strip)
    return ((fill * (spare // 2), style), *strip, (fill * (spare - spare // 2), style))


def beside(columns: Sequence[Sequence[Strip]], widths: Sequence[int]) -> list[Strip]:
    return [
        tuple(
            run
            for strip, width in zip(row, widths, strict=True)
            for run in (*strip, (" " * (width - width_of(strip)), ""))
        )
        for row in zip_longest(*columns, fillvalue=())
    ]


def padded(strips: Sequence[Strip], height: int) -> list[Strip]:
    return [*strips, *[()] * (height - len(strips))]


def _restyled(style: Style) -> str:
    """Rich's style in prompt-toolkit's words. The terminal's own eight colours stay its own."""
    words = [look for look in ("bold", "dim", "italic", "underline", "reverse") if getattr(style, look)]
    if colour := style.color:
        words.append(f"ansi{colour.name}" if colour.number in range(7) else colour.get_truecolor().hex)
    return " ".join(words)


def wrapped(view: Iterable[Line], width: int) -> list[Strip]:
    """A command's output, as it would be printed at this width."""
    strips: list[Strip] = [()]
    for text, style, _ in (segment for line in view for segment in segments(line, _CONSOLE, width)):
        if text == "\n":
            strips.append(())
        else:
            strips[-1] += ((text, _restyled(style) if style else ""),)
    return strips[:-1]


def path(corners: Iterable[Pixel]) -> Iterator[Pixel]:
    for (x, y), (to_x, to_y) in pairwise(corners):
        steps = max(abs(to_x - x), abs(to_y - y), 1)
        for step in range(steps + 1):
            yield round(x + (to_x - x) * step / steps), round(y + (to_y - y) * step / steps)


def painted(pixels: Collection[Pixel], width: int, rows: int) -> list[str]:
    return [
        "".join(" ▀▄█"[((x, 2 * y) in pixels) + 2 * ((x, 2 * y + 1) in pixels)] for x in range(width))
        for y in range(rows)
    ]


def _pen(width: int) -> int:
    return round(width / 3.7)


@cache
def _digit(digit: str, height: int, width: int) -> list[str]:
    pen = _pen(width)
    # A thick pen has its corners taken off.
    nib = [(x, y) for x, y in product(range(pen), repeat=2) if pen < 4 or not {x, y} <= {0, pen - 1}]
    corners = [(round(x * (width - pen) / 4), round(y * (height - pen) / 8)) for x, y in _PATHS[digit]]
    pixels = {(x + right, y + down) for x, y in path(corners) for right, down in nib}
    return painted(pixels, width, (height + 1) // 2)


@cache
def largest(length: int, columns: int, rows: int) -> tuple[int, int]:
    """The height and width in pixels of the largest digits of which so many fit; zeros if none do."""
    for width in range(2 * rows, 2, -1):
        pen, height = _pen(width), min(2 * rows, round(width * 1.8))
        height -= (height - pen) % 2  # so that the middle stroke is in the middle
        if length * (width + pen) - pen <= columns and height >= max(5, 1.3 * width):
            return height, width
    return 0, 0


def big(number: int, height: int, width: int) -> list[str]:
    digits = (_digit(digit, height, width) for digit in str(number))
    return [(" " * _pen(width)).join(row) for row in zip(*digits, strict=True)]
