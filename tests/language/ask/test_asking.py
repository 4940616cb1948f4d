import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hearts_cli.errors import MAX_TEXT
from hearts_cli.language.answer import MAX_ANSWER
from hearts_cli.language.lexicon import lexicon
from hearts_cli.language.rulebook.classifier import Belief
from hearts_cli.language.rulebook.scene import scene_of
from hearts_cli.language.spelling import data, expanded
from tests.language.ask.accuracy import asked, setting_for

BELIEFS = "hearts_cli.language.rulebook.decision.beliefs"


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("can I pass the queen", "yes"),
        ("do I have to pass the queen", "no"),
        ("is it illegal to pass the queen", "no"),
        ("can't I pass the queen", "yes"),
        ("I can pass the queen, right?", "yes"),
        ("I can't pass the queen, right?", "no"),
        ("can I follow suit", "yes"),
        ("must I follow suit", "yes"),
        ("don't I have to follow suit", "yes"),
        ("can I lead a heart before they are broken", "no"),
        ("is it against the rules to lead a heart before they are broken", "yes"),
        ("you can't lead hearts until they are broken, right?", "yes"),
        ("only hearts and the queen left, must I lead the queen", "yes"),
        ("only hearts and the queen left, can I lead a heart", "no"),
    ],
)
def test_the_verdict_fits_the_sense_of_the_question(question, verdict):
    said = asked(question)
    assert said.verdict == verdict and said.text.startswith(f"{verdict.capitalize()}. ")


def test_a_question_that_turns_on_something_unsaid_gets_the_rule_and_no_verdict():
    said = asked("can I lead a heart")
    assert said.answered and said.verdict is None and "broken" in said.text


@pytest.mark.parametrize(
    ("question", "args", "opening"),
    [
        (
            "spades led, I have the QS, the 4S and the 9H, what can I play",
            "",
            "Of those, you may play the Q♠ or the 4♠.",
        ),
        (
            "5 of clubs led, then 9 of clubs, king of hearts, jack of clubs, who wins",
            "",
            "With clubs led, the J♣ takes it",
        ),
        (
            "I am on 87 and took the queen, what is my total",
            "--rules reset-50",
            "You: 87 + 13 = 100, which falls to 50",
        ),
        ("how much are the 3H, 8H and KH", "--rules spot", "Taking the 3♥, the 8♥ and the K♥ scores 24."),
        ("the totals are 102 45 61 68, who wins", "", "On those totals the game is over, and 45 wins."),
        ("which version has teams", "", "The nearest: partnership"),
        ("is it illegal to pass the queen", "", "No. Any card may be passed."),
        ("can I swap cards with the kitty", "--rules kitty", "No. The kitty"),
    ],
)
def test_what_a_question_lists_is_worked_out_first(question, args, opening):
    assert asked(question, args).text.startswith(opening)


def test_next_is_answered_for_both_hands_that_it_may_mean():
    text = asked("who deals next", "GAME").text
    assert "Bob deals hand 2" in text and "Cat deals hand 3" in text


def test_the_classifier_cannot_overrule_the_judge(monkeypatch):
    monkeypatch.setattr(BELIEFS, lambda _: [Belief("checking_a_hand.yes", 1, 0, 0)])
    assert asked("is 10 10 3 3 right").verdict == "no"
    assert asked("is 10 10 3 3 copacetic").verdict is None


@pytest.mark.parametrize("rules", ["turbo", "spot,kitty", "nasty", "reset-50,sun"])
def test_the_game_and_the_rules_can_both_be_asked_about_in_any_variant(hearts, rules):
    hearts.game(f"--rules {rules}")
    wanted = {"what is the score": "score", "whose deal is it": "deal", "who takes the trick": "winning_a_trick"}
    assert {question: hearts.json("ask", question)["topics"][0] for question in wanted} == wanted


def test_a_choice_between_two_things_gets_no_yes_or_no():
    said = asked("is the pass left or right", "GAME")
    assert said.verdict is None and "right" in said.text


