"""Our own files coming back: the CSV export, and a session file from another laptop."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

from hearts_cli.errors import HeartsError, Impossible, Unreadable
from hearts_cli.game.position import Position, Row, changed, opening, play
from hearts_cli.game.replay import in_order, replay
from hearts_cli.game.session import Session
from hearts_cli.names import fold
from hearts_cli.scoring.hand import Hand
from hearts_cli.sheets.cells import Value, cleaned, guarded, number, value
from hearts_cli.sheets.grid import Grid, Line
from hearts_cli.sheets.hints import PAID
from hearts_cli.sheets.judging import Found, Slip, judged, scores_as
from hearts_cli.storage.document import read_session
from hearts_cli.storage.files import Damaged, examine
from hearts_cli.textfile import parse_toml

# The players' columns stand between these two groups.
BEFORE = GAME, DATE, HAND = ("Game", "Date", "Hand")
AFTER = MARKS, NOTE, RULES, RECORD = ("Marks", "Note", "Rules", "Record")
# What the Hand column holds in a row that is not a scored hand.
START, RESET, CHANGE, UNSCORED, TOTAL, PLACE = ("Start", "Reset", "Change", "Unscored", "Total", "Place")
_SCORED = "scored"


class _Export(NamedTuple):
    """Which column is which. A player may be called Date or Note, so the fixed columns are the outermost."""

    grid: Grid
    fixed: dict[str, int]
    sides: dict[str, int]

    def kind(self, line: Line) -> str:
        """The Hand column's word; _SCORED for a number, or for scores that were added with none."""
        word = line.cell(self.fixed[HAND])
        added = not word and any(number(line.cell(column)) is not None for column in self.sides.values())
        return _SCORED if added or number(word) is not None else word.title()

    def values(self, line: Line, sides: Sequence[str]) -> dict[str, Value]:
        columns = {side: self.sides.get(name := cleaned(guarded(side)), self.sides.get(fold(name))) for side in sides}
        if missing := [side for side, column in columns.items() if column is None]:
            raise Unreadable(f"There is no column for {missing[0]}. Put the heading back, and use hearts rename after.")
        return {side: value(line.cell(column)) for side, column in columns.items()}

    def record(self, line: Line) -> dict[str, Any]:
        """The Record cell, with the Note beside it. The record has the note too where a cell cannot hold it exactly."""
        text, note = line.cell(self.fixed[RECORD]), line.cell(self.fixed[NOTE])
        try:
            record: dict[str, Any] = parse_toml(f"record = {{ {text} }}")["record"]
        except HeartsError:
            remedy = "Export the game again, or delete the whole Record column to import just the numbers."
            raise Unreadable(f"The Record cell in {self.grid.where(line.number)} cannot be read. {remedy}") from None
        has_note = self.kind(line) in (_SCORED, UNSCORED) or "adjust" in record
        return record | {"note": note} if has_note and cleaned(guarded(str(record.get("note", "")))) != note else record


def exported_games(grid: Grid) -> list[Found]:
    """None, unless this is an export of ours. With its Start rows gone, it is a sheet like any other."""
    head = next((line for line in grid.lines[:20] if {*BEFORE, *AFTER} <= set(map(str.title, line.cells))), None)
    if head is None:
        return []
    words = [cell.title() for cell in head.cells]
    fixed = {word: words.index(word) for word in BEFORE}
    fixed |= {word: len(words) - 1 - words[::-1].index(word) for word in AFTER}
    rest = {cell: column for column, cell in enumerate(head.cells) if column not in fixed.values()}
    export = _Export(grid, fixed, {fold(cell): column for cell, column in rest.items()} | rest)
    games: list[list[Line]] = []
    for line in grid.lines[grid.lines.index(head) + 1 :]:
        if export.kind(line) == START and line.cell(fixed[RECORD]):
            games.append([line])
        elif games:
            games[-1].append(line)
        elif export.kind(line) == _SCORED:
            return []
    found = []
    for lines in games:
        try:
            found.append(_game(export, lines))
        except HeartsError as error:
            raise Unreadable(f"The game that starts at {grid.where(lines[0].number)}: {error}") from None
    return found


