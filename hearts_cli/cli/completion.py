"""The completion command, and the table of commands that TAB reads."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument

from hearts_cli.cards import SUIT_NAMES
from hearts_cli.cli.catalogue import COMMANDS
from hearts_cli.cli.commands import arguments, options
from hearts_cli.cli.views import Raw, Reply
from hearts_cli.errors import Usage, quoted, suggestion
from hearts_cli.folders import bundled
from hearts_cli.prose import listed
from hearts_cli.rules.kinds import CARD_CODES, PASSES
from hearts_cli.rules.moon import Way
from hearts_cli.rules.record import OPTIONS
from hearts_cli.rules.rulesets import all_rulesets
from hearts_cli.scoring.entry import WORDS

SCRIPTS = {"bash": "hearts.bash", "zsh": "_hearts", "fish": "hearts.fish", "powershell": "hearts.ps1"}
TABLE = Path(bundled("completions"), "commands.json")


def completion(shell: Annotated[str, Argument(metavar="|".join(SCRIPTS), help="Your shell.")]) -> Reply:
    """Print the script that makes TAB work in a shell.

    $ hearts completion bash
    """
    if shell.lower() not in SCRIPTS:
        raise Usage(f"There is no script for {quoted(shell)}.{suggestion(shell, SCRIPTS)} Use {listed(SCRIPTS, 'or')}.")
    return Reply({}, [Raw(TABLE.with_name(SCRIPTS[shell.lower()]).read_text(encoding="utf-8"))])


def _flags(name: str) -> dict[str, str | None]:
    return {flag: each.metavar for each in options(name) for flag in each.opts}


def table_text() -> str:
    """Each command's options and arguments by metavar, and the words for each metavar and --set key."""
    table = {
        **{name: [_flags(name), [word.strip("[]") for word in arguments(name)]] for name in COMMANDS},
        "CARD": CARD_CODES,
        "CARDS": CARD_CODES,
        "ENTRY": WORDS,
        "N": ["last"],
        "PASS": PASSES,
        "SCORE": ["highest", "average"],
        "SUITS": list(SUIT_NAMES.values()),
        "WAY": list(Way),
        "aliases": [alias for ruleset in all_rulesets()[0] if not ruleset.own for alias in ruleset.aliases],
        "KEY=VALUE": [name + ("." if option.kind.keys else "=") for name, option in OPTIONS.items()],
        **{f"{name}=": option.kind.examples for name, option in OPTIONS.items() if option.kind.examples},
        **{f"{name}.": option.kind.keys for name, option in OPTIONS.items() if option.kind.keys},
    }
    return "{\n" + ",\n".join(f" {json.dumps(key)}: {json.dumps(value)}" for key, value in table.items()) + "\n}\n"


if __name__ == "__main__":
    TABLE.write_text(table_text(), encoding="utf-8")
