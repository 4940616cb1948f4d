import zipfile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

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
    text,
    workbook,
    write,
)

WRONG = [FIRST[0], (7, 7, 6, 6), FIRST[1], (13, 5, 8, 2)]
OMNIBUS = [(13, 5, 8, -10), (10, 0, 2, 4), (1, 17, -10, 8), (22, -9, 3, 0)]


def test_the_real_per_hand_sheets_come_to_their_totals(hearts, shared):
    for name, hands, totals in (("per-hand-1", 8, [57, 61, 109, 33]), ("per-hand-2", 6, [101, 7, 32, 16])):
        (game,) = hearts.json("import", shared / "sheets" / f"{name}.csv")["games"]
        assert (game["hand_count"], list(game["totals"].values())) == (hands, totals)
    assert len(hearts.json("games")["games"]) == 2


def test_the_real_sheet_of_234_hands_has_exactly_six_impossible_ones(hearts, shared):
    data = hearts.json("import", shared / "sheets" / "running-234.csv")
    assert [problem["hand"] for problem in data["problems"]] == [55, 56, 105, 141, 193, 233]
    (game,) = data["games"]
    assert (game["hand_count"], sum(hand["moon"] is not None for hand in game["hands"])) == (234, 14)


def test_the_real_family_sheet_has_exactly_sixteen_impossible_hands(hearts, shared):
    path = shared / "sheets" / "family-long-running.csv"
    data = hearts.json("import", path)
    found = " ".join(f"{problem['game']}.{problem['hand']}" for problem in data["problems"])
    assert found == "1.4 1.6 1.8 3.8 7.4 8.8 9.1 9.2 9.3 9.4 9.5 10.8 11.7 11.9 14.6 14.7"
    assert (len(data["games"]), sum(game["hand_count"] for game in data["games"])) == (14, 126)
    assert [number for number, game in enumerate(data["games"], 1) if not game["over"]] == [5, 8]
    assert [hearts.json("import", path, "--force")["imported"] for _ in range(2)] == [14, 0]


@pytest.mark.parametrize("rows", [WRONG, running(WRONG)])
def test_impossible_hands_are_listed_with_their_rows_and_nothing_is_imported(hearts, rows):
    name = write([["Friday"], [], NAMES, *rows])
    result = hearts(f"import {name}")
    assert result.status == 1 and "Hand 2, row 5: That adds up to 26, but someone took the Q♠" in result.out
    data = hearts.json(f"import {name}")
    assert (faults_of(data), hands_of(data)) == ([(1, 2, 5), (1, 4, 7)], [WRONG])
    assert hearts.json("games")["games"] == []


def test_force_keeps_impossible_hands_as_written_and_marked(hearts):
    hearts.ok(f"import {write([NAMES, *WRONG])} --force", "verify")
    assert [hand["forced"] for hand in hearts.json("status")["hands"]] == [False, True, False, True]
    assert tuple(hearts.totals) == running(WRONG)[-1]


def test_a_hand_on_a_sideways_sheet_is_found_by_its_column(hearts):
    assert [problem["column"] for problem in read(hearts, sideways([NAMES, *WRONG]))["problems"]] == ["C", "E"]


@pytest.mark.parametrize("cell", ["#REF!", "12.5", "about 13"])
def test_a_cell_that_is_no_score_stops_even_a_forced_import(hearts, cell):
    result = hearts(f"import {write([NAMES, *FIRST[:3], (cell, 5, 8, 0)])} --force")
    assert result.status == 1 and f"row 5: Ann's cell holds '{cell}'" in result.out


def test_a_row_of_scores_that_cannot_be_read_is_not_passed_over(hearts):
    assert faults_of(read(hearts, [NAMES, *FIRST[:3], ("20~33", "6~11", "0~8", "0~0")])) == [(1, 4, 5)]


@pytest.mark.parametrize("label", ["Total", ""])
def test_a_totals_row_that_disagrees_is_reported_and_is_no_hand(hearts, label):
    data = read(hearts, [["Hand", *NAMES], *numbered(FIRST), (label, 111, *TOTALS[1:])])
    assert (hands_of(data), faults_of(data)) == ([FIRST], [(1, None, 8)])
    assert "Ann on 111 where the hands make 101" in data["problems"][0]["message"]


