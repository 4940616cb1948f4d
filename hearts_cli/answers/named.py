"""The numbers and the cards that a question names, and what that pile scores."""

from hearts_cli.answers.scene import Scene
from hearts_cli.answers.tokens import Token
from hearts_cli.cards import ACE_OF_HEARTS, HEARTS, QUEEN, SPADES, Card
from hearts_cli.rules.deal import card_points, doubling


def numbers(scene: Scene) -> list[int]:
    """The numbers put to us, leaving out those that count players or name a hand."""
    question = scene.question
    for tokens in (question.asked, question.tokens):
        said = [token for token in tokens if not token.means("size", "handno", "count", "ordinal", "heads")]
        # "One" is as often a pronoun as a number.
        plain = [token.number for token in said if token.number is not None and token.text != "one"]
        if found := plain or [1 for token in said if "one" in token.text.split() and not token.means("pronoun")]:
            return found
    return []


def figures(scene: Scene) -> list[Token]:
    """Every number in the question but those that count players or name a hand or a place."""
    return [token for token in scene.question.all("number") if not token.means("size", "handno", "ordinal")]


def total_stated(scene: Scene) -> int | None:
    """The total in 'I am on 47 and...'."""
    token = scene.question.first("standing")
    return token.number if token else None


def is_the_number(scene: Scene, value: int) -> bool | None:
    question, said = scene.question, numbers(scene)
    if not said:
        return value == 1 if question.fits("*point.each", "*heart.point") else None
    # In "the queen is 10, so is a moon 23" the first number only sets the scene.
    said = said[:1] if question.fits("number.not|and|or|add|replace|than", "number>with|for.number") else said[-1:]
    if question.fits("*more|over~number"):
        return value > said[0]
    if question.fits("*less|under~number"):
        return value < said[0]
    # "Minus ten", "ten off" and "-10" are one number.
    return said[0] in (value, -value) if value < 0 and not question.asks("add") else said[0] == value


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


def cards_taken(scene: Scene) -> list[Card]:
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
    if token is None and scene.question.fits("allhearts without|no|not~QS"):
        return 13 * scene.rules.decks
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
    rules, cards, hearts = scene.rules, cards_taken(scene), heart_count(scene)
    each = {
        card_points(rules, card, charged_cards(scene))
        for card in rules.points
        if card.suit == HEARTS and card.rank != 12
    }
    if hearts and (len(each) > 1 or not 0 < hearts <= 13 * rules.decks):
        return None
    points = sum(card_points(rules, card, charged_cards(scene)) for card in cards) + hearts * min(each)
    return points * doubling(rules, charged_cards(scene)) if rules.doubler in cards else points
