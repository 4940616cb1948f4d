"""What the cards in a question are worth."""

from collections.abc import Callable

from hearts_cli.answers.polarity import Status
from hearts_cli.answers.scene import Scene
from hearts_cli.answers.tokens import Token
from hearts_cli.cards import ACE_OF_HEARTS, DIAMONDS, HEARTS, QUEEN, SPADES, SUIT_NAMES, Card
from hearts_cli.prose import counted, listed
from hearts_cli.rules.deal import card_points, deal, doubling, hand_total, penalty_total
from hearts_cli.rules.wording import bonus_cards


def numbers(scene: Scene) -> list[int]:
    """The numbers put to us, leaving out those that count players or name a hand."""
    question = scene.question
    for tokens in (question.asked, question.tokens):
        said = [token for token in tokens if not token.means("size", "handno", "count", "ordinal")]
        # "One" is as often a pronoun as a number.
        figures = [token.number for token in said if token.number is not None and token.text != "one"]
        if found := figures or [1 for token in said if token.text == "one" and not token.means("pronoun")]:
            return found
    return []


def is_the_number(scene: Scene, value: int) -> bool | None:
    question, said = scene.question, numbers(scene)
    if not said:
        return None
    if question.fits("*more|over~number"):
        return value > said[0]
    if question.fits("*less|under~number"):
        return value < said[0]
    # "Minus ten", "ten off" and "-10" are one number.
    return said[0] in (value, -value) if value < 0 else said[0] == value


def charged_cards(scene: Scene) -> list[Card]:
    if not scene.question.fits("charge !none|no|not|without~charge"):
        return []
    if scene.question.fits("everything|all~charge"):
        return list(scene.rules.chargeable)
    cards = scene.question.all("charged" if scene.question.fits("charged !both") else "onecard")
    named = [token.card for token in cards if token.card in scene.rules.chargeable]
    return [card for card in named if card] or [ACE_OF_HEARTS] * (ACE_OF_HEARTS in scene.rules.chargeable)


def named_cards(scene: Scene) -> list[Card]:
    return list(dict.fromkeys(token.card for token in scene.question.all("onecard") if token.card))


def _pile(scene: Scene) -> list[Card]:
    """The cards named as taken. In 'the ace is charged and I took 3 hearts' the ace is not one of them."""
    missed = [token.card for token in scene.question.all("nottaken")]
    cards = [card for card in named_cards(scene) if card not in missed]
    if scene.question.fits("all.n4.QS"):
        return [card for card in scene.rules.points if card.rank == QUEEN.rank]
    if scene.question.fits("all|high~n3~spade !onecard"):
        return [Card(SPADES, rank) for rank in (14, 13, 12)]
    if ACE_OF_HEARTS in cards and scene.question.fits("AH~charge>take|get.count"):
        cards.remove(ACE_OF_HEARTS)
    return cards * (2 if scene.rules.decks == 2 and scene.question.fits("both|n2.onecard", "both QS !and") else 1)


def heart_count(scene: Scene) -> int:
    token = scene.question.first("count")
    return token.number or 0 if token else 0


def worths_of(scene: Scene, token: Token) -> list[int]:
    """The value of the card, or of each card in the suit or of the rank, that a token names."""
    rules, charged = scene.rules, charged_cards(scene)
    cards = [token.card] if token.card else [c for c in rules.points if token.suit == c.suit or token.rank == c.rank]
    return [card_points(rules, card, charged) for card in cards]


def cards_asked(scene: Scene) -> list[Token]:
    return [token for token in scene.question.asked if token.means("onecard", "onesuit", "face")] or scene.question.all(
        "onecard", "onesuit", "face"
    )


def pile_points(scene: Scene) -> int | None:
    """The score for the cards named and any hearts counted, if those have one value."""
    rules, cards, hearts = scene.rules, _pile(scene), heart_count(scene)
    each = {
        card_points(rules, card, charged_cards(scene))
        for card in rules.points
        if card.suit == HEARTS and card.rank != 12
    }
    if hearts and (len(each) > 1 or not 0 < hearts <= 13 * rules.decks):
        return None
    points = sum(card_points(rules, card, charged_cards(scene)) for card in cards) + hearts * min(each)
    return points * doubling(rules, charged_cards(scene)) if rules.doubler in cards else points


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
    worths = worths_of(scene, named[0])
    if scene.question.asks("subtract", "good"):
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
    if scene.question.asks("face") and not named[0].card:
        return len(set(worths_of(scene, Token(frozenset({"heart"}))))) > 2
    one = worths_of(scene, named[0])
    others = [card for card in scene.rules.points if card.suit == named[0].suit]
    # "Is the 2 of hearts worth the same as the king" speaks of one suit.
    if len(named) > 1 and named[0].card and named[1].rank and not named[1].card:
        named[1] = named[1]._replace(card=Card(named[0].card.suit, named[1].rank))
    other = worths_of(scene, named[1]) if len(named) > 1 else [scene.rules.points[card] for card in others]
    if scene.question.asks("allhearts"):
        other = [sum(other)]
    if scene.question.asks("same"):
        return len({*one, *other}) == 1
    usual = sorted(other)[len(other) // 2]
    return max(one) < usual if scene.question.asks("less") else max(one) > usual


def _cards_named(scene: Scene) -> str:
    rules, cards, charged = scene.rules, named_cards(scene)[:5], charged_cards(scene)
    said = [
        f"{'charged ' * (card in charged)}{card} is worth {counted(card_points(rules, card, charged), 'point')}"
        for card in cards
    ]
    hearts, total = heart_count(scene), pile_points(scene)
    if total is not None and len(_pile(scene)) + hearts > 1 and not scene.question.has("or", "than"):
        taken = [f"the {'charged ' * (card in charged)}{card}" for card in _pile(scene)[:5]]
        pile = listed([*taken, *[counted(hearts, "heart")] * bool(hearts)])
        if hearts < 13:
            return f"Taking {pile} scores {total}."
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
    return _cards_named(scene) if plain else ""


FACTS: dict[str, Callable[[Scene], bool | int | Status | None]] = {
    "card_worth": _card_worth,
    "card_scores": _card_scores,
    "worth_more": _worth_more,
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
    "card_is_heart": lambda scene: any(card.suit == HEARTS for card in named_cards(scene)),
    "no_trick_points": lambda scene: scene.rules.no_tricks,
    "can_charge": lambda scene: bool(scene.rules.chargeable) and set(named_cards(scene)) <= set(scene.rules.chargeable),
    "is_doubler": lambda scene: (
        bool(scene.rules.doubler)
        and (scene.question.fits("doubler !onecard.doubler", "doubler.doubler") or not named_cards(scene))
    ),
}
PHRASES: dict[str, Callable[[Scene], object]] = {
    "cards_named": _cards_named,
    "penalty_cards": _penalty_cards,
    "bonus_cards": lambda scene: listed(
        f"the {card} ({scene.rules.points[card]})" for card in bonus_cards(scene.rules)
    ),
    "charged_worth": _charged_worth,
    "with_charges": lambda scene: " (more with charges)" * bool(scene.rules.chargeable),
    "doubler_charge": lambda scene: "; charged, it multiplies by 4" * (scene.rules.doubler in scene.rules.chargeable),
}
