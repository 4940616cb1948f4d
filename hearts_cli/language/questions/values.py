"""What phrases stand for: hands and moments of this game, bounds on a number, places, and supposed piles."""

from collections.abc import Sequence
from math import inf

from hearts_cli.cards import JACK, QUEEN, Card
from hearts_cli.errors import NotFound, Unreadable, quoted
from hearts_cli.game.replay import Game
from hearts_cli.language.questions.phrases import Phrase, concepts_in
from hearts_cli.language.questions.query import Bound, Supposition, When
from hearts_cli.language.tokens import card_meant, typed
from hearts_cli.rules.deal import moon_value
from hearts_cli.rules.moon import Way
from hearts_cli.rules.record import Rules
from hearts_cli.rules.table import usual_size
from hearts_cli.rules.wording import bonus_cards
from hearts_cli.scoring.entry import MOON, REST, SUN

_PILE_WORDS = {"moon": MOON, "sun": SUN, "rest": REST}
_NAMING = ("name", "fromname", "toname")
_UNDER = {"under", "below", "beneath", "less", "fewer", "lower", "better", "within", "most"}


def moon_hand(phrase: Phrase, game: Game) -> int:
    """The latest moon, or the latest by the player named."""
    for row in reversed(game.rows):
        shooter = row.verdict.shooter
        if shooter is not None and phrase.name in ("", *row.round.roster.members(shooter)):
            return int(row.round.number)
    raise NotFound(f"{f'{phrase.name} has not' if phrase.name else 'Nobody has'} shot the moon in this game.")


def whens_of(phrase: Phrase, preposition: str, game: Game) -> tuple[When, ...]:
    played, start = game.hand_count, game.session.played + 1
    counted = phrase.numbers[phrase.concept == "firsthands" and phrase.words.count("first") :]
    said = counted or [2 if phrase.concept in ("ago", "lasthands", "firsthands") else 1]
    number = moon_hand(phrase, game) if phrase.concept == "moonhand" else said[0]
    if phrase.concept == "ago" and "but" in phrase.words:
        number += 1
    first, last = {
        "lasthand": (played, played),
        "lasthands": (max(start, played - number + 1), played),
        "ago": (played - number + 1,) * 2,
        "firsthands": (1, number),
        "handrange": (number, said[-1]),
        "thishand": (played + 1,) * 2,
        "nexthand": (played + 1,) * 2,
        "afterthis": (played + 2,) * 2,
        "hence": (played + 1 + number,) * 2,
    }.get(phrase.concept, (number, number))
    hands = range(first, last + 1)
    if preposition == "before":
        return (When(range(start, first), first - 1, point=True),)
    if preposition:
        return (When(range(last + 1, played + 1), last, point=preposition == "after"),)
    when = When(hands, first - 1 if phrase.concept == "ago" else last)
    # Between hands, "next" may be the hand about to be dealt or the one after it.
    twofold = phrase.concept == "nexthand" or (phrase.concept == "afterthis" and "next" in phrase.words)
    return (when, When(range(first + 1, last + 2), last + 1)) if twofold else (when,)


def bound_of(phrase: Phrase) -> Bound:
    words, number = set(phrase.words), next(iter(phrase.numbers), {"once": 1, "twice": 2}.get(phrase.words[-1], 0))
    if phrase.concept in ("number", "repeats") or (
        phrase.concept == "reach" and words & {"exactly", "go", "goes", "went", "land", "lands", "landed", "landing"}
    ):
        return Bound(number, number)
    if "single" in words:
        return Bound(-9, 9)
    if phrase.concept == "reach" or words & {"double", "triple"}:
        return Bound(10 if "double" in words else 100 if "triple" in words else number, inf)
    spare = not words & {"or", "at", "within", "no"}
    under = words & (_UNDER | {"no", "minus", "red", "negatives"})
    return Bound(-inf, number - spare) if under else Bound(number + spare, inf)


def place_of(phrase: Phrase) -> int:
    words = phrase.words
    if phrase.concept != "place":
        return 1 if phrase.concept == "first" else -1
    number = next(iter(phrase.numbers), 3 if "bronze" in words else 2)
    return -number if words[-1] in ("last", "bottom") else number


def card_of(phrase: Phrase, rules: Rules) -> Card:
    """'The jack' is the J♦ even where it scores nothing."""
    token = next((token for token in phrase.tokens if token.card or token.number), None)
    named = {"jacks": JACK, "bonus": next(iter(bonus_cards(rules)), None), "doubler": rules.doubler}
    card = named.get(phrase.words[0], QUEEN) if token is None else card_meant(token, rules)
    if card := card or (JACK if token and token.number == JACK.rank else None):
        return card
    raise Unreadable(f"I cannot tell which card {quoted(typed(phrase.tokens))} is. Say its suit too.")


def hearts_of(phrase: Phrase) -> int | None:
    counts = {"all": 13, "every": 13, "no": 0, "a": 1}
    return next(iter(phrase.numbers), counts.get(phrase.words[0]))


def supposition_of(phrases: Sequence[Phrase], rules: Rules) -> Supposition | None:
    """'Tom takes the queen and 3 and Joe shoots and adds'. None unless every phrase is used."""
    names = [phrase.name for phrase in phrases if phrase.concept in _NAMING]
    # In "a moon by Ann" the name comes last.
    owner = names[0] if len(set(names)) == 1 else ""
    piles: dict[str, list[str]] = {}
    supposed, taking = Supposition(), False
    for phrase in phrases:
        concept = phrase.concept
        if concept in _NAMING:
            owner, taking = phrase.name, False
        elif concept == "card":
            piles.setdefault(owner, []).append(card_of(phrase, rules).code)
        elif concept == "suit" and hearts_of(phrase) is not None:
            every = rules.decks if phrase.words[0] in ("all", "every") and not phrase.numbers else 1
            piles.setdefault(owner, []).append(f"{every * (hearts_of(phrase) or 0)}hearts")
        elif concept in _PILE_WORDS:
            piles.setdefault(owner, []).append(_PILE_WORDS[concept])
            taking = True
        elif concept == "reach" or (
            concept == "number"
            and phrase.numbers
            and not taking
            and any(each.concept in ("on", "total") for each in phrases)
        ):
            if owner in piles:  # "Would 20 take Ann to 100" asks it.
                return None
            supposed = supposed._replace(reach=(*supposed.reach, (owner, sum(phrase.numbers))))
        elif concept == "number":
            piles.setdefault(owner, []).append(str(sum(phrase.numbers)))
        elif concept == "way":
            adds = phrase.words[0].startswith(("add", "give"))
            if phrase.numbers and phrase.numbers != [moon_value(rules, usual_size(rules))]:
                return None
            supposed = supposed._replace(way=Way.ADD if adds else Way.SUBTRACT)
        elif concept == "revoke" and owner:
            supposed = supposed._replace(revoke=owner)
        elif concept == "take":
            taking = True
        elif concept not in concepts_in("NARRATING"):
            return None
    if {*names} - {*piles, *dict(supposed.reach), supposed.revoke} or (names and "" in piles):
        return None
    took = tuple(
        (name, int(parts[0]) if "".join(parts).lstrip("-").isdigit() and not parts[1:] else "+".join(parts))
        for name, parts in piles.items()
    )
    return supposed._replace(took=took) if took or supposed.reach or supposed.revoke else None
