"""Random games with planted miscounts, written down in every layout."""

from datetime import date, timedelta
from itertools import zip_longest
from typing import NamedTuple

from tests.sheets.samples import running, sideways

PEOPLE = ["Ann", "Bob", "Cat", "Dan", "Eve", "Mary Jo", "Zoë", "Łukasz", "Анна", "May", "JT", "Gran", "O'Neil", "Al"]
SHAPES = ["columns", "rows", "long", "beside"]
NUMBERS = ["hands", "totals", "finals"]


class Played(NamedTuple):
    """`hands` are the scores, with None for a sitter; `slips` the numbers of those that were miscounted."""

    players: list
    date: date
    hands: list
    slips: list

    @property
    def scores(self):
        return [tuple(each or 0 for each in hand) for hand in self.hands]

    @property
    def totals(self):
        return running(self.scores)[-1]


class Style(NamedTuple):
    shape: str = "columns"
    numbers: str = "hands"
    apart: str = "titles"  # or headings, beside, column, dates, gaps
    numbered: bool = True
    summed: str | None = None  # the label of a totals row
    zero: object = 0
    counted_moons: bool = False
    checked: bool = False
    banner: bool = False


def random_game(chance, players, day, *, length=99, slip_rate=0.0, sitters=False):
    game = Played(players, day, [], [])
    while len(game.hands) < length and not (game.hands and _over(game.totals)):
        size = len(players) - sitters
        hand, eager = [0] * size, [chance.random() ** 2 + 0.02 for _ in range(size)]
        for points in (13, 4, 3, 2, 1, 1, 1, 1):
            hand[chance.choices(range(size), eager)[0]] += points
        if 26 in hand:
            hand = [26 - each for each in hand]
        elif chance.random() < slip_rate:
            seat = chance.randrange(size)
            hand[seat] += chance.choice([by for by in (-3, -2, -1, 1, 2, 3, 10) if 0 <= hand[seat] + by < 26])
            game.slips.append(len(game.hands) + 1)
        if sitters:
            hand.insert(len(game.hands) % len(players), None)
        game.hands.append(tuple(hand))
    return game


def _over(totals):
    return max(totals) >= 100 and totals.count(min(totals)) == 1


def random_sheet(chance):
    """The games, the style, and the rows."""
    style = Style(
        shape=chance.choice([*SHAPES, "columns", "columns"]),
        numbers=chance.choice([*NUMBERS, "hands"]),
        apart=chance.choice(["titles", "headings", "beside", "column", "dates", "gaps"]),
        numbered=chance.random() < 0.6,
        summed=chance.choice([None, None, "Total", ""]),
        zero=chance.choice([0, 0, 0, "", "-"]),
        counted_moons=chance.random() < 0.3,
        checked=chance.random() < 0.2,
        banner=chance.random() < 0.3,
    )
    size, finals = chance.choice([3, 4, 4, 4, 5]), style.numbers == "finals"
    sitters = size == 5 and style.numbers == "hands" and style.zero == 0 and chance.random() < 0.5
    club = chance.sample(PEOPLE, size + chance.choice([0, 0, 3]))
    games = []
    for week in range(chance.choice([1, 1, 2, 3, 5])):
        players = sorted(chance.sample(club, size), key=club.index)
        length = 99 if finals or style.apart == "gaps" else chance.choice([99, 99, 99, 3, 5])
        rate = 0 if finals else chance.choice([0, 0, 0.1, 0.25])
        day = date(2026, 3, 6) + timedelta(7 * week)
        games.append(random_game(chance, players, day, length=length, slip_rate=rate, sitters=sitters))
    return games, style, sheet(games, style)


def sheet(games, style):
    banner = [["Elm Road Hearts Club"], []] if style.banner else []
    if style.numbers == "finals":
        return banner + _finals(games, style)
    if style.apart in ("column", "dates") and style.shape != "rows":
        return banner + _one_table(games, style)
    tables = []
    for count, game in enumerate(games, 1):
        title = [] if style.apart in ("headings", "gaps") else [[f"Game {count}: {game.date.day} {game.date:%B %Y}"]]
        tables.append(title + _table(game, game.players, style))
    if style.apart == "gaps" and style.shape == "columns" and all(each[0] == tables[0][0] for each in tables):
        tables[1:] = [table[1:] for table in tables[1:]]
    if style.apart != "beside":
        return banner + [row for table in tables for row in (*table, [])]
    widths = [max(map(len, table)) + 1 for table in tables]
    return banner + [
        [cell for row, width in zip(rows, widths, strict=True) for cell in [*row, *[""] * (width - len(row))]]
        for rows in zip_longest(*tables, fillvalue=[])
    ]


