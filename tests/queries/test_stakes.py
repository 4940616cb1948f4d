from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from hearts_cli.game.changes import Finish
from hearts_cli.game.replay import replay
from hearts_cli.game.session import Session
from hearts_cli.queries.stakes import settlement
from tests.table import NAMES


def net(hearts, options=""):
    return hearts.json(f"settle {options}")["net"]


def finished(players, totals):
    return replay(Session(tuple(players), totals=tuple(totals), changes=(Finish(0),)))


def test_each_side_pays_for_its_points_above_the_average(hearts):
    hearts.game("--set stake=10 --totals 101,7,32,16 --played 6")
    assert net(hearts) == {"Ann": -620, "Bob": 320, "Cat": 70, "Dan": 230}
    assert hearts.json("settle")["payments"][0] == {"from": "Ann", "to": "Bob", "amount": 320}
    assert "Ann pays Bob 3.20." in hearts.ok("settle")
    assert net(hearts, "--stake 1") == {"Ann": -62, "Bob": 32, "Cat": 7, "Dan": 23}


def test_odd_cents_go_to_the_largest_remainders_and_then_by_seat(hearts):
    hearts.game("--set stake=1", "13 5 8 0")
    assert net(hearts) == {"Ann": -6, "Bob": 2, "Cat": -2, "Dan": 6}
    assert "if the game stopped now" in hearts.ok("settle")


def test_a_debt_that_matches_a_credit_is_one_payment():
    settled = settlement([finished(NAMES[:5], (60, 56, 44, 45, 45))], 1)
    assert settled.payments == (("Bob", "Cat", 6), ("Ann", "Dan", 5), ("Ann", "Eve", 5))


def test_a_latecomer_and_a_leaver_pay_for_their_own_hands_alone(hearts):
    hearts.game("--set stake=10", "20 2 2 2")
    hearts.ok("join Eve --score 50", "add 16 10 0 0 0", "leave Ann", "add 0 0 13 13")
    assert net(hearts) == {"Ann": -135 - 108, "Bob": 45 - 48 + 65, "Cat": 162, "Dan": 32, "Eve": 52 - 65}


def test_whoever_takes_over_a_seat_does_not_take_over_its_debt(hearts):
    hearts.game("--set stake=2", "20 2 2 2")
    hearts.ok("join Eve --for Ann", "add 2 20 2 2")
    assert net(hearts) == {"Ann": -27, "Bob": -18, "Cat": 18, "Dan": 18, "Eve": 9}


def test_a_stake_counts_from_the_hand_at_which_it_was_agreed(hearts):
    hearts.game("", "20 2 2 2")
    hearts.ok("rules set stake=2 --from next", "add 2 20 2 2")
    assert net(hearts) == {"Ann": 9, "Bob": -27, "Cat": 9, "Dan": 9}
    hearts.ok("rules set stake=2")
    assert net(hearts) == {"Ann": -18, "Bob": -18, "Cat": 18, "Dan": 18}


def test_pooled_partners_pay_as_one(hearts):
    hearts.game("--rules partnership --set stake=10", "20 6")
    assert "Ann & Cat pay Bob & Dan 0.70." in hearts.ok("settle")


def test_a_night_adds_up_the_games_that_fit_and_have_a_stake(hearts):
    hearts.game("--tag club --set stake=10 --totals 101,7,32,16")
    hearts.ok("new bob ann Cat Eve --tag club --set stake=5 --totals 101,7,32,16")
    hearts.game("--tag club --totals 101,7,32,16")
    hearts.game("--set stake=10 --totals 101,7,32,16")
    hearts.game("--tag club --set stake=10")
    found = {name.title(): cents for name, cents in net(hearts, "--tag club").items()}
    assert found == {"Ann": -460, "Bob": 10, "Cat": 105, "Dan": 230, "Eve": 115}
    assert "At 0.05 and 0.10 a point, over 2 games, leaving out 1 with no stake:" in hearts.ok("settle --tag club")
    assert hearts.json("settle --tag club --stake 1")["games"] == 3


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("", "--stake 10"),
        ("--stake 0.10", "cents"),
        ("--stake 0", "cents"),
        ("--stake -5", "cents"),
        ("--tag none", "No game"),
        ("--rules omnibs", "omnibus"),
        ("--tag club --game x", "one or the other"),
    ],
)
def test_a_refusal_says_what_to_type(hearts, options, said):
    hearts.game("", "13 5 8 0")
    result = hearts(f"settle {options}")
    assert result.status and said in result.err


def test_settlements_cancel_to_the_cent_in_fewer_payments_than_there_are_players():
    chance = Random(0)
    for _ in range(500):
        stake, exact, games = chance.choice([1, 3, 10, 25]), Counter(), []
        for _ in range(chance.randint(1, 4)):
            totals = {name: chance.randint(-30, 130) for name in chance.sample(NAMES, chance.randint(3, 6))}
            games.append(finished(totals, totals.values()))
            average = Fraction(sum(totals.values()), len(totals))
            exact.update({name: stake * (average - total) for name, total in totals.items()})
        settled, paid = settlement(games, stake), Counter()
        for payer, payee, amount in settled.payments:
            assert amount > 0 and settled.net[payer] < 0 < settled.net[payee]
            paid.update({payer: -amount, payee: amount})
        assert sum(settled.net.values()) == 0 and paid == Counter(settled.net)
        assert all(abs(settled.net[name] - share) < len(games) for name, share in exact.items())
        assert len(settled.payments) < len(exact)
