import random

import pytest
import tomli_w

from hearts_cli.cards import Card, codes, parse_cards
from hearts_cli.referee.plays import play_out
from hearts_cli.rules.rulesets import load_rules
from tests.table import NAMES, random_play

QUEEN = "--set forced_queen=true"
TWO_DECKS = "--rules cancellation --players 6"


@pytest.mark.parametrize(
    ("holding", "options", "legal"),
    [
        ("2C 9C AS", "--first", "2C"),
        ("3C 9C AS", "--first --players 5", "3C"),
        ("2C 9C AS", "--first --set lead=any_club", "2C 9C"),
        ("2C 5H AS", "--first --rules family", "2C AS"),
        ("4C 9C AS", "--first --rules kitty", "4C"),
        ("5H QS JD 2D", "--first --trick 2C --rules omnibus,windows", "JD 2D"),
        ("5H QS JD 2D", "--first --trick 2C --rules omnibus --set first_trick=no_scoring", "2D"),
        ("5H QS", "--first --trick 2C --rules windows", "5H QS"),
        ("5H QS", "", "QS"),
        ("5H QS", "--set hearts_over_queen=true", "5H QS"),
        ("5H 6H", "", "5H 6H"),
        ("5H 2C", "--broken", "5H 2C"),
        ("5H 2C", "--led hearts", "5H 2C"),
        ("QS 5H 2D", f"--trick 3C {QUEEN}", "QS"),
        ("QS 2S", f"--trick 3S,KS {QUEEN}", "QS"),
        ("QS 2S", f"--trick 3S,JS {QUEEN}", "QS 2S"),
        ("QS 2C", f"--trick 3C,AS {QUEEN}", "2C"),
        ("QS 2D", f"--trick 2C --first --rules windows {QUEEN}", "2D"),
        ("QS 2S", f"--trick AS --rules turbo --charged QS {QUEEN}", "2S"),
        ("QS 2S", f"--trick AS {TWO_DECKS} {QUEEN}", "QS 2S"),
        ("QS QS 2D", f"--trick AC {TWO_DECKS} {QUEEN}", "QS"),
        ("QS 2S", "--rules turbo --charged QS", "2S"),
        ("QS 2S", "--rules turbo --charged QS --led S", "QS 2S"),
        ("QS 2S", "--rules turbo --charged QS --trick 4D", "QS 2S"),
        ("QS 2S", "--rules turbo,booster-nines --charged QS --trick 9S,3S,4S,5S,6S", "2S"),
    ],
)
def test_the_legal_cards(hearts, holding, options, legal):
    ruling = hearts.json(f"legal --holding '{holding}' {options}")
    assert ruling["legal"] == legal.split()
    assert set(ruling["barred"]) == set(holding.split()) - set(legal.split())


def test_a_ruling_names_its_rule_its_option_and_what_was_assumed(hearts):
    result = hearts("legal 5H --holding 5H,9C")
    assert result.status == 1
    assert "Not the 5♥: hearts have not been broken and you still hold clubs (must_break=false" in result.out
    assert "not the first trick" in result.out and "hearts unbroken" in result.out
    assert "hearts unbroken" not in hearts.ok("legal --holding 5H,9D --trick 2C,3H")


@pytest.mark.parametrize(
    ("line", "complete", "winner", "points"),
    [
        ("5D KD QS AC --leader P2", True, "P3", 13),
        ("5D KD", False, None, 0),
        ("5D JD TC 2H --rules turbo --charged JD", True, "P2", -19),
        ("5D 9D 2D 3D --rules booster-nines", False, None, 0),
        ("5D 9D 2D 3D 4D 6D AD 2H --rules booster-nines", True, "P3", 1),
        ("5D 9D 2D 3D --rules booster-nines --last", True, "P2", 0),
        ("5D 9C 2D 3D --rules booster-nines", True, "P1", 0),
        (f"AS AS QS QS 2S 3H {TWO_DECKS}", True, "P5", 27),
        (f"AS AS QS QS 2D 3H {TWO_DECKS}", True, None, 27),
        (f"AS AS QS QS 2D 3H {TWO_DECKS} --last --leader P3", True, "P3", 27),
        (f"2C 3C 4C 5C 6C 7C {TWO_DECKS} --waiting QS,2H", True, "P6", 14),
    ],
)
def test_who_takes_a_trick(hearts, line, complete, winner, points):
    ruling = hearts.json(f"trick {line}")
    assert (ruling["complete"], ruling["winner"], ruling["points"]) == (complete, winner, points)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("legal --holding 5X", "not a card"),
        ("legal --holding 5H --trick 5H", "both in your hand and on the trick"),
        ("legal --holding 5H --trick 2C,3C,4C,5C", "over"),
        ("legal 6H --holding 5H", "not among"),
        ("legal --holding 2D --players 3", "taken out"),
        ("legal --players 6 --holding 2H,3H,4H,5H,6H,7H,8H,9H,TH", "more than 8"),
        ("trick 2C 3C 4C 5C 6C", "5 cards"),
        ("trick 2C 2C", "twice"),
        ("trick 2C --waiting QS", "two decks"),
    ],
)
def test_bad_input_gets_a_clear_error(hearts, line, said):
    assert said in hearts.refused(line)["message"]


# Each player holds one whole suit, so Ann, who has the clubs, takes every trick.
RUN = " ".join(f"{rank}C {rank}D {rank}H {rank}S" for rank in "23456789TJQKA")