def test_totals_that_leave_a_moon_unpaid_are_not_overruled_until_a_flag_says_so(hearts):
    rows = [["", *NAMES], (1, *FIRST[0]), (2, 0, 0, 26, 0), ("Total", 13, 5, 34, 0)]
    assert faults_of(read(hearts, rows)) == [(1, None, 4)]
    for flag, second in (("--set moon=off", (0, 0, 26, 0)), ("--moon add", (26, 26, 0, 26))):
        data = read(hearts, rows, flag)
        assert (hands_of(data), data["problems"]) == ([[FIRST[0], second]], [])


@pytest.mark.parametrize("rows", [[NAMES, *OMNIBUS], [NAMES, *running(OMNIBUS)], sideways([NAMES, *OMNIBUS[:3]])])
def test_a_sheet_that_is_mostly_wrong_suggests_the_rules_that_fit(hearts, rows):
    assert "--rules omnibus" in hearts(f"import {write(rows)}").out
    assert read(hearts, text(rows).replace("-", "−"), "--rules omnibus")["problems"] == []


def test_a_moon_taken_off_the_shooter_suggests_the_setting(hearts):
    rows = [NAMES, *FIRST[:3], ("(26)", 0, 0, 0)]
    assert "--set moon=choose" in read(hearts, rows)["notes"][-1]
    assert hands_of(read(hearts, rows, "--set moon=choose"))[0][-1] == (-26, 0, 0, 0)


def test_an_ambiguous_hand_is_not_guessed(hearts):
    rows = [NAMES, *OMNIBUS, (16, 0, 0, 0)]
    assert [problem["kind"] for problem in read(hearts, rows, "--rules omnibus")["problems"]] == ["ambiguous"]
    assert read(hearts, rows, "--rules omnibus --moon paid")["problems"] == []


def test_running_totals_settle_an_ambiguous_hand(hearts):
    data = read(hearts, [NAMES, *running([*OMNIBUS, (16, 0, 0, 0)])], "--rules omnibus")
    assert data["problems"] == [] and data["games"][0]["hands"][-1]["moon"] is None


def test_a_shooters_choice_is_asked_for_with_a_flag(hearts):
    rows = [NAMES, FIRST[0], (26, 0, 0, 0)]
    assert "--moon add" in read(hearts, rows, "--set moon=choose")["problems"][0]["message"]
    assert hands_of(read(hearts, rows, "--set moon=choose --moon subtract"))[0][1] == (-26, 0, 0, 0)


@pytest.mark.parametrize("written", [50, 100, "100->50"])
def test_a_reset_in_running_totals_may_be_written_before_or_after_the_fall(hearts, written):
    rows = [NAMES, (25, 1, 0, 0), (50, 1, 1, 0), (75, 1, 1, 1), (written, 2, 1, 1), (63, 15, 1, 1)]
    data = read(hearts, rows, "--rules reset-50")
    assert data["problems"] == [] and list(data["games"][0]["totals"].values()) == [63, 15, 1, 1]


def test_a_blank_in_running_totals_may_be_a_total_that_is_back_at_nothing(hearts):
    data = read(hearts, [NAMES, (10, 0, 2, 4), ("-", 13, 15, 4)], "--rules omnibus")
    assert (hands_of(data)[0][1], data["problems"]) == ((-10, 13, 13, 0), [])


def test_teams_may_have_a_column_each(hearts):
    rows = [["Ann & Cat", "Bob/Dan"], *running([(20, 6), (3, 23), (0, 26)])]
    assert "--rules partnership" in read(hearts, rows)["error"]["message"]
    (game,) = read(hearts, rows, "--rules partnership")["games"]
    assert game["totals"] == {"Ann & Cat": 23, "Bob & Dan": 55} and game["hands"][2]["moon"] == "Ann & Cat"


def test_charges_come_from_their_column_or_from_the_numbers(hearts):
    rows = [[*NAMES, "Charged"], (26, 13, -10, 0, "QS"), (13, 26, -10, 0, "AH"), (13, 13, -20, 0, ""), (29, 10, -10, 0)]
    hands = read(hearts, rows, "--rules turbo --moon paid")["games"][0]["hands"]
    assert [hand["charged"] for hand in hands] == [["QS"], ["AH"], [], ["AH"]]


