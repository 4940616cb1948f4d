"""A table of scores, parted into its games."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from hearts_cli.errors import MAX_HANDS, OverLimit
from hearts_cli.rules.record import Rules
from hearts_cli.sheets.headings import START, SUMMARY, TOTAL
from hearts_cli.sheets.hints import NEVER, Hints
from hearts_cli.sheets.plausible import could_be_hand, is_hand, scored, seats_for
from hearts_cli.sheets.points import games_from_points
from hearts_cli.sheets.tables import Scores, Value, Written, agrees_with, numbers
from hearts_cli.sheets.totals import games_from_totals, taken

# How many hands someone might go without a point: at any table, and at a table of four.
_CLEAN_RUN, _LONG_CLEAN_RUN = 3, 8
_HABIT_ROWS = 200


class Draft(NamedTuple):
    """One game, with each hand's own points in its rows. `inferred` says that only the numbers show its start."""

    names: tuple[str, ...]
    rows: list[Written]
    running: bool
    inferred: bool = False
    title: str = ""
    absent: tuple[str, ...] = ()

    @property
    def hands(self) -> list[Written]:
        return [row for row in self.rows if not row.label]


def drafts(scores: Scores, rules: Rules, hints: Hints, *, running: bool) -> list[Draft]:
    whole = Draft(scores.names, scores.rows, running)
    if not scores.all_play and len(hints.players) != len(scores.names):
        # A column that nobody used would otherwise be paid its share of every moon.
        whole = _without_absentees(whole, scores, rules)
        scores = scores._replace(names=whole.names, rows=whole.rows, all_play=bool(whole.absent))
    rows = _without_grand_total(scores.rows, rules)
    found = []
    for part in _parts(rows, rules, running) if hints.split != NEVER else [rows]:
        title = next((row.title for row in part if row.title), "")
        part = _with_scores(part, rules)
        games = games_from_totals(part, rules, hints) if running else games_from_points(part, rules, hints)
        for count, game in enumerate(games):
            draft = Draft(scores.names, game, running, running and count > 0, "" if count else title, whole.absent)
            if draft.hands:
                found.append(
                    draft if len(hints.players) == len(draft.names) else _without_absentees(draft, scores, rules)
                )
    return found


def check_length(scores: Scores, rules: Rules) -> None:
    """Refuses a game that is too long before any time goes on judging it."""
    run = 0
    for before, row in pairwise(scores.rows):
        parted = row.after_gap or row.title is not None or row.label or row.hand == 1
        run = 0 if parted or (row.game, row.date) != (before.game, before.date) else run + 1
        # Running totals may start again with nothing to mark it, but then few rows are hands by themselves.
        if run == MAX_HANDS and 2 * sum(is_hand(rules, each.values) for each in scores.rows[:100]) > 100:
            raise too_long(row)


def too_long(row: Written) -> OverLimit:
    return OverLimit(f"The game that reaches {row.place} is past the limit of {MAX_HANDS:,} hands. Split it in two.")


def _without_grand_total(rows: list[Written], rules: Rules) -> list[Written]:
    """A last row that sums the whole table says nothing about any one game."""
    if not rows or rows[-1].label != TOTAL:
        return rows
    # After subtotals, the last run of hands has a sum of its own unless all of it is one game.
    if len(rows) > 2 and rows[-2].label != TOTAL and any(row.label == TOTAL for row in rows[1:-1]):
        return rows
    hands = [row.values for row in rows if not row.label]
    sums = [tuple(map(sum, zip(*map(numbers, each), strict=True))) for each in (hands, [r.values for r in rows[:-1]])]
    plain = all(scored(rules, values) == numbers(values) for values in hands) and not rules.reset
    several = len({row.game for row in rows if row.game}) > 1 or any(r.after_gap or r.hand == 1 for r in rows[1:-1])
    mostly_hands = 2 * sum(could_be_hand(rules, values) for values in hands) > len(hands)
    return (
        rows[:-1] if hands and (plain or several or not mostly_hands) and agrees_with(rows[-1].values, *sums) else rows
    )


