"""The search, against counting and against a plain reading of the rulebook."""

from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hearts_cli.cards import ACE_OF_HEARTS, HEARTS, QUEEN
from hearts_cli.errors import Ambiguous
from hearts_cli.game.replay import replay
from hearts_cli.game.session import Session
from hearts_cli.rules.deal import deal
from hearts_cli.rules.rulesets import load_rules
from hearts_cli.rules.table import seat
from hearts_cli.scoring.hand import Hand
from hearts_cli.scoring.judge import judge, settle
from hearts_cli.scoring.readings import plain_tally, readings
from hearts_cli.scoring.scale import scale_for
from hearts_cli.scoring.totals import Standing
from hearts_cli.storage.files import examine
from hearts_cli.storage.layout import session_text
from tests.table import NAMES, RULESETS, TABLES

MIXTURES = [
    ("spot,cancellation", (), 10),
    ("cancellation,omnibus", (), 7),
    ("turbo,partnership", (), 4),
    ("turbo,spot", ("moon=add",), 5),
    ("omnibus,partnership-individual", ("moon_hits_partner=false", "moon_needs_bonus=true"), 6),
    ("standard", ("moon_value=13",), 3),
    ("standard", ("doubler=QS", "values.AH=-5", "chargeable=AH,QS,5H"), 4),
]


def possible(rules, numbers):
    return bool(readings(scale_for(rules, len(numbers)), tuple(range(len(numbers))), tuple(numbers)))


def test_of_the_3654_ways_to_make_26_exactly_1420_are_refused():
    ways = [(*three, 26 - sum(three)) for three in product(range(27), repeat=3) if sum(three) <= 26]
    assert len(ways) == 3654
    assert sum(not possible(RULESETS["standard"], way) for way in ways) == 1420


@pytest.mark.parametrize(
    ("names", "options"),
    [
        ("spot", ()),
        ("black-maria-spot", ()),
        ("black-maria", ()),
        ("turbo", ()),
        ("standard", ("values.QH=5", "values.QD=5", "values.JD=-7", "values.hearts=2")),
        ("standard", ("decks=2", "values.hearts=0", "values.2H=2", "values.5H=5", "values.9H=9", "values.JD=-3")),
    ],
)
def test_the_search_accepts_exactly_the_hands_that_dealing_out_every_card_gives(names, options):
    rules = load_rules(names, [*options, "moon=off"])[0]
    piles = {(0, 0, 0)}
    for card in deal(rules, 3).deck:
        if points := rules.points[card]:
            piles = {(*pile[:n], pile[n] + points, *pile[n + 1 :]) for pile in piles for n in range(3)}
    if rules.doubler:
        piles = {(*pile[:n], pile[n] * 2, *pile[n + 1 :]) for pile in piles for n in range(3)}
    numbers = range(min(map(min, piles)) - 1, max(map(max, piles)) + 2)
    sums = {sum(pile) for pile in piles}
    tried = [(a, b, total - a - b) for total in sums for a in numbers for b in numbers if a <= b <= total - a - b]
    assert {hand for hand in tried if possible(rules, hand)} == {tuple(sorted(pile)) for pile in piles}


