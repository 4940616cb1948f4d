"""What was typed for a hand, to the one `Hand` that it can be. The exact syntax is tried first, then plain words."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice, product
from typing import NamedTuple

from hearts_cli.errors import Ambiguous, Choice, HeartsError, Impossible, Unreadable
from hearts_cli.game.position import Position, play
from hearts_cli.game.replay import Game
from hearts_cli.scoring.diagnosis import Finding, Miscount
from hearts_cli.scoring.entry import Took, lay_out, read_claim, read_entry
from hearts_cli.scoring.hand import Hand
from hearts_cli.scoring.judge import sitting_for


class Heard(NamedTuple):
    """The hands that some words may mean, likeliest first, and whether the numbers were said to be running totals.

    If some words were `passed_over`, the hand is only offered.
    """

    hands: list[Hand]
    totals: bool = False
    passed_over: str = ""


class HalfHand(Impossible):
    """Nothing said is wrong, but more must be said."""

    def __init__(self, question: str, so_far: Hand) -> None:
        super().__init__(question)
        self.so_far = so_far


class RunningTotals(Ambiguous):
    """As a hand the numbers are impossible. The one choice is the hand that leads to them as totals."""

    kind = Impossible.kind


def known_of(game: Game) -> Hand:
    """What is settled about the hand being played before anyone tells it."""
    return Hand(charged=game.session.charged, out=game.round().out)


def is_short(error: HeartsError) -> bool:
    """Whether more words could make the hand whole."""
    if isinstance(error, Miscount):
        return error.finding is Finding.MISSING or (error.finding is Finding.WRONG_SUM and error.total < error.due)
    return isinstance(error, HalfHand)


def is_possible(at: Position, hand: Hand) -> bool:
    try:
        return bool(play(at, hand))
    except HeartsError as error:
        return isinstance(error, Ambiguous)


def exact_hand(words: Sequence[str], at: Position, known: Hand) -> Hand:
    hand = known._replace(took=read_entry(words, at.roster, known.out))
    countable = bool(sitting_for(at.rules, at.roster, at.standing, hand).scale.plain)
    for _, entry in hand.took:
        read_claim(entry, countable)
    return hand


def heard(words: Sequence[str], at: Position, known: Hand) -> Heard:
    try:
        return Heard([exact_hand(words, at, known)])
    except Unreadable as refusal:
        from hearts_cli.language.takers import readings

        text = " ".join(words)
        # Whoever uses the exact syntax is told what is wrong in its terms.
        terse = all("=" in word for word in text.split()) or not any(word.isalpha() for word in text.split())
        try:
            return readings(text, at, known)
        except Unreadable as error:
            raise (refusal if terse else error) from None
        except HalfHand as error:
            if not any(letter.isalpha() for letter in text):
                error = HalfHand(refusal.message, error.so_far)
                error.kind = refusal.kind
            raise error from None


def read_hand(words: Sequence[str], at: Position, known: Hand) -> Hand:
    """`known` is what is settled apart from the words: charges, sitters, and any entries picked from a choice.

    The hand may yet be impossible; but where the words have several readings, it is the only one that is not.
    """
    found, totals, passed_over = heard(words, at, known)
    hand = found[0]._replace(took=known.took) if known.took else _only_possible(found, at)
    if passed_over and not known.took:
        raise Ambiguous(f"Cannot read {passed_over}. Apart from that, is this the hand?", [_offer(hand.took)])
    if not (known.took or known.forced or hand.revoke):
        _query_totals(hand, at, said=totals)
    if hand.moon and not known.moon and not at.rules.moon.chosen:
        play(at, hand)  # Refuses a moon that these rules pay the other way.
        return hand._replace(moon=None)
    return hand


def _offer(took: Took) -> Choice:
    return Choice(", ".join(f"{owner} {entry}" for owner, entry in took), took)


def _only_possible(found: Sequence[Hand], at: Position) -> Hand:
    possible: dict[object, Hand] = {}
    short = False
    for hand in found if len(found) > 1 else ():
        try:
            possible.setdefault(play(at, hand).verdict.scores, hand)
        except Ambiguous:
            possible[hand] = hand
        except HeartsError as error:
            short = short or (is_short(error) and not possible)
    hand, *others = possible.values() or found[:1]
    if any(other._replace(took=hand.took) != hand for other in others):
        raise Unreadable("That can be read in more than one way. Put a comma after each player's pile.")
    if others or (short and possible):
        question = "That can be read in more than one way." if others else "Is this the whole hand?"
        raise Ambiguous(question, [_offer(each.took) for each in (hand, *others)])
    return hand


def _query_totals(hand: Hand, at: Position, *, said: bool) -> None:
    """Offers the hand that leads to these totals, if they were `said` to be totals or cannot be a hand."""
    before = at.totals
    layout = lay_out(hand.took, at.roster)
    given = {
        at.roster.sides[side]: n for side, n in zip(layout.sides, layout.values, strict=True) if isinstance(n, int)
    }
    if not any(before.values()) or not (said or len(given) == len(hand.took) >= len(before) - len(hand.out)):
        return
    if not said and is_possible(at, hand):
        return
    sides = [side for side in before if side not in hand.out]
    after = [given.get(side, before[side]) for side in sides]
    landings = [[total, *(exact for exact, to in at.rules.reset.items() if to == total)] for total in after]
    for landed in islice(product(*landings), 16 if len(given) == len(hand.took) else 0):
        took = tuple((side, total - before[side]) for side, total in zip(sides, landed, strict=True))
        with suppress(Impossible):
            with suppress(Ambiguous):
                if [play(at, hand._replace(took=took)).after.totals[side] for side in sides] != after:
                    continue
            raise RunningTotals(
                "Those look like running totals, not one hand's points. Was this the hand?", [_offer(took)]
            )
    if said:
        totals = ", ".join(f"{side} {total}" for side, total in before.items())
        raise Impossible(f"No hand leads to those totals from {totals}.", remedy="Say what each took in this hand.")
