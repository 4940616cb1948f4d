"""A turn described in words, put to the referee: "only hearts and the queen left, can I lead a heart"."""

from collections.abc import Callable
from typing import NamedTuple

from hearts_cli.answers.polarity import Status
from hearts_cli.answers.question import Question
from hearts_cli.answers.scene import Scene
from hearts_cli.answers.tokens import Token
from hearts_cli.cards import CLUBS, DIAMONDS, HEARTS, QUEEN, SPADES, SUIT_NAMES, SUITS, Card
from hearts_cli.referee.legal import Turn, breaks_hearts, legal_cards, reason
from hearts_cli.referee.trick import booster, winning_play
from hearts_cli.rules.deal import deal

_CARDS = ("onecard", "onesuit", "penalty", "bonus")
_ACTS = ("lead", "play", "discard", "keep", "use")


class Situation(NamedTuple):
    """`cards` are those asked about: one card, or some of a suit. `keeping` asks about not playing them."""

    turn: Turn
    cards: tuple[Card, ...]
    keeping: bool


def _subject(question: Question) -> tuple[Token | None, Token | None]:
    """What is to be done, and with which card: 'can hearts be led', 'I have the queen, must I play it'."""
    asked = question.asked
    # In "spades were led, must she go" the leading is done.
    done = "led" if question.fits("ledsuit~led !*can~be.led") else None
    acts = [place for place, token in enumerate(asked) if token.means(*_ACTS) and token.text != done]
    modal = next((place for place, token in enumerate(asked) if token.means("can", "must", "barred")), 0)
    # In "can I keep it and dump the queen" the queen is what is asked about.
    if question.fits("*keep.it.and"):
        acts = acts[1:] or acts
    at = next((place for place in acts if place > modal), acts[0] if acts else 0)
    before = question.tokens[: question.text.asked.start]
    after = question.tokens[question.text.asked.stop :]
    held = sorted(before, key=lambda token: not token.means("held"))
    pronoun = asked[at + 1] if at + 1 < len(asked) else Token(frozenset())
    if pronoun.text == "else" and question.has("ledsuit"):
        # "Something else" is a card of some other suit.
        other = "diamond" if question.fits("ledsuit !diamond") else "club"
        return asked[at], Token(frozenset({other, "onesuit"}))
    if pronoun.means("thenumber") and not pronoun.card and not pronoun.means("ordinal"):
        return asked[at], None
    if pronoun.text in ("it", "her"):
        held = sorted([*asked[:at], *held, *after], key=lambda token: (not token.card, not token.means("held")))
    nearby = held if pronoun.text in ("it", "her", "one", "them") else []
    candidates = [*nearby, *asked[at:], *asked[:at], *held, *after]
    cards = [token for token in candidates if token.means(*_CARDS) and not token.means("ledsuit", "voidsuit")]
    # In "can the queen be led before hearts are broken" the hearts are not what is led.
    cards.sort(key=lambda token: token.means("heartstate"))
    if not cards and (pronoun.text in ("one", "them", "it") or question.asks("use")):
        cards = question.all("heart") or question.all("ledsuit")
    return asked[at] if acts else None, cards[0] if cards else None


def _duty(question: Question) -> bool:
    """'Must I play a club if I have one' speaks of the suit led."""
    return question.asks("must") and len({token.suit for token in question.all("onesuit", "onecard")}) == 1


def _cards_meant(scene: Scene, token: Token | None, led: str | None) -> tuple[Card, ...]:
    rules = scene.rules
    if token and token.card:
        return (token.card,)
    if scene.question.has("charge"):
        suit = token.suit if token and token.suit else led
        return tuple(card for card in rules.chargeable if suit in (None, card.suit))[:1]
    if token and token.suit:
        return Card(token.suit, 7), Card(token.suit, 8)
    if token and token.means("bonus"):
        return tuple(card for card, points in rules.points.items() if points < 0)[:1]
    return (Card(HEARTS, 7), Card(HEARTS, 8)) if token or scene.question.has("point") else ()


def _suit_led(question: Question, suit: str, *, first: bool, void: bool) -> str:
    """With no suit named as led: the card's own if the words point to following, and otherwise any other."""
    if not void and (question.has("lastofsuit", "firstled") or (question.has("stillhave") and _duty(question))):
        return suit
    return CLUBS if suit != CLUBS or (first and not void) else DIAMONDS


def _holding(question: Question, cards: tuple[Card, ...], led: str | None) -> list[Card]:
    """The cards asked about, and one of every suit that the words do not rule out."""
    if question.has("onlyhearts", "onlypoints"):
        return [*cards, Card(HEARTS, 5), *([QUEEN] if question.has("QS", "onlypoints") else [])]
    suit, lacking = cards[0].suit, None
    if question.has("lastofsuit"):
        lacking = suit
    elif led != suit and (question.has("void") or not question.has("stillhave")):
        lacking = led
    held = [token.card for token in question.all("held") if token.card and token.suit != lacking]
    return [*cards, *held, *(Card(each, 5) for each in SUITS if each != lacking)]


