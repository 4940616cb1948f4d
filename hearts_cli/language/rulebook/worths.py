"""What the cards or the pile that a question names are worth, and whether they make a moon."""

from hearts_cli.cards import ACE_OF_HEARTS, DIAMONDS, HEARTS, QUEEN, Card
from hearts_cli.language.rulebook.scene import CARDS, Scene, is_the_number
from hearts_cli.language.rulebook.turns import Fact, Status
from hearts_cli.language.terms import Term
from hearts_cli.rules.deal import card_points, moon_value, penalty_total
from hearts_cli.rules.moon import Way
from hearts_cli.rules.wording import bonus_cards
from hearts_cli.scoring.scale import scale_for


def charged(scene: Scene) -> list[Card]:
    if not scene.has("charge") or scene.following(["none", "not", "without"], ["charge"], 3):
        return []
    if scene.following(["everything", "all"], ["charge"], 3):
        return list(scene.rules.chargeable)
    named = [card for card in scene.cards if card in scene.rules.chargeable]
    return named or [card for card in scene.rules.chargeable if card == ACE_OF_HEARTS]


def worths(scene: Scene, term: Term) -> list[int]:
    """The value of the card, or of each card in the suit or of the rank, that a term names."""
    cards = [card for card in scene.rules.points if term.suit == card.suit or term.rank == card.rank]
    return [card_points(scene.rules, card, charged(scene)) for card in ([term.card] if term.card else cards)] or [0]


def scoring(scene: Scene, suit: str) -> dict[Card, int]:
    return {card: points for card, points in scene.rules.points.items() if points and card.suit == suit}


def pile_worth(scene: Scene) -> int | None:
    """What several cards, or so many hearts, come to. None for one card, and for what may be a moon."""
    counts, hearts = [term.number or 0 for term in scene.all("count")], set(scoring(scene, HEARTS).values())
    absent = [term.card for term in scene.following(["none", "not", "without"], ["onecard"])]
    cards = [card for card in scene.cards if card not in absent] * (scene.rules.decks if scene.has("both") else 1)
    if len(cards) + sum(counts) < 2 or counts[1:] or (counts and len(hearts) > 1):
        return None
    if (
        scene.has("each", "or", "than", "same")
        or (scene.has("without", "not", "but") and not absent)
        or sum(counts) > 12
        or len(scene.all("onesuit")) > len(counts) + len(scene.following(["no", "none", "not", "without"], ["onesuit"]))
    ):
        return None
    cards += [Card(HEARTS, 2)] * sum(counts)
    times = (
        scale_for(scene.rules, scene.size, frozenset(charged(scene))).doubling if scene.rules.doubler in cards else 1
    )
    return times * sum(card_points(scene.rules, card, charged(scene)) for card in cards)


def card_worth(scene: Scene) -> Fact:
    if (pile := pile_worth(scene)) is not None and len(scene.numbers) == 1 and not scene.has("too"):
        # "Are the king and the ace 10" may mean each.
        return pile if scene.all("count") or pile == scene.numbers[0] else None
    named = scene.nearest(*CARDS) or [Term(frozenset({"queen"})) for _ in scene.nearest("queens")]
    if not named or any((term.number or 0) > 1 for term in scene.all("count")):
        return None
    if len(scene.cards) > 1 and scene.asks("and") and not scene.has("each", "charge"):
        return None
    values = worths(scene, named[0])
    usual = max(values, key=values.count)
    return usual if values.count(usual) >= len(values) - (len(values) > 4) else False


def card_scores(scene: Scene) -> Fact:
    if not (named := scene.nearest(*CARDS)):
        return bool(bonus_cards(scene.rules)) if scene.asks("bonus") else None
    values = worths(scene, named[0])
    if scene.asks("subtract", "good") or any(term.means("bonus") and not term.card for term in scene.asked):
        return min(values) < 0
    if scene.asks("bad", "penalty"):
        return max(values) > 0 if len(values) == 1 else sum(value > 0 for value in values) > 1
    return sum(map(bool, values)) > (len(values) > 4) or (named[0].card or QUEEN) == scene.rules.doubler


def worth_more(scene: Scene) -> Fact:
    named = scene.nearest(*CARDS)
    if not named or not named[0].suit or (scene.has("face") and not named[0].card):
        return None
    # "Is the 2 of hearts worth the same as the king" speaks of one suit.
    second = named[1] if len(named) > 1 else Term(card=Card(named[0].suit, 7))
    if named[0].card and second.rank and not second.card:
        second = Term(card=Card(named[0].suit, second.rank))
    one, other = worths(scene, named[0]), worths(scene, second)
    if scene.following(["all"], ["heart"], 2) and named[0].card:
        other = [sum(other)]
    if scene.asks("same"):
        return len({*one, *(other if len(named) > 1 or named[0].card else ())}) == 1
    usual = max(other) if scene.asks("any") else sorted(other)[len(other) // 2]
    return max(one) < usual if scene.asks("less") else max(one) > usual


def lacking(scene: Scene) -> list[Term]:
    """The cards that a pile is said to be without."""
    missed = scene.following(["without", "not", "but"], [*CARDS, "bonus"], 3)
    return missed or scene.following(["other", "someone", "kin"], ["onecard"], 3)


def moon_needs(scene: Scene) -> Fact:
    named = scene.nearest(*CARDS)
    if scene.asks("queens"):
        return scene.rules.points[Card(DIAMONDS, 12)] > 0
    if scene.asks("bonus") and not (named and named[0].card):
        return scene.rules.moon_needs_bonus
    values = sorted(worths(scene, named[0])) if named else []
    return values[len(values) // 2] > 0 or (values[-1] < 0 and scene.rules.moon_needs_bonus) if values else None


def is_moon(scene: Scene) -> Fact:
    """Whether a pile described as 'all the hearts but not the queen' is a moon."""
    rules, missed = scene.rules, lacking(scene)
    if rules.teams != "none" and len({term.name for term in scene.all("name")}) > 1:
        return None
    for term in missed:
        values = [-1] if term.means("bonus") and not term.card else worths(scene, term)
        if max(values) > 0 or (min(values) < 0 and rules.moon_needs_bonus):
            return False
    if not rules.moon.counts or any((term.number or 0) < 13 * rules.decks for term in scene.all("count")):
        return False
    if missed or scene.has("alltricks", "everything") or scene.following(["all"], ["penalty", "point", "trick"], 3):
        return True
    if not scene.has("heart") or scene.has("without", "but", "not") or (rules.decks == 2 and not scene.has("both")):
        return (
            False
            if any(1 < said < penalty_total(rules, scene.size) for said in scene.numbers[-1:]) and scene.has("point")
            else None
        )
    needed = [card for card, points in rules.points.items() if card.suit != HEARTS and points > 0]
    return {*needed, *(bonus_cards(rules) if rules.moon_needs_bonus else ())} <= set(scene.cards)


def moon_adds(scene: Scene) -> Fact:
    """A wrong figure, as in 'does everyone else get 13', makes it untrue whatever the rule."""
    if not scene.has("goout", "over") and is_the_number(scene, moon_value(scene.rules, scene.size)) is False:
        return Status.NEVER
    if Way.ADD not in scene.rules.moon.ways:
        return Status.NEVER
    return Status.MUST if len(scene.rules.moon.ways) == 1 else Status.MAY
