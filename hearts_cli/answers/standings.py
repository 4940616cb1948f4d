"""The game in progress: the scores, and the last hand."""

from collections.abc import Callable, Sequence

from hearts_cli.answers.named import is_the_number, numbers, pile_points
from hearts_cli.answers.rounds import hand_named
from hearts_cli.answers.scene import Scene
from hearts_cli.cards import QUEEN
from hearts_cli.game.position import Row
from hearts_cli.prose import counted, listed
from hearts_cli.scoring.totals import Standing, after_hand, at_the_end
from hearts_cli.words.game import lead_sentence, over_sentence
from hearts_cli.words.hands import arithmetic, hand_news, pile_summaries

_PLACES = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


def sides_named(scene: Scene) -> list[int]:
    return list(dict.fromkeys(map(scene.game.roster.side_of, scene.names)))


def _scores(scene: Scene) -> str:
    game = scene.game
    order = ", ".join(f"{game.roster.team_name(team)} {total}" for _, team, total in game.places())
    return f"After {counted(game.hand_count, 'hand')}, best first: {order}."


def _place(scene: Scene, side: int) -> int:
    return next(place for place, team, _ in scene.game.places() if side in team)


def _points_supposed(scene: Scene) -> int | None:
    """The points in 'if Ann takes the queen' and 'say Ann gets 10 more'."""
    question = scene.question
    if question.has("lasthand", "why") or not question.has("take", "get", "after"):
        return None
    if question.has("onecard", "count"):
        return pile_points(scene)
    said = [token.number for token in question.all("gained")]
    return said[0] if said and question.fits("if|would|now|more|other", "total|score") else None


def total_after(scene: Scene, total: int, more: int) -> str:
    after, resets, _ = after_hand(scene.rules, Standing((total,)), (more,))
    falls = f", which falls to {after.totals[0]}" * bool(resets)
    ends = " That is enough to end the game." * (not scene.rules.hands and at_the_end(scene.rules, after))
    return f"{total} and {more} more is {total + more}{falls}.{ends}"


def _named_scores(scene: Scene) -> str:
    game, sides = scene.game, sides_named(scene)
    said = [f"{game.roster.sides[s]}: {game.totals[s]}, in {_PLACES[_place(scene, s) - 1]} place." for s in sides[:3]]
    if len(sides) == 1 and (more := _points_supposed(scene)):
        said.append(total_after(scene, game.totals[sides[0]], more))
    elif len(sides) == 2:
        said.append(f"The gap is {abs(game.totals[sides[0]] - game.totals[sides[1]])}.")
    elif sides and (behind := game.totals[sides[0]] - min(game.totals)):
        said.append(f"That is {behind} behind the lowest score.")
    return " ".join(said)


def _last_place(scene: Scene) -> str:
    places = scene.game.places()
    last = [scene.game.roster.team_name(team) for place, team, _ in places if place == places[-1][0]]
    return "" if len(last) == len(places) else f"Last: {listed(last)}, on {places[-1][2]}."


def is_ahead(scene: Scene, totals: tuple[int, ...] | None = None, sides: Sequence[int] = ()) -> bool | None:
    """Whether the player named is winning, or losing if that is what is asked; with two named, which is ahead."""
    table, sides, question = scene.game.roster, sides or sides_named(scene), scene.question
    if not sides:
        return None
    sums = [
        sum((totals or scene.game.totals)[each] for each in table.team_of(side)) for side in range(len(table.sides))
    ]
    if totals is None and _points_supposed(scene):
        return None
    losing = question.fits("*lose|last|behind|close", "*high|more !*win|ahead")
    own = sums[sides[0]]
    if question.asks("tie", "same"):
        return own == sums[sides[1]] if len(sides) > 1 else sums.count(own) > len(table.team_of(sides[0]))
    if len(sides) > 1:
        return own > sums[sides[1]] if losing else own < sums[sides[1]]
    if (place := question.first("ordinal")) and totals is None:
        return _place(scene, sides[0]) == place.number
    return own == (max(sums) if losing else min(sums))


