"""Every hand of a session that has its plays, refereed card by card."""

from collections.abc import Iterator
from typing import NamedTuple

from hearts_cli.errors import HeartsError, Unreadable
from hearts_cli.game.position import Position, Row
from hearts_cli.game.replay import Problem, steps
from hearts_cli.game.session import Session
from hearts_cli.referee.faults import Review
from hearts_cli.referee.plays import PlayedHand
from hearts_cli.rules.moon import Way
from hearts_cli.scoring.hand import Hand
from hearts_cli.scoring.judge import judge, refereed, sitting_for
from hearts_cli.scoring.verdict import pay


class Refereed(NamedTuple):
    """The `row` scores the cards as they fell, legal or not. With `undecided`, a moon is shown as added."""

    row: Row
    played: PlayedHand
    review: Review
    undecided: bool


def _referee(at: Position, hand: Hand) -> Refereed:
    if hand.flaws:
        raise Unreadable(*hand.flaws)
    dealt = at.round(out=hand.out)
    hand = hand._replace(out=dealt.out)
    sitting = sitting_for(at.rules, at.roster, at.standing, hand)
    played, review, tally = refereed(sitting.scale, sitting.table, hand)
    choosing = at.rules.moon.chosen and tally.shooter is not None and not hand.revoke
    if hand.revoke:
        verdict = judge(at.rules, at.roster, at.standing, hand)
    else:
        verdict = pay(sitting, tally, (hand.moon or Way.ADD) if choosing else None)
    # An earlier hand may not have counted, so nothing is said of the totals.
    row = Row(dealt, hand, verdict._replace(resets=(), floored=()), at, at)
    return Refereed(row, played, review, choosing and not hand.moon)


def referee_hands(session: Session) -> Iterator[Refereed | Problem]:
    for at, hand, _, _ in steps(session):
        if isinstance(hand, Hand) and (hand.plays or any(key.lower() == "plays" for key in hand.unread or ())):
            try:
                yield _referee(at, hand)
            except HeartsError as error:
                yield Problem(at.standing.hands + 1, error)
