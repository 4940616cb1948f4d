"""Building one command with Typer, and what its definition says about it."""

import inspect
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

import typer
import typer.main

from hearts_cli.cli.catalogue import COMMANDS, WITHOUT_JSON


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
def built(name: str) -> Any:
    app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
    app.command(name, add_help_option=False)(_function(name))
    return typer.main.get_command(app)


def described(name: str) -> tuple[str, list[str], list[str]]:
    """A command's docstring as its summary, its further paragraphs and its examples (the lines after `$ `)."""
    summary, *paragraphs = (inspect.getdoc(_function(name)) or "").split("\n\n")
    examples = [line[2:] for text in paragraphs for line in text.split("\n") if line.startswith("$ ")]
    return summary, [" ".join(text.split()) for text in paragraphs if not text.startswith("$ ")], examples


def parameters(name: str) -> list[Parameter]:
    found = []
    for each in built(name).params:
        flags = tuple(flag for flag in each.opts if flag.startswith("-"))
        metavar = "" if getattr(each, "is_flag", False) else each.metavar or each.name.upper()
        found.append(Parameter(flags, metavar, each.help or "", each.required, each.nargs == -1 or each.multiple))
    return found + [Parameter(("--json",), "", "Print one JSON object.")] * (name not in WITHOUT_JSON)


def usage(name: str) -> str:
    words = ["hearts", name]
    for each in parameters(name):
        if not each.flags:
            word = each.metavar + "..." * each.many
            words.append(word if each.required else f"[{word}]")
    return " ".join(words)
