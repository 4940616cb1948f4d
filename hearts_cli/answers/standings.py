"""The game in progress: scores, the last hand, and what another hand would do."""

from collections.abc import Callable

from hearts_cli.answers.points import is_the_number, numbers, pile_points
from hearts_cli.answers.question import OPEN
from hearts_cli.answers.scene import Scene
from hearts_cli.answers.seating import hand_named
from hearts_cli.cards import QUEEN, Card
from hearts_cli.errors import Ambiguous, HeartsError
from hearts_cli.prose import counted, listed
from hearts_cli.rules.deal import moon_value, penalty_total
from hearts_cli.rules.record import Rules, layered
from hearts_cli.rules.wording import bonus_cards
from hearts_cli.scoring.ending import Standing, end_total
from hearts_cli.scoring.entry import MOON, SUN, Took, read_entry
from hearts_cli.scoring.game import Row
from hearts_cli.scoring.judge import Verdict, judge, outlook
from hearts_cli.scoring.session import Hand
from hearts_cli.scoring.tally import WAYS
from hearts_cli.scoring.wording import arithmetic, end_sentence, hand_news, lead_sentence, pile_summaries

_PLACES = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


def _sides(scene: Scene) -> list[int]:
    return list(dict.fromkeys(map(scene.game.table.side_of, scene.names)))


def _scores(scene: Scene) -> str:
    game = scene.game
    order = ", ".join(f"{game.table.team_name(team)} {total}" for _, team, total in game.places())
    return f"After {counted(game.hand_count, 'hand')}, best first: {order}."


def _place(scene: Scene, side: int) -> int:
    return next(place for place, team, _ in scene.game.places() if side in team)


def _named_scores(scene: Scene) -> str:
    game, sides = scene.game, _sides(scene)
    said = [f"{game.table.sides[s]}: {game.totals[s]}, in {_PLACES[_place(scene, s) - 1]} place." for s in sides[:3]]
    if len(sides) == 1 and scene.question.fits("if~name.take|get~onecard|count") and (more := pile_points(scene)):
        said.append(f"Those cards would make it {game.totals[sides[0]] + more}.")
    elif len(sides) == 2:
        said.append(f"The gap is {abs(game.totals[sides[0]] - game.totals[sides[1]])}.")
    elif sides and (behind := game.totals[sides[0]] - min(game.totals)):
        said.append(f"That is {behind} behind the lowest score.")
    return " ".join(said)


def _last_place(scene: Scene) -> str:
    places = scene.game.places()
    last = [scene.game.table.team_name(team) for place, team, _ in places if place == places[-1][0]]
    return "" if len(last) == len(places) else f"Last: {listed(last)}, on {places[-1][2]}."


def _room(scene: Scene) -> str:
    game = scene.game
    if game.over:
        return lead_sentence(game)
    if game.rules.hands or game.tied:
        return end_sentence(game)
    goal = f"{'passing ' * (game.rules.end == 'exceed')}{game.rules.target}"
    named = [
        f"{game.table.sides[side]} is on {game.totals[side]}, {end_total(game.rules) - game.totals[side]} from {goal}."
        for side in _sides(scene)[:2]
    ]
    return " ".join(named) or f"The game is not over. {end_sentence(game)}"


def _could_end(scene: Scene) -> bool:
    """Whether the worst that one hand can do reaches the end."""
    game, rules = scene.game, scene.rules
    if game.over or game.tied or rules.moon == "win":
        return True
    if rules.hands:
        return game.hand_count + 1 >= rules.hands
    moon = moon_value(rules, scene.size, rules.chargeable) * (1 + rules.sun) * (rules.moon not in ("off", "subtract"))
    worst = max(penalty_total(rules, scene.size, rules.chargeable), moon)
    worst *= 1 if not rules.doubler else 4 if rules.doubler in rules.chargeable else 2
    totals = [game.totals[side] for side in _sides(scene)] or game.totals
    return max(totals) + worst >= end_total(rules)


