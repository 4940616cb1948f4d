"""The board at every size and table: nothing overflows, and no number is cut."""

import pytest

from hearts_cli.cli.prompt.lines import Preview
from hearts_cli.cli.prompt.watch import Watch
from hearts_cli.cli.screen.board import Board
from hearts_cli.cli.screen.drawing import COLOURS, GOLD, GREEN, RED, big, largest, width_of

LONG = "'Bartholomew Featherstonehaugh III' 山田太郎 Zoë"
SIZES = sorted({largest(1, columns, rows) for columns in range(3, 50) for rows in range(3, 34)})
TABLES = {
    "three": ("Ann Bob Cat --totals 104,-26,7 --set target=200", "13 5 8"),
    "four": (f"{LONG} Dan --totals -126,0,88,61", "13 5 8 0"),
    "partners": (f"{LONG} Dan --rules partnership", "13 13"),
    "sitter": ("Ann Bob Cat Dan Eve --set sit_out=dealer", "13 5 8 0"),
    "ten": (f"{LONG} D E F G H I J --rules cancellation --totals -104,1,2,3,4,5,6,7,8,70", "13 13 13 13 0 0 0 0 0 0"),
    "huge": ("Ann Bob Cat Dan --totals 123456,-98765,0,5 --set target=1000000", "13 5 8 0"),
}


def text(strips):
    return ["".join(run for run, _ in strip) for strip in strips]


def shows_large(rows, total):
    def at(glyphs, top):
        columns = (column for column in range(len(rows[top])) if rows[top].startswith(glyphs[0], column))
        return any(all(row.startswith(each, x) for each, row in zip(glyphs, rows[top:], strict=False)) for x in columns)

    sizes = (big(total, *size) for size in SIZES)
    return any(at(glyphs, top) for glyphs in sizes for top in range(len(rows) - len(glyphs)) if glyphs[0] in rows[top])


@pytest.mark.parametrize("table", TABLES)
def test_every_total_is_whole_and_nothing_overflows(hearts, table):
    players, hand = TABLES[table]
    hearts.ok(f"new {players}", f"add {hand}")
    watch = Watch()
    board, totals = Board(watch), watch.game.position.totals
    typing = Preview(dict.fromkeys(totals, "Q♠, 12 hearts"), "1 left")
    for width, height in [(40, 8), (61, 13), (80, 16), (80, 24), (120, 29), (120, 40), (200, 40), (200, 55)]:
        for reading in (None, typing):
            strips = board.strips(width, height, height, reading)
            assert len(strips) == height and max(map(width_of, strips)) <= width, (width, height)
        rows = text(strips)
        for total in totals.values():
            small = str(total) in " ".join(rows).split() and (width < 80 or table == "huge")
            assert small or shows_large(rows, total), (width, height, total)


def test_the_digits_grow_with_the_window(hearts):
    hearts.game("", "13 5 8 0")
    board = Board(Watch())
    heights = [sum("██" in row for row in text(board.strips(w, h, h))) for w, h in [(80, 16), (120, 29), (200, 40)]]
    assert 4 <= heights[0] < heights[1] < heights[2]


@pytest.mark.parametrize(
    ("hand", "words"),
    [
        ("ann=moon", "Ann shot the moon"),
        ("13 5 8 0", "Ann lands on exactly 100 and falls back to 50"),
        ("14 4 8 0", "Dan wins with 9"),
    ],
)
def test_a_moon_a_reset_and_the_win_each_get_a_moment_which_undo_ends(hearts, hand, words):
    hearts.game("--rules reset-50 --totals 87,40,52,9")
    board = Board(Watch())

    def below():
        return "\n".join(text(board.strips(120, 29, 29))[1:])

    assert words not in below()
    hearts.ok(f"add {hand}")
    assert board.is_stale() and words in below()
    hearts.ok("undo")
    assert words not in below()


def test_the_top_line_has_the_sitter_the_pass_and_the_charges(hearts):
    hearts.ok("new Ann Bob Cat Dan Eve --rules turbo --set sit_out=dealer", "charge QS")
    top = text(Board(Watch()).strips(80, 16, 16))[0]
    assert top.split()[:12] == ["Hand", "1", "Ann", "deals", "and", "sits", "out", "←", "pass", "left", "charged", "Q♠"]


@pytest.mark.parametrize("colour", [*COLOURS, GOLD, GREEN, RED])
def test_every_colour_reads_on_white_and_on_black(colour):
    linear = [((byte / 255 + 0.055) / 1.055) ** 2.4 for byte in bytes.fromhex(colour[1:])]
    light = 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05
    assert min(light / 0.05, 1.05 / light) >= 3
