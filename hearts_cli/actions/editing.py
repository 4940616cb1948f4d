"""Correcting or deleting a recorded hand. A `number` of None is the last one."""

from hearts_cli.actions.change import Changed, change_game
from hearts_cli.actions.hands import Tell, Told, overlaid
from hearts_cli.errors import Ambiguous, Choice, HeartsError, Impossible, UndecidedMoon, Usage
from hearts_cli.game.position import Position, Row, settled
from hearts_cli.game.replay import Game, no_such_hand, steps
from hearts_cli.game.session import Session
from hearts_cli.names import fold
from hearts_cli.prose import listed
from hearts_cli.scoring.entry import Took
from hearts_cli.scoring.hand import Hand
from hearts_cli.words.hands import pile_summaries


def _index(session: Session, number: int | None) -> int:
    number = session.last_hand if number is None else number
    if not session.played < number <= session.last_hand:
        raise no_such_hand(session, number)
    return number - session.played - 1


def _retold(at: Position, old: Hand, shooter: int | None, told: Told) -> Row:
    hand = overlaid(at, old, told)
    try:
        return settled(at, hand)
    except UndecidedMoon:
        # The old choice stands if the same shooter still needs one.
        if old.moon:
            row = settled(at, hand._replace(moon=old.moon))
            if row.verdict.shooter == shooter or not (told.took or told.plays):
                return row
        raise


def _left_out(at: Position, old: Hand, told: Told) -> Took:
    """The old entries of those whom the new ones do not mention."""
    roster, named = at.roster, {name for name, _ in told.took or ()}
    for side, team in enumerate(roster.sides):
        if team in named:
            named.update(roster.members(side))
        elif named.intersection(roster.members(side)):
            named.add(team)
    unnamed = {fold(name): name for name in (*roster.players, *roster.sides) if name not in (*named, *(told.out or ()))}
    return tuple((unnamed[fold(name)], entry) for name, entry in old.took if fold(name) in unnamed and entry != 0)


def _edited(at: Position, old: Hand, shooter: int | None, told: Told) -> Row:
    """Players left out keep their entries or took nothing, whichever makes a hand."""
    if not told.took or told.plays or not (kept := _left_out(at, old, told)):
        return _retold(at, old, shooter, told)
    spellings = [(*told.took, *kept), (*told.took, *((name, 0) for name, _ in kept))]
    found: list[Row | HeartsError] = []
    for took in (spellings[0], told.took):
        try:
            found.append(_retold(at, old, shooter, told._replace(took=took)))
        except HeartsError as error:
            found.append(error)
    keeping, fresh = found
    others = listed(name for name, _ in kept)
    possible = [each for each in found if isinstance(each, Row | Ambiguous)]
    if not possible and isinstance(keeping, Impossible):
        raise Impossible(f"With what {others} had kept: {keeping.problem}", remedy="Name everyone whose score changes.")
    alike = isinstance(keeping, Row) and isinstance(fresh, Row) and keeping.verdict.scores == fresh.verdict.scores
    if len(possible) > 1 and not alike:
        choices = [
            Choice(f"{way}: {', '.join(pile_summaries(each))}" if isinstance(each, Row) else way, took)
            for way, each, took in zip(("kept", "nothing"), found, spellings, strict=True)
        ]
        raise Ambiguous(f"You left out {others}. Is what they had kept, or did they take nothing?", choices)
    result = possible[0] if possible else fresh
    if isinstance(result, HeartsError):
        raise result
    return result


def edit_hand(name: str | None, number: int | None, tell: Tell) -> tuple[Changed, Row]:
    edited: list[Row] = []

    def alter(game: Game) -> Session:
        hands, index = game.session.hands, _index(game.session, number)
        at, line = [(at, line) for at, item, line, _ in steps(game.session) if isinstance(item, Hand)][index]
        out = line.round.out if isinstance(line, Row) else hands[index].out or at.round().out
        told = tell(at, Hand(charged=hands[index].charged, out=out))
        if told == Told():
            raise Usage("Say what to change, as in hearts edit 3 13 5 8 0, or hearts edit last --note TEXT.")
        edited.append(_edited(at, hands[index], line.verdict.shooter if isinstance(line, Row) else None, told))
        return game.session._replace(hands=(*hands[:index], edited[0].hand, *hands[index + 1 :]))

    return change_game(name, "editing a hand", alter, mending=True), edited[0]


def delete_hand(name: str | None, number: int | None) -> tuple[Changed, int]:
    def alter(game: Game) -> Session:
        session = game.session
        gone = session.played + 1 + _index(session, number)
        # The deal moves up with the later hands, but whoever sat one out still did.
        out = {row.round.number: row.round.out for row in game.rows}
        numbered = enumerate(session.hands, session.played + 1)
        return session._replace(
            hands=tuple(hand._replace(out=out.get(n, hand.out)) for n, hand in numbered if n != gone),
            changes=tuple(change._replace(after=change.after - (change.after >= gone)) for change in session.changes),
        )

    changed = change_game(name, "deleting a hand", alter, mending=True)
    return changed, number or changed.before.session.last_hand
