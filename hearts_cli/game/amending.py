"""A session under other rules, from some hand on."""

from collections.abc import Callable

from hearts_cli.game.changes import Amend, Change, Next
from hearts_cli.game.position import Event, Row, settled
from hearts_cli.game.replay import steps
from hearts_cli.game.session import Session
from hearts_cli.rules.passing import cycle
from hearts_cli.rules.record import Rules, differences
from hearts_cli.rules.table import dealt_size
from hearts_cli.scoring.hand import Hand


def amended(session: Session, alter: Callable[[Rules], Rules], after: int = 0, ruleset: str = "") -> Session:
    """`alter` is applied to all the rules in force after that hand, which then go by the name `ruleset`, if given."""
    start = Amend(after, {}, ruleset)
    reached = not after
    in_force = first = alter(session.rules) if reached else session.rules
    hands: list[Hand] = []
    changes: list[Change] = []
    for before, item, line, now in steps(session if reached else session._replace(changes=(*session.changes, start))):
        reached = reached or item is start
        if isinstance(item, Hand):
            hands.append(_under(in_force, line) if reached and isinstance(line, Row) else item)
        elif reached and isinstance(item, Amend) and isinstance(line, Event):
            was, in_force = in_force, alter(now.rules)
            if options := differences(in_force, was):
                changes.append(Amend(item.after, options, item.ruleset))
        elif reached and isinstance(item, Next) and item.passed:
            # A new cycle may have no such place.
            if item.passed in cycle(in_force, dealt_size(in_force, len(before.roster.players))):
                changes.append(item)
            elif item.dealer:
                changes.append(item._replace(passed=None))
        else:
            in_force = in_force if reached else now.rules
            changes.append(item)
    label = ruleset if ruleset and not after else session.ruleset
    return session._replace(rules=first, ruleset=label, hands=tuple(hands), changes=tuple(changes))


def _under(rules: Rules, row: Row) -> Hand:
    """A moon is kept as what was taken, not as how it was paid."""
    if row.verdict.shooter is None or rules == row.before.rules:
        return row.hand
    hand = settled(row.before, row.hand._replace(moon=row.hand.moon if row.before.rules.moon.chosen else None)).hand
    return hand._replace(moon=hand.moon if rules.moon.chosen else None)
