"""Random nights at the command line, with rule changes, sitters, joins, leaves and corrections.

HEARTS_ROUNDS=20 plays twenty times as many.
"""

import os
from math import floor
from random import Random

import pytest

from hearts_cli.queries.stakes import settlement
from hearts_cli.queries.standing import position_after, standings
from hearts_cli.queries.suppose import Sure, could_end, suppose
from hearts_cli.queries.tallies import tallies
from hearts_cli.rules.deal import deal
from hearts_cli.storage.files import open_game
from tests.table import NAMES

TABLES = [
    *("4", "4 --rules omnibus", "3", "5 --rules kitty", "4 --rules turbo", "4 --totals 60,55,70,48 --played 5"),
    *("5 --set sit_out=dealer", "5 --rules omnibus --set sit_out=dealer", "4 --set sit_out=dealer"),
    *("4 --rules partnership", "4 --rules partnership-individual,omnibus", "6 --rules cancellation"),
]
HOUSE_RULES = [
    *(f"moon={way}" for way in ("add", "subtract", "choose", "add_unless_lose", "add_unless_end", "win", "off")),
    *("omnibus", "standard", "sun", "sun sun_value=39", "moon_value=20", "omnibus moon_voids_bonus=true"),
    *("moon_needs_bonus=true", "moon_hits_partner=false", "no_tricks=-5", "no_tricks=-5 no_tricks_in_moon=true"),
    *("floor=0", "floor=none", "reset-50", "reset.26=0", "reset=none", "target=60", "target=150", "end=exceed"),
    *("hands=6", "tie=shared", "sit_out=dealer", "sit_out=none", "sit_out_points=average", "sit_out_points=5"),
    *("stake=5", "pass_cycle=right,hold", "pass_cycle=auto", "teams=individual", "teams=none"),
]


def by_the_book(row, piles):
    """The scores of a hand, worked out afresh from the rules as written. A pile of None took no trick."""
    rules, roster, before = row.round.rules, row.round.roster, row.before.totals
    sides = [side for side in roster.sides if side not in row.round.out]
    worth = {side: [rules.points[card] for card in piles.get(side) or ()] for side in sides}
    times = {side: 2 if rules.doubler in (piles.get(side) or ()) else 1 for side in sides}
    needed = [side for side in sides if any(n > 0 or (n and rules.moon_needs_bonus) for n in worth[side])]
    idle = {side: rules.no_tricks for side in sides if piles.get(side, ()) is None}

    def with_sitters(scores):
        average = floor(sum(scores.values()) / len(scores) + 0.5)
        missed = average if rules.sit_out_points is None else rules.sit_out_points
        return tuple(scores.get(side, missed) for side in roster.sides)

    if len(needed) > 1 or rules.moon == "off":
        return with_sitters({side: sum(worth[side]) * times[side] for side in sides} | idle)
    if rules.moon == "win":
        return (0,) * len(roster.sides)
    (shooter,) = needed
    moon = rules.moon_value or sum(n for n in worth[shooter] if n > 0)
    if rules.sun and len(idle) == len(sides) - 1:
        moon = rules.sun_value or 2 * moon
    moon *= times[shooter]
    scores = {
        side: 0 if rules.moon_voids_bonus else sum(n for n in worth[side] if n < 0) * times[side] for side in sides
    }
    scores |= idle if rules.no_tricks_in_moon else {}
    team = [roster.sides[side] for side in roster.team_of(roster.sides.index(shooter))]
    spared = [shooter] if rules.moon_hits_partner else team
    added = with_sitters({side: score + moon * (side not in spared) for side, score in scores.items()})
    totals = [total_after(rules, total, score) for total, score in zip(before.values(), added, strict=True)]
    sums = [sum(totals[side] for side in each) for each in roster.teams]
    reached = row.round.number >= rules.hands if rules.hands else max(totals) >= rules.target + (rules.end == "exceed")
    ends = (reached or row.before.tied) and (rules.tie == "shared" or sums.count(min(sums)) == 1)
    loses = sums.count(min(sums)) > 1 or min(sums) < sum(totals[roster.sides.index(side)] for side in team)
    turned = {
        "subtract": True,
        "choose": row.hand.moon == "subtract",
        "add_unless_end": ends,
        "add_unless_lose": ends and loses,
    }
    return with_sitters(scores | {shooter: scores[shooter] - moon}) if turned.get(rules.moon) else added


