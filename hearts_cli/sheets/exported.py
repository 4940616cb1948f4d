"""Our own CSV export: its layout, and reading it back."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from hearts_cli.errors import HeartsError, Unreadable
from hearts_cli.game.position import Row
from hearts_cli.game.replay import replay, steps
from hearts_cli.game.session import Session
from hearts_cli.names import fold
from hearts_cli.rules.table import Table
from hearts_cli.scoring.hand import Hand
from hearts_cli.sheets.cells import cleaned, guarded, number
from hearts_cli.sheets.grid import Grid, Line
from hearts_cli.sheets.hints import PAID
from hearts_cli.sheets.judging import Fault, Found, judged
from hearts_cli.sheets.tables import Value, check_scores, value
from hearts_cli.storage.document import read_session
from hearts_cli.textfile import parse_toml

# The players' columns stand between these two groups.
BEFORE = GAME, DATE, HAND = ("Game", "Date", "Hand")
AFTER = MARKS, NOTE, RULES, RECORD = ("Marks", "Note", "Rules", "Record")
# What the Hand column holds in a row that is not a scored hand.
START, RESET, CHANGE, UNSCORED, TOTAL, PLACE = ("Start", "Reset", "Change", "Unscored", "Total", "Place")
_SCORED = "scored"
_HEADING_WITHIN = 20


class _Export(NamedTuple):
    """Which column is which. A player may be called Date or Note, so the fixed columns are the outermost."""

    grid: Grid
    fixed: dict[str, int]
    sides: dict[str, int]

    def cell(self, line: Line, heading: str) -> str:
        return line.cell(self.fixed[heading])

    def kind(self, line: Line) -> str:
        """The Hand column's word, or _SCORED for a number."""
        word = self.cell(line, HAND)
        return _SCORED if number(word) is not None else word.title()

    def values(self, line: Line, table: Table) -> tuple[Value, ...]:
        return tuple(value(line.cell(self.column(side))) for side in table.sides)

    def column(self, side: str) -> int:
        heading = cleaned(guarded(side))
        column = self.sides.get(heading, self.sides.get(fold(heading)))
        if column is None:
            raise Unreadable(f"There is no column for {side}. Put the heading back, and use hearts rename after.")
        return column


def exported_games(grid: Grid) -> list[Found] | None:
    """The games, if this is an export of ours."""
    export = next(filter(None, (_export(grid, line) for line in grid.lines[:_HEADING_WITHIN])), None)
    if export is None:
        return None
    games: list[list[Line]] = []
    for line in grid.lines:
        if export.kind(line) == START and export.cell(line, RECORD):
            games.append([line])
        elif games:
            games[-1].append(line)
        elif number(export.cell(line, HAND)) is not None:
            # With its Start row gone, it is a sheet like any other.
            return None
    return [_game(export, lines) for lines in games] or None


def _export(grid: Grid, line: Line) -> _Export | None:
    words = [cell.title() for cell in line.cells]
    if not {*BEFORE, *AFTER} <= set(words):
        return None
    fixed = {word: words.index(word) for word in BEFORE}
    fixed |= {word: len(words) - 1 - words[::-1].index(word) for word in AFTER}
    rest = [(cell, column) for column, cell in enumerate(line.cells) if column not in fixed.values()]
    return _Export(grid, fixed, {fold(cell): column for cell, column in rest} | dict(rest))


def _game(export: _Export, lines: Sequence[Line]) -> Found:
    """The records give the game; the numbers beside them have the last word, as someone may have corrected one."""
    try:
        above_total = takewhile(lambda line: export.kind(line) != TOTAL, lines)
        added = {line.number for line in above_total if _added_by_hand(export, line)}
        hands = [line for line in lines if export.kind(line) in (_SCORED, UNSCORED) or line.number in added]
        game = _corrected(export, _recorded(export, lines, hands), hands)
    except HeartsError as error:
        raise type(error)(f"The game that starts at {export.grid.place(lines[0].number)}: {error}") from None
    return game._replace(faults=game.faults + _check_totals(export, lines, game))


def _added_by_hand(export: _Export, line: Line) -> bool:
    return not export.kind(line) and any(number(line.cell(column)) is not None for column in export.sides.values())


def _record(export: _Export, line: Line) -> dict[str, Any]:
    text, note = export.cell(line, RECORD), export.cell(line, NOTE)
    try:
        record: dict[str, Any] = parse_toml(f"record = {{ {text} }}")["record"] if text else {}
    except HeartsError:
        raise Unreadable(
            f"The Record cell in {export.grid.place(line.number)} cannot be read. Export the game again, "
            "or delete the whole Record column to import just the numbers."
        ) from None
    return record | ({"note": note} if note else {})


def _recorded(export: _Export, lines: Sequence[Line], hands: Sequence[Line]) -> Session:
    document = _record(export, lines[0])
    document.pop("note", None)
    document["hand"] = [_record(export, line) for line in hands]
    document["change"] = [_record(export, line) for line in lines if export.kind(line) == CHANGE]
    for change in document["change"]:
        if "adjust" not in change:
            change.pop("note", None)
    session, mistakes = read_session(document)
    if session is None or mistakes:
        raise Unreadable(*mistakes)
    return session


def _corrected(export: _Export, session: Session, lines: Sequence[Line]) -> Found:
    # Who sits where does not depend on the scores, so the records alone say whose columns to read.
    bare = session._replace(hands=(Hand(flaws=("",)),) * len(lines))
    tables = [before.roster for before, item, _, _ in steps(bare) if isinstance(item, Hand)]
    # Someone who joined after the game had ended has no column.
    written = [
        (None,) * len(table.sides) if export.kind(line) == UNSCORED else export.values(line, table)
        for line, table in zip(lines, tables, strict=True)
    ]
    hands = [
        hand
        if hand.took or hand.plays or hand.revoke
        else hand._replace(took=tuple((side, each or 0) for side, each in zip(table.sides, values, strict=True)))
        for hand, table, values in zip(session.hands, tables, written, strict=True)
    ]
    faults = []
    played = (step for step in steps(session._replace(hands=tuple(hands))) if isinstance(step[1], Hand))
    for count, (before, _, row, _) in enumerate(played):
        values, hand = written[count], hands[count]
        check_scores(values)
        as_recorded = isinstance(row, Row) and row.verdict.scores == tuple(each or 0 for each in values)
        if not as_recorded and not (export.kind(lines[count]) == UNSCORED and isinstance(row, Row)):
            blank = Hand(charged=hand.charged, passed=hand.passed, note=hand.note)
            place = export.grid.place(lines[count].number)
            hands[count], _, fault = judged(session.rules, before.roster, before.standing, blank, values, place, PAID)
            faults += [fault] if fault else []
    game = replay(session._replace(hands=tuple(hands)))
    faults += [Fault(each.hand, None, each.error.kind, each.error.message, forcible=False) for each in game.problems]
    return Found(game, tuple(faults), exact=True)


def _check_totals(export: _Export, lines: Sequence[Line], found: Found) -> tuple[Fault, ...]:
    line = next((line for line in lines if export.kind(line) == TOTAL), None)
    game = found.game
    if line is None or found.faults:
        return ()
    claimed = export.values(line, game.roster)
    if all(each in (None, total) for each, total in zip(claimed, game.totals, strict=True)):
        return ()
    totals = ", ".join(f"{side} {total}" for side, total in zip(game.roster.sides, game.totals, strict=True))
    message = f"The hands make {totals}, which is not what the Total row says. Look for a changed or missing row."
    return (Fault(None, export.grid.place(line.number), "impossible", message),)
