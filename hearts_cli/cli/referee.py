"""The referee command: whole hands, trick by trick."""

from collections.abc import Iterator
from typing import Annotated, Any

from typer import Argument

from hearts_cli.cards import codes, shown
from hearts_cli.cli.options import GameName, Rulesets, Settings
from hearts_cli.cli.views import Flow, Line, Reply, Styled, bold
from hearts_cli.errors import NotFound
from hearts_cli.prose import counted
from hearts_cli.referee.faults import Fault
from hearts_cli.rules.deal import card_points
from hearts_cli.rules.record import with_settings
from hearts_cli.rules.rulesets import load_rules
from hearts_cli.scoring.game import Row
from hearts_cli.scoring.position import Round
from hearts_cli.scoring.refereeing import Report, referee_hands
from hearts_cli.scoring.wording import hand_news, pile_summaries
from hearts_cli.storage.files import open_session
from hearts_cli.storage.library import find_game


def _fault_data(faults: list[Fault]) -> list[dict[str, Any]]:
    return [{**fault._asdict(), "card": fault.card.code} for fault in faults]


def _data(report: Report) -> dict[str, Any]:
    players, sides, verdict = report.table.players, report.table.sides, report.verdict
    return {
        "hand": report.number,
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


def _view(report: Report) -> Iterator[Line]:
    players, played, verdict = report.table.players, report.played, report.verdict
    rules = verdict.scale.rules
    yield bold(f"Hand {report.number}")
    for index, trick in enumerate(played.tricks):
        result = "all cancel, and the cards wait"
        if trick.winner is not None:
            points = sum(card_points(rules, card, report.hand.charged) for card in trick.taken)
            kitty = f" and the kitty ({shown(played.unplayed)})" if index == played.kitty_trick else ""
            result = f"{players[trick.winner]} takes {counted(points, 'point') if points else 'it'}{kitty}"
        yield f"  {index + 1:<2} {players[trick.leader]} leads {shown(trick.cards)}: {result}"
    yield from (Styled(str(fault), "red") for fault in report.review.faults)
    yield from map(str, report.review.doubts)
    row = Row(Round(report.number, report.table, "", ""), report.hand, verdict.standing, verdict._replace(resets=()))
    yield Flow(["Scores:", *pile_summaries(row)])
    yield from hand_news(row)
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
    session = open_session(find_game(file or game))
    session = session._replace(rules=with_settings(load_rules(rules)[0] if rules else session.rules, settings or ()))
    reports = list(referee_hands(session))
    if not reports:
        raise NotFound(
            'No hand of this game has its plays. Record one with hearts add --leader NAME --plays "2C AC ..."'
        )
    hands: list[dict[str, Any]] = []
    for report in reports:
        if isinstance(report, Report):
            hands.append(_data(report))
        else:
            error = {"kind": report[1].kind, "message": f"Hand {report[0]}: {report[1]}"}
            hands.append({"hand": report[0], "scores": None, "plays": [], "faults": [], "error": error})
    errors = [hand["error"] for hand in hands if "error" in hand]
    faults = sum(len(hand["faults"]) for hand in hands)

    def view() -> Iterator[Line]:
        for report in reports:
            yield from [*_view(report), ""] if isinstance(report, Report) else ()
        found = counted(faults, "illegal card") if faults else "no illegal card"
        yield f"{counted(len(hands) - len(errors), 'hand')} replayed: {found}."

    data = {"hands": hands, **({"error": errors[0]} if errors else {})}
    return Reply(
        data, view(), not faults and not errors, [line for error in errors for line in error["message"].split("\n")]
    )
