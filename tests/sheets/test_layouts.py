import io
import sys

import pytest

from tests.sheets.samples import (
    FIRST,
    NAMES,
    ONE_GAME,
    SECOND,
    TOTALS,
    TWO_GAMES,
    faults_of,
    hands_of,
    numbered,
    read,
    running,
    sideways,
    stacked,
    text,
    workbook,
    write,
    zeros_as,
)


@pytest.mark.parametrize("layout", ONE_GAME)
def test_a_game_reads_the_same_however_it_is_laid_out(hearts, layout):
    data = read(hearts, ONE_GAME[layout])
    assert (hands_of(data), data["problems"]) == ([FIRST], [])
    assert data["games"][0]["players"] == NAMES


@pytest.mark.parametrize("parted_by", TWO_GAMES)
def test_two_games_in_a_file_are_told_apart(hearts, parted_by):
    data = read(hearts, TWO_GAMES[parted_by])
    assert (hands_of(data), data["problems"]) == ([FIRST, SECOND], [])
    assert [game["players"] for game in data["games"]] == [NAMES, NAMES]


ROWS = [["Hand", *NAMES], *numbered(FIRST), ("Total", *TOTALS)]
SAVED = {
    "semicolons": text(ROWS, ";").encode(),
    "decimal commas": text([NAMES, *([f"{n},0" for n in row] for row in FIRST)], ";").encode(),
    "a declared separator": f"sep=;\n{text(ROWS, ';')}".encode(),
    "tabs in UTF-16": text(ROWS, "\t").replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 with no mark": text(ROWS).encode("utf-16-be"),
    "a byte-order mark": text(ROWS).encode("utf-8-sig"),
    "Windows-1252": text([NAMES, *zeros_as("–", FIRST)]).encode("cp1252"),
    "old Mac line ends": text(ROWS).replace("\n", "\r").encode(),
    "quotes and spaces": text([[f'"{cell}"' for cell in row] for row in ROWS], ", ").encode(),
    "an unclosed quote": text([NAMES, (*FIRST[0], '"oops'), *FIRST[1:]]).encode(),
    "Markdown": f"```\n{text([['', *row, ''] for row in (ROWS[0], ['---'] * 5, *ROWS[1:])], ' | ')}```",
    "single spaces": text(ROWS, " "),
    "spaces with no heading over the numbers": text([NAMES, *numbered(FIRST)], " "),
    "spaces with a totals label": text([NAMES, *FIRST, ("Total", *TOTALS)], " "),
    "aligned columns with blank zeros": text([[f"{c:>5}" for c in row] for row in (NAMES, *zeros_as("", FIRST))], ""),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_sheet_reads_the_same_however_it_is_saved(hearts, form):
    data = read(hearts, SAVED[form])
    assert (hands_of(data), data["problems"], data["games"][0]["players"]) == ([FIRST], [], NAMES)


def test_pasted_columns_come_from_standard_input(hearts, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"Mary Jo  Bob  Cat  Dan\n13 5 8 0\n")))
    assert "Mary Jo 13, Bob 5, Cat 8, Dan 0. Saved as pasted." in hearts.ok("import -")


@pytest.mark.parametrize(
    "rows", [FIRST, running(FIRST), numbered(FIRST), numbered(running(FIRST), 1), sideways(FIRST), sideways(FIRST[:4])]
)
def test_a_sheet_with_no_names_is_read_and_players_gives_them(hearts, rows):
    data = read(hearts, rows)
    assert hands_of(data) in ([FIRST], [FIRST[:4]]) and data["games"][0]["players"] == ["P1", "P2", "P3", "P4"]
    assert read(hearts, rows, f"--players {','.join(NAMES)}")["games"][0]["players"] == NAMES


def test_players_and_columns_pick_the_columns_and_the_seats(hearts):
    rows = [["Sum", "Bob", "Zoë", "Dan", "Beers"], *((*row, 2) for row in FIRST)]
    assert hands_of(read(hearts, rows, "--columns a,b,Zoë,D")) == [FIRST]
    assert read(hearts, rows, "--players Dan,Zoë,Bob,Sum")["games"][0]["totals"]["Sum"] == TOTALS[0]
    assert "no column 'Eve'" in read(hearts, rows, "--columns A,B,C,Eve")["error"]["message"]