def test_points_for_taking_no_tricks_are_understood(hearts):
    assert read(hearts, [NAMES, (13, 5, 8, -5)], "--set no_tricks=-5")["problems"] == []


def test_starting_totals_and_penalties_are_no_hands(hearts):
    rows = [["", *NAMES], ("Carried over", 10, 20, 30, 18), *numbered(SECOND[:2]), ("Penalty", 5, "", "", "")]
    (game,) = read(hearts, rows)["games"]
    assert (game["hand_count"], list(game["totals"].values())) == (2, [17, 23, 77, 18])


def test_a_table_that_the_rules_do_not_seat_names_rules_that_do(hearts):
    rows = [list("ABCDEFG"), (13, 13, 5, 5, 6, 10, 0), (26, 1, 5, 5, 5, 10, 0)]
    assert "--rules cancellation" in read(hearts, rows)["error"]["message"]


@pytest.mark.parametrize(
    ("rows", "kind", "words"),
    [
        (b"", "unreadable", "nothing in it"),
        ([NAMES], "unreadable", "No table of scores"),
        (b"\xd0\xcf\x11\xe0 old", "unreadable", "damaged"),
        (b"PK\x03\x04 torn", "unreadable", "damaged"),
        ([["Ann", "ann", "Bob", "Cat"], *FIRST], "unreadable", "Two players"),
        ([["A" * 41, *NAMES[1:]], *FIRST], "limit", "40 characters"),
        ([NAMES, *FIRST, (2_000_000, 0, 0, 0)], "limit", "row 8"),
        (text([NAMES]) + "13,5,8,0\n" * 20_001, "limit", "20,000 hands"),
        ("1\n" * 600_000, "limit", "rows"),
        (b" " * 20_000_001, "limit", "20 MB"),
    ],
    ids=lambda each: each if isinstance(each, str) and len(each) < 30 else "",
)
def test_a_file_that_cannot_be_imported_says_why(hearts, rows, kind, words):
    error = hearts.refused(f"import {write(rows)}")
    assert error["kind"] == kind and words in error["message"]


def test_a_workbook_is_measured_unpacked(hearts):
    with zipfile.ZipFile(workbook(Scores=[NAMES, *FIRST]), "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding", b" " * 20_000_001)
    assert hearts.refused("import scores.xlsx")["kind"] == "limit"


def test_a_flag_with_a_word_it_does_not_take_is_wrong_usage(hearts):
    assert hearts(f"import {write([NAMES, *FIRST])} --layout wide").status == 2


CELLS = st.one_of(
    st.integers(-30, 110),
    st.sampled_from([*NAMES, "", "-", "Total", "Start", "Hand", "Game", "Player", "Date", "moon", "1/2/26", '"', "0"]),
    st.text(max_size=3),
)
OPTIONS = ["", "--rules partnership", "--rules turbo,reset-50", "--rules nasty", "--split end", "--layout totals"]
EDITS = st.lists(st.tuples(st.integers(0, 99), st.integers(0, 9), CELLS), max_size=6)


def answers(hearts, rows, options):
    data = read(hearts, rows, options)
    return data["error"]["message"] if "error" in data else data["games"]


@settings(max_examples=60, suppress_health_check=list(HealthCheck))
@given(st.lists(st.lists(CELLS, max_size=6), max_size=8) | st.binary(max_size=40), st.sampled_from(OPTIONS))
def test_any_file_gives_games_or_a_clear_error(hearts, rows, options):
    assert answers(hearts, rows, options)


@settings(max_examples=60, suppress_health_check=list(HealthCheck))
@given(st.sampled_from([*ONE_GAME.values(), *TWO_GAMES.values()]), EDITS, st.sampled_from(OPTIONS))
def test_any_spoiled_sheet_gives_games_or_a_clear_error(hearts, sample, edits, options):
    rows = [list(row) for row in sample]
    for row, column, cell in edits:
        rows[row % len(rows)][column : column + 1] = [cell]
    assert answers(hearts, rows, options)


def test_one_slip_in_a_short_run_of_totals_does_not_turn_them_into_points(hearts):
    rows = running(FIRST[:4])
    rows[2] = (95, *rows[2][1:])
    assert faults_of(hearts.json(f"import {write([NAMES, *rows])}")) == [(1, 3, 4), (1, 4, 5)]
