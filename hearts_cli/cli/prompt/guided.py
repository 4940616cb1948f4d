"""Guided entry: a hand, asked for one piece at a time. It ends in an ordinary `add`."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

from hearts_cli.cards import codes, shown
from hearts_cli.cards import parse_charges as charges
from hearts_cli.cli import terminal
from hearts_cli.errors import HeartsError, Impossible, Unreadable
from hearts_cli.game.replay import Game
from hearts_cli.numbers import as_number
from hearts_cli.prose import listed
from hearts_cli.rules.deal import valid_charges
from hearts_cli.scoring.entry import MOON, SUN, Claim, owner_named, read_claim
from hearts_cli.scoring.progress import last_entry, needs_cards, special_cards, unaccounted
from hearts_cli.scoring.scale import PLAIN, scale_for

T = TypeVar("T")


class Ask(Protocol):
    def __call__(self, question: str, choices: Sequence[str] = ()) -> str: ...


def until_read(ask: Ask, question: str, default: str, read: Callable[[str], T], choices: Sequence[str] = ()) -> T:
    """Asks again until the answer can be read. Enter alone gives the default, which is shown in brackets."""
    while True:
        try:
            return read(ask(f"{question} [{default}]: " if default else f"{question}: ", choices).strip() or default)
        except HeartsError as error:
            terminal.show(error.message.split("\n"), errors=True)


def guided_hand(game: Game, ask: Ask) -> list[str]:
    terminal.show([f"Hand {game.hand_count + 1}. Enter takes the value in brackets; Ctrl-C drops the hand."])
    return ["add", *(_by_cards(game, ask) if needs_cards(game.scale) else _by_points(game, ask))]


def _by_points(game: Game, ask: Ask) -> list[str]:
    scale, sides = game.scale, game.roster.sides
    entries: list[str] = []

    def read(text: str) -> tuple[str, str]:
        if (left := unaccounted(scale, [*entries, text])).endswith("too many"):
            raise Impossible(f"That makes {left}. Type it again, or press Ctrl-C if an earlier number is wrong.")
        return text, read_claim(text, bool(scale.plain))[0].word

    for side in sides:
        default = str(last_entry(scale, entries)) if side == sides[-1] and "rest" not in entries else "0"
        entry, word = until_read(ask, f"{side} ({unaccounted(scale, entries)})", default, read)
        entries.append(entry)
        if word in (MOON, SUN):
            break
    return [f"{side}={entry}" for side, entry in zip(sides, entries, strict=False)]


def _by_cards(game: Game, ask: Ask) -> list[str]:
    rules, table = game.rules, game.roster
    size, charged = len(table.players), game.session.charged
    if rules.chargeable:
        charged = until_read(
            ask,
            f"Charged ({shown(rules.chargeable)})",
            " ".join(codes(charged)) or "none",
            lambda text: valid_charges(rules, size, charges(text)),
            codes(rules.chargeable),
        )
    scale = scale_for(rules, size, frozenset(charged))

    def side_named(text: str) -> str:
        seat = as_number(text)
        if not text or (seat is not None and not 0 < seat <= size):
            raise Unreadable(f"Type a name or its first letters: {listed(table.players, 'or')}.")
        owner = table.players[seat - 1] if seat else owner_named(text, table)
        return owner if owner in table.sides else table.sides[table.side_of(owner)]

    piles = dict.fromkeys(table.sides, Claim())
    named = special_cards(scale)
    for card in named:
        for copy in range(scale.stock[card]):
            side = until_read(ask, f"Who took the {'other ' * copy}{card}", "", side_named, table.players)
            piles[side] = piles[side]._replace(cards=(*piles[side].cards, card))
    left = scale.stock[PLAIN] if scale.plain else sum(rules.points[card] * scale.stock[card] for card in scale.hearts)
    what = f"{'other ' * any(card.suit == PLAIN.suit for card in named)}hearts" if scale.plain else "points in hearts"

    def how_many(text: str) -> int:
        number = as_number(text)
        if number is None or not 0 <= number <= left:
            raise Unreadable(f"Type a number from 0 to {left}.")
        return number

    for side in table.sides:
        number = until_read(
            ask, f"{side}'s {what} ({left} left)", str(left if side == table.sides[-1] else 0), how_many
        )
        piles[side] = piles[side]._replace(hearts=number) if scale.plain else piles[side]._replace(heart_points=number)
        left -= number
    words = [f"{side}={claim.text(scale)}" for side, claim in piles.items()]
    return [*words, "--charged", " ".join(codes(charged)) or "none"]
