"""Questions that need more than the game in progress: the question before, or the other games on file."""

import io
import subprocess
import sys

import pytest


def last_answer(hearts, monkeypatch, *lines):
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(lines[:-1])))
    before = hearts("play").out
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(lines)))
    return hearts("play").out.removeprefix(before)


@pytest.mark.parametrize(
    ("lines", "answer"),
    [
        (["what is Ann on", "and Bob?"], "Bob is on 22"),
        (["is Ann beating Cat", "what about Bob"], "No. Bob, on 22, is 10 behind Cat"),
        (["who had the queen last hand", "and in hand 1?"], "Ann took the Q♠ in hand 1"),
        (["what would Dan be on if he takes 5", "and 9?"], "Dan 2 + 9 = 11"),
        (["what is Ann on", "and Bob?", "and Cat?"], "Cat is on 12"),
        (["has Ann had the queen", "let's say Bob leaves"], "hearts join NAME"),
    ],
)
def test_a_follow_up_varies_the_question_before(hearts, monkeypatch, lines, answer):
    hearts.ok("new Ann Bob Cat Dan", "add 16 2 8 0", "add 0 20 4 2")
    assert last_answer(hearts, monkeypatch, *lines).startswith(answer)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("who has won the most", "Wins: Ann 2, Eve 1, "),
        ("how many games has Eve won", "Wins: Eve 1."),
        ("how often does Ann beat Bob", "Ann finished ahead of Bob in 2 of 3 games, and behind in 1."),
        ("has Bob ever beaten Ann", "Yes. Bob finished ahead of Ann in 1 of 3 games"),
        ("how often does Dan beat Eve", "Dan has finished no game against Eve."),
        ("who has shot the most moons this season", "Moons: Ann 1, "),
    ],
)
def test_the_season_is_answered_from_every_game(hearts, question, answer):
    for players, hand in (
        ("Ann Bob Cat Dan", "ann=moon"),
        ("Ann Bob Cat Dan", "0 20 4 2"),
        ("Ann Bob Cat Eve", "20 4 2 0"),
    ):
        hearts.ok(f"new {players} --set hands=1", f"add {hand}")
    hearts.ok("new Ann Bob Cat Dan")
    assert hearts.json("ask", question)["answer"].startswith(answer)


def test_the_rating_asked_for_is_the_one_in_the_statistics(hearts):
    hearts.ok("new Ann Bob Cat Dan --set hands=1", "add 0 20 4 2")
    rating = hearts.json("ask what is Anns rating")["answer"].split(".")[0].removeprefix("Ratings: Ann ")
    assert rating in next(line for line in hearts.ok("stats").splitlines() if "Ann" in line)


def test_who_owes_what_is_the_settlement(hearts):
    hearts.ok("new Ann Bob Cat Dan --set hands=1 --set stake=10", "add 0 20 4 2")
    answer = hearts.json("ask who owes what")["answer"]
    assert all(f"{each['from']} pays {each['to']}" in answer for each in hearts.json("settle")["payments"])


@pytest.mark.parametrize(("question", "loaded"), [("whose pass is it", False), ("what is a kitty", True)])
def test_only_a_rules_question_loads_the_classifier(hearts, question, loaded):
    hearts.game()
    code = f"import sys; from hearts_cli.cli.app import run; run(['ask', {question!r}]); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.split()
    assert (b"hearts_cli.language.rulebook.classifier" in modules) == loaded
