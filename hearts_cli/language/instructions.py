"""An instruction in the table's words, to the commands that it stands for."""

import re
import shlex
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from hearts_cli.cards import JACK, QUEEN, Card, codes
from hearts_cli.errors import Unreadable, Usage
from hearts_cli.folders import bundled, home, toml_names
from hearts_cli.game.position import Row
from hearts_cli.game.replay import Game
from hearts_cli.language.house_rules import passes, settings
from hearts_cli.language.orders import COUNTED, Order, orders
from hearts_cli.language.phrases import Term, as_typed, phrasebook, terms_of
from hearts_cli.language.spelling import data, english, plain
from hearts_cli.language.tokens import Kind, Token, tokens_of, typed
from hearts_cli.names import fold, name_list

_MOST_TOKENS = 60
_SEATING = ("join", "arrived", "replace", "rename", "rematch", "dealin", "seats", "swap", "add", "for")
_NEW_GAME = re.compile(
    r"(?:let'?s )?(?:(?:start|begin|play) )?(?:a )?(?:new |another )?game(?: with | for |\s*[:,] ?)(.+?)[.!]?", re.I
)
Command = Sequence[str]


class Instruction(NamedTuple):
    """If the words may as well tell a new hand, `or_hand` is that hand. 'Never mind' has no commands."""

    commands: Sequence[Command]
    or_hand: str = ""

    def __str__(self) -> str:
        return "; ".join(shlex.join(["hearts", *command]) for command in self.commands)


def read_instruction(line: str, game: Game | None, *, answer: bool = False) -> Instruction | None:
    for terms in _wordings(line, game) if game else ():
        timing = [term for term in terms if term.role in ("fromnow", "wholegame", "fromhand")]
        # "Let's say" only supposes, unless the line says from when.
        terms = [term for term in terms if not (timing and "suppose" in term.roles)]
        if game and len(timing) < 2 and (found := orders(terms)):
            if found[0].meaning == "moved" and (answer or not game.rows):
                return None  # It is about the hand being told.
            commands = _commands(found, timing, game)
            return Instruction(commands) if commands or found[0].meaning == "nevermind" else None
    match = _NEW_GAME.fullmatch(line.replace("’", "'"))
    names = name_list([match[1]]) if match else ()
    return Instruction([["new", *map(_as_name, names)]]) if len(names) > 2 and all(map(_may_be_a_name, names)) else None


def _as_name(text: str) -> str:
    return text.title() if text.islower() else text


def _may_be_a_name(text: str) -> bool:
    words = plain(text).removeprefix("old ").split()
    common = {*english("everyday"), *english("hedges"), *english("pronouns")} - {"jack", "will", "may", "king", "hope"}
    return text[:1].isalpha() and common.isdisjoint(words)


def _wordings(line: str, game: Game) -> Iterator[list[Term]]:
    """The line's terms; then the same with each word or two taken for the name of someone new."""
    book, players = phrasebook("instructions"), game.roster.players
    gone = [leaver.name for leaver in game.position.gone]
    tokens = tokens_of(line, [*players, *gone], book.words)
    if len(tokens) > _MOST_TOKENS:
        return
    phrases = dict(book.phrases)
    for name in (*toml_names(bundled("rulesets")), *toml_names(home("rulesets")), "nasty"):
        key = " ".join(name.casefold().split("-"))
        phrases[key] = (*phrases.get(key, ()), "ruleset", name)

    def read(part: Sequence[Token]) -> list[Term]:
        return [_with_roles(term, tokens, gone, game) for term in terms_of(part, phrases)]

    yield (terms := read(tokens))
    if not any(role in _SEATING for term in terms for role in term.roles):
        return
    for length in (1, 2):
        for at in range(len(tokens) - length + 1):
            span = tokens[at : at + length]
            text = typed(span)
            taken = any(token.name and (length > 1 or fold(token.text) in fold(token.name)) for token in span)
            known = text.islower() and any(token.word in phrases for token in span) and text not in ("jack", "will")
            if _may_be_a_name(text) and not taken and not known and all(token.text[:1].isalpha() for token in span):
                new = Term(("new",), [Token(Kind.NAME, text, name=_as_name(text))])
                yield [*read(tokens[:at]), new, *read(tokens[at + length :])]