def by_the_book(rules, size, piles, charged, way):
    """(as counted, as scored), following the rulebook's steps with no search."""

    def worth(card):
        own = 2 if card in charged and card != ACE_OF_HEARTS else 1
        return rules.points[card] * own * (2 if card.suit == HEARTS and ACE_OF_HEARTS in charged else 1)

    everything = [worth(card) for card in deal(rules, size).deck]
    penalty = [sum(max(0, worth(card)) for card in pile) for pile in piles]
    bonus = [sum(min(0, worth(card)) for card in pile) for pile in piles]
    times = [(4 if rules.doubler in charged else 2) if rules.doubler in pile else 1 for pile in piles]
    counted = [(p + b) * k for p, b, k in zip(penalty, bonus, times, strict=True)]
    scores = list(counted)
    for side in range(len(piles)):
        if penalty[side] == sum(max(0, points) for points in everything):
            if rules.moon_needs_bonus and bonus[side] != sum(min(0, points) for points in everything):
                break
            if rules.moon == "win":
                return counted, [0] * len(piles)
            moon = (rules.moon_value or penalty[side]) * times[side]
            scores[side] = bonus[side] * times[side] - moon * (way == "subtract")
            spared = {side} if rules.moon_hits_partner else {side, (side + size // 2) % size}
            scores = [score + moon * (way == "add" and other not in spared) for other, score in enumerate(scores)]
    return counted, scores


@pytest.mark.parametrize(("names", "options", "size"), [*((name, (), size) for name, size in TABLES), *MIXTURES])
@settings(max_examples=20)
@given(random=st.randoms(use_true_random=True))
def test_any_real_split_scores_the_same_by_cards_and_by_points_and_survives_a_save(names, options, size, random):
    rules, label = load_rules(names, options)
    table = seat(rules, NAMES[:size])
    level = Standing((0,) * len(table.sides))
    piles = [[] for _ in table.sides]
    greed, greedy = random.choice([0, 0.5, 0.9, 1]), random.choice(piles)
    for card in deal(rules, size).deck:
        (greedy if rules.points[card] > 0 and random.random() < greed else random.choice(piles)).append(card)
    charged = tuple(card for card in rules.chargeable if random.random() < 0.4)
    way = random.choice(["add", "subtract"]) if rules.moon == "choose" else rules.moon
    counted, scores = by_the_book(rules, size, piles, charged, way)
    choice = way if rules.moon == "choose" and counted != scores else None
    cards = ["+".join(card.code[::-1] for card in pile) or "0hearts" for pile in piles]
    mixed = [random.choice(pair) for pair in zip(cards, counted, strict=True)]
    mixed[random.randrange(len(mixed))] = "rest"

    def hand(entries):
        return Hand(tuple(zip(table.sides, entries, strict=True)), choice, charged)

    assert list(judge(rules, table, level, hand(cards)).scores) == scores
    as_paid = [scores] if rules.moon != "win" and len(piles) > 2 else []
    for entries in (cards, counted, mixed, *as_paid):
        try:
            hands = [settle(rules, table, level, hand(entries))]
        except Ambiguous as error:
            if not error.choices[0].words or len(error.choices) == 6:
                continue
            typed = [tuple(tuple(word.split("=")) for word in each.words) for each in error.choices]
            hands = [Hand(took, None, charged) for took in typed]
            hands = [with_choice(rules, table, level, each, way) for each in hands]
        outcomes = []
        for stored in hands:
            session = Session(table.players, rules, label, hands=(stored,))
            loaded, problems = examine(session_text(session).encode())
            assert not problems
            assert loaded.totals == replay(session).totals
            outcomes.append(list(loaded.rows[0].verdict.scores))
            tally = loaded.rows[0].verdict.tally
            assert (
                len(hands) > 1
                or rules.moon == "win"
                or all(tally.queens(n) <= pile.count(QUEEN) for n, pile in enumerate(piles))
            )
        assert scores in outcomes


def with_choice(rules, table, level, hand, way):
    try:
        return settle(rules, table, level, hand)
    except Ambiguous:
        return settle(rules, table, level, hand._replace(moon=way))


@pytest.mark.parametrize("numbers", ["3 3 19 20 28 29 35 37 39 45", "26 26 26 26 26 26 26 26 26 24"])
def test_the_hands_known_to_be_slow_to_search_are_decided_within_the_budget(hearts, numbers):
    reply = hearts.json(f"check --rules spot,cancellation --players 10 {numbers}")
    assert reply.get("error", {}).get("kind") == (None if numbers.startswith("3") else "impossible")


def test_exotic_values_ask_for_the_cards_rather_than_hang(hearts):
    bonuses = " ".join(f"--set values.{rank}D=-{n}" for n, rank in enumerate("3456789TJQKA", 1))
    assert hearts.refused(f"check {bonuses} -13 -13 -13 -13")["kind"] == "too_complex"
    diamonds = ",".join(f"{rank}D" for rank in "3456789TJQKA")
    assert hearts.json(f"check {bonuses} P1={diamonds} P2=QS+1hearts P3=rest")["scores"]["P1"] == -78


@pytest.mark.parametrize("name", ["standard", "omnibus", "turbo", "dirty-nasty-filthy", "black-maria", "spot"])
@settings(max_examples=60)
@given(cuts=st.lists(st.integers(0, 12), min_size=3, max_size=3))
def test_the_shortcut_for_plain_numbers_agrees_with_the_search(name, cuts):
    scale = scale_for(RULESETS[name], 4)
    numbers = (cuts[0], scale.total - sum(cuts), *cuts[1:])
    found = [each.tally for each in readings(scale, (0, 1, 2, 3), numbers)]
    assert plain_tally(scale, numbers) == (found[0] if len(found) == 1 and found[0].shooter is None else None)