def _row(scene: Scene) -> Row | None:
    rows, number = scene.game.rows, hand_named(scene)
    return next((row for row in rows[::-1] if number in (None, row.round.number)), None)


def _hand_story(scene: Scene) -> str:
    row = _row(scene)
    if row is None:
        return f"Hand {hand_named(scene)} is not on the sheet." if hand_named(scene) else "No hand is recorded yet."
    table, number = row.round.roster, row.round.number
    sums = [arithmetic(row, table.side_of(name)) for name in scene.names[:2] if name in table.players]
    lines = [f"Hand {number}: {', '.join(pile_summaries(row))}.", " ".join(sums), " ".join(hand_news(row))]
    return "\n".join([*lines, f"The arithmetic: hearts explain {number}"])


def _queen_takers(scene: Scene) -> list[str]:
    row = _row(scene)
    tally = row.verdict.tally if row else None
    if not row or not tally:
        return []
    return [name for side, name in enumerate(row.round.roster.sides) if tally.queens(side)]


def _queen_story(scene: Scene) -> str:
    row, takers = _row(scene), _queen_takers(scene)
    if row is None or not scene.question.has("QS"):
        return ""
    return f"{listed(takers)} took the {QUEEN}." if takers else f"The points do not show who took the {QUEEN}."


def _took_queen(scene: Scene) -> bool | None:
    takers, sides = _queen_takers(scene), sides_named(scene)
    return scene.game.roster.sides[sides[0]] in takers if takers and sides else None


def _scored_last(scene: Scene) -> bool | None:
    row = _row(scene)
    if not row or not scene.names or scene.names[0] not in row.round.roster.players:
        return None
    scored = row.verdict.scores[row.round.roster.side_of(scene.names[0])]
    return is_the_number(scene, scored) if any(numbers(scene)) else bool(scored)


def _was_moon(scene: Scene) -> bool:
    rows = [_row(scene)] if scene.question.has("lasthand", "handno") else scene.game.rows
    shooters = [
        row.round.roster.members(row.verdict.shooter) for row in rows if row and row.verdict.shooter is not None
    ]
    return any(not scene.names or scene.names[0] in each for each in shooters)


def _has_total(scene: Scene) -> bool | None:
    """Whether the player named, or anyone, is on that total, with any points that they are supposed to take."""
    question, totals, sides = scene.question, scene.game.totals, sides_named(scene)
    if len(sides) > 1 and len(sides) == len(numbers(scene)):
        return [totals[side] for side in sides] == numbers(scene)
    if len(sides) > 1 or question.has("moon"):
        return None
    if sides and (more := _points_supposed(scene)):
        return totals[sides[0]] + more == numbers(scene)[-1] if numbers(scene) else None
    if not sides and question.fits("reach|pass.number"):
        return max(totals) >= numbers(scene)[0] if numbers(scene) else None
    so = [is_the_number(scene, totals[side]) for side in sides or range(len(totals))]
    return None if None in so else all(so) if question.has("everyone", "all") else any(so)


FACTS: dict[str, Callable[[Scene], bool | int | None]] = {
    "is_ahead": is_ahead,
    "has_total": _has_total,
    "has_points": lambda scene: any(scene.game.totals[side] for side in sides_named(scene)[:1]),
    "any_tie": lambda scene: len({total for _, _, total in scene.game.places()}) < len(scene.game.roster.teams),
    "took_queen": _took_queen,
    "scored_last": _scored_last,
    "was_moon": _was_moon,
    "hands_played": lambda scene: scene.game.hand_count,
    "this_hand": lambda scene: scene.game.hand_count + 1,
    "is_this_hand": lambda scene: hand_named(scene) == scene.game.hand_count + 1,
}
PHRASES: dict[str, Callable[[Scene], object]] = {
    "scores": _scores,
    "named_scores": _named_scores,
    "sum_of_totals": lambda scene: sum(scene.game.totals),
    "leader": lambda scene: (over_sentence if scene.game.over else lead_sentence)(scene.game.position),
    "last_place": _last_place,
    "hand_story": _hand_story,
    "queen_story": _queen_story,
    "hands_so_far": lambda scene: counted(scene.game.hand_count, "hand"),
}