@pytest.mark.parametrize("names", [["Max", "Min", "X", "Mary Hand"], ["Day", "Moon", "Player 1", "Sum Yu"]])
def test_a_name_may_look_like_one_of_the_sheets_own_words(hearts, names):
    long = [["Hand", "Player", "Score"], *((hand, names[NAMES.index(who)], n) for hand, who, n in stacked(FIRST))]
    for rows in ([["Dealer", *names], *((names[0], *row) for row in FIRST)], long):
        data = read(hearts, rows)
        assert (hands_of(data), data["games"][0]["players"]) == ([FIRST], names)


def test_a_name_given_with_players_keeps_its_own_scores(hearts):
    (game,) = read(hearts, ONE_GAME["a row per player per hand"], "--players Dan,Bob,Anna,Zoë")["games"]
    assert game["totals"] == {"Dan": TOTALS[3], "Bob": TOTALS[1], "Anna": TOTALS[0], "Zoë": TOTALS[2]}


def test_a_column_that_is_left_out_is_named(hearts):
    data = read(hearts, [[*NAMES, "Beers"], *((*row, 2) for row in FIRST)])
    assert hands_of(data) == [FIRST] and "column Beers" in data["notes"][0]


def test_a_player_is_not_left_out_to_make_a_wrong_hand_possible(hearts):
    assert faults_of(read(hearts, [NAMES, (13, 5, 8, 4), (20, 6, 0, 1)])) == [(1, 1, 2), (1, 2, 3)]


def test_an_empty_column_is_a_player_only_where_zeros_are_left_blank(hearts):
    hands = [(13, 5, 8, ""), (20, "", 6, "")]
    assert read(hearts, [NAMES, *hands])["games"][0]["players"] == NAMES
    assert read(hearts, [NAMES, hands[0], (20, 0, 6, "")])["games"][0]["players"] == NAMES[:3]


def test_each_game_seats_those_who_played_it(hearts):
    rows = [["Game", "Eve", "Fay", "Gus", *NAMES], *((1, "", "", "", *r) for r in FIRST)]
    rows += [(2, *row[:3], row[3], "", "", "") for row in SECOND]
    data = read(hearts, rows)
    assert [game["players"] for game in data["games"]] == [NAMES, ["Eve", "Fay", "Gus", "Ann"]]
    assert hands_of(data) == [FIRST, SECOND]


@pytest.mark.parametrize("rows", [FIRST + SECOND, running(FIRST + SECOND), [*FIRST, *SECOND[:2], [], *SECOND[2:]]])
def test_a_tournament_that_ran_past_100_keeps_all_its_hands(hearts, rows):
    hearts.ok(f"import {write([NAMES, *rows])} --split {'never' if [] in rows else 'blank'}")
    status = hearts.json("status")
    assert (status["hand_count"], status["over"], status["unscored"]) == (12, True, [])
    assert tuple(hearts.totals) == running(FIRST + SECOND)[-1]


def test_split_says_where_games_end_when_the_sheet_does_not(hearts):
    assert hands_of(read(hearts, [NAMES, *FIRST, *SECOND], "--split end")) == [FIRST, SECOND]
    unfinished = [NAMES, *FIRST[:2], [], *SECOND[:3]]
    assert "--split blank" in read(hearts, unfinished)["games"][0]["notes"][0]
    assert hands_of(read(hearts, unfinished, "--split blank")) == [FIRST[:2], SECOND[:3]]


def test_an_unfinished_game_is_parted_from_the_whole_one_after_it(hearts):
    assert hands_of(read(hearts, [NAMES, *SECOND[:3], [], *SECOND])) == [SECOND[:3], SECOND]


def test_layout_overrules_what_the_hands_suggest(hearts):
    data = read(hearts, [NAMES, *running(FIRST)], "--layout hands")
    assert [problem["hand"] for problem in data["problems"]] == [2, 3, 4, 5, 6]


def test_every_sheet_of_a_workbook_is_read_unless_one_is_named(hearts):
    name = workbook(About=[["Kept by Ann"]], March=[NAMES, *FIRST], April=[[], [None, *NAMES], *numbered(SECOND)])
    data = hearts.json(f"import {name} --dry-run")
    assert hands_of(data) == [FIRST, SECOND] and "About" in data["notes"][0]
    assert hands_of(hearts.json(f"import {name} --sheet april")) == [SECOND]
    assert "About, March and April" in hearts.refused(f"import {name} --sheet May")["message"]


