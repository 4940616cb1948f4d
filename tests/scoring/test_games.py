def upcoming(hearts, number=""):
    dealt = hearts.json(f"pass {number}")
    return dealt["hand"], dealt["dealer"], dealt["pass"]


def test_the_deal_moves_left_and_the_pass_goes_round(hearts):
    hearts.game("--dealer cat", "13 5 8 0")
    assert [upcoming(hearts, n) for n in (1, "", 4, 5)] == [
        (1, "Cat", "left"),
        (2, "Dan", "right"),
        (4, "Bob", "hold"),
        (5, "Cat", "left"),
    ]
    assert hearts.json("pass")["to"] == {"Ann": ["Dan"], "Bob": ["Ann"], "Cat": ["Bob"], "Dan": ["Cat"]}
    assert hearts.json("pass 4")["to"] == {}
    assert hearts.json("pass --players 3 --set pass_cycle=scatter")["to"]["P2"] == ["P3", "P1"]


def test_a_pass_made_the_wrong_way_stands_and_the_cycle_does_not_shift(hearts):
    hearts.game("", "13 5 8 0 --pass across")
    assert (upcoming(hearts, 1)[2], upcoming(hearts)[2]) == ("across", "right")


def test_a_called_pass_is_any_split_of_three_but_never_a_hold(hearts):
    hearts.game("--rules nasty", "ann=QS+QD bob=rest --pass 'two left, one right'")
    assert hearts.json("pass 1")["to"]["Ann"] == ["Bob", "Dan"]
    assert "3 cards" in hearts.refused("add ann=QS bob=rest --pass '2 left 2 right'")["message"]
    assert "cannot be called" in hearts.refused("add ann=QS bob=rest --pass hold")["message"]


def test_next_restarts_the_deal_and_the_cycle_from_here(hearts):
    hearts.game("", "13 5 8 0")
    hearts.ok("next --dealer dan --pass hold", "add 13 5 8 0")
    assert upcoming(hearts) == (3, "Ann", "left")
    assert "not in this game's cycle" in hearts.refused("next --pass scatter")["message"]


def test_a_game_carried_on_from_paper_keeps_counting(hearts):
    hearts.game("--totals 50,30,20,30 --played 5", "13 5 8 0")
    assert upcoming(hearts) == (7, "Cat", "across")
    hearts.ok("edit 6 0 5 8 13")
    assert hearts.totals == [50, 35, 28, 43]
    assert "on paper" in hearts.refused("edit 2 13 5 8 0")["message"]


def test_a_finished_game_announces_its_winner_and_refuses_more_hands(hearts):
    assert "Dan wins with 0" in hearts.game("--set target=10", "13 5 8 0")
    assert hearts.refused("add 13 5 8 0")["kind"] == "game_over"
    assert hearts.json("status")["next"] is None


def test_exceed_plays_on_at_exactly_the_target(hearts):
    hearts.game("--set end=exceed --totals 87,1,2,3", "13 5 8 0")
    assert not hearts.json("status")["over"]


def test_a_fixed_number_of_hands_ignores_the_totals(hearts):
    hearts.game("--set hands=2 --totals 200,0,0,0", "13 5 8 0")
    assert hearts.json("add 13 5 8 0")["winners"] == ["Dan"]


def test_once_extra_hands_have_begun_the_first_sole_leader_wins_even_below_the_target(hearts):
    assert "tied for lowest" in hearts.game("--set moon=subtract --totals 91,35,35,73", "13 5 5 3")
    assert not hearts.json("add ann=moon")["over"]
    assert hearts.json("add 13 5 8 0")["winners"] == ["Bob"]


def test_a_total_resets_once_and_only_if_it_moved(hearts):
    hearts.game("--set reset.100=50 --set reset.50=0 --totals 87,50,0,0", "13 0 13 0")
    assert hearts.totals == [50, 50, 13, 0]


def test_an_adjustment_triggers_no_reset_but_can_end_or_reopen_the_game(hearts):
    hearts.game("--rules reset-50 --totals 95,1,2,3")
    assert hearts.json("adjust ann 5")["winners"] == ["Bob"]
    assert "no longer over" in hearts.ok("adjust ann -1")


def test_an_edit_that_ends_the_game_earlier_keeps_the_later_hands_unscored(hearts):
    hearts.game("--totals 80,0,1,2", "13 5 8 0", "0 13 13 0", "0 13 13 0")
    assert "Hands 2 to 3 are kept but unscored" in hearts.ok("edit 1 20 1 5 0")
    assert hearts.totals == [100, 1, 6, 2]
    hearts.ok("edit 1 13 5 8 0")
    assert hearts.json("status")["hand_count"] == 3


def test_an_edit_reports_a_lost_reset_and_keeps_what_it_is_not_given(hearts):
    hearts.game(
        "--rules reset-50 --set moon=choose --totals 87,0,0,0", "13 5 8 0 --note first", "bob=moon --moon subtract"
    )
    assert "Ann no longer resets" in hearts.ok("edit 1 12 14 0 0")
    assert hearts.json("explain 1")["note"] == "first"
    assert hearts.json("edit 2 bob=QS+13hearts")["scores"]["Bob"] == -26
    assert hearts.refused("edit 2 cat=moon")["kind"] == "ambiguous"
    assert hearts.json("edit 2 0 13 13 0")["moon"] is None


def test_the_shooter_is_shown_both_outcomes_and_who_would_win(hearts):
    hearts.game("--set moon=choose --totals 90,95,63,70")
    message = hearts.refused("add ann=moon")["message"]
    assert "Bob 121, Cat 89, Dan 96; Cat would win" in message and "Ann 64" in message


