import io
import sys

import pytest

from hearts_cli.cli.prompt.lines import Listener, Preview, meaning
from hearts_cli.language.reader import SaidHand
from tests.language.accuracy import LINES, game_for, rows


@pytest.fixture
def say(hearts, monkeypatch):
    def say(*lines):
        monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(lines)))
        return hearts("play")

    return say


def scores(hearts):
    return [" ".join(map(str, hand["scores"].values())) for hand in hearts.json("status")["hands"]]


@pytest.mark.parametrize(("args", "line", "recorded"), rows(LINES / "sample.tsv"))
def test_a_line_at_the_prompt(hearts, say, args, line, recorded):
    hearts.game(args)
    say(line)
    assert (scores(hearts) or ["-"]) == [recorded]


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        *((hand, SaidHand(hand)) for hand in ("13 5 8 0", "13 5 8 x1", "ann=QS zed=rest", "ann 13 dan 13")),
        ("-26 0 0 0 --note 'at last'", ["add", "-26", "0", "0", "0", "--note", "at last"]),
        ("13 5 8 0 --note it's 9 already --json", ["add", "13", "5", "8", "0", "--note", "it's 9 already", "--json"]),
        ("add --note late 13 5 8 0", ["add", "--note", "late", "13", "5", "8", "0"]),
        ("--revoke bob", ["add", "--revoke", "bob"]),
        ("Undo", ["undo"]),
        ("undoo", ["undoo"]),
        ("hearts pass 3", ["pass", "3"]),
        ("rules set moon=choose", ["rules", "set", "moon=choose"]),
        ("trick QS KS", ["trick", "QS", "KS"]),
        ("explain last", ["explain", "last"]),
        ("rematch", ["new", "--again"]),
        *(
            (question, ["ask", "--", question])
            for question in (
                "who's winning",
                "hearts broken yet",
                "pass left or right",
                "explain the moon",
                "7 7 6 6?",
                "7 7 6 6 is that right",
                "5 players wheres across",
                "2 of clubs is in the kitty who leads",
                "finish now?",
                "ann score after hand 3",
                "and if bob takes the queen",
            )
        ),
    ],
)
def test_a_line_is_a_hand_a_command_or_a_question(line, meant):
    assert meaning(line, game_for("")) == meant


@pytest.mark.parametrize(
    ("lines", "recorded"),
    [
        (["ann got the queen", "bob 5, dan the rest"], "13 5 0 8"),
        (["ann got the queen", "who's winning", "3 4 0 6"], "16 4 0 6"),
        (["ann 13 bob 5", "dan"], "13 5 0 8"),
        (["ann 13", "5", "8 0"], "13 5 8 0"),
        (["13 5", "8 0"], "13 5 8 0"),
        (["ann 13 bob 5 cat 7", "sorry, cat 8"], "13 5 8 0"),
        (["ann 13 bob 5 cat 7", "ann 13 bob 4 cat 9"], "13 4 9 0"),
        (["ann got the queen", "dan shot the moon"], "26 26 26 0"),
        (["ann 3", "never mind", "cat 20, dan the rest"], "0 0 20 6"),
        (["ann=3", "cat=20 dan=rest"], "0 0 20 6"),
        (["dan sits this one out", "13 5 8"], "13 5 8 0"),
    ],
)
def test_half_a_hand_is_asked_about_and_later_lines_finish_it(hearts, say, lines, recorded):
    hearts.game()
    assert "Nothing is recorded yet" in say(*lines).err
    assert scores(hearts) == [recorded]


def test_a_script_may_settle_a_choice_in_its_next_line(hearts, say):
    hearts.game("--rules omnibus --set moon=choose")
    say("dan shot the moon", "ann had the jack", "dan takes it off")
    assert scores(hearts) == ["-10 0 0 -26"]


def test_a_line_that_may_finish_half_a_hand_or_stand_alone_records_neither(hearts, say):
    hearts.game()
    assert "By itself it is Ann 3" in say("ann got the queen", "ann 3, dan the rest").err
    assert scores(hearts) == []


def test_words_that_cannot_be_read_are_passed_over_only_where_the_sum_checks_the_hand(hearts):
    hearts.game()
    assert hearts.json("check bob wolfed 24, cat 2")["scores"]["Bob"] == 24
    assert hearts.refused("add bob wolfed 24, cat the rest")["choices"][0]["entry"] == ["Bob=24", "Cat=rest"]
    assert hearts.refused("add did dan shoot the moon")["kind"] == "unreadable"


def test_scratch_that_drops_half_a_hand_and_leaves_the_hand_before_it(hearts, say):
    hearts.game("", "13 5 8 0")
    assert "Dropped" in say("bob got the queen", "scratch that", "bob 99", "scratch that", "never mind").out
    assert scores(hearts) == ["13 5 8 0"]


@pytest.mark.parametrize("line", ["29 9 8 6", "ann 29 bob 9 cat 8 dan 6", "ann is on 29, bob is on 9, dan is on 6"])
def test_running_totals_are_recognised_and_their_hand_is_offered(hearts, line):
    hearts.game("", "13 5 8 0")
    error = hearts.refused("add", line)
    assert error["kind"] == "impossible" and error["choices"][0]["entry"] == ["Ann=16", "Bob=4", "Cat=0", "Dan=6"]
    assert scores(hearts) == ["13 5 8 0"]


def test_running_totals_are_recognised_across_a_reset(hearts):
    hearts.game("--rules reset-50 --totals 84,10,10,0 --played 4")
    assert hearts.refused("add 50 14 10 6")["choices"][0]["label"] == "Ann 16, Bob 4, Cat 0, Dan 6"


def test_add_check_and_edit_take_plain_words(hearts):
    hearts.game("--rules turbo")
    hearts.ok("charge QS")
    assert hearts.json("check ann 29 with the queen, bob the rest")["scores"]["Ann"] == 29
    hearts.game("", "Ann got the queen and 3, Bob 4, rest to Dan")
    hearts.ok("edit 1 bob three, dan seven")
    assert scores(hearts) == ["16 3 0 7"]


def test_a_hand_is_previewed_as_it_is_typed():
    def preview(line):
        return Listener().preview(line, game_for(""))

    assert preview("13 5 ") == Preview({"Ann": "13", "Bob": "5"}, "next: Cat  8 left")
    assert preview("bob got the queen and 3, and yo").took == {"Bob": "Q♠+3"}
    assert preview("bob 5, d").took == {"Bob": "5"}
    assert preview("dan moon").took == {"Ann": "26", "Bob": "26", "Cat": "26", "Dan": "0"}
    assert preview("13 5 8 1").wrong and preview("whose pass is it") is None


def test_a_very_long_line_is_refused(hearts, say):
    hearts.game()
    assert "longer than the limit" in say("ann 13 " * 150_000).err
