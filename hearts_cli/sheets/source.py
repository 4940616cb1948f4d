"""A file of any kind that import reads, to the games in it."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import compress, islice
from pathlib import Path
from typing import NamedTuple

from hearts_cli.errors import Ambiguous, HeartsError, NotFound, Unreadable, quoted
from hearts_cli.game.session import Session
from hearts_cli.names import fold
from hearts_cli.prose import counted, listed, printable
from hearts_cli.rules.moon import Moon
from hearts_cli.rules.record import STANDARD, Rules, layered
from hearts_cli.rules.rulesets import all_rulesets
from hearts_cli.sheets.blocks import blocks
from hearts_cli.sheets.cells import number, ordinal
from hearts_cli.sheets.dates import date_order, date_readings, read_date
from hearts_cli.sheets.drafts import drafts
from hearts_cli.sheets.exported import exported_games, session_game
from hearts_cli.sheets.fit import Fit
from hearts_cli.sheets.grid import Grid, column_letters
from hearts_cli.sheets.headings import heads_totals
from hearts_cli.sheets.hints import FINALS, HANDS, TOTALS, Hints
from hearts_cli.sheets.judging import Found, at_full_length
from hearts_cli.sheets.layouts import Layout, Shapes
from hearts_cli.sheets.possible import about_a_hand, is_hand, seats_for
from hearts_cli.sheets.repeats import agreement, disagreement, without_repeats
from hearts_cli.sheets.seating import Draft
from hearts_cli.sheets.sessions import played
from hearts_cli.sheets.text import decoded, text_grid
from hearts_cli.sheets.workbook import WORKBOOKS, workbook_grids

_SESSION = re.compile(
    r"(?:^|\r)[ \t]*(?:format[ \t]*=[ \t]*[0-9]|players[ \t]*=[ \t]*\[)", re.IGNORECASE | re.MULTILINE
)
_REPORT = re.compile(
    r"""\A\W?\s*(?: (?:\[\s*)?\{\s*" | <(?:!doctype|html|\?xml|table)\b | %PDF
    | (?:\#\ )?Hearts:\ .*\s+.*\ ·\ .*\bhands?\b )    # the title and byline of our text and Markdown""",
    re.VERBOSE | re.IGNORECASE,
)
_NUMBERS = {HANDS: "points per hand", TOTALS: "running totals", FINALS: "final scores"}
_LONGEST_NAME, _ADVISED_ON = 60, 100

Progress = Callable[[Sequence[Draft]], Iterable[Draft]]


class Source(NamedTuple):
    """`layout` says how the file was read, `notes` what else was decided, and `advice` which rules would fit."""

    games: list[Found]
    layout: str
    notes: Sequence[str] = ()
    advice: str = ""


def read_source(data: bytes, path: Path, blank: Session, hints: Hints, progress: Progress = iter) -> Source:
    """`blank` has the rules, and any date and tags, for games that come without their own."""
    if path.suffix.lower() == ".toml":
        return Source([session_game(data, path)], "a session file")
    if data.startswith(WORKBOOKS):
        grids, notes = workbook_grids(data, hints.sheet)
    else:
        text, encoding = decoded(data, hints.encoding)
        if not text.strip():
            raise Unreadable("There is nothing in it. Check that this is the right file, or save it again.")
        if _SESSION.search(text, 0, 100_000):
            return Source([session_game(data, path)], "a session file")
        if _REPORT.search(text, 0, 100_000):
            remedy = "Use a spreadsheet, or, for a game kept by hearts, its session file or hearts export --format csv."
            raise Unreadable("This is JSON, a web page or a summary for reading, not a score sheet.", remedy=remedy)
        grids, notes = (
            [text_grid(text)],
            ["Only a workbook has sheets, so --sheet was not used."] if hints.sheet else [],
        )
        if not (hints.encoding or text.isascii() or encoding.lower().startswith("utf")):
            notes.append(f"The text was taken to be {encoding}. If a name looks wrong, give --encoding.")
    exports = {grid.name: exported_games(grid) for grid in grids}
    if any(exports.values()):
        notes += [f"Left out the sheet {name}; --sheet reads it." for name, games in exports.items() if not games]
        return Source([game for games in exports.values() for game in games], "a hearts export", notes)
    return _from_sheets(grids, printable(path.stem)[:_LONGEST_NAME], blank, hints, notes, progress)


def _from_sheets(
    grids: Sequence[Grid], stem: str, blank: Session, hints: Hints, notes: list[str], progress: Progress
) -> Source:
    read = _layouts(grids, blank.rules, hints, notes)
    standings = [each for each in read if _could_be_standings(each)]
    standings = standings if len(standings) < len(read) else []
    tables = [each for each in read if not (standings and _could_be_standings(each))]
    # A table whose own rows hardly show what its numbers are goes with the rest of the file.
    usual = Counter(each.fit.numbers for each in tables if each.fit.sure and each.fit.numbers != FINALS).most_common(1)
    tables = [each._replace(fit=Fit(usual[0][0], 0, 0)) if usual and not each.fit.sure else each for each in tables]
    for layout in tables:
        notes += _left_out(layout)
    parted = [draft for each in tables for draft in _drafts(each, blank, hints)]
    games = without_repeats([(draft, _game(draft, blank, hints)) for draft in progress(parted)], notes)
    if not games:
        raise _no_scores()
    others = [found for _, found in games]
    for layout in standings:
        row, totals = layout.scores[0].hands[0], all(map(heads_totals, layout.scores[0].headings))
        share = agreement(row, others)
        if share < 0.5 and not totals and layout.fit.numbers == FINALS and layout.scores[0].upright:
            games += [(draft, _game(draft, blank, hints)) for draft in _drafts(layout, blank, hints)]
        elif 0.5 <= share < 1 or (totals and share < 1):
            games[-1] = games[-1][0], games[-1][1]._replace(slips=(*games[-1][1].slips, disagreement(row)))
        elif share < 1:
            notes.append(f"Left out {layout.block}: totals that are no game's here.")
    sheets = [grid.name for grid in grids]
    games.sort(key=lambda game: (sheets.index(game[0].rows[0].where.sheet), game[0].top))
    found = _dated_and_named(games, stem, blank, hints, notes)
    said = dict.fromkeys(f"{_NUMBERS[each.fit.numbers]}, {each.shape}" for each in tables)
    return Source(found, "; ".join(said), list(dict.fromkeys(notes)), _advice(found, blank.rules))


def _drafts(layout: Layout, blank: Session, hints: Hints) -> Iterator[Draft]:
    if layout.fit.tied:
        problem = f"The scores in {layout.block} are possible in two ways."
        raise Ambiguous(f"{problem} Say which: --layout {HANDS}, or --layout {TOTALS}.")
    for scores in layout.scores:
        for draft in drafts(scores, layout.fit.numbers, blank, hints):
            yield draft._replace(top=layout.block.grid.top or draft.rows[0].where.numbers[0])


def _left_out(layout: Layout) -> list[str]:
    """A note for numbers under a heading that is no player's. Numbers under none are refused."""
    block = layout.block
    kind, flag = ("row", "--players") if block.grid.sideways else ("column", "--columns")
    if bare := [column_letters(block.grid.left + column) for column in layout.left_out if not block.heading(column)]:
        what = "a row with no name" if block.grid.sideways else f"no heading over the numbers in column {listed(bare)}"
        raise Ambiguous(f"The table in {block} has {what}. Name it, or say which are the players' with {flag}.")
    headings = listed(map(block.heading, layout.left_out))
    return [f"Left out the numbers in {kind} {headings}; {flag} says which to read."] if layout.left_out else []


def _no_scores() -> Unreadable:
    return Unreadable(
        "No table of scores was found. A sheet needs a column of numbers for each player, a row of them for each "
        "player, or a row per player per hand.",
        remedy="If the scores are there, say where: --columns B,C,D,E, or --sheet NAME in a workbook.",
    )


def _layouts(grids: Sequence[Grid], rules: Rules, hints: Hints, notes: list[str]) -> list[Layout]:
    """The tables that hold games. Whatever else has numbers in it is named in the notes."""
    read: list[Layout] = []
    missing = []
    for grid in grids:
        found = blocks(grid)
        notes += [f"Left out the sheet {grid.name}: no scores there."] if not found else []
        for block in found:
            try:
                tables = [each for each in Shapes(block, rules, hints).chosen() if each.fit.rows]
            except NotFound as error:  # --columns need not fit every table in the file.
                tables = []
                missing.append(error)
            read += tables
            notes += [f"Left out {block}: no table of scores there."] if not tables else []
            if block.remarks:
                notes.append(f"Left out {grid.where(*(line.number for line in block.remarks[:10]))}: text, not scores.")
    if not read:
        raise missing[0] if missing else _no_scores()
    sound = [each for each in read if each.fit.possible]
    players = {fold(name) for each in sound for scores in each.scores if scores.named for name in scores.names}
    sheets = {each.block.grid.name for each in sound}
    games = [bool(each.fit.possible) or _gone_wrong(each, players, sheets, rules) for each in read]
    games = games if any(games) else [True] * len(read)
    notes += [
        f"Left out {each.block}: no table of scores there." for each, game in zip(read, games, strict=True) if not game
    ]
    return list(compress(read, games))


def _gone_wrong(layout: Layout, players: set[str], sheets: set[str], rules: Rules) -> bool:
    """Whether a table with no possible row is scores all the same, to judge by the other tables and its own sums."""
    scores, first = layout.scores[0], layout.scores[0].hands[0]
    known = 2 * len(players.intersection(map(fold, scores.names))) >= len(scores.names)
    if seats_for(rules, len(first.scores)) is None and not known:
        return False
    beside_games = scores.upright and layout.block.grid.name in sheets
    ruled = scores.upright or first.hand is not None or layout.fit.rows == 1
    return about_a_hand(rules, first.of(scores.names)) or beside_games or (known and ruled)


def _could_be_standings(layout: Layout) -> bool:
    """Whether this is one undated row under names of its own, which may only repeat what the games make."""
    scores = layout.scores[0]
    if not (len(layout.scores) == 1 == layout.fit.rows and scores.named and scores.hands[0].hand is None):
        return False
    headed = all(map(heads_totals, scores.headings))
    no_hand = layout.fit.numbers == FINALS or not (layout.fit.possible or scores.upright)
    return headed or (
        no_hand and not layout.block.titles.get(layout.block.lines[0].number) and not scores.hands[0].date
    )


def _game(draft: Draft, blank: Session, hints: Hints) -> Found:
    found = played(draft, blank, hints)
    game, rules = found.game, at_full_length(found.game).rules
    if rules != blank.rules:
        found = played(draft, blank._replace(rules=rules), hints)
        note = f"It would have ended at hand {game.hand_count}, so it is kept as a game of {rules.hands} hands."
        note += " If it is several games, give --split end." if draft.numbers == HANDS else ""
    elif game.unscored:
        note = f"The moon in hand {game.hand_count} won it; {counted(len(game.unscored), 'hand')} came after."
    else:
        return found
    return found._replace(notes=(note, *found.notes))


def _dated_and_named(
    games: Sequence[tuple[Draft, Found]], stem: str, blank: Session, hints: Hints, notes: list[str]
) -> list[Found]:
    written = [_date_text(draft) for draft, _ in games]
    order = hints.dates or date_order([*written, *(row.date for draft, _ in games for row in draft.rows)])
    named = []
    for count, ((draft, found), text) in enumerate(zip(games, written, strict=True), 1):
        own = draft.hands[0].game
        name = own[:_LONGEST_NAME] if own and ordinal(own) is None and "table" not in own else ""
        name = name or (f"{stem} {count}" if len(games) > 1 else stem)
        session = found.game.session._replace(name=name, date=read_date(text, order) or blank.date)
        named.append(found._replace(game=found.game._replace(session=session)))
    unread = [text for text, found in zip(written, named, strict=True) if text and not found.game.session.date]
    if unread and date_readings(unread[0]):
        notes.append(f"{quoted(unread[0])} could be either way round, so no date is kept. Give --dates dmy or mdy.")
    elif unread:
        notes.append(f"{quoted(unread[0])} is not a whole date, so none is kept. --date gives one.")
    return named


def _date_text(draft: Draft) -> str:
    """From the date column or a title, else from the game's own label or its worksheet's name."""
    first = draft.hands[0]
    elsewhere = (text for text in (first.game, first.where.sheet) if number(text) is None)
    return first.date or next(filter(date_readings, elsewhere), "")


def _advice(games: Sequence[Found], rules: Rules) -> str:
    """Other rules under which far more of the hands are possible."""
    rows = list(islice((row for found in games for row in found.game.rows), _ADVISED_ON))
    wrong = [row.verdict.scores for row in rows if row.hand.forced]
    if not wrong:
        finals = [found for found in games if not found.game.rows]
        mostly = 2 * sum(bool(found.slips) for found in finals) > len(finals) > 1
        return "If they were played under other rules, give --rules or --set." if mostly else ""
    others = {"--set moon=choose": replace(rules, moon=Moon.CHOOSE)}
    for ruleset in all_rulesets()[0]:
        with suppress(HeartsError):
            others[f"--rules {ruleset.name}"] = layered(STANDARD, ruleset.table)
    mostly = 2 * len(wrong) > len(rows)
    misses = {
        flag: sum(not is_hand(other, row.verdict.scores) for row in rows)
        for flag, other in others.items()
        if other != rules and any(is_hand(other, scores) for scores in wrong[:3])
    }
    fewest = min(misses.values(), default=len(rows))
    if fewest and not (mostly and 2 * fewest < len(wrong)):
        general = "So many are wrong that the rules or the layout may be: see --rules, --layout finals and --columns."
        return general if mostly and len(rows) > 1 else ""
    flags = [flag for flag, missed in misses.items() if missed == fewest]
    flags = flags[:1] if flags[0].startswith("--set") else flags[:3]
    return f"{'More of the' if fewest else 'These'} hands are possible with {listed(flags, 'or')}."
