"""The odds at the start of a game, when there is most to play out."""

TABLES = {
    "standard": 4,
    "turbo": 6,
    "spot,cancellation": 10,
    "omnibus,reset-50 --set sit_out=dealer --set floor=0": 5,
}


def measure(bench):
    home = bench.library("odds", 0, 0)
    for rules, people in TABLES.items():
        bench.command(home, f"new {' '.join('ABCDEFGHIJ'[:people])} --rules {rules}")()
        label = f"odds, {rules.split()[0]}, {people} players / minimal app"
        bench.ratio(label, bench.command(home, "odds"), bench.minimal(home), 4, 9)
