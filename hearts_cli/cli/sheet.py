"""The score sheet."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from hearts_cli.cards import shown
from hearts_cli.cli.views import Cell, Flow, Grid, Line, Styled, bold
from hearts_cli.prose import counted
from hearts_cli.reports.sheet import Figure, legend, sheet_lines
from hearts_cli.scoring.game import Game
from hearts_cli.scoring.wording import deal_sentence, end_sentence, lead_sentence, unscored_sentence

_STYLES = {"♠": "bold", "☾": "bold magenta", "☼": "bold magenta", "↓": "bold green", "r": "red", "!": "red"}


def _points(figure: Figure) -> str:
    return "" if figure.points is None else f"{figure.points:+}" if figure.points else "·"


def _column(figures: Sequence[Figure | None]) -> Iterator[Cell]:
    """Points, marks and totals, each lined up under the others."""
    parts = [(_points(figure), figure.marks, str(figure.total)) for figure in figures if figure]
    points, marks, total = (max((len(part[n]) for part in parts), default=0) for n in range(3))
    for figure in figures:
        if figure is None:
            yield ""
            continue
        yield [
            (_points(figure).rjust(points), "" if figure.points else "dim"),
            *((mark, _STYLES[mark]) for mark in figure.marks),
            (" " * (marks - len(figure.marks) + 1), ""),
            (str(figure.total).rjust(total), "bold"),
        ]


def score_sheet(game: Game, recent: int | None) -> list[Line]:
    lines = list(sheet_lines(game, recent))
    totals = dict(zip(game.table.sides, game.totals, strict=True))
    sides = list(dict.fromkeys([*totals, *(side for line in lines for side in line.figures)]))
    columns = [_column([line.figures.get(side) for line in lines]) for side in sides]
    earlier = len(game.rows) - sum(line.kind == "hand" for line in lines)
    rows: list[Sequence[Cell] | str | None] = (
        [f"{counted(earlier, 'earlier hand')}: hearts status --all"] if earlier else []
    )
    for line, *cells in zip(lines, *columns, strict=True):
        if line.kind == "change":
            rows += [line.remark, ["", "", *cells]] if line.figures else [line.remark]
        else:
            rows.append([str(line.number or ""), [(line.passed or line.kind, "dim")], *cells])
            rows += [f"  {line.remark}"] if line.remark and line.kind == "hand" else []
    first = [team for place, team, _ in game.places() if place == 1]
    ahead = [game.table.sides[side] for team in first for side in team] if len(first) < len(game.table.teams) else []
    foot = [
        (f"★ {totals[side]}", "bold green") if side in ahead else (str(totals.get(side, "")), "bold") for side in sides
    ]
    rows += [*([None] if rows else []), ["=", "", *([run] for run in foot)]]
    key = [f"{mark} {meaning}" for mark, meaning in legend(lines).items()] + ["★ lowest"] * bool(ahead)
    grid = Grid(["#", "pass", *sides], rows, left=2, optional=(1,))
    return [grid, Flow(key, "dim")] if key else [grid]


def title(game: Game, path: Path) -> Styled:
    rules = game.rules
    length = counted(rules.hands, "hand") if rules.hands else f"to {rules.target}"
    return bold(f"{game.session.name or path.stem} · {game.session.ruleset} · {length}")


def outlook(game: Game) -> list[Line]:
    """Who leads, how near the end is, and what comes next."""
    view: list[Line] = []
    if game.rules.teams == "individual":
        view.append(
            "Teams: " + ", ".join(f"{game.table.team_name(team)} {total}" for _, team, total in game.places()) + "."
        )
    if game.over:
        return [*view, Styled(lead_sentence(game), "bold green"), *([unscored_sentence(game)] if game.unscored else [])]
    view.append(end_sentence(game) if game.tied else f"{lead_sentence(game)} {end_sentence(game)}")
    if game.session.charged:
        view.append(f"Charged this hand: {shown(game.session.charged)}.")
    return [*view, next_line(game)]


def next_line(game: Game) -> str:
    return f"Next: {deal_sentence(game.rules, game.round())}"
