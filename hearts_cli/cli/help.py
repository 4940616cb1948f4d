"""Help: the commands by task, and Typer's plain page for each. Its panels would cut option names short."""

from functools import partial
from typing import Any

import typer

from hearts_cli.cli.catalogue import COMMANDS, TASKS
from hearts_cli.cli.commands import HELP, built, usage
from hearts_cli.cli.views import Fitted, Line, Pairs, Reply, bold


def described(name: str) -> tuple[list[str], list[str]]:
    """The paragraphs of a command's docstring, and its `$` examples."""
    text, *examples = built(name).help.split("\n$ ")
    return [" ".join(part.split()) for part in text.split("\n\n")], examples


def meanings(name: str) -> list[tuple[str, str]]:
    """What each argument and option is for."""
    return [(each.get_help_record(typer.Context(built(name)))[0], each.help) for each in built(name).params]


def _page(name: str, width: int) -> str:
    context = typer.Context(built(name), help_option_names=HELP, terminal_width=width)
    page: Any = context.make_formatter()
    # Typer would keep 30 columns for the options' names on the narrowest screen.
    page.write_dl = partial(page.write_dl, col_max=width // 4)
    page.write_usage(usage(name), "[OPTIONS]")
    page.write_paragraph()
    page.write_text("\n\n".join(described(name)[0]))
    context.command.format_options(context, page)
    return str(page.getvalue())


def help_on(name: str | None) -> Reply:
    if name:
        paragraphs, examples = described(name)
        data = {"usage": usage(name), "summary": paragraphs[0], "options": dict(meanings(name)), "examples": examples}
        return Reply(data, [Fitted(partial(_page, name)), "Examples:", *(f"  {each}" for each in examples)])
    view: list[Line] = ["Keeps score and settles arguments in Hearts. Start with: hearts play"]
    view += ["", "Usage: hearts COMMAND [OPTIONS]"]
    summaries, widest = {each: described(each)[0][0] for each in COMMANDS}, max(map(len, COMMANDS))
    for task, commands in TASKS.items():
        view += ["", bold(task), Pairs([(each.ljust(widest), summaries[each]) for each in commands])]
    view += ["", "hearts COMMAND -h shows a command's options and examples; hearts --version the version."]
    return Reply({"commands": summaries}, view)
