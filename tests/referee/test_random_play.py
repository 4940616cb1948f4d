import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hearts_cli.cards import codes, parse_cards
from hearts_cli.referee.plays import play_out
from hearts_cli.rules.rulesets import load_rules
from tests.table import NAMES, TABLES, random_play

MIXTURES = [("turbo,booster-nines", (), 5), ("kitty,booster-nines,sun", ("forced_queen=true", "lead=any_club"), 3)]
MIXTURES += [("cancellation", ("forced_queen=true", "must_break=true", "lead=lowest_club"), 9)]


@pytest.mark.parametrize(("names", "options", "size"), [*((name, (), size) for name, size in TABLES), *MIXTURES])
@settings(max_examples=5)
@given(random=st.randoms(use_true_random=True))
def test_legal_play_ends_in_a_hand_that_check_accepts_and_a_planted_revoke_is_caught(
    hearts, tmp_path, names, options, size, random
):
    rules = load_rules(names, options)[0]
    charged = [card for card in rules.chargeable if random.random() < 0.5]
    fair, cheated = (random_play(rules, size, random, charged=charged, revoke=revoke) for revoke in (False, True))
    hands = [
        f'[[hand]]\nleader = "{NAMES[leader]}"\nplays = "{plays}"\ncharged = {codes(charged)}'
        for leader, plays, _ in (fair, cheated)
    ]
    (tmp_path / "game.toml").write_text("\n".join([f"format = 1\nplayers = {json.dumps(NAMES[:size])}", *hands]))
    setting = ["--rules", names, *(f"--set={option}" for option in options)]

    first, second = hearts.json("referee game.toml", *setting)["hands"]

    assert first["faults"] == []
    piles = play_out(rules, size, fair[0], parse_cards(fair[1])).piles
    entries = ["+".join(card.code[::-1] for card in pile) or "notricks" for pile in piles]
    choice = ["--moon", "add"] * first["undecided"]
    table = ["--players", ",".join(NAMES[:size]), "--charged", " ".join(codes(charged))]
    assert hearts.json("check", *setting, *table, *choice, *entries)["scores"] == first["scores"]
    assert [{key: fault[key] for key in ("trick", "player", "card")} for fault in second["faults"]] == [
        cheated[2]
    ] * bool(cheated[2])
    assert all("revoke" in fault["reason"] and "shows it" in fault["reason"] for fault in second["faults"])
