import os
import shutil
import subprocess
import sys

import pytest

from hearts_cli.cli.completion import SCRIPTS, TABLE, table_text
from hearts_cli.cli.tab import candidates

TABLE_OF_FOUR = """new "Mary Jo" "O'Neil" Zoë Ann --name friday"""
SHELLS = {
    # macOS's bash has no compopt.
    "bash": (["bash", "--norc", "-i"], 'enable -n compopt; eval "$(hearts completion bash)"'),
    "zsh": (
        ["zsh", "-f", "-i"],
        "hearts completion zsh > _hearts; fpath=($PWD $fpath); autoload compinit; compinit -u -D",
    ),
    "fish": (["fish", "--no-config", "-i"], "set fish_autosuggestion_enabled 0; hearts completion fish | source"),
}


def test_the_table_that_tab_reads_matches_the_real_commands():
    assert TABLE.read_text(encoding="utf-8") == table_text(), "run: python -m hearts_cli.cli.completion"


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("re", ["redo", "rename", "referee", "resume"]),
        ("rules s", ["show", "set", "save"]),
        ("add --mo", ["--moon"]),
        ("add --moon s", ["subtract"]),
        ("add --moon=s", ["--moon=subtract"]),
        ("add zoe", ["Zoë="]),
        ("add ann=13 a", []),
        ("add ann=QS+jd", ["ann=QS+JD"]),
        ("edit l", ["last"]),
        ("edit 1 o", ["O'Neil="]),
        ("new --rules omnibus,na", ["omnibus,nasty"]),
        ("new --set moon=add", ["moon=add", "moon=add_unless_lose", "moon=add_unless_end"]),
        ("rules set val", ["values."]),
        ("rules set values.j", ["values.JC=", "values.JD=", "values.JH=", "values.JS="]),
        ("rules set pass_cycle=left,sc", ["pass_cycle=left,scatter"]),
        ("status --game f", ["friday"]),
        ("export --format h", ["html"]),
        ("import ho", ["home/"]),
    ],
)
def test_tab_offers(hearts, line, offered):
    hearts.ok(TABLE_OF_FOUR)
    *words, typed = line.split(" ")
    assert candidates(words, typed) == offered


def test_tab_follows_a_path_written_with_the_systems_own_slash(tmp_path):
    (tmp_path / "old" / "2025").mkdir(parents=True)
    for words in (["import"], ["resume"], ["new", "--rules"]):
        assert candidates(words, os.path.join("old", "2")) == [os.path.join("old", "2025", "")]


def test_tab_offers_those_who_are_at_the_table_now(hearts):
    hearts.ok(TABLE_OF_FOUR, "add 13 5 8 0", "join Eve", "leave ann", "join Fay --for zoë")
    assert candidates(["leave"], "") == ["Mary Jo", "O'Neil", "Fay", "Eve"]


def test_tab_imports_neither_typer_nor_rich(hearts):
    hearts.ok(TABLE_OF_FOUR)
    command = [sys.executable, "-X", "importtime", "-m", "hearts_cli", "__complete", "fish"]
    done = subprocess.run(command, env={**os.environ, "HEARTS_LINE": "hearts leave m"}, capture_output=True, text=True)
    assert done.stdout == "Mary Jo\n" and "typer" not in done.stderr and "rich" not in done.stderr


@pytest.mark.parametrize("shell", SCRIPTS)
def test_each_shell_has_a_script(hearts, shell):
    assert f"__complete {shell}" in hearts.ok(f"completion {shell}")


@pytest.mark.parametrize("shell", SHELLS)
def test_tab_pressed_in_a_real_shell(hearts, shell):
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    from tests.cli.terminals import Terminal

    hearts.ok(TABLE_OF_FOUR)
    command, set_up = SHELLS[shell]
    terminal = Terminal(*command, columns=200, lines=200)
    terminal.child.send(f"{set_up}; echo rea''dy\r")
    terminal.sees("ready")
    lines = {
        "hearts adj\tmar\t1": "Mary Jo +1",
        "hearts adjust o\t2": "O'Neil +2",
        "hearts adjust ZO\t3 --ga\tfr\t": "Zoë +3",
        "hearts adjust 'mary \t 4": "Mary Jo +4",
        'hearts adjust "o\t 5': "O'Neil +5",
        "hearts add mar\tmoo\t": "Mary Jo shot the moon",
        "hearts rules se\tqueen_b\ttr\t": "breaks hearts too",
        "hearts rules sh\tomnibus,boo\t": "omnibus,booster-nines",
    }
    for number, (typed, result) in enumerate(lines.items()):
        terminal.child.send(f"{typed} | head -3; echo do''ne {number}\r")
        terminal.sees(f"done {number}")
        assert result in terminal.text
    terminal.child.close(force=True)


def test_tab_in_powershell(hearts):
    if not shutil.which("pwsh"):
        pytest.skip("pwsh is not installed")
    hearts.ok(TABLE_OF_FOUR)
    script = """hearts completion powershell | Out-String | Invoke-Expression
        foreach ($line in 'hearts adj', 'hearts leave ', 'hearts new --set queen_breaks=t') {
            (TabExpansion2 $line $line.Length).CompletionMatches.CompletionText }"""
    env = {**os.environ, "PATH": os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])}
    done = subprocess.run(["pwsh", "-NoProfile", "-Command", script], env=env, capture_output=True, encoding="utf-8")
    assert done.stdout.splitlines() == ["adjust", "'Mary Jo'", "'O''Neil'", "Zoë", "Ann", "queen_breaks=true"]