def test_a_paid_moon_must_be_the_one_that_add_unless_lose_gives(hearts):
    hearts.game("--set moon=add_unless_lose --totals 90,95,63,70")
    assert "must subtract" in hearts.refused("add 0 26 26 26")["message"]
    assert hearts.json("add -26 0 0 0")["totals"]["Ann"] == 64


def test_a_latecomer_sits_down_and_someone_goes_home(hearts):
    hearts.game("", "13 5 8 0")
    assert "without the 2♣ and 2♦" in hearts.ok("join Eve --after ann --score average")
    assert hearts.json("status")["totals"] == {"Ann": 13, "Eve": 7, "Bob": 5, "Cat": 8, "Dan": 0}
    assert upcoming(hearts) == (2, "Bob", "right")
    hearts.ok("add 0 13 0 0 13", "leave cat", "join Fay --for dan", "rename eve Eva", "delete 1")
    assert hearts.json("status")["totals"] == {"Ann": 0, "Eva": 13, "Bob": 0, "Fay": 13}
    assert upcoming(hearts)[:2] == (2, "Eva")


def test_the_table_cannot_change_to_one_the_rules_do_not_allow(hearts):
    hearts.game("--rules partnership", "20 6")
    assert "--for" in hearts.refused("leave ann")["message"]
    hearts.ok("join Eve --for ann", "rename cat Cath")
    assert hearts.json("status")["totals"] == {"Eve & Cath": 20, "Bob & Dan": 6}


def test_at_bedtime_the_leaders_win(hearts):
    hearts.game("", "13 13 0 0")
    assert hearts.json("finish")["winners"] == ["Cat", "Dan"]


def test_individual_partners_are_summed(hearts):
    hearts.game("--rules partnership-individual", "13 5 8 0")
    assert hearts.json("status")["teams"] == {"Ann & Cat": 21, "Bob & Dan": 5}


def test_charges_wait_for_the_hand_and_are_used_once(hearts):
    hearts.game("--rules turbo")
    hearts.ok("charge QS", "charge ah")
    assert hearts.json("trick 2S QS 3H 4S")["points"] == 28
    assert "QS" in hearts.json("legal --holding QS,2S --trick 3S")["barred"]
    assert "Charged: Q♠ A♥" in hearts.ok("add ann=QS+TC bob=rest")
    assert "Nothing charged" in hearts.ok("add ann=QS+TC bob=rest")
    assert hearts.totals == [52 + 26, 16 + 3, 0, 0]


def test_rules_set_scores_the_game_again_or_names_the_hands_in_the_way(hearts):
    hearts.game("", "13 5 8 0", "0 26 26 26")
    assert "1 hand re-scored" in hearts.ok("rules set moon=subtract")
    assert hearts.totals == [-13, 5, 8, 0]
    assert "Hand 1" in hearts.refused("rules set values.JD=-10")["message"]
    assert "hand 2" in hearts.refused("rules set moon=choose")["message"]
    hearts.ok("rules set moon=choose --moon subtract", "rules set moon=off")
    assert hearts.totals == [39, 5, 8, 0]


def test_set_on_a_reading_command_changes_nothing(hearts):
    hearts.game("", "13 5 8 0")
    assert hearts.json("check --set moon=subtract ann=moon")["totals"]["Ann"] == -13
    assert hearts.json("check --rules standard 13 5 8 0")["totals"]["P1"] == 13
    assert hearts.totals == [13, 5, 8, 0]


def test_explain_shows_the_arithmetic(hearts):
    hearts.game("--rules turbo --set target=500", "ann=QS+TC+3hearts bob=rest --charged QS")
    assert "Ann: (Q♠ 26 + hearts 3) × 2 for the 10♣ = 58" in hearts.ok("explain")


def test_again_keeps_the_table_and_the_rules(hearts):
    hearts.game("--set target=60")
    hearts.ok("join Eve", "new --again")
    assert len(hearts.totals) == 5 and hearts.json("rules show")["rules"]["target"] == 60


def test_a_latecomer_cannot_win_a_tied_game_by_sitting_down(hearts):
    hearts.game("--totals 90,10,10,50", "13 0 0 13")
    assert "end the game" in hearts.refused("join Eve --score 0")["message"]
    assert not hearts.json("join Eve")["over"]


def test_rules_can_be_changed_and_changed_back_without_losing_who_took_what(hearts):
    hearts.game("--rules omnibus", "26 -10 0 0", "3 0 13 0")
    hearts.ok("next --pass hold --dealer dan", "rules set moon_needs_bonus=true pass_cycle=left,right")
    assert hearts.totals == [29, -10, 13, 0] and upcoming(hearts)[1] == "Dan"
    hearts.game("", "13 0 13 0")
    assert "Totals: Ann & Cat 0, Bob & Dan 26" in hearts.ok("rules set teams=pooled")
    hearts.ok("rules set target=200", "rules set teams=none")
    assert hearts.totals == [13, 0, 13, 0]


def test_rules_must_fit_every_table_that_the_game_has_had(hearts):
    hearts.ok("new Ann, Mary Jo, Cat, Dan, Eve", "leave eve")
    assert hearts.json("status")["players"] == ["Ann", "Mary Jo", "Cat", "Dan"]
    assert "as it began" in hearts.refused("rules set pass_cycle=across")["message"]
    hearts.ok("undo", "add 13 5 8 0 0", "leave eve", "rules set pass_cycle=across")
    assert hearts.json("pass")["pass"] == "across"
    assert "across" in hearts.refused("rules set pass_cycle=across --from 1")["message"]
