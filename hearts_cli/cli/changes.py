"""The reply to a change: what it did downstream, then the sheet."""

from collections.abc import Mapping, Sequence
from typing import Any

from hearts_cli.actions.change import Changed
from hearts_cli.cli import terminal
from hearts_cli.cli.sheet import outlook, score_sheet
from hearts_cli.cli.views import Line, Reply
from hearts_cli.game.replay import Game
from hearts_cli.prose import counted, listed
from hearts_cli.reports.status import status_data

AFTER_A_CHANGE = 5
DROPPED_COMMENTS = "The file had to be rewritten, which dropped your comments. hearts undo brings the old text back."


def _resets(game: Game) -> list[tuple[str, int, int]]:
    return [
        (row.round.roster.sides[reset.side], row.round.number, reset.to)
        for row in game.rows
        for reset in row.verdict.resets
    ]


def downstream(before: Game, after: Game) -> list[str]:
    """How the totals, the resets and the result differ between two states of a game."""
    if before.problems or after.problems:
        return []
    old, new = before.position.totals, after.position.totals
    moved = [f"{side} {old[side]} to {total}" for side, total in new.items() if old.get(side, total) != total]
    if old.keys() != new.keys() and not moved:
        moved = [f"{side} {total}" for side, total in new.items()]
    lines = [f"Totals: {', '.join(moved)}." if moved else "No total changed."]
    was, now = _resets(before), _resets(after)
    if [(side, to) for side, _, to in was] != [(side, to) for side, _, to in now]:
        lines += [
            f"{side} no longer resets to {to} in hand {hand}." for side, hand, to in was if (side, hand, to) not in now
        ]
        lines += [f"{side} now resets to {to} in hand {hand}." for side, hand, to in now if (side, hand, to) not in was]
    if before.over and not after.over:
        lines.append(f"The game is no longer over: {listed(before.winners)} had won it.")
    elif before.over and before.winners != after.winners and before.roster == after.roster:
        lines.append(f"The win passes from {listed(before.winners)} to {listed(after.winners)}.")
    return lines


def changed_reply(
    changed: Changed, news: Sequence[Line], data: Mapping[str, Any] | None = None, *, sheet: bool = True
) -> Reply:
    game = changed.after
    notices = [DROPPED_COMMENTS] if changed.dropped_comments else []
    if game.problems:
        notices.append(
            f"The game still has {counted(len(game.problems), 'problem')}, so its totals cannot be trusted. "
            "See hearts verify."
        )
    view = [*news, *notices]
    if sheet and not game.problems and not terminal.diverted.get():
        view += ["", *score_sheet(game, AFTER_A_CHANGE), *outlook(game)]
    elif sheet and not game.problems and game.over:  # The table screen shows the rest already.
        view += outlook(game)
    status = status_data(game)
    # `totals` are the game's, even where an earlier hand was edited.
    return Reply(
        {"game": changed.path.stem, **status, **(data or {}), "totals": status["totals"], "notices": notices}, view
    )
