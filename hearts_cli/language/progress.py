"""How far the telling of a hand has got, and how a further line adds to it."""

from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from hearts_cli.cards import find_card
from hearts_cli.errors import Ambiguous, HeartsError, Unreadable
from hearts_cli.game.position import settled
from hearts_cli.game.replay import Game
from hearts_cli.language.hands import HalfHand, exact_hand, heard, is_short, known_of, read_hand
from hearts_cli.scoring.hand import Hand
from hearts_cli.scoring.judge import sitting_for
from hearts_cli.scoring.progress import unaccounted


class State(Enum):
    WHOLE = auto()  # though a choice may be left to make
    HALF = auto()
    WRONG = auto()


class Progress(NamedTuple):
    """`left` is a few words for a status line. `question` asks for what a half hand lacks."""

    state: State
    took: dict[str, str]
    left: str
    question: str = ""
    named: frozenset[str] = frozenset()


def progress(text: str, game: Game, *, unfinished: int = 0) -> Progress:
    """So many words at the end may be `unfinished`, and are left aside if they cannot be read."""
    at, known = game.position, known_of(game)
    hand = known
    try:
        hand = heard([text], at, known).hands[0]
        scores = settled(at, read_hand([text], at, known)).verdict.scores
        took = dict(zip(at.roster.sides, map(str, scores), strict=True))
        return _so_far(State.WHOLE, hand, game)._replace(took=took, left="that is the hand")
    except Ambiguous as error:
        return _so_far(State.WHOLE, hand, game)._replace(left=error.question.split("\n")[-1])
    except HalfHand as error:
        return _so_far(State.HALF, error.so_far, game)._replace(question=error.problem)
    except HeartsError as error:
        if unfinished and isinstance(error, Unreadable):
            return progress(" ".join(text.split(" ")[:-1]), game, unfinished=unfinished - 1)
        if is_short(error):
            # Numbers for everyone that fall short are more likely miscounted than unfinished.
            counted = len(hand.took) >= len(at.roster.sides) - 1 and all(isinstance(n, int) for _, n in hand.took)
            left = error.problem if counted else f"{_left(hand, game)}."
            return _so_far(State.HALF, hand, game)._replace(question=f"{left} Who took the rest?")
        return _so_far(State.WRONG, hand, game)._replace(left=error.problem.split("\n")[0])


def _left(hand: Hand, game: Game) -> str:
    scale = sitting_for(game.rules, game.roster, game.position.standing, hand).scale
    return unaccounted(scale, [str(entry) for _, entry in hand.took])


def _so_far(state: State, hand: Hand, game: Game) -> Progress:
    at, took = game.position, dict.fromkeys(hand.out, "out")
    for owner, entry in hand.took:
        side = owner if owner in at.roster.sides else at.roster.sides[at.roster.side_of(owner)]
        parts = [*filter(None, [took.get(side)]), *str(entry).replace("hearts", " hearts").split("+")]
        took[side] = "+".join(str(find_card(part) or part) for part in parts)
    left = _left(hand, game)
    untold = [side for side in at.roster.sides if side not in took]
    in_order = hand.took and untold and list(at.roster.sides[-len(untold) :]) == untold
    return Progress(
        state, took, f"next: {untold[0]}  {left}" if in_order else left, named=frozenset(took) - set(hand.out)
    )


def with_more(waiting: str, text: str, game: Game, *, scripted: bool = False) -> str:
    """The half-told hand with this line added; or the line alone, if it tells the hand afresh."""
    if not waiting or not text:
        return waiting or text
    both = f"{waiting}\n{text}"
    before, alone, together = (progress(each, game) for each in (waiting, text, both))
    if alone.state is not State.WHOLE:
        afresh = alone.state is State.HALF and (len(alone.named) > 1 or before.state is State.WRONG)
        return text if afresh and together.state is State.WRONG else both
    if together.state is not State.WHOLE or (alone.took == together.took and before.named & alone.named):
        return text
    # A script in the exact syntax has a hand to a line, and nobody saw the question.
    if scripted and _is_exact(text, game) and not any(word.isalpha() for word in waiting.split()):
        return text
    if alone.took != together.took and (before.state is State.WRONG or before.named & alone.named):
        ways = (", ".join(f"{side} {took}" for side, took in each.took.items()) for each in (together, alone))
        raise Ambiguous(
            "With what was said before, that is {}. By itself it is {}.\nTell the whole hand in one line.".format(*ways)
        )
    return both


def _is_exact(text: str, game: Game) -> bool:
    with suppress(HeartsError):
        return bool(exact_hand([text], game.position, known_of(game)))
    return False
