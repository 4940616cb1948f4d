import pytest

TABLE = "check --players Ann,Bob,Cat,Dan"


@pytest.mark.parametrize(
    ("entry", "scores"),
    [
        ("'13 5 8 0'", [13, 5, 8, 0]),
        ("13,5,8,0", [13, 5, 8, 0]),
        ("13, 5, 8, 0", [13, 5, 8, 0]),
        ("ann = 13 bob= 13", [13, 13, 0, 0]),
        ("'ann=SQ 2h 9♥' 'bob=11 hearts'", [15, 11, 0, 0]),
        ("QS 5hearts 8 0", [13, 5, 8, 0]),
        ("ann=QS+H3 bob=rest", [14, 12, 0, 0]),
        ("ann=QS+3h bob=12", [14, 12, 0, 0]),
        ("ann=QS+12h bob=1h", [25, 1, 0, 0]),
        ("--set moon=subtract −26 0 0 0", [-26, 0, 0, 0]),
        ("--set moon=choose 0 26 26 26", [0, 26, 26, 26]),
        ("--set moon=choose -26 0 0 0", [-26, 0, 0, 0]),
        ("--set moon_value=50 ann=moon", [0, 50, 50, 50]),
        ("--set no_tricks=-5 ann=20 bob=6 cat=notricks", [20, 6, -5, 0]),
        ("--set no_tricks=-5 20 6 -5 0", [20, 6, -5, 0]),
        ("--set no_tricks=-5 ann=moon cat=notricks", [0, 26, 26, 26]),
        ("--rules sun 0 52 52 52", [0, 52, 52, 52]),
        ("ann=sun", [0, 26, 26, 26]),
        ("--rules omnibus 0 16 26 26", [0, 16, 26, 26]),
        ("--rules omnibus ann=moon bob=0 cat=0 dan=0", [-10, 26, 26, 26]),
        ("--rules omnibus --set moon_needs_bonus=true 26 -10 0 0", [26, -10, 0, 0]),
        ("--rules omnibus --set moon_needs_bonus=true ann=moon", [-10, 26, 26, 26]),
        ("--rules turbo --charged AH ann=QS+3 bob=JD+10hearts cat=TC", [19, 10, 0, 0]),
        ("--rules turbo --set moon=add ann=moon+TC bob=JD", [0, 42, 52, 52]),
        ("--rules turbo --charged QS,JD --revoke bob", [0, 39, 0, 0]),
        ("--rules nasty ann=moon", [0, 0, 0, 0]),
        ("--rules partnership 'ann & cat=20' d=6", [20, 6]),
        ("--rules partnership --moon add 0 26", [26, 0]),
        ("--rules turbo,partnership ann=QS cat=TC bob=JD dan=13hearts", [26, 3]),
        ("--rules partnership-individual --set moon_hits_partner=false ann=moon", [0, 26, 0, 26]),
        ("--rules omnibus --set moon_needs_bonus=true ann=moon bob=JD", [26, -10, 0, 0]),
        ("--rules partnership,sun --moon add ann=notricks bob=moon", [26, 0]),
        ("--rules partnership --set no_tricks=-5 --set moon=off ann=notricks bob=26", [0, 26]),
        ("--rules partnership --set no_tricks=-5 --set moon=off notricks 26", [-5, 26]),
        ("--force 7 7 6 6", [7, 7, 6, 6]),
    ],
)
def test_an_entry_scores(hearts, entry, scores):
    assert list(hearts.json(f"{TABLE} {entry}")["scores"].values()) == scores


