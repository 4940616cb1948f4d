"""A session file from another laptop."""

from pathlib import Path

from hearts_cli.game.replay import replay
from hearts_cli.scoring.hand import Hand
from hearts_cli.sheets.judging import Fault, Found
from hearts_cli.storage.files import Damaged, examine


def session_game(data: bytes, path: Path) -> Found:
    """A sound file keeps its text. In any other, the hands that are only numbers are taken as written."""
    game, problems = examine(data)
    if game is None:
        raise Damaged(path, problems)
    if not problems:
        return Found(game, exact=True, data=data)
    session = game.session
    hands = list(session.hands)
    for problem in problems:
        if problem.hand is not None:
            hand = hands[index := problem.hand - session.played - 1]
            if not hand.flaws and not hand.plays:
                hands[index] = Hand(hand.took, passed=hand.passed, note=hand.note, forced=True)
    game = replay(session._replace(hands=tuple(hands)))
    unmended = {problem.hand for problem in game.problems}
    faults = (
        Fault(each.hand, None, each.error.kind, " ".join(each.error.message.split("\n")), each.hand not in unmended)
        for each in problems
    )
    return Found(game, tuple(faults), exact=True)
