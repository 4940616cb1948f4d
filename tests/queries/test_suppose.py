import os
from itertools import product
from random import Random

import pytest

from hearts_cli.errors import GameOver, Impossible, UndecidedMoon
from hearts_cli.game.position import opening, settled
from hearts_cli.game.session import Session
from hearts_cli.queries.suppose import Sure, could_end, room, suppose
from hearts_cli.rules.deal import deal
from hearts_cli.rules.moon import Way
from hearts_cli.rules.rulesets import all_rulesets, load_rules
from hearts_cli.rules.table import usual_size
from hearts_cli.scoring.hand import Hand
from tests.table import NAMES

ROUNDS = int(os.environ.get("HEARTS_ROUNDS", 1))
HOUSE_RULES = [
    *("moon=subtract", "moon=choose", "moon=add_unless_lose", "moon=add_unless_end", "moon=win", "moon=off"),
    *("moon_needs_bonus=true", "moon_voids_bonus=true", "moon_hits_partner=false", "sun=true", "moon_value=7"),
    *("no_tricks=-5", "no_tricks=4", "no_tricks_in_moon=true", "floor=85", "reset.100=50", "reset.101=0"),
    *("reset.95=100", "end=exceed", "tie=shared", "hands=1", "values.JD=-10", "doubler=TC"),
]


def position(totals, rules=None, *settings, people=None):
    rules = load_rules(rules, settings)[0]
    return opening(Session(NAMES[: people or len(totals)], rules, totals=tuple(totals)))


def sums(supposed, name):
    return [(result.score, result.landed, result.total) for result in supposed.results[name]]


def test_a_pile_that_lands_on_a_reset_does_not_end_the_game():
    supposed = suppose(position((91, 12, 23, 40), "reset-50"), (("Ann", 9),))
    assert sums(supposed, "Ann") == [(9, 100, 50)] and supposed.ends is Sure.NO


def test_a_pile_that_passes_the_target_ends_the_game_and_may_settle_the_winner():
    supposed = suppose(position((91, 12, 43, 40)), (("Ann", "QS"),))
    assert sums(supposed, "Ann") == [(13, 104, 104)] and supposed.bounds["Bob"] == (12, 25)
    assert (supposed.ends, supposed.wins("Bob"), supposed.wins("Cat")) == (Sure.YES, Sure.YES, Sure.NO)


def test_a_tie_for_lowest_may_keep_the_game_going():
    supposed = suppose(position((91, 12, 23, 40)), (("Ann", "QS"),))
    assert supposed.ends is Sure.DEPENDS and supposed.reached
    assert supposed.examples[()].standing.totals[1:3] in [(23, 23), (24, 24)]


def test_the_rest_may_take_someone_else_out():
    supposed = suppose(position((10, 95, 43, 40)), (("Ann", 3),))
    assert supposed.ends is Sure.DEPENDS and not supposed.reached


def test_someone_has_to_take_the_queen():
    assert suppose(position((10, 90, 91, 92)), (("Ann", 3),)).ends is Sure.YES


@pytest.mark.parametrize("pile", ["moon", "QS+13hearts", 26])
def test_every_penalty_card_is_a_moon(pile):
    supposed = suppose(position((91, 12, 23, 40)), (("Bob", pile),))
    assert supposed.only.standing.totals == (117, 12, 49, 66) and supposed.wins("Bob") is Sure.YES


def test_a_moon_hangs_on_the_shooters_choice_unless_that_is_given():
    at = position((91, 12, 23, 40), None, "moon=choose")
    assert suppose(at, (("Bob", "moon"),)).ends is Sure.DEPENDS
    assert sums(suppose(at, (("Bob", "moon"),), moon=Way.SUBTRACT), "Bob") == [(-26, -14, -14)]


