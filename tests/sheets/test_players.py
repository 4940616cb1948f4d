"""Which columns and rows are players', whatever their headings look like."""

import pytest

from tests.sheets.samples import FIRST, NAMES, faults_of, hands_of, numbered, write, zeros_as


def read(hearts, rows):
    return hearts.json(f"import {write(rows)} --dry-run")


@pytest.mark.parametrize("name", ["Day", "Moon", "No", "Hand", "Game", "Sum", "Queen Bee"])
@pytest.mark.parametrize("hands", [FIRST, FIRST[:2]], ids=["whole", "short"])
def test_a_heading_is_a_name_when_the_hands_need_it(hearts, name, hands):
    names = [*NAMES[:3], name]
    data = read(hearts, [["Round", *names], *numbered(hands)])
    assert (hands_of(data), data["games"][0]["players"]) == ([hands], names)


@pytest.mark.parametrize(("last", "scores"), [("Best", FIRST), ("Sum", [(*row, 26) for row in FIRST])])
def test_a_row_for_best_or_sum_is_a_players_only_when_the_hands_need_it(hearts, last, scores):
    names = [*NAMES[: len(scores[0]) - 1], last]
    rows = [(hand, *pair) for hand, *row in numbered(scores) for pair in zip(names, row, strict=True)]
    assert hands_of(read(hearts, [("Hand", "Player", "Points"), *rows])) == [FIRST]


@pytest.mark.parametrize("heading", ["Check", "Diff", "Missing", "Off by", "26 - sum"])
def test_a_column_of_shortfalls_does_not_make_wrong_hands_right(hearts, heading):
    hands = [(13, 5, 8, 0), (1, 20, 3, 0), (4, 4, 4, 13), (13, 5, 5, 0)]
    data = read(hearts, [[*NAMES, heading], *((*row, 26 - sum(row)) for row in hands)])
    assert (hands_of(data), faults_of(data)) == ([hands], [(1, 2, 3), (1, 3, 4), (1, 4, 5)])


def test_a_hands_number_does_not_make_up_for_a_missing_point(hearts):
    assert faults_of(read(hearts, [["Hand", *NAMES], (1, 13, 4, 8, 0)])) == [(1, 1, 2)]


@pytest.mark.parametrize(("heading", "cell"), [("Shot the moon", 0), ("Queen of Spades", ""), ("=26?", 0)])
def test_a_column_about_the_cards_is_no_player_with_a_clean_sheet(hearts, heading, cell):
    data = read(hearts, [[*NAMES[:3], heading], (13, 5, 8, cell), (1, 20, 5, cell)])
    assert data["games"][0]["players"] == NAMES[:3]


@pytest.mark.parametrize(("mark", "players"), [("-", [*NAMES, "Eve"]), ("", NAMES)])
def test_where_zeros_are_dashed_a_dashed_column_played_and_an_empty_one_did_not(hearts, mark, players):
    data = read(hearts, [[*NAMES, "Eve"], *([*row, mark] for row in zeros_as("-", FIRST[:2]))])
    assert data["games"][0]["players"] == players


def test_a_column_empty_all_evening_is_no_player_in_a_short_last_game(hearts):
    hands = [(13, 13, ""), (1, 20, 5)]
    data = read(hearts, [["Hand", *NAMES], *numbered(hands * 4), *numbered(hands)])
    assert [game["players"] for game in data["games"]] == [NAMES[:3]] * 2


def test_an_empty_column_does_not_hide_a_totals_row_under_a_counted_moon(hearts):
    names = [*NAMES, "Eve", "Fay", "Gus"]
    data = read(hearts, [names, (13, 5, 8, 0, 0, 0), (0, 0, 0, 0, 26, 0), (39, 31, 34, 26, 0, 26)])
    assert (len(hands_of(data)[0]), data["problems"]) == (2, [])
    assert "Left out Gus" in data["games"][0]["notes"][0]
