"""Putting a sheet's rows before the judge. A hand that fails is kept as written, and reported."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations
from typing import NamedTuple

from hearts_cli.cards import Card
from hearts_cli.errors import Ambiguous, HeartsError, Impossible, OverLimit, Unreadable, quoted
from hearts_cli.game.replay import Game
from hearts_cli.rules.moon import Way
from hearts_cli.rules.record import Rules
from hearts_cli.rules.table import Table
from hearts_cli.scoring.entry import MOON
from hearts_cli.scoring.hand import Hand
from hearts_cli.scoring.judge import judge, settle
from hearts_cli.scoring.totals import Standing
from hearts_cli.scoring.verdict import Verdict
from hearts_cli.sheets.grid import Place
from hearts_cli.sheets.hints import PAID
from hearts_cli.sheets.plausible import entries
from hearts_cli.sheets.tables import Value, numbers


class Fault(NamedTuple):
    """`hand` is None where no one hand is at fault. Unless `forcible`, there are no numbers for --force to keep."""

    hand: int | None
    place: Place | None
    kind: str
    message: str
    forcible: bool = True


class Found(NamedTuple):
    """A game as the file has it. An `exact` one came with its own name and rules; `data` is a session file's text."""

    game: Game
    faults: tuple[Fault, ...] = ()
    notes: tuple[str, ...] = ()
    exact: bool = False
    data: bytes | None = None


class Judged(NamedTuple):
    hand: Hand
    verdict: Verdict
    fault: Fault | None = None


def by_side(table: Table, values: Sequence[Value]) -> tuple[int, ...]:
    """A row's numbers, with pooled partners' added together."""
    return tuple(sum(numbers(values)[side :: len(table.sides)]) for side in range(len(table.sides)))


def judged(
    rules: Rules, table: Table, standing: Standing, blank: Hand, values: Sequence[Value], place: Place, moon: str | None
) -> Judged:
    """`blank` has all but the entries. `moon` is the way a counted moon is paid, or PAID if the numbers are scores."""
    owners = table.players if len(values) == len(table.players) else table.sides
    scores = by_side(table, values)
    typed = [blank._replace(took=tuple(zip(owners, row, strict=True))) for row in entries(rules, values)]
    possible, errors = _tried(rules, table, standing, typed, moon)
    if moon == PAID and not any(each.verdict.scores == scores for each in possible):
        possible = [*_as_scores(rules, table, standing, blank, scores, errors), *possible]
    if not possible and isinstance(errors[0], Impossible) and not blank.charged:
        charged = [hand._replace(charged=cards) for cards in _charges(rules) for hand in typed]
        possible = [each for each in _tried(rules, table, standing, charged, moon)[0] if each.verdict.scores == scores]
    if possible:
        return possible[0]
    error = next((each for each in errors if isinstance(each, Ambiguous)), errors[0])
    forced = Hand(tuple(zip(table.sides, scores, strict=True)), note=blank.note, forced=True)
    words = [(owner, each) for owner, each in zip(owners, values, strict=True) if isinstance(each, str)]
    fault = Fault(standing.hands + 1, place, error.kind, _reason(error, words), forcible=not words)
    return Judged(forced, judge(rules, table, standing, forced), fault)


def _tried(
    rules: Rules, table: Table, standing: Standing, hands: Sequence[Hand], moon: str | None
) -> tuple[list[Judged], list[HeartsError]]:
    possible, errors = [], []
    for hand in hands:
        try:
            settled = _settled(rules, table, standing, hand, moon)
            possible.append(Judged(settled, judge(rules, table, standing, settled)))
        except OverLimit:
            raise
        except HeartsError as error:
            errors.append(error)
    return possible, errors


def _settled(rules: Rules, table: Table, standing: Standing, hand: Hand, moon: str | None) -> Hand:
    try:
        return settle(rules, table, standing, hand)
    except Ambiguous as error:
        if moon and moon in tuple(Way) and not any(choice.words for choice in error.choices):
            return settle(rules, table, standing, hand._replace(moon=Way(moon)))
        raise


def _as_scores(
    rules: Rules, table: Table, standing: Standing, blank: Hand, scores: tuple[int, ...], errors: list[HeartsError]
) -> Iterator[Judged]:
    """The hands that score exactly these numbers: one of the judge's own choices, or a moon already paid."""
    hands = []
    for choice in (choice for error in errors if isinstance(error, Ambiguous) for choice in error.choices):
        took = tuple((owner, entry) for owner, _, entry in (word.partition("=") for word in choice.words))
        hands.append(blank._replace(took=took, moon=Way(choice.moon) if choice.moon else None))
    ways: Sequence[Way | None] = list(Way) if rules.moon == "choose" else [None]
    if len(table.sides) == 2:
        # The judge takes two numbers as counted, so a moon already paid has to be spelled out.
        hands += [blank._replace(took=((side, MOON),), moon=way) for side in table.sides for way in ways]
    for hand in hands:
        with suppress(HeartsError):
            hand = settle(rules, table, standing, hand)
            if (verdict := judge(rules, table, standing, hand)).scores == scores:
                yield Judged(hand, verdict)


def _charges(rules: Rules) -> Iterator[tuple[Card, ...]]:
    """Sheets seldom record charges, so the fewest that explain the numbers are taken."""
    for count in range(1, 5):
        yield from combinations(rules.chargeable[:6], count)


def _reason(error: HeartsError, words: Sequence[tuple[str, str]]) -> str:
    """The judge's reason, with a remedy that suits a sheet."""
    if isinstance(error, Ambiguous):
        if not any(choice.words for choice in error.choices):
            return f"{error.question} Say how with --moon add or --moon subtract."
        readings = "; or ".join(choice.label for choice in error.choices)
        return f"That could be {readings}. Write moon in the shooter's cell, or give --moon paid if these are scores."
    if isinstance(error, Unreadable) and words:
        owner, word = words[0]
        if word.startswith("="):
            return f"{owner}'s cell is a formula with no result saved. Open the sheet in a spreadsheet and save it."
        return f"{owner}'s cell holds {quoted(word)}, which is not a score. Write a whole number there."
    return " ".join(error.message.split("\n")).replace(" Enter it as NAME=moon.", "")