def _one_table(games, style):
    club = list(dict.fromkeys(name for game in games for name in game.players))
    rows = []
    for count, game in enumerate(games, 1):
        head, *body = _table(game, club if style.shape == "columns" else game.players, style)
        key = {"Game": count, "Date": game.date} if style.apart == "column" else {"Date": game.date}
        rows += [[*key.values(), *row] for row in body]
    return [[*key, *head], *rows]


def _written(game, style):
    if style.numbers == "totals":
        return running(game.scores)
    moons = [style.counted_moons and hand.count(26) > 1 for hand in game.hands]
    hands = [
        [each if each is None or not moon else 26 - each for each in hand]
        for hand, moon in zip(game.hands, moons, strict=True)
    ]
    return [["" if each is None else each or style.zero for each in hand] for hand in hands]


def _table(game, columns, style):
    rows = list(enumerate(_written(game, style), 1))
    if style.shape == "long":
        cells = [(count, *pair) for count, row in rows for pair in zip(game.players, row, strict=True)]
        return [row[not style.numbered :] for row in (("Hand", "Player", "Score"), *cells)]
    if style.shape == "beside":
        head = ["Hand", *(f"{word} {seat}" for seat, _ in enumerate(columns, 1) for word in ("Player", "Score"))]
        cells = [[n, *(each for pair in zip(game.players, row, strict=True) for each in pair)] for n, row in rows]
        return [row[not style.numbered :] for row in (head, *cells)]
    rows += [(style.summed, game.totals)] if style.summed is not None else []
    table = [["Player" if style.shape == "rows" else "Hand", *columns, "Check"]]
    for count, row in rows:
        cells = dict(zip(game.players, row, strict=True))
        check = sum(each for each in row if isinstance(each, int))
        count = count if style.numbered or isinstance(count, str) else ""
        table.append([count, *(cells.get(name, "") for name in columns), check])
    table = [row[not (style.numbered or style.summed) : None if style.checked else -1] for row in table]
    return sideways(table) if style.shape == "rows" else table


def _finals(games, style):
    club = list(dict.fromkeys(name for game in games for name in game.players))
    key = ["Game", "Date"] if style.numbered else ["Date"]
    keys = [[count, game.date][-len(key) :] for count, game in enumerate(games, 1)]
    scores = [dict(zip(game.players, game.totals, strict=True)) for game in games]
    both = list(zip(keys, scores, strict=True))
    if style.shape == "long":
        return [[*key, "Player", "Score"], *([*own, *pair] for own, each in both for pair in each.items())]
    if style.shape == "beside":
        head = [f"{word} {seat}" for seat, _ in enumerate(scores[0], 1) for word in ("Player", "Score")]
        return [key + head, *([*own, *(cell for pair in each.items() for cell in pair)] for own, each in both)]
    rows = [[*own, *(each.get(name, "") for name in club)] for own, each in both]
    if style.shape == "rows":
        return sideways([["Player", *club], *(row[len(key) - 1 :] for row in rows)])
    if style.summed and len(games) > 1:
        rows.append(["Total", *[""] * (len(key) - 1), *(sum(s.get(n, 0) for s in scores) for n in club)])
    return [key + club, *rows]


def facts(data):
    """What an import gives, in the form of `expected`."""
    games = [(game["date"], game["totals"], [hand["scores"] for hand in game["hands"]]) for game in data["games"]]
    return games, [(problem["game"], problem["hand"]) for problem in data["problems"]]


def expected(games, style):
    finals, told = style.numbers == "finals", []
    for game in games:
        day = str(game.date) if finals or style.apart not in ("headings", "gaps") else None
        totals, *hands = (dict(zip(game.players, row, strict=True)) for row in (game.totals, *game.scores))
        told.append((day, totals, [] if finals else hands))
    return told, [(count, hand) for count, game in enumerate(games, 1) for hand in game.slips]
