"""Running one command line: find the command, let Typer read its arguments, show the reply or the refusal."""

import errno
import os
import sys
from collections.abc import Callable
from contextlib import suppress

import typer

from hearts_cli import __version__
from hearts_cli.cli import terminal
from hearts_cli.cli.catalogue import COMMANDS, FIRST_WORDS, WITHOUT_JSON, split_command
from hearts_cli.cli.commands import Parameter, built, parameters, usage
from hearts_cli.cli.views import Reply
from hearts_cli.errors import Ambiguous, HeartsError, Internal, Usage, quoted, suggestion

_HELP = {"-h", "--help"}


def _sorted_out(name: str, words: list[str]) -> tuple[list[str], list[str], set[str]]:
    """Options, arguments, and the flags that every command shares. A word like -26 is an argument."""
    valued = {flag: each for each in parameters(name) if each.metavar for flag in each.flags}
    given: set[Parameter] = set()
    shared = _HELP if name in WITHOUT_JSON else {*_HELP, "--json"}
    options: list[str] = []
    arguments: list[str] = []
    flags = set()
    remaining = iter(words)
    for word in remaining:
        if option := valued.get(word.partition("=")[0]):
            # Typer would keep the last value and drop the first without a word.
            if option in given and not option.many:
                raise Usage(
                    f"{option.flags[-1]} is given twice. Give it once; the items of a list go together, with commas."
                )
            given.add(option)
        if word == "--":
            arguments += remaining
        elif word in shared:
            flags.add(word)
        elif word in valued:
            value = next(remaining, None)
            if value is None or value == "--json":
                raise Usage(f"{word} needs a value. See hearts {name} -h.")
            options += [word, value]
        elif len(word) > 1 and word[0] == "-" and not word[1].isdigit():
            options.append(word)
        else:
            arguments.append(word)
    return options, arguments, flags


def _unknown(words: list[str]) -> Usage:
    if words[0] == "rules":
        return Usage(f"There is no command rules {quoted(words[1])}. Use rules list, show, diff, set or save.")
    if "=" in words[0] or words[0].lstrip("-")[:1].isdigit():
        return Usage(f"To record a hand, put add before it: hearts add {' '.join(words)[:80]}")
    return Usage(f"There is no command {quoted(words[0])}.{suggestion(words[0], FIRST_WORDS)} hearts -h lists them.")


def _reply(words: list[str]) -> Reply:
    if words[:1] in (["--version"], ["-V"]):
        return Reply({"version": __version__}, [f"hearts {__version__}"])
    if words[:1] == ["help"] or (words and words[0] in _HELP):
        from hearts_cli.cli.help import command_help, overview

        topic = split_command(words[1:])[0]
        return command_help(topic) if topic else overview()
    name, rest = split_command(words)
    if name is None and words and not words[0].startswith("--"):
        raise _unknown(words)
    options, arguments, flags = _sorted_out(name or "status", rest)
    if name is None and arguments and arguments[0] in (*COMMANDS, "rules"):
        raise Usage(f"Options follow the command: hearts {arguments[0]} {words[0]} ...")
    name = name or "status"
    if flags & _HELP:
        return _reply(["help"] if words[:1] == ["rules"] and words[1] in _HELP else ["help", *name.split()])
    wanted = [each for each in parameters(name) if not each.flags]
    if len(arguments) > len(wanted) and not any(each.many for each in wanted):
        hint = " Put quotes round anything that has a space." * bool(wanted)
        raise Usage(f"That is more than this takes: {usage(name)}.{hint}")
    command = built(name)
    try:
        with command.make_context(f"hearts {name}", [*options, "--", *arguments]) as context:
            reply: Reply = command.invoke(context)
    except typer.TyperException as error:
        raise Usage(error.format_message(), f"hearts {name} -h shows how to use it.") from None
    return reply


def _show_reply(words: list[str], as_json: bool) -> int:
    with terminal.questions(allowed=not as_json):
        reply = _reply(words)
    if as_json:
        terminal.print_json(reply.data)
    else:
        terminal.show(reply.view)
        terminal.show(reply.warnings, errors=True)
    return 0 if reply.ok else 1


def run(words: list[str]) -> int:
    """Runs a command and shows the result. Returns the exit status."""
    as_json = "--json" in (words[: words.index("--")] if "--" in words else words)
    return reporting(lambda: _show_reply(words, as_json), as_json=as_json)


def reporting(work: Callable[[], int], *, as_json: bool = False) -> int:
    """The work's exit status, with any error shown as a refusal and never as a traceback."""
    try:
        return work()
    except HeartsError as error:
        refusal = error
    except EOFError:
        raise
    except Exception as error:
        # An OSError that names no file comes from writing the output.
        if os.environ.get("HEARTS_DEBUG") or (isinstance(error, OSError) and error.filename is None):
            raise
        refusal = Internal(
            f"Something went wrong inside hearts ({type(error).__name__}: {error}).",
            "Saved games are whole; check with hearts status. HEARTS_DEBUG=1 shows the details.",
        )
    if as_json:
        data: dict[str, object] = {"kind": refusal.kind, "message": refusal.message}
        if isinstance(refusal, Ambiguous):
            data["choices"] = [
                {"label": each.label, "entry": each.words, "moon": each.moon} for each in refusal.choices
            ]
        terminal.print_json({"error": data})
    else:
        terminal.show(refusal.message.split("\n"), errors=True)
    return 2 if isinstance(refusal, Usage) else 1


def start(words: list[str]) -> int:
    terminal.prepare_streams()
    try:
        status = run(words)
        sys.stdout.flush()
    except (KeyboardInterrupt, EOFError):
        return 130
    except OSError as error:
        # Python flushes again on the way out, and would complain about the same stream.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # A reader that has gone, such as head, is no news. Windows reports that as EINVAL.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            with suppress(OSError):
                print(f"The command ran, but its output could not be written: {error.strerror}.", file=sys.stderr)
        return 1
    return status
