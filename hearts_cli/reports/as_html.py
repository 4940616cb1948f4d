"""A summary as one self-contained web page."""

from collections.abc import Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined

from hearts_cli.reports.chart import race_chart
from hearts_cli.reports.sheet import MARKS, legend
from hearts_cli.reports.summary import Summary


def _long_date(summary: Summary) -> str:
    date = summary.game.session.date
    return f"{date:%A} {date.day} {date:%B} {date.year}" if date else ""


def _heading(summary: Summary) -> str:
    """A game that is called by its date has the date written out: 'Friday 13 March 2026, game 2'."""
    date, _, number = summary.title.partition(f"{summary.date}-")
    if summary.date and not date and number.isdigit():
        return f"{_long_date(summary)}, game {number}"
    return _long_date(summary) if summary.title == summary.date else summary.title


def games_html(summaries: Sequence[Summary]) -> str:
    pages = Environment(
        loader=PackageLoader("hearts_cli.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    pages.globals.update(heading=_heading, long_date=_long_date, race_chart=race_chart, legend=legend, MARKS=MARKS)
    return pages.get_template("page.html").render(summaries=summaries)
