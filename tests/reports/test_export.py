import json
import os
import subprocess
import sys
from pathlib import Path

import pyperclip
import pytest

from hearts_cli.actions.exporting import check_target
from hearts_cli.errors import NotSaved
from hearts_cli.reports.formats import GAME_FORMATS

FORMATS = [name for name in GAME_FORMATS if name != "png"]
NIGHT = ("16 4 0 6", "20 1 5 0", "13 13 0 0 --note 'who had her?'", "cat=moon", "25 0 1 0", "0 1 25 0", "0 4 22 0")
TEN = "Ann Bob Cat Dan Eve Fay Gus Hal Ivy Jon"
FOUR = "new Ann Bob Cat Dan"
GAMES = {
    "no hands": [FOUR],
    "finished before a hand": [FOUR, "finish"],
    "paper only": [f"{FOUR} --totals 101,5,-6,7 --played 9"],
    "pooled with a takeover": [f"{FOUR} --rules partnership", "add 20 6", "join Eve --for cat", "add 1 25"],
    "individual partners": [f"{FOUR} --rules partnership-individual", "add 20 6 0 0", "add bob=moon", "finish"],
    "comings and goings": [FOUR, "add 13 5 8 0", "leave cat", "add 13 13 0", "join Cat", "join Eve", "add 14 3 3 3 3"],
    "changes before any hand": [FOUR, "adjust ann 5", "join Eve", "leave bob", "next --pass hold", "add 13 5 8 0"],
    "forced and revoked": [FOUR, "add 7 7 7 7 --force", "add --revoke bob"],
    "all level": [FOUR, "add 0 0 0 0 --force"],
    "an outright moon": [f"{FOUR} --rules nasty", "add bob=moon+JD"],
    "ten players": [f"new {TEN} --rules cancellation", "add 26 3 3 3 3 3 3 3 3 2"],
    "below zero": [f"{FOUR} --set moon=subtract --totals=-500,-40,-30,-20", "add ann=moon"],
    "a fixed length": [f"{FOUR} --rules turbo --set hands=4", "add ann=QS+13hearts+JD+TC --charged QS"],
    "sitters and new rules": [
        f"{FOUR} Eve --set sit_out=dealer",
        "add 13 5 8 0",
        "rules set omnibus --from next",
        "add 20 6 -10 --out cat",
    ],
    "final scores only": [f"{FOUR} --totals 60,5,6,7", "finish"],
    "unscored hands": [f"{FOUR} --set target=30", "add 20 6 0 0", "add 1 20 5 0", "add 0 0 13 13", "edit 2 20 1 5 0"],
}


@pytest.fixture
def night(hearts):
    hearts.game("--name Friday --date 2026-03-13 --rules reset-50", *NIGHT)
    return hearts


def test_the_text_summary_tells_the_whole_night(night):
    assert night.ok("export").split("\n\n") == [
        "Hearts: Friday\n2026-03-13 · reset-50 · to 100 · 7 hands",
        "Unfinished. Dan leads on 32, by 17.\n1. Dan 32\n2. Bob 49\n3. Ann 50\n4. Cat 53",
        "Moons: Cat 1\nQueens: Ann 3, Cat 3, not known in 1 hand\nClean hands: Dan 5, Ann 2, Cat 2, Bob 1\n"
        "Resets: Ann 1\nHeaviest hand: Ann 25, in hand 5\nLead changes: 1\n"
        "Hand 4: Cat shot the moon: 26 to each of the others.\nHand 5: Ann lands on exactly 100 and falls back to 50.",
        "Hands: Ann / Bob / Cat / Dan\n1: 16♠ / 4 / 0 / 6\n2: 20♠ / 1 / 5 / 0\n3: 13 / 13 / 0 / 0 (who had her?)\n"
        "4: 26 / 26 / 0☾ / 26\n5: 25♠↓ / 0 / 1 / 0\n6: 0 / 1 / 25♠ / 0\n7: 0 / 4 / 22♠ / 0\n♠ queen, ☾ moon, ↓ reset",
        "House rules: A total that lands on exactly 100 falls to 50, before the game can end†.\n"
        "† Not in the usual rules; this is how we rule it.\n",
    ]


