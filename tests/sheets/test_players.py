"""Which columns and rows are players', whatever their headings look like."""

import pytest

from tests.sheets.samples import (
    FIRST,
    NAMES,
    ONE_GAME,
    faults_of,
    hands_of,
    numbered,
    read,
    running,
    workbook,
    write,
    zeros_as,
)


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


FIVE = ["Hand", *NAMES, "Eve"]
WITH_EVE = [(13, 5, 8, 0, 0), (0, 4, 15, 6, 1)]
WITHOUT = [(2, 20, 0, 4, ""), (0, 26, 26, 26, ""), (0, 0, 26, 0, "")]


@pytest.mark.parametrize("as_totals", [False, True])
def test_blanks_at_the_foot_of_a_column_are_someone_who_went_home(hearts, as_totals):
    rows = [*WITH_EVE, *WITHOUT[:2]]
    if as_totals:
        rows = [*running(WITH_EVE), (15, 29, 23, 10, ""), (15, 55, 49, 36, "")]
    data = read(hearts, [FIVE, *numbered(rows)])
    assert (data["problems"], data["games"][0]["totals"]) == ([], {"Ann": 15, "Bob": 55, "Zoë": 49, "Dan": 36})
    assert "leaving after hand 2" in data["games"][0]["notes"][0]


def test_a_latecomer_starts_on_the_highest_score_unless_the_sheet_has_totals(hearts):
    rows = [["Hand", "Eve", *NAMES], *numbered([(row[-1], *row[:-1]) for row in (*WITHOUT, *WITH_EVE)])]
    game = read(hearts, rows)["games"][0]
    assert game["totals"] == {"Ann": 41, "Bob": 81, "Zoë": 49, "Dan": 62, "Eve": 73}
    assert "a moon by Zoë" in game["notes"][0] and "joining after hand 3, on 72" in game["notes"][1]
    data = read(hearts, [*rows, ("Total", 1, 41, 81, 49, 62)])
    assert (data["problems"], data["games"][0]["totals"]["Eve"]) == ([], 1)


@pytest.mark.parametrize(("start", "total"), [("", 71), (15, 16)])
def test_a_latecomer_on_a_sheet_with_starting_totals_starts_on_their_own_or_the_highest(hearts, start, total):
    rows = [FIVE, ("Start", 10, 20, 30, 40, start), *numbered([*WITHOUT[:2], *WITH_EVE])]
    data = read(hearts, rows)
    assert (data["problems"], data["games"][0]["totals"]) == (
        [],
        {"Ann": 25, "Bob": 75, "Zoë": 79, "Dan": 76, "Eve": total},
    )


def test_blanks_stay_zeros_where_the_sheet_leaves_zeros_blank_or_everyone_is_named(hearts):
    rows = [*WITH_EVE, WITHOUT[0], WITHOUT[0]]
    assert read(hearts, [FIVE, *numbered(zeros_as("", rows))])["games"][0]["totals"]["Eve"] == 1
    named = hearts.json(f"import {write([FIVE, *numbered(rows)])} --dry-run --players Ann,Bob,Zoë,Dan,Eve")
    assert named["games"][0]["totals"]["Eve"] == 1


def test_a_name_beside_each_score_follows_the_person_from_seat_to_seat(hearts):
    heading = ["Game", *(f"{word} {seat}" for seat in range(1, 5) for word in ("Player", "Score"))]
    rows = [(1, "Ann", 13, "Bob", 5, "Cat", 8, "Dan", 0), (2, "Eve", 20, "Ann", 0, "Bob", 6, "Cat", "")]
    totals = [game["totals"] for game in read(hearts, [heading, rows[0], *rows])["games"]]
    assert totals == [{"Ann": 26, "Bob": 10, "Cat": 16, "Dan": 0}, {"Ann": 0, "Bob": 6, "Cat": 0, "Eve": 20}]


def test_a_workbook_that_passes_midnight_is_one_game_on_the_first_date(hearts):
    data = hearts.json(f"import {workbook(Scores=ONE_GAME['times that pass midnight'])} --dry-run")
    assert (hands_of(data), data["games"][0]["date"]) == ([FIRST], "2026-03-13")


def test_an_export_with_a_join_after_the_end_comes_back(hearts):
    hearts.game("--totals 80,10,20,30")
    hearts.ok("add 13 5 8 0", "join Eve", "add 0 13 5 8 0", "edit 1 20 6 0 0", "export -o out.csv")
    data = hearts.json("import out.csv --dry-run")
    assert (data["problems"], list(data["games"][0]["totals"].values())) == ([], [100, 16, 20, 30])