def _is_ahead(scene: Scene, totals: tuple[int, ...] | None = None) -> bool | None:
    """Whether the player named is winning, or losing if that is what is asked; with two named, which is ahead."""
    table, sides, question = scene.game.table, _sides(scene), scene.question
    if not sides:
        return None
    sums = [
        sum((totals or scene.game.totals)[each] for each in table.team_of(side)) for side in range(len(table.sides))
    ]
    losing = question.asks("lose", "last", "behind", "high", "more")
    own = sums[sides[0]]
    if question.asks("tie", "same"):
        return own == sums[sides[1]] if len(sides) > 1 else sums.count(own) > len(table.team_of(sides[0]))
    if len(sides) > 1 and totals is None:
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
    table, number = row.round.table, row.round.number
    sums = [arithmetic(row, table.side_of(name)) for name in scene.names[:2] if name in table.players]
    lines = [f"Hand {number}: {', '.join(pile_summaries(row))}.", " ".join(sums), " ".join(hand_news(row))]
    return "\n".join([*lines, f"The arithmetic: hearts explain {number}"])


def _queen_takers(scene: Scene) -> list[str]:
    row = _row(scene)
    tally = row.verdict.tally if row else None
    if not row or not tally:
        return []
    return [name for side, name in enumerate(row.round.table.sides) if tally.queens(side)]


def _queen_story(scene: Scene) -> str:
    row, takers = _row(scene), _queen_takers(scene)
    if row is None or not scene.question.has("QS"):
        return ""
    return f"{listed(takers)} took the {QUEEN}." if takers else f"The points do not show who took the {QUEEN}."


def _took_queen(scene: Scene) -> bool | None:
    takers, sides = _queen_takers(scene), _sides(scene)
    return scene.game.table.sides[sides[0]] in takers if takers and sides else None


def _scored_last(scene: Scene) -> bool | None:
    row = _row(scene)
    if not row or scene.names[0] not in row.round.table.players:
        return None
    return bool(row.verdict.scores[row.round.table.side_of(scene.names[0])])


def _was_moon(scene: Scene) -> bool:
    rows = [_row(scene)] if scene.question.has("lasthand", "handno") else scene.game.rows
    shooters = [row.round.table.members(row.verdict.shooter) for row in rows if row and row.verdict.shooter is not None]
    return any(not scene.names or scene.names[0] in each for each in shooters)


def _judged(scene: Scene, rules: Rules, took: Took, way: str | None = None) -> Verdict:
    game = scene.game
    return judge(rules, game.table, game.position.standing, Hand(took, way, game.session.charged))


def _shooter(scene: Scene) -> str:
    """The name nearest before the moon: in 'what happens to Ann if Dan shoots', Dan."""
    named = [token.name for token in scene.question.all("shooter") if token.name]
    return named[-1] if named else scene.names[0]


def _left_aside(scene: Scene) -> list[Card]:
    """The cards that count for whoever takes them, whom a moon does not tell."""
    rules = scene.rules
    if rules.sun and scene.question.has("sun"):
        return []
    return [*([] if rules.moon_needs_bonus else bonus_cards(rules)), *filter(None, [rules.doubler])]


def _moons(scene: Scene) -> list[Verdict]:
    """A moon by the player named, each way that it may be paid."""
    rules, aside = scene.rules, _left_aside(scene)
    if not scene.names:
        return []
    if aside:
        rules = layered(
            rules, {"values": {card.code: 0 for card in aside if rules.points[card] < 0}, "doubler": "none"}
        )
    took = ((_shooter(scene), SUN if rules.sun and scene.question.has("sun") else MOON),)
    try:
        return [_judged(scene, rules, took, way) for way in (WAYS if rules.moon == "choose" else [None])]
    except HeartsError:
        return []


def _moon_story(scene: Scene) -> str:
    moons, aside = _moons(scene), _left_aside(scene)
    if not moons:
        return ""
    ways = [f"{f'With {each.way}: ' * (len(moons) > 1)}{outlook(scene.game.table, each)}." for each in moons]
    goes_on = " The game would go on." * (not any(each.ending for each in moons))
    before = f", leaving aside the {listed(aside)}" if aside else ""
    return f"If {_shooter(scene)} shoots now{before}: {' '.join(ways)}{goes_on}"


