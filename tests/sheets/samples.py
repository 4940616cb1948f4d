"""Two whole games, and the ways of writing them down."""

from datetime import datetime, timedelta
from itertools import accumulate

from openpyxl import Workbook

NAMES = ["Ann", "Bob", "Zoë", "Dan"]
FIRST = [
    (13, 5, 8, 0),
    (20, 0, 2, 4),
    (26, 26, 0, 26),
    (1, 17, 0, 8),
    (22, 1, 3, 0),
    (19, 0, 0, 7),
]
SECOND = [(0, 3, 23, 0), (2, 0, 24, 0), (4, 4, 18, 0), (0, 14, 9, 3), (1, 2, 20, 3), (6, 0, 15, 5)]


def running(hands):
    return list(accumulate(hands, lambda totals, hand: tuple(a + b for a, b in zip(totals, hand, strict=True))))


def numbered(rows, *before):
    return [(*before, number, *row) for number, row in enumerate(rows, 1)]


def stacked(rows, *before):
    return [
        (*before, number, name, points)
        for number, row in enumerate(rows, 1)
        for name, points in zip(NAMES, row, strict=True)
    ]


def sideways(rows):
    return list(zip(*rows, strict=True))


def zeros_as(mark, rows):
    return [[each or mark for each in row] for row in rows]


def text(rows, separator=","):
    return "".join(separator.join("" if cell is None else str(cell) for cell in row) + "\n" for row in rows)


def write(rows, name="scores.csv"):
    with open(name, "wb") as file:
        file.write(rows if isinstance(rows, bytes) else (rows if isinstance(rows, str) else text(rows)).encode())
    return name


