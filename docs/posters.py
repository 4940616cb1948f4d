"""Draws the pictures of a game and of a season that the manual shows: python -m docs.posters"""

import contextlib
import io
import os
import shlex
import tempfile
from pathlib import Path

from hearts_cli.cli.app import run

LEAGUE = {
    "01-09": "Ann Bob Cat Dan --totals 101,47,62,50",
    "01-16": "Ann Bob Cat Zoë --totals 88,104,71,49",
    "01-23": "Ann Cat Dan Zoë --totals 36,58,108,84",
    "01-30": "Ann Bob Cat Dan --totals 64,93,29,100",
    "02-06": "Bob Cat Dan Zoë --totals 112,55,77,42",
    "02-13": "Ann Bob Dan Zoë --totals 45,103,66,72",
    "02-20": "Ann Bob Cat Zoë --totals 79,58,44,105",
    "02-27": "Ann Cat Dan Zoë --totals 106,38,81,61",
    "03-06": "Ann Bob Cat Dan --totals 52,69,63,102",
}
FRIDAY = ["13 5 8 0", "0 2 20 4", "3 0 17 6", "22 1 0 3", "cat=moon", "16 4 1 5", "2 19 0 5", "0 8 3 15", "21 3 0 2"]


def draw(folder):
    lines = [f"new {game} --date 2026-{day} --tag league" for day, game in LEAGUE.items()]
    lines += ["new Ann Bob Cat Zoë --date 2026-03-13 --tag league --name Friday --set stake=5"]
    lines += [f"add {hand}" for hand in FRIDAY]
    commands = [shlex.split(line) for line in lines]
    commands += [["export", "--overwrite", "-o", str(folder / "night.png")]]
    commands += [["stats", "--tag", "league", "--points", "4,2,1,0", "--overwrite", "-o", str(folder / "season.png")]]
    for words in commands:
        with contextlib.redirect_stdout(io.StringIO()):
            assert run(words) == 0, words


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["HEARTS_HOME"] = home
        draw(Path(__file__).parent)
