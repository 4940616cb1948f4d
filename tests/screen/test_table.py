"""The conversation at the table: on the full screen, at the plain prompt, and with a stand-in for the person."""

import sys
from pathlib import Path

import pytest

from hearts_cli.cli import terminal
from hearts_cli.cli.keypress import ENTER, asker
from hearts_cli.cli.prompt.conversation import Conversation
from hearts_cli.cli.prompt.guided import guided_hand
from hearts_cli.cli.prompt.watch import Watch

PROMPT = "hearts> "


@pytest.fixture
def start():
    if sys.platform == "win32":
        pytest.skip("needs a pseudo-terminal")
    from tests.cli.terminals import Terminal

    opened = []

    def start(*words, columns=80, lines=24, **env):
        opened.append(Terminal(sys.executable, "-m", "hearts_cli", *words, columns=columns, lines=lines, **env))
        return opened[-1]

    yield start
    for each in opened:
        each.child.close(force=True)


def test_a_whole_game_on_the_table_screen(hearts, start):
    play = start("play")
    play.answer("West]: ", "Ann, Mary Jo, O'Neil, Zoë\r")
    play.answer("Rules [standard]: ", "standard moon=choose target=60\r")
    play.answer("Enter): ", "\r")
    play.answer(PROMPT, "13 5 ")
    play.sees("8 left")
    play.child.send("8 1\r")
    play.sees("1 too many")
    play.answer(PROMPT, "ann got the queen, mary jo 5 and o'neil the rest\r")
    play.sees("Mary Jo deals   → pass right")
    assert hearts.totals == [13, 5, 8, 0]
    play.sees("hands left")

    play.answer(PROMPT, "who's dealing?\r")
    play.until(lambda: "Mary Jo" in play.text.partition("who's dealing?")[2].partition(PROMPT)[0])
    play.answer(PROMPT, "ma\t")
    play.answer('"Mary Jo"=', "moon\r")
    play.answer("(q drops it): ", "\x03")
    play.sees("Dropped")
    play.answer(PROMPT, "0 26 0 0\r")
    play.answer("(q drops it): ", "2")
    play.until(lambda: play.text.count("Mary Jo shot the moon: 26 off") == 2)  # the moment, and the echo
    small = play.text.count("█")
    play.resize(120, 40)
    play.until(lambda: play.text.count("█") > 2 * small and play.screen.cursor.y == 38)
    play.answer(PROMPT, "undo\r")
    play.sees("Undid adding a hand")
    play.answer(PROMPT, "\x1b[5~" * 9)
    play.sees("Clockwise: Ann")
    play.answer(PROMPT, "never mind")
    play.answer("never mind", "\x03")
    play.until(lambda: "Clockwise" not in play.text)

    play.answer(PROMPT, "\r")
    for prompt, points in (("Ann (26 left) [0]: ", "20"), ("Jo (6 left) [0]: ", ""), ("[0]: ", "2"), ("[4]: ", "")):
        play.answer(prompt, f"{points}\r")
    play.sees("Hand 3")
    hearts.ok("add 13 0 13 0")
    play.sees("14 to go")
    play.answer(PROMPT, "ann=QS+1 o'neil=rest\r")
    play.sees("Game over: Zoë wins with 4")
    play.sees("a picture of the game")
    play.answer(PROMPT, "\x1b[A")
    play.answer("o'neil=rest", "\x03")
    play.answer(PROMPT, "rematch\r13 5 8 0\r\x04")  # typed ahead
    assert play.exit_status() == 0
    assert "Next:" in play.child.before.rpartition("\x1b[?1049l")[2]
    assert [(game["winners"], game["hand_count"]) for game in hearts.json("games")["games"]] == [(["Zoë"], 4), ([], 1)]