def test_a_moon_is_no_sun_unless_that_is_said():
    at = position((0, 0, 0, 0), "sun", "no_tricks=-5", "no_tricks_in_moon=true", "moon=subtract")
    assert sums(suppose(at, (("Bob", "moon"),)), "Bob") == [(-26, -26, -26)]
    assert sums(suppose(at, (("Bob", "sun"),)), "Bob") == [(-52, -52, -52)]


def test_whoever_takes_nothing_may_still_be_shot_at():
    assert sums(suppose(position((5, 0, 0, 0)), (("Ann", 0),)), "Ann") == [(0, 5, 5), (26, 31, 31)]


def test_the_floor_and_the_points_for_no_tricks_count():
    assert sums(suppose(position((3, 0, 0, 0), None, "no_tricks=-5", "floor=0"), (("Ann", -5),)), "Ann")[0] == (
        -5,
        -2,
        0,
    )


@pytest.mark.parametrize(
    "took",
    [
        (("Ann", 27),),
        (("Ann", -1),),
        (("Ann", "14hearts"),),
        (("Ann", 14), ("Bob", 14)),
        (("Ann", "QS"), ("Bob", "QS")),
        (("Ann", "moon"), ("Bob", 1)),
        (("Ann", 7), ("Bob", 7), ("Cat", 6)),
    ],
)
def test_piles_that_no_hand_has_are_impossible(took):
    with pytest.raises(Impossible):
        suppose(position((0, 0, 0, 0)), took)


def test_a_sitter_takes_nothing_and_a_moon_is_paid_as_the_rules_say():
    with pytest.raises(Impossible, match="Ann sits"):
        suppose(position((0,) * 5, None, "sit_out=dealer"), (("Ann", 3),))
    with pytest.raises(Impossible, match="moon=add"):
        suppose(position((0,) * 4), (("Ann", "moon"),), moon=Way.SUBTRACT)
    with pytest.raises(GameOver):
        could_end(position((100, 0, 1, 2)))


def test_the_next_hand_could_end_the_game_by_points_by_a_moon_or_not_at_all():
    assert could_end(position((75, 0, 10, 20))).ending.scores[0] == 25
    assert could_end(position((74, 0, 10, 20))).ending.shooter is not None
    assert could_end(position((73, 0, 10, 20))).ends is Sure.NO
    assert could_end(position((74, 0, 10, 20), None, "moon=subtract")).ends is Sure.NO


def test_charges_yet_to_be_made_could_end_the_game():
    assert could_end(position((0, 0, 0, 0), "turbo")).ending.scale.charged


def test_room_passes_over_a_reset():
    assert room(position((91, 0, 0, 0)), "Ann") == 9
    assert room(position((91, 0, 0, 0), "reset-50"), "Ann") == 10
    assert room(position((91, 0, 0, 0), None, "hands=5"), "Ann") is None


def scoring_cards(at):
    return [card for card in deal(at.rules, at.size).deck if at.rules.points[card] or card == at.rules.doubler]


def real_rows(at, piles, named, charged=()):
    """What really adding these piles does, however a moon is paid and whoever took no trick."""
    entries = {side: ["+".join(card.code[::-1] for card in pile) or "0hearts"] for side, pile in piles.items()}
    for side, pile in piles.items():
        if not pile and side not in named and (at.rules.no_tricks or at.rules.sun):
            entries[side].append("notricks")
        if side not in named and at.rules.sun and len(pile) == len(scoring_cards(at)):
            entries[side].append("sun")
    for values in product(*entries.values()):
        hand = Hand(tuple(zip(piles, values, strict=True)), charged=charged)
        for way in (None, *(at.rules.moon.ways if at.rules.moon.chosen else ())):
            try:
                row = settled(at, hand._replace(moon=way))
            except (Impossible, UndecidedMoon):
                continue
            if not (row.verdict.tally.sun and at.roster.sides[row.verdict.shooter] in named):
                yield row


def shared_out(chance, cards, sides):
    takers = chance.choices(sides, [chance.random() ** 4 for _ in sides], k=len(cards))
    return {side: [card for card, to in zip(cards, takers, strict=True) if to == side] for side in sides}


