"""How `hearts ask` does on files of labelled questions: python -m tests.answers.accuracy [-v] [FILE...]

A line has a question, the arguments for `ask` (GAME is Ann, Bob, Cat and Dan after a hand of 13 5 8 0), the verdict if
one is due, and a regular expression for the answer, or - where the question should be declined.
"""

import os
import re
import shlex
import sys
import tempfile
from collections import Counter
from functools import cache
from pathlib import Path
from typing import NamedTuple

from hearts_cli.actions.setting import Setting, setting
from hearts_cli.answers.answer import answer
from hearts_cli.game.replay import replay
from hearts_cli.game.session import Session
from hearts_cli.scoring.hand import Hand

QUESTIONS = Path(__file__).parent / "questions"
RIGHT, UNSURE, WRONG = OUTCOMES = ("right", "declined or unsure", "confidently wrong")


class Case(NamedTuple):
    question: str
    args: str = ""
    verdict: str = ""
    matches: str = ""
    reading: str = ""


def cases(path):
    return [Case(*line.split("\t")) for line in Path(path).read_text(encoding="utf-8").splitlines()[1:] if line]


@cache
def setting_for(args):
    words = shlex.split(args.replace("GAME", ""))
    pairs = list(zip(words[::2], words[1::2], strict=True))
    given = dict(pairs)
    players = "Ann,Bob,Cat,Dan" if "GAME" in args else given.get("--players")
    blank = setting(None, given.get("--rules", ""), [value for flag, value in pairs if flag == "--set"], players)
    if "GAME" not in args:
        return blank
    names, rules = blank.game.roster.players, blank.game.rules
    return Setting(replay(Session(names, rules, hands=(Hand(tuple(zip(names, (13, 5, 8, 0), strict=True))),))), True)


def asked(question, args=""):
    return answer(question, *setting_for(args))


def outcome(case):
    """Any answer that is given and is not the labelled one counts as confidently wrong, a missing verdict too."""
    said = asked(case.question, case.args)
    if not said.answered:
        return RIGHT if case.matches == "-" else UNSURE
    fits = case.matches != "-" and re.search(case.matches, said.text) and case.verdict in ("", said.verdict)
    return RIGHT if fits else WRONG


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
                print(f"  {result}: {' | '.join(filter(None, case))}\n    {said.topics} {said.text[:80]!r}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["HEARTS_HOME"] = folder
        main(sys.argv[1:])
