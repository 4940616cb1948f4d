"""A game, a deal and a hand as JSON shows them."""

from typing import Any

from hearts_cli.cards import codes
from hearts_cli.game.position import Round, Row
from hearts_cli.game.replay import Game


def round_data(dealt: Round) -> dict[str, Any]:
    return {
        "hand": dealt.number,
        "dealer": dealt.dealer,
        "pass": dealt.passed,
        "to": dealt.receivers,
        "out": list(dealt.out),
    }


def row_data(row: Row) -> dict[str, Any]:
    """`totals` are those just after this hand."""
    sides, verdict = row.round.roster.sides, row.verdict
    return {
        "hand": row.round.number,
        "scores": dict(zip(sides, verdict.scores, strict=True)),
        "moon": None if verdict.shooter is None else sides[verdict.shooter],
        "moon_paid": verdict.way,
        "sun": bool(verdict.tally and verdict.tally.sun),
        "queens": [name for side, name in enumerate(sides) if verdict.tally for _ in range(verdict.tally.queens(side))],
        "resets": {sides[reset.side]: reset.to for reset in verdict.resets},
        "out": list(row.round.out),
        "charged": codes(row.hand.charged),
        "revoke": row.hand.revoke,
        "forced": row.hand.forced,
        "note": row.hand.note,
        "totals": dict(zip(sides, verdict.standing.totals, strict=True)),
    }


def status_data(game: Game) -> dict[str, Any]:
    session, table = game.session, game.roster
    data = {
        "name": session.name,
        "date": session.date.isoformat() if session.date else None,
        "tags": list(session.tags),
        "ruleset": game.position.ruleset,
        "players": list(table.players),
        "hand_count": game.hand_count,
        "totals": dict(zip(table.sides, game.totals, strict=True)),
        "over": game.over,
        "winners": list(game.winners),
        "next": None if game.over else round_data(game.round()),
        "charged": codes(session.charged),
        "unscored": list(game.unscored),
        "left": {each.name: each.total for each in game.position.gone},
    }
    if game.rules.teams == "individual":
        data["teams"] = {table.team_name(team): sum(game.totals[side] for side in team) for team in table.teams}
    return data