def _game(export: _Export, lines: Sequence[Line]) -> Found:
    """The records give the game; the numbers beside them have the last word, as someone may have corrected one."""
    above = list(takewhile(lambda line: export.kind(line) != TOTAL, lines))
    written = [line for line in above if export.kind(line) in (_SCORED, UNSCORED)]
    written += [line for line in lines[len(above) :] if number(line.cell(export.fixed[HAND])) is not None]
    changes = [export.record(line) for line in lines if export.kind(line) == CHANGE]
    document = export.record(lines[0]) | {"hand": list(map(export.record, written)), "change": changes}
    session, mistakes = read_session(document)
    if session is None or mistakes:
        raise Unreadable(*mistakes)
    hands, slips = _hands(export, session, written)
    game = replay(session._replace(hands=tuple(hands)))
    slips += [Slip(each.hand, None, each.error.kind, each.message, forcible=False) for each in game.problems]
    for line in lines[len(above) :][:1] if not slips else ():
        claims, totals = export.values(line, game.roster.sides), game.position.totals
        if any(each not in (None, totals[side]) for side, each in claims.items()):
            made = ", ".join(f"{side} {total}" for side, total in totals.items())
            message = f"The hands make {made}, which is not what the Total row says. Look for a changed or missing row."
            slips.append(Slip(None, export.grid.where(line.number), Impossible.kind, message))
    return Found(game, tuple(slips), exact=True)


def _hands(export: _Export, session: Session, lines: Sequence[Line]) -> tuple[list[Hand], list[Slip]]:
    at = opening(session)
    hands: list[Hand] = []
    slips = []
    for item in in_order(session):
        if not isinstance(item, Hand):
            with suppress(HeartsError):  # The replay reports it.
                at = changed(at, item)
        elif export.kind(line := lines[len(hands)]) == UNSCORED:
            hands.append(item)
        else:
            out = at.round(out=item.out).out
            values = export.values(line, [side for side in at.roster.sides if side not in out])
            row = _as_recorded(at, item, values)
            if row is None:
                blank = Hand(charged=item.charged, passed=item.passed, note=item.note, out=item.out)
                row, slip = judged(at, blank, values, export.grid.where(line.number), PAID)
                slips += [slip] if slip else []
            hands.append(row.hand)
            at = row.after
    return hands, slips


def _as_recorded(at: Position, hand: Hand, values: dict[str, Value]) -> Row | None:
    """None if the record does not score the numbers beside it."""
    if not (hand.took or hand.plays or hand.revoke):
        hand = hand._replace(took=tuple((side, each or 0) for side, each in values.items()))
    try:
        row = play(at, hand)
    except HeartsError:
        return None
    return row if scores_as(row, values) and not any(isinstance(each, str) for each in values.values()) else None


def session_game(data: bytes, path: Path) -> Found:
    """A sound file keeps its text. In any other, the hands that are only numbers are taken as written."""
    game, problems = examine(data)
    if game is None:
        raise Damaged(path, problems)
    if not problems:
        return Found(game, exact=True, data=data)
    wrong = {problem.hand for problem in problems}
    hands = tuple(
        Hand(hand.took, passed=hand.passed, note=hand.note, forced=True, out=hand.out)
        if count in wrong and not (hand.flaws or hand.plays)
        else hand
        for count, hand in enumerate(game.session.hands, game.session.played + 1)
    )
    game = replay(game.session._replace(hands=hands))
    left = {problem.hand for problem in game.problems}
    slips = (Slip(p.hand, None, p.error.kind, " ".join(p.message.split("\n")), p.hand not in left) for p in problems)
    return Found(game, tuple(slips), exact=True)
