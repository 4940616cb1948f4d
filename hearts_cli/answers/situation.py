"""A turn at the table, put to the referee: "only hearts and the queen left, can I lead a heart".

A claim of `legal_cards` says what is given. The act is `lead`, `follow`, `void` (to discard) or `holding` (to discard
while holding the suit led). The card is `heart`, `queen`, `charged` or `other`. The rest qualify the moment.
"""

from collections.abc import Callable

from hearts_cli.answers.polarity import Status
from hearts_cli.answers.scene import Scene
from hearts_cli.cards import CLUBS, DIAMONDS, HEARTS, QUEEN, SPADES, SUIT_NAMES, SUITS, Card
from hearts_cli.referee.legal import Turn, breaks_hearts, legal_cards, reason
from hearts_cli.rules.deal import deal
from hearts_cli.rules.wording import bonus_cards

# Stands for any card of a suit: no bundled ruleset singles out a seven.
_PLAIN = 7


def _given(scene: Scene, *words: str) -> bool:
    return scene.question.has(*(f"given_{word}" for word in words))


def _card(scene: Scene) -> Card | None:
    """The card that the claim is about, as exactly as the question names it."""
    question, rules = scene.question, scene.rules
    if _given(scene, "queen"):
        return QUEEN
    named = [token for token in (*question.asked, *question.tokens) if token.means("onecard", "onesuit") and token.suit]
    named.sort(key=lambda token: token.means("ledsuit", "voidsuit", "heartstate"))
    cards = [token.card or Card(token.suit or "", _PLAIN) for token in named]
    if _given(scene, "heart"):
        return next((card for card in cards if card.suit == HEARTS), Card(HEARTS, _PLAIN))
    if _given(scene, "charged"):
        return next(iter([*(card for card in cards if card in rules.chargeable), *rules.chargeable]), None)
    if _given(scene, "lead", "void"):
        cards = [card for card in cards if card.suit != HEARTS and card != QUEEN]
    bonus = bonus_cards(rules) if question.has("bonus") else []
    return next(iter([*bonus, *cards]), Card(DIAMONDS, _PLAIN))


def _turn(scene: Scene, card: Card) -> Turn:
    """The plainest turn that fits: the player has a choice of cards, unless the claim says otherwise."""
    rules, first = scene.rules, _given(scene, "first")
    elsewhere = DIAMONDS if card.suit == CLUBS else CLUBS
    led = None if _given(scene, "lead") else card.suit if _given(scene, "follow") else elsewhere
    if _given(scene, "only"):
        others = [Card(HEARTS, 5), *[QUEEN] * _given(scene, "both")]
    else:
        lacking = led if _given(scene, "void", "last") else None
        others = [Card(suit, 5) for suit in SUITS if suit != lacking]
    opener = deal(rules, scene.size).lowest_club
    if first and opener and not led:
        others.append(opener)
    trick = [Card(SPADES, 14)] if _given(scene, "under") else [Card(led, 6)] if led else []
    charged = [card] * _given(scene, "charged")
    broken = _given(scene, "broken", "charged") or (_given(scene, "after_queen") and breaks_hearts(rules, QUEEN))
    earlier = SUITS if _given(scene, "later") else ()
    return Turn(list(dict.fromkeys([card, *others])), trick, first, broken, charged, earlier, opener)


def _status(scene: Scene, card: Card) -> Status:
    legal = legal_cards(scene.rules, _turn(scene, card)).legal
    if card not in legal:
        return Status.DEPENDS if _given(scene, "unsaid") else Status.NEVER
    alike = [each for each in legal if each == card or (card.rank == _PLAIN and each.suit == card.suit)]
    return Status.MUST if len(alike) == len(legal) else Status.MAY


def play_status(scene: Scene) -> Status | None:
    """DEPENDS where the answer turns on whether hearts are broken, and the question does not say."""
    card = _card(scene)
    if card is None:
        return None
    keeping = any(token.means("keep") and not token.means("holdword") for token in scene.question.asked)
    turned = (keeping and not _given(scene, "holding")) or scene.question.fits("*play~other|low given_queen")
    return _status(scene, card).opposite if turned else _status(scene, card)


def _ruling(scene: Scene) -> str:
    card = _card(scene)
    if card is None or not _given(scene, "lead", "follow", "void", "holding"):
        return ""
    if _given(scene, "holding"):
        return "While you hold the suit led, you must play it."
    turn, status = _turn(scene, card), _status(scene, card)
    act = "play" if turn.trick else "lead"
    act += f" a {SUIT_NAMES[card.suit][:-1]}" if card.rank == _PLAIN else f" the {card}"
    if status is Status.DEPENDS:
        return f"You may {act} only once hearts are broken."
    if status is Status.NEVER:
        ruling = legal_cards(scene.rules, turn)
        unbroken = ruling.barred[card] == "unbroken"
        why = "hearts have not been broken" if unbroken else reason(scene.rules, turn, ruling, card)
        return f"You may not {act}: {why.split(' (')[0].split(';')[0]}."
    if status is Status.MUST:
        return f"You must {act}: nothing else you hold is legal."
    return f"You may {act}{' when you cannot follow suit' * _given(scene, 'void')}."


FACTS: dict[str, Callable[[Scene], Status | None]] = {"play": play_status}
PHRASES: dict[str, Callable[[Scene], object]] = {
    "ruling": _ruling,
    "breaking": lambda scene: "Playing the first one is called breaking hearts." * scene.rules.must_break,
    "lead_limit": lambda scene: ", but for unbroken hearts" * scene.rules.must_break,
}
