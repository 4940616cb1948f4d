"""The formats of `export` and `stats`: their names, their file endings, and who writes each."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from hearts_cli.errors import NotFound, Usage, quoted, suggestion
from hearts_cli.prose import listed
from hearts_cli.reports import as_csv, as_json, as_markdown, as_text
from hearts_cli.reports.season_tables import Report
from hearts_cli.reports.selection import Skipped
from hearts_cli.reports.summary import Summary

_PLAIN = (".txt", ".text", "")
_ENDINGS = {
    "text": _PLAIN,
    "table": _PLAIN,
    "markdown": (".md", ".markdown"),
    "csv": (".csv",),
    "json": (".json",),
    "html": (".html", ".htm"),
    "png": (".png",),
}
GAME_FORMATS = ("text", "markdown", "csv", "json", "html", "png")
SEASON_FORMATS = ("table", "csv", "markdown", "json", "html", "png")


class Export(NamedTuple):
    """One game, or a choice from the library, which alone has `skipped`."""

    summaries: Sequence[Summary]
    skipped: Skipped | None = None


def export_data(export: Export) -> dict[str, Any]:
    games = [as_json.summary_data(summary) for summary in export.summaries]
    return {"games": games, **export.skipped.data} if export.skipped else games[0]


def export_document(name: str, export: Export) -> str | bytes:
    """Jinja2 takes longer to import than any other format takes to write."""
    match name:
        case "text":
            return as_text.games_text(export.summaries)
        case "markdown":
            return as_markdown.games_markdown(export.summaries)
        case "csv":
            return as_csv.games_csv([(each.title, each.game) for each in export.summaries])
        case "json":
            return as_json.json_text(export_data(export))
        case "html":
            from hearts_cli.reports.as_html import games_html

            return games_html(export.summaries)
    if len(export.summaries) > 1:
        raise Usage("A picture shows one game. Leave out --all, or draw the season with hearts stats -o season.png.")
    from hearts_cli.reports.as_png import game_png

    return game_png(export.summaries[0])


def season_document(name: str, report: Report) -> str | bytes:
    """Any format but the terminal's own table."""
    match name:
        case "markdown":
            return as_markdown.season_markdown(report)
        case "csv":
            return as_csv.season_csv(report)
        case "json":
            return as_json.json_text(as_json.season_data(report))
    if not report.season.games:
        raise NotFound(*report.skipped.damaged, report.scope)
    if name == "html":
        from hearts_cli.reports.as_html import season_html

        return season_html(report)
    from hearts_cli.reports.as_png import season_png

    return season_png(report)


def file_bytes(name: str, document: str | bytes) -> bytes:
    """Excel takes a CSV file for UTF-8 only if it starts with a byte-order mark."""
    if isinstance(document, bytes):
        return document
    return document.encode("utf-8-sig" if name == "csv" and not document.isascii() else "utf-8", "replace")


def format_named(text: str, known: Sequence[str]) -> str:
    """A format by its name or its file ending, in any case: markdown, MD."""
    word = text.strip().lower()
    for name in known:
        if word == name or f".{word}" in _ENDINGS[name]:
            return name
    raise Usage(f"There is no format {quoted(text)}.{suggestion(word, known)} Use {listed(known, 'or')}.")


def format_of(path: Path, known: Sequence[str]) -> str:
    for name in known:
        if path.suffix.lower() in _ENDINGS[name]:
            return name
    endings = listed((_ENDINGS[name][0] for name in known), "or")
    raise Usage(f"No format is saved as {quoted(path.suffix)}. End the name in {endings}, or give --format.")
