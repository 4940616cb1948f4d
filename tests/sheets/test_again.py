"""Importing a file again. released/home is a library that the first release made from the files beside it.

After the imports, hand 2 of club-2 was corrected and its Ann renamed, and hand 1 of away was corrected.
"""

import json
import shutil
from pathlib import Path

import pytest

from hearts_cli.storage import library
from tests.sheets.samples import FIRST, NAMES, SECOND, hands_of, running, write

RELEASED = Path(__file__).with_name("released")
FINALS = [["Date", *NAMES], ("2026-03-06", 39, 101, 66, 54), ("2026-03-13", 108, 70, 66, 42)]


def again(hearts, rows, options="", name="scores.csv"):
    """How many games were imported, updated and already here."""
    data = hearts.json(f"import {write(rows, name)} {options}")
    assert data.get("problems") == [] or "--force" in options, data
    return data["imported"], data["updated"], data["duplicates"]


def kept():
    return [[row.verdict.scores for row in stored.game.rows] for stored in library.all_games()]


def files(hearts):
    return {path.name: path.read_bytes() for path in [*hearts.home.glob("games/*"), hearts.home / "imported.json"]}


def clashes(hearts, rows, options=""):
    before, data = files(hearts), hearts.json(f"import {write(rows)} --force {options}")
    assert [problem["kind"] for problem in data["problems"]] == ["conflict"] and files(hearts) == before
    return data["problems"][0]["message"]


def test_a_sheet_imported_after_every_hand_has_each_game_once(hearts):
    rows = [*FIRST, [], *SECOND]
    for length in range(1, len(rows) + 1):
        again(hearts, [NAMES, *rows[:length]])
    assert sorted(kept()) == sorted([FIRST, SECOND])


def test_an_update_says_what_changed(hearts):
    again(hearts, [NAMES, FIRST[0], (20, 0, 2, 3)], "--force")
    said = hearts.ok(f"import {write([['13 March 2026'], ['Anne', *NAMES[1:]], *FIRST[:3]])} --tag league")
    assert [line.strip() for line in said.splitlines()[2:]] == [
        "A name was Ann, and is now Anne.",
        "Hand 2 was 20 0 2 3, and is now 20 0 2 4.",
        "The date is new: 2026-03-13.",
        "The tagging is new: league.",
        "Hand 3 is new: 26 26 0 26.",
        "Updated 1 game.",
    ]
    assert not any(hand["forced"] for hand in hearts.json("status")["hands"])


@pytest.mark.parametrize(
    ("first", "second", "field", "now"),
    [
        ("--date 2026-03-13", "--date 2026-03-20", "date", "2026-03-20"),
        ("--date 2026-03-13", "", "date", "2026-03-13"),
        ("--tag leage", "--tag league", "tags", ["league"]),
        ("--tag league", "", "tags", ["league"]),
        ("", "--set target=50", "winners", ["Zoë"]),
        ("--set target=50", "", "winners", ["Zoë"]),
        ("--set target=50", "--rules standard", "winners", []),
    ],
)
def test_details_are_put_right_and_those_not_given_stay(hearts, first, second, field, now):
    again(hearts, [NAMES, *FIRST[:3]], first)
    assert again(hearts, [NAMES, *FIRST[:3]], second) == ((0, 1, 0) if second else (0, 0, 1))
    assert hearts.json("status")[field] == now


def test_names_can_be_given_to_a_game_that_came_without(hearts):
    again(hearts, FIRST)
    assert again(hearts, FIRST, f"--players {','.join(NAMES)}") == (0, 1, 0)
    assert hearts.json("status")["players"] == NAMES


@pytest.mark.parametrize("names", [["Eve", *NAMES[1:]], ["Bob", "Ann", *NAMES[2:]]])
def test_on_the_same_night_the_wrong_name_over_a_column_is_put_right(hearts, names):
    again(hearts, [["2026-03-13"], NAMES, *FIRST])
    assert again(hearts, [["2026-03-13"], names, *FIRST]) == (0, 1, 0)
    assert hearts.json("status")["totals"] == dict(zip(names, running(FIRST)[-1], strict=True))