def _after_moon(scene: Scene) -> bool | None:
    """Whether the moon would end the game, or leave the player named in front."""
    question, moons = scene.question, _moons(scene)
    if not moons:
        return None
    if question.asks("end", "out"):
        return any(each.ending for each in moons)
    if question.asks("win") and not question.asks("ahead"):
        side = scene.game.table.side_of(scene.names[0])
        return any(each.ending and side in each.ending.winners for each in moons)
    return any(_is_ahead(scene, each.standing.totals) for each in moons)


def _entry(scene: Scene) -> list[str]:
    """The figures as a hand, by name if each has one. Asked what the last player has, it is the rest."""
    figures = [str(token.number) for token in scene.question.all("figure")]
    if len(figures) == scene.size - 1 and scene.question.form == OPEN:
        figures.append("rest")
    if len(scene.names) != len(figures):
        return figures
    return [f"{name}={figure}" for name, figure in zip(scene.names, figures, strict=True)]


def _checked(scene: Scene) -> tuple[bool, str]:
    entry, table = _entry(scene), scene.game.table
    typed = " ".join(entry)
    try:
        verdict = _judged(scene, scene.rules, read_entry(entry, table))
    except Ambiguous as error:
        return True, f"{typed} is possible. {error.question} hearts check shows the choices."
    except HeartsError as error:
        return False, error.message.split("\n")[0]
    more = "" if verdict.shooter is None else ", and a moon"
    if typed.endswith("rest") and not more:
        more = f": the rest is {verdict.scores[table.side_of(scene.names[-1]) if '=' in typed else -1]}"
    totals = f" It would leave {outlook(table, verdict)}." if scene.in_play else ""
    return True, f"{typed} is a possible hand{more}.{totals}"


def _moon_on_a_total(scene: Scene) -> str:
    """'I am on 55 and she shot': where a moon leaves that total."""
    total, game = scene.question.first("standing"), scene.game
    if total is None or total.number is None or scene.rules.moon in ("win", "choose", "add_unless_lose"):
        return ""
    took = ((game.table.sides[0], SUN if scene.rules.sun and scene.question.has("sun", "alltricks") else MOON),)
    try:
        totals = judge(
            scene.rules, game.table, Standing((total.number,) * len(game.totals)), Hand(took)
        ).standing.totals
    except HeartsError:
        return ""
    return f"From {total.number}, that leaves the shooter on {totals[0]} and an opponent on {totals[1]}."


def _has_total(scene: Scene) -> bool | None:
    sides = _sides(scene)
    return is_the_number(scene, scene.game.totals[sides[0]]) if sides and numbers(scene) else None


FACTS: dict[str, Callable[[Scene], bool | int | None]] = {
    "over": lambda scene: scene.game.over,
    "could_end": _could_end,
    "is_ahead": _is_ahead,
    "has_total": _has_total,
    "has_points": lambda scene: any(scene.game.totals[side] for side in _sides(scene)[:1]),
    "any_tie": lambda scene: len({total for _, _, total in scene.game.places()}) < len(scene.game.table.teams),
    "took_queen": _took_queen,
    "scored_last": _scored_last,
    "was_moon": _was_moon,
    "after_moon": _after_moon,
    "possible": lambda scene: _checked(scene)[0],
    "figures_moon": lambda scene: "a moon" in _checked(scene)[1] and _checked(scene)[0],
    "hands_played": lambda scene: scene.game.hand_count,
    "this_hand": lambda scene: scene.game.hand_count + 1,
    "is_this_hand": lambda scene: hand_named(scene) == scene.game.hand_count + 1,
}
PHRASES: dict[str, Callable[[Scene], object]] = {
    "scores": _scores,
    "named_scores": _named_scores,
    "leader": lambda scene: lead_sentence(scene.game),
    "last_place": _last_place,
    "room": _room,
    "hand_story": _hand_story,
    "queen_story": _queen_story,
    "moon_story": _moon_story,
    "moon_on_a_total": _moon_on_a_total,
    "checked": lambda scene: _checked(scene)[1],
    "hands_so_far": lambda scene: counted(scene.game.hand_count, "hand"),
}
