"""Scores with a value for each player in each row, from a block of any shape."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from hearts_cli.errors import Unreadable
from hearts_cli.names import fold, valid_names
from hearts_cli.rules.table import numbered
from hearts_cli.scoring.entry import MOON
from hearts_cli.sheets import headings as words
from hearts_cli.sheets.blocks import Block
from hearts_cli.sheets.cells import Value, is_figure, is_text, number, ordinal, total_beside, value
from hearts_cli.sheets.columns import Columns
from hearts_cli.sheets.dates import date_readings, night_of
from hearts_cli.sheets.grid import Line, Where
from hearts_cli.sheets.headings import label, role


class Written(NamedTuple):
    """A row of scores by name, blanks left out, with any running `totals` that are written beside them.

    `label` is empty for a hand. It is `titled` if a heading or a title stands just above.
    """

    where: Where
    scores: Mapping[str, Value]
    totals: Mapping[str, Value] = {}
    label: str = ""
    hand: int | None = None
    game: str = ""
    date: str = ""
    note: str = ""
    charged: str = ""
    titled: bool = False
    after_gap: bool = False

    def of(self, names: Sequence[str]) -> tuple[Value, ...]:
        return tuple(map(self.scores.get, names))

    def follows(self, before: "Written") -> bool:
        return before.hand is not None and self.hand == before.hand + 1

    def continues(self, before: "Written") -> bool:
        """Whether there is no sign of a break between the two."""
        marked = self.titled or self.after_gap or self.label or before.label or self.hand == 1
        return not marked and (self.game, self.date) == (before.game, before.date)


class Scores(NamedTuple):
    """Rows under one list of names. Where the sheet gives none they are numbered, and `named` is false.

    They are `upright` if each player has a column. `headings` are those over the scores.
    """

    names: tuple[str, ...]
    rows: list[Written]
    named: bool = True
    upright: bool = False
    headings: Sequence[str] = ("",)

    @property
    def hands(self) -> list[Written]:
        return [row for row in self.rows if not row.label]


def _rows(block: Block, columns: Columns) -> Iterator[tuple[Line, Written]]:
    """All that each line says but its scores. A game or a date is often written only in its first row."""
    game = table = date = night = ""
    for above, line in pairwise([block.lines[0], *block.lines]):
        count, title = ordinal(line.cell(columns.hand)), block.titles.get(line.number)
        # A spreadsheet's totals row may add up the hand numbers too.
        count = None if block.role(0) != words.NOTE and label(line.cell(0)) == words.TOTAL else count
        kind = "" if count is not None else _label(block, line, columns)
        if title is not None:
            # A date that stands alone holds for the games below it; one in a game's title is that game's.
            night = title if title and not words.names_a_game(title) else night
            date = title or (night if columns.date is None else date)
        if not kind:
            game, table = line.cell(columns.game) or game, line.cell(columns.table) or table
            date = night_of(line.cell(columns.date), date) or date
        key = game if number(game) is None else str(number(game))
        key = f"{key} table {table}".strip() if table else key
        note, charged, gap = line.cell(columns.note), line.cell(columns.charged), line.number > above.number + 1
        where, titled = block.grid.where(line.number), title is not None
        yield line, Written(where, {}, {}, kind, count, key, date, note, charged, titled, gap)


def _label(block: Block, line: Line, columns: Columns) -> str:
    """A note or a dealer may be any word, so in their columns only one for totals counts, at the start of the row."""
    for column, cell in enumerate(line.cells):
        if is_text(cell) and (found := label(cell)) and column not in columns.names:
            worded = block.role(column) == words.OTHER and not is_figure(block.lines[0].cell(column))
            if not (worded or block.role(column) == words.NOTE) or (found == words.TOTAL and cell == line.filled[0]):
                return found
    sums = [cell.upper().startswith(("=SUM", "=FORMULA")) for cell in map(line.cell, columns.scores) if cell]
    return words.TOTAL if len(sums) > 1 and all(sums) else ""


def column_per_player(block: Block, columns: Columns) -> list[Scores]:
    headings = [block.heading(column) for column in columns.scores]
    heads = words.player_names(headings)
    names = tuple(head or seat for head, seat in zip(heads, numbered(len(heads)), strict=True))
    if len(set(names)) < len(names):
        valid_names(names)
    rows = []
    for line, row in _rows(block, columns):
        cells = {name: line.cell(column) for name, column in zip(names, columns.scores, strict=True)}
        scores = {name: value(cell) for name, cell in cells.items() if cell and not (row.label and is_text(cell))}
        shooter = fold(line.cell(columns.moon))
        if shooter and not (row.label or any(scores.values())):
            scores = {name: MOON for name in names if fold(name) == shooter}
        totals = {name: total for name, cell in cells.items() if (total := total_beside(cell)) is not None}
        if len(columns.totals) == len(names):
            totals = {
                n: t for n, c in zip(names, columns.totals, strict=True) if (t := number(line.cell(c))) is not None
            }
        rows.append(row._replace(scores=scores, totals=totals))
    return [Scores(names, _in_order(rows, columns), any(heads), not block.grid.sideways, headings)]


def _in_order(rows: list[Written], columns: Columns) -> list[Written]:
    """Two tables' hands may be listed turn about, and some keep the latest hand at the top."""
    if columns.table is not None:
        first: dict[tuple[str, str], int] = {}
        rows = sorted(rows, key=lambda row: first.setdefault((row.date, row.game), len(first)))
    hands = [row for row in rows if not row.label]
    steps = [b.hand - a.hand for a, b in pairwise(hands) if a.hand is not None and b.hand is not None]
    if 2 * steps.count(-1) <= len(steps) or 1 in steps:
        return rows
    return [row._replace(titled=False, after_gap=False) for row in (*hands[::-1], *(row for row in rows if row.label))]


