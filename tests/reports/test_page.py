import re
from itertools import pairwise

from hearts_cli.reports.chart import race_chart
from hearts_cli.storage.files import open_game


def chart_of(hearts):
    return race_chart(open_game(hearts.file).game)


def test_the_page_needs_no_other_file(hearts):
    hearts.game("", "13 5 8 0", "ann=moon")
    page = hearts.ok("export --format html")
    assert "<svg" in page and not re.search(r'<script|<link|src=|url\(|@import|https?:|href="[^#]', page)


def test_a_page_of_several_games_links_to_each(hearts):
    hearts.game("--date 2026-03-13")
    hearts.game("--date 2026-03-13")
    page = hearts.ok("export --all --format html")
    assert '<a href="#game-2">Friday 13 March 2026, game 2</a>' in page and '<article id="game-2">' in page


def test_there_is_no_chart_before_the_first_hand(hearts):
    hearts.game("--totals 1,2,3,4 --played 3")
    assert chart_of(hearts) is None


def test_a_line_climbs_to_a_reset_and_falls_straight_down(hearts):
    hearts.game("--rules reset-50 --totals 80,0,0,0", "20 6 0 0")
    chart = chart_of(hearts)
    assert chart.traces[0].path() == "M0 56L100 0L100 140" and chart.level.at == 0


def test_a_line_breaks_while_its_player_is_away_and_only_those_seated_are_labelled(hearts):
    hearts.game("", "13 5 8 0")
    hearts.ok("leave cat", "add 13 13 0", "join Cat", "add 13 5 8 0", "leave bob")
    traces = {trace.name: trace for trace in chart_of(hearts).traces}
    assert (traces["Cat"].path().count("M"), traces["Ann"].path().count("M")) == (2, 1)
    assert [side for side, trace in traces.items() if not trace.label] == ["Bob"]


def test_ten_labels_on_level_totals_stay_apart_and_on_the_chart(hearts):
    hearts.ok("new Ann Bob Cat Dan Eve Fay Gus Hal Ivy Jon --rules cancellation", "add ann=QS+QS+1 bob=rest")
    chart = chart_of(hearts)
    heights = sorted(trace.label.y for trace in chart.traces)
    assert heights[0] >= 0 and heights[-1] <= chart.height
    assert all(lower - upper > 17 for upper, lower in pairwise(heights))


def test_negative_totals_stay_on_the_chart(hearts):
    hearts.game("--set moon=subtract", "ann=moon", "ann=moon", "0 13 13 0")
    chart = chart_of(hearts)
    assert chart.down[0].value < 0
    assert all(0 <= point.y <= chart.height for trace in chart.traces for point in trace.markers + trace.moons)
