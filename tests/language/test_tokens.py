import pytest

from hearts_cli.errors import OverLimit
from hearts_cli.language.tokens import Kind, card_meant, tokens_of, typed
from hearts_cli.rules.rulesets import load_rules

TABLE = ("Ann", "Bob", "Cat", "Dan")
ODD = ("Will", "Jack", "Old Joe", "Zoë", "Mary-Jane", "O'Neil", "P1", "Priya")


def read(line, players=TABLE):
    return " ".join(f"<{token.name}>" if token.name else token.word for token in tokens_of(line, players))


@pytest.mark.parametrize(
    ("line", "tokens"),
    [
        ("ann13 BBO:5 kat=8 danny", "<Ann> 13 <Bob> : 5 <Cat> = 8 <Dan>"),
        ("rob don dawn can and an", "rob don dawn can and an"),
        ("twenty-six, minus six, a hundred and fifty, 1,000", "26 , -6 , 150 , 1000"),
        ("13-5 -8 ann-6 ann=−6", "13 - 5 -8 <Ann> - 6 <Ann> = -6"),
        ("13.5.8.0 13.5", "13 . 5 . 8 . 0 13.5"),
        ("queen of spades, Q♠, spade queen, the black lady, qs", "QS , QS , QS , the QS , QS"),
        ("ten of clubs 10c 3 hearts 3h jack diamonds", "TC TC 3 hearts 3H JD"),
        ("as AS ah", "as AS AH"),
        ("didn't didnt who's Ann's bobs won't we'll", "did not did not who is <Ann> 's <Bob> 's will not we will"),
        ("teh quene and thre haerts might", "the queen and 3 hearts might"),
    ],
)
def test_words_numbers_and_cards(line, tokens):
    assert read(line) == tokens


@pytest.mark.parametrize(
    ("line", "tokens"),
    [
        ("will jack win", "will <Jack> win"),
        ("who will win if will takes the jack", "who will win if <Will> takes the jack"),
        ("jack took the jack of diamonds, will the rest", "<Jack> took the JD , <Will> the rest"),
        ("joe will win", "<Old Joe> will win"),
        ("old joe, zoe, mary jane, maryjane, oneil", "<Old Joe> , <Zoë> , <Mary-Jane> , <Mary-Jane> , <O'Neil>"),
        ("p1 13 pri 5 pirya 8", "<P1> 13 <Priya> 5 <Priya> 8"),
    ],
)
def test_names_that_are_words_or_have_several_parts(line, tokens):
    assert read(line, ODD) == tokens


def test_a_part_that_two_players_share_is_nobody():
    assert read("joe, old joe, young", ("Old Joe", "Young Joe", "Ann")) == "joe , <Old Joe> , <Young Joe>"


def test_tokens_keep_what_was_typed():
    line = "Didn't BBO take the Queen of Spades in the 3rd hand?"
    tokens = tokens_of(line, TABLE)
    assert typed(tokens) == line
    assert [token.number for token in tokens if token.kind is Kind.ORDINAL] == [3]


@pytest.mark.parametrize(
    ("ruleset", "word", "card"),
    [("standard", "queen", "QS"), ("omnibus", "jack", "JD"), ("spot", "jack", "JH"), ("turbo", "ten", "TC")],
)
def test_a_bare_rank_is_the_card_that_the_rules_single_out(ruleset, word, card):
    assert card_meant(tokens_of(word)[0], load_rules(ruleset)[0]).code == card


def test_a_very_long_line_is_refused():
    with pytest.raises(OverLimit):
        tokens_of("ann " * 250_000, TABLE)
