import csv
import os
from collections import Counter
from itertools import pairwise
from random import Random
from statistics import fmean

import pytest

from hearts_cli.cards import parse_cards
from hearts_cli.game.position import opening
from hearts_cli.game.session import Session
from hearts_cli.queries.odds import odds
from hearts_cli.rules.rulesets import all_rulesets, load_rules
from hearts_cli.rules.table import usual_size
from tests.table import NAMES

ROUNDS = int(os.environ.get("HEARTS_ROUNDS", 1))
MISCOUNTED = (55, 56, 105, 141, 193, 233)


def position(totals, rules=None, *settings, people=None, played=0):
    rules = load_rules(rules, settings)[0]
    return opening(Session(NAMES[: people or len(totals)], rules, totals=tuple(totals), played=played))


def test_one_position_always_has_the_same_odds_and_level_players_have_level_odds():
    at = position((30, 60, 30, 80))
    found = odds(at)
    assert found == odds(at) and found.games == 2000
    assert found.chances["Ann"] == found.chances["Cat"] > found.chances["Bob"] > found.chances["Dan"]


@pytest.mark.parametrize("ruleset", [each.name for each in all_rulesets()[0]])
def test_under_every_ruleset_the_leader_is_the_favourite(ruleset):
    rules = load_rules(ruleset)[0]
    people = usual_size(rules)
    others = people // 2 - 1 if rules.teams == "pooled" else people - 1
    found = odds(position([rules.target // 2] + [rules.target * 9 // 10] * others, ruleset, people=people))
    first, *rest = found.chances.values()
    assert first == max(first, *rest) > min(rest)
    assert first + sum(rest) == pytest.approx(2 if rules.teams == "individual" else 1)
    assert 1 <= found.hands_left < 10


def test_the_rules_in_force_decide_how_long_the_game_goes_on():
    assert odds(position((0, 0, 0, 0), None, "hands=5", "tie=shared", played=2)).hands_left == 3
    at = position((60, 60, 60, 60), "turbo")
    assert odds(at, parse_cards("QS AH TC")).hands_left < odds(at).hands_left


def test_whoever_sits_out_the_last_hand_keeps_their_score():
    found = odds(position((0, 1, 1, 1, 1), None, "sit_out=dealer", "hands=1"))
    assert found.chances["Ann"] == 1


def test_a_game_with_no_end_in_sight_is_cut_short_and_says_so(hearts):
    hearts.game("--set target=1000000")
    assert "200 hands away or more" in hearts.ok("odds")


def test_a_pause_may_stop_the_work():
    def stop():
        raise InterruptedError

    with pytest.raises(InterruptedError):
        odds(position((0, 0, 0, 0)), pause=stop)


def test_the_command_gives_each_side_and_the_hands_left(hearts):
    hearts.game("--totals 0,99,98,97")
    found, text = hearts.json("odds"), hearts.ok("odds")
    assert list(found["odds"]) == ["Ann", "Bob", "Cat", "Dan"] and 1 <= found["hands_left"] < 2
    assert ">99%" in text and "<1%" in text and "equal skill" in text
    hearts.ok("add 0 13 13 0")
    assert hearts.json("odds")["odds"] == {"Ann": 1, "Bob": 0, "Cat": 0, "Dan": 0}
    assert "100%" in hearts.ok("odds") and hearts.json("odds")["hands_left"] == 0


def test_the_odds_are_close_to_games_resampled_from_real_hands(shared):
    with (shared / "sheets/running-234.csv").open(encoding="utf-8") as file:
        totals = [[0] * 4, *([int(cell) for cell in row] for row in list(csv.reader(file))[1:])]
    hands = [[new - old for old, new in zip(*pair, strict=True)] for pair in pairwise(totals)]
    hands = [hand for number, hand in enumerate(hands, 1) if number not in MISCOUNTED]
    chance, gaps = Random(1), []
    seated = [chance.sample(hand, 4) for hand in hands for _ in range(24)]

    def game(totals):
        while max(totals) < 100 or totals.count(min(totals)) > 1:
            yield totals
            totals = [total + score for total, score in zip(totals, chance.choice(seated), strict=True)]
        yield totals

    for start in [totals for _ in range(ROUNDS) for totals in list(game([0] * 4))[:-1]]:
        ends = [list(game(start))[-1] for _ in range(3000)]
        wins = Counter(NAMES[end.index(min(end))] for end in ends)
        gaps += [100 * abs(share - wins[name] / len(ends)) for name, share in odds(position(start)).chances.items()]
    print(f"{len(gaps) // 4} positions: {fmean(gaps):.1f} points apart on average, {max(gaps):.1f} at worst")
    assert fmean(gaps) <= 2.5 and max(gaps) <= 7
