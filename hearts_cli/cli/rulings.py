"""Commands that rule on one moment of play: legal, trick."""

from typing import Annotated

from typer import Argument, Option

from hearts_cli.actions.setting import setting
from hearts_cli.cards import Card, codes, parse_card, parse_cards, parse_charges, parse_suits, shown
from hearts_cli.cli.options import Charged, GameName, Players, Rulesets, Settings
from hearts_cli.cli.views import Line, Reply, bold, dim
from hearts_cli.errors import Impossible
from hearts_cli.game.replay import Game
from hearts_cli.names import find_name
from hearts_cli.prose import listed
from hearts_cli.queries.play import may_play, who_takes
from hearts_cli.referee.legal import Turn, reason
from hearts_cli.rules.deal import valid_charges
from hearts_cli.words.play import assumptions, trick_sentences


def _charged(game: Game, text: str | None) -> tuple[Card, ...]:
    return valid_charges(game.rules, game.position.size, game.session.charged if text is None else parse_charges(text))


def legal(
    holding: Annotated[str, Option("--holding", metavar="CARDS", help="The cards in your hand.")],
    card: Annotated[str | None, Argument(metavar="CARD", help="The card you would like to play.")] = None,
    so_far: Annotated[str, Option("--trick", metavar="CARDS", help="The cards on the trick so far, in order.")] = "",
    first: Annotated[bool, Option("--first", help="This is the first trick.")] = False,
    broken: Annotated[bool, Option("--broken", help="Hearts have been broken.")] = False,
    charged: Charged = None,
    led: Annotated[str, Option("--led", metavar="SUITS", help="The suits led in earlier tricks.")] = "",
    game: GameName = None,
    rules: Rulesets = None,
    settings: Settings = None,
    players: Players = None,
) -> Reply:
    """Say which cards may be played, and why not the others.

    $ hearts legal --holding "5H KH 9C"
    $ hearts legal QS --holding "QS 4D 2H" --trick 2C --first
    """
    table = setting(game, rules, settings or (), players).game
    size, wanted = table.position.size, None if card is None else parse_card(card)
    told = Turn(parse_cards(holding), parse_cards(so_far), first, broken, _charged(table, charged), parse_suits(led))
    turn, ruling = may_play(table.rules, size, told)
    if wanted and wanted not in turn.holding:
        raise Impossible(f"The {wanted} is not among the cards you hold. Add it to --holding.")
    allowed = list(dict.fromkeys(ruling.legal))
    reasons = {each: reason(table.rules, turn, ruling, each) for each in ruling.barred}
    view: list[Line] = [f"You may play {shown(allowed)}."]
    if wanted:
        view.insert(
            0,
            bold(f"Not the {wanted}: {reasons[wanted]}." if wanted in reasons else f"Yes, the {wanted} may be played."),
        )
    else:
        view += [
            f"Not the {listed((each for each in reasons if reasons[each] == why), 'or')}: {why}."
            for why in dict.fromkeys(reasons.values())
        ]
    if assumed := assumptions(table.rules, size, turn):
        view.append(dim(f"Assumed: {'; '.join(assumed)}."))
    data = {"legal": codes(allowed), "barred": {each.code: why for each, why in reasons.items()}, "assumed": assumed}
    return Reply(data, view, ok=wanted not in reasons)


def trick(
    cards: Annotated[list[str], Argument(metavar="CARD", help="The cards, in the order played.")],
    leader: Annotated[
        str | None, Option("--leader", metavar="PLAYER", help="Who led; by default the first seat.")
    ] = None,
    last: Annotated[bool, Option("--last", help="This is the last trick of the hand.")] = False,
    charged: Charged = None,
    waiting: Annotated[str, Option("--waiting", metavar="CARDS", help="Cards waiting from cancelled tricks.")] = "",
    game: GameName = None,
    rules: Rulesets = None,
    settings: Settings = None,
    players: Players = None,
) -> Reply:
    """Say who takes a trick, why, and what it is worth.

    $ hearts trick 5D KD QS 2D --leader Bob
    """
    table = setting(game, rules, settings or (), players).game
    names = table.round().dealt_in
    seat = names.index(find_name(leader, names)) if leader else 0
    played = parse_cards(" ".join(cards))
    ruling = who_takes(
        table.rules, names, seat, played, last=last, charged=_charged(table, charged), waiting=parse_cards(waiting)
    )
    lines = trick_sentences(table.rules, ruling)
    view: list[Line] = [*lines, *([] if leader else [dim(f"Assumed: {names[0]} led (--leader).")])]
    return Reply(
        {
            "complete": not ruling.to_come,
            "winner": ruling.winner,
            "points": ruling.points,
            "reason": " ".join(lines),
        },
        view,
    )
