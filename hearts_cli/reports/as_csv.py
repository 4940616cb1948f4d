"""CSV: a season, and games in the layout that `hearts import` reads back."""

import csv
import io
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from hearts_cli.cards import codes
from hearts_cli.game.position import Event, Row
from hearts_cli.game.replay import Game, in_order
from hearts_cli.queries.standing import standings
from hearts_cli.queries.tallies import Counts
from hearts_cli.reports.as_json import rounded, standing_data
from hearts_cli.reports.careers import Average, Results, Streaks
from hearts_cli.reports.season_tables import Report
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
    ruleset: str = ""  # in force from this row on


def table_csv(rows: Iterable[Sequence[object]]) -> str:
    """Numbers stay numbers and None is an empty cell; all else is text that no spreadsheet will run."""
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(
        [cell if cell is None or isinstance(cell, int | float) else guarded(str(cell)) for cell in row] for row in rows
    )
    return out.getvalue()


def games_csv(games: Sequence[tuple[str, Game]]) -> str:
    """One table, with a column for every side of every game. Within a game, a column adds up to its total."""
    sheets = [(title, game, list(_entries(game))) for title, game in games]
    sides = list(dict.fromkeys(side for _, _, entries in sheets for entry in entries for side in entry.numbers))
    rows: list[list[object]] = []
    for title, game, entries in sheets:
        ruleset = game.session.ruleset
        for entry in entries:
            ruleset, record = entry.ruleset or ruleset, ", ".join(lines(entry.record).split("\n")[:-1])
            numbers = map(entry.numbers.get, sides)
            rows.append([title, game.session.date, entry.label, *numbers, entry.marks, entry.note, ruleset, record])
    return table_csv([[*BEFORE, *sides, *AFTER], *rows])


def _entries(game: Game) -> Iterator[_Entry]:
    session = game.session
    head = tomllib.loads(session_text(session))
    hands = iter(head.pop("hand", ()))
    changes = iter(sorted(head.pop("change", ()), key=lambda change: change["after"]))
    head["rules"] = differences(session.rules)
    totals = game.start.totals
    yield _Entry(START, dict(totals), " ".join(as_settings(head["rules"])), record=head)

    log = list(game.log[::-1])
    for item in in_order(session):
        counts = log and (log[-1].hand if isinstance(log[-1], Row) else log[-1].change) is item
        line = log.pop() if counts else None
        record = next(hands if isinstance(item, Hand) else changes)
        note = record.pop("note", "")
        if isinstance(line, Row):
            yield from _hand_entries(line, record)
            totals.update(line.after.totals)
        elif isinstance(line, Event):
            after = line.after.totals
            moved = {side: total - totals.get(side, 0) for side, total in after.items() if total != totals.get(side)}
            yield _Entry(CHANGE, moved, event_sentence(line), note, record, line.after.ruleset)
            totals.update(after)
        else:
            yield _Entry(UNSCORED if isinstance(item, Hand) else CHANGE, {}, "after the game had ended", note, record)
    yield _Entry(TOTAL, totals, (over_sentence if game.over else lead_sentence)(game.position))
    yield _Entry(PLACE, {side: each.place for each in standings(game.position) for side in each.sides})


def _hand_entries(row: Row, record: dict[str, Any]) -> Iterator[_Entry]:
    hand, data = row.hand, row_data(row)
    marks = {
        "sun" if data["sun"] else "moon": data["moon"],
        "queen": ", ".join(data["queens"]),
        "charged": " ".join(codes(hand.charged)),
        "revoke": hand.revoke,
        "sat out": ", ".join(row.round.out),
    }
    said = [f"{mark}: {who}" for mark, who in marks.items() if who]
    if hand.forced:
        said.append("forced")
    if record.get("took") == data["scores"]:
        del record["took"]
    yield _Entry(row.round.number, data["scores"], "; ".join(said), hand.note, record)
    for reset in row.verdict.resets:
        side = row.round.roster.sides[reset.side]
        yield _Entry(RESET, {side: reset.to - reset.landed}, f"reset: {side}, {reset.landed} to {reset.to}")


def season_csv(report: Report) -> str:
    """A row for each player. Each scale has its own columns; so has each rival, if one player was asked for."""
    season, rows = report.season, []
    first = ["player", *Results._fields, *Counts._fields, *(f"streak_{field}" for field in Streaks._fields)]
    for player in report.players:
        always = [player.name, *rounded(player.results).values(), *player.counts, *player.streaks]
        cells = dict(zip(first, always, strict=True))
        for scale in player.points if report.player else season.scales:
            figures = rounded(player.points[scale]) if scale in player.points else dict.fromkeys(Average._fields)
            cells |= {f"{field} ({scale})": figure for field, figure in figures.items()}
        for name, meetings in player.head_to_head.items() if report.player else ():
            cells |= {f"{field} ({name})": times for field, times in meetings._asdict().items()}
        rows.append(cells | standing_data(season, player))
    return table_csv([list(rows[0]), *(list(row.values()) for row in rows)] if rows else [first])
