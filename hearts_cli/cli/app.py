"""Running one command line: find the command, let Typer read its arguments, show the reply or the refusal."""

import errno
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise

from hearts_cli import __version__
from hearts_cli.cli import terminal
from hearts_cli.cli.catalogue import FIRST_WORDS, split_command
from hearts_cli.cli.commands import HELP, invoke, wants_json
from hearts_cli.cli.help import help_on
from hearts_cli.cli.views import Reply
from hearts_cli.errors import Ambiguous, HeartsError, Internal, Usage, quoted, suggestion


def _unknown(words: list[str]) -> Usage:
    if words[0] == "rules":
        return Usage(f"There is no command rules {quoted(words[1])}. Use rules list, show, diff, set or save.")
    if "=" in words[0] or words[0].lstrip("-")[:1].isdigit():
        return Usage(f"To record a hand, put add before it: hearts add {' '.join(words)[:80]}")
    return Usage(f"There is no command {quoted(words[0])}.{suggestion(words[0], FIRST_WORDS)} hearts -h lists them.")


def _reply(words: list[str]) -> Reply:
    first, *others = words or ["status"]
    if first in ("--version", "-V"):
        return Reply({"version": __version__}, [f"hearts {__version__}"])
    if first in ("help", *HELP):
        return help_on(split_command(others)[0])
    if first == "rules" and others and others[0] in HELP:
        return help_on(None)
    name, rest = split_command(words)
    if name is None and words and not first.startswith("--"):
        raise _unknown(words)
    late = [word for before, word in pairwise(words) if word in FIRST_WORDS and before != "--game"]
    if name is None and late:
        raise Usage(f"Options follow the command: hearts {late[0]} {first} ...")
    return invoke(name or "status", rest) or help_on(name or "status")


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
    as_json = wants_json(words)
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
