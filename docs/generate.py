"""Writes the parts of the manual that come from the code: python -m docs.generate"""

import re
from pathlib import Path

from hearts_cli.cli.catalogue import TASKS
from hearts_cli.cli.commands import usage
from hearts_cli.cli.help import described, meanings
from hearts_cli.rules.record import GROUPS, OPTIONS, STANDARD, as_settings, as_table
from hearts_cli.rules.rulesets import all_rulesets

DOCS = Path(__file__).parent


def _table(headers, rows):
    lines = [headers, ["---"] * len(headers), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)


def _code(words):
    return " ".join(f"`{word}`" for word in words)


def commands():
    parts = []
    for task, names in TASKS.items():
        parts.append(f"## {task}")
        for name in names:
            paragraphs, examples = described(name)
            rows = [[_code([term]), meaning] for term, meaning in meanings(name) if term != "--json"]
            parts += [f"### `{usage(name)}`", " ".join(paragraphs)]
            parts += [_table(["give", "meaning"], rows)] if rows else []
            parts.append("\n".join(["```sh", *examples, "```"]))
    return "\n\n".join(parts)


def rulesets():
    rows = []
    for each in all_rulesets()[0]:
        names = f"`{each.name}`" + "".join(f", `{alias}`" for alias in each.aliases)
        rows += [] if each.own else [[names, each.description, _code(as_settings(each.table))]]
    return _table(["name", "what it is", "sets"], rows)


def options():
    defaults = as_table(STANDARD)
    parts = []
    for group in GROUPS:
        rows = [
            [
                f"`{name}`",
                option.meaning,
                option.kind.label,
                _code(word.removeprefix(name).lstrip(".=") for word in as_settings({name: defaults[name]})),
            ]
            for name, option in OPTIONS.items()
            if option.group == group
        ]
        parts += [f"### {group}", _table(["option", "meaning", "takes", "default"], rows)]
    return "\n\n".join(parts)


def regenerated(text):
    """A page with each block between <!-- generated: NAME --> and <!-- end --> written afresh."""
    makers = {"commands": commands, "rulesets": rulesets, "options": options}
    block = r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)"
    return re.sub(block, lambda match: f"{match[1]}{makers[match[2]]()}\n{match[3]}", text, flags=re.DOTALL)


if __name__ == "__main__":
    for page in DOCS.glob("*.md"):
        if "<!-- generated" in (text := page.read_text(encoding="utf-8")):
            page.write_text(regenerated(text), encoding="utf-8")
