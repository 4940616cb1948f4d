"""Questions that bring their own cards or figures: a trick, a turn, a pile, a whole hand, a set of totals."""

from itertools import takewhile

from hearts_cli.cards import SUIT_NAMES, Card, shown
from hearts_cli.errors import Ambiguous, Impossible, Unreadable
from hearts_cli.game.position import settled
from hearts_cli.game.replay import Game, replay
from hearts_cli.game.session import Session
from hearts_cli.language.questions import claims
from hearts_cli.language.questions.query import Finding, Query, When
from hearts_cli.language.questions.supposing import working
from hearts_cli.language.questions.values import card_of, supposition_of
from hearts_cli.language.tokens import typed
from hearts_cli.prose import counted, listed
from hearts_cli.queries.play import may_play, who_takes
from hearts_cli.queries.standing import standings
from hearts_cli.queries.suppose import suppose
from hearts_cli.referee.legal import Turn, reason
from hearts_cli.rules.wording import sentence
from hearts_cli.scoring.entry import REST
from hearts_cli.scoring.hand import Hand
from hearts_cli.words.hands import hand_moments, pile_summaries


def _led(query: Query, game: Game) -> tuple[list[Card], str | None]:
    """The cards said to be led, or to have been played on, and the suit led."""
    concepts = [phrase.concept for phrase in query.phrases]
    marked = [at for at, concept in enumerate(concepts) if concept == "onto"]
    for at, concept in enumerate(concepts):
        if concept == "led" and {"can", "must", "valid"}.isdisjoint(concepts[:at][-2:]):
            marked += [near for near in (at - 1, at + 1) if concepts[near : near + 1] == ["card"]][:1]
    cards = [card_of(query.phrases[at], game.rules) for at in marked[:1]]
    suits = (token.suit for phrase in query.all("suitled") for token in phrase.tokens if token.suit)
    return cards, next(suits, cards[0].suit if cards else None)


def trick(query: Query, game: Game, _: When | None) -> Finding:
    led, suit = _led(query, game)
    # A card that is named twice is the one asked about.
    twice = [card for card in query.cards if query.cards.count(card) > game.rules.decks]
    said = (
        query.cards[1:]
        if twice and query.cards[0] == twice[0] and query.phrases[1].concept in ("won", "take")
        else query.cards
    )
    cards = sorted(dict.fromkeys(said) if twice else said, key=lambda card: (card not in led, card.suit != suit))
    if suit not in (None, cards[0].suit):
        raise Unreadable(f"Give the card of {SUIT_NAMES[suit or '']} that was led too.")
    at = game.position
    taken = who_takes(at.rules, at.round().dealt_in, 0, cards, charged=game.session.charged)
    suit, worth = SUIT_NAMES[cards[0].suit], f"worth {counted(taken.points, 'point')}"
    if taken.top is None:
        return Finding(
            [f"Everything in {suit} cancels, so nobody takes it {'so far' if taken.to_come else 'yet'}. It is {worth}."]
        )
    players = (
        dict(zip(query.cards, (phrase.name for phrase in query.all("name")), strict=False))
        if len(query.all("name")) == len(cards)
        else {}
    )
    best = f"{players[cards[taken.top]]}'s" if players else "the"
    takes = f"is the best so far, with {counted(taken.to_come, 'card')} to come" if taken.to_come else "takes it"
    so = cards[taken.top] == twice[0] if len(set(twice)) == 1 and not taken.to_come else None
    return Finding([f"With {suit} led, {best} {cards[taken.top]} {takes}. The trick is {worth}."], so)


def holding(query: Query, game: Game, _: When | None) -> Finding:
    """The cards named are taken for the whole holding, and the answer says so."""
    rules, (led, suit) = game.rules, _led(query, game)
    asks = max(at for at, phrase in enumerate(query.phrases) if phrase.concept in ("can", "must", "valid"))
    asked = takewhile(lambda phrase: phrase.concept not in ("has", "holding"), query.phrases[asks:])
    meant = [card_of(phrase, rules) for phrase in asked if phrase.concept == "card"]
    meant = meant or [card for card in query.cards if query.cards.count(card) > rules.decks]
    meant = [card for card in meant if card not in led]
    held = list(dict.fromkeys(card for card in query.cards if card not in led))
    if not suit and not query.has("led"):
        raise Unreadable("Say what was led, or that the lead is yours.")
    spare = (Card(suit or "", rank) for rank in (6, 7, 8, 5, 4, 9, 3) if Card(suit or "", rank) not in held)
    turn = Turn(
        held, led or ([next(spare)] if suit else []), query.has("firsttrick"), query.has("broken"), game.session.charged
    )
    states = [turn] if query.has("broken", "unbroken", "firsttrick") else [turn, turn._replace(broken=True)]
    allowed = [may_play(rules, game.position.size, each) for each in states]
    legal = [each.ruling.legal for each in allowed]
    lines = [f"Of those, you may play {listed((f'the {card}' for card in legal[0]), 'or')}."]
    lines += [f"Once hearts are broken, any of {shown(legal[-1])}."] if legal[0] != legal[-1] else []
    barred = [card for card in meant if card not in legal[0]]
    lines[:0] = [f"You may not play the {card}: {reason(rules, *allowed[0], card)}." for card in barred[:1]]
    truths = (claims.every(card in each and not (query.has("must") and each[1:]) for card in meant) for each in legal)
    return Finding(lines, claims.agreed(truths))


