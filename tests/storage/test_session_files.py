import pytest

from hearts_cli.storage.history import MOST_STEPS

BY_HAND = """# Friday at ours
format = 1
players = ["Ann", "Bob", "Cat", "Zoë"]   # clockwise
ruleset = "turbo"

# the good one
[[hand]]
took = { Ann = "QS+3hearts", Bob = "JD+10hearts", "Zoë" = "TC" }
"""


@pytest.fixture
def file(tmp_path, hearts):
    path = tmp_path / "friday.toml"
    path.write_text(BY_HAND, encoding="utf-8")
    hearts.ok("resume friday.toml")
    return path


def test_adding_keeps_comments_and_layout(hearts, file):
    hearts.ok("charge QS", "add ann=QS+TC bob=rest", "adjust cat 2")
    assert file.read_text(encoding="utf-8").startswith(BY_HAND)
    assert hearts.totals == [68, 3, 2, 0]


def test_a_rewrite_says_that_it_drops_comments_and_undo_brings_them_back(hearts, file):
    assert "dropped your comments" in hearts.ok("edit 1 --note '# not a comment'")
    assert "dropped your comments" not in hearts.ok("edit 1 --note other")
    hearts.ok("undo", "undo")
    assert file.read_text(encoding="utf-8") == BY_HAND


def test_undo_never_throws_away_an_edit_made_by_hand(hearts):
    hearts.game("", "13 5 8 0")
    edited = hearts.file.read_text() + "# Bob disputes this\n"
    hearts.file.write_text(edited)
    assert "edited by hand" in hearts.refused("undo")["message"]
    hearts.ok("add 13 5 8 0", "undo")
    assert hearts("undo").status == 1
    assert hearts.file.read_text() == edited


def test_the_history_is_bounded_and_a_new_change_ends_redo(hearts):
    hearts.game()
    hearts.ok(*["adjust ann -1"] * (MOST_STEPS + 2), *["undo"] * MOST_STEPS)
    assert "nothing to undo" in hearts.refused("undo")["message"]
    hearts.ok("redo", "adjust bob 1")
    assert "nothing to redo" in hearts.refused("redo")["message"]
    assert hearts.totals == [-3, 1, 0, 0]


@pytest.mark.parametrize(
    "saved",
    [
        BY_HAND.encode("utf-8-sig"),
        BY_HAND.replace("\n", "\r\n").encode(),
        BY_HAND.replace("\n", "\r\n").encode("utf-16"),
        BY_HAND.encode("utf-16-be"),
        BY_HAND.encode("cp1252"),
        BY_HAND.rstrip().encode(),
        BY_HAND.replace("Ann =", "ANN =")
        .replace("QS+3hearts", "qs+3Hearts")
        .replace('"Zoë" =', '"zoe\u0308" =')
        .encode(),
        BY_HAND.replace("[[hand]]\ntook", "hand = [{ took").replace('"TC" }', '"TC" } }]').encode(),
    ],
)
def test_a_file_loads_the_same_and_takes_more_hands_however_it_was_saved(hearts, file, saved):
    file.write_bytes(saved)
    assert hearts.totals == [16, 0, 0, 0]
    hearts.ok("add ann=QS+TC zoë=rest")
    assert hearts.totals == [42, 0, 0, 3]
    hearts.ok("undo")
    assert file.read_bytes() == saved


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_ruleset_loads_however_it_was_saved(hearts, tmp_path, encoding):
    (tmp_path / "ours.toml").write_bytes('description = "Zoë"\r\n[rules]\r\nvalues = { jd = -10 }\r\n'.encode(encoding))
    assert hearts.json("rules show ours.toml")["rules"] == hearts.json("rules show omnibus")["rules"]


BROKEN = """format = 1
players = ["Ann", "Bob", "Cat", "Dan"]
[[hand]]
took = { Ann = 7, Bob = 7, Cat = 6, Dan = 6 }
[[hand]]
took = { Ann = 13, Bob = 13 }
[[hand]]
tok = { Ann = 13, Bob = 13 }
[[hand]]
took = { Ann = 13, Zed = 13 }
"""


def test_verify_reports_every_problem_at_once_each_with_its_hand(hearts, file):
    file.write_text(f"colour = 1\n{BROKEN}[[change]]\nafter = 9\nleave = 'Ann'\n")
    problems = hearts.json("verify")["problems"]
    assert [problem["hand"] for problem in problems] == [None, 1, 3, 4, None]
    assert "Did you mean took?" in problems[2]["message"]


@pytest.mark.parametrize("line", ['dealer = "Anne"', "totals = [1, 2]"])
def test_a_mistake_at_the_top_does_not_hide_those_in_the_hands(hearts, file, line):
    file.write_text(f"{line}\n{BROKEN}")
    problems = hearts.json("verify")["problems"]
    assert [problem["hand"] for problem in problems] == [None, 1, 3, 4]
    assert problems[0]["message"].startswith(f"{line.split()[0]}: ")


