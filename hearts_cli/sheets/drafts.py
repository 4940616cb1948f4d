"""A block's scores, parted into its games."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from hearts_cli.errors import HeartsError
from hearts_cli.game.session import Session
from hearts_cli.rules.record import Rules
from hearts_cli.scoring.totals import end_total
from hearts_cli.sheets.cells import Value, points
from hearts_cli.sheets.headings import START, SUMMARY, TOTAL
from hearts_cli.sheets.hints import AT_BLANKS, AT_END, AWAY, FINALS, NEVER, TOTALS, Hints
from hearts_cli.sheets.judging import Found
from hearts_cli.sheets.possible import as_scored, could_be_hand
from hearts_cli.sheets.scores import Scores, Written
from hearts_cli.sheets.seating import Draft
from hearts_cli.sheets.sessions import played

# A longer game is not played again at every blank row, to see whether it is over.
_LONGEST_TRIAL = 100


def drafts(scores: Scores, numbers: str, blank: Session, hints: Hints) -> list[Draft]:
    rows, rules = _without_grand_total(scores, numbers, blank.rules), blank.rules
    games: list[list[Written]] = []
    if numbers == FINALS:
        for row in (row for row in rows if not row.label and any(row.scores.values())):
            games.append([row._replace(scores={n: v for n, v in row.scores.items() if v or hints.blanks != AWAY})])
    for part in () if numbers == FINALS else [rows] if hints.split == NEVER else _marked(rows, scores, numbers, rules):
        part = _with_scores(part, scores.names, rules)
        if numbers == TOTALS:
            games += _of_totals(part, scores.names, rules, hints)
        elif part:
            games += _of_points(Draft(scores, _with_sums_labelled(part, scores.names, rules), numbers), blank, hints)
    return [draft for game in games if (draft := Draft(scores, game, numbers)).hands]


def _summed(rows: Sequence[Sequence[Value]]) -> tuple[int, ...]:
    return tuple(sum(map(points, column)) for column in zip(*rows, strict=True))


def _less(now: Sequence[Value], before: Sequence[Value]) -> tuple[Value, ...]:
    return tuple(a - points(b) if isinstance(a, int) else a for a, b in zip(now, before, strict=True))


def _without_grand_total(scores: Scores, numbers: str, rules: Rules) -> list[Written]:
    """A last row that sums a table of several games says nothing about any one of them."""
    *rows, last = scores.rows
    hands = [row for row in rows if not row.label]
    several = any(
        row.after_gap
        or row.hand == 1
        or row.title is not None
        or row.game != hands[0].game
        or row.date != hands[0].date
        for row in hands[1:]
    )
    if not hands or last.label != TOTAL or not (several or numbers == TOTALS or rows[-1].label == TOTAL):
        return scores.rows
    values = [row.of(scores.names) for row in hands]
    sums = [_summed(values), _summed([row.of(scores.names) for row in rows])]
    if len({row.game for row in hands}) == 1 and not any(row.hand == 1 for row in hands[1:]):
        # It may yet prove to be one game, whose totals these are.
        sums = [each for each in sums if numbers == TOTALS or rows[-1].label == TOTAL]
    sums.append(_summed([as_scored(rules, each) for each in values]))
    return rows if any(not any(_less(last.of(scores.names), each)) for each in sums) else scores.rows


def _marked(rows: Sequence[Written], scores: Scores, numbers: str, rules: Rules) -> Iterator[list[Written]]:
    """The games that the sheet itself marks: by a game column, hand numbers that start again, or a heading."""
    part: list[Written] = []
    last = None
    for row in rows:
        if last is None or (row.label not in ("", START) and row.title is None):
            new = False
        elif row.game != last.game and last.game:
            new = True
        elif row.follows(last):
            new = False
        elif row.title is not None:
            # A heading repeated at the top of a page has the totals carry on under it.
            new = not (numbers == TOTALS and could_be_hand(rules, _less(row.of(scores.names), last.of(scores.names))))
        elif row.hand is not None and last.hand is not None:
            new = row.hand < min(2, last.hand) or (row.hand == 1 and row.date != last.date)
        else:
            new = row.label == START or (numbers != TOTALS and len(row.totals) > 2 and row.totals == row.scores)
        if new:
            yield part
            part, last = [], None
        part.append(row)
        last = last if row.label or (row.hand is None and not row.scores) else row
    yield part


def _with_scores(rows: Sequence[Written], names: Sequence[str], rules: Rules) -> list[Written]:
    """Leaves out summaries, and rows ruled for hands that were never played."""
    kept: list[Written] = []
    gap = summed = False
    title = next((row.title for row in rows if row.title), None)
    for row in rows:
        gap, values = gap or row.after_gap, row.of(names)
        if row.hand == 0 and not could_be_hand(rules, values):
            row = row._replace(label=START)
        # Under the totals of numbered hands, people work out all sorts of things.
        if summed and row.hand is None and not row.label and not could_be_hand(rules, values):
            continue
        summed = row.hand is None and (summed or bool(row.label == TOTAL and kept and kept[-1].hand))
        if row.label == SUMMARY or (all(each is None for each in values) and (row.label or not row.hand)):
            gap = gap or not row.label
        else:
            kept.append(row._replace(after_gap=gap, title=None if kept else title))
            gap = False
    if len(kept) > 1 and kept[0].label == TOTAL:
        # Totals kept at the top, where they are always in view.
        kept = [kept[1]._replace(title=title), *kept[2:], kept[0]]
    hands = [n for n, row in enumerate(kept) if not row.label]
    while hands and not any(kept[hands[-1]].scores.values()):
        del kept[hands.pop()]
    return kept


def _of_totals(rows: Sequence[Written], names: Sequence[str], rules: Rules, hints: Hints) -> list[list[Written]]:
    """Running totals show for themselves where they start again."""
    games: list[list[Written]] = [[]]
    totals = zeros = (0,) * len(names)
    for row in rows:
        values, game = row.of(names), games[-1]
        step = _less(values, totals)
        if row.label == TOTAL and could_be_hand(rules, step):
            row = row._replace(label="")
        if not (row.label or any(step)):
            # The totals are often written out again, or carried down by a formula.
            game += [row._replace(label=TOTAL)] if game and row.hand is None else [row] if game else []
            continue
        if game and not row.label and _starts_again(game[-1], row, totals, values, rules, hints):
            games.append(game := [])
            totals = zeros
        if game or any(values):
            game.append(row)
        if row.label != TOTAL:
            totals = _summed([totals, _less(values, totals)])
    for game in games:
        while len(game) > 1 and game[-1].scores == game[-2].scores and not game[-1].label:
            game.pop()
    return games


def _starts_again(
    above: Written, row: Written, totals: Sequence[int], values: tuple[Value, ...], rules: Rules, hints: Hints
) -> bool:
    if hints.split == NEVER or (hints.split == AT_BLANKS and row.after_gap):
        return hints.split != NEVER
    fresh, marked = sum(map(points, values)), row.after_gap or row.date != above.date
    over = max(totals) >= end_total(rules)
    if could_be_hand(rules, _less(values, totals)) or (row.follows(above) and not over):
        return False
    if could_be_hand(rules, values) or not any(values):
        return marked or fresh < sum(totals)
    return (marked or over) and 2 * fresh < sum(totals)


def _with_sums_labelled(rows: Sequence[Written], names: Sequence[str], rules: Rules) -> list[Written]:
    """A row that is no hand is a totals row if it is the sum of the hands above, or nearly so and the last."""
    rows, values = list(rows), [row.of(names) for row in rows]
    sums = [((0,) * len(names),) * 2]  # Down to each row: as written, and with moons paid.
    starts = [0]
    for count, row in enumerate(rows):
        if not row.label and row.hand is None:
            here, last = tuple(map(points, values[count])), count + 1 == len(rows) or rows[count + 1].after_gap
            # With a sum under every hand, the first sum is the first hand again.
            again = count == starts[-1] + 1 and count + 2 < len(rows) and here == as_scored(rules, values[count - 1])
            if again and _summed([here, as_scored(rules, values[count + 1])]) == _summed([values[count + 2]]):
                rows[count] = row._replace(label=TOTAL)
            elif not could_be_hand(rules, values[count]):
                above = [
                    _less(sums[-1][way], sums[n][way]) for n in {0, *starts[-8:]} if count - n > 1 for way in (0, 1)
                ]
                near = any(
                    2 * sum(a == b != 0 for a, b in zip(here, each, strict=True)) >= sum(map(bool, each)) > 2
                    for each in above
                )
                rows[count] = row._replace(label=TOTAL) if here in above or (last and near) else row
        if rows[count].label == TOTAL:
            sums.append(sums[-1])
            starts.append(count + 1)
        else:
            sums.append(
                (_summed([sums[-1][0], values[count]]), _summed([sums[-1][1], as_scored(rules, values[count])]))
            )
            starts += [count] if row.after_gap and count else []
    return rows


def _of_points(part: Draft, blank: Session, hints: Hints) -> Iterator[list[Written]]:
    """A blank row, a totals row or a new date parts games where the scores bear that out."""

    def trial(rows: Sequence[Written]) -> Found | None:
        draft = part._replace(rows=rows)
        try:
            return played(draft, blank, hints) if 0 < len(draft.hands) <= _LONGEST_TRIAL else None
        except HeartsError:
            return None

    def just_ended(rows: Sequence[Written]) -> bool:
        return bool((found := trial(rows)) and found.game.over and not found.game.unscored)

    runs = [list(part.rows)] if hints.split == NEVER else _runs(part, blank.rules, hints)
    # Blank rows at even intervals only make the sheet easier to read.
    ruled = len(runs) > 2 and len(set(map(len, runs[:-1]))) == 1 and not just_ended(runs[0])
    # Where most hands have a date to themselves, one game is being played over many days.
    nightly = 2 * list(Counter(row.date for row in part.hands).values()).count(1) < len(part.hands)
    game = list(runs[0])
    for before, run in pairwise(runs):
        if hints.split == AT_END or (
            blank.rules.moon.wins and not (run[0].after_gap or game[-1].label or run[0].date != game[-1].date)
        ):
            new = just_ended(game)
        elif (hints.split == AT_BLANKS and run[0].after_gap) or (nightly and run[0].date != game[-1].date):
            new = True
        elif game[-1].label == TOTAL:
            # Some draw a line and add up after every hand or two.
            alone = trial(run)
            own_total = alone is not None and not any(slip.hand is None for slip in alone.slips)
            subtotal = run[-1].label == TOTAL and sum(map(points, run[-1].scores.values())) > sum(
                map(points, game[-1].scores.values())
            )
            fresh = (
                own_total and not (alone and alone.slips and subtotal)
                if run[-1].label == TOTAL
                else len(game) == len(before)
            )
            new = fresh or just_ended(game)
        else:
            finished = not ruled and (just_ended(game) or bool((found := trial(before)) and found.game.over))
            new = (
                finished
                or _other_players(before, run)
                or (not ruled and just_ended(run) and not just_ended(game + run))
            )
        if new:
            yield game
            game = []
        game += run
    yield game


def _runs(part: Draft, rules: Rules, hints: Hints) -> list[list[Written]]:
    """Rows with no sign of a break between them."""
    runs: list[list[Written]] = [[]]
    hand = None
    for row in part.rows:
        if hand and not row.label:
            marked = row.after_gap or runs[-1][-1].label == TOTAL or row.date != hand.date
            told = hints.split == AT_END or (hints.split == AT_BLANKS and row.after_gap)
            if (
                told
                or (marked and not row.follows(hand))
                or (rules.moon.wins and not any(as_scored(rules, hand.of(part.scores.names))))
            ):
                runs.append([])
        runs[-1].append(row)
        hand = hand if row.label else row
    return runs


def _other_players(before: Sequence[Written], run: Sequence[Written]) -> bool:
    """Whether each run fills in the same columns throughout, and each has someone whom the other has not."""
    one, other = ({frozenset(row.scores) for row in rows if not row.label} for rows in (before, run))
    return len(one) == len(other) == 1 < min(len(before), len(run)) and all(a - b and b - a for a in one for b in other)
