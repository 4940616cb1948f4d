"""The README and docs say what the product does."""

import re
import shlex
from pathlib import Path

import pytest

from docs.generate import regenerated
from hearts_cli.cli.catalogue import COMMANDS
from hearts_cli.cli.commands import built, options
from hearts_cli.cli.help import described
from hearts_cli.language.reader import command_meant
from hearts_cli.rules.record import OPTIONS
from tests.language.test_instructions import GAME

ROOT = Path(__file__).parent.parent
PAGES = {
    str(path.relative_to(ROOT)): path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}


def transcript(page):
    """(command, what follows it) for each `$ ` line of the page's console blocks."""
    for block in re.findall(r"```console\n(.*?)```", page, re.DOTALL):
        for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            command, _, output = step.partition("\n")
            yield command, output.rstrip("\n")


@pytest.mark.parametrize("name", [name for name, page in PAGES.items() if "```console" in page])
def test_the_transcripts_are_real(hearts, name):
    """`$ cat FILE` writes the text under it to that file, and a line `...` stands for any lines."""
    for command, expected in transcript(PAGES[name]):
        program, *words = shlex.split(command)
        if program == "cat":
            Path(words[0]).write_text(expected + "\n", encoding="utf-8")
            continue
        assert program == "hearts"
        printed = hearts("", *words).text.replace(f"{Path.cwd()}/", "").replace("\r\n", "\n").rstrip("\n") + "\n"
        pattern = "".join(r"(?:.*\n)*" if line == "..." else re.escape(line) + r"\n" for line in expected.split("\n"))
        assert re.fullmatch(pattern, printed), f"$ {command}\n{printed}"


def test_what_the_manual_says_to_say_stands_for_its_command():
    tables = "".join(re.findall(r"\| say \| it stands for \|\n(?:\|.*\n)+", "".join(PAGES.values())))
    rows = re.findall(r"\| `(.*)` \| `(.*)` \|", tables)
    assert rows and [(line, command_meant(line, GAME).removeprefix("hearts ")) for line, _ in rows] == rows


@pytest.mark.parametrize("name", [name for name, page in PAGES.items() if "<!-- generated" in page])
def test_the_generated_tables_are_current(name):
    assert PAGES[name] == regenerated(PAGES[name]), "run: python -m docs.generate"


def test_every_command_flag_and_option_is_documented():
    for name in COMMANDS:
        assert described(name)[1] and f"### `hearts {name}" in PAGES["docs/commands.md"]
        assert all(each.help and (each.metavar or each.is_flag) for each in built(name).params)
        assert all(flag in PAGES["docs/commands.md"] for each in options(name) for flag in each.opts)
    assert all(f"`{name}`" in PAGES["docs/variants.md"] for name in OPTIONS)


def test_every_page_is_listed_and_every_link_leads_somewhere():
    assert all(f"({name})" in PAGES["README.md"] for name in PAGES if name != "README.md")
    for name, page in PAGES.items():
        prose = re.sub(r"```.*?```|`[^`\n]*`", "", page, flags=re.DOTALL)
        for link in re.findall(r"\]\((?!http)([^)#]+)", prose):
            assert ((ROOT / name).parent / link).exists(), f"{name}: {link}"
