"""A block's scores, parted into its games."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from hearts_cli.errors import HeartsError
from hearts_cli.game.session import Session
from hearts_cli.rules.record import Rules
from hearts_cli.scoring.totals import end_total
from hearts_cli.sheets.cells import Value, points
from hearts_cli.sheets.headings import START, SUMMARY, TOTAL
from hearts_cli.sheets.hints import AT_BLANKS, AT_END, AWAY, FINALS, NEVER, TOTALS, Hints
from hearts_cli.sheets.possible import about_a_hand, as_scored, could_be_hand, step
from hearts_cli.sheets.scores import Scores, Written
from hearts_cli.sheets.seating import Draft
from hearts_cli.sheets.sessions import played

# A longer game is not played again at every blank row, to see whether it is over.
_LONGEST_TRIAL = 60
Rows = list[Written]
Sums = tuple[int, ...]


def drafts(scores: Scores, numbers: str, blank: Session, hints: Hints) -> list[Draft]:
    if numbers == FINALS:
        rows = [row for row in scores.hands if any(isinstance(each, int) and each for each in row.scores.values())]
        games = [
            [row._replace(scores={n: v for n, v in row.scores.items() if v or hints.blanks != AWAY})] for row in rows
        ]
    else:
        games = _Parting(scores, numbers, blank, hints).games()
    return [draft for game in games if (draft := Draft(scores, game, numbers)).hands]


def _plus(one: Sequence[Value], other: Sequence[Value], times: int = 1) -> Sums:
    return tuple(points(a) + times * points(b) for a, b in zip(one, other, strict=True))


class _Parting:
    """Parts rows first where the sheet marks a new game, and then where the scores show one."""

    def __init__(self, scores: Scores, numbers: str, blank: Session, hints: Hints) -> None:
        self.scores, self.numbers, self.blank, self.hints = scores, numbers, blank, hints
        self.names, self.zeros = scores.names, (0,) * len(scores.names)
        self.rules: Rules = blank.rules

    def games(self) -> list[Rows]:
        parts = [self.scores.rows] if self.hints.split == NEVER else self._marked()
        split = self._of_totals if self.numbers == TOTALS else self._of_points
        games = [game for part in map(self._with_scores, parts) if part for game in split(part)]
        # A last row of totals may be those of the night or the season, and then says nothing about its own game.
        so_far = list(accumulate(map(self._sums, games), _plus, initial=self.zeros))
        for count, game in enumerate(games):
            for start in {0, *range(max(0, count - 20), count)} if count and game and game[-1].label == TOTAL else ():
                if game[-1].label and not any(
                    _plus(_plus(so_far[start], game[-1].of(self.names)), so_far[count + 1], -1)
                ):
                    game.pop()
        return games

    def _sums(self, rows: Rows) -> Sums:
        """The totals that the rows come to."""
        sums = self.zeros
        for values in (row.of(self.names) for row in rows if row.label != TOTAL):
            running = self.numbers == TOTALS
            sums = _plus(sums, step(self.rules, sums, values) if running else as_scored(self.rules, values))
        return sums

    def _marked(self) -> Iterator[Rows]:
        """The games that the sheet itself marks: by a game column, hand numbers that start again, or a heading."""
        part: Rows = []
        last = None
        for row in self.scores.rows:
            if last and self._opens(row, last):
                yield part
                part, last = [], None
            part.append(row)
            last = last if row.label or (row.hand is None and not row.scores) else row
        yield part

    def _opens(self, row: Written, last: Written) -> bool:
        if row.label not in ("", START) and not row.titled:
            return False
        if last.game and row.game != last.game:
            return True
        if row.follows(last):
            return False
        if row.titled:
            # A heading repeated at the top of a page has the totals carry on under it.
            moved = step(self.rules, _plus(self.zeros, last.of(self.names)), row.of(self.names))
            return not (self.numbers == TOTALS and could_be_hand(self.rules, moved))
        if row.hand is not None and last.hand is not None:
            return row.hand < min(2, last.hand) or (row.hand == 1 and row.date != last.date)
        return row.label == START or (self.numbers != TOTALS and len(row.totals) > 2 and row.totals == row.scores)

    def _with_scores(self, rows: Rows) -> Rows:
        """Leaves out summaries, and rows ruled for hands that were never played."""
        kept: Rows = []
        gap = summed = False
        for row in rows:
            gap, values = gap or row.after_gap, row.of(self.names)
            if row.hand == 0 and not could_be_hand(self.rules, values):
                row = row._replace(label=START)
            # Under the totals of numbered hands, people work out all sorts of things.
            working = summed and row.hand is None and not row.label and not about_a_hand(self.rules, values)
            summed = row.hand is None and (summed or bool(row.label == TOTAL and kept and kept[-1].hand))
            if working or row.label == SUMMARY or (set(values) == {None} and (row.label or not row.hand)):
                gap = gap or not row.label
            else:
                kept.append(row._replace(after_gap=gap))
                gap = False
        if len(kept) > 1 and kept[0].label == TOTAL:  # Kept at the top, where they are always in view.
            kept.append(kept.pop(0))
        hands = [n for n, row in enumerate(kept) if not row.label]
        while hands and not any(kept[hands[-1]].scores.values()):
            del kept[hands.pop()]
        return kept

    def _of_totals(self, rows: Rows) -> Iterator[Rows]:
        """Running totals show for themselves where they start again."""
        game: Rows = []
        totals = self.zeros
        for row in rows:
            values = row.of(self.names)
            moved = step(self.rules, totals, values)
            if row.label == TOTAL and could_be_hand(self.rules, moved):
                row = row._replace(label="")
            if not (row.label or any(moved)):
                # The totals are often written out again, or carried down by a formula.
                game += [row._replace(label=TOTAL)] if game else []
                continue
            if game and not row.label and self._starts_again(game[-1], row, totals):
                yield game
                game, totals = [], self.zeros
            if game or any(values):
                game.append(row)
            if row.label != TOTAL:
                moves = zip(totals, step(self.rules, totals, values), values, strict=True)
                totals = tuple(now if isinstance(now, int) else was + points(by) for was, by, now in moves)
        yield game

    def _starts_again(self, above: Written, row: Written, totals: Sums) -> bool:
        if self.hints.split == NEVER or (self.hints.split == AT_BLANKS and row.after_gap):
            return self.hints.split != NEVER
        values, over = row.of(self.names), max(totals) >= end_total(self.rules)
        fresh, marked = sum(map(points, values)), row.after_gap or row.date != above.date
        if could_be_hand(self.rules, step(self.rules, totals, values)) or (row.follows(above) and not over):
            return False
        if could_be_hand(self.rules, values) or not any(values):
            return marked or fresh < sum(totals)
        return (marked or over) and 2 * fresh < sum(totals)

    def _of_points(self, rows: Rows) -> Iterator[Rows]:
        """A blank row, a totals row or a new date parts games where the scores bear that out."""
        split, runs = self.hints.split, self._runs(list(self._with_sums_labelled(rows)))
        # Blank rows at even intervals only make the sheet easier to read.
        ruled = len(runs) > 2 and len(set(map(len, runs[:-1]))) == 1 and not self._just_ended(runs[0])
        # Where most hands have a date to themselves, one game is being played over many days.
        nightly = 2 * list(Counter(row.date for row in rows).values()).count(1) < len(rows)
        game = list(runs[0])
        for before, run in pairwise(runs):
            if split == AT_END:
                new = self._just_ended(game)
            elif (split == AT_BLANKS and run[0].after_gap) or (nightly and run[0].date != game[-1].date):
                new = True
            elif game[-1].label == TOTAL:
                new = self._just_ended(game) or not self._carries_on(game, run)
            else:
                over = not ruled and self._just_ended(game, or_earlier=True)
                whole = not (over or ruled) and self._just_ended(run) and not self._just_ended(game + run)
                new = over or whole or _other_players(before, run)
            if new:
                yield game
                game = []
            game += run
        yield game

    def _with_sums_labelled(self, rows: Rows) -> Iterator[Written]:
        """A row that is no hand is a totals row if it is the sum of the hands above, or nearly so and the last."""
        values = [row.of(self.names) for row in rows]
        scored = [as_scored(self.rules, each) for each in values]
        sums, starts = [(self.zeros, self.zeros)], [0]  # Down to each row: as written, and with moons paid.
        for count, row in enumerate(rows):
            here, unlabelled = _plus(self.zeros, values[count]), not row.label and row.hand is None
            if unlabelled and count == starts[-1] + 1 < len(rows) - 2 and here == scored[count - 1]:
                # With a sum under every hand, the first sum is the first hand again.
                is_sum = _plus(here, scored[count + 1]) == scored[count + 2]
            elif unlabelled and not could_be_hand(self.rules, values[count]):
                since = [n for n in {0, *starts[-8:]} if count - n > 1]
                above = [_plus(sums[-1][way], sums[n][way], -1) for n in since for way in (0, 1)]
                last = count + 1 == len(rows) or rows[count + 1].after_gap
                is_sum = here in above or (last and any(_nearly(here, each) for each in above))
            else:
                is_sum = row.label == TOTAL
            yield row._replace(label=TOTAL) if is_sum else row
            sums.append(sums[-1] if is_sum else (_plus(sums[-1][0], here), _plus(sums[-1][1], scored[count])))
            starts += [count + 1] if is_sum else [count] if row.after_gap or row.date != rows[count - 1].date else []

    def _runs(self, rows: Rows) -> list[Rows]:
        """Rows with no sign of a break between them."""
        runs: list[Rows] = [[]]
        hand, split = None, self.hints.split
        for row in rows:
            if hand and not row.label and split != NEVER:
                marked = row.after_gap or runs[-1][-1].label == TOTAL or row.date != hand.date
                if split == AT_END or (split == AT_BLANKS and row.after_gap) or (marked and not row.follows(hand)):
                    runs.append([])
            runs[-1].append(row)
            hand = hand if row.label else row
        return runs

    def _carries_on(self, game: Rows, run: Rows) -> bool:
        """Whether a totals row was only a subtotal: the next one takes it in, or earlier ones were."""
        below = next((row for row in run if row.label == TOTAL), None)
        if below is None:
            return any(a.label == TOTAL and not b.label for a, b in pairwise(game))
        beyond = sum(map(points, below.scores.values())) - sum(self._sums(run))
        return 2 * beyond > sum(map(points, game[-1].scores.values()))

    def _just_ended(self, rows: Rows, *, or_earlier: bool = False) -> bool:
        if len(rows) > 2 * _LONGEST_TRIAL or not 0 < sum(not row.label for row in rows) <= _LONGEST_TRIAL:
            return False
        try:
            game = played(Draft(self.scores, rows, self.numbers), self.blank, self.hints).game
        except HeartsError:
            return False
        return game.over and (or_earlier or not game.unscored)


def _nearly(claimed: Sums, sums: Sums) -> bool:
    return 2 * sum(a == b != 0 for a, b in zip(claimed, sums, strict=True)) >= sum(map(bool, sums)) > 2


def _other_players(before: Rows, run: Rows) -> bool:
    """Whether each run fills in the same columns throughout, and each has someone whom the other has not."""
    one, other = ({frozenset(row.scores) for row in rows if not row.label} for rows in (before, run))
    return len(one) == len(other) == 1 < min(len(before), len(run)) and all(a - b and b - a for a in one for b in other)
