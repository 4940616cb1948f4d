"""JSON: a summary, with the fields of `status` and all else that it knows, and a season."""

import json
from collections.abc import Mapping
from typing import Any

from hearts_cli.queries.stakes import settlement_data
from hearts_cli.queries.tallies import Counts
from hearts_cli.reports.careers import Average, Career, Results
from hearts_cli.reports.season import Season
from hearts_cli.reports.season_tables import Report
from hearts_cli.reports.status import row_data, status_data
from hearts_cli.reports.summary import Summary, rule_changes
from hearts_cli.rules.record import as_table, differences
from hearts_cli.rules.wording import house_rules


def json_text(data: Mapping[str, Any]) -> str:
    """Kept to ASCII, so that no control code in a note reaches a terminal."""
    return json.dumps(data, indent=2) + "\n"


def summary_data(summary: Summary) -> dict[str, Any]:
    game = summary.game
    return {
        "game": summary.stem,
        "id": game.session.id or None,
        "title": summary.title,
        **status_data(game),
        "result": summary.result,
        "standings": [each._asdict() for each in summary.standings],
        "settlement": summary.settlement and settlement_data(summary.settlement),
        "start": {"played": game.session.played, "totals": game.start.totals},
        "hands": [{**row_data(row), "dealer": row.round.dealer, "pass": row.round.passed} for row in game.rows],
        "counts": {side: summary.counts.get(side, Counts())._asdict() for side in summary.sides},
        "lead_changes": [lead._asdict() for lead in summary.story.lead_changes],
        "story": [moment._asdict() for moment in summary.story.moments],
        "rules": as_table(game.rules),
        "house_rules": house_rules(game.rules, game.position.size),
        "rule_changes": [
            {
                "from": change.after + 1,
                "ruleset": after.ruleset,
                "rules": differences(after.rules, before.rules),
                "before": differences(before.rules, after.rules),
            }
            for change, before, after in rule_changes(game)
        ],
    }


def rounded(figures: Results | Average) -> dict[str, Any]:
    # Adding 0.0 turns -0.0 into 0.0.
    return {key: round(each, 3) + 0.0 if isinstance(each, float) else each for key, each in figures._asdict().items()}


def standing_data(season: Season, player: Career) -> dict[str, Any]:
    rating = player.rating
    return {
        "sat_out": player.sat_out,
        "rating": rating.ordinal if rating else None,
        "rating_shown": rating.shown if rating else None,
        "provisional": rating.provisional if rating else None,
        "league_points": float(player.league_points) if season.awards else None,
    }


def season_data(report: Report) -> dict[str, Any]:
    season = report.season
    players = [
        {
            "name": player.name,
            **rounded(player.results),
            **player.counts._asdict(),
            **standing_data(season, player),
            "points": {scale: rounded(average) for scale, average in player.points.items()},
            "streaks": player.streaks._asdict(),
            "head_to_head": {name: meetings._asdict() for name, meetings in player.head_to_head.items()},
        }
        for player in report.players
    ]
    return {
        "games": season.games,
        "finished": season.finished,
        "rule_changes": {each.stem: each.amended for each in season.outcomes if each.amended},
        "first": season.first.isoformat() if season.first else None,
        "last": season.last.isoformat() if season.last else None,
        "scales": season.scales,
        "players": players,
        "records": {feat: record._asdict() for feat, record in season.records.items()},
        **report.skipped.data,
    }
