"""The end of the game: which totals end it or reset, and how near it is."""

from collections.abc import Callable

from hearts_cli.answers.moons import moon_on_a_total
from hearts_cli.answers.named import charged_cards, figures, pile_points, total_stated
from hearts_cli.answers.polarity import Status
from hearts_cli.answers.scene import Scene
from hearts_cli.answers.standings import sides_named, total_after
from hearts_cli.rules.deal import moon_value, penalty_total
from hearts_cli.scoring.totals import Standing, after_hand, at_the_end, end_total, ending
from hearts_cli.words.game import end_sentence, over_sentence


def _total_said(scene: Scene) -> int | None:
    """The total in 'if I get to 101' or 'if I go past 100'."""
    said = [token.number for token in scene.question.all("number") if token.number and token.number > 20]
    return max(said) + scene.question.fits("over~number !or~over !exactly") if said else None


def _total_ends(scene: Scene) -> bool | None:
    """Whether the total named ends the game, with any cards that are said to be taken on top of it."""
    rules, total = scene.rules, _total_said(scene)
    if rules.hands:
        return False
    if total is None:
        reached = True if scene.question.fits("reach|goout", "over !it|game.over") else None
        return rules.end == "reach" if scene.question.has("exactly") else reached
    if scene.question.fits("standing someone|other|name moon") and rules.moon == "add":
        total = (total_stated(scene) or 0) + moon_value(rules, scene.size)
    elif scene.question.has("take", "count", "onecard"):
        total += pile_points(scene) or 0
    return at_the_end(rules, after_hand(rules, Standing((0,)), (total,))[0])


def _total_resets(scene: Scene) -> bool:
    total = _total_said(scene)
    if total and total_stated(scene) == total and scene.question.has("onecard", "count"):
        total += pile_points(scene) or 0
    falls = [token.number for token in scene.question.all("fallsto")]
    if total is None or total in falls:
        return any(to in falls or not falls for to in scene.rules.reset.values())
    return total in scene.rules.reset and (not falls or scene.rules.reset[total] in falls)


def _new_total(scene: Scene) -> str:
    """Where the cards, the points or the moon in a question leave the total that it states."""
    question, total, sides = scene.question, total_stated(scene), sides_named(scene)
    if question.fits("moon|sun|alltricks|allpoints", "subtract !onecard"):
        return moon_on_a_total(scene)
    said = [token for token in figures(scene) if not token.means("standing", "count")]
    whose = ""
    if total is None and sides and scene.in_play:
        whose, total = f"{scene.game.roster.sides[sides[0]]}: ", scene.game.totals[sides[0]]
    elif total is None and said:
        total = said.pop(0).number
    more = said[0].number if said else None
    if question.has("revoke"):
        more = penalty_total(scene.rules, scene.size, charged_cards(scene))
    elif question.has("notricks"):
        more = scene.rules.no_tricks
    elif question.has("onecard", "count"):
        more = pile_points(scene)
    return "" if total is None or more is None else whose + total_after(scene, total, more)


def _room(scene: Scene) -> str:
    game = scene.game
    if game.over:
        return over_sentence(game.position)
    if game.rules.hands or game.position.tied:
        return end_sentence(game.position)
    goal = f"{'passing ' * (game.rules.end == 'exceed')}{game.rules.target}"
    named = [
        f"{game.roster.sides[side]} is on {game.totals[side]}, {end_total(game.rules) - game.totals[side]} from {goal}."
        for side in sides_named(scene)[:2]
    ]
    return " ".join(named) or f"The game is not over. {end_sentence(game.position)}"


def _team_sum(scene: Scene) -> str:
    said = [token.number or 0 for token in figures(scene) if not token.means("count")]
    if len(said) != 2 or scene.rules.teams == "none" or not scene.question.has("take", "get", "have"):
        return ""
    return f"{said[0]} and {said[1]} make {sum(said)} for the team."


def _could_end(scene: Scene) -> bool:
    """Whether the worst that one hand can do reaches the end."""
    game, rules = scene.game, scene.rules
    if game.over or game.position.tied or rules.moon == "win":
        return True
    if rules.hands:
        return game.hand_count + 1 >= rules.hands
    moon = moon_value(rules, scene.size, rules.chargeable) * (1 + rules.sun) * (rules.moon not in ("off", "subtract"))
    worst = max(penalty_total(rules, scene.size, rules.chargeable), moon)
    worst *= 1 if not rules.doubler else 4 if rules.doubler in rules.chargeable else 2
    totals = [game.totals[side] for side in sides_named(scene)] or game.totals
    return max(totals) + worst >= end_total(rules)


def _totals_said(scene: Scene) -> tuple[int, ...]:
    """Every side's total, as in 'it stands 102 45 45 68', or none."""
    said = scene.question.all("figure") or figures(scene)
    return tuple(token.number or 0 for token in said) if len(said) == len(scene.game.roster.sides) else ()


def _totals_end(scene: Scene) -> bool | None:
    """Who is whose partner is not said, and a total on a reset may not have fallen yet."""
    totals, table = _totals_said(scene), scene.game.roster
    if not totals or len(table.teams) != len(totals) or scene.rules.hands or set(totals) & scene.rules.reset.keys():
        return None
    return ending(scene.rules, table, Standing(totals)) is not None


def _totals_told(scene: Scene) -> str:
    if (over := _totals_end(scene)) is None:
        return ""
    low = min(_totals_said(scene))
    return f"On those totals the game {f'is over, and {low} wins' if over else f'goes on, with {low} the best'}."


FACTS: dict[str, Callable[[Scene], bool | int | Status | None]] = {
    "target_total": lambda scene: False if scene.rules.hands else scene.rules.target,
    "game_hands": lambda scene: scene.rules.hands,
    "total_ends": _total_ends,
    "total_resets": _total_resets,
    "over": lambda scene: scene.game.over,
    "could_end": _could_end,
    "totals_end": _totals_end,
}
PHRASES: dict[str, Callable[[Scene], object]] = {
    "room": _room,
    "team_sum": _team_sum,
    "new_total": _new_total,
    "totals_told": _totals_told,
}
