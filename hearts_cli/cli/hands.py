"""Commands that take a hand: add, check, edit, charge."""

from collections.abc import Callable, Sequence
from typing import Annotated, NamedTuple, TypeVar

from typer import Argument, Option

from hearts_cli.actions.change import Changed
from hearts_cli.actions.hands import Repeated, Told, add_hand, charge_cards, check_hand
from hearts_cli.actions.setting import setting
from hearts_cli.cards import parse_cards, parse_charges, shown
from hearts_cli.cli import terminal
from hearts_cli.cli.changes import changed_reply, downstream
from hearts_cli.cli.options import Charged, GameName, Out, Players, Rulesets, Settings
from hearts_cli.cli.views import Flow, Line, Reply
from hearts_cli.errors import Ambiguous, HeartsError, Impossible, Usage
from hearts_cli.game.position import Position, Row
from hearts_cli.language.hands import read_hand
from hearts_cli.names import find_name, find_names
from hearts_cli.numbers import hand_named
from hearts_cli.reports.status import row_data
from hearts_cli.scoring.entry import EXAMPLE, Took
from hearts_cli.scoring.hand import Hand
from hearts_cli.scoring.verdict import outlook
from hearts_cli.storage.document import moon_way
from hearts_cli.storage.keys import valid_text
from hearts_cli.words.hands import hand_news, pile_summaries

T = TypeVar("T")
Entry = Annotated[
    list[str] | None,
    Argument(metavar="ENTRY", help="The hand in plain words, or as points or cards: in seat order, or NAME=..."),
]
Moon = Annotated[str | None, Option("--moon", metavar="WAY", help="The shooter's choice: add or subtract.")]
Passed = Annotated[
    str | None, Option("--pass", metavar="PASS", help='What was really passed or called: left, "2 left, 1 right".')
]
Note = Annotated[str | None, Option("--note", metavar="TEXT", help="A remark to keep with the hand.")]
Revoke = Annotated[
    str | None, Option("--revoke", metavar="PLAYER", help="Who revoked, and so takes every penalty point.")
]
Force = Annotated[bool, Option("--force", help="Take the numbers as final scores, possible or not.")]
Plays = Annotated[str | None, Option("--plays", metavar="CARDS", help="Every card, in the order played.")]
Leader = Annotated[str | None, Option("--leader", metavar="PLAYER", help="Who led the first of the --plays.")]
Kitty = Annotated[str | None, Option("--kitty", metavar="CARDS", help="With --plays: the kitty as it was dealt.")]


class _Arguments(NamedTuple):
    """A hand as the command line gives it. None is not given; an empty text clears what an edited hand had."""

    words: Sequence[str]
    moon: str | None
    charged: str | None
    passed: str | None
    note: str | None
    revoke: str | None
    force: bool
    plays: str | None
    leader: str | None
    kitty: str | None
    out: Sequence[str] | None
    picked: Took = ()  # the entries chosen, where the words had several readings

    def told(self, at: Position, known: Hand) -> Told:
        players = at.roster.players
        asking = tuple(name for text in self.out or () if text for name in find_names(text, players))
        told = Told(
            moon=moon_way(self.moon) if self.moon else None,
            charged=None if self.charged is None else parse_charges(self.charged),
            passed=self.passed,
            note=self.note,
            revoke=self.revoke and find_name(self.revoke, players),
            force=self.force,
            plays=None if self.plays is None else parse_cards(valid_text(self.plays)),
            leader=find_name(self.leader, players) if self.leader else None,
            kitty=None if self.kitty is None else parse_cards(self.kitty),
            out=asking if self.out else None,
        )
        if not self.words:
            return told
        known = Hand(
            took=self.picked,
            moon=told.moon,
            charged=known.charged if told.charged is None else told.charged,
            revoke=told.revoke or None,
            forced=self.force,
            out=at.sitters(asking) if self.out else known.out,
        )
        said = read_hand(self.words, at, known)
        return told._replace(
            took=said.took,
            moon=said.moon,
            charged=said.charged,
            revoke=said.revoke or told.revoke,
            out=told.out if said.out == known.out else said.out,
        )


def _settling(typed: _Arguments, attempt: Callable[[_Arguments], T]) -> T:
    """At a terminal an ambiguous hand becomes a one-key question. No lock is held while it is asked."""
    while True:
        try:
            return attempt(typed)
        except Ambiguous as error:
            if not error.choices or not terminal.can_ask():
                raise
            from hearts_cli.cli.keypress import choose

            labels = [choice.label for choice in error.choices]
            picked = choose(error.question, labels if labels[1:] else [f"yes: {labels[0]}", "no, drop it"])
            if picked is None or picked == len(labels):
                raise HeartsError("Dropped. Nothing was recorded.") from None
            choice = error.choices[picked]
            typed = typed._replace(picked=choice.took or typed.picked, moon=str(choice.moon or "") or typed.moon)