def test_a_yes_or_no_that_is_not_understood_is_not_guessed(hearts, monkeypatch):
    torn = [Belief("kitty.yes", 0.5, 0, 0), Belief("kitty.no", 0.5, 0, 0)]
    monkeypatch.setattr(BELIEFS, lambda _: torn)
    result = hearts("ask can I hide the kitty up my sleeve --rules kitty")
    assert result.status == 1 and result.out.startswith("I am not sure")


def test_a_vague_question_is_offered_the_nearest_topics(hearts):
    said = hearts.json("ask spades and the deal")
    assert not said["answered"] and said["verdict"] is None and 2 <= said["answer"].count("hearts ask ") <= 3


@pytest.mark.parametrize(
    "question", ["what should I pass", "who invented hearts", "what beats a flush", "good morning"]
)
def test_strategy_trivia_and_other_games_are_declined(hearts, question):
    assert hearts("ask", question).status == 1


def test_text_speak_and_dropped_words_are_understood():
    assert "26 in a hand" in asked("ttl pts per hnd").text
    assert "17" in asked("hw many crds each 3p").text
    assert [asked(question).verdict for question in ("qs still 13", "qc 13?", "2 ppl ok", "queen value")] == [
        "yes",
        "no",
        "no",
        None,
    ]


def test_figures_go_to_the_names_beside_them():
    assert "Ann 0, Bob 13, Cat 13, Dan 0" in asked("is cat 13 bob 13 dan 0 ann 0 right", "GAME").text
    assert "Dan 5" in asked("ann 4 bob 2 cat 15 so what has dan got", "GAME").text


def test_slips_are_mended_but_english_words_are_left_alone():
    assert "13" in asked("how many pionts is the qeuen").text
    assert not asked("what is a moor").answered


@pytest.mark.parametrize(
    ("question", "setting", "verdict"),
    [
        ("we play to 50 and I am on 52, is it over", "target=50", "yes"),
        ("we play to 30, is 39 out?", "target=30", "yes"),
        ("we play to 150 and I am on 120, is it over", "target=150", "no"),
        ("we play no points on the first trick, can I dump the queen on it", "first_trick=no_penalty", "no"),
        ("we play the queen breaks hearts, she just fell, can I lead a heart", "queen_breaks=true", "yes"),
        ("we play hearts can be led any time, can I lead a heart", "must_break=false", "yes"),
        ("we play forced queen, can I keep the queen when void", "forced_queen=true", "no"),
        ("if we play the jack of diamonds is minus 10, does it take points off", "values.JD=-10", "yes"),
        ("we play the sun, is every trick worth 52", "sun=true", "yes"),
        ("we play a moon subtracts, do the others get 26", "moon=subtract", "no"),
    ],
)
def test_a_question_may_state_a_house_rule(question, setting, verdict):
    said = asked(question, "GAME")
    assert said.text.startswith(f"{verdict.capitalize()}. With {setting}: ")
    assert f"hearts rules set {setting}" in said.text


def test_is_it_over_with_no_total_to_go_on_is_not_answered_yes():
    assert asked("we play to 8 hands, is it over").verdict != "yes"
    assert asked("is it over", "GAME").verdict == "no"


def test_a_house_rule_that_is_asked_about_is_not_taken_as_given():
    assert asked("we play to 50, is that the rule here").verdict == "no"
    assert asked("we play to 50, right?").verdict == "no"


def test_a_house_rule_that_is_not_understood_gets_no_verdict():
    said = asked("we play the topsy turvy way, can I pass the queen")
    assert not said.answered and said.verdict is None and "topsy turvy" in said.text


def test_a_scene_that_changes_the_answer_is_not_ignored():
    assert asked("he revoked and gets all 26, does that count as a moon").verdict == "no"
    assert asked("he revoked, is the jack still minus ten", "--rules omnibus").verdict == "no"


