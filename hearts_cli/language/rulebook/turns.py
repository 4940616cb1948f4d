"""A kind of turn, put to the referee: "only hearts and the queen left, can I lead a heart"."""

from enum import Enum
from typing import NamedTuple

from hearts_cli.cards import CLUBS, DIAMONDS, HEARTS, QUEEN, SPADES, SUIT_NAMES, SUITS, Card
from hearts_cli.language.rulebook.scene import Scene
from hearts_cli.referee.legal import Bar, Turn, breaks_hearts, legal_cards, reason
from hearts_cli.rules.deal import deal
from hearts_cli.rules.wording import bonus_cards

# Stands for any card of a suit: no bundled ruleset singles out a seven.
PLAIN = 7


class Status(Enum):
    """What the rules say of an act. A true statement counts as MUST, and a false one as NEVER."""

    MUST = "must"
    MAY = "may"
    NEVER = "never"
    DEPENDS = "depends"

    @property
    def opposite(self) -> "Status":
        """The status of not doing it."""
        return {Status.MUST: Status.NEVER, Status.NEVER: Status.MUST}.get(self, self)


# A number is compared with the one in the question.
Fact = bool | int | Status | None


class Situation(NamedTuple):
    """The turn that a claim supposes. docs/teaching.md lists the values."""

    act: str
    card: str
    holding: str = "a choice"
    trick: str = "any"
    hearts: str = "unbroken"


def _card(scene: Scene, situation: Situation) -> Card | None:
    """The card that the claim is about, as exactly as the question names it."""
    rules, named = scene.rules, [*scene.nearest("onecard"), *scene.nearest("onesuit"), *scene.all("onecard")]
    # In "I have the 3H and the AC, can I play the ace" it is that ace.
    ranks = [term.rank for term in scene.asked if term.means("face") and not term.card]
    named = [term for term in scene.all("onecard") if term.rank in ranks] + named
    cards = [term.card or Card(term.suit or "", PLAIN) for term in named]
    # The classifier may have taken one card for another.
    asked = [term.card or Card(term.suit, PLAIN) for term in scene.asked if term.suit]
    meant = {"queen": [card == QUEEN for card in asked], "heart": [card.suit == HEARTS for card in asked]}
    if scene.asks("onecard") and not any(meant.get(situation.card, [True])) and situation.holding == "a choice":
        return None
    if situation.card == "queen":
        return QUEEN
    if situation.card == "heart":
        return next((card for card in cards if card.suit == HEARTS), Card(HEARTS, PLAIN))
    if situation.card == "charged":
        return next(iter([*(card for card in cards if card in rules.chargeable), *rules.chargeable]), None)
    if situation.act in ("lead", "discard"):
        cards = [card for card in cards if card.suit != HEARTS and card != QUEEN]
    if situation.act == "discard":
        cards = [card for card in cards if card.suit != CLUBS]
    return next(iter([*(bonus_cards(rules) if scene.has("bonus") else ()), *cards]), Card(DIAMONDS, PLAIN))


def _turn(scene: Scene, situation: Situation, card: Card) -> Turn:
    """The plainest turn that fits."""
    first, charged = situation.trick == "first", situation.card == "charged"
    led = {"lead": None, "follow": card.suit}.get(situation.act, DIAMONDS if card.suit == CLUBS else CLUBS)
    lacking = led if situation.act == "discard" or situation.holding == "no more of the suit" else None
    only = {"only hearts": [Card(HEARTS, 5)], "hearts and the queen": [Card(HEARTS, 5), QUEEN]}
    others = only.get(situation.holding, [Card(suit, 5) for suit in SUITS if suit != lacking])
    opener = deal(scene.rules, scene.size).lowest_club
    if first and opener and not led:
        others.append(opener)
    trick = [Card(SPADES, 14)] if situation.trick == "under the ace" else [Card(led, 6)] if led else []
    broken = {"broken": True, "after the queen": breaks_hearts(scene.rules, QUEEN)}.get(situation.hearts, charged)
    earlier = SUITS if situation.trick == "a later one of the suit" else ()
    return Turn(list(dict.fromkeys([card, *others])), trick, first, broken, [card] if charged else [], earlier, opener)


def play_status(scene: Scene, situation: Situation) -> Status | None:
    """DEPENDS where the answer turns on whether hearts are broken, and the question does not say."""
    if (card := _card(scene, situation)) is None:
        return None
    legal = legal_cards(scene.rules, _turn(scene, situation, card)).legal
    if card not in legal:
        return Status.DEPENDS if situation.hearts == "unsaid" else Status.NEVER
    alike = [each for each in legal if each == card or (card.rank == PLAIN and each.suit == card.suit)]
    return Status.MUST if len(alike) == len(legal) else Status.MAY


def as_told(scene: Scene, situation: Situation) -> Situation:
    """A claim that leaves the state of hearts unsaid takes it from the question, where that is plain."""
    # "Can I lead a heart now" does not say that they are broken.
    hearts = [term for term in scene.terms if term.suit == HEARTS]
    told = scene.has("broken", "break", "discard", "gone", "played", "lasttrick")
    if situation.hearts == "broken" and not told and len(hearts) == 1 and hearts[0] in scene.asked:
        return situation._replace(hearts="unsaid")
    if situation.hearts != "unsaid" or situation.card == "heart":
        return situation
    if scene.has("unbroken") or scene.following(["not", "before", "without", "until"], ["broken", "break"], 4):
        return situation._replace(hearts="unbroken")
    return situation._replace(hearts="broken") if scene.has("broken") and not scene.has("not") else situation


def ruling(scene: Scene, situation: Situation) -> str:
    if (card := _card(scene, situation)) is None:
        return ""
    if situation.act == "revoke":
        return "While you hold the suit led, you must play it."
    turn, status = _turn(scene, situation, card), play_status(scene, situation)
    what = f"a {SUIT_NAMES[card.suit][:-1]}" if card.rank == PLAIN else f"the {card}"
    act = f"{'play' if turn.trick else 'lead'} {what}"
    if status is Status.DEPENDS:
        return f"You may {act} only once hearts are broken."
    if status is Status.NEVER:
        ruled = legal_cards(scene.rules, turn)
        # The referee's reason for this one names the other cards held, which here are made up.
        why = (
            "hearts have not been broken"
            if ruled.barred[card] is Bar.UNBROKEN
            else reason(scene.rules, turn, ruled, card)
        )
        return f"You may not {act}: {why}."
    if status is Status.MUST:
        return f"You must {act}: nothing else you hold is legal."
    return f"You may {act} when you cannot follow suit." if situation.act == "discard" else f"You may {act}."