def _recorded(game: str | None, typed: _Arguments) -> Changed:
    try:
        return add_hand(game, typed.told, query_repeat=terminal.can_ask())
    except Repeated as error:
        from hearts_cli.cli.keypress import choose

        if choose(error.message, ["yes, it happened again: record it", "no, drop it"]) != 0:
            raise HeartsError("Dropped. Nothing was recorded.") from None
        return add_hand(game, typed.told)


def _given(typed: _Arguments) -> _Arguments:
    if not (typed.words or typed.plays or typed.revoke):
        raise Usage("Say what everyone took.", EXAMPLE)
    return typed


def _echo(heading: str, row: Row) -> list[Line]:
    return [Flow([heading, *pile_summaries(row)], "bold"), *hand_news(row)]


def add(
    entry: Entry = None,
    moon: Moon = None,
    charged: Charged = None,
    passed: Passed = None,
    note: Note = None,
    revoke: Revoke = None,
    force: Force = False,
    plays: Plays = None,
    leader: Leader = None,
    kitty: Kitty = None,
    out: Out = None,
    game: GameName = None,
) -> Reply:
    """Record a hand, in plain words, as points or as captured cards.

    $ hearts add Ann got the queen and 3, Bob 4, rest to Dan
    $ hearts add 13 5 8 0
    $ hearts add ann=QS+3hearts bob=4 dan=rest
    $ hearts add cat=moon
    """
    typed = _given(_Arguments(entry or (), moon, charged, passed, note, revoke, force, plays, leader, kitty, out))
    try:
        changed = _settling(typed, lambda typed: _recorded(game, typed))
    except Impossible as error:
        recount = (
            ""
            if plays or any("+" in word or word.isalpha() for word in " ".join(typed.words).split())
            else " Recount, or enter the cards, as in NAME=QS+3hearts."
        )
        raise Impossible(error.message, f"Nothing was recorded.{recount}") from None
    row = changed.after.rows[-1]
    return changed_reply(changed, _echo(f"Hand {row.round.number}", row), row_data(row))


def check(
    entry: Entry = None,
    moon: Moon = None,
    charged: Charged = None,
    passed: Passed = None,
    note: Note = None,
    revoke: Revoke = None,
    force: Force = False,
    plays: Plays = None,
    leader: Leader = None,
    kitty: Kitty = None,
    out: Out = None,
    game: GameName = None,
    rules: Rulesets = None,
    settings: Settings = None,
    players: Players = None,
) -> Reply:
    """Say whether a hand is possible and how it would score, recording nothing.

    $ hearts check 15 4 0 rest
    $ hearts check --rules omnibus 7 4 3 2
    """
    typed = _given(_Arguments(entry or (), moon, charged, passed, note, revoke, force, plays, leader, kitty, out))
    table, in_play = setting(game, rules, settings or (), players)
    row = _settling(typed, lambda typed: check_hand(table, typed.told))
    view, end = _echo("As given:" if force else "Possible:", row), row.verdict.ending
    if in_play:
        view.append(
            "The game is over, so this could not be added."
            if table.over
            else f"It would leave {outlook(table.roster, row.verdict)}."
        )
    winners = table.roster.members(*end.winners) if end else ()
    return Reply({**row_data(row), "over": bool(end), "winners": winners}, view)


def edit(
    number: Annotated[str, Argument(metavar="N", help="The hand's number, or last.")],
    entry: Entry = None,
    moon: Moon = None,
    charged: Charged = None,
    passed: Passed = None,
    note: Note = None,
    revoke: Revoke = None,
    force: Force = False,
    plays: Plays = None,
    leader: Leader = None,
    kitty: Kitty = None,
    out: Out = None,
    game: GameName = None,
) -> Reply:
    """Correct a hand. What you do not give is kept.

    New entries replace the hand's plays, revoke or forced scores. An empty value, as in --note "", clears one.

    $ hearts edit 1 13 4 9 0
    $ hearts edit last --note "Bob forgot the queen"
    """
    from hearts_cli.actions.editing import edit_hand

    typed = _Arguments(entry or (), moon, charged, passed, note, revoke, force, plays, leader, kitty, out)
    changed, row = _settling(typed, lambda typed: edit_hand(game, hand_named(number), typed.told))
    old = changed.before.session.hands[row.round.number - changed.before.session.played - 1]
    dropped = [f"Dropped, as it could not be read: {flaw}" for flaw in old.flaws]
    news = [*_echo(f"Hand {row.round.number} is now", row), *dropped, *downstream(changed.before, changed.after)]
    return changed_reply(changed, news, row_data(row))


def charge(
    cards: Annotated[list[str], Argument(metavar="CARD", help="The cards laid face up, or none to clear them.")],
    game: GameName = None,
) -> Reply:
    """Note Turbo charges for the hand being played.

    $ hearts charge QS AH
    """
    changed = charge_cards(game, parse_charges(" ".join(cards)))
    charged = changed.after.session.charged
    said = f"Charged for hand {changed.after.hand_count + 1}: {shown(charged)}." if charged else "Nothing charged."
    return changed_reply(changed, [said], sheet=False)
