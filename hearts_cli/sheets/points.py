"""Rows of points per hand: which are sums, and where a game ends when the sheet does not say."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hearts_cli.rules.record import Rules
from hearts_cli.scoring.totals import Standing, after_hand, at_the_end
from hearts_cli.sheets.headings import ADJUST, START, TOTAL
from hearts_cli.sheets.hints import AT_BLANKS, AT_END, NEVER, Hints
from hearts_cli.sheets.plausible import could_be_hand, scored, wins_outright
from hearts_cli.sheets.tables import Written, added, agrees_with, numbers


class _Progress(NamedTuple):
    """`ended` is the hand at which the end was first reached; `agrees` is about the first totals row met."""

    written: tuple[int, ...]
    standing: Standing
    ended: int = 0
    agrees: bool | None = None

    @property
    def just_ended(self) -> bool:
        return 0 < self.ended == self.standing.hands


def _played(rows: Sequence[Written], rules: Rules, start: _Progress | None = None) -> _Progress:
    zeros = (0,) * len(rows[0].values)
    written, standing, ended, _ = start or _Progress(zeros, Standing(zeros))
    agrees = None
    for row in rows:
        if row.label == TOTAL:
            agrees = agrees_with(row.values, written, standing.totals) if agrees is None else agrees
            continue
        written = added(written, numbers(row.values))
        if row.label in (START, ADJUST):
            standing = standing._replace(totals=added(standing.totals, numbers(row.values)))
        else:
            standing = after_hand(rules, standing, scored(rules, row.values))[0]
            ended = ended or standing.hands * (at_the_end(rules, standing) or wins_outright(rules, row.values))
    return _Progress(written, standing, ended, agrees)


def _is_first_sum(rows: Sequence[Written], rules: Rules) -> bool:
    """With a sum under every hand, the first sum is the first hand again: the second of these rows."""
    if len(rows) < 4 or rows[0].label or numbers(rows[1].values) != scored(rules, rows[0].values):
        return False
    return numbers(rows[3].values) == added(numbers(rows[1].values), scored(rules, rows[2].values))


def _with_totals_marked(rows: Sequence[Written], rules: Rules) -> list[Written]:
    """A row that is no hand is a totals row if it is the sum of the hands above, or nearly so and the last."""
    marked: list[Written] = []
    sums = [(0,) * len(rows[0].values)] * 2
    starts = [(sums, 0)]
    for count, row in enumerate(rows):
        if count and not row.label and row.hand is None and _is_first_sum(rows[count - 1 : count + 3], rules):
            row = row._replace(label=TOTAL)
        if not row.label and row.hand is None and not could_be_hand(rules, row.values):
            last = count + 1 == len(rows) or rows[count + 1].after_gap
            above = [
                added(now, then, -1)
                for start, at in (starts[0], *starts[-8:])
                if count - at > 1
                for now, then in zip(sums, start, strict=True)
            ]
            near = any(
                2 * sum(a == b != 0 for a, b in zip(row.values, each, strict=True)) > len(each) for each in above
            )
            if numbers(row.values) in above or (last and near):
                row = row._replace(label=TOTAL)
        if row.label == TOTAL:
            starts.append((sums, count + 1))
        else:
            starts += [(sums, count)] * row.after_gap
            sums = [added(sums[0], numbers(row.values)), added(sums[1], scored(rules, row.values))]
        marked.append(row)
    return marked


def _runs(rows: Sequence[Written], rules: Rules, hints: Hints) -> Iterator[list[Written]]:
    """Rows with no sign of a break between them."""
    run: list[Written] = []
    hand = None
    for row in rows:
        if hand and not row.label:
            marked = row.after_gap or run[-1].label == TOTAL or row.date != hand.date
            told = hints.split == AT_END or (hints.split == AT_BLANKS and row.after_gap)
            if told or (marked and not row.follows(hand)) or wins_outright(rules, hand.values):
                yield run
                run = []
        run.append(row)
        hand = hand if row.label else row
    yield run


def games_from_points(rows: Sequence[Written], rules: Rules, hints: Hints) -> Iterator[list[Written]]:
    """A blank row parts games where the scores bear that out. With no break at all, the game ran long."""
    if not rows:
        return
    rows = _with_totals_marked(rows, rules)
    runs = [rows] if hints.split == NEVER else list(_runs(rows, rules, hints))
    alone = [_played(run, rules) for run in runs]
    # Blank rows at even intervals only make the sheet easier to read.
    ruled = len(runs) > 2 and len(set(map(len, runs[:-1]))) == 1 and not any(each.ended for each in alone)
    # Where most hands have a date to themselves, one game is being played over many days.
    nightly = 2 * list(Counter(row.date for row in rows).values()).count(1) < len(rows)
    game, so_far = runs[0], alone[0]
    for count, run in enumerate(runs[1:], 1):
        both = _played(run, rules, so_far)
        if hints.split == AT_END:
            new = bool(so_far.ended)
        elif (hints.split == AT_BLANKS and run[0].after_gap) or wins_outright(rules, game[-1].values):
            new = True
        elif game[-1].label == TOTAL:
            # Some draw a line and add up after every hand or two.
            new = not (both.agrees or (both.agrees is None and len(game) > len(runs[count - 1])))
        elif nightly and run[0].date != game[-1].date:
            new = True
        else:
            finished = so_far.just_ended or alone[count - 1].ended
            new = not ruled and bool(finished or (alone[count].just_ended and not both.just_ended))
        if new:
            yield game
            game, so_far = run, alone[count]
        else:
            game += run
            so_far = both
    yield game
