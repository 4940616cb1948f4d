"""The export formats: their names, their file endings, and who writes each."""

import json
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from hearts_cli.errors import Usage, quoted, suggestion
from hearts_cli.prose import listed
from hearts_cli.reports.as_csv import games_csv
from hearts_cli.reports.as_json import summary_data
from hearts_cli.reports.as_markdown import games_markdown
from hearts_cli.reports.as_text import games_text
from hearts_cli.reports.summary import Summary


class Export(NamedTuple):
    """One game, or the `whole_library` less its `damaged` files."""

    summaries: Sequence[Summary]
    whole_library: bool = False
    damaged: Sequence[str] = ()


class Format(NamedTuple):
    endings: tuple[str, ...]
    write: Callable[[Export], str]


def export_data(export: Export) -> dict[str, Any]:
    games = [summary_data(summary) for summary in export.summaries]
    return {"games": games, "damaged": list(export.damaged)} if export.whole_library else games[0]


def json_text(data: Mapping[str, Any]) -> str:
    """Kept to ASCII, so that no control code in a note reaches a terminal."""
    return json.dumps(data, indent=2) + "\n"


def _html(export: Export) -> str:
    # Jinja2 takes longer to import than any other format takes to write.
    from hearts_cli.reports.as_html import games_html

    return games_html(export.summaries)


FORMATS = {
    "text": Format((".txt", ".text", ""), lambda export: games_text(export.summaries)),
    "markdown": Format((".md", ".markdown"), lambda export: games_markdown(export.summaries)),
    "csv": Format((".csv",), lambda export: games_csv([(each.title, each.game) for each in export.summaries])),
    "json": Format((".json",), lambda export: json_text(export_data(export))),
    "html": Format((".html", ".htm"), _html),
}


def file_bytes(name: str, document: str) -> bytes:
    """Excel takes a CSV file for UTF-8 only if it starts with a byte-order mark."""
    return document.encode("utf-8-sig" if name == "csv" and not document.isascii() else "utf-8", "replace")


def format_named(text: str, known: Sequence[str] = tuple(FORMATS)) -> str:
    """A format by its name or its file ending, in any case: markdown, MD."""
    word = text.strip().lower()
    for name in known:
        if word == name or (name in FORMATS and f".{word}" in FORMATS[name].endings):
            return name
    raise Usage(f"There is no format {quoted(text)}.{suggestion(word, known)} Use {listed(known, 'or')}.")


def format_of(path: Path) -> str:
    for name, each in FORMATS.items():
        if path.suffix.lower() in each.endings:
            return name
    endings = listed((each.endings[0] for each in FORMATS.values()), "or")
    raise Usage(f"No format is saved as {quoted(path.suffix)}. End the name in {endings}, or give --format.")
