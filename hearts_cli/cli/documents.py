"""What export and stats share: reading the chosen games, and where the document goes."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, NamedTuple

from typer import Option

from hearts_cli.actions import exporting
from hearts_cli.cli.progress import with_progress
from hearts_cli.errors import Usage
from hearts_cli.reports.formats import file_bytes, format_named, format_of
from hearts_cli.reports.selection import Selection, Skipped
from hearts_cli.storage.copies import sound_games
from hearts_cli.storage.files import Stored
from hearts_cli.storage.library import game_paths

Output = Annotated[
    str | None, Option("--output", "-o", metavar="FILE", help="Write to this file instead of the screen.")
]
Overwrite = Annotated[bool, Option("--overwrite", help="Replace the file if it exists.")]


class Destination(NamedTuple):
    """A format, and a file for it; with none, the screen."""

    form: str
    path: Path | None
    overwrite: bool

    @property
    def output(self) -> str | None:
        return os.path.abspath(self.path) if self.path else None

    def save(self, document: str | bytes, what: str) -> str:
        """Returns what to tell the user."""
        assert self.path
        exporting.save_document(self.path, file_bytes(self.form, document), overwrite=self.overwrite)
        return f"Wrote {what} to {self.path}, as {self.form}."


def destination(form: str | None, output: str | None, known: Sequence[str], *, overwrite: bool) -> Destination:
    """The first of the `known` formats is the default."""
    path = None if output in (None, "-") else Path(os.path.expanduser(output or ""))
    if path:
        # Said first: a remedy for the format would be no use for a file that cannot be written.
        exporting.check_target(path, overwrite=overwrite)
    name = format_named(form, known) if form is not None else format_of(path, known) if path else known[0]
    if name == "png" and not path:
        raise Usage("A picture needs a file. Name one, as in -o hearts.png.")
    return Destination(name, path, overwrite)


def chosen_games(chosen: Selection, skipped: Skipped) -> Iterator[Stored]:
    games = sound_games(skipped.damaged, copies=skipped.copies)
    return chosen.among(with_progress(games, len(game_paths()), "Reading the games"))