@pytest.mark.parametrize(
    ("words", "options"), [(["--plain"], {}), ([], {"TERM": "dumb"}), ([], {"columns": 38, "lines": 12})]
)
def test_the_plain_prompt_scrolls_and_takes_one_key_choices(hearts, start, words, options):
    hearts.game("--set moon=choose")
    play = start("play", *words, **options)
    play.answer(PROMPT, "0 26 0 0\r")
    play.answer("(q drops it): ", "s")
    play.sees("Next: Bob deals")
    assert "█" not in play.text and hearts.totals == [0, -26, 0, 0]
    play.answer(PROMPT, "\x04")
    assert play.exit_status() == 0


@pytest.mark.parametrize("words", [[], ["--plain"]])
def test_a_sentence_typed_at_a_one_key_question_picks_nothing(hearts, start, words):
    hearts.game("--set moon=choose")
    play = start("play", *words)
    play.answer(PROMPT, "0 26 0 0\r")
    play.answer("(q drops it): ", "bob says 1 moment\r")
    play.sees("wants one key")
    assert hearts.totals == [0, 0, 0, 0]
    play.child.send("2")
    play.sees("every penalty card")
    assert hearts.totals == [0, -26, 0, 0]


def test_a_sheet_can_be_pasted_at_the_table_screen(hearts, start):
    hearts.game()
    play = start("play")
    play.answer(PROMPT, "import -\r")
    play.sees("Paste the scores")
    play.child.send("\x1b[200~Eve\tFay\tGus\r13\t5\t8\x1b[201~\r0\t0\t26\r\x04")
    play.answer(PROMPT, "\x04")
    assert play.exit_status() == 0
    assert ["Eve", "Fay", "Gus"] in [game["players"] for game in hearts.json("games")["games"]]


def test_picture_and_copy_send_the_game_round(hearts, monkeypatch, tmp_path):
    copied = []
    monkeypatch.setattr("pyperclip.copy", copied.append)
    hearts.game("--name Friday --set target=13")
    Person("13 5 8 0", "picture", "picture", "copy").plays()
    assert len(list(Path.cwd().glob("*.png"))) == 2
    assert (tmp_path / "friday.png").read_bytes().startswith(b"\x89PNG") and "Dan" in copied[0]


def test_the_board_follows_the_game_and_keeps_to_no_color(hearts, start):
    board = start("board", NO_COLOR="1")
    board.sees("No game yet")
    hearts.game("", "13 5 8 0")
    board.sees("★ Dan")
    assert {(cell.fg, cell.bg) for row in board.screen.buffer.values() for cell in row.values()} == {("default",) * 2}
    board.child.send("q")
    assert board.exit_status() == 0


def test_without_a_terminal_the_board_is_the_score_sheet(hearts):
    hearts.game("", "13 5 8 0")
    assert hearts.ok("board") == hearts.ok("status")


class Person:
    """Gives these answers in turn, then leaves. A function among them is something that happens meanwhile."""

    def __init__(self, *answers):
        self.answers, self.questions = list(answers), []

    def __call__(self, question):
        self.questions.append(question)
        while self.answers and callable(self.answers[0]):
            self.answers.pop(0)()
        if not self.answers:
            raise EOFError
        return self.answers.pop(0)

    def plays(self):
        Conversation(Watch(), self).hold()
        return self

    @property
    def saw(self):
        return str([question.menu for question in self.questions])


def guided(hearts, person):
    token = asker.set(person)
    command = guided_hand(Watch().game)
    asker.reset(token)
    hearts.capsys.readouterr()
    return list(hearts.json("", *command)["scores"].values())


@pytest.mark.parametrize(
    ("options", "answers", "scores"),
    [
        ("", ("13", "20", "5", "8", ""), [13, 5, 8, 0]),
        ("", ("0", "26", "26", ""), [0, 26, 26, 26]),
        ("", ("26", "26", "26", ""), [26, 26, 26, 0]),
        ("--rules omnibus", ("20", "6", "", ""), [20, 6, 0, -10]),
        ("Eve --set sit_out=dealer --set sit_out_points=0", ("13", "5", "8", ""), [0, 13, 5, 8, 0]),
        ("--rules turbo", ("ks", "qs", "zed", "a", "a", "b", "14", "3", "", "4", ""), [58, -10, 4, 6]),
        ("--rules nasty", ("b", "d", "a", "c", "a", "0", "12", "", ""), [3, 38, 13, 13]),
    ],
)
def test_guided_entry_asks_those_dealt_in_and_asks_again_after_a_slip(hearts, options, answers, scores):
    hearts.game(options)
    assert guided(hearts, Person(*answers)) == scores


