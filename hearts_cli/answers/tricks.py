"""Cards that a question lists: which ranks higher, which takes the trick, and which may be played."""

from collections.abc import Callable

from hearts_cli.answers.scene import Scene
from hearts_cli.answers.tokens import Token
from hearts_cli.cards import SUIT_NAMES, Card
from hearts_cli.prose import listed
from hearts_cli.referee.legal import Turn, legal_cards
from hearts_cli.referee.trick import booster, winning_play
from hearts_cli.rules.deal import deal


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


def _led(scene: Scene) -> Token | None:
    """What is said to be led, or failing that the first card or suit that is named in full."""
    named = [token for token in scene.question.all("onecard", "onesuit") if not token.means("face")]
    return next((token for token in scene.question.all("ledsuit") if token.suit), named[0] if named else None)


def _trick(scene: Scene) -> list[Card]:
    """The lead and then the rest. A bare rank, as in 'clubs went 2, king, 7', is of the suit led."""
    led = _led(scene)
    if led is None or led.suit is None:
        return []
    cards: list[Card] = []
    for token in sorted(scene.question.all("onecard", "face", "number"), key=lambda token: token is not led):
        # In "she threw the queen of spades on clubs, does her queen win" there is one queen.
        again = token in scene.question.asked and token.rank in [card.rank for card in cards if card.suit != led.suit]
        if token.card and not token.means("face"):
            cards.append(token.card)
        elif token.rank in range(2, 15) and not token.means("ordinal", "size", "count") and not again:
            cards.append(Card(led.suit, token.rank or 0))
    cards.sort(key=lambda card: card.suit != led.suit)
    return cards if cards and cards[0].suit == led.suit else []


def _trick_taker(scene: Scene) -> str:
    cards = _trick(scene)
    if len(cards) < 2 or max(map(cards.count, cards)) > scene.rules.decks:
        return ""
    suit, best = SUIT_NAMES[cards[0].suit], winning_play(cards, last=False)
    if best is None:
        return f"The {suit} named all cancel."
    return f"With {suit} led, the {cards[best]} is the best of those cards."


def _takes_trick(scene: Scene) -> bool | None:
    """Only the sure cases: a whole trick, a card off the suit led, which cannot win, or its ace with one deck."""
    trick, meant = _trick(scene), next((token for token in scene.question.asked if token.rank), None)
    if len(set(trick)) == scene.size and meant and [card.rank for card in trick].count(meant.rank or 0) == 1:
        return trick[winning_play(trick, last=True) or 0].rank == meant.rank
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
    if not led and scene.question.has("discard", "void", "offsuit"):
        return False
    suit = led.suit if led else nine.suit if nine and scene.question.has("lead", "follow") else None
    if not suit or not nine:
        return None
    return booster(scene.rules, [Card(suit, 6), nine], scene.size, scene.question.has("lasttrick")) is not None


def _holding(scene: Scene) -> str:
    """The legal ones among the cards and suits named. A suit is tried as its seven."""
    question, led = scene.question, scene.question.first("ledsuit")
    held = {
        token.card or Card(token.suit, 7): f"the {token.card}" if token.card else f"a {SUIT_NAMES[token.suit][:-1]}"
        for token in question.all("onecard", "onesuit")
        if token.suit and token is not led and not token.means("voidsuit", "heartstate")
    }
    if len(held) < 2 or not (led or question.has("lead", "unbroken", "broken")):
        return ""
    trick = [led.card or Card(led.suit, 6)] if led and led.suit else []
    first, opener = question.has("firsttrick"), deal(scene.rules, scene.size).lowest_club
    turn = Turn(list(held), trick, first, question.fits("broken !unbroken"), opener=opener)
    legal = [held[card] for card in legal_cards(scene.rules, turn).legal]
    unbroken = ", while hearts are unbroken" * (not trick and not turn.broken and len(legal) < len(held))
    return f"Of those, you may {'play' if trick else 'lead'} {listed(legal[:8], 'or')}{unbroken}."


FACTS: dict[str, Callable[[Scene], bool | None]] = {
    "nine_boosts": _nine_boosts,
    "outranks": _outranks,
    "takes_trick": _takes_trick,
}
PHRASES: dict[str, Callable[[Scene], object]] = {"trick_taker": _trick_taker, "holding": _holding}
