"""A game as the lines of a score sheet."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from hearts_cli.cards import shown
from hearts_cli.game.changes import Adjust, Finish, Join, Leave
from hearts_cli.game.position import Event, Row
from hearts_cli.game.replay import Game
from hearts_cli.prose import printable
from hearts_cli.words.game import event_sentence

MARKS = {
    "♠": "queen",
    "☾": "moon",
    "☼": "sun",
    "↓": "reset",
    "↑": "floor",
    "o": "sat out",
    "r": "revoke",
    "!": "forced",
}


class Figure(NamedTuple):
    """One side on one line. `points` is None where the line is no hand."""

    total: int
    points: int | None = None
    marks: str = ""


class SheetLine(NamedTuple):
    """`kind` is "paper" (starting totals), "hand" or "change". `number` is the hand, or the last one before it.

    A change has figures only when it alters the totals or who keeps them.
    """

    kind: str
    number: int
    figures: Mapping[str, Figure]
    passed: str = ""
    remark: str = ""


def marks(row: Row, side: int) -> str:
    verdict, tally = row.verdict, row.verdict.tally
    if row.round.roster.sides[side] in row.round.out:
        taken = "o"
    elif tally is None:
        taken = "!" if row.hand.forced else "r" if verdict.scores[side] else ""
    else:
        taken = ("☼" if tally.sun else "☾") if side == tally.shooter else "♠" * tally.queens(side)
    moves = {"↑": verdict.floored, "↓": verdict.resets}
    return taken + "".join(mark for mark, moved in moves.items() if any(each.side == side for each in moved))


def finals_only(game: Game) -> bool:
    """Whether all that is known of the game is how it ended."""
    return game.over and bool(game.session.totals) and not game.hand_count


def _totals(sides: Sequence[str], totals: Sequence[int]) -> dict[str, Figure]:
    return dict(zip(sides, map(Figure, totals), strict=True))


def sheet_lines(game: Game, recent: int | None = None) -> Iterator[SheetLine]:
    """The whole sheet, or from the start of the `recent` hands."""
    session, number = game.session, game.session.played
    hands = [index for index, line in enumerate(game.log) if isinstance(line, Row)]
    start = hands[-recent] if recent and len(hands) > recent else 0
    if session.totals and not start:
        figures = _totals(game.start.roster.sides, session.totals)
        remark = "Final scores only." if finals_only(game) else "Carried on from paper."
        yield SheetLine("paper", number, figures, remark=remark)
    for line in game.log[start:]:
        if isinstance(line, Event):
            if isinstance(line.change, Finish) and finals_only(game):
                continue
            figures = (
                _totals(line.after.roster.sides, line.after.standing.totals)
                if isinstance(line.change, Adjust | Join | Leave)
                else {}
            )
            yield SheetLine("change", number, figures, remark=printable(event_sentence(line)))
            continue
        number, hand, verdict = line.round.number, line.hand, line.verdict
        figures = {
            name: Figure(verdict.standing.totals[side], verdict.scores[side], marks(line, side))
            for side, name in enumerate(line.round.roster.sides)
        }
        remark = f"Charged {shown(hand.charged)}. {hand.note}" if hand.charged else hand.note
        yield SheetLine("hand", number, figures, line.round.passed, printable(remark).strip())


def legend(lines: Sequence[SheetLine]) -> dict[str, str]:
    """The marks that these lines use, with their meanings."""
    used = {mark for line in lines for figure in line.figures.values() for mark in figure.marks}
    return {mark: meaning for mark, meaning in MARKS.items() if mark in used}
