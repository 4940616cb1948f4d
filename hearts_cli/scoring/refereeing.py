"""Every hand of a session that has its plays, refereed on its own whatever the totals."""

from collections.abc import Iterator
from typing import NamedTuple

from hearts_cli.errors import HeartsError, Unreadable
from hearts_cli.referee.faults import Review
from hearts_cli.referee.plays import PlayedHand
from hearts_cli.rules.table import Table
from hearts_cli.scoring.ending import Standing
from hearts_cli.scoring.game import in_order
from hearts_cli.scoring.judge import Verdict, hand_scale, judge, pay, refereed
from hearts_cli.scoring.position import changed, opening
from hearts_cli.scoring.session import Hand, Join, Leave, Session
from hearts_cli.scoring.tally import ADD


class Report(NamedTuple):
    """With `undecided`, the shooter's choice is not recorded and the moon is shown as added."""

    number: int
    table: Table
    hand: Hand
    played: PlayedHand
    review: Review
    verdict: Verdict
    undecided: bool


def referee_hands(session: Session) -> Iterator[Report | tuple[int, HeartsError]]:
    """A hand that cannot be replayed comes as its number and the reason."""
    rules, at, number = session.rules, opening(session._replace(totals=())), session.played
    for item in in_order(session):
        if isinstance(item, Join | Leave):
            at = changed(rules, at, item)
        if not isinstance(item, Hand):
            continue
        number += 1
        if not item.plays and not any(key.lower() == "plays" for key in item.unread or ()):
            continue
        try:
            if item.flaws:
                raise Unreadable(*item.flaws)
            scale, level = hand_scale(rules, at.table, item), Standing((0,) * len(at.table.sides))
            played, review, tally = refereed(scale, at.table, item)
            choosing = rules.moon == "choose" and tally.shooter is not None and not item.revoke
            if item.revoke:
                verdict = judge(rules, at.table, level, item)
            else:
                verdict = pay(scale, at.table, level, tally, (item.moon or ADD) if choosing else None)
            yield Report(number, at.table, item, played, review, verdict, choosing and not item.moon)
        except HeartsError as error:
            yield number, error
