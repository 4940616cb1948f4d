"""Sheets with a row per player per hand, gathered into a row per hand."""

from collections import Counter
from typing import NamedTuple

from hearts_cli.errors import Unreadable
from hearts_cli.names import fold
from hearts_cli.sheets import headings
from hearts_cli.sheets.cells import is_text, number, ordinal
from hearts_cli.sheets.dates import date_readings
from hearts_cli.sheets.grid import Line
from hearts_cli.sheets.sections import Section
from hearts_cli.sheets.tables import Scores, Written, date_column, role_free, row_label, value

_SAMPLE = 60


class Stack(NamedTuple):
    """Which column says what."""

    player: int
    hand: int | None
    game: int | None
    date: int | None
    note: int | None


def find_stack(section: Section, numeric: list[int]) -> Stack | None:
    """The columns, if one of them names a player in every row."""

    def first(role: str) -> int | None:
        return next(iter(section.with_role(role)), None)

    lines = [line for line in section.lines[:_SAMPLE] if not headings.label(line.filled[0])]
    width = min(section.width, _SAMPLE)
    player, hand, game = first(headings.PLAYER), first(headings.HAND), first(headings.GAME)
    if player is None:
        player = next((n for n in range(width) if role_free(section, n) and _takes_turns(lines, n)), None)
    # Players may go by numbers, but then a column must count the hands.
    if player is None or (hand is None and not any(is_text(line.cell(player)) for line in lines)):
        return None
    keys = [column for column in numeric if column < player and role_free(section, column)]
    if hand is None and keys and numeric[-1] > player:
        hand = keys.pop()
        game = keys[-1] if game is None and keys else game
    date = first(headings.DATE)
    return Stack(player, hand, game, date_column(section, range(width)) if date is None else date, first(headings.NOTE))


def _takes_turns(lines: list[Line], column: int) -> bool:
    cells = [line.cell(column) for line in lines]
    turns = Counter(map(fold, cells))
    named = all(is_text(cell) and not date_readings(cell) for cell in turns)
    # Games with a row per player, one under another, repeat their headings along with their names.
    headed = any(headings.role(cell) in (headings.HAND, headings.GAME, headings.PLAYER) for cell in turns)
    return named and not headed and len(turns) > 1 and 2 * len(turns) <= len(cells)


def row_per_player(section: Section, stack: Stack, score: int, *, any_name: bool = False) -> list[Scores]:
    """A table for each game, with the players in the order of their first rows. With `any_name`, Sum is a player."""
    tables = []
    for title, game in _games(section, stack, any_name):
        names: dict[str, str] = {}
        for line in sorted(line for hand in game.values() for line in hand.values()):
            name = line.cell(stack.player)
            names.setdefault(fold(name), name if number(name) is None else f"P{name}")
        rows: list[Written] = []
        for count, hand in sorted(game.items(), key=lambda item: (item[0] is None, item[0])):
            lines = list(hand.values())
            rows.append(
                Written(
                    place=section.grid.place(*(line.number for line in lines)),
                    values=tuple(value(hand[name].cell(score)) if name in hand else None for name in names),
                    hand=None if stack.hand is None else count,
                    game=lines[0].cell(stack.game) if not rows else "",
                    date=lines[0].cell(stack.date),
                    label=headings.TOTAL if count is None else "",
                    note="; ".join(dict.fromkeys(filter(None, (line.cell(stack.note) for line in lines)))),
                    title=None if rows else title,
                )
            )
        tables.append(Scores(tuple(names.values()), rows))
    return tables


_Game = dict[int | None, dict[str, Line]]


def _games(section: Section, stack: Stack, any_name: bool) -> list[tuple[str, _Game]]:
    """Each game's title, and its rows by hand and player. Totals come under the hand None."""
    games: list[tuple[str, _Game]] = []
    current: dict[object, _Game] = {}
    turns: Counter[tuple[int, str]] = Counter()
    key: object = None
    last: int | None = None
    title = ""
    for line in section.lines:
        name = fold(line.cell(stack.player))
        label = row_label(section, line) if ordinal(line.cell(stack.hand)) is None else ""
        if any_name and label == headings.label(name):
            label = ""
        if (headings.label(name) and not any_name) or (label and not (name and label == headings.TOTAL)):
            continue
        if not name:
            if sum(number(cell) is not None for cell in line.cells) > sum(n is not None for n in stack[1:3]):
                raise Unreadable(f"There is no player's name in {section.grid.place(line.number)}. Fill it in.")
            continue
        # A game's or a hand's number may be written only in its first row.
        if not label and (written := line.cell(stack.date if stack.game is stack.hand is None else stack.game)):
            key = written if number(written) is None else number(written)
        count = None if label else ordinal(line.cell(stack.hand))
        if line.number in section.titles:
            title = section.titles[line.number]
        opened = line.number in section.titles and stack.game is None and count in (None, 1)
        if key not in current or opened or (count == 1 and _starts_again(current[key], line, stack, last)):
            current[key] = {}
            games.append((title, current[key]))
        game = current[key]
        if not label and count is None:
            turns[id(game), name] += 1
            count = turns[id(game), name] if stack.hand is None or last is None else last
        if name in game.setdefault(count, {}):
            both = section.grid.place(game[count][name].number, line.number)
            raise Unreadable(
                f"{line.cell(stack.player)} has two scores for the same hand, in {both}. "
                "Correct the hand's number, or remove one."
            )
        game[count][name], last = line, count
    return games


def _starts_again(game: _Game, line: Line, stack: Stack, last: int | None) -> bool:
    """Whether this hand 1 is a new game's: on another date, for a player who has had it, or after a later hand."""
    if 1 not in game:
        return False
    first = list(game[1].values())
    if line.cell(stack.date) not in ("", first[0].cell(stack.date)):
        return True
    hand_by_hand = len(first) > 1 and first[-1].number - first[0].number < len(first)
    return last != 1 and (fold(line.cell(stack.player)) in game[1] or hand_by_hand)
