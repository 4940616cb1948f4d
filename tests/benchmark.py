"""Speed, as ratios measured in one run: python -m tests.benchmark [--quick] [PACKAGE...]

It installs this checkout into a fresh environment with pip, as a user would, and times whole processes.
Each piece of work is run turn about with its yardstick, and the best time of each is kept.
The `measure` of each tests/PACKAGE/speed.py is run too; name packages to run only theirs.
"""

import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from importlib import import_module
from pathlib import Path

from hearts_cli.cards import parse_cards
from hearts_cli.game.session import Session
from hearts_cli.rules.deal import deal
from hearts_cli.rules.rulesets import load_rules
from hearts_cli.scoring.hand import Hand
from hearts_cli.storage.layout import session_text
from tests.table import NAMES, random_play

ROOT = Path(__file__).parent.parent
QUICK = "--quick" in sys.argv
MINIMAL = """
import sys, typer
from rich.console import Console
from rich.table import Table
app = typer.Typer()
@app.command()
def main():
    table = Table("a", "b")
    table.add_row("1", "2")
    Console().print(table)
if len(sys.argv) > 1:
    import pathlib, tomllib
    path = pathlib.Path(sys.argv.pop())
    for file in [path] if path.is_file() else path.iterdir():
        tomllib.loads(file.read_text())
app()
"""
PROMPT = """
import contextlib, io, os, statistics, time
from hearts_cli.cli.prompt.lines import Listener
os.fsync = lambda descriptor: None
listener, times = Listener(), {}
for line in 15 * ["bob queen, rest dan", "whose pass", "can I lead a heart", "if bob takes 9 is it over", "undo"]:
    start = time.perf_counter()
    with contextlib.redirect_stdout(io.StringIO()):
        assert listener.obey(line) == 0
    times.setdefault(line, []).append(time.perf_counter() - start)
print(1000 * max(map(statistics.median, times.values())))
"""
# Linux counts a child's peak memory from the moment it is forked, so a bare interpreter does the forking.
MEMORY = """
import os, sys
pid = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=[(os.POSIX_SPAWN_OPEN, 1, os.devnull, 1, 0)])
print(os.wait4(pid, 0)[2].ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024))
"""
EVERYDAY = {
    "status": 1.2,
    "pass": 1.2,
    "check 13 5 8 0": 1.2,
    "ask whose pass is it": 1.3,
    "ask what would ann be on if she takes the queen and 3": 1.3,
    "ask can i lead the quen of spaeds": 1.5,
    "add 13 5 8 0": 1.5,
    "add ann got the queen and 3, bob 4, rest to dan": 1.5,
}
# The costliest entries that a hill-climb on the search's step count found, and two that defeat simpler searches.
HARD = [
    "--rules spot,cancellation --players 10 5 5 5 5 5 25 38 54 56 60",
    "--rules spot,cancellation --players 10 3 3 19 20 28 29 35 37 39 45",
    "--rules spot,cancellation --players 10 26 26 26 26 26 26 26 26 26 24",
    "--rules cancellation --players 10 2h 3h 4h 5h 6h 2h 3h 4h 5h 51",
    "--rules turbo --players 6 --charged QS,AH,JD,TC 2 4 6 8 12 0",
]


def random_hand(rules, players, chance, by_cards=False):
    piles = {player: [] for player in players}
    for card in deal(rules, len(players)).deck:
        if rules.points[card]:
            piles[chance.choice(players)].append(card)
    if by_cards:
        return Hand(tuple((name, "+".join(card.code[::-1] for card in pile)) for name, pile in piles.items() if pile))
    return Hand(tuple((name, sum(rules.points[card] for card in pile)) for name, pile in piles.items()))


