"""The stats command."""

from collections.abc import Iterator
from typing import Annotated

from rich.cells import cell_len
from rich.console import Console
from typer import Argument, Option

from hearts_cli.cli.documents import Output, Overwrite, chosen_games, destination
from hearts_cli.cli.options import PlayedRules, Since, Tags, Until
from hearts_cli.cli.views import Grid, Line, Raw, Reply, bold, dim, segments
from hearts_cli.errors import NotFound
from hearts_cli.prose import counted
from hearts_cli.reports.as_json import season_data
from hearts_cli.reports.formats import SEASON_FORMATS, season_document
from hearts_cli.reports.season import find_career, read_awards, season_of
from hearts_cli.reports.season_tables import Report
from hearts_cli.reports.selection import Skipped, selection

_FORMATS = "|".join(SEASON_FORMATS)
_FILE_WIDTH = 160


def _view(report: Report) -> Iterator[Line]:
    sections = report.sections
    widest = max((cell_len(row[0]) for each in sections if not each.headers for row in each.rows), default=0)
    yield report.scope
    for section in sections:
        yield from ("", bold(section.heading)) if section.heading else ("",)
        if section.headers:
            yield Grid(section.headers, section.rows)
        else:
            yield from (f"{term:{widest}}  {value}" for term, value in section.rows)
    if report.notes:
        yield ""
        yield from map(dim, report.notes)


def _document(form: str, report: Report) -> str | bytes:
    if form != "table":
        return season_document(form, report)
    console = Console(width=_FILE_WIDTH)
    return "".join(each.text for line in _view(report) for each in segments(line, console, _FILE_WIDTH))


def stats(
    name: Annotated[
        str | None, Argument(metavar="PLAYER", help="One player in detail, with streaks and head-to-head.")
    ] = None,
    since: Since = None,
    until: Until = None,
    tags: Tags = None,
    rules: PlayedRules = None,
    points: Annotated[
        str | None, Option("--points", metavar="POINTS", help="A league table, with these points by place: 4,2,1,0.")
    ] = None,
    form: Annotated[
        str | None, Option("--format", metavar=_FORMATS, help="By default from the file's ending, else a table.")
    ] = None,
    output: Output = None,
    overwrite: Overwrite = False,
) -> Reply:
    """Show wins, places, ratings, points, moons and queens over all your games.

    Unfinished games count for the hand figures, but not for wins, places or ratings. Queens and clean hands are
    counted only where the cards are certain. html is the whole season on one page, and png a picture for a chat.

    $ hearts stats
    $ hearts stats ann
    $ hearts stats --tag league --since 2026-01-01 --points 4,2,1,0
    $ hearts stats -o season.png
    """
    to = destination(form, output, SEASON_FORMATS, overwrite=overwrite)
    chosen, skipped = selection(since, until, tags or (), rules), Skipped([], [])
    season = season_of(chosen_games(chosen, skipped), () if points is None else read_awards(points))
    report = Report(season, chosen, None, skipped)
    try:
        report = report if name is None else report._replace(player=find_career(name, season))
    except NotFound as error:
        # The player may be in a file that was skipped.
        raise NotFound(*skipped.damaged, error.message if season.games else report.scope) from None
    data = season_data(report)
    view: list[Line]
    if to.path:
        data["output"] = to.output
        view = [to.save(_document(to.form, report), f"the statistics of {counted(season.games, 'game')}")]
    elif to.form != "table":
        view = [Raw(str(_document(to.form, report)))]
    else:
        view = list(_view(report))
        if season.games and not report.player:
            view += ["", dim("More on one player: hearts stats PLAYER. To send round: hearts stats -o season.png")]
    return Reply(data, view, warnings=skipped.warnings)
