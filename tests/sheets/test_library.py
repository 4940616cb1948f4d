"""Exports and session files coming back, and what import does to the library."""

import csv
import io
import shutil
from pathlib import Path
from random import Random

import pytest

from hearts_cli.errors import NotSaved
from hearts_cli.reports.as_csv import games_csv, table_csv
from hearts_cli.storage import batch, library
from tests.sheets.samples import FIRST, NAMES, SECOND, TWO_GAMES, faults_of, hands_of, running, workbook, write
from tests.table import NAMES as SEATED
from tests.table import RULESETS, TABLES, random_play

NIGHTS = {
    "awkward names": [
        """new +Bob @x Total Date 'Smith, "Jo"' Zoë --name '=cmd|x' --tag club --dealer Date""",
        "add 13 5 8 0 0 0 --note '-1, \"really\"'",
        "add Total=moon",
    ],
    "names like the columns": ['new Record Note Hand "\'+x" game', "add 13 5 8 0 0", "add Note=QS+3 Hand=rest"],
    "pooled teams": [
        "new Ann Bob Cat Dan --rules partnership",
        "add 13 5 8 0",
        "add ann=moon --moon add",
        "join Eve --for Bob",
        "add eve=moon --moon subtract",
    ],
    "charges": ["new Ann Bob Cat Dan --rules turbo", "add ann=QS+TC bob=JD+13hearts --charged QS,TC", "charge AH"],
    "house rules": [
        "new Ann Bob Cat --rules omnibus,sun --set no_tricks=-5 --set values.2H=0 --set moon=choose --set target=60",
        "add ann=QS bob=JD+12hearts cat=notricks",
        "add ann=sun --moon subtract",
        "add ann=QS+JD+12hearts --moon add",
    ],
    "a busy table": [
        "new Ann Bob Cat Dan --rules reset-50 --totals 87,0,0,-4 --played 3",
        "add 13 5 8 0",
        "adjust Bob -5",
        "add 7 7 6 6 --force",
        "join Eve --after Ann",
        "add --revoke Eve",
        "next --dealer Ann --pass hold",
        "leave Cat",
        "add 13 5 8 0 --pass right",
        "finish",
    ],
    "rules that change": [
        "new Ann Bob Cat Dan",
        "add 13 5 8 0",
        "rules set omnibus --from next",
        "add ann=QS+JD bob=13hearts",
        "rules set moon=subtract target=60 --from next",
        "add cat=moon dan=JD",
    ],
    "sitters": [
        "new Ann Bob Cat Dan Eve --set sit_out=dealer --set sit_out_points=average",
        "add Bob=13 Cat=5 Dan=8",
        "add Ann=moon",
        "add Ann=20 Bob=6 --out Eve",
    ],
    "someone who misses a hand": ["new Ann Bob Cat Dan", "add Ann=moon --out Bob", "add 7 7 6 --out Cat --force"],
    "hands after the end": [
        "new Ann Bob Cat Dan",
        "add 13 5 8 0",
        "add 20 6 0 0",
        "add 1 25 0 0",
        "rules set target=30",
    ],
    "a moon that wins": ["new Ann Bob Cat Dan --rules nasty", "add bob=moon"],
    "no hands yet": ["new Ann Bob Cat Dan --rules spot,partnership"],
}


def kept():
    return [stored.game for stored in library.all_games()]


def exported():
    return games_csv([(stored.path.stem, stored.game) for stored in library.all_games()])


def told(games):
    """All that a game is, in any order of games."""
    return sorted(
        repr([game.session._replace(hands=()), [(row.hand[1:], row.verdict[1:]) for row in game.rows], game.unscored])
        for game in games
    )


def comes_back(hearts):
    before, name = kept(), write(exported())
    assert hearts.json(f"import {name}")["imported"] == 0
    shutil.rmtree(hearts.home)
    hearts.ok(f"import {name}")
    return told(kept()) == told(before)


@pytest.mark.parametrize("night", NIGHTS)
def test_an_export_comes_back_as_the_same_game(hearts, night):
    hearts.ok(*NIGHTS[night])
    assert comes_back(hearts)


def test_an_export_of_games_at_different_tables_comes_back(hearts):
    hearts.ok(*(line for lines in NIGHTS.values() for line in lines), "new ann BOB Cat", "add 13 5 8")
    assert comes_back(hearts)


def test_an_export_comes_back_under_every_ruleset(hearts):
    for ruleset, size in dict(TABLES).items():
        leader, plays, _ = random_play(RULESETS[ruleset], size, Random(size))
        hearts.ok(
            f"new {' '.join(SEATED[:size])} --rules {ruleset}", f"add --plays '{plays}' --leader {SEATED[leader]}"
        )
    assert comes_back(hearts)


def test_an_export_saved_again_as_a_workbook_comes_back(hearts):
    hearts.ok(*NIGHTS["awkward names"], *NIGHTS["a busy table"])
    name = workbook(Scores=csv.reader(io.StringIO(exported())))
    assert hearts.json(f"import {name}")["duplicates"] == 2


def test_the_columns_of_an_export_add_up_to_the_totals(hearts):
    hearts.ok(*NIGHTS["a busy table"])
    *rows, totals, _ = csv.DictReader(io.StringIO(exported()))
    for name, total in hearts.json("status")["totals"].items():
        assert sum(int(row[name] or 0) for row in rows) == int(totals[name]) == total
    assert "reset: Ann, 100 to 50" in [row["Marks"] for row in rows]