def _parts(rows: Sequence[Written], rules: Rules, running: bool) -> Iterator[list[Written]]:
    """The games that the sheet itself marks: by a game column, hand numbers that start again, or a heading."""
    part: list[Written] = []
    game, last, count = "", None, 0
    for row in rows:
        if last is None or (row.label not in ("", START) and row.title is None):
            new = False
        elif row.game and game and row.game != game:
            new = True
        elif row.follows(last):
            new = False
        elif row.title is not None:
            # A heading repeated at the top of a page has the totals carry on under it.
            new = not (running and is_hand(rules, taken(numbers(last.values), row.values, rules)[0]))
        else:
            new = row.label == START or (row.hand is not None and row.hand < min(2, count))
        if new:
            yield part
            part, last, count = [], None, 0
        part.append(row)
        game, last = row.game or game, last if row.label else row
        count = count if row.hand is None else row.hand
    yield part


def _with_scores(rows: Sequence[Written], rules: Rules) -> list[Written]:
    """Leaves out rows ruled for hands that were never played, keeping the game and date written beside them."""
    kept: list[Written] = []
    game, date, gap, summed = "", "", False, False
    for row in rows:
        game, date, gap = row.game or game, row.date or date, gap or row.after_gap
        empty = all(each is None for each in row.values)
        if row.hand == 0 and not could_be_hand(rules, row.values):
            row = row._replace(label=START)
        # Under the totals of numbered hands, people work out all sorts of things.
        if summed and row.hand is None and not row.label and not could_be_hand(rules, row.values):
            continue
        summed = row.hand is None and (summed or bool(row.label == TOTAL and kept and kept[-1].hand))
        if row.label == SUMMARY or (empty and (row.label or not row.hand)):
            gap = gap or not row.label
        else:
            kept.append(row._replace(game=game, date=date, after_gap=gap))
            gap = False
    if kept and kept[0].label == TOTAL:
        # Totals kept at the top, where they are always in view.
        kept.append(kept.pop(0))
    hands = [n for n, row in enumerate(kept) if not row.label]
    while hands and not any(kept[hands[-1]].values):
        del kept[hands.pop()]
    return kept


def _without_absentees(draft: Draft, scores: Scores, rules: Rules) -> Draft:
    """An empty column is someone who did not play, unless the hands or the sheet's habits say otherwise."""
    hands = [row.values for row in draft.hands]
    present = [n for n in range(len(draft.names)) if any(values[n] is not None for values in hands)]
    if len(present) in (0, len(draft.names)):
        return draft
    fewer = [tuple(values[n] for n in present) for values in hands]
    gain = sum(is_hand(rules, values) for values in hands) - sum(is_hand(rules, values) for values in fewer)
    if gain == 0 and seats_for(rules, len(draft.names)):
        gain = not seats_for(rules, len(present)) or _took_nothing(fewer, scores)
    if gain > 0:
        return draft
    return draft._replace(
        names=tuple(draft.names[n] for n in present),
        rows=[row._replace(values=tuple(row.values[n] for n in present)) for row in draft.rows],
        absent=(*draft.absent, *(name for n, name in enumerate(draft.names) if n not in present)),
    )


def _took_nothing(others: Sequence[tuple[Value, ...]], scores: Scores) -> bool:
    """Whether, beside these hands of the other players, an empty column is likelier a player's unwritten zeros."""
    if len(others) > _LONG_CLEAN_RUN:
        return False
    if any(0 in row.values for row in scores.rows[:_HABIT_ROWS] if not row.label):
        return False
    if len(scores.names) <= 4:
        return len(others) <= _CLEAN_RUN or any(None in values for values in others)
    return scores.all_play and len(others) <= _CLEAN_RUN
