"""Who was at the table for each hand of a game: what the blanks mean, and what the players are called."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from hearts_cli.errors import Ambiguous, BadRules, HeartsError
from hearts_cli.names import fold, valid_names
from hearts_cli.prose import listed
from hearts_cli.rules.record import Rules
from hearts_cli.rules.table import Table, seat
from hearts_cli.sheets.headings import START, TOTAL
from hearts_cli.sheets.hints import AWAY, FINALS, TOTALS, ZEROS, Hints
from hearts_cli.sheets.possible import is_hand, seats_for
from hearts_cli.sheets.scores import Scores, Written

_PARTNERS = re.compile(r"\s*[&/+,]\s*|\s+and\s+")
_USUAL_TABLE = 4
# How many hands someone might go without a point: at any table, and at a table of four.
_CLEAN_RUN, _LONG_CLEAN_RUN = 3, 8


class Draft(NamedTuple):
    """One game's rows, out of the `scores` of a whole block. `numbers` is HANDS, TOTALS or FINALS."""

    scores: Scores
    rows: Sequence[Written]
    numbers: str

    @property
    def hands(self) -> list[Written]:
        return [row for row in self.rows if not row.label]


class Seating(NamedTuple):
    """`owners` has the player or team of each column, in seat order, and `away` the columns that miss each hand.

    They sit that hand out if they take `turns`; otherwise they have yet to come, or have gone home.
    """

    owners: dict[str, str]
    players: tuple[str, ...]
    away: list[tuple[str, ...]]
    turns: bool
    notes: list[str]


def seating(draft: Draft, rules: Rules, hints: Hints) -> Seating:
    columns, notes = _playing(draft, rules, hints), []
    if draft.numbers != FINALS and 0 < len(draft.scores.names) - len(columns) <= _USUAL_TABLE:
        absent = listed(name for name in draft.scores.names if name not in columns)
        notes.append(f"Left out {absent}, with no scores; --players says who played.")
    # A name given with --players stays with its own scores; new names take the other columns in turn.
    if len(hints.players) == len(columns):
        own = {fold(column): column for column in columns}
        spare = (column for column in list(columns) if fold(column) not in map(fold, hints.players))
        columns = [own.get(fold(name)) or next(spare, "") for name in hints.players]
    if not (draft.scores.named or hints.players):
        notes.append("The sheet names nobody; --players gives the names.")
    elif draft.scores.named and hints.players and list(map(fold, columns)) != list(map(fold, hints.players)):
        notes.append(f"{listed(columns)} on the sheet are {listed(hints.players)} here.")
    away, turns = _away(draft, columns, rules, hints)
    table = _table(draft, columns, rules, hints, 0 if turns else min(map(len, away)))
    owners = table.players if len(table.players) == len(columns) else table.sides
    return Seating(dict(zip(columns, owners, strict=True)), table.players, away, turns, notes)


def _table(draft: Draft, columns: Sequence[str], rules: Rules, hints: Hints, never_together: int) -> Table:
    size, names = seats_for(rules, len(columns)) or len(columns), list(columns)
    if size > len(columns):
        pairs = [pair if len(pair := _PARTNERS.split(name)) == 2 else [f"{name} 1", f"{name} 2"] for name in columns]
        names = [pair[partner] for partner in (0, 1) for pair in pairs]
    try:
        if hints.players and len(hints.players) != size:
            raise BadRules(f"It has scores for {size}, but --players names {len(hints.players)}.")
        players = valid_names(hints.players or names)
        return Table(players, players, ()) if never_together else seat(rules, players)
    except HeartsError as error:
        teams = " For a column per team, give --rules partnership." if len(columns) == 2 else ""
        remedy = f"--columns says which columns are the players', and --players names them.{teams}"
        problem = f"The table at {draft.rows[0].where} ({listed(names[:12])}) cannot be seated. {error}"
        raise type(error)(problem, remedy=remedy) from None


