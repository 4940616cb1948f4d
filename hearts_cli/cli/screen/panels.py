"""What stands under the totals as room allows: recent hands, the race and the odds."""

from itertools import groupby

from rich.cells import cell_len, set_cell_size

from hearts_cli.cli.screen.cards import colours
from hearts_cli.cli.screen.drawing import RED, Pixel, Strip, beside, centred, padded, path, shortened, wrapped
from hearts_cli.cli.views import dim
from hearts_cli.game.replay import Game
from hearts_cli.queries.odds import Odds
from hearts_cli.reports.sheet import Figure, sheet_lines
from hearts_cli.words.odds import hands_left_sentence, percent

_GAP, _NARROWEST = 3, 22
_DOTS = ((1, 2, 4, 64), (8, 16, 32, 128))  # a Braille cell's bits, by column and row


def hands(game: Game, width: int, rows: int) -> list[Strip]:
    """The latest hands' points; nothing if the columns do not fit."""
    lines = [line for line in sheet_lines(game, rows - 1) if line.kind == "hand"]
    colour, number = colours(game), len(str(game.hand_count)) + 1
    digits = max([2, *(len(str(figure.points or "")) for line in lines for figure in line.figures.values())])
    if (column := min(14, (width - number) // len(colour))) < digits + 3:
        return []

    def cell(side: str, figure: Figure) -> Strip:
        points = "" if figure.points is None else str(figure.points or "·")
        style = f"bold {colour[side]}" if figure.marks else "" if figure.points else "dim"
        return centred(((points.rjust(digits + 1) + figure.marks[:2].ljust(2), style),), column)

    names = (run for side in colour for run in centred(((shortened(side, column - 1), colour[side]),), column))
    strips: list[Strip] = [(("# ".rjust(number), "dim"), *names)]
    for line in lines:
        cells = (run for side in colour for run in cell(side, line.figures.get(side, Figure(0))))
        strips.append(((f"{line.number} ".rjust(number), "dim"), *cells))
    return strips


def race(game: Game, width: int, rows: int) -> list[Strip]:
    """Each total, hand by hand. The target comes into view once someone is half way there."""
    points = [*(row.before.totals for row in game.rows[-width:]), game.position.totals]
    totals, colour = [total for each in points for total in each.values()], colours(game)
    target = 0 if game.rules.hands else game.rules.target
    low, high = min(0, *totals), max(1, *totals, target if 2 * max(totals) > target else 0)
    margin, names = max(len(str(low)), len(str(high))), min(width // 5, max(map(cell_len, colour)))
    across = width - margin - names - 2

    def level(total: int) -> int:
        return round((high - total) * (4 * rows - 1) / (high - low))

    cells: dict[Pixel, tuple[str, str]] = {}
    labels: dict[int, Strip] = {}
    order, row = sorted(colour, key=lambda side: -points[-1][side]), -1
    for place, side in enumerate(order):
        line = [
            (n * (2 * across - 1) // (len(points) - 1), level(at[side])) for n, at in enumerate(points) if side in at
        ]
        for x, y in path([line[0], *line]):
            cell = x // 2, y // 4
            dots, ink = cells.get(cell, ("\u2800", ""))
            # A cell has one colour, so lines that run together take turns.
            cells[cell] = chr(ord(dots) | _DOTS[x % 2][y % 4]), ink if ink and cell[0] % 2 else colour[side]
        row = max(row + 1, min(line[-1][1] // 4, rows - len(order) + place))
        labels[row] = ((f" {shortened(side, names)}", colour[side]),)
    scale = {level(total) // 4: str(total) for total in (low, high, 0, target) if total <= high}

    def drawn(y: int) -> Strip:
        ground = ("╌", RED) if 0 < target <= high and y == level(target) // 4 else (" ", "")
        inked = groupby(cells.get((x, y), ground) for x in range(across))
        runs = ((letter * len(list(run)), style) for (letter, style), run in inked)
        return (scale.get(y, "").rjust(margin) + ("┤" if y in scale else "│"), "dim"), *runs, *labels.get(y, ())

    return [*map(drawn, range(rows))]


def chances(game: Game, odds: Odds | None, width: int, rows: int) -> list[Strip]:
    names = min(width // 3, max(map(cell_len, game.roster.sides)))
    gap: list[Strip] = [()] if rows > 2 * len(game.roster.sides) + 2 else []
    strips: list[Strip] = [(("To win", "bold"), (", at equal skill", "dim")), *gap]
    for side, colour in colours(game).items():
        figure, length = (percent(odds, side), round(odds.chances[side] * (width - names - 6))) if odds else ("", 0)
        name = set_cell_size(shortened(side, names), names)
        strips += [((name, colour), (f" {figure:>4} ", "bold"), ("■" * length, colour)), *gap]
    return [*strips, *wrapped([dim(hands_left_sentence(odds))] if odds else [], width)][:rows]


def middle(game: Game, odds: Odds | None, width: int, rows: int) -> list[Strip]:
    """Side by side. The race is the first to go for want of room, and then the odds."""
    sides, room = len(game.roster.sides), width - 2
    top = 1 if rows > sides + 3 else 0
    if rows < 2:
        return padded([], rows)
    for_hands, for_odds = max(6 * sides + 2, min(width // 4, 12 * sides)), max(_NARROWEST, width // 6)
    if game.over or rows <= sides or for_hands + _GAP + for_odds > room:
        for_odds = -_GAP
    for_race = room - for_hands - for_odds - 2 * _GAP
    if rows < max(5, sides) or for_race < _NARROWEST or not game.rows:
        for_hands, for_race = room - for_odds - _GAP, -_GAP
    columns = [
        hands(game, for_hands, rows - top),
        race(game, for_race, rows - top) if for_race > 0 else [],
        chances(game, odds, for_odds, rows - top) if for_odds > 0 else [],
    ]
    return padded(
        [
            *padded([], top),
            *beside(
                [[], *columns],
                [
                    1,
                    min(room, for_hands + _GAP),
                    for_race + _GAP if for_odds > 0 else max(0, for_race),
                    max(0, for_odds),
                ],
            ),
        ],
        rows,
    )