def name_beside_score(block: Block, columns: Columns) -> list[Scores]:
    """Each seat has a column for who sat there and one for the score. Other players make another game."""
    found: list[Scores] = []
    spelt: dict[str, str] = {}
    seats: dict[str, int] = {}
    for line, row in _rows(block, columns):
        pairs = [(line.cell(name), score) for name, score in zip(columns.names, columns.scores, strict=True)]
        seats = {spelt.setdefault(fold(name), name): score for name, score in pairs if name} or seats
        if any(number(line.cell(score)) and score not in seats.values() for score in columns.scores):
            raise Unreadable(f"A score in {row.where} has no name of its own beside it. Fill it in.")
        if not found or set(seats) != set(found[-1].names):
            found.append(Scores(tuple(seats), []))
        blank = 0 if len(seats) < 5 else None  # At a larger table, someone may sit out.
        scores = {name: value(line.cell(column)) if line.cell(column) else blank for name, column in seats.items()}
        found[-1].rows.append(row._replace(scores=scores))
    return found


def row_per_score(block: Block, columns: Columns, *, any_name: bool) -> list[Scores]:
    """A row per player per hand, or per game, gathered. With `any_name`, Sum or Best is a player and no summary."""
    games: list[dict[int | None, Written]] = []
    by_key: dict[tuple[str, str], dict[int | None, Written]] = {}
    spelt: dict[str, str] = {}
    last: int | None = None
    for line, row in _rows(block, columns):
        cell, score = line.cell(columns.names[0]), value(line.cell(columns.scores[0]))
        if (label(cell) and not any_name) or row.label not in ("", words.TOTAL) or (not cell and row.label):
            continue
        if not cell:
            if score is None:
                continue
            raise Unreadable(f"There is no player's name in {row.where}. Fill it in.")
        name = spelt.setdefault(fold(cell), cell if number(cell) is None else f"P{cell}")
        key = (row.game, row.date if row.hand in (None, 1) and columns.hand is None else "")
        game = by_key.get(key)
        if game is None or _starts_again(game, row, name, last):
            games.append(game := {})
            by_key[key] = game
        count = None if row.label else row.hand
        if count is None and not row.label:
            # Unnumbered, a player's rows are their hands in turn; a number may stand only in a hand's first row.
            turn = next((n for n in range(len(game), 0, -1) if n in game and name in game[n].scores), 0) + 1
            count = last if columns.hand is not None and last is not None else turn
        hand = game.setdefault(count, row._replace(where=block.grid.where(), after_gap=False, note=""))
        if name in hand.scores:
            both = block.grid.where(hand.where.numbers[list(hand.scores).index(name)], line.number)
            raise Unreadable(f"{name} has two scores for one hand, in {both}. Correct the number, or remove one.")
        total = number(line.cell(next(iter(columns.totals), None)))
        game[count], last = (
            hand._replace(
                where=block.grid.where(*hand.where.numbers, line.number),
                scores={**hand.scores, name: score},
                totals=hand.totals if total is None else {**hand.totals, name: total},
                note=hand.note if row.note in hand.note else f"{hand.note}; {row.note}".removeprefix("; "),
            ),
            count,
        )
    return [_gathered(game) for game in games]