def _playing(draft: Draft, rules: Rules, hints: Hints) -> list[str]:
    """An empty column is someone who did not play, unless the hands or the sheet's habits say otherwise."""
    names, hands = list(draft.scores.names), draft.hands
    scoring = {name for row in hands for name, score in row.scores.items() if score is not None}
    present = [name for name in names if name in scoring]
    if len(present) in (0, len(names)) or len(hints.players) == len(names):
        return names
    if draft.numbers == FINALS or not seats_for(rules, len(names)):
        return present
    gain = sum(is_hand(rules, row.of(names)) - is_hand(rules, row.of(present)) for row in hands[:_LONG_CLEAN_RUN])
    if gain or not seats_for(rules, len(present)):
        return names if gain >= 0 else present
    idle = [name for name in names if name not in present]
    habits = [row for row in draft.scores.rows[:200] if not row.label]
    if len(hands) > _LONG_CLEAN_RUN or any(0 in row.scores.values() for row in habits):
        return present
    if len(names) <= _USUAL_TABLE:
        played = len(habits) <= _LONG_CLEAN_RUN or any(name in row.scores for row in habits for name in idle)
    else:
        played = len(hands) <= _CLEAN_RUN and {name for row in habits for name in row.scores} == set(names)
    return names if played else present


def _away(draft: Draft, columns: Sequence[str], rules: Rules, hints: Hints) -> tuple[list[tuple[str, ...]], bool]:
    """Blanks are zeros, unless they go round the table, or are the first or last few of a column."""
    hands = draft.hands
    blanks = [tuple(name for name in columns if row.scores.get(name) is None) for row in hands]
    nobody: list[tuple[str, ...]] = [()] * len(hands)
    told = hints.blanks or (ZEROS if hints.players else None)
    small = len(columns) <= _USUAL_TABLE and told != AWAY and rules.sit_out == "none"
    if small or rules.teams != "none" or hints.blanks == ZEROS or not any(blanks):
        return nobody, False
    zeros = sum(list(row.scores.values()).count(0) for row in hands)
    steady = len(set(map(len, blanks))) == 1 and len(columns) - len(blanks[0]) > 2
    moving = steady and len(hands) > 1 and all(a != b for a, b in pairwise(blanks))
    rota = _rota(columns, blanks)
    if moving and (zeros or (rota and len(hands) > 2)):
        return blanks, True
    if (
        rota
        and not zeros
        and len(hands) > 2
        and draft.numbers != TOTALS
        and (told == AWAY or _shown(draft, columns, rota, rules))
    ):
        return rota, True
    if told == ZEROS or (rules.sit_out != "none" and not steady):
        return nobody, False
    if rota and not zeros and len(hands) > 2 and draft.numbers != TOTALS and any(len(row.scores) == 1 for row in hands):
        raise _unsure(
            f"A blank goes round the table from {hands[0].where}, and a moon does not touch whoever sits out."
        )
    spans = {name: [n for n, out in enumerate(blanks) if name not in out] for name in columns}
    at_the_ends = rules.sit_out == "none" and all(span and span[-1] - span[0] < len(span) for span in spans.values())
    shown = told == AWAY or _shown(draft, columns, blanks, rules)
    if not all(seats_for(rules, len(columns) - len(out)) for out in blanks) and rules.sit_out == "none":
        return nobody, False
    if not at_the_ends:
        return (blanks, True) if shown and (zeros or told) else (nobody, False)
    if not shown and (zeros < 2 or any(len(span) == len(hands) - 1 for span in spans.values())):
        return nobody, False
    has_totals = draft.numbers == TOTALS or any(row.label in (START, TOTAL) or row.totals for row in draft.rows)
    for name in blanks[0] if not (shown or has_totals) else ():
        if all(row.scores.get(name) != 0 for row in hands):
            raise _unsure(f"{name} has blanks down to {hands[spans[name][0] - 1].where}, and may have come late.")
    return blanks, False


def _rota(columns: Sequence[str], blanks: Sequence[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """One blank in each hand that moves a seat at a time, if there is just one such trail."""
    trails: list[list[tuple[str, ...]]] = [
        [(columns[(start + way * count) % len(columns)],) for count in range(len(blanks))]
        for start in map(columns.index, blanks[0])
        for way in (1, -1)
    ]
    found = [trail for trail in trails if all(name in out for (name,), out in zip(trail, blanks, strict=True))]
    return found[0] if len(found) == 1 else []


def _shown(draft: Draft, columns: Sequence[str], away: Sequence[tuple[str, ...]], rules: Rules) -> bool:
    """Whether some hand, such as a paid moon, is possible only with these people away, and none only with them."""
    gains = {
        is_hand(rules, row.of([name for name in columns if name not in out])) - is_hand(rules, row.of(columns))
        for row, out in zip(draft.hands, away, strict=True)
    }
    return 1 in gains and -1 not in gains


def _unsure(problem: str) -> Ambiguous:
    return Ambiguous(
        f"{problem} If the blanks are no points, give --blanks zeros, or name everyone with --players. "
        "If they are hands missed, give --blanks away."
    )
