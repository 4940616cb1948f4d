"""A file of any kind that import reads, to the games in it."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from hearts_cli.errors import HeartsError, Impossible, NotFound, Unreadable, quoted
from hearts_cli.game.session import Session
from hearts_cli.names import fold
from hearts_cli.prose import counted, listed, printable
from hearts_cli.rules.moon import Moon
from hearts_cli.rules.record import STANDARD, Rules, layered
from hearts_cli.rules.rulesets import all_rulesets
from hearts_cli.sheets.blocks import blocks
from hearts_cli.sheets.cells import number, ordinal, points
from hearts_cli.sheets.dates import date_order, date_readings, read_date
from hearts_cli.sheets.drafts import drafts
from hearts_cli.sheets.exported import exported_games, session_game
from hearts_cli.sheets.grid import Grid
from hearts_cli.sheets.headings import heads_totals
from hearts_cli.sheets.hints import FINALS, HANDS, TOTALS, Hints
from hearts_cli.sheets.judging import Found, Slip, at_full_length
from hearts_cli.sheets.layouts import Layout, check_explained, fit, layouts
from hearts_cli.sheets.possible import hand_worth, seats_for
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
_LONGEST_NAME = 60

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
    # A table whose own rows hardly show what its numbers are goes with the rest of the file.
    usual = Counter(each.fit.numbers for each in read if each.fit.sure and each.fit.numbers != FINALS).most_common(1)
    summaries = [each for each in read if _is_summary(each)] if usual or not all(map(_is_summary, read)) else []
    parted: list[tuple[tuple[int, int], Draft]] = []
    said: dict[str, None] = {}
    for layout in (each for each in read if not (summaries and _is_summary(each))):
        numbers = usual[0][0] if usual and not layout.fit.sure else layout.fit.numbers
        check_explained(layout._replace(fit=layout.fit._replace(rival="")) if usual and not layout.fit.sure else layout)
        said[f"{_NUMBERS[numbers]}, {layout.shape}"] = None
        grid = layout.block.grid
        for draft in (draft for scores in layout.scores for draft in drafts(scores, numbers, blank, hints)):
            top = 0 if grid.sideways or len(layout.scores) > 1 else draft.rows[0].where.numbers[0]
            parted.append((([each.name for each in grids].index(grid.name), top), draft))
    ordered = [draft for _, draft in sorted(parted, key=lambda pair: pair[0])]
    if not ordered:
        raise _no_scores()
    games = _without_repeats([(draft, _game(draft, blank, hints)) for draft in progress(ordered)], notes)
    found = _dated_and_named(games, stem, blank, hints, notes)
    for summary in summaries:
        found[-1] = _against_summary(found, summary, notes)
    wrong = sum(len(each.slips) for each in found)
    advice = _better_rules(read, blank.rules, hints) if wrong else ""
    if not advice and 2 * wrong > sum(len(draft.hands) for draft in ordered) > 2:
        advice = "So many are wrong that the rules or the layout may be: see --rules, --set, --layout and --columns."
    return Source(found, "; ".join(said), list(dict.fromkeys(notes)), advice)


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
                tables = [each for each in layouts(block, rules, hints) if each.fit.rows]
            except NotFound as error:  # --columns need not fit every table in the file.
                tables = []
                missing.append(error)
            read += tables
            notes += [f"Left out {block}: no table of scores there."] if not tables else []
            if block.remarks:
                notes.append(f"Left out {grid.where(*(line.number for line in block.remarks[:10]))}: text, not scores.")
    if not read:
        raise missing[0] if missing else _no_scores()
    players = {
        fold(name)
        for each in read
        if each.fit.possible
        for scores in each.scores
        if scores.named
        for name in scores.names
    }
    games = [_is_game(each, players, rules) for each in read]
    for layout, game in zip(read, games, strict=True):
        if not game and any(games):
            notes.append(f"Left out {layout.block}: no table of scores there.")
        elif layout.left_out:
            kind, flag = ("row", "--players") if layout.block.grid.sideways else ("column", "--columns")
            notes.append(f"Left out the numbers in {kind} {listed(layout.left_out)}; {flag} says which to read.")
    return [layout for layout, game in zip(read, games, strict=True) if game or not any(games)]


def _is_game(layout: Layout, players: set[str], rules: Rules) -> bool:
    """With no possible hand, it is a game gone wrong if it has the same players, or rows of about a hand's worth."""
    scores = layout.scores[0]
    sums = [sum(map(points, row.scores.values())) for row in scores.hands[:20]]
    near = 2 * sum(2 * abs(each - hand_worth(rules)) <= abs(hand_worth(rules)) for each in sums[:1] + sums) > len(sums)
    known = 2 * len(players.intersection(map(fold, scores.names))) >= len(scores.names)
    listing = len(scores.rows) == 1 and layout.shape.startswith("a row per player per") and layout.fit.numbers != FINALS
    seated = seats_for(rules, len(scores.names)) is not None
    return layout.fit.possible > 0 or (
        seated and (near or known or layout.fit.numbers == FINALS) and not listing and any(sums)
    )