def near_the_end(chance, rules, people):
    while True:
        sides = people // 2 if rules.teams == "pooled" else people
        spread = chance.choice([4, 12, 30, 60]) * rules.target // 100
        totals = tuple(rules.target - chance.randint(0, spread) for _ in range(sides))
        at = opening(Session(NAMES[:people], rules, totals=totals, dealer=chance.choice(NAMES[:people])))
        if not at.ending:
            return at


def check(at, supposed, rows):
    for row in rows:
        assert row.after.winners in supposed.examples or supposed.unsettled
        assert supposed.ends is not (Sure.NO if row.after.ending else Sure.YES)
        for name in at.roster.players:
            assert supposed.wins(name) is not (Sure.NO if name in row.after.winners else Sure.YES)
        for side, (low, high) in supposed.bounds.items():
            assert low <= row.after.totals[side] <= high
        assert row.after.ending or row.after.tied or not supposed.reached
        assert not supposed.only or supposed.only.standing == row.after.standing
        for name, results in supposed.results.items():
            score = row.verdict.scores[at.roster.sides.index(name)]
            assert (score, row.after.totals[name]) in [(result.score, result.total) for result in results]


@pytest.mark.parametrize("seed", range(60 * ROUNDS))
def test_with_few_cards_the_outcomes_are_exactly_those_of_every_real_hand(seed):
    chance = Random(seed)
    table = chance.choice(
        [[], [], ["teams=pooled"], ["teams=individual"], ["sit_out=dealer", "sit_out_points=average"]]
    )
    few = ["values.hearts=0", "values.2H=1", "values.3H=2", "values.QS=9"]
    at = near_the_end(chance, load_rules(None, [*few, *table, *chance.sample(HOUSE_RULES, 5)])[0], 4)
    sides = [side for side in at.roster.sides if side not in at.round().out]
    named = chance.sample(sides, chance.randint(0, min(2, len(sides) - 1)))
    holders = {card: chance.choice(sides) for card in scoring_cards(at)}
    known = {side: [card for card in holders if holders[card] == side] for side in named}
    left, others = [card for card in holders if holders[card] not in named], [s for s in sides if s not in named]
    rows = []
    for takers in product(others, repeat=len(left)):
        piles = {side: [card for card, taker in zip(left, takers, strict=True) if taker == side] for side in others}
        rows += real_rows(at, known | piles, named)
    took = tuple((side, "+".join(card.code[::-1] for card in pile) or "0hearts") for side, pile in known.items())
    supposed = suppose(at, took)
    check(at, supposed, rows)
    assert set(supposed.examples) <= {row.after.winners for row in rows}
    for name, results in supposed.results.items():
        assert {result.total for result in results} == {row.after.totals[name] for row in rows}


@pytest.mark.parametrize("ruleset", [each.name for each in all_rulesets()[0]] * ROUNDS)
def test_no_real_hand_goes_against_what_was_supposed(ruleset, request):
    chance = Random(request.node.name)
    for _ in range(3):
        settings = chance.sample([rule for rule in HOUSE_RULES if rule != "doubler=TC"], chance.randint(0, 3))
        rules = load_rules(ruleset, settings)[0]
        at = near_the_end(chance, rules, usual_size(rules))
        sides, cards = at.roster.sides, scoring_cards(at)
        charged = tuple(card for card in rules.chargeable if chance.random() < 0.3)

        first, name = shared_out(chance, cards, sides), chance.choice(sides)
        left, others = [card for side in sides if side != name for card in first[side]], set(sides) - {name}
        hands = [{name: first[name]} | shared_out(chance, left, sorted(others)) for _ in range(8)]
        rows = [row for piles in hands for row in real_rows(at, piles, [name], charged)]
        points = rows[0].verdict.tally.piles[sides.index(name)].points
        check(at, suppose(at, ((name, points),), charged), rows)
        check(at, could_end(at), rows)
