import csv
import io
import json

import pytest


def players(hearts, options=""):
    return {each["name"]: each for each in hearts.json(f"stats {options}")["players"]}


def figures(player, keys):
    return tuple(player[key] for key in keys.split())


def finished(hearts, options, *hands):
    hearts.game(options, *hands)
    hearts.ok("finish")


def test_the_table_ranks_by_wins_then_place(hearts):
    finished(hearts, "--date 2026-03-13", "13 5 8 0", "bob=moon")
    assert hearts.ok("stats").splitlines()[:6] == [
        "1 game, 2026-03-13",
        "",
        "Player   Games   Wins    Won   Place   Rating   Hands   Pts/hand   Moons   Queens   Clean",
        "─" * 89,
        "Bob          1      1   100%    1.00    1060?       2        2.5       1        1       0",
        "Dan          1      0     0%    2.00    1040?       2       13.0       0        0       1",
    ]


@pytest.mark.parametrize("line", ["stats", "stats ann"])
def test_nothing_is_cut_or_lost_at_forty_columns(hearts, monkeypatch, line):
    finished(hearts, "", "13 5 8 0")
    hearts.game("--rules omnibus,partnership", "20 -4")
    wide = set(hearts.ok(line).replace("─", "").split())
    monkeypatch.setenv("COLUMNS", "40")
    narrow = hearts.ok(line)
    assert max(map(len, narrow.splitlines())) <= 40 and set(narrow.replace("─", "").split()) == wide


def test_an_unfinished_game_counts_for_hands_but_not_for_wins(hearts):
    hearts.game("", "13 5 8 0")
    dan = players(hearts)["Dan"]
    assert figures(dan, "games finished wins average_place hands clean head_to_head") == (1, 0, 0, None, 1, 1, {})


def test_a_game_with_no_hands_is_not_counted_unless_it_was_finished_on_paper(hearts):
    hearts.game()
    finished(hearts, "")
    assert hearts.json("stats")["games"] == 0 and "No hands have been played" in hearts.ok("stats")
    hearts.game("--totals 100,5,6,7 --played 9")
    assert figures(players(hearts)["Bob"], "games wins hands points") == (1, 1, 0, {})
    assert "Clean hands    not known" in hearts.ok("stats bob")


def test_shared_wins_and_team_wins_are_wins(hearts):
    finished(hearts, "", "0 0 13 13")
    finished(hearts, "--rules partnership", "6 20")
    finished(hearts, "--rules partnership-individual", "5 0 0 21")
    everyone = players(hearts)
    assert figures(everyone["Ann"], "wins shared_wins team_wins win_rate") == (3, 1, 2, 1.0)
    assert figures(everyone["Dan"], "wins average_place") == (0, 2.333)
    assert everyone["Ann"]["head_to_head"]["Cat"] == {
        "ahead": 1,
        "behind": 0,
        "level": 0,
        "partnered": 2,
        "won_together": 2,
    }
    assert figures(everyone["Ann"]["head_to_head"]["Bob"], "ahead behind level") == (2, 0, 1)


def test_points_are_averaged_only_within_a_scale(hearts):
    hearts.game("", "13 5 8 0")
    hearts.game("--rules windows", "16 5 5 0")
    hearts.game("--rules omnibus", "-10 20 6 0")
    hearts.game("--rules omnibus-ten", "0 20 6 -10")
    hearts.game("--rules partnership", "6 20")
    assert players(hearts)["Ann"]["points"] == {
        "26 points": {"hands": 2, "points": 29, "per_hand": 14.5, "against_table": 8.0},
        "26 points, bonus -10": {"hands": 2, "points": -10, "per_hand": -5.0, "against_table": -9.0},
        "26 points, pooled": {"hands": 1, "points": 6, "per_hand": 6.0, "against_table": -7.0},
    }
    assert hearts.ok("stats").count("Pts/hand") == 3


def test_resets_adjustments_and_starting_totals_are_not_points_in_a_hand(hearts):
    hearts.game("--rules reset-50 --totals 80,0,0,0", "20 6 0 0")
    hearts.ok("adjust ann -7")
    assert players(hearts)["Ann"]["points"]["26 points"]["points"] == 20


def test_a_moon_that_wins_outright_is_a_win_and_a_hand_but_has_no_points(hearts):
    hearts.game("--set moon=win", "20 6 0 0", "ann=moon")
    ann = players(hearts)["Ann"]
    assert figures(ann, "wins hands moons") == (1, 2, 1) and ann["points"]["26 points"]["per_hand"] == 20


def test_cards_are_counted_only_where_they_are_certain(hearts):
    hearts.game("", "13 13 0 0", "ann=QS bob=rest", "0 0 0 9 --force", "--revoke bob")
    assert figures(players(hearts)["Ann"], "hands queens queens_known clean clean_known") == (4, 1, 1, 0, 2)
    assert players(hearts)["Dan"]["points"]["26 points"]["points"] == 9


def test_no_points_is_not_a_clean_hand_when_the_jack_may_hide_ten_hearts(hearts):
    hearts.game("--rules omnibus", "0 0 14 2")
    assert figures(players(hearts)["Ann"], "clean clean_known") == (0, 0)