def test_a_workbook_with_the_same_hands_as_points_and_as_totals_has_one_game(hearts):
    name = workbook(Points=[NAMES, *FIRST], Totals=[NAMES, *running(FIRST)], Wins=[["Name", "Wins"], ["Ann", 3]])
    assert hands_of(hearts.json(f"import {name}")) == [FIRST]


def test_a_workbook_may_hold_numbers_as_text_or_floats_above_totals_with_no_result_saved(hearts):
    rows = [NAMES, ("13", 5.0, "8.0", None), *FIRST[1:], [f"=SUM({c}2:{c}7)" for c in "ABCD"]]
    data = hearts.json(f"import {workbook(Scores=rows)}")
    assert (hands_of(data), data["problems"]) == ([FIRST], [])


def test_a_formula_with_no_result_saved_is_not_taken_for_a_zero(hearts):
    name = workbook(Scores=[NAMES, *FIRST[:3], (13, 13, 0, "=MAX(A1:A2)")])
    assert "formula with no result saved" in hearts.json(f"import {name} --force")["problems"][0]["message"]


@pytest.mark.parametrize(
    "written", ["2026-03-13", "13/03/2026", "3/13/26", "13.03.2026", "13 Mar 2026", "March 13th 2026", "46094"]
)
def test_a_date_is_kept_however_it_is_written(hearts, written):
    assert read(hearts, [["Date", *NAMES], (written, *FIRST[0])])["games"][0]["date"] == "2026-03-13"


def test_a_date_may_be_in_the_title(hearts):
    assert read(hearts, [["Hearts on 13 March 2026"], NAMES, *FIRST])["games"][0]["date"] == "2026-03-13"
    assert read(hearts, [["Exported 13 March 2026"], NAMES, *FIRST])["games"][0]["date"] is None


def test_a_date_that_could_be_either_way_round_is_not_guessed(hearts):
    name = write([["Date", *NAMES], ("03/04/2026", *FIRST[0])])
    assert "--dates" in hearts.ok(f"import {name}") and hearts.json("status")["date"] is None
    assert hearts.json(f"import {name} --dates mdy")["imported"] == 0
    assert hearts.json("status")["date"] == "2026-03-04"


def test_one_date_shows_the_order_of_the_others(hearts):
    rows = [["Date", *NAMES], *(("03/04/2026", *row) for row in FIRST), *(("17/04/2026", *row) for row in SECOND)]
    assert [game["date"] for game in read(hearts, rows)["games"]] == ["2026-04-03", "2026-04-17"]


def test_with_a_row_per_player_per_hand_a_new_date_starts_a_new_game(hearts):
    rows = [["date", "hand", "player", "points"], *stacked(FIRST[:1], "2026-03-13"), *stacked(SECOND, "2026-03-20")]
    assert hands_of(read(hearts, rows)) == [FIRST[:1], SECOND]


def test_two_rows_for_one_player_in_one_hand_are_refused(hearts):
    rows = [["hand", "player", "points"], *stacked(FIRST), (6, "Ann", 3)]
    assert "rows 22 and 26" in read(hearts, rows)["error"]["message"]


def test_a_date_between_the_heading_and_the_hands_is_the_games(hearts):
    data = read(hearts, [NAMES, ["13 March 2026"], *FIRST, ["20 March 2026"], *SECOND])
    assert [game["date"] for game in data["games"]] == ["2026-03-13", "2026-03-20"]


def test_a_new_date_starts_a_game_even_when_the_nights_are_short(hearts):
    days = [13, 13, 20, 20, 27]
    data = read(hearts, [["Date", *NAMES], *((f"2026-03-{day}", *row) for day, row in zip(days, FIRST, strict=False))])
    assert hands_of(data) == [FIRST[:2], FIRST[2:4], FIRST[4:5]]


def test_totals_after_every_hand_and_a_ruled_line_need_no_remark(hearts):
    pairs = zip(numbered(FIRST), running(FIRST), strict=True)
    data = read(hearts, [["", *NAMES], *(row for hand, sums in pairs for row in (hand, ["---"] * 5, ("Total", *sums)))])
    assert (hands_of(data), data["notes"]) == ([FIRST], [])


def test_hand_numbers_start_again_below_a_totals_row_with_no_label(hearts):
    data = read(hearts, [["Hand", *NAMES], *numbered(FIRST), ("", *TOTALS), *numbered(SECOND)])
    assert (hands_of(data), data["problems"]) == ([FIRST, SECOND], [])
