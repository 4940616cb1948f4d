import re

import pytest

from hearts_cli.cards import find_card
from hearts_cli.game.replay import replay
from hearts_cli.game.session import Session
from hearts_cli.language.answer import MAX_ANSWER, told
from hearts_cli.language.lexicon import lexicon
from hearts_cli.language.rulebook.facts import FACTS
from hearts_cli.language.rulebook.scene import scene_of
from hearts_cli.language.rulebook.texts import PHRASES, topic_lines
from hearts_cli.language.rulebook.topics import topics
from hearts_cli.rules.record import OPTIONS
from hearts_cli.rules.table import seat
from hearts_cli.scoring.hand import Hand
from tests.language.ask.accuracy import asked, put
from tests.table import NAMES, RULESETS, TABLES

TOLD = [topic for topic in topics().values() if not topic.decline]
CRUDE = re.compile(r"(?i)bitch|shit|\bb\.|slippery")

# Option: a question, the arguments that it is asked with, and the change.
CHANGES = {
    "table_sizes": ("how many can play", "", "4,5"),
    "decks": ("how many decks do we need", "", "2"),
    "remove": ("which card is taken out", "--players 3", ".3=2C"),
    "kitty": ("is there a kitty", "", "true"),
    "kitty_to": ("who gets the kitty", "--rules kitty", "first_trick"),
    "kitty_exchange": ("can I swap cards with the kitty", "--rules kitty", "true"),
    "teams": ("how do partners work", "", "pooled"),
    "values": ("what is the queen worth", "", ".QS=20"),
    "doubler": ("what does the doubler do", "", "9D"),
    "chargeable": ("which cards can be charged", "", "QS"),
    "moon": ("what happens when someone shoots the moon", "", "subtract"),
    "moon_value": ("what is a moon worth", "", "50"),
    "moon_needs_bonus": ("do I need the jack to shoot", "--rules omnibus", "true"),
    "moon_hits_partner": ("does my moon hurt my partner", "--rules partnership-individual", "false"),
    "sun": ("what if I take every trick", "", "true"),
    "no_tricks": ("what do I get for no tricks", "", "-5"),
    "reset": ("is there a reset", "", ".100=0"),
    "target": ("what do we play to", "", "75"),
    "end": ("does exactly 100 end the game", "", "exceed"),
    "hands": ("when does the game end", "", "8"),
    "tie": ("what if there is a tie", "", "shared"),
    "pass_cycle": ("which way do we pass", "", "right"),
    "pass_count": ("how many cards do we pass", "", "4"),
    "pass_optional": ("do I have to pass", "", "true"),
    "mix_kitty": ("does the kitty go into the mix", "--rules kitty --set pass_cycle=mix", "true"),
    "unpassable": ("can I pass the queen", "", "QS"),
    "lead": ("who leads first", "", "dealer_left"),
    "first_trick": ("can I play a heart on the first trick", "", "no_penalty"),
    "must_break": ("when can I lead a heart", "", "false"),
    "queen_breaks": ("does the queen break hearts", "", "true"),
    "hearts_over_queen": ("only hearts and the queen left, can I lead a heart", "", "true"),
    "forced_queen": ("do I have to dump the queen at the first chance", "", "true"),
    "sit_out": ("does the dealer sit out", "--players 5", "dealer"),
    "sit_out_points": ("what do you score when you sit a hand out", "--players 5 --set sit_out=dealer", "average"),
    "moon_voids_bonus": ("does the jack still count when someone shoots", "--rules omnibus", "true"),
    "sun_value": ("what if I take every trick", "--rules sun", "39"),
    "no_tricks_in_moon": ("what do I get for no tricks", "--set no_tricks=-5", "true"),
    "floor": ("can a score go below zero", "--rules omnibus", "0"),
    "stake": ("are we playing for money", "", "5"),
    "queen_needs_break": ("can I lead the queen before hearts are broken", "", "true"),
    "nines": ("what do nines do", "", "true"),
}
TERMS = {
    "a trick": "one card from each",
    "the lead": "first card",
    "following suit": "suit led",
    "void": "no cards",
    "a hand": "one deal",
    "a penalty card": "against you",
    "a bonus card": "off",
    "counting cards": "penalty",
    "the pass": "left",
    "a hold": "no pass",
    "a keeper": "no pass",
    "a scatter": "each opponent",
    "a mix": "middle",
    "a called pass": "dealer",
    "the cut": "split",
    "the kitty": "face down",
    "a revoke": "follow suit",
    "a renege": "follow suit",
    "a misdeal": "dealt again",
    "a wrong pass": "stands",
    "pip value": "number on the card",
    "cancelling": "identical",
    "a boost": "once more",
    "a charge": "face up",
    "breaking hearts": "first heart",
    "painting": "penalty card",
    "sloughing": "off suit",
    "smoking out the queen": "low spades",
    "shooting the moon": "every penalty card",
    "a slam": "every penalty card",
    "a run": "every penalty card",
    "shooting the sun": "every trick",
    "the black lady": "Q♠",
    "the dirty lady": "Q♠",
    "black maria": "British",
    "the finnish black maria": "unrelated",
    "gong zhu": "Chinese",
    "catch the pig": "Garfield",
    "nasty fix": "dirty-nasty-filthy",
    "the lil man": "J♦",
    "cake daddy": "J♦",
    "the calm": "first trick",
    "wide open": "no limits",
    "a ducker": "low cards",
    "the paint suit": "hearts",
    "the throw-off suit": "clubs",
}
SLANG = {
    "who is the queen bitch": "Q♠",
    "what is the queen b": "Q♠",
    "what is slippery bitch": "black-maria",
    "what are the weak bitches": "Q♣",
    "what is beating the bitch": "spades",
    "what is shittin' in the kitty": "mix",
}