def test_a_question_may_name_its_own_rules_and_table(hearts):
    hearts.game()
    assert hearts.ok("ask what is the queen worth in spot hearts").startswith("In spot: The Q♠ is worth 25")
    assert hearts.ok("ask how many cards each with five of us").startswith("With 5 players: ")
    assert "In cancellation, with 8 players" in hearts.ok("ask how many cards each with eight of us")


@pytest.mark.parametrize(
    ("question", "one", "other"),
    [
        ("what is the difference between omnibus and spot", "In omnibus: Points", "In spot: Points"),
        ("omnibus vs spot", "In omnibus: Points", "In spot: Points"),
        ("compare turbo and nasty", "In turbo: Points", "In dirty-nasty-filthy: "),
        ("difference between kitty and turbo", "In kitty: ", "In turbo: "),
        ("is the queen worth more in spot or in omnibus", "In spot: The Q♠ is worth 25", "In omnibus: The Q♠ is"),
    ],
)
def test_two_rulesets_are_both_told(question, one, other):
    said = asked(question, "GAME")
    assert one in said.text and other in said.text and not said.verdict


def test_an_aside_that_is_not_understood_is_named_and_takes_the_verdict_away():
    said = asked("lost track over the pizza, is it bobs deal", "GAME")
    assert said.text.startswith("Bob deals hand 2") and "pizza" in said.text and not said.verdict
    assert not asked("bob gobbled 9 more, who is winning", "GAME").answered


def test_no_figure_is_worked_out_from_half_of_what_was_said():
    assert "Dan 1" not in asked("piles came out 14, 9, 2 and a goose egg; does that tally?", "GAME").text
    assert "pile scores" not in asked("what do the big spades and two hearts score", "--rules black-maria").text


def test_naming_tonights_ruleset_keeps_tonights_house_rules(hearts):
    hearts.game("--rules spot --set values.QS=30")
    assert "worth 30" in hearts.ok("ask what is the queen worth in spot hearts")


def test_the_users_own_ruleset_can_be_named(hearts):
    hearts.game("--set values.QS=30")
    hearts.ok("rules save grans-way", "new Ann Bob Cat")
    assert hearts.ok("ask what is the queen worth in grans way").startswith("In grans-way: The Q♠ is worth 30")


def test_players_may_be_named_like_cards_and_verbs(hearts):
    hearts.ok("new Jack Will 'Mary Jo' Zoë --rules omnibus", "add jack=QS will=5hearts mary=JD+8hearts")
    assert hearts.ok("ask what is jacks score").startswith("Jack is on 13")
    assert hearts.ok("ask what is the jack worth").startswith("The J♦ is worth -10")
    assert hearts.ok("ask who does will pass to").count("Will passes to Jack") == 1
    assert hearts("ask", "what's Mary Jo's score?").out.startswith("Mary Jo is on -2")


def test_a_moon_is_tried_on_the_real_totals_both_ways(hearts):
    hearts.ok("new Ann Bob Cat Dan --set moon=choose --totals 80,60,10,70")
    text = hearts.ok("ask what if bob shoots the moon")
    assert "Ann 80 + 26 = 106; Bob 60 + 0 = 60; Cat 10 + 26 = 36; Dan 70 + 26 = 96. The game would end, and Cat" in text
    assert "To subtract: A moon by Bob: Ann 80 + 0 = 80; Bob 60 - 26 = 34" in text


def test_an_answer_names_the_house_rule_and_marks_our_own_rulings(hearts):
    assert "hearts rules set queen_breaks=true" in hearts.ok("ask does the queen break hearts")
    assert "† Not in the usual rules" in hearts.ok("ask what is the penalty for a revoke")


def test_asking_nothing_lists_the_topics(hearts):
    assert "breaking hearts" in hearts.ok("ask")
    assert "moon" in hearts.json("ask")["topics"]