def test_plays_show_a_sun(hearts):
    hearts.game("--rules sun", f"--leader ann --plays '{RUN}'")
    assert hearts.totals == [0, 52, 52, 52]
    assert "Ann shot the sun" in hearts.ok("referee")


def test_plays_show_who_took_no_trick(hearts):
    hearts.game("--set no_tricks=-5 --set moon=off", f"--leader ann --plays '{RUN}'")
    assert hearts.totals == [26, -5, -5, -5]


def test_an_illegal_card_is_refused_and_can_be_scored_as_a_revoke(hearts):
    plays = RUN.replace("AC AD", "AD AC")
    hearts.game()
    error = hearts.refused(f"add --leader ann --plays '{plays}'")
    assert error["kind"] == "illegal" and "--revoke Bob" in error["message"] and "A♣ in trick 13" in error["message"]
    hearts.ok(f"add --leader ann --plays '{plays}' --revoke bob")
    assert hearts.totals == [0, 26, 0, 0]
    assert hearts("referee").status == 1


def test_missing_and_repeated_cards_are_named(hearts):
    message = hearts.refused(f"check --leader P1 --plays '{RUN.replace('9D', '8D')}'")["message"]
    assert "8♦ is played twice" in message and "Never played: 9♦" in message


def test_the_wrong_player_leading_is_a_fault(hearts):
    plays = " ".join(f"{rank}D {rank}C {rank}H {rank}S" for rank in "23456789TJQKA")
    assert (
        "the lead belongs to P2, who held the 2♣" in hearts.refused(f"check --leader P1 --plays '{plays}'")["message"]
    )


def test_entries_must_agree_with_the_plays(hearts):
    assert "The plays give P1 26" in hearts.refused(f"check 13 5 8 0 --leader P1 --plays '{RUN}'")["message"]


def test_cancelled_tricks_wait_and_the_kitty_goes_with_the_first_that_is_won():
    rules = load_rules("cancellation")[0]
    rest = [Card(suit, rank) for suit in "CDHS" for rank in range(2, 15) for _ in range(2)]
    opening = parse_cards("2C 2C 2H 3H 4H 5H  3C 4C 2H 3H 4H 5H")
    for card in (*opening, *parse_cards("QS QS")):
        rest.remove(card)
    hand = play_out(rules, 6, 1, [*opening, *rest])
    assert [(trick.leader, trick.winner) for trick in hand.tricks[:2]] == [(1, None), (1, 2)]
    assert hand.piles[2][:14] == (*opening, *parse_cards("QS QS"))
    assert hand.tricks[-1].winner == hand.tricks[-1].leader and sum(map(len, hand.piles)) == 104


def test_the_kitty_goes_to_the_first_point_or_the_first_trick():
    plays = "2C 3C 4C 5C  6C 7C 8C 2H  9C TC JC QC  KC AC 3H 4H"
    rest = [code for code in codes(Card(suit, rank) for suit in "DHS" for rank in range(2, 15)) if code not in plays]
    cards = parse_cards(" ".join([plays, *rest[:-4]]))
    takers = [
        play_out(load_rules("kitty", [f"kitty_to={to}"])[0], 4, 0, cards).kitty_trick
        for to in ("first_trick", "first_point")
    ]
    assert takers == [0, 1]


def test_a_kitty_exchange_makes_a_ruling_unknowable_rather_than_a_fault(hearts, tmp_path):
    # Ann opens the 3♣ and wins the kitty; the 2♣ that she plays later may have come from it.
    tricks = [f"{rank}C {rank}D {rank}H {rank}S" for rank in "3456789TJQK2"]

    def ruled(options, kitty=""):
        hand = {"leader": "Ann", "plays": " ".join(tricks), "kitty": kitty}
        (tmp_path / "game.toml").write_text(tomli_w.dumps({"format": 1, "players": NAMES[:4], "hand": [hand]}))
        hand = hearts.json(f"referee game.toml --rules kitty {options}")["hands"][0]
        return len(hand["faults"]), len(hand["doubts"])

    assert ruled("") == (1, 0)
    assert ruled("--set kitty_exchange=true") == (0, 1)
    assert ruled("--set kitty_exchange=true", "2C AD AH AS") == (0, 0)
    assert ruled("--set kitty_exchange=true", "KC AD AH AS") == (1, 0)


def test_referee_takes_each_hand_on_its_own_after_the_game_has_ended(hearts, tmp_path):
    rules = load_rules("standard")[0]
    games = [random_play(rules, 4, random.Random(seed)) for seed in range(30)]
    hands = "".join(f'[[hand]]\nleader = "{NAMES[leader]}"\nplays = "{plays}"\n' for leader, plays, _ in games)
    (tmp_path / "game.toml").write_text(f'format = 1\nplayers = ["Ann", "Bob", "Cat", "Dan"]\n{hands}')
    assert "30 hands replayed: no illegal card" in hearts.ok("referee game.toml")


def test_a_leader_who_is_not_on_the_dealers_left_is_pointed_out(hearts):
    assert "the lead was Bob's" in hearts.game("--rules original", f"--leader ann --plays '{RUN}'")


def test_a_suit_that_powershell_dropped_is_explained(hearts):
    assert "in quotes" in hearts.refused("legal --players 4 --holding 5D,KC --trick 2,10,3C")["message"]
