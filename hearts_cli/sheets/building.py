"""A draft from a sheet, made into a game."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from hearts_cli.cards import parse_cards, shown
from hearts_cli.errors import MAX_HANDS, MAX_TEXT, BadRules, HeartsError
from hearts_cli.game.changes import Adjust, Change
from hearts_cli.game.replay import replay
from hearts_cli.game.session import Session
from hearts_cli.names import fold, valid_names
from hearts_cli.prose import counted, listed
from hearts_cli.rules.record import Rules
from hearts_cli.rules.table import Table, numbered, seat
from hearts_cli.scoring.hand import Hand
from hearts_cli.scoring.totals import Standing
from hearts_cli.sheets.attendance import attendance, comings_and_goings, move_sentence, widened
from hearts_cli.sheets.cells import is_nothing
from hearts_cli.sheets.headings import START, TOTAL
from hearts_cli.sheets.hints import PAID, Hints
from hearts_cli.sheets.judging import Fault, Found, Judged, by_side, judged
from hearts_cli.sheets.plausible import seats_for
from hearts_cli.sheets.splitting import Draft, too_long
from hearts_cli.sheets.tables import Written, added, check_scores

_PARTNERS = re.compile(r"\s*[&/+,]\s*|\s+and\s+")


def built(draft: Draft, blank: Session, hints: Hints) -> Found:
    """`blank` has the rules, name, date and tags."""
    draft = _in_seat_order(draft, hints.players)
    hands = draft.hands
    if len(hands) > MAX_HANDS:
        raise too_long(hands[MAX_HANDS])
    table = _table(draft, blank.rules, hints)
    found = _played(draft, blank._replace(players=table.players), table, hints)
    notes = list(_remarks(draft, hints))
    if _ran_on(found):
        ended = found.game.hand_count
        longer = blank._replace(players=table.players, rules=replace(blank.rules, hands=len(hands)))
        found = _played(draft, longer, table, hints)
        notes.append(
            f"It would have ended at hand {ended}, so it is kept as a game of {len(hands)} hands."
            + " If it is several games, give --split end." * (not draft.running)
        )
    return found._replace(notes=(*notes, *found.notes))


def _in_seat_order(draft: Draft, players: Sequence[str]) -> Draft:
    """A name given with --players stays with its own scores; new names take the other columns in turn."""
    if len(players) != len(draft.names):
        return draft
    known = {fold(name): column for column, name in enumerate(draft.names)}
    own = [known.pop(fold(name), None) for name in players]
    spare = (column for column in range(len(players)) if column not in own)
    order = [next(spare) if column is None else column for column in own]
    rows = [row._replace(values=tuple(row.values[column] for column in order)) for row in draft.rows]
    return draft._replace(names=tuple(draft.names[column] for column in order), rows=rows)


def _ran_on(found: Found) -> bool:
    end = found.game.position.ending
    return bool(found.game.unscored and end and end.reason != "moon")


def _table(draft: Draft, rules: Rules, hints: Hints) -> Table:
    columns, where = len(draft.names), f"The table at {draft.rows[0].place}"
    size = seats_for(rules, columns) or columns
    names: Sequence[str] = [name or unnamed for name, unnamed in zip(draft.names, numbered(columns), strict=True)]
    if size > columns:
        pairs = [_PARTNERS.split(name) for name in names]
        pairs = [
            pair if len(pair) == 2 else [f"{name} 1", f"{name} 2"] for name, pair in zip(names, pairs, strict=True)
        ]
        names = [pair[partner] for partner in (0, 1) for pair in pairs]
    try:
        if hints.players and len(hints.players) != size:
            raise BadRules(f"It has scores for {size}, but --players names {len(hints.players)}.")
        return seat(rules, valid_names(hints.players or names))
    except HeartsError as error:
        teams = " For a column per team, give --rules partnership." * (columns == 2)
        remedy = f"--columns says which columns are the players', and --players names them.{teams}"
        raise type(error)(f"{where} ({listed(names[:12])}) cannot be seated. {error}", remedy) from None


def _played(draft: Draft, session: Session, table: Table, hints: Hints) -> Found:
    rules = session.rules
    written = (0,) * len(table.sides)
    standing = Standing(written)
    hands: list[Hand] = []
    faults: list[Fault] = []
    changes: list[Change] = []
    notes: list[str] = []
    present = [] if hints.players else attendance(draft.hands, rules)
    if shifts := len(set(present)) > 1:
        session = session._replace(players=tuple(table.players[column] for column in present[0]))
    # A latecomer starts on the highest score, unless the sheet has totals of its own.
    from_zero = draft.running or any(row.label == TOTAL for row in draft.rows)
    for row in draft.rows:
        columns = present[len(hands)] if shifts and not row.label else None
        if columns and hands and columns != present[len(hands) - 1]:
            standing, moves = comings_and_goings(table, standing, present[len(hands) - 1], columns, from_zero)
            changes += moves
            notes += map(move_sentence, moves)
        try:
            check_scores(row.values)
            moon = PAID if draft.running else hints.moon
            result = None if row.label else _hand(row, rules, table, standing, moon, columns)
        except HeartsError as error:
            raise type(error)(f"In {row.place}: {error}") from None
        points = by_side(table, row.values)
        if row.label == TOTAL:
            if differences := _differences(row, table, standing.totals):
                said = f"The totals row has {differences}."
                if not _differences(row, table, written) or any(fault.hand for fault in faults):
                    notes.append(said)
                else:
                    faults.append(Fault(None, row.place, "impossible", f"{said} Look for a slip or a missing hand."))
            continue
        written = added(written, points)
        if result:
            hands.append(result.hand)
            standing = result.verdict.standing
            faults += [result.fault] if result.fault else []
            notes += _hand_notes(row, result, table, columns)
        elif any(points):
            standing = standing._replace(totals=added(standing.totals, points))
            if row.label == START and not hands:
                totals = tuple(standing.totals[column] for column in present[0]) if shifts else standing.totals
                session = session._replace(totals=totals)
            else:
                moved = tuple(pair for pair in zip(table.sides, points, strict=True) if pair[1])
                changes.append(Adjust(len(hands), moved, row.note[:MAX_TEXT]))
            notes.append(f"Read {row.place} as {'starting totals' if row.label == START else 'an adjustment'}.")
    game = replay(session._replace(hands=tuple(hands), changes=tuple(changes)))
    if game.unscored:
        notes.append(f"The moon in hand {game.hand_count} won it; {counted(len(game.unscored), 'hand')} came after.")
    return Found(game, tuple(faults), tuple(notes))


def _hand(
    row: Written, rules: Rules, table: Table, standing: Standing, moon: str | None, columns: Sequence[int] | None
) -> Judged:
    """With `columns`, only they played it; the verdict still has a place for every column."""
    charged = parse_cards(row.charged) if rules.chargeable and not is_nothing(row.charged) else ()
    blank = Hand(charged=charged, note=row.note[:MAX_TEXT])
    if columns is None:
        return judged(rules, table, standing, blank, row.values, row.place, moon)
    smaller = seat(rules, tuple(table.players[column] for column in columns))
    before = standing._replace(totals=tuple(standing.totals[column] for column in columns))
    result = judged(rules, smaller, before, blank, [row.values[column] for column in columns], row.place, moon)
    return result._replace(verdict=widened(result.verdict, standing, columns))


def _differences(row: Written, table: Table, totals: Sequence[int]) -> str:
    """Where a totals row departs from these totals. A cell left empty claims nothing."""
    claimed = by_side(table, row.values)
    return listed(
        f"{name} on {claimed[side]} where the hands make {totals[side]}"
        for side, name in enumerate(table.sides)
        if claimed[side] != totals[side] and any(each is not None for each in row.values[side :: len(totals)])
    )


def _hand_notes(row: Written, result: Judged, table: Table, columns: Sequence[int] | None) -> Iterator[str]:
    verdict, where = result.verdict, f"Hand {result.verdict.standing.hands} ({row.place})"
    if verdict.shooter is not None and verdict.scores != by_side(table, row.values):
        scores = " ".join(map(str, verdict.scores))
        shooter = table.sides[columns[verdict.shooter] if columns else verdict.shooter]
        yield f"{where} is a moon by {shooter}, so it scores {scores}."
    if result.hand.charged and is_nothing(row.charged):
        yield f"{where} is possible only with a charge; it is kept with {shown(result.hand.charged)} charged."


def _remarks(draft: Draft, hints: Hints) -> Iterator[str]:
    if absent := [name for name in draft.absent if name]:
        yield f"Left out {listed(absent)}, with no scores; --players says who played."
    if not any(draft.names) and not hints.players:
        yield "The sheet names nobody; --players gives the names."
    elif hints.players and all(draft.names) and set(map(fold, draft.names)) != set(map(fold, hints.players)):
        yield f"{listed(draft.names)} on the sheet are {listed(hints.players)} here."
    steps = list(pairwise(draft.hands))
    gaps = [row for _, row in steps if row.after_gap and row.hand is None]
    if gaps and not draft.running and not hints.split:
        yield f"The game carries on past the gap before {gaps[0].place}; --split blank starts a new one at each gap."
    for before, row in steps:
        if before.hand is not None and row.hand is not None and not row.follows(before):
            yield f"The hand numbers go from {before.hand} to {row.hand} at {row.place}."
            break
