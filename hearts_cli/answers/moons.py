"""Moons: what one needs, how it is paid, and what one would do to this game."""

from collections.abc import Callable

from hearts_cli.answers.checking import judged, moon_total, shot_by_anyone
from hearts_cli.answers.named import (
    cards_asked,
    charged_cards,
    heart_count,
    is_the_number,
    named_cards,
    numbers,
    total_stated,
    worths_of,
)
from hearts_cli.answers.polarity import Status
from hearts_cli.answers.scene import Scene
from hearts_cli.answers.standings import is_ahead
from hearts_cli.cards import DIAMONDS, HEARTS, Card
from hearts_cli.errors import HeartsError
from hearts_cli.prose import listed
from hearts_cli.rules.deal import card_points, deal, moon_value, penalty_total
from hearts_cli.rules.moon import Way
from hearts_cli.rules.record import layered
from hearts_cli.rules.wording import bonus_cards
from hearts_cli.scoring.entry import MOON, SUN
from hearts_cli.scoring.hand import Hand
from hearts_cli.scoring.judge import judge
from hearts_cli.scoring.totals import Standing
from hearts_cli.scoring.verdict import Verdict, outlook


def _near_moon(scene: Scene) -> str:
    """What a pile scores that is one card short of a moon: the card named, or else the cheapest."""
    points = [card_points(scene.rules, card) for card in deal(scene.rules, scene.size).deck]
    named = [token.card for token in scene.question.all("lacking") if token.card]
    short = scene.rules.points[named[0]] if named else min(each for each in points if each > 0)
    if short <= 0:
        return ""
    missing = f"the {named[0]}" if named else "the cheapest one"
    return f"Every penalty card but {missing} is no moon, and scores {penalty_total(scene.rules, scene.size) - short}."


