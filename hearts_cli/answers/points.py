"""What the cards in a question are worth, and whether they make a moon."""

from collections.abc import Callable

from hearts_cli.answers.polarity import Status
from hearts_cli.answers.scene import Scene
from hearts_cli.answers.tokens import Token
from hearts_cli.cards import ACE_OF_HEARTS, DIAMONDS, HEARTS, QUEEN, SPADES, SUIT_NAMES, Card
from hearts_cli.prose import counted, listed
from hearts_cli.rules.deal import card_points, deal, doubling, hand_total, moon_value, penalty_total
from hearts_cli.rules.wording import bonus_cards
from hearts_cli.scoring.ending import Standing, after_hand, at_the_end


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


def _charged(scene: Scene) -> list[Card]:
    if not scene.question.fits("charge !none|no|not|without~charge"):
        return []
    if scene.question.fits("everything|all~charge"):
        return list(scene.rules.chargeable)
    cards = (
        scene.question.all("onecard")
        if scene.question.has("both")
        else scene.question.all("charged") or scene.question.all("onecard")
    )
    named = [token.card for token in cards if token.card in scene.rules.chargeable]
    return [card for card in named if card] or [ACE_OF_HEARTS] * (ACE_OF_HEARTS in scene.rules.chargeable)


def _named_cards(scene: Scene) -> list[Card]:
    return list(dict.fromkeys(token.card for token in scene.question.all("onecard") if token.card))


def _pile(scene: Scene) -> list[Card]:
    """The cards named as taken. In 'the ace is charged and I took 3 hearts' the ace is not one of them."""
    missed = [token.card for token in scene.question.all("nottaken")]
    cards = [card for card in _named_cards(scene) if card not in missed]
    if ACE_OF_HEARTS in cards and scene.question.fits("AH~charge>take|get.count"):
        cards.remove(ACE_OF_HEARTS)
    return cards * (2 if scene.rules.decks == 2 and scene.question.fits("both|n2.onecard", "both QS !and") else 1)


def _heart_count(scene: Scene) -> int:
    token = scene.question.first("count")
    return token.number or 0 if token else 0


def _worths(scene: Scene, token: Token) -> list[int]:
    """The value of the card, or of each card in the suit or of the rank, that a token names."""
    rules, charged = scene.rules, _charged(scene)
    cards = [token.card] if token.card else [c for c in rules.points if token.suit == c.suit or token.rank == c.rank]
    return [card_points(rules, card, charged) for card in cards]


def _valued(scene: Scene) -> list[Token]:
    return [token for token in scene.question.asked if token.means("onecard", "onesuit", "face")] or scene.question.all(
        "onecard", "onesuit", "face"
    )


def pile_points(scene: Scene) -> int | None:
    """The score for the cards named and any hearts counted, if those have one value."""
    rules, cards, hearts = scene.rules, _pile(scene), _heart_count(scene)
    each = {
        card_points(rules, card, _charged(scene)) for card in rules.points if card.suit == HEARTS and card.rank != 12
    }
    if hearts and (len(each) > 1 or not 0 < hearts <= 13 * rules.decks):
        return None
    points = sum(card_points(rules, card, _charged(scene)) for card in cards) + hearts * min(each)
    return points * doubling(rules, _charged(scene)) if rules.doubler in cards else points


def _card_worth(scene: Scene) -> int | bool | None:
    named = _valued(scene)
    if not named and scene.question.asks("queens"):
        worths = sorted(points for card, points in scene.rules.points.items() if card.rank == 12)
        return worths[0] if worths[0] == worths[-1] else False
    if _heart_count(scene) > (not _named_cards(scene)) or (len(_named_cards(scene)) > 1 and scene.question.has("and")):
        return pile_points(scene)
    worths = _worths(scene, named[0]) if named else []
    if named and named[0].means("face") and any(worths):
        worths = [worth for worth in worths if worth]
    usual = max(worths, key=worths.count, default=None)
    return usual if usual is None or worths.count(usual) >= len(worths) - 1 else False


def _card_scores(scene: Scene) -> bool | None:
    named = _valued(scene)
    if not named:
        return bool(bonus_cards(scene.rules)) if scene.question.asks("bonus") else None
    worths = _worths(scene, named[0])
    if scene.question.asks("subtract", "good"):
        return min(worths) < 0
    if scene.question.fits("*bad.pronoun"):
        return max(worths) == max(scene.rules.points.values())
    if scene.question.asks("bad", "penalty"):
        return max(worths) > 0 if len(worths) == 1 else sum(worth > 0 for worth in worths) > 1
    return sum(map(bool, worths)) > (len(worths) > 4) or (named[0].card or QUEEN) == scene.rules.doubler


