"""What may change in the middle of a night, beyond the stories of tests/nights."""

import shutil

import pytest

from hearts_cli.cli import keypress, terminal


@pytest.fixture
def answering(monkeypatch):
    """Stands for a person at a terminal, who picks that choice. The questions asked are collected."""

    def pick(choice):
        asked = []
        monkeypatch.setattr(terminal, "can_ask", lambda: True)
        monkeypatch.setattr(keypress, "choose", lambda question, *_, **__: (asked.append(question), choice)[1])
        return asked

    return pick


@pytest.mark.parametrize(("choice", "hands"), [(0, 2), (1, 1), (None, 1)])
def test_the_same_hand_twice_within_seconds_is_queried_at_a_terminal(hearts, answering, choice, hands):
    hearts.game("", "13 5 8 0")
    asked = answering(choice)
    hearts("add 13 5 8 0")
    assert len(asked) == 1 and "same as hand 1" in asked[0]
    assert hearts.json("status")["hand_count"] == hands


@pytest.mark.parametrize(("choice", "totals"), [(0, [0, 26, 26, 26]), (1, [-26, 0, 0, 0])])
def test_a_terminal_asks_from_when_only_if_a_played_hand_would_change(hearts, answering, choice, totals):
    hearts.game("", "ann=moon")
    asked = answering(choice)
    hearts.ok("rules set target=150")
    assert not asked
    hearts.ok("rules set moon=subtract")
    assert len(asked) == 1 and hearts.totals == totals


def test_again_and_save_take_the_rules_now_in_force(hearts):
    hearts.game("", "13 5 8 0")
    hearts.ok("rules set omnibus --from next", "rules save ours", "new --again", "add 13 5 8 -10")
    hearts.game("--rules ours", "13 5 8 -10")
    assert hearts.totals == [13, 5, 8, -10]


def test_new_names_the_unfinished_game_that_it_puts_aside(hearts):
    hearts.game("--name friday", "13 5 8 0")
    assert "hearts resume friday" in hearts.game()
    assert "resume" not in hearts.game()


def test_no_kitty_is_announced_where_the_cards_come_out_even(hearts):
    result = hearts("new A B C D E F G H --rules cancellation")
    assert "there is no kitty" in result.out and "kitty_to" not in result.text and not result.err


@pytest.mark.parametrize("hand", ["-26 -5 0 0", "0 21 26 26"])
def test_a_moon_with_the_bonus_for_no_tricks_names_the_rule(hearts, hand):
    assert "no_tricks_in_moon" in hearts.refused(f"check --players 4 --set no_tricks=-5 {hand}")["message"]


@pytest.mark.parametrize("change", ["games remove old", "rename Anne Annie --all", "import sheet.csv"])
def test_undo_after_a_change_to_the_library_takes_back_that_change_alone(hearts, tmp_path, change):
    (tmp_path / "sheet.csv").write_text("Ann,Bob,Cat,Dan\n13,5,8,0\n0,0,13,13\n")
    hearts.ok("new Anne Bob Cat Dan --name old", "new Anne Bob Cat Dan --name tonight", "add 13 5 8 0")

    def library():
        return {path.name: path.read_bytes() for path in (hearts.home / "games").iterdir()}

    before = library()
    hearts.ok(change)
    after = library()
    hearts.ok("undo")
    assert library() == before != after
    hearts.ok("redo")
    assert library() == after
    hearts.ok("undo", "undo")
    assert hearts.totals == [0, 0, 0, 0]


def test_games_names_a_copy_and_deletes_neither(hearts):
    hearts.game("--name club", "13 5 8 0")
    copy = shutil.copy(hearts.file, hearts.file.with_name("club (conflicted copy).toml"))
    hearts.ok("add 0 0 13 13")
    assert "club (conflicted copy) is a copy of club" in hearts("games").text and copy.exists()


def test_a_target_that_would_have_ended_the_game_before_someone_left_is_asked_about(hearts, answering):
    hearts.game("", "20 1 2 3", "20 2 2 2")
    hearts.ok("leave ann")
    asked = answering(0)
    hearts.ok("rules set target=40")
    assert len(asked) == 1 and hearts.totals == [3, 4, 5] and not hearts.json("status")["over"]


def test_when_five_become_four_the_table_is_told_how_to_deal_everyone_in(hearts):
    assert "sit_out=none" in hearts.ok("new A B C D E --set sit_out=dealer", "add 13 5 8 0", "leave E")
    assert hearts.ok("rules set sit_out=none") and hearts.json("pass")["out"] == []
