"""A block's layout: its shape, and which of its columns are players'.

The headings decide first. The hands decide only what the headings leave open, and never by leaving a hand out.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from hearts_cli.errors import Ambiguous, OverLimit
from hearts_cli.rules.record import Rules
from hearts_cli.sheets import headings as words
from hearts_cli.sheets.blocks import Block
from hearts_cli.sheets.cells import ordinal
from hearts_cli.sheets.columns import (
    SAMPLE,
    asked_for,
    contents,
    counts_games,
    counts_hands,
    is_sum,
    name_column,
    seat_columns,
    with_roles,
)
from hearts_cli.sheets.fit import Fit, fit
from hearts_cli.sheets.headings import is_name, is_seat, is_title
from hearts_cli.sheets.hints import COLUMNS, FINALS, HANDS, ROWS, Hints
from hearts_cli.sheets.scores import Scores, column_per_player, name_beside_score, row_per_score, turned

_WIDEST, _MOST_IN_DOUBT = 250, 8


class Layout(NamedTuple):
    """`left_out` are the columns of numbers that are nobody's scores, and have no other use."""

    block: Block
    shape: str
    scores: list[Scores]
    fit: Fit
    left_out: Sequence[int] = ()


def _good(found: Sequence[Layout]) -> bool:
    return 2 * sum(each.fit.possible for each in found) > sum(each.fit.rows for each in found)


def _whole(found: Sequence[Layout]) -> bool:
    return bool(found) and all(1 < each.fit.possible == each.fit.rows for each in found)


