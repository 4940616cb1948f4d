"""Which columns hold the scores, and whether they are points or totals: the reading with most possible hands."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations, pairwise
from typing import NamedTuple

from hearts_cli.errors import MAX_HANDS, NotFound, Unreadable, quoted, suggestion
from hearts_cli.names import fold
from hearts_cli.rules.record import Rules
from hearts_cli.sheets import headings
from hearts_cli.sheets.cells import column_letters, is_moon, is_nothing, is_text, number
from hearts_cli.sheets.hints import COLUMNS, HANDS, ROWS, TOTALS, Hints
from hearts_cli.sheets.plausible import is_hand, seats_for
from hearts_cli.sheets.sections import Section
from hearts_cli.sheets.splitting import check_length, drafts
from hearts_cli.sheets.stacked import find_stack, row_per_player
from hearts_cli.sheets.tables import Scores, column_per_player, counts_games, counts_hands, numbers, role_free

_TRIAL_ROWS = 24
_WEIGHED_ROWS = 300
_WIDEST = 200


class Fit(NamedTuple):
    """How many hands are possible, out of how many."""

    possible: int = 0
    hands: int = 0

    @property
    def good(self) -> bool:
        return 2 * self.possible > self.hands

    @property
    def perfect(self) -> bool:
        return 0 < self.possible == self.hands


class Choice(NamedTuple):
    """A way to read a section. `unused` are columns of numbers that it leaves out."""

    section: Section
    tables: list[Scores]
    columns: tuple[int, ...]
    as_hands: Fit
    as_totals: Fit
    stacked: bool = False
    unused: tuple[int, ...] = ()

    @property
    def fit(self) -> Fit:
        return self.as_totals if self.running else self.as_hands

    @property
    def running(self) -> bool:
        return self.as_totals.possible > self.as_hands.possible

    @property
    def names(self) -> set[str]:
        return {fold(name) for table in self.tables for name in table.names if name}

    @property
    def climbs(self) -> bool:
        """Whether the rows keep growing, which shows running totals even under the wrong rules."""
        sums = [sum(numbers(row.values)) for table in self.tables for row in table.rows if not row.label]
        return len(sums) > 2 and 3 * sum(a < b for a, b in pairwise(sums)) > 2 * (len(sums) - 1)


def _fit(tables: Sequence[Scores], rules: Rules, hints: Hints, running: bool) -> Fit:
    if hints.layout == (HANDS if running else TOTALS):
        return Fit()
    possible = hands = 0
    for table in tables:
        for draft in drafts(table._replace(rows=table.rows[:_WEIGHED_ROWS]), rules, hints, running=running):
            # Any row of points could pass for the first row of a new game's totals.
            possible += sum(is_hand(rules, row.values) for row in draft.hands[draft.inferred :])
            hands += len(draft.hands) - draft.inferred
        if hands >= _WEIGHED_ROWS:
            break
    return Fit(possible, hands)


def _weighed(section: Section, tables: list[Scores], columns: Sequence[int], rules: Rules, hints: Hints) -> Choice:
    return Choice(section, tables, tuple(columns), _fit(tables, rules, hints, False), _fit(tables, rules, hints, True))


def choices(section: Section, rules: Rules, hints: Hints) -> list[Choice]:
    """The best reading of the section: several, if it has games side by side."""
    trial = section._replace(lines=section.lines[:MAX_HANDS])
    used = sorted({n for line in trial.lines for n, cell in enumerate(line.cells[:_WIDEST]) if cell})
    numeric = [column for column in used if trial.holds_numbers(column)]
    wide = [] if hints.players_in == ROWS and not section.grid.sideways else _wide(section, used, numeric, rules, hints)
    if hints.players_in == COLUMNS or section.grid.sideways or (wide and wide[0].fit.good):
        return wide
    try:
        tall = _stacked(section, numeric, rules, hints)
    except Unreadable:
        # With no heading to say so, that the rows are players' was only a thought.
        if not wide or section.with_role(headings.PLAYER):
            raise
        return wide
    if not (wide and tall):
        return wide or tall
    evidence = tall[0].fit.possible - wide[0].fit.possible
    return tall if evidence > 0 or (evidence == 0 and section.with_role(headings.PLAYER)) else wide


def _named(section: Section, words: Sequence[str], *, letters: bool) -> list[int | None]:
    """The column that each word stands for: by its heading, else by its letter."""
    known = {fold(column_letters(n)): n for n in range(min(section.width, _WIDEST)) if letters}
    for spell in (headings.player_name, str):
        known |= {fold(spell(heading)): n for n, heading in reversed(list(enumerate(section.headings))) if heading}
    return [known.get(fold(word)) for word in words]


def _asked_for(section: Section, hints: Hints) -> list[int]:
    found = _named(section, hints.columns or hints.players, letters=bool(hints.columns))
    if hints.columns and None in found:
        word = hints.columns[found.index(None)]
        raise NotFound(
            f"There is no column {quoted(word)}.{suggestion(word, section.headings)} "
            "Give --columns the headings or the letters, as in B,C,D,E."
        )
    return [] if None in found else [column for column in found if column is not None]


def _stacked(section: Section, numeric: list[int], rules: Rules, hints: Hints) -> list[Choice]:
    stack = find_stack(section, numeric)
    if stack is None:
        return []
    scores = [column for column in numeric if column not in stack]
    if hints.columns:
        scores = _asked_for(section, hints) if len(hints.columns) == 1 else []
    # A row for Sum or Best may be a summary, or somebody's score.
    labelled = any(headings.label(line.cell(stack.player)) for line in section.lines[:_WEIGHED_ROWS])
    found = []
    for column in scores[:8]:
        found.append(_weighed(section, row_per_player(section, stack, column), [column], rules, hints))
        if labelled and not found[-1].fit.perfect:
            with suppress(Unreadable):
                tables = row_per_player(section, stack, column, any_name=True)
                found.append(_weighed(section, tables, [column], rules, hints))
    best = max(found, key=lambda choice: (choice.fit.possible, not choice.running), default=None)
    return [best._replace(stacked=True)] if best and best.fit.hands else []


def _wide(section: Section, used: list[int], numeric: list[int], rules: Rules, hints: Hints) -> list[Choice]:
    def reading(columns: Sequence[int], rows: int | None = None) -> Choice:
        part = section._replace(lines=section.lines[:rows])
        table = column_per_player(part, columns, [column for column in used if column not in columns])
        check_length(table, rules)
        return _weighed(section, [table], columns, rules, hints)

    def search(among: list[int]) -> Choice | None:
        tried = (reading(columns, _TRIAL_ROWS) for columns in _subsets(among, rules))
        return max(tried, key=lambda each: (each.fit.possible, not each.running, _naming(each)), default=None)

    if asked := _asked_for(section, hints):
        return [reading(asked)] if len(asked) > 1 else []
    free = [column for column in numeric if role_free(section, column)]
    usual = _usual(section, free)
    first = reading(usual, _TRIAL_ROWS) if len(usual) > 1 else None
    if not (first and first.fit.perfect):
        other = search(free)
        anyone = [column for column in numeric if _could_be_player(section, column)]
        if anyone != free and not (other and other.fit.perfect) and (wider := search(anyone)):
            other = wider if not other or wider.fit.perfect or wider.fit.possible > other.fit.possible + 1 else other
        if other and _overturns(other, first, rules):
            first = other
    if first is None:
        return []
    found = [reading(first.columns)]
    left = [column for column in free if column not in first.columns]
    while (other := search(left)) and other.fit.good and other.fit.possible > 1:
        left = [column for column in left if column not in other.columns]
        # The same hands again as running totals are not another game.
        if other.running == first.running:
            found.append(reading(other.columns))
    unused = [n for n in free if all(n not in each.columns for each in found) and not counts_hands(section, n)]
    found.sort(key=lambda each: each.columns)
    return [found[0]._replace(unused=tuple(unused)), *found[1:]]


def _could_be_player(section: Section, column: int) -> bool:
    """Day or Moon may be somebody's name. A column of what each hand is short by would make every hand look right."""
    role = headings.role(section.heading(column))
    if role in (headings.HAND, headings.GAME):
        several = sum(number(line.cell(column)) is not None for line in section.lines[:_TRIAL_ROWS]) > 1
        return several and not (counts_hands(section, column) or counts_games(section, column))
    return role != headings.CHECK


