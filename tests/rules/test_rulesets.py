import pytest

from hearts_cli.rules.deal import deal, hand_total, moon_value
from hearts_cli.rules.passing import cycle
from hearts_cli.rules.record import OPTIONS, STANDARD, as_settings, as_table, differences, layered, with_settings
from hearts_cli.rules.rulesets import load_rules
from hearts_cli.rules.sheet import rules_page
from hearts_cli.rules.table import usual_size
from hearts_cli.rules.wording import sentence
from tests.table import NAMES, RULESETS


@pytest.mark.parametrize(
    ("name", "total", "moon"),
    [
        ("standard", 26, 26),
        ("omnibus", 16, 26),
        ("omnibus-ten", 16, 26),
        ("spot", 129, 129),
        ("black-maria", 43, 43),
        ("black-maria-simple", 26, 26),
        ("black-maria-spot", 124, 124),
        ("cancellation", 52, 52),
        ("nasty", 67, 77),
    ],
)
def test_a_hand_and_a_moon_are_worth_what_the_rulebook_says(name, total, moon):
    rules = load_rules(name)[0]
    assert (hand_total(rules, usual_size(rules)), moon_value(rules, usual_size(rules))) == (total, moon)


@pytest.mark.parametrize(
    ("name", "deals"),
    [
        ("standard", {3: (17, 0), 4: (13, 0), 5: (10, 0), 6: (8, 0)}),
        ("kitty", {3: (17, 1), 4: (12, 4), 5: (10, 2), 6: (8, 4)}),
        ("cancellation", {6: (17, 2), 7: (14, 6), 8: (13, 0), 9: (11, 5), 10: (10, 4)}),
    ],
)
def test_the_deal_and_the_kitty_at_each_table(name, deals):
    assert {size: deal(RULESETS[name], size)[2:] for size in deals} == deals


def test_the_automatic_cycle_widens_and_then_holds():
    assert [" ".join(cycle(STANDARD, size)) for size in (3, 4, 5, 6)] == [
        "left right hold",
        "left right across hold",
        "left right left2 right2 hold",
        "left right left2 right2 across hold",
    ]


@pytest.mark.parametrize("name", RULESETS)
def test_rules_survive_being_written_whole_as_differences_and_as_settings(name):
    rules = with_settings(RULESETS[name], ["values.QS=0", "reset.50=0", "remove.5=none"])
    assert layered(STANDARD, as_table(rules)) == rules
    assert layered(STANDARD, differences(rules)) == rules
    assert with_settings(STANDARD, as_settings(as_table(rules))) == rules
    assert all(sentence(option, rules, usual_size(rules)) for option in OPTIONS)


def test_rulesets_layer_left_to_right_and_tables_merge_key_by_key():
    rules, label = load_rules("Omnibus, nasty,reset-50", ["values.jd=-5", "reset.100=none", "reset.50=0"])
    assert (rules.values["JD"], rules.values["QS"], rules.reset) == (-5, 26, {50: 0})
    assert label == "omnibus,dirty-nasty-filthy,reset-50"


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--rules omnibuss", "Did you mean omnibus?"),
        ("--set queen_break=true", "Did you mean queen_breaks?"),
        ("--set moon=substract", "Did you mean subtract?"),
        ("--set values.JX=-10", "Did you mean JS?"),
        ("--set values.heart=2", "Did you mean hearts?"),
        ("--set target", "needs a value"),
        ("--set target=0", "from 1 to"),
        ("--set values=3", "values.JD=-10"),
        ("Eve --set pass_cycle=left,across", "Nobody sits across"),
        ("Eve --rules partnership", "cannot play in teams"),
        ("Eve --set remove.5=2C", "do not divide"),
        ("Eve Fay Gus", "cancellation"),
        ("Eve Fay --rules cancellation,booster-nines", "two decks"),
        ("Eve Fay --rules cancellation,turbo", "two decks"),
        ("--set pass_count=14", "cannot pass 14"),
        ("--set pass_cycle=left4", "all the way round"),
        ("--set values.hearts=0 --set values.QS=0", "No card"),
        ("ANN", "Two players"),
        ("12", "number"),
        ("a=b", "="),
        ("--totals 1,2,3", "one each"),
    ],
)
def test_new_refuses_what_cannot_be_played_and_says_why(hearts, options, said):
    assert said in hearts.refused(f"new Ann Bob Cat Dan {options}")["message"]
    assert hearts.json("games")["games"] == []


def test_new_says_when_an_option_can_have_no_effect(hearts):
    assert "kitty_exchange has no effect without a kitty" in hearts.game("--set kitty_exchange=true")


def test_new_says_how_to_set_up_and_lists_the_house_rules(hearts):
    said = hearts.ok(f"new {' '.join(NAMES[:5])} --rules omnibus --set queen_breaks=true")
    assert all(
        part in said
        for part in ("without the 2♣ and 2♦", "10 cards each", "two seats to the left", "J♦ -10", "Q♠ breaks")
    )


def test_saved_rules_come_back_by_name_and_win_over_a_bundled_ruleset(hearts):
    hearts.game("--rules omnibus,reset-50 --set values.QS=0 --set pass_cycle=left,scatter")
    tonight = hearts.json("rules show")["rules"]
    path = hearts.json("rules save spot")["path"]
    assert hearts.json("rules show spot")["rules"] == hearts.json("rules show", path)["rules"] == tonight
    assert "--overwrite" in hearts.refused("rules save spot")["message"]
    assert "cannot name" in hearts.refused("rules save ../spot")["message"]


def test_a_game_keeps_its_rules_when_the_ruleset_file_changes(hearts, tmp_path):
    (tmp_path / "ours.toml").write_text("[rules]\nvalues = { QS = 20 }")
    hearts.game("--rules ours.toml", "20 13 0 0")
    (tmp_path / "ours.toml").unlink()
    assert hearts.totals == [20, 13, 0, 0]


def test_a_broken_ruleset_names_its_file_and_leaves_the_others_usable(hearts, home):
    (home / "rulesets").mkdir(parents=True)
    (home / "rulesets/ours.toml").write_text("[rules]\ntarget = 50\nmoon = add\n")
    message = hearts.refused("rules show ours")["message"]
    assert "ours.toml" in message and "line 3" in message
    assert len(hearts.json("rules list")["rulesets"]) == len(RULESETS) == 19
    assert hearts.json("rules show nasty")["rules"]["target"] == 300


def test_diff_shows_only_what_differs(hearts):
    assert hearts.json("rules diff standard windows")["differences"] == {"first_trick": ["open", "no_penalty"]}
    assert "values.JD=-10" in hearts.ok("rules diff omnibus omnibus-ten")


def test_the_rules_page_speaks_of_this_table_only():
    standard, cancellation = (
        " ".join(map(" ".join, rules_page(RULESETS[name], 6).values())) for name in ("standard", "cancellation")
    )
    assert "kitty" not in standard and "cancel" not in standard and "Pass 3 cards" in standard
    assert "kitty" in cancellation and "cancel" in cancellation and "Pass 3 cards" not in cancellation
