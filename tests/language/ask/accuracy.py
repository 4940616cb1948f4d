"""How `hearts ask` does on files of labelled questions: python -m tests.language.ask.accuracy [-v] [FILE...]

A line has a question, the arguments for `ask` or the name of one of the games in games.toml, the verdict if one is due
(`none` if there must be none), a regular expression for the answer (- where the question should be declined), and
perhaps one that the answer must not match. GAME is Ann, Bob, Cat and Dan after a hand of 13 5 8 0.
"""

import contextlib
import io
import os
import re
import shlex
import sys
import tempfile
import tomllib
from collections import Counter
from functools import cache
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from hearts_cli.actions.setting import Setting, setting
from hearts_cli.cli.app import run
from hearts_cli.game.replay import replay
from hearts_cli.game.session import Session
from hearts_cli.language.asking import Occasion, answer
from hearts_cli.scoring.hand import Hand

QUESTIONS = Path(__file__).parent / "questions"
GAMES = tomllib.loads((QUESTIONS / "games.toml").read_text(encoding="utf-8"))
RIGHT, UNSURE, BESIDE, FALSE = OUTCOMES = ("right", "declined or unsure", "beside the point", "false verdict")


class Case(NamedTuple):
    question: str
    args: str = ""
    verdict: str = ""
    matches: str = ""
    must_not_match: str = ""


def cases(path):
    return [Case(*line.split("\t")) for line in Path(path).read_text(encoding="utf-8").splitlines()[1:] if line]


def _played(commands):
    with tempfile.TemporaryDirectory() as home, mock.patch.dict(os.environ, HEARTS_HOME=home):
        with contextlib.redirect_stdout(io.StringIO()):
            assert not any(run(shlex.split(command)) for command in commands)
        return setting(None, None, (), None)


@cache
def setting_for(args):
    if args in GAMES:
        return _played(GAMES[args])
    words = shlex.split(args.replace("GAME", ""))
    pairs = list(zip(words[::2], words[1::2], strict=True))
    given = dict(pairs)
    players = "Ann,Bob,Cat,Dan" if "GAME" in args else given.get("--players")
    blank = setting(None, given.get("--rules", ""), [value for flag, value in pairs if flag == "--set"], players)
    if "GAME" not in args:
        return blank
    names, rules, label = blank.game.roster.players, blank.game.rules, blank.game.position.ruleset
    hand = Hand(tuple(zip(names, (13, 5, 8, 0), strict=True)))
    return Setting(replay(Session(names, rules, label, hands=(hand,))), True)


def put(question, game, in_play=True, previous=""):
    return answer(question, Occasion(game, in_play, lambda *_: None), previous)


def asked(question, args=""):
    return put(question, *setting_for(args))


def outcome(case):
    """An answer that lacks the labelled fact or verdict is beside the point, however true."""
    said = asked(case.question, case.args)
    if not said.answered:
        return RIGHT if case.matches == "-" else UNSURE
    if said.verdict and case.verdict not in ("", said.verdict):
        return FALSE
    barred = case.matches == "-" or (case.must_not_match and re.search(case.must_not_match, said.text))
    fits = not barred and re.search(case.matches, said.text) and case.verdict in ("", said.verdict or "none")
    return RIGHT if fits else BESIDE


def figures(path):
    return Counter(map(outcome, cases(path)))


def main(arguments):
    for path in [word for word in arguments if word != "-v"] or sorted(QUESTIONS.glob("*.tsv")):
        counts = figures(path)
        shares = ", ".join(f"{name} {counts[name]} ({counts[name] / counts.total():.1%})" for name in OUTCOMES)
        print(f"{Path(path).name}: {counts.total()} questions; {shares}")
        for case in cases(path) if "-v" in arguments else ():
            if (result := outcome(case)) != RIGHT:
                said = asked(case.question, case.args)
                print(f"  {result}: {' | '.join(filter(None, case))}\n    {said.topics} {said.text[:120]!r}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["HEARTS_HOME"] = folder
        main(sys.argv[1:])