def test_a_score_changed_in_an_export_is_judged_afresh(hearts):
    hearts.game("", "ann=QS bob=5 cat=8")
    text = exported()
    assert faults_of(hearts.json(f"import {write(text.replace(',1,13,5,8,0', ',1,13,5,9,0'))}")) == [(1, 1, 3)]
    assert faults_of(hearts.json(f"import {write(text.replace(',1,13,5,8,0', ',1,5,13,8,0'))}")) == [(1, None, 4)]
    assert hands_of(hearts.json(f"import {write(text.replace(',13,5,8,0', ',5,13,8,0'))}")) == [[(5, 13, 8, 0)]]


def test_an_export_without_its_record_column_is_a_sheet_like_any_other(hearts):
    hearts.game("", "13 5 8 0", "ann=moon")
    rows = [row[:-1] for row in csv.reader(io.StringIO(exported()))]
    data = hearts.json(f"import {write(table_csv(rows))}")
    assert (hands_of(data), data["problems"]) == ([[(13, 5, 8, 0), (0, 26, 26, 26)]], [])


def test_csv_text_cannot_run_as_a_formula_but_numbers_stay_numbers():
    row = ["=1+1", " @x", "+Bob", "-a", "\t=x", "a\x1b[31m\nb", -26, -1.5, None, "Zoë, Jo"]
    assert table_csv([row]) == "'=1+1,' @x,'+Bob,'-a,' =x,a?[31m b,-26,-1.5,,\"Zoë, Jo\"\n"


def test_a_session_file_keeps_its_text(hearts):
    data = (
        '# at Zoë\'s\r\nformat = 1\r\nplayers = ["Ann", "Bob", "Cat"]\r\n[[hand]]\r\ntook = { Ann = 20, Bob = 6 }\r\n'
    )
    hearts.ok(f"import {write(data.encode('utf-16'), 'friday.toml')}")
    assert hearts.file.name == "friday.toml" and hearts.file.read_bytes() == data.encode("utf-16")
    assert hearts.json("import friday.toml")["duplicates"] == 1


def test_a_session_file_with_an_impossible_hand_needs_force(hearts):
    name = write('format = 1\nplayers = ["A", "B", "C"]\n[[hand]]\ntook = { A = 20, B = 7 }\n', "night.toml")
    assert faults_of(hearts.json(f"import {name}")) == [(1, 1, None)] and not kept()
    hearts.ok(f"import {name} --force")
    assert hearts.totals == [20, 7, 0]


def test_the_same_games_in_another_file_or_layout_are_not_doubled(hearts):
    hearts.ok(f"import {write(TWO_GAMES['a blank row'])}")
    again = [NAMES[::-1], *(row[::-1] for row in running(FIRST))]
    assert "Nothing new; 1 game already here" in hearts.ok(f"import {write(again, 'copy.csv')}")
    assert len(kept()) == 2


def test_games_that_happen_to_be_alike_are_all_kept(hearts):
    name = write([NAMES, *FIRST, NAMES, *FIRST])
    assert [hearts.json(f"import {name}")["imported"] for _ in range(2)] == [2, 0]
    for date in ("2026-03-13", "2026-03-20"):
        assert hearts.json(f"import {write([NAMES, *SECOND], f'{date}.csv')} --date {date}")["imported"] == 1


def test_session_files_with_no_id_that_differ_only_in_name_are_different_games(hearts):
    for name in ("early", "late"):
        text = f'format = 1\nname = "{name}"\nplayers = ["A", "B", "C"]\n[[hand]]\ntook = {{ A = 20, B = 6 }}\n'
        assert hearts.json(f"import {write(text, 'night.toml')}")["imported"] == 1


@pytest.mark.parametrize("kind", ["text", "markdown", "html", "json"])
def test_an_export_for_reading_is_refused_with_the_format_that_can_be_imported(hearts, kind):
    hearts.ok("new Ann Bob Cat Dan", "add 13 5 8 0", f"export --format {kind} -o summary")
    assert "hearts export --format csv" in hearts.json("import summary")["error"]["message"]


def test_a_game_is_still_known_after_it_has_been_corrected_and_renamed(hearts):
    name = write([NAMES, FIRST[0], (7, 7, 6, 6)])
    hearts.ok(f"import {name} --force", "edit 2 14 0 6 6", "rename Ann Anna", "add 13 5 8 0")
    assert hearts.json(f"import {name}")["duplicates"] == 1
    hearts.ok("games remove scores")
    assert hearts.json(f"import {name} --force")["imported"] == 1


def test_the_same_scores_by_other_players_are_another_game(hearts):
    for names in (NAMES, NAMES[::-1], ["Eve", *NAMES[1:]]):
        assert hearts.json(f"import {write([names, *FIRST])}")["imported"] == 1


def test_import_leaves_the_current_game_current(hearts):
    hearts.game("--name tonight")
    hearts.ok(f"import {write([NAMES, *FIRST])} --tag old")
    assert hearts.json("status")["game"] == "tonight"
    assert hearts.json("status --game scores")["tags"] == ["old"]


def test_a_dry_run_writes_nothing(hearts):
    assert "Would import 1 game" in hearts.ok(f"import {write([NAMES, *FIRST])} --dry-run")
    assert not hearts.home.exists()


def test_a_write_that_fails_part_way_leaves_no_game_behind(hearts, monkeypatch):
    def until_full(path, data):
        if library.game_paths():
            raise NotSaved("The disk is full.")
        write_whole(path, data)

    write_whole = batch.write_whole
    monkeypatch.setattr(batch, "write_whole", until_full)
    assert hearts.refused(f"import {write(TWO_GAMES['a blank row'])}")["kind"] == "not_saved"
    assert not list(Path(hearts.home, "games").iterdir())