def test_verify_says_when_it_could_not_check_the_scores(hearts, file):
    file.write_text(f"{BROKEN}[rules]\ntargt = 50\n")
    assert "scores are not checked" in hearts.json("verify")["problems"][0]["message"]


def test_edit_and_delete_mend_a_broken_file_one_hand_at_a_time(hearts, file):
    file.write_text(BROKEN)
    assert "Hand 1" in hearts.refused("add 13 5 8 0")["message"]
    assert "still has 2 problems" in hearts.ok("edit 1 13 5 8 0")
    assert "tok = { Ann = 13, Bob = 13 }" in file.read_text()
    hearts.ok("delete 3", "edit 3 13 13 0 0", "verify")
    assert hearts.totals == [39, 31, 8, 0]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "format = 2"),
        ("format = 3\nplayers = 3", "Upgrade"),
        ("format = 1\nplayers = ['Ann', 'Bob'\n\nname = 3", "line 4"),
        ("format = 1\nplayers = ['A', 'B', 'C']\n[rules]\nmon = 'add'", "Did you mean moon?"),
        ("format = 1\nplayers = ['A', 'B', 'C']\nruleset = 'omnibuss'", "Did you mean omnibus?"),
        ("format = 1\nplayers = ['A', 'B', 'C']\ndealer = 'Zed'", "Zed"),
        ("format = 1\nplayers = ['A', 'B', 'C']\n[hand]\ntook = 3", "double brackets"),
        ("format = 1\nplayers = [“A”, “B”, “C”]", "curly quotes"),
        ("format\u00a0= 1", "non-breaking space"),
        ("format = " + "9" * 5000, "too long"),
        ("format = 0x" + "9" * 5000, "too long"),
        ("format = " + "[" * 5000, "nested too deeply"),
        ("a." * 100_000 + "a = 1", "too long"),
        ("\0\1\2\x81", "Save it as UTF-8"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_a_broken_file_is_named_never_overwritten_and_stops_no_other_game(hearts, file, text, said):
    file.write_text(text, encoding="utf-8")
    for line in ("status", "add 13 13 0", "delete 1", "rules set target=5"):
        message = hearts.refused(line)["message"]
        assert "friday.toml" in message and said in message
    assert file.read_text(encoding="utf-8") == text
    hearts.game("", "13 5 8 0")


def test_a_removed_game_can_be_brought_back(hearts):
    hearts.game("--name 'Friday night'", "13 5 8 0")
    hearts.ok("games remove 'friday night'")
    assert hearts.json("games")["games"] == [] and hearts.refused("status")["kind"] == "not_found"
    hearts.ok("resume friday-night", "undo")
    assert hearts.totals == [0, 0, 0, 0]


def test_a_new_game_never_replaces_an_old_one(hearts):
    hearts.game("--date 2026-03-13", "13 5 8 0")
    hearts.game("--date 2026-03-13")
    assert hearts.json("status --game 2026-03-13")["hand_count"] == 1
    assert "already" in hearts.refused("new A B C --name 2026-03-13-2")["message"]


@pytest.mark.parametrize(
    "name", ["../../escape", "/tmp/escape", "..", "C:\\escape", "con", "a\x1b[31m", "é" * 900, "𝐀" * 900]
)
def test_a_game_name_cannot_write_outside_the_games_folder(hearts, home, name):
    hearts.json("new Ann Bob Cat --name", name)
    assert hearts.file.parent == home / "games" and hearts.json("status")["name"] == name


@pytest.mark.parametrize(
    ("line", "limit"),
    [
        (f"new {'x' * 41} Bob Cat", "40"),
        (f"add 13 5 8 0 --note {'x' * 1001}", "1,000"),
        (f"ask {'x' * 1001}", "1,000"),
        ("adjust ann 1000001", "1,000,000"),
        (f"add {'9' * 9000} 0 0 0", "1,000,000"),
        ("new A B C --totals 0,0,0 --played 20001", "20,000"),
        ("pass 20001", "20,000"),
        ("status --game big.toml", "20 MB"),
        ("rules show big.toml", "1 MB"),
    ],
    ids=lambda text: text[:12],
)
def test_each_limit_is_named(hearts, tmp_path, line, limit):
    hearts.game()
    with open(tmp_path / "big.toml", "wb") as big:
        big.truncate(21_000_000)
    assert limit in hearts.refused(line)["message"]


def test_a_game_stops_at_the_limit_on_hands(hearts):
    hearts.game("--totals 0,0,0,0 --played 19999", "13 5 8 0")
    assert "20,000" in hearts.refused("add 13 5 8 0")["message"]


def test_a_name_can_be_used_again_once_its_game_is_removed_and_both_games_are_kept(hearts):
    hearts.game("--name Friday", "13 5 8 0")
    hearts.ok("games remove friday", "new A B C --name Friday")
    assert hearts.json("status --game Friday")["players"] == ["A", "B", "C"]
    assert hearts.json("resume friday-2")["hand_count"] == 1