def suit(query: Query, game: Game, _: When | None) -> Finding:
    card = query.cards[0]
    said = (
        f"The {card} is one of the {SUIT_NAMES[card.suit]}, and is worth {counted(game.rules.points[card], 'point')}."
    )
    return Finding([said], any(token.suit == card.suit for token in query.all("onesuit")[0].tokens))


def worth(query: Query, game: Game, _: When | None) -> Finding:
    """A pile that is nobody's, or the asker's: 'I am on 87 and took the queen'."""
    rules, pile = (
        game.rules,
        [each for each in query.phrases if each.concept in ("card", "suit", "number", "on", "take", "moon", "way")],
    )
    given = supposition_of(pile, rules)
    if not given or not given.took:
        raise Unreadable("Give the pile as cards, as in: what is the queen and 4 hearts worth")
    before = dict(given.reach).get("", 0)
    at = game.position._replace(ending=None)
    side = next(side for side in at.roster.sides if side not in at.round().out)
    at = at._replace(standing=at.standing._replace(totals=tuple((at.totals | {side: before}).values())))
    results = suppose(at, ((side, given.took[0][1]),), game.session.charged, given.way).results[side]
    if results[0].verdict.shooter is not None:
        sums = (
            [f"{working('You:', before, each.score, each.total)}." for each in results]
            if given.reach and not results[1:]
            else []
        )
        return Finding([*sums, f"That is a moon. {sentence('moon', rules, at.size)}"])
    if given.reach:
        return Finding([f"{working('You:', before, results[0].score, results[0].total)}."])
    if query.has("number") and query.has("card", "suit") and not query.has("take"):
        raise Unreadable(
            "Say which is the total and which the pile, as in: I am on 87 and took the queen, what is my total"
        )
    parts = [f"the {card}" for card in query.cards] + [typed(phrase.tokens) for phrase in query.all("suit", "number")]
    return Finding([f"Taking {listed(parts)} scores {results[0].score}."])


def _entries(query: Query, game: Game) -> dict[str, int]:
    """Figures go to the names beside them, or else in seat order."""
    names, numbers = [each.name for each in query.all("name")], [sum(each.numbers) for each in query.all("number")]
    order = [each.concept for each in query.all("name", "number")]
    if names:
        step = 1 if order[0] == "name" else -1
        marks = query.all("name", "number")
        pairs = {
            each.name: sum(marks[at + step].numbers)
            for at, each in enumerate(marks)
            if each.name and order[at + step : at + step + 1] == ["number"]
        }
    else:
        pairs = dict(zip([side for side in game.roster.sides if side not in game.round().out], numbers, strict=False))
    if len(pairs) != len(numbers):
        raise Unreadable(f"I cannot tell whose each figure is. Give one each for {listed(game.roster.sides)}.")
    return pairs


def check(query: Query, game: Game, _: When | None) -> Finding:
    at, took = game.position._replace(ending=None), _entries(query, game)
    seated = {at.roster.sides[at.roster.side_of(name)] if name in at.roster.players else name for name in took}
    missing = [side for side in at.roster.sides if side not in (*seated, *at.round().out)]
    rest = [(missing[0], REST)] if len(missing) == 1 else []
    so: bool | None
    try:
        row = settled(at, Hand((*took.items(), *rest), charged=game.session.charged))
    except Ambiguous as error:
        lines, so = [f"That is a possible hand. {error.question}"], None if query.has("moon") else True
    except Impossible as error:
        if (
            sum(took.values()) > 3 * game.scale.penalty
            and not missing
            and not query.has("valid", "wrong", "sum", "can")
        ):
            return totals(query, game, None)
        lines, so = [error.problem], False
    else:
        piles = pile_summaries(row) if query.has("name") or rest else map(str, row.verdict.scores)
        lines = [
            f"That is a possible hand: {', '.join(piles)}.",
            *(hand_moments(row)[:1] if row.verdict.shooter is not None else []),
        ]
        so = row.verdict.shooter is not None if query.has("moon") else True
    return Finding(
        lines,
        None
        if missing or so is None or not query.has("valid", "wrong", "sum", "can", "tag", "moon")
        else so != query.has("wrong"),
    )


def totals(query: Query, game: Game, _: When | None) -> Finding:
    """'The totals are 102 45 61 68: who wins?'"""
    entries = _entries(query, game)
    if entries.keys() != set(game.roster.sides):
        raise Unreadable(f"Give one total each for {listed(game.roster.sides)}.")
    given = [entries[side] for side in game.roster.sides]
    at = replay(Session(game.roster.players, game.rules, totals=tuple(given))).position
    lowest = standings(at)[0].total
    said = (
        f"the game is over, and {lowest} wins"
        if at.ending
        else f"the game goes on{' for more hands, as the lowest is shared' if at.tied else ''}; {lowest} leads"
    )
    return Finding(
        [f"On those totals {said}."], bool(at.ending) != query.has("going") if query.has("over", "going") else None
    )