def _overturns(other: Choice, usual: Choice | None, rules: Rules) -> bool:
    """Leaving a player out can make one wrong hand look right, so that takes more evidence than adding one."""
    if usual is None:
        return other.fit.good
    adds = other.fit.perfect and {n for n in usual.columns if usual.section.holds_numbers(n)} < set(other.columns)
    margin = 0 if adds or not seats_for(rules, len(usual.columns)) else 2 if len(usual.columns) <= 4 else 1
    return other.fit.good and other.fit.possible > usual.fit.possible + margin


def _naming(choice: Choice) -> tuple[bool, int]:
    """Of equal readings: every column with a name of its own, then the most players."""
    return len(choice.names) == len(choice.columns), len(choice.columns)


def _usual(section: Section, free: list[int]) -> list[int]:
    """The columns that look like players' before any hand is tried."""
    if not section.headings:
        while len(free) > 3 and (counts_hands(section, free[0]) or counts_games(section, free[0])):
            free = free[1:]
        return free
    named = [column for column in free if section.heading(column)]
    named = [column for column in named if not headings.heads_totals(section.heading(column))] or named
    if not named:
        return []
    for column in range(max(0, named[0] - 2), named[-1] + 3):
        cells = [line.cell(column) for line in section.lines]
        # A player's column may be empty, or hold only a word such as moon.
        among = named[0] < column < named[-1] or all(map(is_nothing, cells)) or any(map(is_moon, cells))
        wordy = sum(map(is_text, cells)) > max(1, sum(number(cell) is not None for cell in cells))
        heading = section.heading(column)
        if column not in free and heading and role_free(section, column) and among and not wordy:
            named = sorted([*named, column]) if not headings.heads_totals(heading) else named
    return named


def _subsets(columns: list[int], rules: Rules) -> Iterator[tuple[int, ...]]:
    """Neighbouring columns, every other column, and all but one or two."""
    seen = set()
    for size in range(min(len(columns), 10), 1, -1):
        if seats_for(rules, size) is None:
            continue
        picks = [tuple(columns[start::step][:size]) for step in (1, 2) for start in range(min(len(columns), 12))]
        if len(columns) <= min(size + 2, 8):
            picks += combinations(columns, size)
        for pick in picks:
            if len(pick) == size and pick not in seen:
                seen.add(pick)
                yield pick
