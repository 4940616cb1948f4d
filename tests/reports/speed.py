"""A season in which every game was played out, so that all of them are rated."""

import json


def measure(bench):
    home = bench.library("season", 5000, 1)
    for file in (home / "games").iterdir():
        file.write_text(f"{file.read_text()}\n[[change]]\nafter = 10\nfinish = true\n")
    season = json.loads(bench.run(home, bench.hearts, "stats", "--json")[1])
    assert (season["finished"], season["copies"], season["damaged"]) == (5000, {}, [])
    parse = bench.minimal(home, home / "games")
    for line in ("stats", "stats --points 4,2,1,0 --format html"):
        bench.ratio(f"{line}, 5,000 rated / minimal app + parse", bench.command(home, line), parse, 3, 3)
