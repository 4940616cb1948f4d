"""Recording, checking and correcting hands."""

from collections.abc import Sequence
from typing import NamedTuple

from hearts_cli.actions.change import Changed, change_game, require_unfinished
from hearts_cli.cards import Card, parse_cards
from hearts_cli.errors import Ambiguous, Impossible, Unreadable, Usage, quoted
from hearts_cli.names import find_name
from hearts_cli.rules.deal import valid_charges
from hearts_cli.rules.passing import cycle, read_pass
from hearts_cli.rules.record import Rules
from hearts_cli.scoring.entry import as_number, read_entry
from hearts_cli.scoring.game import Game, Row, no_such_hand, steps
from hearts_cli.scoring.judge import judge, settle
from hearts_cli.scoring.position import Position
from hearts_cli.scoring.session import Hand, Session
from hearts_cli.storage.document import moon_way, valid_text


class Typed(NamedTuple):
    """A hand as it was typed. None means not given; an empty text clears what an edited hand had."""

    words: Sequence[str] = ()
    moon: str | None = None
    charged: str | None = None
    passed: str | None = None
    note: str | None = None
    revoke: str | None = None
    force: bool = False
    plays: str | None = None
    leader: str | None = None
    kitty: str | None = None


def charges(text: str) -> tuple[Card, ...]:
    return () if text.strip().lower() in ("none", "nothing") else parse_cards(text)


def _passed(text: str, rules: Rules, at: Position) -> str:
    size = len(at.table.players)
    passed = read_pass(text, rules, size)
    if passed == "hold" and set(cycle(rules, size)) == {"call"}:
        raise Impossible("A hold cannot be called (our own ruling†). Give the split that was passed, or mix.")
    return passed


def _overlaid(rules: Rules, at: Position, hand: Hand, typed: Typed) -> Hand:
    """The hand with what was typed laid over it. New entries or plays replace every old account of the score."""
    players = at.table.players
    if typed.words or typed.plays:
        leader = hand.leader if typed.plays else None
        hand = Hand(charged=hand.charged, passed=hand.passed, note=hand.note, leader=leader)
    if typed.words:
        hand = hand._replace(took=read_entry(typed.words, at.table))
    if typed.plays:
        hand = hand._replace(plays=parse_cards(valid_text(typed.plays)))
        if not hand.leader and rules.lead == "dealer_left":
            hand = hand._replace(leader=players[(at.dealer + 1) % len(players)])
    elif typed.plays is not None:
        hand = hand._replace(plays=(), leader=None, kitty=())
    return hand._replace(
        moon=moon_way(typed.moon) if typed.moon else None,
        charged=hand.charged if typed.charged is None else charges(typed.charged),
        passed=hand.passed if typed.passed is None else _passed(typed.passed, rules, at) if typed.passed else None,
        note=hand.note if typed.note is None else valid_text(typed.note),
        revoke=hand.revoke if typed.revoke is None else find_name(typed.revoke, players) if typed.revoke else None,
        forced=hand.forced or typed.force,
        leader=find_name(typed.leader, players) if typed.leader else hand.leader,
        kitty=hand.kitty if typed.kitty is None else parse_cards(typed.kitty),
        flaws=(),
        unread=None,
    )


def _judged(rules: Rules, at: Position, hand: Hand) -> Row:
    hand, dealt = settle(rules, at.table, at.standing, hand), at.round(rules)
    verdict = judge(rules, at.table, at.standing, hand)
    return Row(dealt._replace(passed=hand.passed or dealt.passed), hand, at.standing, verdict)


def _edited(rules: Rules, at: Position, old: Hand, shooter: int | None, typed: Typed) -> Row:
    hand = _overlaid(rules, at, old, typed)
    try:
        return _judged(rules, at, hand)
    except Ambiguous as error:
        # The old choice stands if the same shooter still needs one.
        if old.moon and not error.choices[0].words:
            row = _judged(rules, at, hand._replace(moon=old.moon))
            if row.verdict.shooter == shooter or not (typed.words or typed.plays):
                return row
        raise


def check_hand(game: Game, typed: Typed) -> Row:
    """The next hand, judged but not recorded."""
    return _judged(
        game.rules, game.position, _overlaid(game.rules, game.position, Hand(charged=game.session.charged), typed)
    )


def add_hand(name: str | None, typed: Typed) -> Changed:
    def alter(game: Game) -> Session:
        require_unfinished(game)
        return game.session._replace(hands=(*game.session.hands, check_hand(game, typed).hand), charged=())

    return change_game(name, "adding a hand", alter)


def hand_number(text: str, session: Session) -> int:
    """A recorded hand's number, from a number or `last`."""
    number = session.last_hand if text.strip().lower() == "last" else as_number(text)
    if number is None:
        raise Unreadable(f"{quoted(text)} is not a hand. Give its number, or last.")
    if not session.played < number <= session.last_hand:
        raise no_such_hand(session, number)
    return number


def edit_hand(name: str | None, which: str, typed: Typed) -> tuple[Changed, Row]:
    if typed._replace(words=tuple(typed.words)) == Typed():
        raise Usage("Say what to change, as in hearts edit 3 13 5 8 0, or hearts edit last --note TEXT.")
    edited: list[Row] = []

    def alter(game: Game) -> Session:
        session = game.session
        number = hand_number(which, session)
        index = number - session.played - 1
        at, line = [(at, line) for at, item, line, _ in steps(session) if isinstance(item, Hand)][index]
        shooter = line.verdict.shooter if isinstance(line, Row) else None
        edited.append(_edited(game.rules, at, session.hands[index], shooter, typed))
        return session._replace(hands=(*session.hands[:index], edited[0].hand, *session.hands[index + 1 :]))

    return change_game(name, "editing a hand", alter, mending=True), edited[0]


def delete_hand(name: str | None, which: str) -> tuple[Changed, int]:
    def alter(game: Game) -> Session:
        session = game.session
        number = hand_number(which, session)
        index = number - session.played - 1
        changes = tuple(change._replace(after=change.after - (change.after >= number)) for change in session.changes)
        return session._replace(hands=session.hands[:index] + session.hands[index + 1 :], changes=changes)

    changed = change_game(name, "deleting a hand", alter, mending=True)
    return changed, hand_number(which, changed.before.session)


def charge_cards(name: str | None, text: str) -> Changed:
    """Adds to the charges of the hand being played; `none` clears them."""

    def alter(game: Game) -> Session:
        require_unfinished(game)
        cards = charges(text)
        charged = valid_charges(game.rules, len(game.table.players), (*game.session.charged, *cards) if cards else ())
        return game.session._replace(charged=charged)

    return change_game(name, "the charge", alter)
