"""From grids to drafts of games: one decision about the layout of the whole file, and the words that tell it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hearts_cli.errors import Ambiguous, HeartsError, Unreadable
from hearts_cli.prose import listed
from hearts_cli.rules.record import Rules
from hearts_cli.sheets.cells import column_letters
from hearts_cli.sheets.choosing import Choice, Fit, choices
from hearts_cli.sheets.grid import Grid, turned
from hearts_cli.sheets.hints import COLUMNS, TOTALS, Hints
from hearts_cli.sheets.plausible import is_hand, seats_for
from hearts_cli.sheets.reshaping import reshaped
from hearts_cli.sheets.sections import Section, sections
from hearts_cli.sheets.splitting import Draft, drafts


class Survey(NamedTuple):
    """`layouts` says how the scores were read, and `notes` what else was decided."""

    drafts: list[Draft]
    layouts: list[str]
    notes: list[str]


class _Tables(NamedTuple):
    read: list[Choice]
    unread: list[Section]

    @property
    def fit(self) -> Fit:
        return Fit(sum(each.fit.possible for each in self.read), sum(each.fit.hands for each in self.read))


def survey(grids: Sequence[Grid], rules: Rules, hints: Hints) -> Survey:
    by_grid = [_either_way(reshaped(grid), rules, hints) for grid in grids]
    read = [choice for tables in by_grid for choice in tables.read if choice.fit.hands]
    unread = [section for tables in by_grid for section in tables.unread]
    # A table with no possible hand is a game gone wrong if it has the same players, and otherwise something else.
    players = {name for choice in read if choice.fit.possible for name in choice.names}
    if any(choice.fit.good for choice in read):
        unread += [choice.section for choice in read if not _is_game(choice, players, rules)]
        read = [choice for choice in read if _is_game(choice, players, rules)]
    elif seated := [choice for choice in read if _seats(choice, rules)]:
        unread += [choice.section for choice in read if not _seats(choice, rules)]
        read = seated
    usual = _usual_layout(read, hints)
    found: list[Draft] = []
    layouts: list[str] = []
    notes: list[str] = []
    for choice in read:
        clear = choice.fit.good and choice.as_hands.possible != choice.as_totals.possible
        running = choice.running if clear and not hints.layout else usual
        games = [draft for table in choice.tables for draft in drafts(table, rules, hints, running=running)]
        if not hints.layout and not clear:
            _refuse_if_both_fit(choice, games, rules, hints, running)
        found += games
        layouts.append(_layout(choice, running))
        notes += _left_out(choice)
    notes += [f"Left out {section}: no table of hands there." for section in unread]
    empty = [grid.name for grid, tables in zip(grids, by_grid, strict=True) if not (tables.read or tables.unread)]
    notes += [f"Left out the sheet {name}: no scores there." for name in empty]
    found, repeats = _without_repeats(found)
    if not found:
        raise Unreadable(
            "No table of scores was found. A sheet needs a column of numbers for each player, a row of them for each "
            "player, or a row per player per hand.",
            "If the scores are there, say where: --columns B,C,D,E, or --sheet NAME in a workbook.",
        )
    return Survey(found, list(dict.fromkeys(layouts)), list(dict.fromkeys(notes + repeats)))


def _tables(grids: Sequence[Grid], rules: Rules, hints: Hints) -> _Tables:
    tables, refusals = _Tables([], []), []
    for section in (section for grid in grids for section in sections(grid)):
        try:
            found = choices(section, rules, hints)
        except HeartsError as error:
            # --columns need not fit the other tables in a file.
            if error.kind != "not_found":
                raise
            found = []
            refusals.append(error)
        tables.read.extend(found)
        tables.unread.extend([] if found else [section])
    if refusals and not tables.read and not grids[0].name:
        raise refusals[0]
    return tables


def _either_way(grid: Grid, rules: Rules, hints: Hints) -> _Tables:
    upright = _tables([grid], rules, hints)
    plain = upright.fit.good and not any(choice.stacked or not choice.names for choice in upright.read)
    if plain or hints.players_in == COLUMNS or hints.columns:
        return upright
    sideways = _tables(turned(grid), rules, hints)

    def weight(tables: _Tables) -> tuple[int, tuple[bool, bool, bool], int]:
        """Possible hands count most; then a table of named players; then a longer game."""
        looks = [(bool(choice.names), _seats(choice, rules)) for choice in tables.read]
        best = max(((named and seats, named, seats) for named, seats in looks), default=(False, False, False))
        longest = max((choice.fit.hands for choice in tables.read if choice.names), default=0)
        return tables.fit.possible * tables.fit.good, best, longest

    return sideways if weight(sideways) > weight(upright) else upright


def _seats(choice: Choice, rules: Rules) -> bool:
    return choice.fit.possible > 0 or any(seats_for(rules, len(table.names)) for table in choice.tables)


def _is_game(choice: Choice, players: set[str], rules: Rules) -> bool:
    if choice.fit.possible and (choice.names or choice.fit.good or not players):
        return True
    # A list of names with a number or two beside each is a summary.
    return bool(choice.names & players) and not (choice.stacked and choice.fit.hands < 2) and len(choice.names) > 1


def _usual_layout(read: Sequence[Choice], hints: Hints) -> bool:
    """Whether the file as a whole is in running totals. That settles the games whose own hands do not tell."""
    if hints.layout:
        return hints.layout == TOTALS
    lead = sum(choice.as_totals.possible - choice.as_hands.possible for choice in read)
    if lead > 0 or (lead and any(choice.fit.good for choice in read)):
        return lead > 0
    return any(choice.climbs and choice.as_hands.possible < choice.as_hands.hands for choice in read)


def _refuse_if_both_fit(choice: Choice, games: list[Draft], rules: Rules, hints: Hints, running: bool) -> None:
    if any(fit.possible < fit.hands for fit in (choice.as_hands, choice.as_totals)):
        return
    others = [draft for table in choice.tables for draft in drafts(table, rules, hints, running=not running)]
    one, other = ([row.values for draft in each for row in draft.hands] for each in (games, others))
    if one != other and len(one) == len(other) and all(is_hand(rules, values) for values in one + other):
        raise Ambiguous(
            f"The scores in {choice.section} are possible both as each hand's points and as running totals. "
            "Say which: --layout hands, or --layout totals."
        )


def _layout(choice: Choice, running: bool) -> str:
    shape = "a row per player" if choice.section.grid.sideways or choice.stacked else "a column per player"
    shape += " per hand" if choice.stacked else ""
    return f"{'running totals' if running else 'points per hand'}, {shape}"


def _left_out(choice: Choice) -> Iterator[str]:
    section = choice.section
    if choice.unused:
        kind = "row" if section.grid.sideways else "column"
        names = [section.heading(n) or (f"{n + 1}" if kind == "row" else column_letters(n)) for n in choice.unused]
        remedy = "--players" if kind == "row" else "--columns"
        yield f"Left out the numbers in {kind}{'s' * (len(names) > 1)} {listed(names)}; {remedy} says which to read."
    if section.strays:
        more = " and others" * (len(section.strays) > 10)
        yield f"Left out {section.grid.place(*(line.number for line in section.strays[:10]))}{more}: text, not scores."


def _without_repeats(found: list[Draft]) -> tuple[list[Draft], list[str]]:
    """A workbook may hold the same hands twice: once as points, and once as running totals."""

    def hands(draft: Draft) -> object:
        return draft.names, tuple(tuple(each or 0 for each in row.values) for row in draft.hands)

    as_points = {hands(draft) for draft in found if not draft.running}
    kept, notes = [], []
    for draft in found:
        if draft.running and len(draft.hands) > 1 and hands(draft) in as_points:
            notes.append(
                f"Left out the running totals from {draft.hands[0].place}: the same hands are there as points."
            )
        else:
            kept.append(draft)
    return kept, notes