def _with_roles(term: Term, line: Sequence[Token], gone: Sequence[str], game: Game) -> Term:
    """A form may ask for a term by its own word too: QS, 2, cancel."""
    token = term.tokens[0]
    if term.name in gone:
        return term.as_a("new", "gone")
    if term.role == "card" and not token.card:
        # "The king and ace of spades" share a suit, and the jack that tables single out is the J♦.
        later = next((each.suit for each in line[line.index(token) :] if each.card), None)
        suit = {QUEEN.rank: QUEEN.suit, JACK.rank: JACK.suit}.get(term.number, later)
        card = Card(suit, term.number) if suit else None
        term = Term(("card",) if card else ("strange",), [token._replace(card=card, word=card.code if card else "")])
    if term.role == "number":
        return term.as_a("number", "negative" if term.number < 0 else "positive", token.word)
    if re.fullmatch(r"\d+\.\d\d?", token.word):
        return term.as_a("decimal")
    if way := next((role for role in term.roles if role in data("instructions")["ways"]), None):
        return term.as_a("way", way, *term.roles)
    word = term.tokens[0].word
    return term if term.tokens[1:] or word in (*COUNTED, "skip") else term.as_a(term.role, word, *term.roles[1:])


def _commands(found: Sequence[Order], timing: Sequence[Term], game: Game) -> list[Command]:
    """All the house rules of a line are one change, and so is a rematch with all that is to differ in it."""
    table = [order for order in found if order.meaning in data("instructions")["table"]]
    rules = settings([order for order in found if order not in table], game)
    if any(order.having("rematch") for order in found):
        return [_rematch(table, rules, game)]
    commands = [_command(order, game) for order in table if order.meaning not in ("nothing", "nevermind")]
    if rules:
        starts = {"fromnow": "next", "wholegame": str(game.session.played + 1)}
        start = [word for term in timing for word in ("--from", starts.get(term.role, str(term.number)))]
        commands.insert(0, ["rules", "set", *rules, *(start if game.hand_count else ())])
    return commands


def _parts(order: Order) -> tuple[list[str], str, list[int]]:
    names = [term.name for term in order.having("name")]
    return names, "".join(term.name for term in order.having("new")), [term.number for term in order.having("number")]


def _command(order: Order, game: Game) -> Command:
    names, new, numbers = _parts(order)
    hand = next((str(term.number) for term in order.having("hand")), "last")
    match order.meaning:
        case "join":
            score = [*map(str, numbers), *(term.role for term in order.having("average", "highest"))]
            return [
                "join",
                new,
                *(["--after", _beside(order, game)] if names else ()),
                *(["--score", *score] if score else ()),
            ]
        case "replace":
            return ["join", new, "--for", names[0]]
        case "leave" | "rename":
            return [order.meaning, names[0], *([new] if new else ())]
        case "delete":
            return ["delete", hand]
        case "swap" | "move" if order.having("seats") or not game.rows:
            raise Unreadable(
                "Seats stay as they are for a whole game.", remedy=f"Say: rematch, but swap {' and '.join(names)}"
            )
        case "swap" | "move" | "moved":
            row = game.rows[-1] if hand == "last" else game.row(int(hand))
            return [
                "edit",
                str(row.round.number),
                *(_swapped(row, *names) if order.meaning == "swap" else _moved(row, order)),
            ]
        case "penalty" | "credit":
            return ["adjust", names[0], str(-abs(numbers[0]) if order.meaning == "credit" else numbers[0])]
        case "dealer":
            return ["next", "--dealer", names[0]]
        case "pass":
            return ["next", *(["--dealer", *names] if names else ()), "--pass", *(passes(order) or ["hold"])]
        case "charge":
            return ["charge", *(term.tokens[0].word for term in order.having("card"))]
        case "uncharge":
            return ["charge", "none"]
    return order.meaning.split()


