"""Guided entry: a hand, asked for one piece at a time of those who are dealt in. It ends in an ordinary `add`."""

from hearts_cli.cards import codes, parse_charges, shown
from hearts_cli.cli.keypress import Question, until_read
from hearts_cli.cli.prompt.lines import Preview
from hearts_cli.errors import Impossible, Unreadable
from hearts_cli.game.replay import Game
from hearts_cli.numbers import as_number
from hearts_cli.prose import listed
from hearts_cli.rules.deal import valid_charges
from hearts_cli.rules.table import Table, dealt_in
from hearts_cli.scoring.entry import MOON, REST, SUN, Claim, owner_named, read_claim
from hearts_cli.scoring.progress import excess, last_entry, needs_cards, special_cards, unaccounted
from hearts_cli.scoring.scale import PLAIN, Scale, scale_for

_HINT = "Enter takes what is in brackets · Ctrl-C drops the hand"


def guided_hand(game: Game) -> list[str]:
    table = dealt_in(game.rules, game.roster, game.round().out)
    return ["add", *(_by_cards(game, table) if needs_cards(game.scale) else _by_points(game.scale, table))]


def _by_points(scale: Scale, table: Table) -> list[str]:
    took: dict[str, str] = {}
    words = []

    def read(text: str) -> tuple[str, str]:
        if over := excess(scale, [*took.values(), text]):
            raise Impossible(f"That makes {over} too many. Type it again, or press Ctrl-C if an earlier one is wrong.")
        return text, read_claim(text, bool(scale.plain))[0].word

    def so_far(typed: str) -> Preview | None:
        return Preview(took, _HINT) if took else None

    for side in table.sides:
        entries = list(took.values())
        default = last_entry(scale, entries) if side == table.sides[-1] and REST not in words else 0
        question = Question(f"{side} ({unaccounted(scale, entries)})", preview=so_far, hint=_HINT)
        took[side], word = until_read(question, str(default), read)
        words.append(word)
        if word in (MOON, SUN):
            break
    return [f"{side}={entry}" for side, entry in took.items()]


def _by_cards(game: Game, table: Table) -> list[str]:
    rules, size, charged = game.rules, len(table.players), game.session.charged
    if rules.chargeable:
        question = Question(f"Charged ({shown(rules.chargeable)})", words=codes(rules.chargeable), hint=_HINT)
        default = " ".join(codes(charged)) or "none"
        charged = until_read(question, default, lambda text: valid_charges(rules, size, parse_charges(text)))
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
            question = Question(f"Who took the {'other ' if copy else ''}{card}", words=table.players, hint=_HINT)
            side = until_read(question, "", side_named)
            piles[side] = piles[side]._replace(cards=(*piles[side].cards, card))
    left = scale.stock[PLAIN] if scale.plain else sum(rules.points[card] * scale.stock[card] for card in scale.hearts)
    other = "other " if any(card.suit == PLAIN.suit for card in named) else ""
    what = f"{other}hearts" if scale.plain else "points in hearts"

    def how_many(text: str) -> int:
        number = as_number(text)
        if number is None or not 0 <= number <= left:
            raise Unreadable(f"Type a number from 0 to {left}.")
        return number

    for side in table.sides:
        question = Question(f"{side}'s {what} ({left} left)", hint=_HINT)
        number = until_read(question, str(left if side == table.sides[-1] else 0), how_many)
        piles[side] = piles[side]._replace(hearts=number) if scale.plain else piles[side]._replace(heart_points=number)
        left -= number
    words = [f"{side}={claim.text(scale)}" for side, claim in piles.items()]
    return [*words, "--charged", " ".join(codes(charged)) or "none"]
