"""How the reader does on the model-labelled lines in lines/: python -m tests.language.accuracy [BATCH...]

A row has the arguments of `new` (Ann, Bob, Cat and Dan unless it names others), a line, and the scores that the line
records. A dash is a line that must record nothing.
"""

import csv
import sys
from collections import Counter
from functools import cache
from pathlib import Path

from hearts_cli.cli.prompt.lines import meaning
from hearts_cli.errors import HeartsError
from hearts_cli.game.position import settled
from hearts_cli.game.replay import replay
from hearts_cli.game.session import Session
from hearts_cli.language.hands import known_of, read_hand
from hearts_cli.language.reader import SaidHand
from hearts_cli.rules.rulesets import load_rules

LINES = Path(__file__).with_name("lines")


def rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE))[1:]


@cache
def game_for(args):
    names, *flags = (part.strip() for part in f" {args}".split(" --"))
    rulesets, settings = ([flag.split()[1] for flag in flags if flag.startswith(kind)] for kind in ("rules", "set"))
    return replay(Session(tuple((names or "Ann,Bob,Cat,Dan").split(",")), *load_rules(",".join(rulesets), settings)))


def outcome(line, game):
    """The scores recorded, or a dash; and why."""
    try:
        meant = meaning(line, game)
        if isinstance(meant, list) and meant[0] == "add":
            meant = SaidHand(" ".join(meant[1:]))
        if not isinstance(meant, SaidHand):
            return "-" if isinstance(meant, list) else str(meant), meant
        row = settled(game.position, read_hand([meant.text], game.position, known_of(game)))
    except HeartsError as error:
        return "-", error.problem
    return " ".join(map(str, row.verdict.scores)), row.hand.took


if __name__ == "__main__":
    for path in [LINES / f"{name}.tsv" for name in sys.argv[1:]] or sorted(LINES.glob("*.tsv")):
        count = Counter()
        for args, line, scores in rows(path):
            found, why = outcome(line, game_for(args))
            count["hands" if scores != "-" else "others"] += 1
            count["recorded"] += found == scores != "-"
            count["wrong"] += found not in (scores, "-")
            if found != scores:
                print("  missed" if found == "-" else "  WRONG ", args, "|", line, "|", why)
        print(path.stem, dict(count))
