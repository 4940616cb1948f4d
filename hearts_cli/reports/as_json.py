"""A summary as JSON: the fields of `status`, and everything else that the summary knows."""

from typing import Any

from hearts_cli.game.position import opening
from hearts_cli.queries.tallies import Counts
from hearts_cli.reports.status import row_data, status_data
from hearts_cli.reports.summary import Summary
from hearts_cli.rules.record import as_table
from hearts_cli.rules.wording import house_rules


def summary_data(summary: Summary) -> dict[str, Any]:
    game, start = summary.game, opening(summary.game.session)
    return {
        "game": summary.stem,
        "title": summary.title,
        **status_data(game),
        "result": summary.result,
        "standings": [place._asdict() for place in summary.standings],
        "start": {
            "played": game.session.played,
            "totals": dict(zip(start.roster.sides, start.standing.totals, strict=True)),
        },
        "hands": [{**row_data(row), "dealer": row.round.dealer, "pass": row.round.passed} for row in game.rows],
        "counts": {side: summary.counts.get(side, Counts())._asdict() for side in summary.sides},
        "lead_changes": [lead._asdict() for lead in summary.story.lead_changes],
        "story": [moment._asdict() for moment in summary.story.moments],
        "rules": as_table(game.rules),
        "house_rules": house_rules(game.rules, len(game.session.players)),
    }
