"""Ratings, the league, records and the season's page."""

import io
import random
import re
import shutil
import sys
import time
from pathlib import Path

import pytest
from openskill.models import PlackettLuce

from hearts_cli.cli import progress
from tests.table import NAMES


def final(hearts, totals, options="", players="Ann Bob Cat Dan"):
    hearts.ok(f"new {players} --totals {totals} {options}")
    hearts("finish")


def column(hearts, key, options=""):
    return {each["name"]: each[key] for each in hearts.json(f"stats {options}")["players"]}


def test_ratings_are_the_librarys_own_over_games_in_date_order_with_ties_and_partners(hearts):
    chance, model = random.Random(1), PlackettLuce()
    games = []
    for day in chance.sample(range(1, 29), 14):
        players, totals = chance.sample(NAMES[:6], 4), [chance.choice([10, 20, 30]) for _ in range(4)]
        paired = day % 3 == 0
        rules = "partnership-individual" if paired else "standard"
        final(hearts, ",".join(map(str, totals)), f"--date 2026-02-{day:02} --rules {rules}", " ".join(players))
        seats = [(0, 2), (1, 3)] if paired else [(0,), (1,), (2,), (3,)]
        games.append((day, [[players[i] for i in team] for team in seats], [sum(totals[i] for i in t) for t in seats]))
    hearts.game("--date 2026-02-10", "13 5 8 0")
    skills = {name: model.rating() for name in NAMES[:6]}
    for _, teams, totals in sorted(games):
        ranks = [1 + sum(other < total for other in totals) for total in totals]
        rated = model.rate([[skills[name] for name in team] for team in teams], ranks=ranks)
        for team, after in zip(teams, rated, strict=True):
            skills.update(zip(team, after, strict=True))
    assert column(hearts, "rating") == pytest.approx({name: skill.ordinal() for name, skill in skills.items()})


def test_a_rating_is_marked_until_the_fifth_finished_game_and_absent_before_the_first(hearts):
    for fourth in ("Dan", "Dan", "Dan", "Dan", "Eve"):
        final(hearts, "1,2,3,4", players=f"Ann Bob Cat {fourth}")
    hearts.ok("new Ann Bob Fay", "add 13 13 0")
    marked = column(hearts, "provisional")
    assert (marked["Ann"], marked["Dan"], marked["Fay"]) == (False, True, None)
    assert re.search(r"^Dan .* \d+\? ", hearts.ok("stats"), re.MULTILINE)


def test_league_points_order_the_table_and_without_them_wins_do(hearts):
    for totals in ("1,2,3,4", "4,2,1,3", "4,2,3,1"):
        final(hearts, totals)
    assert list(column(hearts, "league_points").items())[-1] == ("Bob", None)
    assert list(column(hearts, "league_points", "--points 3,2.5").items())[:2] == [("Bob", 7.5), ("Cat", 3)]


def test_a_tie_shares_its_places_points_and_each_partner_gets_the_teams(hearts):
    final(hearts, "5,5,5,9")
    final(hearts, "9,5", "--rules partnership")
    expected = {"Ann": 7 / 3 + 2, "Bob": 7 / 3 + 4, "Cat": 7 / 3 + 2, "Dan": -1 + 4}
    assert column(hearts, "league_points", "--points 4,2,1,-1") == pytest.approx(expected)


@pytest.mark.parametrize("points", ["", "4,,1", "four", "1e9", "nan", "1/0"])
def test_league_points_must_be_numbers(hearts, points):
    result = hearts("stats --points", points)
    assert result.status == 2 and "--points 4,2,1,0" in result.err


def test_final_scores_count_for_wins_places_and_ratings_but_not_for_hands(hearts):
    final(hearts, "1,2,3,104")
    (ann,) = hearts.json("stats ann")["players"]
    assert (ann["wins"], ann["average_place"], ann["rating"] > 0, ann["hands"], ann["points"]) == (1, 1, True, 0, {})
    assert "Hands" not in hearts.ok("stats")