class Shapes:
    """The ways to read one block. Each gives one layout, or with a row per player one for each game, or none."""

    def __init__(self, block: Block, rules: Rules, hints: Hints) -> None:
        self.block, self.rules, self.hints = block, rules, hints
        self.held = contents(block)
        self.free = [column for column in self.held.numbers if not block.role(column)]

    def chosen(self) -> list[Layout]:
        block, hints = self.block, self.hints
        if seats := seat_columns(block, self.held):
            found = name_beside_score(block, with_roles(block, self.held, list(seats.values()), list(seats)))
            return [Layout(block, "a name beside each score", found, fit(found, self.rules, hints.layout))]
        if hints.players_in == COLUMNS or len(hints.columns) > 1:
            return self.upright()
        if (names := name_column(block, self.held)) is not None:
            return self._with_names_in(names)
        if hints.players_in == ROWS:
            return self.sideways(None)
        if any(map(block.heading, self.free)) and not all(map(_counts, map(block.heading, self.free))):
            return self.upright()
        # Nothing says which way the players run.
        sideways = self.sideways(None)
        upright = [] if _good(sideways) and len(self.free) > _WIDEST else self.upright()
        if _whole(upright) and _whole(sideways):
            raise Ambiguous(f"The scores in {block} are possible both ways. Give --players-in columns, or rows.")
        return sideways if _good(sideways) and not _good(upright) else upright

    def _with_names_in(self, names: int) -> list[Layout]:
        block, cells = self.block, [line.cell(names) for line in self.block.lines[:SAMPLE]]
        scores = [column for column in self.free if column > names] or self.free
        scores = self.free if any(map(block.heading, self.free)) and not block.heading(names) else scores
        heads = [block.heading(column) for column in scores]
        if any(map(_counts, heads)) and not self.hints.columns:
            return self.sideways(names)
        if len(scores) < 2 or self.hints.columns:
            return self.stacked(names, scores)
        # The words may be no players' names, but the dealer's, the pass or the place.
        named = 0 if block.role(names) == words.PLAYER or self.hints.players_in == ROWS else sum(map(is_name, heads))
        upright = self.upright() if named > 1 else []
        if _good(upright):
            return upright
        if _good(sideways := self.sideways(names)):
            return sideways
        if named > 2:
            return upright
        listed = len(set(cells)) < len(cells) or any(block.role(n) in (words.GAME, words.DATE) for n in range(names))
        return self.stacked(names, scores) if listed and (any(heads) or len(scores) == 2) else sideways

    def stacked(self, names: int, free: Sequence[int]) -> list[Layout]:
        """A row for each score. Of several columns that could be the scores, the one with most possible rows."""
        block, hints, found = self.block, self.hints, []
        sums = [column for column in self.held.numbers if block.role(column) == words.SUM]
        labelled = any(words.label(line.cell(names)) for line in block.lines[:SAMPLE])
        for column in asked_for(block, hints) if hints.columns else [*sums, *free][:_MOST_IN_DOUBT]:
            columns = with_roles(block, self.held, [column], [names])
            rest = [n for n in free if n not in (column, *columns.totals, *columns[3:]) and not hints.columns]
            for any_name in (False, True) if labelled else (False,):
                if scores := row_per_score(block, columns, any_name=any_name):
                    weighed = fit(scores, self.rules, hints.layout)
                    shape = f"a row per player per {'game' if weighed.numbers == FINALS else 'hand'}"
                    found.append(Layout(block, shape, scores, weighed, rest))
        return sorted(found, key=lambda each: (-each.fit.possible, each.fit.numbers != HANDS))[:1]

    def sideways(self, names: int | None) -> list[Layout]:
        parts = [part for part in turned(self.block, names, _WIDEST) if part.lines]
        found = [each for part in parts for each in Shapes(part, self.rules, self.hints).upright()]
        if len(self.free) > _WIDEST and names is not None and not any(each.fit.possible for each in found):
            raise self._too_wide()
        return found

    def upright(self) -> list[Layout]:
        block, asked = self.block, asked_for(self.block, self.hints)
        scores = asked or self._players()
        if len(scores) < 2:
            return []
        columns = with_roles(block, self.held, scores)
        found = column_per_player(block, columns)
        used = {*scores, *columns.totals, *columns[3:]}
        rest = [
            n
            for n in self.free
            if n not in used and not (asked and not block.heading(n)) and not self._tallies(n, scores)
        ]
        shape = "a row per player" if block.grid.sideways else "a column per player"
        return [Layout(block, shape, found, fit(found, self.rules, self.hints.layout), rest)]

    def _tallies(self, column: int, scores: Sequence[int]) -> bool:
        """Whether the column looks like a count of the hands or the games, or the sum of the scores."""
        block, others = self.block, [each for each in scores if each != column]
        leads = column < others[0] and (counts_hands(block, column) or counts_games(block, column))
        return leads or (not others[0] < column < others[-1] and is_sum(block, column, others))

    def _weighed(self, columns: Sequence[int]) -> Fit:
        sample = self.block._replace(lines=self.block.lines[:SAMPLE])
        return fit(column_per_player(sample, with_roles(sample, self.held, columns)), self.rules, self.hints.layout)

    def _players(self) -> list[int]:
        """Every column under a name, unless the hands plainly show that one is no player, or that Day or Moon is."""
        block, usual = self.block, self._under_names()
        if len(usual) > _WIDEST:
            raise self._too_wide()
        now = self._weighed(usual) if usual else Fit(HANDS, 0, 0)
        for column in (*usual[:2], *usual[-1:]):
            if len(usual) > 3 and column in usual and self._tallies(column, usual):
                fewer = [each for each in usual if each != column]
                # Under a name, a few rows may count up by chance.
                chance = bool(block.heading(column)) and now.rows < 4
                if (other := self._weighed(fewer)).possible >= now.possible + chance:
                    usual, now = fewer, other
        if 0 < now.possible == now.rows:
            return usual
        doubtful = [n for n in self.held.numbers if n not in usual and self._could_be_player(n)][:4]
        more = [sorted([*usual, *some]) for count in (1, 2, 3) for some in combinations(doubtful, count)]
        sizes = () if now.good else (1, 2) if len(usual) <= _MOST_IN_DOUBT else (1,) * (len(usual) < 4 * _MOST_IN_DOUBT)
        best, most = usual, now.possible
        for columns in (
            *more,
            *(list(c) for size in sizes if len(usual) - size > 1 for c in combinations(usual, len(usual) - size)),
        ):
            other = self._weighed(columns)
            gain = other.possible - now.possible
            if len(columns) > len(usual):
                plain = other.good and (gain > 1 or other.possible == other.rows)
            else:  # Leaving a player out can make a wrong hand look right, so that takes far more evidence.
                plain = 4 * other.possible >= 3 * other.rows and gain >= (3 if len(columns) > 3 else 4)
            if plain and other.possible > most:
                best, most = columns, other.possible
        return best

    def _could_be_player(self, column: int) -> bool:
        block = self.block
        if block.role(column) in (words.HAND, words.GAME) or not block.heading(column):
            alike = len({line.cell(column) for line in block.lines[:SAMPLE]}) < 2 and bool(block.heading(column))
            return not (alike or counts_hands(block, column) or counts_games(block, column))
        return block.role(column) not in ("", words.CHECK, words.TABLE)

    def _under_names(self) -> list[int]:
        block, heading = self.block, self.block.heading
        named = [column for column in self.free if heading(column) and not is_title(heading(column))]
        if not named:
            keyed = any(block.role(column) in (words.HAND, words.GAME) for column in range(len(block.headings)))
            return self.free if keyed or len(block.headings) < 3 else []
        sums = [column for column in named if words.heads_totals(heading(column))]
        named = [column for column in named if column not in sums or len(sums) < 2] or named
        # Ann, Ann: the points, and the total beside them.
        named = [n for n in named if len(named) < 6 or not n or heading(n) != heading(n - 1)]
        # A player's column may be empty or, in a short game, have more slips than numbers in it.
        slips = [column for column in self.held.words if named[0] < column < named[-1] and len(block.lines) < 3]
        idle = [n for n in self.held.nothing + slips if is_name(heading(n)) and not words.heads_totals(heading(n))]
        return sorted(named + [column for column in idle if block.headings.count(heading(column)) == 1])

    def _too_wide(self) -> OverLimit:
        problem = f"The table in {self.block} has more than the limit of {_WIDEST} columns of players."
        return OverLimit(problem, remedy="Leave a blank column between games, or say which to read with --columns.")


def _counts(heading: str) -> bool:
    """Whether the heading is that of a hand or a game: 3, R3, Game 3, or a date."""
    return (ordinal(heading) is not None and not is_seat(heading)) or is_title(heading)
