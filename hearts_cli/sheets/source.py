"""A file of any kind that import reads, to the games in it."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from hearts_cli.errors import HeartsError, Unreadable, quoted
from hearts_cli.game.session import Session
from hearts_cli.prose import listed, printable
from hearts_cli.rules.moon import Moon
from hearts_cli.rules.record import STANDARD, Rules, layered
from hearts_cli.rules.rulesets import all_rulesets
from hearts_cli.sheets.building import built
from hearts_cli.sheets.cells import number, ordinal
from hearts_cli.sheets.dates import date_order, date_readings, read_date
from hearts_cli.sheets.delimited import text_grid
from hearts_cli.sheets.exported import exported_games
from hearts_cli.sheets.grid import Grid
from hearts_cli.sheets.hints import Hints
from hearts_cli.sheets.judging import Found
from hearts_cli.sheets.plausible import is_hand
from hearts_cli.sheets.session_file import session_game
from hearts_cli.sheets.splitting import Draft
from hearts_cli.sheets.survey import survey
from hearts_cli.textfile import decode

_SESSION = re.compile(r"^[ \t]*(?:format[ \t]*=[ \t]*[0-9]|players[ \t]*=[ \t]*\[)", re.IGNORECASE | re.MULTILINE)
_REPORT = re.compile(
    r"""\A\s*(?: (?:\[\s*)?\{\s*" | <(?:!doctype|html|\?xml|table)\b
    | (?:\#\ )?Hearts:\ .*\s+.*\ ·\ .*\bhands?\b )    # the title and byline of our text and Markdown""",
    re.VERBOSE | re.IGNORECASE,
)
_OTHER_KINDS = {
    b"\xd0\xcf\x11\xe0": "an old xls workbook, or one with a password",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a compressed file",
}
_TRIAL_HANDS = 40
_LONGEST_NAME = 60


class Contents(NamedTuple):
    """`layout` says how the file was read, `notes` what else was decided, and `advice` which rules would fit."""

    games: list[Found]
    layout: str
    notes: Sequence[str] = ()
    advice: str = ""


def contents(data: bytes, path: Path, blank: Session, hints: Hints) -> Contents:
    """`blank` has the rules, and any date and tags, for games that come without their own."""
    for mark, kind in _OTHER_KINDS.items():
        if data.startswith(mark):
            raise Unreadable(f"This is {kind}, which cannot be imported. Save the scores as xlsx or CSV.")
    if data.startswith(b"PK\x03\x04"):
        from hearts_cli.sheets.workbook import workbook_grids

        grids, notes = workbook_grids(data, hints.sheet)
    else:
        text = decode(data)
        if not text.strip():
            raise Unreadable("There is nothing in it. Check that this is the right file, or save it again.")
        if path.suffix.lower() == ".toml" or _SESSION.search(text.replace("\r", "\n"), 0, 100_000):
            return Contents([session_game(data, path)], "a session file")
        if _REPORT.search(text, 0, 100_000):
            raise Unreadable(
                "This is JSON, a web page or a summary for reading, which cannot be imported. Use a spreadsheet, "
                "or, for a game kept by hearts, its session file or hearts export --format csv."
            )
        grids, notes = [text_grid(text)], ["Only a workbook has sheets, so --sheet was not used."] * bool(hints.sheet)
    exports = [exported_games(grid) for grid in grids]
    if any(exports):
        notes += [
            f"Left out the sheet {g.name}; --sheet reads it." for g, e in zip(grids, exports, strict=True) if not e
        ]
        return Contents([game for games in exports for game in games or ()], "a hearts export", notes)
    return _sheets(grids, path, blank, hints, notes)


def _sheets(grids: Sequence[Grid], path: Path, blank: Session, hints: Hints, notes: list[str]) -> Contents:
    drafts, layouts, more = survey(grids, blank.rules, hints)
    written = [_date_text(draft) for draft in drafts]
    order = hints.dates or date_order(row.date for draft in drafts for row in draft.rows) or date_order(written)
    dates = [read_date(text, order) for text in written]
    stem = printable(path.stem)[:_LONGEST_NAME]
    games = []
    for count, (draft, date) in enumerate(zip(drafts, dates, strict=True), 1):
        name = _own_name(draft) or (f"{stem} {count}" if len(drafts) > 1 else stem)
        games.append(built(draft, blank._replace(name=name, date=date or blank.date), hints))
    unread = [text for text, date in zip(written, dates, strict=True) if text and not date and not blank.date]
    if unread and date_readings(unread[0]):
        more.append(f"{quoted(unread[0])} could be either way round, so no date is kept. Give --dates dmy or mdy.")
    elif unread:
        more.append(f"{quoted(unread[0])} is not a whole date, so none is kept. --date gives one.")
    marked = any(draft.title or draft.hands[0].game or draft.hands[0].date or draft.running for draft in drafts)
    if len(games) > 1 and not (hints.split or marked or any(found.game.over for found in games)):
        more.append("None of these games is finished. If they are all one game, give --split never.")
    advice = _better_rules(drafts, games, blank) if any(found.faults for found in games) else ""
    return Contents(games, "; ".join(layouts), [*notes, *more], advice)


def _date_text(draft: Draft) -> str:
    """From the date column, else from the game's own label, its title or its worksheet's name."""
    first = draft.hands[0]
    elsewhere = (text for text in (first.game, draft.title, first.place.sheet) if number(text) is None)
    return next((row.date for row in draft.rows if row.date), "") or next(filter(date_readings, elsewhere), "")


def _own_name(draft: Draft) -> str:
    name = draft.hands[0].game
    return name[:_LONGEST_NAME] if ordinal(name) is None else ""


def _better_rules(drafts: Sequence[Draft], games: Sequence[Found], blank: Session) -> str:
    """Other rules under which far more of the hands are possible."""
    hands = [row.values for draft in drafts for row in draft.hands][:_TRIAL_HANDS]
    wrong = sum(not is_hand(blank.rules, values) for values in hands)
    misses = {flag: sum(not is_hand(rules, values) for values in hands) for flag, rules in _alternatives(blank)}
    fewest = min(misses.values())
    if wrong and (not fewest or (2 * wrong > len(hands) and 2 * fewest < wrong)):
        flags = [flag for flag, missed in misses.items() if missed == fewest]
        flags = flags[:1] if flags[0].startswith("--set") else flags[:3]
        return f"{'More of the' if fewest else 'These'} hands are possible with {listed(flags, 'or')}."
    if 2 * sum(len(found.faults) for found in games) > sum(len(draft.hands) for draft in drafts) > 2:
        return "So many are wrong that the rules or the layout may be: see --rules, --set, --layout and --columns."
    return ""


def _alternatives(blank: Session) -> Iterator[tuple[str, Rules]]:
    yield "--set moon=choose", replace(blank.rules, moon=Moon.CHOOSE)
    for ruleset in all_rulesets()[0]:
        with suppress(HeartsError):
            yield f"--rules {ruleset.name}", layered(STANDARD, ruleset.table)
