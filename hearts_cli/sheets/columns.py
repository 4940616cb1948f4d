"""What each column of a block is for, as far as its heading and its own cells can tell."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from hearts_cli.errors import NotFound, quoted, suggestion
from hearts_cli.names import fold
from hearts_cli.scoring.entry import MOON
from hearts_cli.sheets import headings as words
from hearts_cli.sheets.blocks import Block
from hearts_cli.sheets.cells import is_figure, number, ordinal, value
from hearts_cli.sheets.dates import date_readings
from hearts_cli.sheets.grid import column_letters
from hearts_cli.sheets.headings import is_seat, label
from hearts_cli.sheets.hints import Hints

SAMPLE = 60
_SCORE = re.compile(r"score|points|pts|total|^$", re.IGNORECASE)
_MOONS = re.compile(r"moon|shooter", re.IGNORECASE)


class Contents(NamedTuple):
    """The columns that hold mostly `numbers`, mostly `words`, and `nothing` but blanks, dashes or moons."""

    numbers: list[int]
    words: list[int]
    nothing: list[int]


class Columns(NamedTuple):
    """`totals` are running totals beside the `scores`, and `names` say whose the scores are, if no heading does."""

    scores: Sequence[int]
    names: Sequence[int]
    totals: Sequence[int]
    hand: int | None
    game: int | None
    table: int | None
    date: int | None
    note: int | None
    charged: int | None
    moon: int | None


def contents(block: Block) -> Contents:
    cells: list[list[str]] = [[] for _ in range(max(len(block.headings), *(len(line.cells) for line in block.lines)))]
    for line in block.lines:
        for column, cell in enumerate(line.cells):
            if cell and value(cell) not in (None, MOON) and not label(cell):
                cells[column].append(cell)
    found = Contents([], [], [])
    for column, held in enumerate(cells):
        mostly = found.numbers if 2 * sum(map(is_figure, held)) >= len(held) else found.words
        (mostly if held else found.nothing).append(column)
    return found


def _sample(block: Block, column: int) -> list[str]:
    return [line.cell(column) for line in block.lines[:SAMPLE] if not label(line.filled[0])]


def _steps(block: Block, column: int) -> list[tuple[int, int]]:
    counts = list(map(ordinal, _sample(block, column)))
    known = [count for count in counts if count is not None]
    return list(pairwise(known)) if 2 * len(known) > len(counts) else []


def counts_hands(block: Block, column: int) -> bool:
    """Whether the column counts up by one, starting again now and then."""
    steps = _steps(block, column)
    restarts = [a for a, b in steps if b != a + 1]
    # A dealer's seat or a pass goes round in the same short cycle every time.
    cycles = len(set(restarts)) == 1 and restarts[0] <= 4 and (len(restarts) > 1 or bool(block.heading(column)))
    counts = len(restarts) < len(steps) and all(b == a + 1 or b == 1 < a for a, b in steps)
    return counts and not cycles and block.role(column) in ("", words.HAND, words.GAME)


def counts_games(block: Block, column: int) -> bool:
    steps = _steps(block, column)
    return len(steps) > 1 and steps[0] == (1, 1) and all(b in (a, a + 1) for a, b in steps)


def is_sum(block: Block, column: int, others: Sequence[int]) -> bool:
    """Whether the column adds up the others, row by row."""
    rows = [[number(line.cell(n)) or 0 for n in (column, *others)] for line in block.lines[:SAMPLE]]
    return len(others) > 2 and 3 * sum(row[0] == sum(row[1:]) for row in rows) > 2 * len(rows)


def _holds_dates(block: Block, column: int) -> bool:
    cells = list(filter(None, _sample(block, column)))
    return 2 * sum(bool(date_readings(cell)) for cell in cells) > len(cells)


def with_roles(block: Block, held: Contents, scores: Sequence[int], names: Sequence[int] = ()) -> Columns:
    """What the other columns are for, if these hold the scores."""
    taken = {*scores, *names}
    spare = [column for column in sorted(held.numbers + held.words) if column not in taken]
    headed = {block.role(column): column for column in reversed(spare)}
    keys = [column for column in spare if column < min(taken) and column in held.numbers and not block.role(column)]
    hand, game, date = map(headed.get, (words.HAND, words.GAME, words.DATE))
    if hand is not None and block.heading(hand).lower().endswith("s") and not counts_hands(block, hand):
        hand = None  # How many were played.
    elif hand is None and len(names) == 1:
        hand = keys[-1] if keys else None
    elif hand is None:  # Some tables call each hand a game.
        hand = next((column for column in spare if counts_hands(block, column)), None)
    if game is None or game == hand:
        game = next((column for column in keys if column != hand and counts_games(block, column)), None)
    if date is None:
        date = next(
            (n for n in spare if n in held.words and n != headed.get(words.NOTE) and _holds_dates(block, n)), None
        )
    own = {fold(words.player_name(block.heading(n))): n for n in spare if n in held.numbers and block.heading(n)}
    if len(names) == 1:
        totals = [n for n in own.values() if label(block.heading(n)) == words.TOTAL][:1]
    else:
        totals = [own[name] for n in scores if (name := fold(words.player_name(block.heading(n)))) in own]
    moon = next((n for n in spare if n in held.words and _MOONS.search(block.heading(n))), None)
    table, note, charged = map(headed.get, (words.TABLE, words.NOTE, words.CHARGED))
    return Columns(scores, names, totals, hand, game, table, date, note, charged, moon)


def name_column(block: Block, held: Contents) -> int | None:
    """The one that names a player in every row. Players may go by numbers, but then a column must count the hands."""
    numbered = words.HAND in map(words.role, block.headings) and len(held.numbers) < 6
    for column in sorted(held.words + held.numbers * numbered):
        if block.role(column) == words.PLAYER:
            return column
    for column in (column for column in held.words if block.role(column) in ("", words.HAND, words.GAME, words.DATE)):
        cells = _sample(block, column)
        names = [cell for cell in cells if words.is_name(cell) and (ordinal(cell) is None or is_seat(cell))]
        if len(set(names)) > 1 and 3 * len(names) > 2 * len(cells) and not (column and block.role(column)):
            return column
    return None


def seat_columns(block: Block, held: Contents) -> dict[int, int]:
    """Where each seat has a column for who sat there, the column of its scores: next to it, or as far along as all."""
    roles = ("", words.PLAYER, words.OTHER)
    names = [column for column in held.words[:20] if block.role(column) in roles and not _holds_dates(block, column)]
    scores = {column for column in held.numbers + held.nothing if _SCORE.search(block.heading(column))}
    pairs = max(({n: n + by for n in names if n + by in scores} for by in (1, -1, 2, 3, 4, 5, 6)), key=len)
    seated = {block.lines[0].cell(column) for column in pairs}
    least = 2 if all(is_seat(block.heading(column)) or block.role(column) == words.PLAYER for column in pairs) else 3
    return pairs if len(seated) >= least and not set(pairs.values()).isdisjoint(held.numbers) else {}


def asked_for(block: Block, hints: Hints) -> list[int]:
    """The columns that --columns names, by heading or by letter; else those headed by all of --players."""
    letters = range(min(max(len(line.cells) for line in block.lines), 1000)) if hints.columns else ()
    known = {fold(column_letters(block.grid.left + column)): column for column in letters}
    for spelt in (words.player_name, str):
        known |= {fold(spelt(heading)): n for n, heading in reversed(list(enumerate(block.headings))) if heading}
    missing = [word for word in hints.columns or hints.players if fold(word) not in known]
    if missing and hints.columns:
        problem = f"There is no column {quoted(missing[0])}.{suggestion(missing[0], block.headings)}"
        raise NotFound(problem, remedy="Give --columns the headings or the letters, as in B,C,D,E.")
    return [] if missing else [known[fold(word)] for word in hints.columns or hints.players]
