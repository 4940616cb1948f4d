"""What TAB offers, in a shell and at the table prompt.

A shell runs this on every TAB, so it imports next to nothing: the commands and options come from
completions/commands.json, which `python -m hearts_cli.cli.completion` writes from the real ones.
"""

import json
import os
import re
import sys
import unicodedata

from hearts_cli.cli.catalogue import COMMANDS, FIRST_WORDS, split_command
from hearts_cli.cli.words import split_line
from hearts_cli.folders import bundled, current_game, home, toml_names

OPEN_ENDED = ("=", ".", "/", os.sep)
_HANDS = re.compile(r"^\[\[hand\]\].*\n(?:(?!\[).*\n)*", re.MULTILINE)


def _loose(text: str) -> str:
    """Case, accents and apostrophes do not matter."""
    letters = unicodedata.normalize("NFD", text.casefold())
    return "".join(letter for letter in letters if letter != "'" and not unicodedata.combining(letter))


def _players(words: list[str]) -> list[str]:
    """Who is at the table now. The hands are skipped unread, so a long game costs no more."""
    from hearts_cli.errors import MAX_FILE, HeartsError
    from hearts_cli.game.changes import reseated
    from hearts_cli.storage.keys import read_change, read_texts
    from hearts_cli.textfile import decode, parse_toml, read_bytes

    path = current_game()
    if "--game" in words[:-1]:
        name = os.path.expanduser(words[words.index("--game") + 1])
        path = name if os.path.isfile(name) else home("games", f"{name}.toml")
    try:
        game = parse_toml(_HANDS.sub("", decode(read_bytes(path or "", MAX_FILE))))
        players = read_texts(game["players"])
        for change in sorted(map(read_change, game.get("change", ())), key=lambda change: change.after):
            players = reseated(players, change)
        return list(players)
    except (HeartsError, LookupError, TypeError):
        return []


def _files(typed: str) -> list[str]:
    folder = typed[: len(typed) - len(os.path.basename(typed))]
    try:
        entries = list(os.scandir(os.path.expanduser(folder) or "."))
    except OSError:
        return []
    hidden = os.path.basename(typed).startswith(".")
    slash = os.sep if os.sep in typed else "/"
    names = (each.name + slash if each.is_dir() else each.name for each in entries)
    return sorted(folder + name for name in names if hidden or name[0] != ".")


def _after(separators: str, typed: str, items: list[str]) -> list[str]:
    """The items, each after as much of a list as has been typed."""
    head = typed[: max(typed.rfind(separator) for separator in separators) + 1]
    return [head + item for item in items]


def _values(metavar: str, words: list[str], typed: str, lists: dict[str, list[str]]) -> list[str]:
    match metavar:
        case "PLAYER" | "NAME":
            return _players(words)
        case "ENTRY" if "=" in typed or "+" in typed:
            return _after("=+,", typed, lists["ENTRY"] + lists["CARDS"])
        case "ENTRY":
            return [
                f"{name}="
                for name in _players(words)
                if not any(_loose(w).startswith(f"{_loose(name)}=") for w in words)
            ] + ["rest"]
        case "GAME":
            removed = toml_names(home("removed")) if words[0] == "resume" else []
            return _files(typed) if os.path.dirname(typed) else toml_names(home("games")) + removed
        case "RULESETS":
            names = toml_names(bundled("rulesets")) + lists["aliases"] + toml_names(home("rulesets"))
            return _files(typed) if os.path.dirname(typed) else _after(",", typed, names)
        case "KEY=VALUE" if "=" in typed:
            return _after("=,", typed, lists.get(re.split("[.=]", typed)[0] + "=", []))
        case "KEY=VALUE" if "." in typed:
            return [f"{key}=" for key in _after(".", typed, lists.get(typed.split(".")[0] + ".", []))]
        case "FILE":
            return _files(typed)
    return metavar.split("|") if "|" in metavar else _after(", ", typed, lists.get(metavar, []))


def _offered(words: list[str], typed: str) -> list[str]:
    with open(os.path.join(bundled("completions"), "commands.json"), encoding="utf-8") as file:
        table = json.load(file)
    if not words:
        return ["--help", "--version"] if typed.startswith("-") else list(FIRST_WORDS)
    subcommands = [name.split()[1] for name in COMMANDS if name.startswith(f"{words[0]} ")]
    if len(words) == 1 and subcommands and not typed.startswith("-"):
        return subcommands
    name, rest = split_command(words)
    if name is None:
        return []
    options, arguments = table[name]
    flag, equals, value = typed.partition("=")
    if rest and options.get(rest[-1]):
        return _values(options[rest[-1]], words, typed, table)
    if equals and options.get(flag):
        return [f"{flag}={each}" for each in _values(options[flag], words, value, table)]
    if typed.startswith("-"):
        return [*options, "--help"]
    given = sum(
        not word.startswith("--") and not options.get(before) for before, word in zip(["", *rest], rest, strict=False)
    )
    if given >= len(arguments) and not (arguments and arguments[-1].endswith("...")):
        return [] if typed else [*options, "--help"]
    return _values(arguments[min(given, len(arguments) - 1)].removesuffix("..."), words, typed, table)


def candidates(words: list[str], typed: str) -> list[str]:
    """Whole words that could replace `typed`, after `words` (which leave out `hearts`)."""
    start = _loose(typed)
    return list(dict.fromkeys(each for each in _offered(words, typed) if _loose(each).startswith(start)))


def _for_bash(found: list[str], raw: str, quote: str, replaced: str) -> list[str]:
    """Bash replaces only what follows the last =, : or open quote, and inserts our text as it is."""
    kept = len(split_line(raw[: len(raw) - len(replaced)], shell=True)[0][-1])
    tails = [each[kept:] for each in found]
    if quote == "'":
        # Readline swallows a quote that follows the opening one, so that one is doubled.
        return ["'" * tail.startswith("'") + tail.replace("'", "'\\''") for tail in tails]
    if quote:
        return [re.sub(r'([$`"\\])', r"\\\1", tail) for tail in tails]
    space = " " if len(found) == 1 and not found[0].endswith(OPEN_ENDED) else ""
    return [re.sub(r"([^\w@%+=:,./~-])", r"\\\1", tail) + space for tail in tails]


def print_candidates(arguments: list[str]) -> int:
    """`hearts __complete SHELL [WORD]`, with the line up to the cursor in HEARTS_LINE."""
    shell, replaced = [*arguments, "", ""][:2]
    line = os.environ.get("HEARTS_LINE", "")
    words, start, quote = split_line(line, shell=shell != "powershell")
    found = [each for each in candidates(words[1:-1], words[-1]) if each.isprintable()]
    if shell == "bash":
        found = _for_bash(found, line[start:], quote, replaced)
    sys.stdout.buffer.write("".join(f"{each}\n" for each in found).encode("utf-8", "replace"))
    return 0
