"""A game or a season as a picture for a phone's chat window."""

from collections.abc import Sequence
from typing import NamedTuple

from hearts_cli.prose import counted
from hearts_cli.reports.as_html import filled
from hearts_cli.reports.chart import Chart, best_rated, race_chart, rating_chart
from hearts_cli.reports.lettering import Font, check_fonts, drawn
from hearts_cli.reports.season_tables import Report, career_rows, record_rows, result_cells
from hearts_cli.reports.summary import Summary, long_date
from hearts_cli.rules.wording import footnote

_PIXELS_ACROSS = 1080
_CHART_HEIGHT = 170
_MOST_PLAYERS = 30
_MOST_LINES = 5
# Keeps a figure on the line of its name, and after it even if the name reads from right to left.
_TIE = "\N{LEFT-TO-RIGHT MARK}\N{NO-BREAK SPACE}"
_FONTS = {
    "TITLE": Font(28, 700, serif=True),
    "HEADLINE": Font(20, serif=True),
    "HEADING": Font(18, 700, serif=True),
    "NAME": Font(17),
    "FIGURE": Font(19, 700),
    "BOLD": Font(14, 700),
    "PLAIN": Font(14),
    "LABEL": Font(12, 700),
    "SMALL": Font(12),
    "TINY": Font(11),
}


class _Line(NamedTuple):
    """A line of the standings. The first of its `figures` is the one that ranks it."""

    place: int | str
    name: str
    figures: Sequence[str]
    lit: bool


class _Poster(NamedTuple):
    """What a picture says, from the top down."""

    kicker: str
    title: str
    headline: str
    facts: str
    headers: Sequence[str]
    lines: Sequence[_Line]
    asides: Sequence[str]
    chart_title: str
    chart: Chart | None
    terms_title: str
    terms: Sequence[tuple[str, str]]
    notes: Sequence[str]
    payments: Sequence[str] = ()


def _picture(poster: _Poster) -> bytes:
    svg = filled("picture.svg", poster=poster, **_FONTS)
    check_fonts(svg)
    return drawn(svg, _PIXELS_ACROSS)


def game_png(summary: Summary) -> bytes:
    date = long_date(summary.game.session.date)
    terms = [
        (term, ", ".join(_TIE.join(each.rsplit(" ", 1)) for each in told)) for term, told in summary.highlights.items()
    ]
    poster = _Poster(
        kicker="Hearts" if date in summary.heading else f"Hearts · {date}",
        title=summary.heading,
        headline=summary.result,
        facts=" · ".join(summary.facts),
        headers=[""],
        lines=[_Line(each.place, each.name, [str(each.total)], each.won) for each in summary.standings],
        asides=summary.asides,
        chart_title="The race",
        chart=race_chart(summary.game, _CHART_HEIGHT),
        terms_title="Highlights",
        terms=terms,
        notes=footnote(list(summary.amendments)),
        payments=summary.payments,
    )
    return _picture(poster)


def season_png(report: Report) -> bytes:
    season, one = report.season, report.player
    headers = ["Points", "Games", "Wins", "Rating"] if season.awards else ["Wins", "Games", "Rating"]
    lines = []
    for player in season.players[:_MOST_PLAYERS]:
        cells, rank = result_cells(season, player), season.rank(player) if player.rating else "–"
        lit = player is one if one else rank == 1
        lines.append(_Line(rank, player.name, [str(cells[header]) for header in headers], lit))
    more = len(season.players) - len(lines)
    records = [(feat, f"{figure}, by {holders}") for feat, figure, holders, _ in record_rows(season)]
    charted = [one] if one else best_rated(season.players)[:_MOST_LINES]
    poster = _Poster(
        kicker="Hearts",
        title=report.title,
        headline=report.headline,
        facts=report.scope,
        headers=headers,
        lines=lines,
        asides=[f"And {counted(more, 'more player')}."] if more else [],
        chart_title="Ratings, game by game" if one or len(charted) == len(lines) else "The best ratings, game by game",
        chart=rating_chart(charted, season.finished, _CHART_HEIGHT),
        terms_title=one.name if one else "Records",
        terms=list(career_rows(season, one)) if one else records,
        notes=report.notes,
    )
    return _picture(poster)