def total_after(rules, total, score):
    landed = total + score if rules.floor is None else max(rules.floor, total + score)
    return total if landed == total else rules.reset.get(landed, landed)


def as_played(rows):
    return [(row.round.dealer, row.round.passed, row.round.out) for row in rows]


def scores(rows):
    return [row.verdict.scores for row in rows]


class Night:
    """Each hand's note is its key in `piles`, which has the cards that were really taken."""

    def __init__(self, hearts, chance):
        self.hearts, self.chance, self.piles = hearts, chance, {}
        people, _, options = chance.choice(TABLES).partition(" ")
        hearts.ok(f"new {' '.join(NAMES[: int(people)])} {options}")
        self.files = [hearts.file.read_bytes()]
        self.game = open_game(hearts.file).game
        for _ in range(3):
            self.run(f"rules set {chance.choice(HOUSE_RULES)}")

    def run(self, line):
        """Whether the command changed the game. If it is refused, the file is untouched."""
        result, now = self.hearts(line), self.hearts.file.read_bytes()
        if now == self.files[-1]:
            return False
        assert not result.status, result.text
        self.files.append(now)
        self.game = open_game(self.hearts.file).game
        for row in self.game.rows:
            assert row.verdict.scores == by_the_book(row, self.piles[row.hand.note]), (line, row.round.number)
            moved = zip(row.before.totals.values(), row.verdict.scores, strict=True)
            assert [*row.after.totals.values()] == [total_after(row.round.rules, *each) for each in moved]
        return True

    def dealt(self, at, out):
        """(note, entries) of a random hand. Every card that some rule here scores is named."""
        chance, rules = self.chance, at.rules
        sides = [side for side in at.roster.sides if side not in out]
        deck = deal(rules, len(at.roster.players) - len(out)).deck
        cards = [card for card in deck if card.suit == "H" or card.code in ("QS", "JD", "TC")]
        shooter = chance.choice(sides) if chance.random() < 0.3 else None
        shares = [chance.random() ** 2 for _ in sides]
        piles = {side: [] for side in sides}
        for card in cards:
            shot = shooter and (rules.points[card] > 0 or chance.random() < 0.6)
            piles[shooter if shot else chance.choices(sides, shares)[0]].append(card)
        note = f"n{len(self.piles)}"
        self.piles[note] = {side: pile or (None if chance.random() < 0.6 else []) for side, pile in piles.items()}
        return note, tuple(
            (side, "notricks" if pile is None else "+".join(card.code[::-1] for card in pile) or "0hearts")
            for side, pile in self.piles[note].items()
        )

    def typed(self, at, note, took):
        line = " ".join(f"'{side}={pile}'" for side, pile in took) + f" --note {note}"
        if at.rules.moon.chosen and sum("H" in pile or "SQ" in pile for _, pile in took) == 1:
            line += f" --moon {self.chance.choice(['add', 'subtract'])}"
        return line

    def add(self):
        at, chance = self.game.position, self.chance
        if at.ending:
            return self.run(chance.choice(["rules set target=200 hands=0 --from next", "delete last"]))
        asking = [chance.choice(at.roster.players)] if at.size > 3 and chance.random() < 0.2 else []
        out = "".join(f" --out {name}" for name in asking)
        note, took = self.dealt(at, at.sitters(asking))
        line = self.typed(at, note, took) + out
        checked, due = self.hearts.json(f"check {line}"), self.hearts.json(f"pass{out}")
        assert self.run(f"add {line}") == ("error" not in checked)
        if "error" in checked:
            assert asking or "--moon" in line or at.rules.moon.chosen, checked
            return None
        row, told = self.game.rows[-1], self.hearts.json("explain")
        assert all(told[key] == checked[key] for key in ("scores", "totals", "moon", "resets", "out"))
        assert as_played([row]) == [(due["dealer"], due["pass"], tuple(due["out"]))]
        assert position_after(self.game, row.round.number) == row.after == self.game.position
        assert suppose(at, took, moon=row.verdict.way, out=asking).only.standing == row.after.standing
        known = [] if row.verdict.tally.sun else chance.sample(took, chance.randint(1, 2))
        for supposed in [suppose(at, tuple(known), out=asking), *([] if asking else [could_end(at)])]:
            assert supposed.ends is not (Sure.NO if row.after.ending else Sure.YES)
            for name in at.roster.players:
                assert supposed.wins(name) is not (Sure.NO if name in row.after.winners else Sure.YES)
            for side, results in supposed.results.items():
                assert row.after.totals[side] in [result.total for result in results]
            assert all(low <= row.after.totals[side] <= high for side, (low, high) in supposed.bounds.items())
        return None

    def change_rules(self):
        old, start = self.game.rows, self.chance.randint(1, self.game.hand_count + 1)
        when = self.chance.choice(["", "--from next", "--from next", f"--from {start}"])
        self.run(f"rules set {self.chance.choice(HOUSE_RULES)} {when}")
        kept = [row for row in old if when and ("next" in when or row.round.number < start)]
        assert self.game.rows[: len(kept)] == kept
        if not when:
            assert as_played(self.game.rows[: len(old)]) == as_played(old[: len(self.game.rows)])

    def change_table(self):
        chance, old = self.chance, self.game.rows
        here = chance.choice(self.game.roster.players)
        new = chance.choice([name for name in NAMES[:8] if name not in self.game.roster.players] or ["Ivy"])
        lines = [f"join {new}", f"join {new} --after {here} --score average", f"join {new} --for {here}"]
        lines += [f"leave {here}", f"leave {here}", f"next --dealer {here}", "next --pass hold", f"adjust {here} -7"]
        self.run(chance.choice(lines))
        assert self.game.rows == old

    def correct(self):
        if not (old := self.game.rows):
            return
        row = self.chance.choice(old)
        number, kind = row.round.number, self.chance.choice(["delete", "edit", "edit", "note"])
        if kind == "delete":
            self.run(f"delete {number}")
            out = {each.hand.note: each.round.out for each in old}
            assert all(each.round.out == out.get(each.hand.note, each.round.out) for each in self.game.rows)
        elif kind == "edit":
            self.run(f"edit {number} {self.typed(row.before, *self.dealt(row.before, row.round.out))}")
            assert as_played(self.game.rows[: len(old)]) == as_played(old[: len(self.game.rows)])
        else:
            self.piles[note := f"n{len(self.piles)}"] = self.piles[row.hand.note]
            assert self.run(f"edit {number} --note {note}") and scores(self.game.rows) == scores(old)

    def take_back(self):
        if len(self.files) > 1:
            self.hearts.ok("undo --json")
            assert self.hearts.file.read_bytes() == self.files[-2]
            self.hearts.ok("redo --json")
            assert self.hearts.file.read_bytes() == self.files[-1]


@pytest.mark.parametrize("seed", range(6 * int(os.environ.get("HEARTS_ROUNDS", 1))))
def test_a_random_night(hearts, monkeypatch, tmp_path, seed):
    night = Night(hearts, chance := Random(seed))
    steps = [night.add, night.change_rules, night.change_table, night.correct, night.take_back]
    for step in chance.choices(steps, [8, 4, 3, 3, 1], k=25):
        step()
    game = night.game
    assert sum(settlement([game], 7).net.values()) == 0
    first = {name for place in standings(game.position) if place.place == 1 for name in place.players}
    assert not game.over or first == set(game.winners)
    for side, counts in tallies(game.rows).items():
        assert counts.hands == sum(side in night.piles[row.hand.note] for row in game.rows)
    hearts.ok("status --all", "verify", "stats", "export", "export --format html", "export -o night.csv")
    for data in night.files[-2::-1]:
        hearts.ok("undo --json")
        assert hearts.file.read_bytes() == data
    assert hearts("undo").status == 1
    monkeypatch.setenv("HEARTS_HOME", str(tmp_path / "elsewhere"))
    hearts.ok("import night.csv")
    (copy,) = (tmp_path / "elsewhere/games").iterdir()
    assert open_game(copy).game == game