@pytest.mark.parametrize(
    ("entry", "kind", "said"),
    [
        ("13 5 4 3", "impossible", "adds up to 25, but a hand is worth 26: 1 too few"),
        ("20 9 0 rest", "impossible", "3 too many"),
        ("7 7 6 6", "impossible", "someone took the Q♠, so one player must have at least 13"),
        ("7 7 6 rest", "impossible", "at least 13"),
        ("ann=QS+3hearts bob=QS+10hearts", "impossible", "Q♠ is taken twice (Ann and Bob)"),
        ("ann=3hearts bob=10hearts", "impossible", "Nobody has the Q♠"),
        ("ann=QS+3hearts bob=8hearts", "impossible", "2 hearts"),
        ("ann=QS+9hearts bob=9hearts", "impossible", "5 too many"),
        ("ann=moon bob=1", "impossible", "nobody else"),
        ("ann=moon bob=moon", "impossible", "cannot each shoot"),
        ("-26 0 0 0", "impossible", "moon=add"),
        ("--set moon=off 0 26 26 26", "impossible", "52 too many"),
        ("--set moon=choose --moon add -26 0 0 0", "impossible", "--moon says add"),
        ("--set moon=choose --moon add 13 5 8 0", "impossible", "no moon"),
        ("--set no_tricks=-5 3 17 -5 5", "impossible", "1 too few"),
        ("--rules spot 128 1 0 0", "impossible", "Bob's 1"),
        ("--rules partnership 7 7 6 6", "impossible", "at least 13"),
        ("--rules turbo ann=QS+3 bob=JD+10hearts", "impossible", "10♣"),
        ("--charged QS 13 5 8 0", "impossible", "turbo"),
        ("--rules turbo --charged KS 13 3 0 0", "impossible", "K♠ cannot be charged"),
        ("--moon add ann=moon", "refused", "no choice"),
        ("--rules spot ann=5hearts bob=rest", "unreadable", "their own values"),
        ("--rules sun ann=sun bob=2C", "impossible", "every trick"),
        ("--revoke ann 99 0 0 0", "impossible", "needs no entries"),
        ("--revoke ann --leader bob --plays '2C 2C'", "impossible", "played twice"),
        ("--leader bob 13 5 8 0", "unreadable", "go with the plays"),
        ("--rules turbo ann=moon", "ambiguous", "only the first few"),
        ("13 5 8", "unreadable", "3 entries"),
        ("13 bob=5 8 0", "unreadable", "all in seat order or all by name"),
        ("ann=13 a=13", "unreadable", "two entries"),
        ("ann=rest bob=rest", "unreadable", "Only one"),
        ("ann=QX bob=rest", "unreadable", "Did you mean QS?"),
        ("ann=mon", "unreadable", "Did you mean moon?"),
        ("13.0 5 8 0", "unreadable", "13.0"),
        ("--force ann=QS bob=13", "unreadable", "number"),
        ("--force 9999999 0 0 0", "limit", "1,000,000"),
        ("--rules turbo ann=moon bob=JD", "ambiguous", "Ann=moon+TC"),
        ("--rules omnibus 16 0 0 0", "ambiguous", "Ann=QS+3hearts"),
    ],
)
def test_a_refusal_says_what_is_off(hearts, entry, kind, said):
    error = hearts.refused(f"{TABLE} {entry}")
    assert error["kind"] == kind and said in error["message"]


def test_a_removed_card_cannot_be_taken(hearts):
    assert "taken out" in hearts.refused("check --players 3 P1=QS+2D P2=rest")["message"]


def test_only_what_is_certain_is_claimed(hearts):
    assert [hearts.json(f"{TABLE} {entry}")["queens"] for entry in ("13 13 0 0", "14 12 0 0")] == [[], ["Ann"]]
    assert hearts.json(f"{TABLE} --rules partnership --moon add 13 0 13 0")["queens"] == ["Ann & Cat"]


@pytest.mark.parametrize(
    ("rules", "entry", "stored"),
    [
        ("standard", "15 4 0 rest", "{ Ann = 15, Bob = 4, Cat = 0, Dan = 7 }"),
        ("standard", "0 26 26 26", '{ Ann = "moon" }'),
        ("standard", "ann=qs+3h b=10", '{ Ann = "QS+3hearts", Bob = 10 }'),
        ("standard", "ann=qs+3h b=12", '{ Ann = "QS+H3", Bob = 12 }'),
        ("nasty", "bob=moon", '{ Bob = "moon" }'),
        ("standard", "ann=moon bob=JD cat=notricks", '{ Ann = "moon", Bob = "JD", Cat = "notricks" }'),
        ("partnership", "13 0 13 0 --moon add", "{ Ann = 13, Bob = 0, Cat = 13, Dan = 0 }"),
        ("omnibus", "26 -10 0 0", '{ Ann = "moon", Bob = "JD" }'),
    ],
)
def test_the_file_holds_the_reading_that_was_settled_on(hearts, rules, entry, stored):
    hearts.game(f"--rules {rules}", entry)
    assert f"took = {stored}" in hearts.file.read_text()


def test_names_with_spaces_and_accents_are_found_in_any_case(hearts):
    hearts.ok("""new "Mary Jo" Mary "O'Neil" Zoë""", """add mary jo=13 MARY=5 "o'=4" ZOË=4""")
    assert hearts.totals == [13, 5, 4, 4]
    assert "Mary Jo or Mary" in hearts.refused("add ma=26")["message"]
