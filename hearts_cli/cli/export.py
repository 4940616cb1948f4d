"""The export command."""

import os
from pathlib import Path
from typing import Annotated

from typer import Option

from hearts_cli.actions import exporting
from hearts_cli.cli.options import GameName
from hearts_cli.cli.views import Raw, Reply
from hearts_cli.errors import Usage
from hearts_cli.prose import counted
from hearts_cli.reports.formats import FORMATS, export_data, file_bytes, format_named, format_of

_FORMATS = "|".join(FORMATS)


def export(
    form: Annotated[
        str | None, Option("--format", metavar=_FORMATS, help="By default from the file's ending, else text.")
    ] = None,
    output: Annotated[
        str | None, Option("--output", "-o", metavar="FILE", help="Write to this file instead of the screen.")
    ] = None,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace the file if it exists.")] = False,
    everything: Annotated[bool, Option("--all", help="Every game in the library, oldest first.")] = False,
    game: GameName = None,
) -> Reply:
    """Write a summary of the game to send round.

    Text fits in a group chat; html is one page with a chart of the race, for a phone or a printer.

    $ hearts export
    $ hearts export -o friday.html
    $ hearts export --all -o season.csv
    """
    if everything and game is not None:
        raise Usage("--all exports every game, and --game only one. Leave one of them out.")
    path = None if output in (None, "-") else Path(os.path.expanduser(output or ""))
    if path:
        # Said first: a remedy for the format would be no use for a file that cannot be written.
        exporting.check_target(path, overwrite=overwrite)
    name = format_named(form) if form is not None else format_of(path) if path else "text"
    found = exporting.every_game() if everything else exporting.one_game(game)
    document = FORMATS[name].write(found)
    data = {**export_data(found), "format": name}
    if path is None:
        return Reply({**data, "output": None, "document": document}, [Raw(document)], warnings=found.damaged)
    exporting.save_document(path, file_bytes(name, document), overwrite=overwrite)
    what = counted(len(found.summaries), "game") if everything else found.summaries[0].title
    data |= {"output": os.path.abspath(path), "document": None}
    return Reply(data, [f"Wrote {what} to {path}, as {name}."], warnings=found.damaged)
