"""All that was said of one pile, to the entries that it may mean: 'the queen and 3' is QS+3."""

from collections.abc import Sequence
from itertools import permutations

from hearts_cli.cards import HEARTS, QUEEN, Card
from hearts_cli.errors import Unreadable, quoted
from hearts_cli.language.clauses import OWNERS, pattern, spelt
from hearts_cli.language.phrases import Term, as_typed
from hearts_cli.language.tokens import Kind, card_meant
from hearts_cli.scoring.entry import MOON, NO_TRICKS, REST, SUN, Claim
from hearts_cli.scoring.scale import PLAIN, Scale
from hearts_cli.scoring.search import claimed_points

_WORDS = {"moon": MOON, "sun": SUN, "rest": REST, "heartsleft": REST, "notricks": NO_TRICKS}


def card_of(term: Term, scale: Scale) -> Card | None:
    """'The jack' and 'the ten' are cards only where the rules single one out."""
    token = term.tokens[0]
    if token.kind is Kind.CARD or (term.role != "card" and "rank" not in term.roles):
        return token.card if term.role == "card" else None
    card = card_meant(token, scale.rules)
    if card and (card not in scale.plain or card in scale.rules.chargeable):
        return card
    if term.role == "card":
        raise Unreadable(f"{quoted(token.text)} is no one scoring card here. Give its suit, or leave it out.")
    return None


def entries(terms: Sequence[Term], scale: Scale) -> list[int | str]:
    """The likeliest comes first."""
    roles = [term.role for term in terms]
    cards = [card for term in terms if (card := card_of(term, scale))]
    counts, numbers = [0] * roles.count("nohearts"), list[int]()
    for term, after in zip(terms, [*roles[1:], ""], strict=True):
        if term.role == "number" and not card_of(term, scale):
            (counts if after == "hearts" else numbers).append(term.number)
    if "allhearts" in roles or len(counts) - roles.count("nohearts") < roles.count("hearts"):
        cards += [
            card for card, copies in scale.stock.items() if card.suit == HEARTS and card != PLAIN for _ in range(copies)
        ]
        counts.append(scale.stock.get(PLAIN, 0))
    words = {_WORDS[role] for role in roles if role in _WORDS}
    if words == {MOON, SUN}:
        words = {SUN}
    if NO_TRICKS not in words and "nothing" in roles:
        numbers.append(0)
    if not scale.plain and len(numbers) > 1 and all(scale.worth.get(Card(HEARTS, each)) == each for each in numbers):
        cards, numbers = [*cards, *(Card(HEARTS, each) for each in numbers)], []
    if len(numbers) > 1 and roles.count("plus") == len(numbers) - 1 and not cards:
        numbers = [sum(numbers)]
    if counts or numbers[1:]:  # "The jack (-10) and 2" says what the jack is worth.
        numbers = [each for each in numbers if each >= 0 or [each] != [scale.worth.get(card) for card in cards]]
    if REST in words and (numbers or counts):  # "The rest, 8" is checked as 8.
        words.remove(REST)
    if words & {MOON, SUN}:
        cards = [card for card in cards if card != QUEEN]
        numbers = [each for each in numbers if each not in (0, scale.moon, scale.penalty)]
        counts = [each for each in counts if each != scale.stock.get(PLAIN, 0)]
    claim = Claim(None, tuple(cards), sum(counts), 0, "".join(words))
    found: list[int | str] = []
    if len(words) + len(counts) > 1 or (words and any(numbers)) or min(counts, default=0) < 0:
        pass
    elif cards or counts or words:
        found = [_written(each, terms, scale) for each in _with_numbers(claim, numbers, bool(counts), terms, scale)]
    elif len(numbers) < 2:
        found = [*numbers] or [0]
        if numbers and scale.extras and pattern("name dash number").search(spelt(terms)):
            found.append(-numbers[0])  # "Ann - 6", where 6 may be taken off
    if not found:
        said = as_typed(term for term in terms if term.role not in OWNERS)
        raise Unreadable(f"Cannot read {quoted(said)} as one pile. Give each player's points, or their cards, once.")
    return found


def _with_numbers(claim: Claim, numbers: list[int], counted: bool, terms: Sequence[Term], scale: Scale) -> list[Claim]:
    """Beside cards, a number is the points in hearts ('the queen and 3') or the whole pile ('16 with the queen')."""
    if not numbers or claim.word:
        return [claim]
    worth, letters = claimed_points(scale, [claim]), spelt(terms)
    if len(numbers) > 1:
        parts = [
            claim._replace(heart_points=part) for part, *whole in permutations(numbers[:3]) if [worth + part] == whole
        ]
        return parts[:1] if len(numbers) == 2 and not counted else []
    (number,) = numbers
    hearts, odd = divmod(number - worth, scale.heart_charge)
    whole = [claim._replace(heart_points=hearts)] if hearts >= 0 and not odd and not (counted and hearts) else []
    whole = [] if scale.rules.doubler in claim.cards else whole
    added = [claim._replace(heart_points=number)] if 0 <= number <= _in_hearts(scale) and not counted else []
    if pattern("total").search(letters) or not added:
        return whole
    joined = pattern("(card (comma? (and|plus)) verb? number) | (number points? (and|plus) verb? card)").search(letters)
    if number == worth or not number:
        return added if joined or not number else whole
    return added if joined or pattern("card (comma|with)? number").search(letters) else [*added, *whole]


def _in_hearts(scale: Scale) -> int:
    return sum(scale.worth[card] * scale.stock[card] for card in scale.hearts) // scale.heart_charge


def _written(claim: Claim, terms: Sequence[Term], scale: Scale) -> int | str:
    """3h stays as it was typed: the engine settles whether it is a card or a count."""
    text = claim.text(scale)
    for card in (term.tokens[0].card for term in terms if term.tokens[0].text[:-1].isdigit()):
        if card and card.suit == HEARTS and scale.plain:
            text = str(text).replace(card.code[::-1], card.code).replace("TH", "10H")
    return text