def situation(scene: Scene, *, broken: bool = False) -> Situation | None:
    """The plainest turn that fits the words: the player has a choice of cards unless they say otherwise."""
    question, rules = scene.question, scene.rules
    act, subject = _subject(question)
    shown = question.all("ledsuit") or [token for token in question.all("voidsuit") if token is not subject]
    led = shown[0].suit if shown else None
    cards = _cards_meant(scene, subject, led)
    if not cards or (subject is None and act and question.fits("*play|lead|discard.thenumber !*ordinal")):
        return None
    first = question.fits(
        "firsttrick",
        "*start.hand",
        "*start.onesuit left.dealer",
        "*lead.onesuit|onecard.first",
        "first.club.trick !charge",
    )
    if (act and act.means("lead")) or question.fits("*start.hand") or (question.has("onlead") and not led):
        led = None
    elif not led:
        void = question.has("void") or bool(act and act.means("discard"))
        led = _suit_led(question, cards[0].suit, first=first, void=void)
    holding = _holding(question, cards, led)
    opener = deal(rules, scene.size).lowest_club
    if first and opener and not led and not question.has("onlyhearts", "onlypoints"):
        holding.append(opener)
    trick = [Card(led, 6)] if led else []
    if led == SPADES:
        trick += [token.card for token in question.all("AS", "KS") if token.card and token.card not in cards]
    broken |= question.fits("broken !unbroken") or (question.has("queengone") and breaks_hearts(rules, QUEEN))
    charged = cards if question.has("charge") and cards[0] in rules.chargeable else ()
    earlier = SUITS if question.has("ledbefore") else ()
    turn = Turn(list(dict.fromkeys(holding)), trick, first, broken and not first, charged, earlier, opener)
    return Situation(turn, cards, bool(act and act.means("keep")))


def _status(scene: Scene, asked: Situation) -> Status:
    legal = set(legal_cards(scene.rules, asked.turn).legal)
    named = len(asked.cards) == 1
    meant = {
        card for card in asked.turn.holding if card in asked.cards or (not named and card.suit == asked.cards[0].suit)
    }
    status = Status.NEVER if not legal & meant else Status.MUST if legal <= meant else Status.MAY
    return status.opposite if asked.keeping else status


def play_status(scene: Scene) -> Status | None:
    """DEPENDS where the answer turns on whether hearts are broken, and the question does not say."""
    asked, later = situation(scene), situation(scene, broken=True)
    if asked is None or later is None or not scene.question.fits("can|must|barred", "*do.me"):
        return None
    if scene.question.fits("*must~broken|break !*must~lead|play|discard", "*be.there !*barred|rule"):
        return None
    told = scene.question.has("unbroken", "broken", "queengone", "onlyhearts", "anytime", "firsttrick", "first", "QS")
    return _status(scene, asked) if told or _status(scene, asked) is _status(scene, later) else Status.DEPENDS


def _ruling(scene: Scene) -> str:
    asked = situation(scene)
    if asked is None:
        return ""
    turn, card = asked.turn, asked.cards[0]
    ruling = legal_cards(scene.rules, turn)
    what = f"the {card}" if len(asked.cards) == 1 else f"a {SUIT_NAMES[card.suit][:-1]}"
    verb = "play" if turn.trick else "lead"
    if play_status(scene) is Status.DEPENDS:
        return f"You may {verb} {what} only once hearts are broken."
    if card in ruling.barred:
        rule = ruling.barred[card]
        why = "hearts have not been broken" if rule == "unbroken" else reason(scene.rules, turn, ruling, card)
        return f"You may not {verb} {what}: {why.split(' (')[0].split(';')[0]}."
    if _status(scene, asked._replace(keeping=False)) is Status.MUST:
        return f"You must {verb} {what}: nothing else you hold is legal."
    if turn.trick and turn.trick[0].suit != card.suit:
        return f"You may play {what} when you cannot follow suit."
    return f"You may {verb} {what}."


def _outranks(scene: Scene) -> bool | None:
    ranks = [token.rank for token in scene.question.all("face", "onecard", "number") if token.rank]
    if len(ranks) == 1:
        return ranks[0] == (2 if scene.question.asks("low") else 14)
    if len(ranks) != 2 or not all(2 <= rank <= 14 for rank in ranks):
        return None
    suits = {token.suit for token in scene.question.all("onecard") if not token.means("face")}
    if len(suits) > 1:
        return None
    return ranks[0] < ranks[1] if scene.question.asks("low", "less", "lose") else ranks[0] > ranks[1]


def _trick_taker(scene: Scene) -> str:
    """The cards are taken to be named in the order played."""
    cards = [token.card for token in scene.question.all("onecard") if token.card]
    if len(cards) < 2 or len(set(cards)) < len(cards) or not scene.question.has("lead"):
        return ""
    led = scene.question.first("ledsuit")
    if led and led.card not in cards:
        return ""
    cards.sort(key=lambda card: not led or card != led.card)
    return f"With the {cards[0]} led, the {cards[winning_play(cards, last=True) or 0]} is the best of those cards."


def _takes_trick(scene: Scene) -> bool | None:
    """Only the sure cases: a card off the suit led cannot win, and with one deck its ace must."""
    led = scene.question.first("ledsuit")
    played = [token for token in scene.question.all("onecard", "onesuit") if not token.means("ledsuit")]
    if len(played) > 1:
        played = [token for token in scene.question.asked if token in played][:1]
    if not led or not played:
        return None
    if played[0].suit != led.suit:
        return False
    return True if played[0].rank == 14 and scene.rules.decks == 1 else None


def _nine_boosts(scene: Scene) -> bool | None:
    led = scene.question.first("ledsuit")
    nine = next((token.card for token in scene.question.all("nine") if token.card), None)
    if not led or not led.suit or not nine:
        return None
    return booster(scene.rules, [Card(led.suit, 6), nine], scene.size, scene.question.has("lasttrick")) is not None


FACTS: dict[str, Callable[[Scene], bool | Status | None]] = {
    "play": play_status,
    "nine_boosts": _nine_boosts,
    "outranks": _outranks,
    "takes_trick": _takes_trick,
}
PHRASES: dict[str, Callable[[Scene], object]] = {
    "ruling": _ruling,
    "trick_taker": _trick_taker,
    "breaking": lambda scene: "Playing the first one is called breaking hearts." * scene.rules.must_break,
    "lead_limit": lambda scene: ", but for unbroken hearts" * scene.rules.must_break,
}
