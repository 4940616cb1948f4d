"""The score sheet."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from hearts_cli.cards import shown
from hearts_cli.cli.views import Cell, Flow, Grid, Line, Styled, bold
from hearts_cli.game.replay import Game
from hearts_cli.prose import counted
from hearts_cli.queries.standing import standings
from hearts_cli.reports.sheet import Figure, legend, sheet_lines
from hearts_cli.words.game import deal_sentence, end_sentence, lead_sentence, over_sentence, unscored_sentence

_STYLES = {
    "♠": "bold",
    "☾": "bold magenta",
    "☼": "bold magenta",
    "↓": "bold green",
    "r": "red",
    "o": "dim",
    "↑": "bold",
    "!": "red",
}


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
    totals = game.position.totals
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
    places = standings(game.position)
    ahead = [side for each in places if each.place == 1 < places[-1].place for side in each.sides]
    foot = [
        (f"★ {totals[side]}", "bold green") if side in ahead else (str(totals.get(side, "")), "bold") for side in sides
    ]
    rows += [*([None] if rows else []), ["=", "", *([run] for run in foot)]]
    key = [f"{mark} {meaning}" for mark, meaning in legend(lines).items()] + (["★ lowest"] if ahead else [])
    grid = Grid(["#", "pass", *sides], rows, left=2, optional=(1,))
    return [grid, Flow(key, "dim")] if key else [grid]


def title(game: Game, path: Path) -> Styled:
    rules = game.rules
    length = counted(rules.hands, "hand") if rules.hands else f"to {rules.target}"
    return bold(f"{game.session.name or path.stem} · {game.position.ruleset} · {length}")


def outlook(game: Game) -> list[Line]:
    """Who leads, how near the end is, and what comes next."""
    view: list[Line] = []
    at = game.position
    if game.rules.teams == "individual":
        view.append("Teams: " + ", ".join(f"{each.name} {each.total}" for each in standings(at)) + ".")
    if game.over:
        return [*view, Styled(over_sentence(at), "bold green"), *([unscored_sentence(game)] if game.unscored else [])]
    view.append(end_sentence(at) if at.tied else f"{lead_sentence(at)} {end_sentence(at)}")
    if game.session.charged:
        view.append(f"Charged this hand: {shown(game.session.charged)}.")
    return [*view, next_line(game)]


def next_line(game: Game) -> str:
    return f"Next: {deal_sentence(game.round())}"