def test_markdown_gives_each_hand_with_its_running_totals(night):
    page = night.ok("export --format markdown")
    assert "| 3 | across | 13 (49) | 13 (18) | 0 (5) | 0 (6) | who had her? |" in page
    assert "| 7 | Dan takes the lead from Cat. |" in page


@pytest.mark.parametrize("lines", GAMES.values(), ids=GAMES)
def test_every_format_has_every_side_and_total_of_any_game(hearts, lines):
    hearts.ok(*lines)
    status = hearts.json("status")
    exported = json.loads(hearts.ok("export --format json"))
    assert [exported[key] for key in ("totals", "winners", "left")] == [
        status[key] for key in ("totals", "winners", "left")
    ]
    for name in FORMATS:
        document = hearts.ok(f"export --format {name}").replace("&amp;", "&")
        assert all(side in document and str(total) in document for side, total in status["totals"].items()), name


@pytest.mark.parametrize("lines", GAMES.values(), ids=GAMES)
def test_any_game_makes_a_picture_and_a_season_page(hearts, lines):
    hearts.ok(*lines, "export -o game.png")
    assert Path("game.png").read_bytes().startswith(b"\x89PNG")
    if players := hearts.json("stats")["players"]:
        page = hearts.ok("stats -o season.png", "stats ann --format html", "stats --points 3,1 --format html")
        assert all(each["name"] in page for each in players)
    else:
        assert "No hands" in hearts.refused("stats -o season.png")["message"]


def test_every_format_says_where_the_rules_changed_and_who_sat_out(hearts):
    hearts.ok(*GAMES["sitters and new rules"])
    for name in FORMATS:
        document = hearts.ok(f"export --format {name}")
        assert "From hand 2: Points" in document and "sat out" in document, name
    data = hearts.json("export")
    assert "Hand 2: Cat sat out." in data["document"] and "Sat out: Ann 1, Bob 1, Cat 1" in data["document"]
    assert [hand["out"] for hand in data["hands"]] == [["Ann"], ["Bob", "Cat"]]
    assert [(each["from"], each["rules"]) for each in data["rule_changes"]] == [(2, {"values": {"JD": -10}})]


def test_a_change_of_rules_is_told_however_much_happened_after_it(hearts):
    hearts.game("--set target=1000", "13 5 8 0")
    hearts.ok("rules set moon=subtract --from next", *["add ann=moon", "add bob=moon"] * 6)
    text = hearts.ok("export")
    assert "From hand 2: " in text and text.count("shot the moon") == 10


def test_a_game_of_final_scores_tells_no_story(hearts):
    hearts.ok(*GAMES["final scores only"])
    assert hearts.ok("export").endswith(
        "final scores only\n\nBob wins with 5.\n1. Bob 5\n2. Cat 6\n3. Dan 7\n4. Ann 60\n"
    )


def test_a_game_with_a_stake_says_who_pays_whom(hearts):
    hearts.game("--set stake=10")
    assert hearts.json("export")["settlement"] is None
    hearts.game("--set stake=10 --totals 101,7,32,16 --played 6")
    assert all("Ann pays Bob 3.20." in hearts.ok(f"export --format {name}") for name in ("text", "markdown", "html"))
    assert hearts.json("export")["settlement"].items() <= hearts.json("settle").items()


def test_copy_puts_the_summary_on_the_clipboard_and_can_go_with_a_picture(night, monkeypatch):
    copied = []
    monkeypatch.setattr(pyperclip, "copy", copied.append)
    assert night.ok("export --copy") == "Copied the summary of Friday to the clipboard.\n"
    night.ok("export --copy -o a.png", "export --copy --format md")
    assert copied == [night.ok("export")] * 2 + [night.ok("export --format md")] and Path("a.png").exists()