def test_hands_forced_under_the_wrong_rules_are_judged_under_the_right_ones(hearts):
    rows = [NAMES, (13, 5, 8, -10), (10, 0, 2, 4)]
    again(hearts, rows, "--force")
    assert again(hearts, rows, "--rules omnibus") == (0, 1, 0)
    assert not any(hand["forced"] for hand in hearts.json("status")["hands"])


def test_a_new_hand_is_judged_under_the_rules_that_the_game_has_here(hearts):
    again(hearts, [NAMES, (13, 5, 8, -10), (10, 0, 2, 4)], "--rules omnibus")
    data = hearts.json(f"import {write([NAMES, (13, 5, 8, -10), (10, 0, 2, 4), FIRST[0]])}")
    assert [problem["hand"] for problem in data["problems"]] == [3] and len(kept()[0]) == 2


def test_a_hand_that_was_forced_needs_no_forcing_again_but_a_new_slip_does(hearts):
    rows = [NAMES, FIRST[0], (7, 7, 6, 6)]
    again(hearts, rows, "--force")
    assert again(hearts, [*rows, FIRST[1]]) == (0, 1, 0)
    assert hearts(f"import {write([*rows, FIRST[1], (1, 1, 1, 1)])}").status == 1


def test_a_game_that_runs_past_its_end_grows_and_ends_as_usual_once_corrected(hearts):
    for rows in (FIRST + SECOND[:1], FIRST + SECOND[:2]):
        again(hearts, [NAMES, *rows])
        assert kept() == [rows]
    again(hearts, [NAMES, *FIRST[:5], (0, 19, 0, 7), *SECOND[:2]])
    assert len(kept()) == 1 and not hearts.json("status")["over"]


def test_an_older_copy_never_winds_a_game_back(hearts):
    slip = [NAMES, *FIRST[:3], (17, 1, 0, 8)]
    again(hearts, slip)
    again(hearts, [NAMES, *FIRST])
    for old in (slip, [NAMES, *FIRST[:2]]):
        assert again(hearts, old) == (0, 0, 1)
    clashes(hearts, [NAMES, *FIRST[:3], (16, 2, 0, 8)])
    assert kept() == [FIRST]


def test_if_both_sides_changed_both_are_shown_and_neither_is_lost(hearts):
    again(hearts, [NAMES, *FIRST[:3]])
    hearts.ok("edit 1 14 4 8 0")
    message = clashes(hearts, [NAMES, *FIRST[:4]])
    assert "Hand 1 is 14 4 8 0 here, and 13 5 8 0 in the file. Hand 4 is only in the file: 1 17 0 8." in message
    assert again(hearts, [NAMES, (14, 4, 8, 0), *FIRST[1:4]]) == (0, 1, 0)


@pytest.mark.parametrize("done_here", ["adjust Ann 5", "add 0 0 13 13", "delete 2", "finish"])
def test_any_change_to_the_play_here_is_kept_from_a_sheet_that_has_grown(hearts, done_here):
    again(hearts, [NAMES, *FIRST[:3]])
    hearts.ok(done_here)
    assert again(hearts, [NAMES, *FIRST[:3]]) == (0, 0, 1)
    clashes(hearts, [NAMES, *FIRST])


def test_a_name_or_rules_changed_on_both_sides_clash(hearts):
    again(hearts, [NAMES, *FIRST[:3]])
    hearts.ok("rename Ann Anna", "rules set target=150")
    clashes(hearts, [["Anne", *NAMES[1:]], *FIRST[:3]])
    clashes(hearts, [NAMES, *FIRST[:3]], "--set target=200")


def test_names_cards_notes_and_rules_given_here_outlast_an_update(hearts):
    again(hearts, [NAMES, *FIRST[:2]])
    hearts.ok("edit 2 Ann=QS+7 Zoë=2 Dan=4 --note ouch", "rename Ann Anna", "rules set target=200")
    again(hearts, [NAMES[::-1], *(hand[::-1] for hand in FIRST[:2])], "--tag club")
    assert again(hearts, [NAMES, FIRST[0], SECOND[0], *FIRST[1:]]) == (0, 1, 0)
    (stored,) = library.all_games()
    session = stored.game.session
    assert (session.players[0], session.rules.target, session.hands[2].note) == ("Anna", 200, "ouch")
    assert kept() == [[FIRST[0], SECOND[0], *FIRST[1:]]]


