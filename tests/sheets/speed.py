"""How import's time grows with the sheet. Each is a dry run into an empty library."""

import subprocess
import time
from datetime import date, timedelta
from random import Random

from tests.sheets.clubs import Style, random_game, sheet
from tests.sheets.samples import NAMES, text

STYLES = {
    "stacked": Style(),
    "side by side": Style(apart="beside"),
    "parted by blank rows": Style(apart="gaps", numbered=False),
    "running totals": Style(numbers="totals", apart="column"),
    "a row per player": Style(shape="rows", summed="Total"),
    "a row per player per hand": Style(shape="long", apart="column"),
    "a name beside each score": Style(shape="beside", apart="dates"),
    "final scores": Style(numbers="finals"),
    "final scores, a row each": Style(shape="long", numbers="finals"),
}


def measure(bench):
    chance = Random(1)
    games = [random_game(chance, NAMES, date(2000, 1, 1) + timedelta(day)) for day in range(2000)]

    def importing(name, rows, status=0):
        path, env = bench.folder / f"{name}.csv", {**bench.env, "HEARTS_HOME": str(bench.folder / "no library")}
        path.write_text(text(rows), encoding="utf-8")

        def run():
            start = time.perf_counter()
            done = subprocess.run([bench.hearts, "import", path, "--dry-run"], env=env, capture_output=True)
            assert done.returncode == status, (name, done.stdout[-300:], done.stderr)
            return time.perf_counter() - start

        return run

    def of(count, style):
        return importing(f"{count} {style}", sheet(games[:count], STYLES[style]))

    bench.ratio("import 40 games side by side / stacked", of(40, "side by side"), of(40, "stacked"), 2, 5)
    for style in STYLES:
        bench.ratio(f"import 2,000 games / 200, {style}", of(2000, style), of(200, style), 12, 2)
    wide = [[f"N{seat}x" for seat in range(5000)], *([chance.randrange(27) for _ in range(5000)] for _ in range(20))]
    bench.ratio("refuse 5,000 columns / import 40 games", importing("wide", wide, 1), of(40, "stacked"), 3, 3)
