"""The one reader: a line is a hand, an instruction, or else a question."""

import shlex
from contextlib import suppress
from typing import NamedTuple

from hearts_cli.cards import codes
from hearts_cli.errors import HeartsError
from hearts_cli.game.position import settled
from hearts_cli.game.replay import Game
from hearts_cli.language.clauses import ITEMS, OWNERS, parses, wordings
from hearts_cli.language.hands import known_of, read_hand
from hearts_cli.language.instructions import Instruction, read_instruction
from hearts_cli.language.phrases import Term, as_typed, is_question, phrasebook, terms_of
from hearts_cli.language.progress import State, progress
from hearts_cli.language.tokens import tokens_of

_LONGEST = 500
_LEADING_IN = ("comma", "is", "to", "skip", "opener", "dash", "not", "without", "total", "but")
_CORRECTING = ("correction", "afterthought", "lasthand", "hand")


class SaidHand(NamedTuple):
    """Words that were meant as a hand, whether or not they make one."""

    text: str


def read(line: str, game: Game | None, *, answer: bool = False) -> SaidHand | Instruction | None:
    """None is a question, or anything else that changes nothing. An `answer` may go on with a half-told hand."""
    if len(line) > _LONGEST:
        return None
    book, players = phrasebook("hands"), game.roster.players if game else ()
    tokens = tokens_of(line, players, book.words)
    if is_question(tokens):
        return None
    if instruction := read_instruction(line, game, answer=answer):
        return instruction
    terms = terms_of(tokens, book.phrases)
    if game and (correction := _correction(terms, game, answer=answer)):
        return correction
    return SaidHand(line) if _is_hand(line, players, answer=answer) else None


def _is_hand(line: str, players: tuple[str, ...], *, answer: bool = False) -> bool:
    """A few words that cannot be read still make a hand, so that it is refused as one."""
    for terms in wordings(line, players, answer=answer):
        roles = [term.role for term in terms]
        items, owners = (sum(role in kind for role in roles) for kind in (ITEMS, OWNERS))
        if "asking" in roles:
            return False
        strange = sum(role in ("strange", "doubt", "hand", "lasthand") for role in roles)
        telling = items > 1 or "verb" in roles or "moon" in roles
        mostly = items + owners + ("moon" in roles) > strange * (1 if min(items, owners) > 1 else 2)
        if items and telling and mostly and (owners or items > 2):
            return True
        if not strange and (owners or answer or items > 1) and parses(terms):
            return True
    return False


def _correction(terms: list[Term], game: Game, *, answer: bool) -> SaidHand | Instruction | None:
    """'Hand 2 should be 13 5 8 0'. 'Sorry, 13 5 8 0' and 'last hand: ...' may be a new hand just as well."""
    marks = [term for term in terms if term.role in _CORRECTING]
    numbers = {term.number if term.role == "hand" else game.hand_count for term in marks if "hand" in term.role}
    told = [term for term in terms if term not in marks]
    while told and (told[0].role in _LEADING_IN or told[0].tokens[0].text == "as"):
        del told[0]
    text = as_typed(told)
    if not marks or len(numbers) > 1 or numbers == {game.hand_count + 1} or not _is_hand(text, game.roster.players):
        return None
    if not numbers and (answer or not game.rows):
        return SaidHand(text)
    if not numbers and any(term.role == "strange" for term in told):
        return None
    roles = {term.role for term in marks}
    sure = "correction" in roles or len(roles) > 1 or progress(text, game).state is State.HALF
    if sure and not roles & {"correction", "afterthought"}:
        return None  # "Ann got the queen in hand 2" may only be a remark.
    return Instruction([["edit", str(min(numbers, default=game.hand_count)), text]], "" if sure else text)


def _as_add(text: str, game: Game) -> list[str] | None:
    """The exact command for the words, if they are a whole hand."""
    with suppress(HeartsError):
        known = known_of(game)
        hand = settled(game.position, read_hand([text], game.position, known)).hand
        flags = {
            "--moon": hand.moon,
            "--charged": hand.charged != known.charged and (",".join(codes(hand.charged)) or "none"),
            "--out": hand.out != known.out and ", ".join(hand.out),
            "--revoke": hand.revoke,
        }
        given = [word for flag, value in flags.items() if value for word in (flag, value)]
        return ["add", *(f"{owner}={entry}" for owner, entry in hand.took), *given]
    return None


def command_meant(line: str, game: Game | None) -> str | None:
    """The command that a hand or an instruction stands for, as it would be typed at a shell. Nothing is changed."""
    said = read(line, game)
    if isinstance(said, SaidHand):
        command = _as_add(said.text, game) if game else None
        return (command and shlex.join(["hearts", *command])) or None
    return str(said or "") or None
