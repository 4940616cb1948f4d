"""Ruleset files: the bundled ones and the user's own, by name, alias or path."""

import os
from collections.abc import Iterable
from typing import Any, NamedTuple

from hearts_cli.errors import MAX_RULESET, HeartsError, NotFound, Unreadable, quoted, suggestion
from hearts_cli.folders import bundled, home, toml_names
from hearts_cli.rules.record import OPTIONS, STANDARD, Rules, layered, with_settings
from hearts_cli.textfile import decode, parse_toml, read_bytes

_KEYS = ("description", "aliases", "rules")


class Ruleset(NamedTuple):
    name: str
    description: str
    aliases: tuple[str, ...]
    table: dict[str, Any]
    own: bool


def _key(name: str) -> str:
    return "-".join(name.casefold().replace("_", " ").split())


def _paths() -> dict[str, str]:
    """The user's folder comes last, so that their file wins."""
    folders = (bundled("rulesets"), home("rulesets"))
    return {_key(name): os.path.join(folder, f"{name}.toml") for folder in folders for name in toml_names(folder)}


def read_ruleset(path: str) -> Ruleset:
    data = read_bytes(path, MAX_RULESET)
    try:
        document = {key.lower(): value for key, value in parse_toml(decode(data)).items()}
        for key in document:
            if key not in _KEYS:
                hint = " Options go under a [rules] line." if key in OPTIONS else suggestion(key, _KEYS)
                raise Unreadable(f"Unknown key {quoted(key)}.{hint or ' Remove it.'}")
        description, aliases, table = (
            document.get("description", ""),
            document.get("aliases", []),
            document.get("rules"),
        )
        if not isinstance(table, dict):
            raise Unreadable("It needs a [rules] line, with the options under it.")
        if not isinstance(description, str):
            raise Unreadable("description must be text in quotes.")
        if not isinstance(aliases, list) or not all(isinstance(alias, str) for alias in aliases):
            raise Unreadable('aliases must be a list of names, as in aliases = ["ours"].')
        layered(STANDARD, table)
    except HeartsError as error:
        raise Unreadable(f"The ruleset {path} cannot be used.", error.message) from None
    folder, file = os.path.split(path)
    return Ruleset(os.path.splitext(file)[0], description, tuple(aliases), table, folder != bundled("rulesets"))


def all_rulesets() -> tuple[list[Ruleset], list[HeartsError]]:
    """Those that can be read, and what is wrong with the others."""
    rulesets, broken = [], []
    for _, path in sorted(_paths().items(), key=lambda item: (item[0] != "standard", item[0])):
        try:
            rulesets.append(read_ruleset(path))
        except HeartsError as error:
            broken.append(error)
    return rulesets, broken


def find_ruleset(name: str) -> Ruleset:
    if name.lower().endswith(".toml") or "/" in name or os.sep in name:
        return read_ruleset(os.path.expanduser(name))
    paths = _paths()
    if _key(name) in paths:
        return read_ruleset(paths[_key(name)])
    rulesets = sorted(all_rulesets()[0], key=lambda ruleset: ruleset.own)
    aliases = {_key(alias): ruleset for ruleset in rulesets for alias in ruleset.aliases}
    if _key(name) in aliases:
        return aliases[_key(name)]
    raise NotFound(
        f"There is no ruleset {quoted(name)}.{suggestion(name, [*paths, *aliases])} hearts rules list shows them all."
    )


def load_rules(names: str | None, settings: Iterable[str] = ()) -> tuple[Rules, str]:
    """Rulesets ('omnibus,sun') layered left to right, then settings. Returns the rules and their label."""
    whole_path = names and names.endswith(".toml") and os.path.isfile(names)
    parts = [names] if names and whole_path else [part.strip() for part in (names or "").split(",")]
    rulesets = [find_ruleset(part) for part in parts if part] or [find_ruleset("standard")]
    rules = STANDARD
    for ruleset in rulesets:
        rules = layered(rules, ruleset.table)
    return with_settings(rules, settings), ",".join(ruleset.name for ruleset in rulesets)