def test_a_hand_counts_under_its_own_rules_and_not_for_whoever_sat_it_out(hearts):
    hearts.ok("new Ann Bob Cat Dan Eve --name Friday --set sit_out=dealer --set sit_out_points=5", "add 13 5 8 0")
    hearts.ok("rules set omnibus --from next", "add 20 6 -10 0")
    (bob,) = hearts.json("stats bob")["players"]
    assert (bob["hands"], bob["sat_out"]) == (1, 1)
    assert bob["points"] == {"26 points": {"hands": 1, "points": 13, "per_hand": 13, "against_table": 6.5}}
    assert list(column(hearts, "points")["Cat"]) == ["26 points", "26 points, bonus -10"]
    assert hearts.json("stats")["rule_changes"] == {"friday": [2]}
    for name in ("table", "markdown", "html"):
        assert "The rules changed during Friday (from hand 2)." in hearts.ok(f"stats --format {name}")
    assert "Hands sat out: Ann 1, Bob 1." in hearts.ok("stats --format html")


def test_records_compare_totals_only_in_the_commonest_kind_of_game(hearts):
    final(hearts, "10,30,40,101", "--name one")
    final(hearts, "12,13,110,10", "--name two")
    final(hearts, "1,50,50,50", "--set target=50")
    records = hearts.json("stats")["records"]
    assert {name: (each["value"], each["holders"], each["game"]) for name, each in records.items()} == {
        "lowest_total": (10, ["Ann", "Dan"], ""),
        "highest_total": (110, ["Cat"], "two"),
        "widest_win": (20, ["Ann"], "one"),
    }
    assert records["widest_win"]["among"] == "26 points, to 100"


def test_a_copy_is_named_and_not_counted(hearts):
    hearts.game("--name Friday", "13 5 8 0")
    shutil.copy(hearts.file, hearts.file.with_name("friday (conflicted copy).toml"))
    for line in ("stats", "export --all"):
        assert "friday (conflicted copy) is a copy of friday" in hearts(line).err
        assert hearts.json(line)["copies"] == {"friday (conflicted copy)": "friday"}
    assert hearts.json("stats")["games"] == 1


@pytest.mark.parametrize("file", ["a.txt", "a.md", "a.csv", "a.json", "a.html"])
def test_a_file_gets_the_format_of_its_ending_and_is_replaced_only_when_asked(hearts, file):
    final(hearts, "1,2,3,4")
    assert hearts.json(f"stats -o {file}")["output"] == str(Path(file).absolute())
    assert "".join(Path(file).read_text("utf-8").split()) in "".join(hearts.ok(f"stats --format {file[2:]}").split())
    assert "--overwrite" in hearts.refused(f"stats -o {file}")["message"]


def test_the_page_of_a_large_club_has_everyones_rating_rivals_and_games_and_needs_no_other_file(hearts):
    for table in range(22):
        final(hearts, "1,2,3,4", players=" ".join(f"P{(table + seat * 3) % 30}" for seat in range(4)))
    page = hearts.ok("stats --format html")
    assert [page.count(part) for part in ('class="rivals"', 'class="target" d=', 'class="scores"')] == [30, 30, 22]
    assert not re.search(r'<script|<link|src=|url\(|@import|https?:|href="[^#]', page)


@pytest.mark.parametrize(("patience", "shown"), [(0, True), (60, False)])
def test_a_terminal_sees_progress_only_when_it_is_kept_waiting(monkeypatch, patience, shown):
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    monkeypatch.setattr(sys, "stderr", terminal)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(progress, "_PATIENCE_SECONDS", patience)

    def slowly():
        yield 1
        while shown and not terminal.getvalue():
            time.sleep(0.01)
        yield 2

    assert list(progress.with_progress(slowly(), 2, "Reading")) == [1, 2]
    assert ("Reading" in terminal.getvalue()) == shown
