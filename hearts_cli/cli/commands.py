"""One command as Typer builds, parses and describes it."""

import inspect
import re
from functools import cache, partial
from importlib import import_module
from itertools import takewhile
from typing import Any, NamedTuple

import typer
import typer.main
from typer.core import TyperOption

from hearts_cli.cli.catalogue import COMMANDS, WITHOUT_JSON
from hearts_cli.cli.views import Reply
from hearts_cli.errors import Usage

HELP = ["-h", "--help"]


class Parameter(NamedTuple):
    """`flags` is empty for an argument, and `metavar` for an option that takes no value."""

    flags: tuple[str, ...]
    metavar: str
    help: str
    required: bool = False
    many: bool = False


def _function(name: str) -> Any:
    module, function = COMMANDS[name].split(":")
    return getattr(import_module(f"hearts_cli.cli.{module}"), function)


@cache
def _built(name: str) -> Any:
    summary, paragraphs, _ = described(name)
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command(name, help="\n\n".join([summary, *paragraphs]))(_function(name))
    command = typer.main.get_command(app)
    if name not in WITHOUT_JSON:
        command.params.append(
            TyperOption(param_decls=["--json"], is_flag=True, expose_value=False, help="Print one JSON object.")
        )
    return command


def _context(name: str, width: int | None = None) -> typer.Context:
    return typer.Context(_built(name), info_name=f"hearts {name}", help_option_names=HELP, terminal_width=width)


def wants_json(words: list[str]) -> bool:
    return "--json" in takewhile(lambda word: word != "--", words)


def help_text(name: str, width: int) -> str:
    context = _context(name, width)
    page: Any = context.make_formatter()
    # Typer would keep 30 columns for the options' names on the narrowest screen.
    page.write_dl = partial(page.write_dl, col_max=width // 4)
    page.write_usage(usage(name), "[OPTIONS]")
    context.command.format_help_text(context, page)
    context.command.format_options(context, page)
    return str(page.getvalue())


def _asks_for_help(name: str, words: list[str]) -> bool:
    """A first, strict reading, which refuses what Typer would let pass or word poorly."""
    context = _context(name)
    unsigned = [re.sub(r"^-(?=\d)", "", word) for word in words]
    values, surplus, given = context.command.make_parser(context).parse_args(unsigned)
    if values.get("help"):
        return True
    if wants_json(words) and not values.get("json"):
        raise Usage(f"{words[words.index('--json') - 1]} needs a value. See hearts {name} -h.")
    for option in given:
        if given.count(option) > 1 and not (option.multiple or getattr(option, "is_flag", False)):
            raise Usage(f"{option.opts[0]} is given twice. Give it once; the items of a list go together, with commas.")
    if surplus:
        takes_words = any(not each.flags for each in parameters(name))
        remedy = "Put quotes round anything that has a space." if takes_words else ""
        raise Usage(f"That is more than this takes: {usage(name)}.", remedy)
    return False


def invoke(name: str, words: list[str]) -> Reply | None:
    """The command's reply, or None if the words ask for its help."""
    try:
        if _asks_for_help(name, words):
            return None
        # The only unknown options left are numbers such as -26, which become arguments.
        command = _built(name)
        with command.make_context(name, [*words], ignore_unknown_options=True, help_option_names=[]) as context:
            reply: Reply = command.invoke(context)
    except typer.TyperException as error:
        raise Usage(error.format_message(), f"hearts {name} -h shows how to use it.") from None
    return reply


def described(name: str) -> tuple[str, list[str], list[str]]:
    """A command's docstring as its summary, its further paragraphs and its examples (the lines after `$ `)."""
    summary, *paragraphs = (inspect.getdoc(_function(name)) or "").split("\n\n")
    examples = [line[2:] for text in paragraphs for line in text.split("\n") if line.startswith("$ ")]
    return summary, [" ".join(text.split()) for text in paragraphs if not text.startswith("$ ")], examples


def parameters(name: str) -> list[Parameter]:
    found = []
    for each in _built(name).params:
        flags = tuple(flag for flag in each.opts if flag.startswith("-"))
        metavar = "" if getattr(each, "is_flag", False) else each.metavar or each.name.upper()
        found.append(Parameter(flags, metavar, each.help or "", each.required, each.nargs == -1 or each.multiple))
    return found


def usage(name: str) -> str:
    words = ["hearts", name]
    for each in parameters(name):
        if not each.flags:
            word = f"{each.metavar}..." if each.many else each.metavar
            words.append(word if each.required else f"[{word}]")
    return " ".join(words)
