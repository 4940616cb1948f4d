"""The stats command."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from rich.cells import cell_len
from typer import Argument, Option

from hearts_cli.cli.views import Grid, Line, Raw, Reply, bold, dim
from hearts_cli.errors import NotFound
from hearts_cli.reports.as_csv import table_csv
from hearts_cli.reports.formats import format_named, json_text
from hearts_cli.reports.season import find_record, season_of
from hearts_cli.reports.season_tables import (
    Section,
    flat_rows,
    league_sections,
    player_sections,
    scope_sentence,
    season_data,
    sections_markdown,
)
from hearts_cli.reports.selection import selection
from hearts_cli.storage.copies import sound_games

_FORMATS = "table|csv|markdown|json"


def _shown(sections: Sequence[Section]) -> Iterator[Line]:
    widest = max((cell_len(row[0]) for each in sections if not each.headers for row in each.rows), default=0)
    for section in sections:
        yield from ("", bold(section.heading)) if section.heading else ("",)
        if section.headers:
            yield Grid(section.headers, section.rows)
        else:
            yield from (f"{term:{widest}}  {value}" for term, value in section.rows)


def stats(
    name: Annotated[
        str | None, Argument(metavar="PLAYER", help="One player in detail, with streaks and head-to-head.")
    ] = None,
    since: Annotated[
        str | None, Option("--since", metavar="DATE", help="Only games on or after this date, as 2026-01-01.")
    ] = None,
    until: Annotated[str | None, Option("--until", metavar="DATE", help="Only games on or before this date.")] = None,
    tags: Annotated[
        list[str] | None, Option("--tag", metavar="TEXT", help="Only games with this tag; may be repeated.")
    ] = None,
    rules: Annotated[
        str | None, Option("--rules", metavar="RULESETS", help="Only games started with these rulesets.")
    ] = None,
    form: Annotated[str, Option("--format", metavar=_FORMATS, help="By default a table.")] = "table",
) -> Reply:
    """Show wins, places, points, moons and queens over all your games.

    Unfinished games count for the hand figures, but not for wins or places. Queens and clean hands are counted
    only where the cards are certain.

    $ hearts stats
    $ hearts stats ann
    $ hearts stats --tag league --since 2026-01-01 --format csv
    """
    form, chosen = format_named(form, _FORMATS.split("|")), selection(since, until, tags or (), rules)
    damaged: list[str] = []
    season = season_of(each for each in sound_games(damaged) if chosen.fits(each.game.session))
    if chosen.misspelt and not season.games:
        raise chosen.misspelt
    scope = scope_sentence(season, chosen)
    try:
        player = None if name is None else find_record(name, season)
    except NotFound as error:
        # The player may be in a file that was skipped.
        raise NotFound(*damaged, error.message if season.games else scope) from None
    data = {**season_data(season, player), "damaged": damaged}
    sections = list(player_sections(player) if player else league_sections(season))
    view: list[Line]
    match form:
        case "csv":
            view = [Raw(table_csv(flat_rows(season, player)))]
        case "markdown":
            view = [Raw(sections_markdown(scope, sections))]
        case "json":
            view = [Raw(json_text(data))]
        case _:
            view = [scope, *_shown(sections)]
            view += ["", dim("More on one player: hearts stats PLAYER")] if sections and not player else []
    return Reply(data, view, warnings=damaged)
