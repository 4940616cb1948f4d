"""Games, or a season, as one self-contained web page."""

from collections.abc import Sequence
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from hearts_cli.reports import season_tables
from hearts_cli.reports.chart import best_rated, race_chart, rating_chart
from hearts_cli.reports.season_tables import Report
from hearts_cli.reports.sheet import MARKS, legend
from hearts_cli.reports.summary import Summary, long_date


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("hearts_cli.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.globals.update(long_date=long_date, legend=legend, MARKS=MARKS, tables=season_tables)
    templates.globals.update(race_chart=race_chart, rating_chart=rating_chart, best_rated=best_rated)
    return templates


def filled(template: str, **values: object) -> str:
    """Every value is escaped."""
    return _templates().get_template(template).render(values)


def games_html(summaries: Sequence[Summary]) -> str:
    return filled("games.html", summaries=summaries)


def season_html(report: Report) -> str:
    season = report.season
    results = [season_tables.result_cells(season, player) for player in season.players]
    cards = [season_tables.card_cells(season, player) for player in season.players]
    return filled("season.html", report=report, season=season, results=results, cards=cards)