@pytest.mark.parametrize("dates", [("", ""), ("2026-03-13", "2026-03-20"), ("2026-03-13", "2026-03-13")])
def test_another_game_that_starts_with_the_same_hand_is_another_game(hearts, dates):
    again(hearts, [[dates[0]], NAMES, *FIRST])
    assert again(hearts, [[dates[1]], NAMES, FIRST[0], *SECOND[:4]]) == (1, 0, 0)


def test_final_scores_are_added_to_and_corrected(hearts):
    again(hearts, FINALS)
    third = ("2026-03-13", 20, 102, 66, 46)
    assert again(hearts, [*FINALS, third]) == (1, 0, 2)
    assert again(hearts, [*FINALS[:2], ("2026-03-13", 108, 42, 66, 70), third]) == (0, 1, 2)
    assert again(hearts, [FINALS[0], ("2026-03-13", 20, 31, 110, 47)]) == (1, 0, 0)


@pytest.mark.parametrize(
    ("rows", "counts"),
    [
        ([*FINALS[:2], ("2026-03-13", 70, 42, 108, 66)], (0, 1, 1)),
        ([*FINALS[:2], ("2026-03-13", 71, 41, 107, 67)], (0, 1, 1)),
        ([FINALS[0], ("2026-03-13", 70, 42, 108, 66)], (0, 1, 0)),
    ],
)
def test_final_scores_that_are_corrected_in_every_cell_are_still_one_game(hearts, rows, counts):
    again(hearts, FINALS)
    assert again(hearts, rows) == counts


def test_undo_takes_back_the_whole_import_and_redo_makes_it_again(hearts):
    again(hearts, [NAMES, *FIRST[:3]])
    before = files(hearts)
    assert again(hearts, [NAMES, *FIRST, NAMES, *SECOND]) == (1, 1, 0)
    after = files(hearts)
    hearts.ok("undo")
    assert files(hearts) == before
    hearts.ok("redo")
    assert files(hearts) == after


@pytest.mark.parametrize("sent", ["sent.toml", "sent.csv"])
def test_a_game_played_on_at_another_laptop_comes_back_into_the_same_game(hearts, sent):
    hearts.game("", "13 5 8 0")
    here = hearts.file.read_bytes()
    hearts.ok("rules set omnibus --from next", "add Ann=QS+JD Bob=13hearts", "export -o sent.csv")
    there = write(hearts.file.read_bytes(), "sent.toml") and hearts.json("status")
    hearts.file.write_bytes(here)
    assert hearts.json(f"import {sent}")["updated"] == 1 and hearts.json("status") == there
    assert again(hearts, here, name="old.toml") == (0, 0, 1)


@pytest.mark.parametrize("entry", [None, 3, {"names": 1}, {"source": 0, "names": [], "play": 4}])
def test_with_a_damaged_record_games_are_known_by_their_scores(hearts, entry):
    again(hearts, [NAMES, *FIRST[:3]])
    record = hearts.home / "imported.json"
    record.write_text(json.dumps(dict.fromkeys(json.loads(record.read_text()), entry)))
    assert again(hearts, [NAMES, *FIRST]) == (0, 1, 0)


@pytest.fixture
def released(hearts):
    shutil.copytree(RELEASED / "home", hearts.home)
    return (RELEASED / "club.csv").read_text()


@pytest.mark.parametrize(("name", "games"), [("club.csv", 3), ("undated.csv", 1), ("away.toml", 1)])
def test_what_the_first_release_imported_is_recognised_even_if_corrected_since(hearts, released, name, games):
    before = files(hearts)
    assert again(hearts, (RELEASED / name).read_bytes(), name=name) == (0, 0, games)
    assert files(hearts) == before


def test_what_the_first_release_imported_is_updated_and_keeps_its_corrections(hearts, released):
    grown = f"{released}2026-03-20,3,4,4,18,0\n".replace("3,20,0,2,4", "3,20,0,4,2")
    assert again(hearts, grown, name="club.csv") == (0, 2, 1)
    assert again(hearts, grown, name="club.csv") == (0, 0, 3)
    assert hands_of({"games": [hearts.json("status --game club-2")]})[0][1] == (14, 0, 6, 6)
    assert again(hearts, (RELEASED / "undated.csv").read_bytes(), "--date 2026-01-02", "undated.csv") == (0, 1, 0)