def test_guided_entry_does_not_record_a_hand_twice_when_another_terminal_was_quicker(hearts):
    hearts.game()
    person = Person("", "13", lambda: hearts.ok("add 13 5 8 0"), "5", "8", "", "n").plays()
    assert "Record this as hand 2?" in person.saw
    hearts.capsys.readouterr()
    assert hearts.totals == [13, 5, 8, 0]


@pytest.mark.parametrize(("key", "hands"), [("1", [1, 0]), ("2", [0, 1]), ("q", [0, 0])])
def test_a_hand_goes_to_a_game_made_current_elsewhere_only_if_the_table_says_so(hearts, key, hands):
    hearts.game("--name ours")
    person = Person(lambda: hearts.game("--name theirs"), "13 5 8 0", key).plays()
    assert "Another terminal has made theirs the current game" in person.saw
    hearts.capsys.readouterr()
    assert [hearts.json("status --game", name)["hand_count"] for name in ("ours", "theirs")] == hands


def test_a_game_changed_at_the_table_itself_is_followed_without_a_question(hearts):
    hearts.game("--name first")
    person = Person("rematch", "13 5 8 0", "resume first", "0 0 13 13").plays()
    hearts.capsys.readouterr()
    assert "Another terminal" not in person.saw and hearts.totals == [0, 0, 13, 13]


def test_enter_all_the_way_through_starts_a_standard_game(hearts, capsys):
    Person("", "").plays()
    capsys.readouterr()
    status = hearts.json("status")
    assert (status["ruleset"], len(status["players"])) == ("standard", 4)


def test_the_checklist_sets_house_rules_that_are_offered_again_by_name(hearts, capsys):
    Person("Ann, Bob, Cat, Dan and Eve", "2", *"1223456", "7", ENTER, "no/good", "Our way", "finish").plays()
    capsys.readouterr()
    rules = hearts.json("rules show")["rules"]
    wanted = {"moon": "choose", "reset": {"50": 25}, "first_trick": "no_penalty", "queen_breaks": True, "target": 50}
    assert rules | wanted | {"sit_out": "dealer"} == rules and rules["values"]["JD"] == -10
    person = Person("", "").plays()
    assert "Eve" in person.questions[0].words and "our-way" in person.saw
    capsys.readouterr()
    assert hearts.json("rules show")["rules"] == rules and not hearts.json("status")["over"]


def test_only_variants_that_fit_the_table_are_offered(hearts, capsys):
    person = Person("Ann Bob Cat Dan Eve", "3", "omnibus").plays()
    assert "partnership" not in person.saw and "cancellation" not in person.saw
    capsys.readouterr()
    assert hearts.json("status")["ruleset"] == "omnibus"


def test_the_longest_menu_of_set_up_fits_80_by_24(start):
    play = start("play")
    play.answer("West]: ", "\r")
    play.answer("Rules [standard]: ", "3\r")
    play.sees("Which variant?")
    play.sees("windows")
    assert "1 standard" in play.text


def test_a_terminal_that_cannot_be_drawn_on_is_read_as_a_script(hearts, monkeypatch):
    """On Windows, NUL says that it is a terminal, but there is no console behind it."""
    hearts.game()
    lines = ["13 5 8 0\n", "\n", ""]
    stdin = type("Nul", (), {"isatty": lambda _: True, "readline": lambda _: lines.pop(0)})
    monkeypatch.setattr(sys, "stdin", stdin())
    monkeypatch.setattr(terminal, "is_interactive", lambda: False)
    assert hearts("play").status == 0 and hearts.totals == [13, 5, 8, 0]
