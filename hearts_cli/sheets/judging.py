"""A row of a sheet, put before the judge. A hand that fails is kept as written, and reported."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from hearts_cli.errors import Ambiguous, HeartsError, Impossible, OverLimit, UndecidedMoon, Unreadable, quoted
from hearts_cli.game.position import Position, Row, play, settled
from hearts_cli.game.replay import Game
from hearts_cli.game.session import Session
from hearts_cli.rules.moon import Way
from hearts_cli.rules.table import Table
from hearts_cli.scoring.entry import MOON
from hearts_cli.scoring.hand import Hand
from hearts_cli.scoring.totals import Reason
from hearts_cli.sheets.cells import Value, is_broken, points
from hearts_cli.sheets.grid import Where
from hearts_cli.sheets.hints import PAID
from hearts_cli.sheets.possible import as_typed


class Slip(NamedTuple):
    """`hand` is None where no one hand is at fault. Unless `forcible`, there are no numbers for --force to keep."""

    hand: int | None
    where: Where | None
    kind: str
    message: str
    forcible: bool = True


class Found(NamedTuple):
    """A game as the file has it. An `exact` one came with its own name and rules; `data` is a session file's text."""

    game: Game
    slips: tuple[Slip, ...] = ()
    notes: tuple[str, ...] = ()
    exact: bool = False
    data: bytes | None = None


def at_full_length(game: Game) -> Session:
    """The session, as a game of so many hands if play went on past its end."""
    session, end = game.session, game.position.ending
    if not game.unscored or (end and end.reason is Reason.MOON):
        return session
    return session._replace(rules=replace(session.rules, hands=session.last_hand))


def by_side(roster: Table, values: Mapping[str, Value]) -> dict[str, int]:
    """The numbers of those on the roster, with pooled partners' added together."""
    sums: dict[str, int] = {}
    for owner, cell in values.items():
        side = roster.sides[roster.side_of(owner)] if owner in roster.players else owner
        if side in roster.sides:
            sums[side] = sums.get(side, 0) + points(cell)
    return sums


def scores_as(row: Row, values: Mapping[str, Value]) -> bool:
    """Whether the hand scores just what was written."""
    scores = dict(zip(row.round.roster.sides, row.verdict.scores, strict=True))
    return by_side(row.round.roster, values).items() <= scores.items()


def judged(
    at: Position, blank: Hand, values: Mapping[str, Value], where: Where, moon: str | None
) -> tuple[Row, Slip | None]:
    """`blank` has all but the entries. `moon` is the way a counted moon is paid, or PAID if the numbers are scores."""
    errors: list[HeartsError] = []
    counted = None
    for hand, guess in _candidates(at, blank, values, moon, errors):
        try:
            row = settled(at, hand)
        except OverLimit:
            raise
        except HeartsError as error:
            errors.append(error)
            continue
        if scores_as(row, values) or not (guess or (moon == PAID and MOON not in values.values())):
            return row, None
        counted = counted or (None if guess else row)
    dealt = {name: cell for name, cell in values.items() if name not in at.round(out=blank.out).out}
    forced = Hand(tuple(by_side(at.roster, dealt).items()), note=blank.note, forced=True, out=blank.out)
    number, words = at.standing.hands + 1, {name: cell for name, cell in values.items() if isinstance(cell, str)}
    if counted or (moon == PAID and isinstance(errors[0], UndecidedMoon)):
        message = "One side takes every point, and no moon is paid. If you play without moons, give --set moon=off."
        return play(at, forced), Slip(number, where, Impossible.kind, message)
    return play(at, forced), Slip(number, where, errors[0].kind, _reason(errors[0], words), forcible=not words)


def _candidates(
    at: Position, blank: Hand, values: Mapping[str, Value], moon: str | None, errors: list[HeartsError]
) -> Iterator[tuple[Hand, bool]]:
    """The row as typed; then, in the light of the `errors` so far, guesses, which must score just what is written."""
    typed = [blank._replace(took=tuple(zip(values, row, strict=True))) for row in as_typed(list(values.values()))]
    yield from ((hand, False) for hand in typed)
    first = errors[0] if errors else None
    if isinstance(first, UndecidedMoon) and moon in tuple(Way):
        yield typed[0]._replace(moon=Way(str(moon))), False
    if moon == PAID:
        for choice in first.choices if isinstance(first, Ambiguous) else ():
            yield blank._replace(took=choice.took, moon=Way(choice.moon) if choice.moon else None), True
        # The judge takes two numbers as counted, so a moon already paid has to be spelled out.
        for side in at.roster.sides if len(at.roster.sides) == 2 else ():
            for way in at.rules.moon.ways if at.rules.moon.chosen else (None,):
                yield blank._replace(took=((side, MOON),), moon=way), True
    # Sheets seldom record charges, so the fewest that explain the numbers are taken.
    for count in range(1, 5) if isinstance(first, Impossible) and not blank.charged else ():
        yield from ((typed[0]._replace(charged=cards), True) for cards in combinations(at.rules.chargeable[:6], count))


def _reason(error: HeartsError, words: Mapping[str, str]) -> str:
    """The judge's reason, with a remedy that suits a sheet."""
    if isinstance(error, UndecidedMoon):
        return f"{error.question} Say how with --moon add or --moon subtract."
    if isinstance(error, Ambiguous):
        readings = "; or ".join(choice.label for choice in error.choices)
        return f"That could be {readings}. Write moon in the shooter's cell, or give --moon paid if these are scores."
    if isinstance(error, Unreadable) and words:
        return not_a_score(*next(iter(words.items())))
    return " ".join(error.problem.split("\n"))


def not_a_score(name: str, cell: str) -> str:
    if is_broken(cell) and cell.startswith("="):
        return f"{name}'s cell is a formula with no result saved. Open the file in a spreadsheet and save it."
    return f"{name}'s cell holds {quoted(cell)}, which is not a score. Write a whole number there."