def _moon_needs(scene: Scene) -> bool | None:
    """Whether the shooter must have the card or suit asked about."""
    named, rules = cards_asked(scene), scene.rules
    if scene.question.asks("queens"):
        return rules.points[Card(DIAMONDS, 12)] > 0
    if scene.question.asks("bonus") and not (named and named[0].card):
        return rules.moon_needs_bonus
    if not named:
        return None
    worths = worths_of(scene, named[0])
    return sorted(worths)[len(worths) // 2] > 0 or (max(worths) < 0 and rules.moon_needs_bonus)


def _is_moon(scene: Scene) -> bool | None:
    """Whether a pile described as 'all the hearts but not the queen' is a moon."""
    question, rules = scene.question, scene.rules
    lacking = question.all("lacking")
    for token in lacking:
        worths = [-1] if token.means("bonus") and not token.card else worths_of(scene, token) or [1]
        if max(worths) > 0 or (min(worths) < 0 and rules.moon_needs_bonus):
            return False
    if rules.moon == "off" or 0 < heart_count(scene) < 13 * rules.decks:
        return False
    if lacking or question.has("allpoints", "alltricks"):
        return True
    if not question.fits("allhearts", "heart.and~QS !high"):
        short = any(0 < said < penalty_total(rules, scene.size) for said in numbers(scene)) and question.has("point")
        return False if short or question.fits("QS only !heart") else None
    needed = {card for card, points in rules.points.items() if card.suit != HEARTS and points > 0}
    needed |= set(bonus_cards(rules) if rules.moon_needs_bonus else ())
    return needed <= set(named_cards(scene)) and not (rules.decks == 2 and question.fits("n1.QS"))


def _moon_with_charges(scene: Scene) -> str:
    charged = charged_cards(scene)
    worth = moon_value(scene.rules, scene.size, charged)
    return f"With the {listed(charged)} charged, a moon is worth {worth}." if charged else ""


def _moon_adds(scene: Scene) -> Status:
    """A wrong figure, as in 'does everyone else get 13', makes it untrue whatever the rule."""
    if not scene.question.has("goout", "over") and is_the_number(scene, moon_value(scene.rules, scene.size)) is False:
        return Status.NEVER
    ways = {"add": Status.MUST, "choose": Status.MAY, "add_unless_lose": Status.MAY}
    return ways.get(scene.rules.moon, Status.NEVER)


def _moon_subtracts(scene: Scene) -> Status:
    ways = {"subtract": Status.MUST, "choose": Status.MAY, "add_unless_lose": Status.DEPENDS}
    return ways.get(scene.rules.moon, Status.NEVER)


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
        return [judged(scene, rules, took, way) for way in (list(Way) if rules.moon == "choose" else [None])]
    except HeartsError:
        return []


def _moon_story(scene: Scene) -> str:
    moons, aside = _moons(scene), _left_aside(scene)
    if not moons:
        return ""
    ways = [f"{f'With {each.way}: ' * (len(moons) > 1)}{outlook(scene.game.roster, each)}." for each in moons]
    goes_on = " The game would go on." * (not any(each.ending for each in moons))
    before = f", leaving aside the {listed(aside)}" if aside else ""
    return f"If {_shooter(scene)} shoots now{before}: {' '.join(ways)}{goes_on}"


def _after_moon(scene: Scene) -> bool | None:
    """Whether the moon would end the game, or leave the player named in front."""
    question, moons = scene.question, _moons(scene)
    if not moons:
        return None
    # The question is about the shooter, unless it names someone else.
    others = [name for name in scene.names if name != _shooter(scene)]
    about = [token.name for token in question.asked if token.name in scene.names] or others or scene.names
    sides = list(dict.fromkeys(scene.game.roster.side_of(name) for name in about if name))
    if question.fits("*if.name") and others and len(sides) > 1:
        sides = [side for side in sides if side != scene.game.roster.side_of(_shooter(scene))]
    if numbers(scene):
        totals = [each.standing.totals for each in moons]
        return any(is_the_number(scene, each[sides[0]] if question.asks("name") else max(each)) for each in totals)
    if question.asks("end", "out", "goout"):
        return any(each.ending for each in moons)
    if question.asks("win") and not question.asks("ahead"):
        return any(each.ending and sides[0] in each.ending.winners for each in moons)
    return any(is_ahead(scene, each.standing.totals, sides) for each in moons)


def _moon_total(scene: Scene) -> str:
    total = moon_total(scene)
    return f"The hand's scores then add up to {total}." if total and scene.rules.moon != "off" else ""


def moon_on_a_total(scene: Scene) -> str:
    """'I am on 55 and she shot': where a moon leaves that total."""
    total, game = total_stated(scene), scene.game
    if total is None or scene.rules.moon in ("win", "add_unless_lose"):
        return ""
    way = None if scene.rules.moon != "choose" else list(Way)[scene.question.has("subtract")]
    took = shot_by_anyone(scene)
    try:
        totals = judge(scene.rules, game.roster, Standing((total,) * len(game.totals)), Hand(took, way)).standing.totals
    except HeartsError:
        return ""
    paying = f"choosing to {way}" if way else "that"
    return f"From {total}, {paying} leaves the shooter on {totals[0]} and an opponent on {totals[1]}."


FACTS: dict[str, Callable[[Scene], bool | int | Status | None]] = {
    "moon_worth": lambda scene: moon_value(scene.rules, scene.size, charged_cards(scene)),
    "sun_worth": lambda scene: moon_value(scene.rules, scene.size) * (2 if scene.rules.sun else 1),
    "moon_adds": _moon_adds,
    "moon_subtracts": _moon_subtracts,
    "moon_needs": _moon_needs,
    "is_moon": _is_moon,
    "after_moon": _after_moon,
}
PHRASES: dict[str, Callable[[Scene], object]] = {
    "near_moon": _near_moon,
    "moon_with_charges": _moon_with_charges,
    "moon_story": _moon_story,
    "moon_total": _moon_total,
    "moon_on_a_total": moon_on_a_total,
}
