"""One command as Typer builds and parses it."""

import re
from functools import cache
from importlib import import_module
from itertools import takewhile
from typing import Any

import typer
import typer.main
from typer.core import TyperOption

from hearts_cli.cli.catalogue import COMMANDS, WITHOUT_JSON
from hearts_cli.cli.views import Reply
from hearts_cli.errors import Usage

HELP = ["-h", "--help"]
_JSON = TyperOption(param_decls=["--json"], is_flag=True, expose_value=False, help="Print one JSON object.")


@cache
def built(name: str) -> Any:
    module, function = COMMANDS[name].split(":")
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command(name)(getattr(import_module(f"hearts_cli.cli.{module}"), function))
    command = typer.main.get_command(app)
    if name not in WITHOUT_JSON:
        command.params.append(_JSON)
    return command


def options(name: str) -> list[TyperOption]:
    return [each for each in built(name).params if isinstance(each, TyperOption)]


def arguments(name: str) -> list[str]:
    """As they are written: N, ENTRY... for any number of them, and in brackets if they may be left out."""
    found = [each for each in built(name).params if each not in options(name)]
    words = ((f"{each.metavar}..." if each.nargs == -1 else each.metavar, each.required) for each in found)
    return [word if required else f"[{word}]" for word, required in words]


def usage(name: str) -> str:
    return " ".join(["hearts", name, *arguments(name)])


def wants_json(words: list[str]) -> bool:
    return "--json" in takewhile(lambda word: word != "--", words)


def invoke(name: str, words: list[str]) -> Reply | None:
    """The command's reply, or None if the words ask for its help."""
    command = built(name)
    try:
        # A strict reading comes first, with no sign on a number. Then -26 is the only unknown option left.
        parser = command.make_parser(typer.Context(command, help_option_names=HELP))
        values, surplus, given = parser.parse_args([re.sub(r"^-(?=\d)", "", word) for word in words])
        if values.get("help"):
            return None
        if wants_json(words) and _JSON not in given:
            raise Usage(f"{words[words.index('--json') - 1]} needs a value. See hearts {name} -h.")
        single = (each for each in options(name) if not (each.multiple or each.is_flag))
        if twice := [each.opts[0] for each in single if given.count(each) > 1]:
            raise Usage(f"{twice[0]} is given twice. Give it once; the items of a list go together, with commas.")
        if surplus:
            remedy = "Put quotes round anything that has a space." if arguments(name) else ""
            raise Usage(f"That is more than this takes: {usage(name)}.", remedy)
        with command.make_context(name, [*words], ignore_unknown_options=True, help_option_names=[]) as context:
            reply: Reply = command.invoke(context)
    except typer.TyperException as error:
        raise Usage(error.format_message(), f"hearts {name} -h shows how to use it.") from None
    return reply
