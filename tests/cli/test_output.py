import json

import pytest
from rich.cells import cell_len

from hearts_cli import __version__
from hearts_cli.cli.catalogue import COMMANDS, WITHOUT_JSON

TEN = "Alexandria-Wilhelmina Bob Cat Dan Eve Fay Gus Hal 山田太郎 Zoë"
READING = [
    "status",
    "pass",
    "explain 1",
    "games",
    "rules list",
    "rules show",
    "rules show --options",
    "rules diff spot nasty",
    "-h",
]


@pytest.mark.parametrize("width", [40, 120])
def test_everything_fits_the_width_and_no_number_is_cut(hearts, monkeypatch, width):
    monkeypatch.setenv("COLUMNS", str(width))
    totals = [-126_000 - seat for seat in range(10)]
    hearts.ok(
        f"new {TEN} --rules cancellation --totals={','.join(map(str, totals))}",
        "add bob=moon",
        "add ale=QS+QS zoë=rest",
    )
    for line in (*READING, "stats", *(f"{name} -h" for name in COMMANDS)):
        shown = hearts.ok(line)
        assert max(map(cell_len, shown.split("\n"))) <= width and "…" not in shown, line
    assert all(str(total) in hearts.ok("status").split() for total in hearts.totals)


def test_the_sheet_marks_queens_moons_resets_and_the_leader(hearts):
    sheet = hearts.game("--rules reset-50 --totals 87,0,0,0", "13 5 8 0", "dan=moon", "--force 1 1 1 2", "--revoke bob")
    assert all(
        mark in sheet for mark in ("+13♠↓", "·☾", "+1!", "+26r", "★ 2", "Ann is 23 from 100", "Ann deals hand 5")
    )


def test_names_and_notes_stay_text(hearts):
    names = ["[bold]", "[/bold]", ":heart:", "a\\[b]"]
    hearts("new", *names, "--name", "[/x]")
    hearts("add 13 5 8 0 --note", "[red]hot\x1b[2J")
    for line in ("status", "pass", "explain", "games", "add 1 2"):
        shown = hearts(line).text
        assert all(name in shown for name in names) and "\x1b" not in shown
    assert "[red]hot" in hearts.ok("status")


def test_colour_is_for_terminals_and_no_color_turns_it_off(hearts, monkeypatch):
    assert "\x1b" not in hearts.game("", "13 5 8 0")
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    assert "\x1b[" in hearts.ok("status")
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in hearts.ok("status")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("stauts", "Did you mean status?"),
        ("13 5 8 0", "hearts add 13 5 8 0"),
        ("add 13 5 8 0 --mon add", "--moon"),
        ("add 13 5 8 0 -x", "-x"),
        ("add 13 5 8 0 --note", "--note"),
        ("export -o a.txt -ob.txt", "twice"),
        ("status now", "more than this takes"),
        ("add", "seat order"),
        ("leave Mary Jo", "quotes"),
        ("check --rules omnibus --rules=sun 16 0 0 0", "twice"),
        ("--game x add 13 5 8 0", "Options follow"),
        ("rules lst", "rules list"),
        ("legal", "--holding"),
    ],
)
def test_wrong_usage_exits_2_on_stderr(hearts, line, said):
    result = hearts(line)
    assert (result.status, result.out) == (2, "") and said in result.err
    assert hearts.json(line)["error"]["kind"] == "usage"


@pytest.mark.parametrize("name", [name for name in COMMANDS if name not in WITHOUT_JSON])
def test_with_json_stdout_is_one_object_with_or_without_a_game(hearts, name):
    for _ in range(2):
        assert isinstance(json.loads(hearts(name, "--json").out), dict)
        hearts.game("", "13 5 8 0")


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help_with_an_example(hearts, name):
    assert f"  hearts {name}" in hearts.ok(f"{name} -h").partition("Example")[2]
    assert f"  {name}  " in hearts.ok("--help")


def test_a_negative_number_is_an_argument_and_a_value_may_look_like_anything(hearts):
    hearts.game("--totals -5,0,0,0", "--force -26 0 --note -2h 0 0", "--note=-h -- 13 5 8 0")
    hearts.ok("adjust bob -10")
    assert hearts.totals == [-18, -5, 8, 0]
    assert [hand["note"] for hand in hearts.json("status")["hands"]] == ["-2h", "-h"]


def test_bare_hearts_is_the_score_sheet(hearts):
    hearts.game("", "13 5 8 0")
    assert hearts.ok("") == hearts.ok("status")
    assert hearts.ok("--version") == f"hearts {__version__}\n"


def test_a_fault_in_the_product_is_reported_without_a_traceback(hearts, monkeypatch):
    monkeypatch.delenv("HEARTS_DEBUG")
    monkeypatch.setattr("hearts_cli.cli.scores.setting", None)
    assert hearts.refused("pass")["kind"] == "internal"