def test_with_no_clipboard_copy_says_why_and_a_file_is_still_written(night, monkeypatch):
    def absent(_):
        raise pyperclip.PyperclipException

    monkeypatch.setattr(pyperclip, "copy", absent)
    assert "no clipboard" in night.refused("export --copy")["message"]
    result = night("export --copy -o a.md")
    assert (result.status, "Wrote" in result.out, "no clipboard" in result.err) == (1, True, True)


@pytest.mark.parametrize("name", ["con.html", "NUL", "Com1.tar.txt", "aux .md", "at 19:30.html", "why?.png"])
def test_a_name_that_windows_cannot_give_a_file_is_refused_there(monkeypatch, name):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        check_target(Path("console.html"), overwrite=False)
        with pytest.raises(NotSaved, match="Windows cannot have a file called"):
            check_target(Path(name), overwrite=True)


def test_the_standings_of_individual_partners_add_their_totals(hearts):
    hearts.ok(*GAMES["individual partners"])
    assert "1. Bob & Dan 32 (6 + 26)\n2. Ann & Cat 72 (46 + 26)\n" in hearts.ok("export")


def test_an_outright_moon_stands_first_whatever_the_totals(hearts):
    hearts.game("--set moon=win", "20 6 0 0", "ann=moon")
    assert "Ann wins by shooting the moon.\n1. Ann 20\n2. Cat 0\n2. Dan 0\n4. Bob 6\n" in hearts.ok("export")


def test_hands_after_the_end_are_mentioned_but_not_counted(hearts):
    hearts.ok(*GAMES["unscored hands"])
    data = hearts.json("export")
    assert "Hand 3 is kept but unscored" in data["document"]
    assert (len(data["hands"]), data["counts"]["Ann"]["hands"], data["unscored"]) == (2, 2, [3])


def test_a_tie_changes_the_lead_only_once_it_is_broken_the_other_way(hearts):
    hearts.game("", "20 3 2 1", "20 3 1 2", "20 3 2 1", "20 3 0 3")
    assert hearts.json("export")["lead_changes"] == [{"hand": 4, "leader": "Cat", "previous": "Dan"}]


def test_taking_over_the_leading_seat_is_no_change_of_lead_but_an_adjustment_can_be(hearts):
    hearts.game("", "20 3 2 1")
    hearts.ok("join Eve --for dan", "adjust cat -5")
    assert hearts.json("export")["lead_changes"] == [{"hand": 1, "leader": "Cat", "previous": "Eve"}]


def test_a_winner_who_was_far_behind_made_a_comeback(hearts):
    hearts.game("", "20 3 2 1", "ann=moon")
    hearts.ok("finish")
    assert "Comeback: Ann, from 19 behind after hand 1\n" in hearts.ok("export")


def test_a_very_long_game_stays_short_as_text_and_whole_elsewhere(hearts, tmp_path):
    hands = "[[hand]]\ntook = { Ann = 25, Bob = 1 }\n[[hand]]\ntook = { Bob = 'moon' }\n" * 300
    (tmp_path / "long.toml").write_text(f"format = 1\nplayers = ['Ann', 'Bob', 'Cat']\n[rules]\nhands = 999\n{hands}")
    text = hearts.ok("export --game long.toml")
    assert "The last 30 of 600 hands" in text and len(text.splitlines()) < 70
    assert hearts.ok("export --game long.toml --format html").count('title="moon"') == 300


@pytest.mark.parametrize(
    ("file", "name"), [("a.txt", "text"), ("a.MD", "markdown"), ("a.csv", "csv"), ("a.htm", "html")]
)
def test_a_file_gets_the_format_of_its_ending(night, tmp_path, file, name):
    assert night.ok(f"export -o {file}") == f"Wrote Friday to {file}, as {name}.\n"
    assert (tmp_path / file).read_text("utf-8-sig") == night.ok(f"export --format {name}")