class Bench:
    def __init__(self, folder):
        self.folder, self.missed = folder, 0
        self.env = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
        subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
        self.python, self.hearts = folder / "venv/bin/python", folder / "venv/bin/hearts"
        subprocess.run([self.python, "-m", "pip", "install", "-q", ROOT], check=True, env=self.env)
        (folder / "minimal.py").write_text(MINIMAL)

    def library(self, name, games, hands, by_cards=False):
        """A home with so many ten-hand games, and a current game of so many hands."""
        home, chance = self.folder / name, random.Random(1)
        (home / "games").mkdir(parents=True)
        for number in range(games):
            rules, label = load_rules(chance.choice(["standard", "standard", "windows", "reset-50"]))
            players = tuple(chance.sample(NAMES, 4))
            session = Session(
                players, rules, label, hands=tuple(random_hand(rules, players, chance) for _ in range(10))
            )
            (home / f"games/{number}.toml").write_text(session_text(session))
        rules = load_rules(None, ["target=1000000"])[0]
        session = Session(
            NAMES[:4], rules, hands=tuple(random_hand(rules, NAMES[:4], chance, by_cards) for _ in range(hands))
        )
        (home / "fresh.toml").write_text(session_text(session))
        (home / "current").write_text("current.toml")
        return home

    def run(self, home, *command, **env):
        shutil.copy(home / "fresh.toml", home / "games/current.toml")
        start = time.perf_counter()
        done = subprocess.run(
            command, env={**self.env, "HEARTS_HOME": str(home), **env}, capture_output=True, cwd=self.folder
        )
        assert done.returncode == 0 or b"adds up" in done.stderr, (command, done.stderr)
        return time.perf_counter() - start, done.stdout

    def command(self, home, line, **env):
        return lambda: self.run(home, self.hearts, *line.split(), **env)[0]

    def minimal(self, home, *parsed):
        return lambda: self.run(home, self.python, "minimal.py", *parsed)[0]

    def report(self, label, figure, target, detail=""):
        self.missed += figure > target
        verdict = "MISSED " if figure > target else ""
        print(f"{label:<70}{figure:>7.2f}  (at most {target}) {verdict}{detail}", flush=True)

    def ratio(self, label, work, yardstick, target, runs=15):
        times = [(work(), yardstick()) for _ in range(max(2, runs // 3) if QUICK else runs)]
        ours, theirs = map(min, zip(*times, strict=True))
        self.report(label, ours / theirs, target, f"{ours * 1000:.0f} ms / {theirs * 1000:.0f} ms")


def measure(bench):
    small, some, many = (bench.library(f"library-{games}", games, 8) for games in (0, 500, 5000))
    shorter, long = (bench.library(f"game-{hands}", 0, hands) for hands in (500, 5000))
    add = "add 13 5 8 0"
    for line, target in EVERYDAY.items():
        bench.ratio(f"{line} / minimal app", bench.command(small, line), bench.minimal(small), target)
        bench.report(
            "  peak MB", float(bench.run(small, bench.python, "-c", MEMORY, bench.hearts, *line.split())[1]), 40
        )
    tab = bench.command(small, "__complete bash a", HEARTS_LINE="hearts add a")
    bench.ratio("TAB on a name / python -c pass", tab, lambda: bench.run(small, bench.python, "-c", "pass")[0], 3.5)
    bench.report(
        "the slowest kind of line at the prompt, ms", float(bench.run(small, bench.python, "-c", PROMPT)[1]), 30
    )
    for number, entry in enumerate(HARD, 1):
        easiest = bench.command(small, "check --players 4 13 5 8 0")
        bench.ratio(f"hard check {number} / easiest", bench.command(small, f"check {entry}"), easiest, 1.5, 9)
    for line in ("status", add):
        bench.ratio(f"{line} among 5,000 games / alone", bench.command(many, line), bench.command(small, line), 1.1)
        parse = bench.minimal(long, long / "fresh.toml")
        bench.ratio(f"{line} in 5,000 hands / minimal app + parse", bench.command(long, line), parse, 3, 6)
        bench.ratio(f"{line} in 5,000 hands / in 500", bench.command(long, line), bench.command(shorter, line), 12, 3)
    carded = bench.library("by-cards", 0, 5000, by_cards=True)
    parse = bench.minimal(carded, carded / "fresh.toml")
    bench.ratio("status in 5,000 hands by cards / minimal app + parse", bench.command(carded, "status"), parse, 3, 6)
    stats = bench.command(many, "stats")
    bench.ratio("stats on 5,000 games / minimal app + parse", stats, bench.minimal(many, many / "games"), 3, 3)
    bench.ratio("stats on 5,000 games / on 500", stats, bench.command(some, "stats"), 12, 3)
    rules, chance = load_rules(None)[0], random.Random(1)
    played = (random_play(rules, 4, chance) for _ in range(1000))
    hands = tuple(Hand(leader=NAMES[leader], plays=parse_cards(plays)) for leader, plays, _ in played)
    (bench.folder / "played.toml").write_text(session_text(Session(NAMES[:4], hands=hands)))
    bench.report("referee --json on 1,000 hands, seconds", bench.command(small, "referee played.toml --json")(), 5)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch))
        only = [word for word in sys.argv[1:] if not word.startswith("-")]
        if not only:
            measure(bench)
        for package in only or sorted(path.parent.name for path in ROOT.glob("tests/*/speed.py")):
            import_module(f"tests.{package}.speed").measure(bench)
    sys.exit(1 if bench.missed else 0)