def test_every_option_has_a_question():
    assert CHANGES.keys() == OPTIONS.keys()


@pytest.mark.parametrize("option", CHANGES)
def test_changing_an_option_changes_the_rule_that_is_told(option):
    question, args, value = CHANGES[option]
    change = option + value if value.startswith(".") else f"{option}={value}"
    before, after = asked(question, args), asked(question, f"{args} --set {change}")
    assert before.answered and after.answered
    assert before.text.split("To change it")[0] != after.text.split("To change it")[0]


@pytest.mark.parametrize("term", TERMS)
def test_every_term_and_mishap_is_explained(term):
    said = asked(f"what is {term}")
    assert said.answered and TERMS[term] in said.text


@pytest.mark.parametrize("name", RULESETS)
def test_every_ruleset_can_be_asked_about_by_name(name):
    said = asked(f"what are the {name} rules", "--rules spot" if name == "standard" else "")
    assert said.text.startswith(f"In {name}: ") and said.topics[0] == "tonight"


@pytest.mark.parametrize("question", SLANG)
def test_crude_slang_is_understood_and_not_repeated(question):
    said = asked(question)
    assert SLANG[question] in said.text and not CRUDE.search(said.text)


def test_no_topic_can_volunteer_crude_slang():
    assert [
        topic.name for topic in topics().values() if CRUDE.search(f"{topic.say} {topic.example} {topic.absent}")
    ] == []


def test_each_topic_is_reached_by_its_name_and_by_its_example():
    for topic in TOLD:
        assert asked(topic.name.replace("_", " "), "GAME").topics == (topic.name,)
        said = asked(topic.example, "GAME")
        assert said.answered and topic.name in said.topics, topic.example


def test_topics_name_only_facts_phrases_and_concepts_that_exist():
    concepts = {concept.partition(":")[0] for each in lexicon().phrases.values() for concept in each}
    concepts |= {"onecard", "onesuit", "face", "size", "doubler"}
    for topic in topics().values():
        assert set(re.findall(r"\{(\w+)\}", str(topic.say))) <= {*OPTIONS, *FACTS, *PHRASES}
        conditions = [line for line in topic.say if isinstance(line, dict)]
        conditions += [
            claim.get(key, {}) for claim in topic.claims.values() for key in ("true", "may", "must", "depends")
        ]
        assert {claim.get("fact", "in_play") for claim in topic.claims.values()} <= FACTS.keys()
        for name, wanted in (item for condition in conditions for item in condition.items()):
            if name.endswith("about"):
                assert all(each in concepts or each.startswith("turn ") or find_card(each) for each in wanted), wanted
            else:
                assert name in {*OPTIONS, *FACTS, "text", "passes"}


@pytest.mark.parametrize("name", RULESETS)
def test_every_topic_is_told_in_500_characters_at_every_table(name):
    for size in (size for ruleset, size in TABLES if ruleset == name):
        players = tuple(each.ljust(40, "a") for each in NAMES[:size])
        sides = seat(RULESETS[name], players).sides
        played = Hand(tuple((side, number + 5) for number, side in enumerate(sides)), forced=True)
        game = replay(Session(players, RULESETS[name], name, hands=(played,)))
        scene = scene_of(f"why when {players[1]} queen charge kitty mix moon 1 2 3 4", game, True)
        for topic in TOLD:
            text = told(topic_lines(topic, scene), (), None, players).text
            assert 0 < len(text) <= MAX_ANSWER and not text.endswith("…"), (size, topic.name)


def test_ten_long_names_all_keep_their_scores():
    players = tuple(each.ljust(40, "a") for each in NAMES)
    game = replay(Session(players, RULESETS["cancellation"], totals=tuple(range(70, 80))))
    text = put("what is the score", game).text
    assert len(text) <= MAX_ANSWER and all(str(total) in text for total in game.totals)