def workbook(name="scores.xlsx", **sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(list(row))
    book.save(name)
    return name


def read(hearts, rows, options=""):
    return hearts.json(f"import {write(rows)} --dry-run {options}")


def hands_of(data):
    """Each game's scores, hand by hand."""
    assert "error" not in data, data
    return [[tuple(hand["scores"].values()) for hand in game["hands"]] for game in data["games"]]


def faults_of(data):
    return [(problem["game"], problem["hand"], problem["row"]) for problem in data["problems"]]


TOTALS = running(FIRST)[-1]
LATE = [datetime(2026, 3, 13, 23, 30) + timedelta(minutes=12 * hand) for hand in range(6)]
ONE_GAME = {
    "points": [NAMES, *FIRST],
    "running totals": [NAMES, *running(FIRST)],
    "running totals from a row of zeros": [NAMES, (0, 0, 0, 0), *running(FIRST)],
    "running totals written only when they move": [
        NAMES,
        *([t if p else None for p, t in zip(*pair, strict=True)] for pair in zip(FIRST, running(FIRST), strict=True)),
    ],
    "running totals with the last row again": [NAMES, *running(FIRST), TOTALS],
    "running totals whose last row is called Final": [
        ["", *NAMES],
        *numbered(running(FIRST))[:-1],
        ("Final", *TOTALS),
    ],
    "a moon as counted": [NAMES, *FIRST[:2], (0, 0, 26, 0), *FIRST[3:]],
    "a moon as a word": [NAMES, *FIRST[:2], ("", "", "Moon", ""), *FIRST[3:]],
    "a moon as a word beside what it cost": [NAMES, *FIRST[:2], (26, 26, "Moon!", 26), *FIRST[3:]],
    "a moon as a word among running totals": [NAMES, *running(FIRST)[:2], (59, 31, "🌙", 30), *running(FIRST)[3:]],
    "a moon in a column of its own": [
        ["Hand", *NAMES, "Moon"],
        *numbered([*FIRST[:2], [""] * 4 + ["zoë"], *FIRST[3:]]),
    ],
    "seats under the names": [NAMES, ("North", "East", "South", "West"), *FIRST],
    "a totals label with no column of its own": [NAMES, *FIRST, ("Total", *TOTALS)],
    "remarks beside numbers": [NAMES, ("13Q", 5, 8, 0), ("20 (Q)", 0, 2, 4), (0, 0, "26*", 0), *FIRST[3:]],
    "blank zeros": [NAMES, *zeros_as("", FIRST)],
    "dashed zeros": [NAMES, *zeros_as("–", FIRST)],
    "decimals": [NAMES, *([f"{each}.00" for each in row] for row in FIRST)],
    "hand numbers": [["Hand", *NAMES], *numbered(FIRST)],
    "hand numbers with no heading": [["", *NAMES], *numbered(running(FIRST))],
    "hand numbers under a strange heading": [["Giv", *NAMES], *numbered(FIRST)],
    "hands counted from zero": [["", *NAMES], *((n, *row) for n, row in enumerate(FIRST))],
    "hands called games": [["Game", *NAMES], *numbered(FIRST)],
    "hands with labels": [["", *NAMES], *((f"Round {n}", *row) for n, *row in numbered(FIRST))],
    "the latest hand first": [["Hand", *NAMES], *numbered(running(FIRST))[::-1]],
    "rows ruled for more hands": [["Hand", *NAMES, "Sum"], *numbered([*((*r, sum(r)) for r in FIRST), [""] * 4 + [0]])],
    "a column of seats that goes round": [["Geber", *NAMES], *((n % 4 + 1, *row) for n, row in enumerate(FIRST))],
    "a check column": [[*NAMES, "Check"], *((*row, sum(row)) for row in FIRST)],
    "a check column under a strange heading": [[*NAMES, "Tally"], *((*row, sum(row)) for row in FIRST)],
    "a check column with no heading": [NAMES, *((*row, sum(row)) for row in running(FIRST))],
    "dates, dealers and notes": [
        ["Date", "Dealer", *NAMES, "Notes"],
        *(("2026-03-13", NAMES[n % 4], *row, "at 9 or 10") for n, row in enumerate(FIRST)),
    ],
    "a date for every hand": [["Date", *NAMES], *((f"2026-03-1{n}", *row) for n, *row in numbered(FIRST))],
    "an empty player column": [["Ann", "Bob", "Eve", "Zoë", "Dan"], *((*row[:2], "", *row[2:]) for row in FIRST)],
    "an empty last column and blank zeros": [[*NAMES, "Eve"], *zeros_as("", FIRST)],
    "a title": [["Friday hearts"], [], NAMES, *FIRST],
    "details above": [["Club", "Elm Road"], ["Target", 100], ["Season:", 2026], [], NAMES, *FIRST],
    "group names above the names": [["", "Scores", "", "", ""], ["Hand", *NAMES], *numbered(FIRST)],
    "units below the names": [NAMES, ["pts"] * 4, *FIRST],
    "a blank row": [NAMES, *FIRST[:2], [], *FIRST[2:]],
    "a blank row after every hand": [NAMES, *(row for hand in FIRST for row in (hand, []))],
    "running totals with blank rows": [NAMES, *(row for hand in running(FIRST) for row in (hand, []))],
    "a remark between hands": [NAMES, *FIRST[:2], ["pizza", "break"], *FIRST[2:]],
    "a heading on every page": [["#", *NAMES], *numbered(FIRST)[:3], ["#", *NAMES], *numbered(FIRST)[3:]],
    "a totals row": [["Hand", *NAMES], *numbered(FIRST), ("Total", *TOTALS)],
    "a totals row with no label": [NAMES, *FIRST, [], TOTALS],
    "a totals row at the top": [["Hand", *NAMES], ("Total", *TOTALS), *numbered(FIRST)],
    "a totals row under running totals": [["Hand", *NAMES], *numbered(running(FIRST)), ("Totals:", *TOTALS)],
    "places and averages below": [
        ["Hand", *NAMES],
        *numbered(FIRST),
        ("Total", *TOTALS),
        ("Place", 4, 3, 1, 2),
        ("Average", 16.8, 8.2, 2.2, 7.5),
        ("Off the lead", 88, 36, 0, 32),
    ],
    "standings below": [NAMES, *FIRST, [], ["Standings"], *zip(NAMES, TOTALS, strict=True), ["Target", 100]],
    "totals in brackets": [
        NAMES,
        *([f"{a} ({b})" for a, b in zip(*pair, strict=True)] for pair in zip(FIRST, running(FIRST), strict=True)),
    ],
    "a sum after every hand": [
        NAMES,
        FIRST[0],
        *(row for pair in zip(FIRST[1:], running(FIRST)[1:], strict=True) for row in pair),
    ],
    "a sum after every hand, the first too": [
        NAMES,
        *(row for pair in zip(FIRST, running(FIRST), strict=True) for row in pair),
    ],
    "totals after a stroke": [
        NAMES,
        *([f"{a}/{b}" for a, b in zip(*pair, strict=True)] for pair in zip(FIRST, running(FIRST), strict=True)),
    ],
    "a subtotal": [
        ["", *NAMES],
        *(("", *row) for row in FIRST[:2]),
        ("Subtotal", *running(FIRST)[1]),
        *(("", *row) for row in FIRST[2:]),
        ("Total", *TOTALS),
    ],
    "times that pass midnight": [["Date", *NAMES], *((when, *row) for when, row in zip(LATE, FIRST, strict=True))],
    "a form's headings": [
        ["Timestamp", *(f"Points [{name}]" for name in NAMES)],
        *((f"3/13/2026 9:{n}5:00 PM", *row) for n, row in enumerate(FIRST)),
    ],
    "a name beside each score": [
        [f"{word} {seat}" for seat in range(1, 5) for word in ("Player", "Score")],
        *([each for pair in zip(NAMES, row, strict=True) for each in pair] for row in FIRST),
    ],
    "a name after each score": [
        [*(f"{word} {seat}" for seat in range(1, 5) for word in ("Score", "Player")), "Hand"],
        *([*(each for pair in zip(row, NAMES, strict=True) for each in pair), n] for n, *row in numbered(FIRST)),
    ],
    "a labelled sum after every hand": [
        ["", *NAMES],
        *(row for a, b in zip(FIRST, running(FIRST), strict=True) for row in (("", *a), ("Total", *b))),
    ],
    "points and then totals": [NAMES * 2, *((*a, *b) for a, b in zip(FIRST, running(FIRST), strict=True))],
    "a total beside each player": [
        [each for name in NAMES for each in (name, f"{name} total")],
        *([n for pair in zip(a, b, strict=True) for n in pair] for a, b in zip(FIRST, running(FIRST), strict=True)),
    ],
    "names merged over two columns": [
        [each for name in NAMES for each in (name, "")],
        ["Hand", "Total"] * 4,
        *([n for pair in zip(a, b, strict=True) for n in pair] for a, b in zip(FIRST, running(FIRST), strict=True)),
    ],
    "a row per player": sideways([NAMES, *FIRST]),
    "a row per player, named on the right": sideways([*FIRST, NAMES]),
    "a row per player, numbered and summed": sideways([["Player", *NAMES], *numbered(FIRST), ("Total", *TOTALS)]),
    "a row per player, in running totals": [
        ["Friday"],
        *sideways([["Name", *NAMES], *((f"Hand {n}", *row) for n, *row in numbered(running(FIRST)))]),
    ],
    "a row per player per hand": [["hand", "player", "points"], *stacked(FIRST)],
    "a row per player per hand, with no headings": stacked(running(FIRST)),
    "a row per player per hand, in another language": [["Giv", "Spelare", "Poäng"], *stacked(FIRST)],
    "a row per player per hand, unnumbered": [["Name", "Score"], *(row[1:] for row in stacked(FIRST))],
    "a row per player per hand, with totals too": [
        ["Round", "Player", "Total", "Score"],
        *((*a, b[2]) for a, b in zip(stacked(running(FIRST)), stacked(FIRST), strict=True)),
    ],
    "a row per player who scored": [
        ["hand", "player", "points"],
        *stacked(FIRST)[:4],
        *(row for row in stacked(FIRST)[4:] if row[2]),
    ],
}
TWO_GAMES = {
    "a blank row": [NAMES, *FIRST, [], *SECOND],
    "the heading again": [NAMES, *FIRST, NAMES, *SECOND],
    "titles": [["Game 1"], NAMES, *FIRST, [], ["Game 2"], NAMES, *SECOND],
    "titles under one heading": [NAMES, ["Game 1"], *FIRST, ["Game", 2], *SECOND],
    "titles in the corner": [["Game 1", *NAMES], *numbered(FIRST), ["Game 2", *NAMES], *numbered(SECOND)],
    "a game column": [["Game", "Hand", *NAMES], *numbered(FIRST, 1), *numbered(SECOND, 2)],
    "a game column filled in once": [
        ["Game", *NAMES],
        *(("" if n else game, *row) for game, rows in ((1, FIRST), (2, SECOND)) for n, row in enumerate(rows)),
    ],
    "hand numbers that start again": [["Hand", *NAMES], *numbered(FIRST), *numbered(SECOND)],
    "dates": [["Date", *NAMES], *(("2026-03-13", *row) for row in FIRST), *(("2026-03-20", *row) for row in SECOND)],
    "dates with times": [
        ["Date", *NAMES],
        *((when, *row) for when, row in zip(LATE, FIRST, strict=True)),
        *((when + timedelta(1), *row) for when, row in zip(LATE, SECOND, strict=True)),
    ],
    "totals rows": [NAMES, *FIRST, TOTALS, *SECOND, running(SECOND)[-1]],
    "a grand total": [
        ["Hand", *NAMES],
        *numbered(FIRST),
        *numbered(SECOND),
        ("Total", *running(FIRST + SECOND)[-1]),
    ],
    "running totals that start again": [NAMES, *running(FIRST), *running(SECOND)],
    "running totals and a blank row": [NAMES, *running(FIRST), [], *zeros_as("", running(SECOND))],
    "running totals with the last row again": [NAMES, *running(FIRST), TOTALS, *running(SECOND)],
    "a row per player, under hand numbers": [
        *sideways([["Hand", *NAMES], *numbered(FIRST), ("Total", *TOTALS)]),
        *sideways([["Hand", *NAMES], *numbered(SECOND)]),
    ],
    "side by side": [[*NAMES, "", *NAMES], *((*a, "", *b) for a, b in zip(FIRST, SECOND, strict=True))],
    "a row per player": [*sideways([NAMES, *FIRST]), [], *sideways([NAMES, *SECOND])],
    "a row per player, under headings": [
        *sideways([["Player", *NAMES], *numbered(FIRST)]),
        *sideways([["Player", *NAMES], *numbered(SECOND)]),
    ],
    "a row per player per hand": [["game", "hand", "player", "total"], *stacked(FIRST, 1), *stacked(SECOND, 2)],
    "a row per player per hand, with no game column": [
        ["hand", "player", "total"],
        *stacked(running(FIRST)),
        *stacked(running(SECOND)),
    ],
}
