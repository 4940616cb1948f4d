"""Recording and checking a hand."""

import time
from collections.abc import Callable
from typing import NamedTuple

from hearts_cli.actions.change import Changed, change_game, require_unfinished
from hearts_cli.cards import Card
from hearts_cli.errors import HeartsError, Impossible
from hearts_cli.game.position import Position, Row, settled
from hearts_cli.game.replay import Game
from hearts_cli.game.session import Session
from hearts_cli.rules.deal import valid_charges
from hearts_cli.rules.moon import Way
from hearts_cli.rules.passing import cycle, read_pass
from hearts_cli.scoring.entry import Took
from hearts_cli.scoring.hand import Hand
from hearts_cli.storage.keys import valid_text
from hearts_cli.storage.library import find_game

_JUST_NOW = 10  # seconds


class Told(NamedTuple):
    """What was said of a hand, with names in full. None is not given; an empty value clears what an edited hand had.

    `out` are those who miss the hand, besides anyone whom the rules sit out.
    """

    took: Took | None = None
    moon: Way | None = None
    charged: tuple[Card, ...] | None = None
    passed: str | None = None
    note: str | None = None
    revoke: str | None = None
    force: bool = False
    plays: tuple[Card, ...] | None = None
    leader: str | None = None
    kitty: tuple[Card, ...] | None = None
    out: tuple[str, ...] | None = None


# Called under the lock, with the position before the hand and what is known of it so far: its charges and sitters.
Tell = Callable[[Position, Hand], Told]


class Repeated(HeartsError):
    """The same hand was recorded moments ago."""


def _passed(text: str, at: Position, size: int) -> str:
    passed = read_pass(text, at.rules, size)
    if passed == "hold" and set(cycle(at.rules, size)) == {"call"}:
        raise Impossible("A hold cannot be called (our own ruling†). Give the split that was passed, or mix.")
    return passed


def overlaid(at: Position, hand: Hand, told: Told) -> Hand:
    """The hand with what was told laid over it. New entries or plays replace every old account of the score."""
    dealt = at.round(out=hand.out if told.out is None else at.sitters(told.out))
    if told.took or told.plays:
        leader = hand.leader if told.plays else None
        if told.plays and not leader and at.rules.lead == "dealer_left":
            leader = dealt.left_of(dealt.dealer)
        kept = Hand(charged=hand.charged, passed=hand.passed, note=hand.note)
        hand = kept._replace(took=told.took or (), plays=told.plays or (), leader=leader)
    elif told.plays is not None:
        hand = hand._replace(plays=(), leader=None, kitty=())
    if told.passed is not None:
        hand = hand._replace(passed=_passed(told.passed, at, len(dealt.dealt_in)) if told.passed else None)
    return hand._replace(
        moon=told.moon,
        charged=hand.charged if told.charged is None else told.charged,
        note=hand.note if told.note is None else valid_text(told.note),
        revoke=hand.revoke if told.revoke is None else told.revoke or None,
        forced=hand.forced or told.force,
        leader=told.leader or hand.leader,
        kitty=hand.kitty if told.kitty is None else told.kitty,
        out=dealt.out,
        flaws=(),
        unread=None,
    )


def check_hand(game: Game, tell: Tell) -> Row:
    """The next hand, judged but not recorded."""
    at, hand = game.position, Hand(charged=game.session.charged)
    return settled(at, overlaid(at, hand, tell(at, hand._replace(out=at.round().out))))


def _same(hand: Hand, last: Hand) -> bool:
    """Where the dealer sits out, the same numbers typed again fall to other players."""
    if hand.out != last.out:
        return bool(hand.took) and [entry for _, entry in hand.took] == [entry for _, entry in last.took]
    return hand == last


def add_hand(name: str | None, tell: Tell, *, query_repeat: bool = False) -> Changed:
    def alter(game: Game) -> Session:
        require_unfinished(game)
        hand, hands = check_hand(game, tell).hand, game.session.hands
        if (
            query_repeat
            and hands
            and _same(hand, hands[-1])
            and time.time() - find_game(name).stat().st_mtime < _JUST_NOW
        ):
            raise Repeated(f"That is the same as hand {game.hand_count}, recorded a moment ago.")
        return game.session._replace(hands=(*hands, hand), charged=())

    return change_game(name, "adding a hand", alter)


def charge_cards(name: str | None, cards: tuple[Card, ...]) -> Changed:
    """Adds to the charges of the hand being played; no cards clears them."""

    def alter(game: Game) -> Session:
        require_unfinished(game)
        charged = (*game.session.charged, *cards) if cards else ()
        return game.session._replace(charged=valid_charges(game.rules, game.position.size, charged))

    return change_game(name, "the charge", alter)
