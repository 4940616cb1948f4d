"""What the cards in a question are worth."""

from collections.abc import Callable

from hearts_cli.answers.named import (
    cards_asked,
    cards_taken,
    charged_cards,
    heart_count,
    named_cards,
    numbers,
    pile_points,
    worths_of,
)
from hearts_cli.answers.polarity import Status
from hearts_cli.answers.scene import Scene
from hearts_cli.answers.tokens import Token
from hearts_cli.cards import ACE_OF_HEARTS, DIAMONDS, HEARTS, QUEEN, SPADES, SUIT_NAMES, Card
from hearts_cli.prose import counted, listed
from hearts_cli.rules.deal import card_points, deal, hand_total, penalty_total
from hearts_cli.rules.wording import bonus_cards


def _card_worth(scene: Scene) -> int | bool | None:
    named = cards_asked(scene)
    if not named and scene.question.asks("queens"):
        worths = sorted(points for card, points in scene.rules.points.items() if card.rank == 12)
        return worths[0] if worths[0] == worths[-1] else False
    if heart_count(scene) > (not named_cards(scene)) or (len(named_cards(scene)) > 1 and scene.question.has("and")):
        return pile_points(scene)
    worths = worths_of(scene, named[0]) if named else []
    if named and named[0].means("face") and any(worths):
        worths = [worth for worth in worths if worth]
    usual = max(worths, key=worths.count, default=None)
    return usual if usual is None or worths.count(usual) >= len(worths) - 1 else False


def _card_scores(scene: Scene) -> bool | None:
    named = cards_asked(scene)
    if not named:
        return bool(bonus_cards(scene.rules)) if scene.question.asks("bonus") else None
    worths = worths_of(scene, named[0]) or [0]
    if scene.question.fits("*subtract|good", "*bonus !*onecard.bonus !JD !TD"):
        return min(worths) < 0
    if scene.question.fits("*bad.pronoun"):
        return max(worths) == max(scene.rules.points.values())
    if scene.question.asks("bad", "penalty"):
        return max(worths) > 0 if len(worths) == 1 else sum(worth > 0 for worth in worths) > 1
    return sum(map(bool, worths)) > (len(worths) > 4) or (named[0].card or QUEEN) == scene.rules.doubler


