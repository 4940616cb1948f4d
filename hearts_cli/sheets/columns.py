"""What each column of a block is for, as far as its heading and its own cells can tell."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from hearts_cli.errors import NotFound, quoted, suggestion
from hearts_cli.names import fold
from hearts_cli.scoring.entry import MOON
from hearts_cli.sheets import headings as words
from hearts_cli.sheets.blocks import Block
from hearts_cli.sheets.cells import is_broken, is_text, number, ordinal, value
from hearts_cli.sheets.dates import date_readings
from hearts_cli.sheets.grid import column_letters
from hearts_cli.sheets.headings import label, role
from hearts_cli.sheets.hints import Hints

SAMPLE = 60


class Columns(NamedTuple):
    """`totals` are running totals beside the `scores`, and `names` say whose the scores are, if no heading does."""

    scores: tuple[int, ...]
    names: tuple[int, ...] = ()
    totals: tuple[int, ...] = ()
    hand: int | None = None
    game: int | None = None
    table: int | None = None
    date: int | None = None
    note: int | None = None
    charged: int | None = None
    moon: int | None = None


class Contents(NamedTuple):
    """The columns that hold mostly `numbers`, mostly `words`, and `nothing` but blanks, dashes or moons."""

    numbers: list[int]
    words: list[int]
    nothing: list[int]


def contents(block: Block) -> Contents:
    cells: list[list[str]] = [[] for _ in range(max(len(block.headings), *(len(line.cells) for line in block.lines)))]
    for line in block.lines:
        for column, cell in enumerate(line.cells):
            if cell and value(cell) not in (None, MOON) and not label(cell):
                cells[column].append(cell)
    found = Contents([], [], [])
    for column, held in enumerate(cells):
        numbers = sum(number(cell) is not None or is_broken(cell) for cell in held)
        (found.nothing if not held else found.numbers if 2 * numbers >= len(held) else found.words).append(column)
    return found


def _steps(block: Block, column: int) -> list[tuple[int, int]]:
    counts = [ordinal(line.cell(column)) for line in block.lines[:SAMPLE] if not label(line.filled[0])]
    known = [count for count in counts if count is not None]
    return list(pairwise(known)) if 2 * len(known) > len(counts) else []


def counts_hands(block: Block, column: int) -> bool:
    """Whether the column counts up by one, starting again now and then."""
    steps = _steps(block, column)
    restarts = [a for a, b in steps if b != a + 1]
    # A dealer's seat or a pass goes round in the same short cycle every time.
    cycles = len(set(restarts)) == 1 and restarts[0] <= 4 and (len(restarts) > 1 or bool(block.heading(column)))
    counts = len(restarts) < len(steps) and all(b == a + 1 or b == 1 < a for a, b in steps)
    return counts and not cycles and role(block.heading(column)) in ("", words.HAND, words.GAME, words.PLAYER)


def counts_games(block: Block, column: int) -> bool:
    steps = _steps(block, column)
    return len(steps) > 1 and steps[0] == (1, 1) and all(b in (a, a + 1) for a, b in steps)


def is_sum(block: Block, column: int, others: Sequence[int]) -> bool:
    """Whether the column adds up the others, row by row."""
    rows = [[number(line.cell(n)) or 0 for n in (column, *others)] for line in block.lines[:SAMPLE]]
    return len(others) > 2 and 3 * sum(row[0] == sum(row[1:]) for row in rows) > 2 * len(rows)


def with_roles(block: Block, held: Contents, scores: Sequence[int], names: Sequence[int] = ()) -> Columns:
    """What the other columns are for, if these hold the scores."""
    spare = [column for column in sorted(held.numbers + held.words) if column not in (*scores, *names)]

    def first(wanted: str) -> int | None:
        return next((column for column in block.with_role(wanted) if column not in (*scores, *names)), None)

    hand, game, date = first(words.HAND), first(words.GAME), first(words.DATE)
    keys = [column for column in spare if column < min((*scores, *names)) and not role(block.heading(column))]
    if hand is not None and block.heading(hand).lower().endswith("s") and not counts_hands(block, hand):
        hand = None  # How many were played.
    elif hand is None and len(names) == 1:
        hand = next((column for column in reversed(keys) if column in held.numbers), None)
    elif hand is None:
        # Some tables call each hand a game.
        hand = next((column for column in spare if counts_hands(block, column)), None)
    if game is None:
        game = next((column for column in keys if column != hand and counts_games(block, column)), None)
    for column in held.words if date is None else ():
        cells = [cell for line in block.lines[:SAMPLE] if (cell := line.cell(column)) and not label(cell)]
        if date is None and 2 * sum(bool(date_readings(cell)) for cell in cells) > len(cells):
            date = column
    own = {fold(words.player_name(block.heading(column))): column for column in spare if column in held.numbers}
    totals = [own.get(fold(words.player_name(block.heading(column)))) for column in scores if block.heading(column)]
    if len(names) == 1:
        totals = [next((n for n in own.values() if label(block.heading(n)) == words.TOTAL), None)]
    moon = next((n for n in block.with_role(words.OTHER) if n in held.words and _heads_moons(block.heading(n))), None)
    others = (first(words.TABLE), date, first(words.NOTE), first(words.CHARGED), moon)
    beside = tuple(column for column in totals if column is not None)
    return Columns(tuple(scores), tuple(names), beside, hand, None if game == hand else game, *others)


def _heads_moons(heading: str) -> bool:
    return "moon" in heading.lower() or "shooter" in heading.lower()


def name_columns(block: Block, held: Contents) -> list[int]:
    """Those that name a player in every row."""
    headed = [n for n, each in enumerate(block.headings) if role(each.rstrip("0123456789")) == words.PLAYER]
    headed += [n for n, each in enumerate(block.headings) if words.is_seat(each) and n not in headed]
    # Players may go by numbers, but then a column must count the hands.
    if len(headed) == 1 and block.with_role(words.HAND) and len(held.numbers) < 6 and role(block.heading(headed[0])):
        return headed
    if found := [column for column in sorted(headed) if column in held.words]:
        return found
    lines = [line for line in block.lines[:SAMPLE] if not label(line.filled[0])]
    for column in (column for column in held.words if not role(block.heading(column))):
        cells = [cell for line in lines if is_text(cell := line.cell(column)) and not words.is_title(cell)]
        cells = [cell for cell in cells if ordinal(cell) is None or words.is_seat(cell)]
        if len(set(cells)) > 1 and 3 * len(cells) > 2 * len(lines):
            return [column]
    return []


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