def test_a_question_past_the_limit_is_refused(hearts):
    assert hearts.refused("ask", "why " * 300)["kind"] == "limit"
    assert hearts.refused("ask", "9" * 50)["kind"] == "limit"


@pytest.mark.parametrize("word", ["1 ", "queen ", "can i lead a heart ", "ann moon ", "not ", "zzqx ", "?"])
def test_the_longest_question_of_one_word_over_and_over_is_still_answered(word):
    assert len(asked((word * MAX_TEXT)[:MAX_TEXT], "GAME").text) <= MAX_ANSWER


EVERYDAY = ["ann", "bob", "0", "13", "26", "-26", "100", "99999", "QS", "2C", ",", "?", "can", "is", "the"]
OF_THE_GAME = [
    each.replace("NAME", "bob").replace("N ", "3 ").lower()
    for entry in data("questions")["words"].values()
    for each in expanded(entry)
]
PIECES = st.sampled_from(sorted(lexicon().phrases)) | st.sampled_from(OF_THE_GAME) | st.sampled_from(EVERYDAY)


@settings(max_examples=200)
@given(
    st.text(max_size=80) | st.lists(PIECES, max_size=12).map(" ".join),
    st.sampled_from(["", "GAME", "GAME --rules turbo,sun", "--rules cancellation", "GAME --rules partnership"]),
)
def test_any_text_gets_an_answer_or_a_plain_refusal(text, args):
    said = asked(text, args)
    assert 0 < len(said.text) <= MAX_ANSWER
    assert said.verdict is None or (said.answered and said.text.lower().startswith(said.verdict))


@pytest.mark.parametrize(
    ("question", "label"),
    [
        ("spot is played to 500 isnt it", "In spot"),
        ("how many points in one hand of spot", "In spot"),
        ("does original make you play the queen", "In original"),
        ("in individual partners who gets the points", "In partnership-individual"),
        ("can anything nasty be thrown on trick one", ""),
        ("who took black maria", ""),
        ("did dan end up with black maria", ""),
    ],
)
def test_an_everyday_word_names_a_ruleset_only_where_it_is_used_as_one(question, label):
    assert scene_of(question, *setting_for("GAME")).label == label


def test_the_shooter_is_whoever_gets_somewhere_with_a_moon():
    assert asked("would bob overtake dan with a moon", "GAME").text.startswith("Yes. A moon by Bob")


@pytest.mark.parametrize(
    ("question", "verdict"),
    [("were done arent we", "no"), ("black maria has 43 points in every deal doesnt it", "yes")],
)
def test_a_closing_denial_makes_a_statement_of_what_began_like_a_question(question, verdict):
    assert asked(question, "GAME").verdict == verdict


def test_the_cards_in_play_are_not_guessed_at():
    said = asked("has the queen come out yet", "GAME")
    assert not said.answered and "not the cards" in said.text


def test_a_change_of_rules_is_said_to_score_the_game_again():
    said = asked("could we change a rule in the middle of the game", "GAME")
    assert said.verdict == "yes" and "scored again" in said.text


@pytest.mark.parametrize(
    "question", ["what does dan get if ann has 13 bob 5 and cat 6", "ann 13 bob 5 cat 6 whats left"]
)
def test_the_rest_goes_to_the_player_without_a_figure_wherever_they_are_named(question):
    assert "Cat 6, Dan 2." in asked(question, "GAME").text


def test_a_revoke_is_tried_on_the_real_totals():
    assert asked("what if bob revokes", "GAME").text.startswith("Ann 13 + 0 = 13; Bob 5 + 26 = 31;")


def test_a_discard_named_twice_is_not_taken_for_a_card_of_the_suit_led():
    said = asked("she dumped the queen of spades on my 8 of diamonds lead, does her queen win the trick")
    assert said.verdict == "no"


def test_the_card_that_another_is_played_on_is_the_lead():
    assert asked("he threw the ace of spades on my 6 of clubs, who has it").text.startswith("With clubs led, the 6♣")