def _beside(order: Order, game: Game) -> str:
    """The player whose left the newcomer sits on."""
    players, names = game.roster.players, _parts(order)[0]
    seats = [players.index(name) for name in names]
    if len(seats) == 1:
        return players[seats[0] - bool(order.having("before"))]
    for one, other in (seats, seats[::-1]):
        if (one + 1) % len(players) == other:
            return players[one]
    raise Unreadable(f"{' and '.join(names)} do not sit side by side. Say whom the newcomer sits after.")


def _swapped(row: Row, one: str, other: str) -> list[str]:
    roster, hand = row.round.roster, row.hand
    if not {one, other} <= set(row.round.dealt_in) or roster.side_of(one) == roster.side_of(other):
        raise Unreadable(f"{one} and {other} did not each have a score of their own in hand {row.round.number}.")
    if not hand.took or hand.revoke:
        raise Unreadable(f"Hand {row.round.number} is not kept as piles. Tell it again, with hearts edit.")
    teams = [roster.sides[roster.side_of(name)] for name in (one, other)]
    swap = {one: other, other: one, teams[0]: teams[1], teams[1]: teams[0]}
    took = {swap.get(owner, owner): entry for owner, entry in hand.took}
    took |= {swap[owner]: took.get(swap[owner], 0) for owner in took if owner in swap}
    flags = [*(["--moon", hand.moon] if hand.moon else ()), *(["--force"] if hand.forced else ())]
    return [*(f"{owner}={entry}" for owner, entry in took.items()), *flags]


def _moved(row: Row, order: Order) -> list[str]:
    """'Bob had the queen, not Ann': the card changes piles, and the engine judges the hand afresh."""
    roster, tally, card = row.round.roster, row.verdict.tally, order.having("card")[0].tokens[0].card
    names = [term for term in order.terms if term.name or "not" in term.roles]
    holders = [
        side for side, pile in zip(roster.sides, tally.piles if tally else (), strict=False) if card in pile.cards
    ]
    denied = [after.name for term, after in pairwise(names) if not term.name]
    loser = denied[0] if denied else holders[0] if len(holders) == 1 else ""
    taker = next((term.name for term in names if term.name not in ("", loser)), "")
    worth = row.verdict.scale.worth
    if (
        not (tally and card and worth.get(card) and {loser, taker} <= set(row.round.dealt_in))
        or row.round.rules.doubler
    ):
        raise Unreadable(f"Tell the whole hand again, as in: hand {row.round.number} should be ...")
    gave, got = (tally.piles[roster.side_of(name)] for name in (loser, taker))
    if card not in gave.cards and (gave.known or holders):
        raise Unreadable(f"{loser} did not have the {card} in hand {row.round.number}. Tell the whole hand again.")
    kept = [each for at, each in enumerate(gave.cards) if each != card or card in gave.cards[:at]]
    entries = []
    for name, pile, cards, by in ((loser, gave, kept, -worth[card]), (taker, got, [*got.cards, card], worth[card])):
        hearts = pile.points + by - sum(worth[each] for each in cards)
        parts = [*codes(cards), *[str(hearts)] * bool(hearts or not cards)] if pile.known else [str(pile.points + by)]
        entries.append(f"{name}={'+'.join(parts)}")
    return entries


def _rematch(table: Sequence[Order], rules: Sequence[str], game: Game) -> Command:
    seats, flags = list(game.roster.players), []
    for order in table:
        names, new, _ = _parts(order)
        if not set(names) <= set(seats):
            raise Unreadable(f"Cannot tell where {' and '.join(names)} would sit. List everyone: new game with ...")
        if order.meaning in ("swap", "reseat"):
            seats = [dict(zip(names, names[::-1], strict=True)).get(name, name) for name in seats]
        elif order.meaning in ("leave", "without", "replace"):
            seats = [new if name == names[0] else name for name in seats if new or name != names[0]]
        elif order.meaning in ("join", "with"):
            seats.insert(seats.index(_beside(order, game)) + 1 if names else len(seats), new)
        elif order.meaning == "dealer":
            flags += ["--dealer", names[0]]
        elif order.meaning not in ("rematch", "nothing"):
            raise Usage(f"Start the rematch first, then say: {as_typed(order.terms)}")
    flags += [word for each in rules for word in ("--set" if "=" in each else "--rules", each)]
    return ["new", "--again", *(seats if seats != list(game.roster.players) else ()), *flags]
