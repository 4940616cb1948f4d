"""The score sheet."""

from collections.abc import Sequence
from pathlib import Path

from hearts_cli.cards import shown
from hearts_cli.cli.views import Cell, Grid, Line, Styled, bold, dim
from hearts_cli.prose import counted
from hearts_cli.scoring.game import Event, Game, Row, opening
from hearts_cli.scoring.session import Adjust
from hearts_cli.scoring.wording import deal_sentence, end_sentence, event_sentence, lead_sentence, unscored_sentence

_MARKS = {
    "♠": ("queen", "bold"),
    "☾": ("moon", "bold magenta"),
    "☼": ("sun", "bold magenta"),
    "↓": ("reset", "bold green"),
    "r": ("revoke", "red"),
    "!": ("forced", "red"),
}
# A side's points (None where it did not score a hand), their marks, and its total.
_Figures = dict[str, tuple[int | None, str, int]]


def _marks(row: Row, side: int) -> str:
    verdict, tally = row.verdict, row.verdict.tally
    if tally is None:
        marks = "!" if row.hand.forced else "r" * bool(verdict.scores[side])
    else:
        marks = ("☼" if tally.sun else "☾") if side == tally.shooter else "♠" * tally.queens(side)
    return marks + "↓" * any(reset.side == side for reset in verdict.resets)


def _lines(game: Game, recent: int | None) -> list[tuple[str, str, _Figures] | str]:
    hands = [index for index, line in enumerate(game.log) if isinstance(line, Row)]
    start = hands[-recent] if recent and len(hands) > recent else 0
    lines: list[tuple[str, str, _Figures] | str] = []
    if start:
        lines.append(f"{counted(len(hands) - (recent or 0), 'earlier hand')}: hearts status --all")
    elif game.session.totals:
        sides = opening(game.session).table.sides
        figures: _Figures = {side: (None, "", total) for side, total in zip(sides, game.session.totals, strict=True)}
        lines.append((str(game.session.played or ""), "paper", figures))
    for line in game.log[start:]:
        if isinstance(line, Event):
            lines.append(event_sentence(line))
            if isinstance(line.change, Adjust):
                lines.append(
                    (
                        "",
                        "",
                        {side: (None, "", total) for side, total in zip(line.table.sides, line.totals, strict=True)},
                    )
                )
            continue
        scores, totals = line.verdict.scores, line.verdict.standing.totals
        figures = {
            name: (scores[side], _marks(line, side), totals[side]) for side, name in enumerate(line.round.table.sides)
        }
        lines.append((str(line.round.number), line.round.passed, figures))
        if line.hand.charged:
            lines.append(f"  charged {shown(line.hand.charged)}")
        if line.hand.note:
            lines.append(f"  {line.hand.note}")
    return lines


def _column(figures: Sequence[tuple[int | None, str, int] | None]) -> list[Cell]:
    """Points, marks and totals, each lined up under the others."""
    points = [("" if each[0] is None else f"{each[0]:+}" if each[0] else "·") if each else "" for each in figures]
    widths = [
        max(map(len, texts), default=0)
        for texts in (points, (e[1] for e in figures if e), (str(e[2]) for e in figures if e))
    ]
    return [
        [
            (text.rjust(widths[0]), "" if each[0] else "dim"),
            *((mark, _MARKS[mark][1]) for mark in each[1]),
            (" " * (widths[1] - len(each[1]) + 1), ""),
            (str(each[2]).rjust(widths[2]), "bold"),
        ]
        if each
        else ""
        for text, each in zip(points, figures, strict=True)
    ]


def score_sheet(game: Game, recent: int | None) -> list[Line]:
    lines = _lines(game, recent)
    scored = [line for line in lines if not isinstance(line, str)]
    totals = dict(zip(game.table.sides, game.totals, strict=True))
    sides = list(dict.fromkeys([*totals, *(side for _, _, figures in scored for side in figures)]))
    cells = zip(*(_column([figures.get(side) for _, _, figures in scored]) for side in sides), strict=True)
    rows: list[Sequence[Cell] | str | None] = [
        line if isinstance(line, str) else [line[0], [(line[1], "dim")], *next(cells)] for line in lines
    ]
    first = [team for place, team, _ in game.places() if place == 1]
    ahead = [game.table.sides[side] for team in first for side in team] if len(first) < len(game.table.teams) else []
    foot: list[Cell] = [
        [(f"★ {totals[side]}", "bold green")] if side in ahead else [(str(totals.get(side, "")), "bold")]
        for side in sides
    ]
    rows += [*([None] if rows else []), ["=", "", *foot]]
    used = "".join(each[1] for _, _, figures in scored for each in figures.values())
    legend = [f"{mark} {meaning}" for mark, (meaning, _) in _MARKS.items() if mark in used] + ["★ lowest"] * bool(ahead)
    view: list[Line] = [Grid(["#", "pass", *sides], rows, left=2, optional=(1,))]
    return [*view, dim("  ".join(legend))] if legend else view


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
