"""CSV: any table, and games in the layout that `hearts import` reads back."""

import csv
import io
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from hearts_cli.cards import codes
from hearts_cli.game.position import Event, Row, opening
from hearts_cli.game.replay import Game, in_order
from hearts_cli.reports.status import row_data
from hearts_cli.rules.record import as_settings, differences
from hearts_cli.scoring.hand import Hand
from hearts_cli.sheets.cells import guarded
from hearts_cli.sheets.exported import AFTER, BEFORE, CHANGE, PLACE, RESET, START, TOTAL, UNSCORED
from hearts_cli.storage.layout import lines, session_text
from hearts_cli.words.game import event_sentence, lead_sentence, over_sentence


class _Entry(NamedTuple):
    """A row of the export. `record` is what the numbers do not say, in the keys of a session file."""

    label: int | str
    numbers: Mapping[str, int]
    marks: str = ""
    note: str = ""
    record: Mapping[str, Any] = {}


def table_csv(rows: Iterable[Sequence[object]]) -> str:
    """Numbers stay numbers and None is an empty cell; all else is text that no spreadsheet will run."""
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(
        [cell if cell is None or isinstance(cell, int | float) else guarded(str(cell)) for cell in row] for row in rows
    )
    return out.getvalue()


def games_csv(games: Sequence[tuple[str, Game]]) -> str:
    """One table, with a column for every side of every game. Within a game, a column adds up to its total."""
    entries = [(title, game, entry) for title, game in games for entry in _entries(game)]
    sides = list(dict.fromkeys(side for _, _, entry in entries for side in entry.numbers))
    rows = (
        [
            *(title, game.session.date, entry.label),
            *map(entry.numbers.get, sides),
            *(entry.marks, entry.note, game.session.ruleset, ", ".join(lines(entry.record).split("\n")[:-1])),
        ]
        for title, game, entry in entries
    )
    return table_csv([[*BEFORE, *sides, *AFTER], *rows])


def _entries(game: Game) -> Iterator[_Entry]:
    session, start = game.session, opening(game.session)
    head = tomllib.loads(session_text(session))
    hands = iter(head.pop("hand", ()))
    changes = iter(sorted(head.pop("change", ()), key=lambda change: change["after"]))
    head["rules"] = differences(session.rules)
    totals = dict(zip(start.roster.sides, start.standing.totals, strict=True))
    yield _Entry(START, dict(totals), " ".join(as_settings(head["rules"])), record=head)

    log = list(game.log[::-1])
    for item in in_order(session):
        counts = log and (log[-1].hand if isinstance(log[-1], Row) else log[-1].change) is item
        line = log.pop() if counts else None
        record = next(hands if isinstance(item, Hand) else changes)
        note = record.pop("note", "")
        if isinstance(line, Row):
            yield from _hand_entries(line, record)
            totals.update(zip(line.round.roster.sides, line.verdict.standing.totals, strict=True))
        elif isinstance(line, Event):
            after = line.after.totals
            moved = {side: total - totals.get(side, 0) for side, total in after.items() if total != totals.get(side)}
            yield _Entry(CHANGE, moved, event_sentence(line), note, record)
            totals.update(after)
        else:
            yield _Entry(UNSCORED if isinstance(item, Hand) else CHANGE, {}, "after the game had ended", note, record)
    yield _Entry(TOTAL, totals, (over_sentence if game.over else lead_sentence)(game.position))
    yield _Entry(PLACE, {game.roster.sides[side]: place for place, team, _ in game.places() for side in team})


def _hand_entries(row: Row, record: dict[str, Any]) -> Iterator[_Entry]:
    hand, data = row.hand, row_data(row)
    marks = {
        "sun" if data["sun"] else "moon": data["moon"],
        "queen": ", ".join(data["queens"]),
        "charged": " ".join(codes(hand.charged)),
        "revoke": hand.revoke,
    }
    said = [f"{mark}: {who}" for mark, who in marks.items() if who] + ["forced"] * hand.forced
    if record.get("took") == data["scores"]:
        del record["took"]
    yield _Entry(row.round.number, data["scores"], "; ".join(said), hand.note, record)
    for reset in row.verdict.resets:
        side = row.round.roster.sides[reset.side]
        yield _Entry(RESET, {side: reset.to - reset.landed}, f"reset: {side}, {reset.landed} to {reset.to}")
