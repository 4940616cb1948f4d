import io
import sys

import pytest

from hearts_cli.cli.prompt.guided import guided_hand
from hearts_cli.cli.prompt.toolbar import Watch, toolbar
from hearts_cli.cli.prompt.welcome import guided_game

PROMPT = "hearts> "


@pytest.fixture
def play():
    if sys.platform == "win32":
        pytest.skip("needs a pseudo-terminal")
    from tests.cli.terminals import Terminal

    terminal = Terminal(sys.executable, "-m", "hearts_cli", "play", lines=200)
    yield terminal
    terminal.child.close(force=True)


def test_a_whole_game_at_a_real_terminal(hearts, play):
    play.answer("Names: ", "Ann, Mary Jo, O'Neil, Zoë\r")
    play.answer("Rules [standard]: ", "standard moon=choose target=60\r")
    play.answer(PROMPT, "13 5 ")
    play.sees("next: O'Neil  8 left")
    play.child.send("8 1\r")
    play.sees("1 too many")
    play.answer(PROMPT, "13 5 8 0\r")
    play.sees("Hand 2: Mary Jo deals, pass right")
    assert hearts.totals == [13, 5, 8, 0]

    play.answer(PROMPT, "who's dealing?\r")
    play.until(lambda: "Mary Jo" in play.text.partition("who's dealing?")[2].partition(PROMPT)[0])
    play.answer(PROMPT, "ma\t")
    play.answer('"Mary Jo"=', "moon\r")
    play.answer("(q drops it): ", "\x03")
    play.sees("Dropped")
    play.answer(PROMPT, "0 26 0 0\r")
    play.answer("(q drops it): ", "2")
    play.sees("Mary Jo shot the moon: 26 off")
    play.answer(PROMPT, "undo\r")
    play.sees("Undid adding a hand")
    play.answer(PROMPT, "never mind")
    play.answer("never mind", "\x03")

    play.answer(PROMPT, "\r")
    for prompt, points in (
        ("Ann (26 left) [0]: ", "20"),
        ("Jo (6 left) [0]: ", ""),
        ("(6 left) [0]: ", "2"),
        ("[4]: ", ""),
    ):
        play.answer(prompt, f"{points}\r")
    play.sees("Ann 33  Mary Jo 5  O'Neil 10  Zoë 4")

    hearts.ok("add 13 0 13 0")
    play.sees("Ann 46  Mary Jo 5  O'Neil 23  Zoë 4")
    play.answer(PROMPT, "ann=QS+1 o'neil=rest\r")
    play.sees("Zoë wins with 4")
    play.sees("Type rematch")
    play.answer(PROMPT, "\x1b[A")
    play.answer("o'neil=rest", "\x03")
    play.answer(PROMPT, "rematch\r")
    play.sees("Ann 0  Mary Jo 0  O'Neil 0  Zoë 0")
    play.answer(PROMPT, "\x04")
    assert play.exit_status() == 0
    assert [game["winners"] for game in hearts.json("games")["games"]] == [["Zoë"], []]


def script(hearts, monkeypatch, *lines):
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(lines)))
    return hearts("play")


def test_piped_lines_run_as_a_script_and_a_refusal_shows_in_the_exit_status(hearts, monkeypatch):
    assert (
        script(hearts, monkeypatch, "new Ann Bob Cat Dan", "", "# a remark", "13 5 8 0", "whose pass is it?").status
        == 0
    )
    assert script(hearts, monkeypatch, "7 7 6 6", "0 0 13 13", "quit", "0 0 13 13").status == 1
    assert hearts.totals == [13, 5, 21, 13]


def answering(*answers):
    """A stand-in for the person, which keeps the questions it was asked."""
    left = list(answers)

    def ask(question, choices=()):
        ask.questions.append(question)
        return left.pop(0)

    ask.questions = []
    return ask


def guided(hearts, ask):
    command = guided_hand(Watch().game, ask)
    hearts.capsys.readouterr()
    return hearts.json("", *command)["scores"]


def test_guided_entry_in_turbo_asks_for_the_charges_the_cards_and_then_the_hearts(hearts):
    hearts.game("--rules turbo")
    ask = answering("ks", "qs", "zed", "a", "a", "b", "14", "3", "", "4", "")
    scores = guided(hearts, ask)
    assert scores == {"Ann": 58, "Bob": -10, "Cat": 4, "Dan": 6}
    assert "Who took the 10♣: " in ask.questions and ask.questions[-1] == "Dan's hearts (6 left) [6]: "


@pytest.mark.parametrize(
    ("answers", "scores"),
    [
        (("13", "20", "5", "8", ""), [13, 5, 8, 0]),
        (("0", "26", "26", ""), [0, 26, 26, 26]),
        (("26", "26", "26", ""), [26, 26, 26, 0]),
    ],
)
def test_guided_entry_asks_again_for_a_number_too_big_and_fills_in_a_paid_moon(hearts, answers, scores):
    hearts.game()
    assert list(guided(hearts, answering(*answers)).values()) == scores


def test_guided_entry_does_not_record_a_hand_twice_when_another_terminal_was_quicker(hearts, request):
    hearts.game()
    play = request.getfixturevalue("play")
    play.answer(PROMPT, "\r")
    play.answer("[0]: ", "13\r")
    hearts.ok("add 13 5 8 0")
    for answer in ("5\r", "8\r", "\r"):
        play.answer("]: ", answer)
    play.answer("Record this as hand 2? [no]: ", "\r")
    play.sees("Next: Bob deals hand 2")
    assert len(hearts.json("status")["hands"]) == 1


def test_guided_entry_in_nasty_asks_after_every_queen(hearts):
    hearts.game("--rules nasty")
    ask = answering("b", "d", "a", "c", "a", "0", "12", "", "")
    assert list(guided(hearts, ask).values()) == [3, 38, 13, 13]


def test_setting_up_offers_last_times_table_and_only_the_rules_that_fit(hearts, capsys):
    hearts.ok("new Ann Bob Cat Dan Eve --set target=60")
    command = guided_game(Watch().game, answering("", ""))
    offered = capsys.readouterr().out
    assert "omnibus" in offered and "partnership" not in offered and "cancellation" not in offered
    assert hearts("", *command).status == 0
    assert len(hearts.totals) == 5 and hearts.json("rules show")["rules"]["target"] == 60


def test_the_toolbar_shows_the_charges_and_the_cards_not_yet_placed(hearts):
    hearts.game("--rules turbo")
    hearts.ok("charge QS")
    shown = toolbar(Watch().game, "ann=QS+3hearts bob=T", 40)
    assert "charged Q♠" in shown and "10♣, J♦, 10 hearts left" in shown
    assert max(map(len, shown.split("\n"))) < 40