def _worth_more(scene: Scene) -> bool | None:
    named = _valued(scene)
    if not named:
        return None
    if scene.question.asks("face") and not named[0].card:
        return len(set(_worths(scene, Token(frozenset({"heart"}))))) > 2
    one = _worths(scene, named[0])
    others = [card for card in scene.rules.points if card.suit == named[0].suit]
    other = _worths(scene, named[1]) if len(named) > 1 else [scene.rules.points[card] for card in others]
    if scene.question.asks("allhearts"):
        other = [sum(other)]
    if scene.question.asks("same"):
        return len({*one, *other}) == 1
    usual = sorted(other)[len(other) // 2]
    return max(one) < usual if scene.question.asks("less") else max(one) > usual


def _cards_named(scene: Scene) -> str:
    rules, cards, charged = scene.rules, _named_cards(scene)[:5], _charged(scene)
    said = [
        f"{'charged ' * (card in charged)}{card} is worth {counted(card_points(rules, card, charged), 'point')}"
        for card in cards
    ]
    hearts, total = _heart_count(scene), pile_points(scene)
    if total is not None and len(_pile(scene)) + hearts > 1 and not scene.question.has("or", "than"):
        pile = listed([*(f"the {card}" for card in _pile(scene)[:5]), *[counted(hearts, "heart")] * bool(hearts)])
        if hearts < 13:
            return f"Taking {pile} scores {total}."
    if said:
        return f"The {listed([said[0], *(f'the {each}' for each in said[1:])])}."
    suits = [token.suit for token in scene.question.all("onesuit") if token.suit]
    blank = [
        suit for suit in dict.fromkeys(suits) if not any(_worths(scene, Token(frozenset({SUIT_NAMES[suit][:-1]}))))
    ]
    return f"{listed(SUIT_NAMES[suit] for suit in blank).capitalize()} score nothing." if blank else ""


def _near_moon(scene: Scene) -> str:
    """What a pile scores that is one card short of a moon: the card named, or else the cheapest."""
    points = [card_points(scene.rules, card) for card in deal(scene.rules, scene.size).deck]
    named = [token.card for token in scene.question.all("lacking") if token.card]
    short = scene.rules.points[named[0]] if named else min(each for each in points if each > 0)
    if short <= 0:
        return ""
    missing = f"the {named[0]}" if named else "the cheapest one"
    return f"Every penalty card but {missing} is no moon, and scores {penalty_total(scene.rules, scene.size) - short}."


def _penalty_cards(scene: Scene) -> str:
    cards = sorted(card for card in set(deal(scene.rules, scene.size).deck) if scene.rules.points[card] > 0)
    hearts = [card for card in cards if card.suit == HEARTS]
    others = [card for card in cards if card.suit != HEARTS or len(hearts) < 13]
    named = [f"the {card}" for card in sorted(others, key=lambda card: (card.suit != SPADES, card))]
    return listed(["every heart"] * (len(hearts) == 13) + named) + " of both decks" * (scene.rules.decks == 2)


def _moon_needs(scene: Scene) -> bool | None:
    """Whether the shooter must have the card or suit asked about."""
    named, rules = _valued(scene), scene.rules
    if scene.question.asks("queens"):
        return rules.points[Card(DIAMONDS, 12)] > 0
    if scene.question.asks("bonus") and not (named and named[0].card):
        return rules.moon_needs_bonus
    if not named:
        return None
    worths = _worths(scene, named[0])
    return sorted(worths)[len(worths) // 2] > 0 or (max(worths) < 0 and rules.moon_needs_bonus)


def _is_moon(scene: Scene) -> bool | None:
    """Whether a pile described as 'all the hearts but not the queen' is a moon."""
    question, rules = scene.question, scene.rules
    lacking = question.all("lacking")
    for token in lacking:
        worths = [-1] if token.means("bonus") and not token.card else _worths(scene, token) or [1]
        if max(worths) > 0 or (min(worths) < 0 and rules.moon_needs_bonus):
            return False
    if rules.moon == "off" or 0 < _heart_count(scene) < 13 * rules.decks:
        return False
    if lacking or question.has("allpoints", "alltricks"):
        return True
    if not question.has("allhearts"):
        return None
    needed = {card for card, points in rules.points.items() if card.suit != HEARTS and points > 0}
    needed |= set(bonus_cards(rules) if rules.moon_needs_bonus else ())
    return needed <= set(_named_cards(scene))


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
        reached = True if scene.question.has("reach", "over", "goout") else None
        return rules.end == "reach" if scene.question.has("exactly") else reached
    if scene.question.has("take", "count", "onecard"):
        total += pile_points(scene) or 0
    return at_the_end(rules, after_hand(rules, Standing((0,)), (total,))[0])


def _total_resets(scene: Scene) -> bool:
    total = _total_said(scene)
    falls = [token.number for token in scene.question.all("fallsto")]
    if total is None or total in falls:
        return any(to in falls or not falls for to in scene.rules.reset.values())
    return total in scene.rules.reset and (not falls or scene.rules.reset[total] in falls)


def _moon_with_charges(scene: Scene) -> str:
    charged = _charged(scene)
    worth = moon_value(scene.rules, scene.size, charged)
    return f"With the {listed(charged)} charged, a moon is worth {worth}." if charged else ""


def _charged_worth(scene: Scene) -> str:
    """The A♥ and the doubler change other cards, which the rule itself says."""
    plain = not {ACE_OF_HEARTS, scene.rules.doubler} & set(_named_cards(scene))
    return _cards_named(scene) if plain else ""


def _moon_adds(scene: Scene) -> Status:
    """A wrong figure, as in 'does everyone else get 13', makes it untrue whatever the rule."""
    if not scene.question.has("goout", "over") and is_the_number(scene, moon_value(scene.rules, scene.size)) is False:
        return Status.NEVER
    ways = {"add": Status.MUST, "choose": Status.MAY, "add_unless_lose": Status.MAY}
    return ways.get(scene.rules.moon, Status.NEVER)


def _moon_subtracts(scene: Scene) -> Status:
    ways = {"subtract": Status.MUST, "choose": Status.MAY, "add_unless_lose": Status.DEPENDS}
    return ways.get(scene.rules.moon, Status.NEVER)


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
    "moon_worth": lambda scene: moon_value(scene.rules, scene.size, _charged(scene)),
    "sun_worth": lambda scene: moon_value(scene.rules, scene.size) * (2 if scene.rules.sun else 1),
    "moon_adds": _moon_adds,
    "moon_subtracts": _moon_subtracts,
    "other_queens": lambda scene: scene.rules.points[Card(DIAMONDS, 12)] > 0,
    "only_queen": lambda scene: [c for c, worth in scene.rules.points.items() if worth and c.suit == SPADES] == [QUEEN],
    "pips": lambda scene: scene.rules.points[Card(HEARTS, 7)] == 7,
    "cancels": lambda scene: scene.rules.decks == 2 and len(_named_cards(scene)) < 2,
    "same_card": lambda scene: len(_named_cards(scene)) == 1,
    "card_is_heart": lambda scene: any(card.suit == HEARTS for card in _named_cards(scene)),
    "moon_needs": _moon_needs,
    "is_moon": _is_moon,
    "target_total": lambda scene: False if scene.rules.hands else scene.rules.target,
    "game_hands": lambda scene: scene.rules.hands,
    "total_ends": _total_ends,
    "total_resets": _total_resets,
    "no_trick_points": lambda scene: scene.rules.no_tricks,
    "can_charge": lambda scene: (
        bool(scene.rules.chargeable) and set(_named_cards(scene)) <= set(scene.rules.chargeable)
    ),
    "is_doubler": lambda scene: (
        bool(scene.rules.doubler) and (scene.question.has("doubler") or not _named_cards(scene))
    ),
}
PHRASES: dict[str, Callable[[Scene], object]] = {
    "cards_named": _cards_named,
    "near_moon": _near_moon,
    "penalty_cards": _penalty_cards,
    "bonus_cards": lambda scene: listed(
        f"the {card} ({scene.rules.points[card]})" for card in bonus_cards(scene.rules)
    ),
    "charged_worth": _charged_worth,
    "with_charges": lambda scene: " (more with charges)" * bool(scene.rules.chargeable),
    "doubler_charge": lambda scene: "; charged, it multiplies by 4" * (scene.rules.doubler in scene.rules.chargeable),
    "moon_with_charges": _moon_with_charges,
}