def _worth_more(scene: Scene) -> bool | None:
    named = cards_asked(scene)
    if not named:
        return None
    if scene.question.has("face") and not named[0].card:
        return (len(set(worths_of(scene, Token(frozenset({"heart"}))))) > 2) != scene.question.asks("same")
    one = worths_of(scene, named[0])
    others = [card for card in scene.rules.points if card.suit == named[0].suit]
    # "Is the 2 of hearts worth the same as the king" speaks of one suit.
    if len(named) > 1 and named[0].card and named[1].rank and not named[1].card:
        named[1] = named[1]._replace(card=Card(named[0].card.suit, named[1].rank))
    other = worths_of(scene, named[1]) if len(named) > 1 else [scene.rules.points[card] for card in others]
    if not one or not other:
        return None
    if scene.question.asks("allhearts"):
        other = [sum(other)]
    if scene.question.asks("same"):
        return len({*one, *other}) == 1
    usual = max(other) if scene.question.asks("any") else sorted(other)[len(other) // 2]
    return max(one) < usual if scene.question.asks("less") else max(one) > usual


def _could_score(scene: Scene) -> bool | None:
    """Whether some pile short of a moon is worth the number named."""
    said = numbers(scene)
    if not said or scene.rules.doubler or scene.rules.chargeable:
        return None
    points = [scene.rules.points[card] for card in deal(scene.rules, scene.size).deck if scene.rules.points[card]]
    sums = {0}
    for each in points:
        sums |= {total + each for total in sums}
    if scene.question.fits("*more|over~number"):
        return max(sums) > said[0]
    return said[0] * (-1 if said[0] > 0 and scene.question.asks("subtract") else 1) in sums


def _is_bonus(scene: Scene) -> bool:
    cards = named_cards(scene)
    return scene.rules.points[cards[0]] < 0 if cards else bool(bonus_cards(scene.rules))


def _is_heart(scene: Scene) -> bool:
    """In 'does a spade break hearts' the hearts are not the card asked about."""
    cards = [token for token in scene.question.all("onecard", "onesuit") if not token.means("heartstate", "ledsuit")]
    return not cards or cards[0].suit == HEARTS


def _can_charge(scene: Scene) -> bool:
    if scene.question.fits("any|other~heart", "heart~other"):
        return False
    return bool(scene.rules.chargeable) and set(named_cards(scene)) <= set(scene.rules.chargeable)


def _pile_told(scene: Scene) -> str:
    """The sum of several cards, where the question names several."""
    pile, hearts, total, charged = cards_taken(scene), heart_count(scene), pile_points(scene), charged_cards(scene)
    if scene.question.fits("no|not|without~heart no|not|or~QS !count !allhearts") and named_cards(scene) == [QUEEN]:
        return "Tricks with no penalty card in them score 0."
    # Every heart and more may be a moon.
    if total is None or not 2 <= len(pile) + hearts <= 13 or len(pile) > 8 or scene.question.has("or", "than"):
        return ""
    taken = [f"the {'charged ' * (card in charged)}{card}" for card in pile]
    return f"Taking {listed([*taken, *[counted(hearts, 'heart')] * bool(hearts)])} scores {total}."


def _charged_total(scene: Scene) -> str:
    charged = charged_cards(scene)
    total = penalty_total(scene.rules, scene.size, charged)
    return f"With the {listed(charged)} charged, the penalty cards come to {total}." if charged else ""


def _cards_named(scene: Scene) -> str:
    if pile := _pile_told(scene):
        return pile
    rules, cards, charged = scene.rules, named_cards(scene)[:5], charged_cards(scene)
    said = [
        f"{'charged ' * (card in charged)}{card} is worth {counted(card_points(rules, card, charged), 'point')}"
        for card in cards
    ]
    if said:
        return f"The {listed([said[0], *(f'the {each}' for each in said[1:])])}."
    suits = [token.suit for token in scene.question.all("onesuit") if token.suit]
    blank = [
        suit for suit in dict.fromkeys(suits) if not any(worths_of(scene, Token(frozenset({SUIT_NAMES[suit][:-1]}))))
    ]
    return f"{listed(SUIT_NAMES[suit] for suit in blank).capitalize()} score nothing." if blank else ""


def _penalty_cards(scene: Scene) -> str:
    cards = sorted(card for card in set(deal(scene.rules, scene.size).deck) if scene.rules.points[card] > 0)
    hearts = [card for card in cards if card.suit == HEARTS]
    others = [card for card in cards if card.suit != HEARTS or len(hearts) < 13]
    named = [f"the {card}" for card in sorted(others, key=lambda card: (card.suit != SPADES, card))]
    return listed(["every heart"] * (len(hearts) == 13) + named) + " of both decks" * (scene.rules.decks == 2)


def _charged_worth(scene: Scene) -> str:
    """The A♥ and the doubler change other cards, which the rule itself says."""
    plain = not {ACE_OF_HEARTS, scene.rules.doubler} & set(named_cards(scene))
    return _cards_named(scene) if plain else _pile_told(scene)


FACTS: dict[str, Callable[[Scene], bool | int | Status | None]] = {
    "card_worth": _card_worth,
    "card_scores": _card_scores,
    "worth_more": _worth_more,
    "could_score": _could_score,
    "hearts_level": lambda scene: (
        len({worth for card, worth in scene.rules.points.items() if card.suit == HEARTS}) == 1
    ),
    "has_bonus": lambda scene: bool(bonus_cards(scene.rules)),
    "goes_negative": lambda scene: (
        bool(bonus_cards(scene.rules))
        or scene.rules.no_tricks < 0
        or scene.rules.moon in ("subtract", "choose", "add_unless_lose")
    ),
    "hand_total": lambda scene: hand_total(scene.rules, scene.size),
    "penalty_total": lambda scene: penalty_total(scene.rules, scene.size),
    "other_queens": lambda scene: scene.rules.points[Card(DIAMONDS, 12)] > 0,
    "only_queen": lambda scene: [c for c, worth in scene.rules.points.items() if worth and c.suit == SPADES] == [QUEEN],
    "pips": lambda scene: scene.rules.points[Card(HEARTS, 7)] == 7,
    "cancels": lambda scene: scene.rules.decks == 2 and len(named_cards(scene)) < 2,
    "same_card": lambda scene: len(named_cards(scene)) == 1,
    "card_is_heart": _is_heart,
    "is_bonus": _is_bonus,
    "no_trick_points": lambda scene: scene.rules.no_tricks,
    "can_charge": _can_charge,
    "is_doubler": lambda scene: (
        bool(scene.rules.doubler)
        and (scene.question.fits("doubler !onecard.doubler", "doubler.doubler") or not named_cards(scene))
    ),
}
PHRASES: dict[str, Callable[[Scene], object]] = {
    "cards_named": _cards_named,
    "pile": _pile_told,
    "charged_total": _charged_total,
    "penalty_cards": _penalty_cards,
    "bonus_cards": lambda scene: listed(
        f"the {card} ({scene.rules.points[card]})" for card in bonus_cards(scene.rules)
    ),
    "charged_worth": _charged_worth,
    "with_charges": lambda scene: " (more with charges)" * bool(scene.rules.chargeable),
    "doubler_charge": lambda scene: "; charged, it multiplies by 4" * (scene.rules.doubler in scene.rules.chargeable),
}
