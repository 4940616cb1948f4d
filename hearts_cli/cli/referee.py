"""The referee command: whole hands, trick by trick."""

from collections.abc import Iterator
from typing import Annotated, Any

from typer import Argument

from hearts_cli.cards import codes, shown
from hearts_cli.cli.options import GameName, Rulesets, Settings
from hearts_cli.cli.views import Flow, Line, Reply, Styled, bold
from hearts_cli.errors import NotFound
from hearts_cli.game.amending import amended
from hearts_cli.game.changes import Amend
from hearts_cli.prose import counted
from hearts_cli.queries.refereeing import Refereed, referee_hands
from hearts_cli.referee.faults import Fault
from hearts_cli.rules.deal import card_points
from hearts_cli.rules.record import with_settings
from hearts_cli.rules.rulesets import load_rules
from hearts_cli.storage.files import parse_game
from hearts_cli.storage.library import find_game
from hearts_cli.words.hands import hand_news, pile_summaries


def _fault_data(faults: list[Fault]) -> list[dict[str, Any]]:
    return [{**fault._asdict(), "card": fault.card.code} for fault in faults]


def _data(report: Refereed) -> dict[str, Any]:
    players, sides, verdict = report.row.round.dealt_in, report.row.round.roster.sides, report.row.verdict
    return {
        "hand": report.row.round.number,
        "scores": dict(zip(sides, verdict.scores, strict=True)),
        "moon": None if verdict.shooter is None else sides[verdict.shooter],
        "undecided": report.undecided,
        "plays": [
            {
                "trick": play.trick,
                "player": players[play.seat],
                "card": play.card.code,
                "legal": codes(dict.fromkeys(play.legal)),
            }
            for play in report.review.plays
        ],
        "faults": _fault_data(report.review.faults),
        "doubts": _fault_data(report.review.doubts),
    }


def _view(report: Refereed) -> Iterator[Line]:
    players, played, verdict = report.row.round.dealt_in, report.played, report.row.verdict
    rules = verdict.scale.rules
    yield bold(f"Hand {report.row.round.number}")
    for index, trick in enumerate(played.tricks):
        result = "all cancel, and the cards wait"
        if trick.winner is not None:
            points = sum(card_points(rules, card, report.row.hand.charged) for card in trick.taken)
            kitty = f" and the kitty ({shown(played.unplayed)})" if index == played.kitty_trick else ""
            result = f"{players[trick.winner]} takes {counted(points, 'point') if points else 'it'}{kitty}"
        yield f"  {index + 1:<2} {players[trick.leader]} leads {shown(trick.cards)}: {result}"
    yield from (Styled(str(fault), "red") for fault in report.review.faults)
    yield from map(str, report.review.doubts)
    yield Flow(["Scores:", *pile_summaries(report.row)])
    yield from hand_news(report.row)
    if report.undecided:
        yield "The shooter's choice is not recorded, so the moon is shown as added."


def referee(
    file: Annotated[str | None, Argument(metavar="FILE", help="A session file; by default the current game.")] = None,
    game: GameName = None,
    rules: Rulesets = None,
    settings: Settings = None,
) -> Reply:
    """Replay every hand that has its plays, and name each illegal card.

    $ hearts referee
    $ hearts referee --set first_trick=no_penalty
    """
    session = parse_game(find_game(file or game)).session
    if rules:
        changes = tuple(each for each in session.changes if not isinstance(each, Amend))
        session = session._replace(rules=load_rules(rules)[0], changes=changes)
    if settings:
        session = amended(session, lambda rules: with_settings(rules, settings))
    reports = list(referee_hands(session))
    if not reports:
        raise NotFound(
            'No hand of this game has its plays. Record one with hearts add --leader NAME --plays "2C AC ..."'
        )
    hands: list[dict[str, Any]] = []
    for report in reports:
        if isinstance(report, Refereed):
            hands.append(_data(report))
        else:
            error = {"kind": report.error.kind, "message": str(report)}
            hands.append({"hand": report.hand, "scores": None, "plays": [], "faults": [], "error": error})
    errors = [hand["error"] for hand in hands if "error" in hand]
    faults = sum(len(hand["faults"]) for hand in hands)

    def view() -> Iterator[Line]:
        for report in reports:
            yield from [*_view(report), ""] if isinstance(report, Refereed) else ()
        found = counted(faults, "illegal card") if faults else "no illegal card"
        yield f"{counted(len(hands) - len(errors), 'hand')} replayed: {found}."

    data = {"hands": hands, **({"error": errors[0]} if errors else {})}
    return Reply(
        data, view(), not faults and not errors, [line for error in errors for line in error["message"].split("\n")]
    )
