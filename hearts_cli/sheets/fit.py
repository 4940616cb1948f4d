"""Whether a table's numbers are each hand's points, running totals or final scores."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from hearts_cli.rules.record import Rules
from hearts_cli.scoring.totals import end_total
from hearts_cli.sheets.cells import Value, points
from hearts_cli.sheets.headings import START
from hearts_cli.sheets.hints import FINALS, HANDS, TOTALS
from hearts_cli.sheets.possible import about_a_hand, could_be_hand, could_be_totals, step
from hearts_cli.sheets.scores import Scores

_SAMPLE = 100


class Fit(NamedTuple):
    """What the numbers are, and how many of the rows are then possible.

    Unless `sure`, the rows hardly show it; if `tied`, they are as possible as running totals.
    """

    numbers: str
    possible: int
    rows: int
    sure: bool = False
    tied: bool = False

    @property
    def good(self) -> bool:
        return 2 * self.possible > self.rows


def fit(tables: Sequence[Scores], rules: Rules, told: str | None) -> Fit:
    """The size of the rows decides, so a miscount does not sway it."""
    signs = list(islice((each for scores in tables for each in _signs(scores, rules)), _SAMPLE))
    seen, rows = Counter(sign for row in signs for sign, shown in row.items() if shown), len(signs)
    if told:
        numbers = told
    elif 2 * seen["ends a game"] > rows > 2 * seen["steps by a hand"] and not signs[0]["is small"]:
        numbers = FINALS
    else:
        numbers = TOTALS if seen["grows"] > seen["stays small"] else HANDS
    possible = {HANDS: seen["is a hand"], TOTALS: seen["starts or steps"], FINALS: seen["makes totals"]}[numbers]
    sure = bool(told) or numbers == FINALS or (seen["grows"] != seen["stays small"] and 2 * possible > rows)
    return Fit(numbers, possible, rows, sure, not sure and 1 < rows == possible == seen["steps by a hand"] + 1)


def _signs(scores: Scores, rules: Rules) -> Iterator[dict[str, bool]]:
    """What each row shows, by itself and beside the row above."""
    above: tuple[Value, ...] = ()
    before = above
    totals, occasion = [0] * len(scores.names), ("", "")
    for row in scores.rows:
        values = row.of(scores.names)
        moved = step(rules, totals, values)
        if row.label in ("", START):
            moves = zip(totals, moved, values, strict=True)
            totals = [now if isinstance(now, int) else was + points(by) for was, by, now in moves]
        alone, numbers = could_be_hand(rules, values), [each for each in values if isinstance(each, int)]
        if row.label or not any(values) or (values == above and not alone):
            continue
        # Some add up under every hand.
        summed = (
            bool(before)
            and not alone
            and about_a_hand(rules, above)
            and step(rules, list(map(points, above)), values) == before
        )
        small, stepped = about_a_hand(rules, values), moved != values and could_be_hand(rules, moved)
        risen = moved != values and (about_a_hand(rules, moved) or min(map(points, moved)) >= 0)
        makes_totals = not alone and could_be_totals(rules, numbers)
        # A game that stopped short of the target shows by having a date or a number to itself.
        ended = max(numbers, default=0) >= end_total(rules) or (makes_totals and (row.game, row.date) != occasion)
        yield {
            "is a hand": alone or summed,
            "is small": small,
            "steps by a hand": stepped,
            "starts or steps": alone or stepped,
            "grows": not summed and ((risen and not small) or (stepped and not alone)),
            "stays small": summed or (small and not risen and bool(above) and about_a_hand(rules, above)),
            "makes totals": makes_totals,
            "ends a game": len(numbers) > 1 and not small and (ended or (makes_totals and rules.hands > 0)),
        }
        before, above, occasion = above, values, (row.game, row.date)
