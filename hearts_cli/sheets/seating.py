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
from hearts_cli.sheets.possible import about_a_hand, is_hand, seats_for
from hearts_cli.sheets.scores import Scores, Written

_PARTNERS = re.compile(r"\s*[&/+,]\s*|\s+and\s+")
_USUAL_TABLE = 4
# How many hands someone might go without a point.
_CLEAN_RUN = 8


class Draft(NamedTuple):
    """One game's rows, from row `top` of a block's `scores`. `numbers` is HANDS, TOTALS or FINALS."""

    scores: Scores
    rows: Sequence[Written]
    numbers: str
    top: int = 0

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
    if draft.numbers == FINALS:
        return [name for name, score in hands[0].scores.items() if score is not None]
    scoring = {name for row in hands for name, score in row.scores.items() if score is not None}
    present = [name for name in names if name in scoring]
    if len(present) in (0, len(names)) or len(hints.players) == len(names):
        return names
    # Where zeros are dashed, only someone who played has dashes.
    written = {name for row in hands for name in row.scores}
    dashed = any(None in row.scores.values() for row in hands)
    everyone = [name for name in names if name in written or not dashed]
    if not seats_for(rules, len(everyone)):
        return present
    gain = sum(is_hand(rules, row.of(everyone)) - is_hand(rules, row.of(present)) for row in hands[:_CLEAN_RUN])
    if gain or not seats_for(rules, len(present)):
        return everyone if gain >= 0 else present
    habits = [row for row in draft.scores.rows[:100] if draft.numbers == TOTALS or about_a_hand(rules, row.of(names))]
    if len(hands) > _CLEAN_RUN or any(0 in row.scores.values() for row in habits):
        return present
    # Two hands in a row may show that they all sit at one table; so may this game's own totals.
    pairs = [{*a.scores, *b.scores} for a, b in pairwise(habits) if b.continues(a)]
    alone = len(draft.rows) == len(draft.scores.rows)
    together = any(each >= set(everyone) for each in pairs) or (alone and len(draft.rows[-1].scores) == len(names))
    small = len(everyone) <= _USUAL_TABLE and len(habits) <= _CLEAN_RUN
    return everyone if dashed or small or together else present


def _away(draft: Draft, columns: Sequence[str], rules: Rules, hints: Hints) -> tuple[list[tuple[str, ...]], bool]:
    """Blanks are zeros, unless they go round the table, or are the first or last few of a column."""
    blanks = [tuple(name for name in columns if row.scores.get(name) is None) for row in draft.hands]
    if rules.teams == "none" and hints.blanks != ZEROS and any(blanks):
        told = hints.blanks == AWAY
        if sitters := _sitters(draft, columns, blanks, rules, told):
            return sitters, True
        playable = rules.sit_out == "none" and all(seats_for(rules, len(columns) - len(out)) for out in blanks)
        roomy = told or (len(columns) > _USUAL_TABLE and not hints.players)
        if playable and roomy and (found := _comings_and_goings(draft, columns, blanks, rules, told)):
            return found
    return [()] * len(blanks), False


def _zeros(draft: Draft) -> int:
    return sum(list(row.scores.values()).count(0) for row in draft.hands)


def _sitters(
    draft: Draft, columns: Sequence[str], blanks: list[tuple[str, ...]], rules: Rules, told: bool
) -> list[tuple[str, ...]]:
    """Who sits out each hand, if the players take turns to."""
    hands, rota = draft.hands, _rota(columns, blanks)
    steady = len(set(map(len, blanks))) == 1 and len(columns) - len(blanks[0]) > 2
    moving = steady and len(set(blanks)) >= min(3, max(2, len(hands)))
    told = told or rules.sit_out != "none"
    if len(columns) <= _USUAL_TABLE and not told:
        return (
            blanks
            if moving and rota and len(hands) > 3 and (_zeros(draft) or _shown(draft, columns, rota, rules))
            else []
        )
    if (moving and (_zeros(draft) or (rota and len(hands) > 2))) or (steady and rules.sit_out != "none"):
        return blanks
    if not rota or len(hands) < 3 or draft.numbers == TOTALS or (_zeros(draft) and not told):
        return []
    # Zeros are left blank too, and the turns must be picked out from among them.
    if told or _shown(draft, columns, rota, rules):
        return rota
    if any(len(row.scores) == 1 for row in hands):
        raise _unsure(f"A blank goes round the table from {hands[0].where}, and a moon spares whoever sits out.")
    return []


def _comings_and_goings(
    draft: Draft, columns: Sequence[str], blanks: list[tuple[str, ...]], rules: Rules, told: bool
) -> tuple[list[tuple[str, ...]], bool] | None:
    """Blanks at the ends of columns are latecomers and leavers; others are hands missed, if a hand shows it."""
    hands, zeros, shown = draft.hands, _zeros(draft), told or _shown(draft, columns, blanks, rules)
    spans = {name: [n for n, out in enumerate(blanks) if name not in out] for name in columns}
    if not all(span and span[-1] - span[0] < len(span) for span in spans.values()):
        return (blanks, True) if shown and (zeros or told) else None
    if not shown and (zeros < 2 or any(len(span) == len(hands) - 1 for span in spans.values())):
        return None
    has_totals = draft.numbers == TOTALS or any(row.label in (START, TOTAL) or row.totals for row in draft.rows)
    for name in () if shown or has_totals else blanks[0]:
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
