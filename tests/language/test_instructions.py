import io
import shlex
import sys
from pathlib import Path

import pytest

from hearts_cli.cli.prompt.lines import meaning
from hearts_cli.errors import HeartsError
from hearts_cli.game.replay import replay
from hearts_cli.language.instructions import Instruction
from hearts_cli.language.reader import command_meant
from hearts_cli.rules.record import OPTIONS, STANDARD, with_settings
from hearts_cli.scoring.hand import Hand
from tests.language.accuracy import game_for, rows

# Model-labelled. A dash is a line that is no instruction.
CASES = rows(Path(__file__).with_name("instructions.tsv"))
PLAYED = [(16, 4, 0, 6), (1, 2, 19, 4)]
START = game_for("").session
GAME = replay(START._replace(hands=tuple(Hand(tuple(zip(START.players, each, strict=True))) for each in PLAYED)))


def command(line):
    try:
        meant = meaning(line, GAME)
    except HeartsError:
        return "-"
    return str(meant).removeprefix("hearts ") if isinstance(meant, Instruction) else "-"


def say(hearts, monkeypatch, *lines):
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(lines)))
    return hearts("play")


def test_each_line_stands_for_its_command():
    assert [(line, command(line)) for line, _ in CASES] == list(map(tuple, CASES))


def test_every_option_can_be_set_without_its_name():
    settings = [
        word for _, meant in CASES if meant.startswith("rules set") for word in shlex.split(meant) if "=" in word
    ]
    assert {word.split("=")[0].split(".")[0] for word in settings} == set(OPTIONS)
    assert with_settings(STANDARD, settings) != STANDARD


@pytest.mark.parametrize(
    "line",
    [
        "from now on the jack is minus 10 and we play to 50",
        "swap ann and bob in hand 1",
        "Bob had the queen, not Cat",
        "hand 1 should be dan shot the moon",
        "eve takes over from dan",
        "give Bob a 5 point penalty",
        "rematch, but swap Ann and Bob",
    ],
)
def test_the_prompt_echoes_the_command_and_undo_takes_it_back(hearts, monkeypatch, line):
    hearts.game("", *(" ".join(map(str, hand)) for hand in PLAYED))
    before = hearts.json("status"), hearts.json("rules show")
    result = say(hearts, monkeypatch, line)
    assert result.status == 0 and result.out.startswith(f"{command_meant(line, GAME)}\n")
    assert (hearts.json("status"), hearts.json("rules show")) != before
    say(hearts, monkeypatch, "scratch that")
    assert (hearts.json("status"), hearts.json("rules show")) == before


@pytest.mark.parametrize("line", ["sorry, 13 5 8 0", "last hand: ann 13 bob 13", "hand 1: 13 5 8 0"])
def test_words_that_may_be_a_correction_or_a_new_hand_change_nothing_unasked(hearts, monkeypatch, line):
    hearts.game("", "16 4 0 6")
    assert "a correction of hand 1, or a new hand" in say(hearts, monkeypatch, line).err
    assert hearts.totals == [16, 4, 0, 6]


def test_a_correction_after_a_miscount_is_about_that_line_and_not_the_last_hand(hearts, monkeypatch):
    hearts.game("", "16 4 0 6")
    say(hearts, monkeypatch, "ann 13 bob 5 cat 9", "sorry, cat 8")
    assert hearts.totals == [29, 9, 8, 6]


def test_a_hand_is_given_as_its_exact_command():
    assert command_meant("dan shot the moon", GAME) == "hearts add Dan=moon"
    assert command_meant("did dan shoot the moon", GAME) is command_meant("ann got the queen", GAME) is None
