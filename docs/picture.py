"""Plays a game at a pseudo-terminal and draws its screen as docs/table.png: python -m docs.picture

It needs the test extras and the font DejaVu Sans Mono.
"""

import os
import sys
import tempfile
from html import escape
from pathlib import Path

import pyte
import resvg_py

from tests.cli.terminals import Terminal

NEW = "new Ann Bob Cat Dan --rules reset-50 --name Friday"
HANDS = ["20 0 5 1", "16 1 9 0", "3 4 19 0", "17 2 5 2", "dan shot the moon", "0 20 2 4", "18 1 3 4"]
HANDS += ["cat took 2, bob 3, queen and the rest to dan"]
TYPED = "ann got the queen and 3, bob 4"
WIDE, HIGH, MARGIN = 12, 24, 20  # pixels
DARK = {"paper": "14161c", "default": "e4e4e4", "red": "f0605a", "green": "5fbf6f", "magenta": "d57fd5"}
# Terminals draw these themselves, so that they join up: the top and height of the ink, in halves of a cell.
BLOCKS = {"█": (0, 2), "▀": (0, 1), "▄": (1, 1)}
BRAILLE = [(3, 3), (3, 9), (3, 15), (9, 3), (9, 9), (9, 15), (3, 21), (9, 21)]

pyte.graphics.TEXT[2] = "+blink"  # pyte has no faint text, and the table never blinks.


def drawn(screen, theme=DARK):
    """The screen as a PNG."""
    boxes, letters = [], []

    def box(x, y, height, colour):
        boxes.append(f'<rect x="{x}" y="{y}" width="{WIDE}" height="{height}" fill="#{colour}"/>')

    for row in range(screen.lines):
        for column in range(screen.columns):
            cell, x, y = screen.buffer[row][column], MARGIN + column * WIDE, MARGIN + row * HIGH
            ink, paper = theme.get(cell.fg, cell.fg), theme["paper"] if cell.bg == "default" else cell.bg
            if cell.reverse or (column, row, False) == (screen.cursor.x, screen.cursor.y, screen.cursor.hidden):
                ink, paper = paper, ink
            box(x, y, HIGH, paper)
            if cell.data in BLOCKS:
                top, height = BLOCKS[cell.data]
                box(x, y + top * HIGH // 2, height * HIGH // 2, ink)
            elif "⠀" < cell.data <= "⣿":
                dots = (dot for bit, dot in enumerate(BRAILLE) if ord(cell.data) >> bit & 1)
                letters += [f'<circle cx="{x + dx}" cy="{y + dy}" r="2" fill="#{ink}"/>' for dx, dy in dots]
            elif cell.data.strip():
                look = f'font-weight="{700 if cell.bold else 400}" opacity="{0.55 if cell.blink else 1}"'
                letters.append(f'<text x="{x}" y="{y + 19}" fill="#{ink}" {look}>{escape(cell.data)}</text>')
    size = f'width="{screen.columns * WIDE + 2 * MARGIN}" height="{screen.lines * HIGH + 2 * MARGIN}"'
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="DejaVu Sans Mono" font-size="20">'
        f'<rect {size} rx="12" fill="#{theme["paper"]}"/>{"".join(boxes + letters)}</svg>'
    )
    return bytes(resvg_py.svg_to_bytes(svg_string=svg))


def played():
    """The screen in the middle of a game, with a hand half typed."""
    table = Terminal(sys.executable, "-m", "hearts_cli", "play", columns=120, lines=38)
    table.answer("West]: ", "\x03")
    for line in (NEW, *HANDS):
        table.answer("hearts> ", f"{line}\r")
    table.answer("hearts> ", TYPED)
    table.until(lambda: table.line.endswith(TYPED) and "hands left" in table.text and not table.screen.cursor.hidden)
    table.child.close(force=True)
    return table.screen


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["HEARTS_HOME"] = home
        os.environ.pop("NO_COLOR", None)
        Path(__file__).with_name("table.png").write_bytes(drawn(played()))