def _is_summary(layout: Layout) -> bool:
    """Whether this is one row of totals under names of its own, which may only repeat what the games make."""
    headed = all(map(heads_totals, filter(None, layout.block.headings))) and bool(layout.block.headings)
    one_row = len(layout.scores) == 1 == layout.fit.rows and layout.scores[0].named
    sums = (
        layout.fit.numbers == FINALS
        or headed
        or (not layout.fit.possible and layout.shape.startswith("a row per player per"))
    )
    return one_row and sums


def _against_summary(found: Sequence[Found], summary: Layout, notes: list[str]) -> Found:
    """The last game, with a slip if a table of totals is nearly its own, or the whole file's, but not quite."""
    row = summary.scores[0].hands[0]
    claims = {fold(name): points(each) for name, each in row.scores.items()}
    each_game = [{fold(side): total for side, total in each.game.position.totals.items()} for each in found]
    season = {name: sum(totals.get(name, 0) for totals in each_game) for name in claims}
    agreed = max(len(claims.items() & totals.items()) for totals in (season, *each_game))
    if agreed < len(claims) and (2 * agreed >= len(claims) or any(map(heads_totals, summary.block.headings))):
        slip = Slip(None, row.where, Impossible.kind, "These totals are not what the hands make. Look for a slip.")
        return found[-1]._replace(slips=(*found[-1].slips, slip))
    if agreed < len(claims):
        notes.append(f"Left out {summary.block}: totals that are no game's here.")
    return found[-1]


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


def _without_repeats(games: list[tuple[Draft, Found]], notes: list[str]) -> list[tuple[Draft, Found]]:
    """A file may hold a game twice: as points, and again as running totals or final scores. The two must agree."""

    def keys(found: Found, numbers: str) -> Iterator[object]:
        game = found.game
        if numbers != TOTALS:
            yield frozenset(game.position.totals.items())
        if len(rows := game.rows) > 1:
            yield game.session.players, len(rows), rows[0].verdict.scores, rows[len(rows) // 2 - 1].verdict.scores

    fuller: dict[object, tuple[str, Found]] = {}
    for draft, found in sorted(games, key=lambda pair: pair[0].numbers == HANDS):
        fuller |= dict.fromkeys(keys(found, HANDS) if draft.numbers != FINALS else (), (draft.numbers, found))
    kept = []
    for draft, found in games:
        numbers, other = next(
            (fuller[key] for key in keys(found, draft.numbers) if key in fuller), (draft.numbers, found)
        )
        if numbers == draft.numbers or draft.numbers == HANDS:
            kept.append((draft, found))
        elif found.game.totals == other.game.totals or draft.numbers == FINALS:
            notes.append(f"Left out the totals from {draft.hands[0].where}: the same game is there hand by hand.")
        else:
            problem = f"The running totals from {draft.hands[0].where} are not what the same game's points make."
            raise Impossible(problem, remedy="Correct one of them, or read one alone with --columns or --sheet.")
    return kept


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
    """From the date column, else from the game's own label, its title or its worksheet's name."""
    first = draft.hands[0]
    elsewhere = (text for text in (first.game, draft.rows[0].title or "", first.where.sheet) if number(text) is None)
    return first.date or next(filter(date_readings, elsewhere), "")


def _better_rules(read: Sequence[Layout], rules: Rules, hints: Hints) -> str:
    """Other rules under which far more of the rows are possible."""
    scores = [each._replace(rows=each.rows[:40]) for layout in read[:5] for each in layout.scores[:5]]
    others = {"--set moon=choose": replace(rules, moon=Moon.CHOOSE)}
    for ruleset in all_rulesets()[0]:
        with suppress(HeartsError):
            others[f"--rules {ruleset.name}"] = layered(STANDARD, ruleset.table)
    now = fit(scores, rules, hints)
    fits = {flag: fit(scores, other, hints) for flag, other in others.items()}
    misses = {flag: each.rows - each.possible for flag, each in fits.items() if each.numbers != FINALS}
    wrong, fewest = now.rows - now.possible, min(misses.values(), default=now.rows)
    if now.numbers == FINALS or not wrong or (fewest and not (2 * wrong > now.rows and 2 * fewest < wrong)):
        return ""
    flags = [flag for flag, missed in misses.items() if missed == fewest]
    flags = flags[:1] if flags[0].startswith("--set") else flags[:3]
    return f"{'More of the' if fewest else 'These'} hands are possible with {listed(flags, 'or')}."
