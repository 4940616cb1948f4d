"""Telling where one game ends and the next begins, and turning running totals into hands."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from hearts_cli.errors import MAX_HANDS, OverLimit
from hearts_cli.rules.record import Rules
from hearts_cli.scoring.ending import Standing, after_hand, at_the_end, end_total
from hearts_cli.sheets.headings import ADJUST, START, SUMMARY, TOTAL
from hearts_cli.sheets.hints import AT_BLANKS, AT_END, NEVER, Hints
from hearts_cli.sheets.plausible import could_be_hand, is_hand, scored, seats_for, wins_outright
from hearts_cli.sheets.tables import Scores, Value, Written, numbers

# Nobody goes longer than this without a point, so a column that stays empty is not a player's.
_LONGEST_CLEAN_RUN = 8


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
    rows = _without_grand_total(scores.rows, rules)
    found = []
    for part in _parts(rows, rules, running) if hints.split != NEVER else [rows]:
        title = next((row.title for row in part if row.title), "")
        part = _with_scores(part, rules, running)
        games = _from_totals(part, rules, hints) if running else _from_hands(part, rules, hints)
        for count, game in enumerate(games):
            draft = Draft(scores.names, game, running, running and count > 0, "" if count else title)
            if draft.hands:
                found.append(draft if hints.players else _without_absentees(draft, rules))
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


def _added(one: Sequence[int], other: Sequence[int], times: int = 1) -> tuple[int, ...]:
    return tuple(a + times * b for a, b in zip(one, other, strict=True))


def _agrees(values: Sequence[Value], *sums: Sequence[int]) -> bool:
    return any(all(a in (None, b) for a, b in zip(values, each, strict=True)) for each in sums)


def _without_grand_total(rows: list[Written], rules: Rules) -> list[Written]:
    """A last row that sums the whole table says nothing about any one game."""
    if not rows or rows[-1].label != TOTAL:
        return rows
    hands = [row.values for row in rows if not row.label]
    sums = [tuple(map(sum, zip(*map(numbers, each), strict=True))) for each in (hands, [r.values for r in rows[:-1]])]
    plain = all(scored(rules, values) == numbers(values) for values in hands) and not rules.reset
    several = len({row.game for row in rows if row.game}) > 1 or any(r.after_gap or r.hand == 1 for r in rows[1:-1])
    mostly_hands = 2 * sum(could_be_hand(rules, values) for values in hands) > len(hands)
    return rows[:-1] if hands and (plain or several or not mostly_hands) and _agrees(rows[-1].values, *sums) else rows


def _parts(rows: Sequence[Written], rules: Rules, running: bool) -> Iterator[list[Written]]:
    """The games that the sheet itself marks: by a game column, hand numbers that start again, or a heading."""
    part: list[Written] = []
    game, last = "", None
    for row in rows:
        counted = row.hand is not None and last is not None and last.hand is not None
        if last is None or (row.label not in ("", START) and row.title is None):
            new = False
        elif row.game and game and row.game != game:
            new = True
        elif counted and row.hand == (last.hand or 0) + 1:
            new = False
        elif row.title is not None:
            # A heading repeated at the top of a page has the totals carry on under it.
            new = not (running and is_hand(rules, _taken(numbers(last.values), row.values, rules)[0]))
        else:
            new = row.label == START or (counted and (row.hand or 0) <= 1 and (row.hand or 0) < (last.hand or 0))
        if new:
            yield part
            part, last = [], None
        part.append(row)
        game, last = row.game or game, last if row.label else row
    yield part


def _with_scores(rows: Sequence[Written], rules: Rules, running: bool) -> list[Written]:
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
    while hands:
        values = kept[hands[-1]].values
        repeated = running and len(hands) > 1 and values == kept[hands[-2]].values
        if any(values) and not repeated:
            break
        del kept[hands.pop()]
    return kept


def _follows(before: Written, row: Written) -> bool:
    return before.hand is not None and row.hand == before.hand + 1


def _taken(before: Sequence[int], values: Sequence[Value], rules: Rules) -> tuple[tuple[Value, ...], tuple[int, ...]]:
    """The points that lead from one row of totals to the next, and the totals that play goes on from."""
    options: list[list[Value]] = []
    for total, now in zip(before, values, strict=True):
        # A total that fell back may be written as it landed or as it fell.
        landings = [landed - total for landed, to in rules.reset.items() if to == now and landed != total]
        options.append([now - total, *landings[:2]] if isinstance(now, int) else [now])
    ways = list(product(*options))[:32] if rules.reset else [tuple(each[0] for each in options)]
    points = next((way for way in ways if len(ways) == 1 or could_be_hand(rules, way)), ways[0])
    return points, after_hand(rules, Standing(tuple(before)), numbers(points))[0].totals


def _from_totals(rows: Sequence[Written], rules: Rules, hints: Hints) -> Iterator[list[Written]]:
    game: list[Written] = []
    totals = zeros = (0,) * len(rows[0].values) if rows else ()
    for row in rows:
        points, after = _taken(totals, row.values, rules)
        if row.label == TOTAL and could_be_hand(rules, points):
            row = row._replace(label="")
        if game and not row.label and _starts_again(game[-1], totals, row, rules, hints):
            yield game
            game, totals = [], zeros
            points, after = _taken(totals, row.values, rules)
        if row.label == TOTAL:
            game += [row] * any(points)
        elif game or any(points):
            game.append(row._replace(values=points))
            totals = _added(totals, numbers(points)) if row.label else after
    yield game


def _starts_again(before: Written, totals: Sequence[int], row: Written, rules: Rules, hints: Hints) -> bool:
    if hints.split == NEVER or (hints.split == AT_BLANKS and row.after_gap):
        return hints.split != NEVER
    if could_be_hand(rules, _taken(totals, row.values, rules)[0]):
        return False
    fresh, marked = sum(numbers(row.values)), row.after_gap or row.date != before.date
    over = max(totals) >= end_total(rules)
    if _follows(before, row) and not over:
        return False
    if could_be_hand(rules, row.values) or (0 in row.values and not any(row.values)):
        return marked or fresh < sum(totals)
    return (marked or over) and 2 * fresh < sum(totals) and any(row.values)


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
            agrees = _agrees(row.values, written, standing.totals) if agrees is None else agrees
            continue
        written = _added(written, numbers(row.values))
        if row.label in (START, ADJUST):
            standing = standing._replace(totals=_added(standing.totals, numbers(row.values)))
        else:
            standing = after_hand(rules, standing, scored(rules, row.values))[0]
            ended = ended or standing.hands * (at_the_end(rules, standing) or wins_outright(rules, row.values))
    return _Progress(written, standing, ended, agrees)


def _with_totals_marked(rows: Sequence[Written], rules: Rules) -> list[Written]:
    """A row that is no hand is a totals row if it is the sum of the hands above, or nearly so and the last."""
    marked: list[Written] = []
    sums = [(0,) * len(rows[0].values)] * 2
    starts = [(sums, 0)]
    for count, row in enumerate(rows):
        if not row.label and row.hand is None and not could_be_hand(rules, row.values):
            last = count + 1 == len(rows) or rows[count + 1].after_gap
            above = [
                _added(now, then, -1)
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
            sums = [_added(sums[0], numbers(row.values)), _added(sums[1], scored(rules, row.values))]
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
            if told or (marked and not _follows(hand, row)) or wins_outright(rules, hand.values):
                yield run
                run = []
        run.append(row)
        hand = hand if row.label else row
    yield run


def _from_hands(rows: Sequence[Written], rules: Rules, hints: Hints) -> Iterator[list[Written]]:
    """A blank row parts games where the scores bear that out. With no break at all, the game ran long."""
    if not rows:
        return
    rows = _with_totals_marked(rows, rules)
    runs = [rows] if hints.split == NEVER else list(_runs(rows, rules, hints))
    alone = [_played(run, rules) for run in runs]
    # Blank rows at even intervals only make the sheet easier to read.
    ruled = len(runs) > 2 and len(set(map(len, runs[:-1]))) == 1 and not any(each.ended for each in alone)
    nightly = 2 * len({row.date for row in rows}) <= len(rows)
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


def _without_absentees(draft: Draft, rules: Rules) -> Draft:
    """An empty column is someone who did not play, unless it could be a player whose zeros were left blank."""
    hands = [row.values for row in draft.hands]
    present = [n for n in range(len(draft.names)) if any(values[n] is not None for values in hands)]
    if len(present) == len(draft.names):
        return draft
    fewer = [tuple(values[n] for n in present) for values in hands]
    gain = sum(is_hand(rules, values) for values in hands) - sum(is_hand(rules, values) for values in fewer)
    blank_zeros = any(None in values for values in fewer) and (draft.running or not any(0 in each for each in fewer))
    clean = blank_zeros and len(draft.names) <= 4 and len(hands) <= _LONGEST_CLEAN_RUN
    if gain > 0 or (gain == 0 and seats_for(rules, len(draft.names)) and (clean or not seats_for(rules, len(present)))):
        return draft
    return draft._replace(
        names=tuple(draft.names[n] for n in present),
        rows=[row._replace(values=tuple(row.values[n] for n in present)) for row in draft.rows],
        absent=tuple(name for n, name in enumerate(draft.names) if n not in present),
    )