def _starts_again(game: dict[int | None, Written], row: Written, name: str, last: int | None) -> bool:
    """Whether this is a new game's first hand: under a title, on another date, or after a later hand."""
    first = game.get(1)
    if first is None or row.label or row.hand not in (None, 1):
        return False
    if row.hand is None:
        return row.titled and not row.game
    hand_by_hand = first.where.numbers[-1] - first.where.numbers[0] == len(first.scores) - 1 > 0
    return row.date != first.date or (last != 1 and (name in first.scores or hand_by_hand))


def _gathered(game: dict[int | None, Written]) -> Scores:
    seats = sorted(seat for row in game.values() for seat in zip(row.where.numbers, row.scores, strict=True))
    first, *rest = (game[count] for count in sorted(game, key=lambda count: (count is None, count)))
    return Scores(
        tuple(dict.fromkeys(name for _, name in seats)), [first, *(row._replace(titled=False) for row in rest)]
    )


def turned(block: Block, names: int | None, most: int) -> Iterator[Block]:
    """A block with a row per player, as a block with a column each for every game of at `most` so many rows."""
    games: list[list[Line]] = []
    seen: set[str] = set()
    for above, line in pairwise([block.lines[0], *block.lines]):
        apart = line.number in block.titles or (line.number > above.number + 1 and len(games[-1]) > 2)
        if not games or apart or (line.cell(names) in seen and names is not None) or _keys_differ(block, above, line):
            games.append([])
            seen = set()
        games[-1].append(line)
        seen.add(line.cell(names))
    # A column such as the date is about the game, and is no hand.
    kinds = {n: block.role(n) for n in range(max(len(line.cells) for line in block.lines)) if n != names}
    labels = {n: "Total" if kind else block.heading(n) for n, kind in kinds.items() if kind in ("", words.SUM)}
    corner = "Date" if any(map(date_readings, labels.values())) else "Hand"
    night = ""
    for game in (game for game in games if len(game) <= most):
        title = block.titles.get(game[0].number, "")
        night = title if title and not words.names_a_game(title) else night
        keys = [n for n in labels if names and n < names and len({line.cell(n) for line in game} - {""}) < 2]
        dates = (game[0].cell(n) for n, kind in kinds.items() if kind or n in keys)
        columns = ((n, [line.cell(n) for line in game]) for n in labels if n not in keys)
        lines = [Line(block.grid.left + n + 1, (labels[n], *cells)) for n, cells in columns if any(map(value, cells))]
        date = next((cell for cell in dates if is_text(cell) and date_readings(cell)), title or night)
        grid = block.grid._replace(left=0, sideways=True, top=game[0].number)
        headings = (corner, *(line.cell(names) for line in game))
        yield Block(grid, headings, lines, {line.number: date for line in lines[:1]}, [])


def _keys_differ(block: Block, above: Line, line: Line) -> bool:
    keys = [
        n for n, heading in enumerate(block.headings[:10]) if role(heading) in (words.GAME, words.TABLE, words.DATE)
    ]
    return any(line.cell(n) not in ("", above.cell(n)) for n in keys)