def test_a_csv_file_with_accents_is_marked_as_utf_8_for_excel(hearts, tmp_path):
    hearts.ok("new Zoë Bob Cat", "export -o a.csv")
    assert (tmp_path / "a.csv").read_bytes() == hearts.ok("export --format csv").encode("utf-8-sig")


def test_a_named_format_wins_over_the_ending(night, tmp_path):
    night.ok("export -o a.html --format json")
    assert json.loads((tmp_path / "a.html").read_text())["hand_count"] == 7


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("-o a.pdf", "give --format"),
        ("--format htlm", "Did you mean html?"),
        ("--all --game friday", "Leave one"),
        ("--tag league", "Add --all"),
        ("--format png", "-o hearts.png"),
    ],
)
def test_wrong_usage_says_what_to_type(night, line, remedy):
    result = night(f"export {line}")
    assert result.status == 2 and remedy in result.err


def test_a_file_is_replaced_only_when_asked(night, tmp_path):
    (tmp_path / "a.txt").write_text("mine")
    assert "--overwrite" in night.refused("export -o a.txt")["message"]
    assert (tmp_path / "a.txt").read_text() == "mine"
    night.ok("export -o a.txt --overwrite")
    assert (tmp_path / "a.txt").read_text("utf-8").startswith("Hearts: Friday")


def test_a_session_file_is_never_replaced_whatever_it_is_called(night, tmp_path):
    before = night.file.read_bytes()
    (tmp_path / "copy.txt").write_bytes(before)
    (tmp_path / "link.txt").symlink_to(night.file)
    for target in (night.file, "copy.txt", "link.txt", night.file.with_name("new.toml")):
        assert "session file" in night.refused("export --overwrite --format text -o", target)["message"]
    assert night.file.read_bytes() == (tmp_path / "copy.txt").read_bytes() == before


def test_a_folder_is_not_written_to(night, tmp_path):
    assert "is a folder" in night.refused("export --overwrite -o", tmp_path)["message"]


def test_a_failed_write_leaves_the_old_file_and_nothing_else(night, tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "a.txt").write_text("mine")
    monkeypatch.setattr(os, "fsync", full)
    assert night.refused("export -o a.txt --overwrite")["kind"] == "not_saved"
    assert sorted(os.listdir(tmp_path)) == ["a.txt", "home"] and (tmp_path / "a.txt").read_text() == "mine"


@pytest.mark.parametrize("name", FORMATS)
def test_with_json_the_document_is_inside_the_one_object(night, name):
    data = night.json(f"export --format {name}")
    assert (data["format"], data["output"], data["document"]) == (name, None, night.ok(f"export --format {name}"))


def test_with_json_a_file_is_still_written(night, tmp_path):
    data = night.json("export -o a.md")
    assert (data["output"], data["document"]) == (str(tmp_path / "a.md"), None) and (tmp_path / "a.md").exists()


def test_all_games_come_oldest_first_and_a_damaged_one_is_reported_and_skipped(night):
    night.game("--name Zed --date 2026-01-02")
    (night.home / "games" / "broken.toml").write_text("players = [")
    result = night("export --all --format json")
    data = json.loads(result.out)
    assert [game["title"] for game in data["games"]] == ["Zed", "Friday"]
    assert result.status == 0 and "broken.toml" in result.err and len(data["damaged"]) == 1


def test_all_takes_the_filters_of_stats(night):
    night.game("--name Zed --date 2026-01-02 --tag league")
    assert [game["title"] for game in night.json("export --all --tag league")["games"]] == ["Zed"]
    assert "Loosen the filters" in night.refused("export --all --since 2027-01-01")["message"]
    assert "stats -o season.png" in night("export --all -o a.png").err


def test_an_empty_library_has_nothing_to_export(hearts):
    assert hearts.refused("export --all")["kind"] == "not_found"


def test_jinja_is_not_loaded_for_text(night):
    script = "import sys; from hearts_cli.cli.app import run; sys.exit(run(['export']) or 'jinja2' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0