def test_pooled_partners_both_get_their_teams_moon(hearts):
    hearts.game("--rules partnership", "ann=moon --moon add")
    assert {name: each["moons"] for name, each in players(hearts).items()} == {"Ann": 1, "Bob": 0, "Cat": 1, "Dan": 0}


def test_hands_go_to_whoever_played_them_and_the_result_to_whoever_stayed(hearts):
    hearts.game("", "13 5 8 0")
    hearts.ok("join Eve --for dan", "leave cat", "add 13 13 0", "join Fay", "finish")
    assert {name: figures(each, "games finished wins hands") for name, each in players(hearts).items()} == {
        "Ann": (1, 1, 0, 2),
        "Bob": (1, 1, 0, 2),
        "Cat": (1, 0, 0, 1),
        "Dan": (1, 0, 0, 1),
        "Eve": (1, 1, 1, 1),
        "Fay": (1, 1, 0, 0),
    }


def test_streaks_follow_the_dates_and_pass_over_unfinished_games(hearts):
    for day, hand in [(5, "20 3 3 0"), (1, "0 20 3 3"), (6, "20 3 3 0"), (4, "0 20 3 3"), (2, "0 20 3 3")]:
        finished(hearts, f"--date 2026-03-0{day} --name night{9 - day}", hand)
    hearts.game("--date 2026-03-03", "0 20 3 3", "0 20 3 3", "20 3 3 0", "0 20 3 3")
    assert players(hearts)["Ann"]["streaks"] == {"current": -2, "wins": 3, "winless": 2, "clean": 2}
    assert "2 games without a win" in hearts.ok("stats ann")


def test_one_person_in_two_letter_cases_has_one_record_and_a_misspelt_one_can_be_merged(hearts):
    for name in ("ann", "Ann", "Anne"):
        hearts.ok(f"new {name} Bob Cat Dan", "add 13 5 8 0", "finish")
    assert players(hearts)["Ann"]["games"] == 2 and players(hearts)["Bob"]["head_to_head"]["Ann"]["ahead"] == 2
    hearts.ok("rename --all Anne Ann")
    assert players(hearts, "ANN")["Ann"]["games"] == 3


@pytest.mark.parametrize(
    ("options", "games"),
    [
        ("", 4),
        ("--since 2026-02-01", 2),
        ("--until 2026-02-01", 2),
        ("--since 2026-02-01 --until 2026-02-01", 1),
        ("--tag LEAGUE", 2),
        ("--tag league --tag final", 1),
        ("--rules standard", 2),
        ("--rules sun", 1),
        ("--rules sun,omnibus", 0),
        ("--rules nasty", 1),
    ],
)
def test_a_game_must_fit_every_filter(hearts, options, games):
    hearts.game("--date 2026-01-01 --tag league", "13 5 8 0")
    hearts.game("--date 2026-02-01 --tag League --tag final --rules windows,sun", "13 5 8 0")
    hearts.game("--date 2026-03-01 --rules dirty-nasty-filthy", "ann=moon+JD")
    undated = "format = 1\nplayers = ['Ann', 'Bob', 'Cat']\n[[hand]]\ntook = { Ann = 20, Bob = 6 }\n"
    (hearts.home / "games" / "undated.toml").write_text(undated)
    assert hearts.json(f"stats {options}")["games"] == games


@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        ("--since March", 1, "year-month-day"),
        ("--since 2026-02-01 --until 2026-01-01", 2, "Swap them"),
        ("--format pdf", 2, "Use table, csv, markdown, json, html or png"),
        ("--rules omnibos", 1, "Did you mean omnibus?"),
        ("--tag nothing", 0, "Loosen the filters"),
        ("Bobb", 1, "Did you mean Bob?"),
        ("da", 1, "Type more of the name"),
    ],
)
def test_a_request_that_finds_nothing_says_what_to_do(hearts, line, status, said):
    hearts.ok("new Ann Bob Dan Dave", "add 13 5 8 0")
    result = hearts(f"stats {line}")
    assert result.status == status and said in result.text


def test_games_can_be_chosen_by_a_ruleset_that_has_since_been_deleted(hearts):
    hearts.game("--set target=50")
    hearts.ok("rules save ours")
    hearts.game("--rules ours", "13 5 8 0")
    (hearts.home / "rulesets" / "ours.toml").unlink()
    assert hearts.json("stats --rules ours")["games"] == 1


def test_a_damaged_file_is_reported_and_skipped(hearts):
    hearts.game("", "13 5 8 0")
    (hearts.home / "games" / "broken.toml").write_text("players = [")
    result = hearts("stats --format json")
    assert result.status == 0 and "broken.toml" in result.err
    assert json.loads(result.out) == hearts.json("stats --format csv") and json.loads(result.out)["games"] == 1


def test_csv_has_one_row_a_player_and_leaves_a_scale_they_never_played_empty(hearts):
    finished(hearts, "", "13 5 8 0")
    hearts.ok("new Ann Bob Eve --rules omnibus", "add -10 20 6")
    rows = {row["player"]: row for row in csv.DictReader(io.StringIO(hearts.ok("stats --format csv")))}
    assert [rows[name]["per_hand (26 points, bonus -10)"] for name in ("Ann", "Dan")] == ["-10.0", ""]
    (ann,) = csv.DictReader(io.StringIO(hearts.ok("stats ann --format csv")))
    assert (len(rows), ann["behind (Dan)"]) == (5, "1")
