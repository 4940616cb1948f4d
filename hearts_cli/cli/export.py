"""The export command."""

from typing import Annotated

from typer import Option

from hearts_cli.actions import exporting
from hearts_cli.cli.documents import Output, Overwrite, chosen_games, destination
from hearts_cli.cli.options import GameName, PlayedRules, Since, Tags, Until
from hearts_cli.cli.views import Line, Raw, Reply
from hearts_cli.errors import NotSaved, Usage
from hearts_cli.prose import counted
from hearts_cli.reports.formats import GAME_FORMATS, export_data, export_document
from hearts_cli.reports.selection import Skipped, selection

_FORMATS = "|".join(GAME_FORMATS)


def export(
    form: Annotated[
        str | None, Option("--format", metavar=_FORMATS, help="By default from the file's ending, else text.")
    ] = None,
    output: Output = None,
    overwrite: Overwrite = False,
    copy: Annotated[bool, Option("--copy", help="Put the summary on the clipboard.")] = False,
    everything: Annotated[
        bool, Option("--all", help="Every game in the library that fits the filters, oldest first.")
    ] = False,
    since: Since = None,
    until: Until = None,
    tags: Tags = None,
    rules: PlayedRules = None,
    game: GameName = None,
) -> Reply:
    """Write a summary of the game to send round.

    Text and png fit in a group chat; html is one page with a chart of the race, for a phone or a printer.

    $ hearts export --copy
    $ hearts export -o friday.png
    $ hearts export -o friday.html
    $ hearts export --all --tag league -o season.csv
    """
    chosen, skipped = selection(since, until, tags or (), rules), Skipped([], [])
    if everything and game is not None:
        raise Usage("--all exports every game, and --game only one. Leave one of them out.")
    if str(chosen) and not everything:
        raise Usage(f"The filters ({chosen}) choose among all your games. Add --all.")
    to = destination(form, output, GAME_FORMATS, overwrite=overwrite)
    if everything:
        found = exporting.many_games(chosen_games(chosen, skipped), chosen, skipped)
    else:
        found = exporting.one_game(game)
    what = counted(len(found.summaries), "game") if everything else found.summaries[0].title
    document = export_document(to.form, found)
    view: list[Line] = [to.save(document, what)] if to.path else []
    warnings, copied = skipped.warnings, False
    if copy:
        try:
            exporting.copy_text(str(export_document("text", found) if to.path else document))
        except NotSaved as error:
            if not to.path:
                raise
            # The file is written, so this is no refusal.
            warnings.append(error.problem)
        else:
            view.append(f"Copied the summary of {what} to the clipboard.")
            copied = True
    sent = {"format": to.form, "output": to.output, "document": None if to.path else document, "copied": copied}
    return Reply(export_data(found) | sent, view or [Raw(str(document))], copied == copy, warnings)
