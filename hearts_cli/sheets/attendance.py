"""Who was at the table for each hand, on a sheet where somebody came late or went home."""

from collections.abc import Sequence

from hearts_cli.game.changes import Join, Leave
from hearts_cli.rules.record import Rules
from hearts_cli.rules.table import Table
from hearts_cli.scoring.totals import Standing
from hearts_cli.scoring.verdict import Verdict
from hearts_cli.sheets.plausible import seats_for
from hearts_cli.sheets.tables import Written

_USUAL_TABLE = 4


def attendance(hands: Sequence[Written], rules: Rules) -> list[tuple[int, ...]]:
    """The columns that play each hand.

    Blanks are zeros, unless the sheet writes its zeros and the only blanks are the first or last few of a column.
    """
    columns = range(len(hands[0].values))
    everyone = [tuple(columns)] * len(hands)
    if len(columns) <= _USUAL_TABLE or rules.teams != "none" or sum(hand.values.count(0) for hand in hands) < 2:
        return everyone
    for column in columns:
        written = [count for count, hand in enumerate(hands) if hand.values[column] is not None]
        if not written or written[-1] - written[0] >= len(written) or len(hands) - len(written) == 1:
            return everyone
    present = [tuple(column for column in columns if hand.values[column] is not None) for hand in hands]
    return present if all(seats_for(rules, size) for size in set(map(len, present))) else everyone


def comings_and_goings(
    table: Table, standing: Standing, before: Sequence[int], now: Sequence[int], from_zero: bool
) -> tuple[Standing, list[Join | Leave]]:
    """The changes between two hands, in an order that keeps the table full. `table` seats every column."""
    totals = list(standing.totals)
    moves: list[Join | Leave] = []
    for column in (column for column in now if column not in before):
        if not (from_zero or totals[column]):
            totals[column] = max(standing.totals[each] for each in before)
        beside = max((each for each in now if each < column), default=None)
        moves.append(
            Join(
                standing.hands, table.players[column], None if beside is None else table.players[beside], totals[column]
            )
        )
    leaving = [Leave(standing.hands, table.players[column]) for column in before if column not in now]
    moves = [*moves, *leaving] if len(before) <= _USUAL_TABLE else [*leaving, *moves]
    return standing._replace(totals=tuple(totals)), moves


def move_sentence(move: Join | Leave) -> str:
    read = (
        f"joining after hand {move.after}, on {move.score}"
        if isinstance(move, Join)
        else f"leaving after hand {move.after}"
    )
    return f"Read {move.name}'s blanks as {read}. If they are zeros, name everyone with --players."


def widened(verdict: Verdict, before: Standing, columns: Sequence[int]) -> Verdict:
    """A verdict on these columns, with the others standing still."""
    scores, totals = [0] * len(before.totals), list(before.totals)
    for column, score, total in zip(columns, verdict.scores, verdict.standing.totals, strict=True):
        scores[column], totals[column] = score, total
    return verdict._replace(scores=tuple(scores), standing=verdict.standing._replace(totals=tuple(totals)))
