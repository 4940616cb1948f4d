"""The part of the board that is always there: the deal, and a card for each side with its total."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from rich.cells import cell_len

from hearts_cli.cli.prompt.watch import headline
from hearts_cli.cli.screen.drawing import (
    COLOURS,
    GOLD,
    RED,
    Strip,
    beside,
    big,
    centred,
    largest,
    shortened,
    width_of,
    wrapped,
)
from hearts_cli.cli.sheet import title
from hearts_cli.cli.views import Flow, flowed
from hearts_cli.game.replay import Game
from hearts_cli.queries.standing import standings
from hearts_cli.scoring.totals import end_total
from hearts_cli.storage.files import Stored

_ARROWS = {"left": "←", "right": "→", "across": "↑", "scatter": "↔"}
_FRAME = 3  # the rows of a card that are not digits


class SideCard(NamedTuple):
    name: str
    colour: str
    total: int
    leads: bool
    to_go: int | None  # None where no total ends the game
    progress: float
    busy: bool  # dealing, or winning
    duties: tuple[str, ...]  # what the side does next, from the fullest way to say it to the shortest


def colours(game: Game) -> dict[str, str]:
    """Partners share a colour."""
    return {side: COLOURS[seat % len(game.roster.teams)] for seat, side in enumerate(game.roster.sides)}


def _header(stored: Stored, width: int) -> list[Strip]:
    game = stored.game
    items = headline(game, _ARROWS.get(game.round().passed.rstrip("23456789"), ""))
    items += [f"{each.name} {each.total}" for each in standings(game.position) if len(each.sides) > 1]
    styles = ["bold reverse" if place == 2 and not game.over else "bold" for place in range(len(items))]
    line = tuple(run for item, style in zip(items, styles, strict=True) for run in ((f" {item} ", style), (" ", "")))
    if width_of(line) > width + 1:
        return [((" ", ""), *strip) for strip in wrapped([Flow(items, "bold")], width - 1)]
    name = title(game, stored.path).text
    spare = width - width_of(line) - cell_len(name) - 3
    return [(*line, (" " * spare, ""), ("♥ ", RED), (name, "dim")) if spare > 1 else line[:-1]]


def _duties(game: Game, side: str) -> list[str]:
    dealt = game.round()
    if game.over:
        return ["wins"] if set(game.roster.members(game.roster.sides.index(side))) <= set(game.winners) else []
    if side in dealt.out:
        return ["deals, sits out", "sits out"] if side == dealt.dealer else ["sits out"]
    to = dealt.receivers.get(side, ())
    passes = [f"passes to {to[0]}", f"to {to[0]}"] if len(to) == 1 else []
    return [*(f"deals · {each}" for each in passes), "deals"] if side == dealt.dealer else passes


def _side_cards(game: Game) -> list[SideCard]:
    places, end, colour = standings(game.position), end_total(game.rules), colours(game)
    ahead = [side for each in places if each.place == 1 and (game.over or places[-1].place > 1) for side in each.sides]
    cards = []
    for side, total in game.position.totals.items():
        to_go = None if game.rules.hands or game.over or total >= end else end - total
        progress = min(1, max(0, total / (max(1, *game.totals) if game.rules.hands else end)))
        busy, duties = game.over or side == game.round().dealer, tuple(_duties(game, side))
        cards.append(SideCard(side, colour[side], total, side in ahead, to_go, progress, busy, duties))
    return cards


def _gauge(card: SideCard, width: int) -> Strip:
    label = "" if card.to_go is None else f" {card.to_go} to go"
    label = label if len(label) <= width else ""
    length = width - len(label)
    done, alarm = round(card.progress * length), card.to_go is not None and card.progress >= 0.8
    return ("━" * done, card.colour), ("─" * (length - done), "dim"), (label, f"bold {RED}" if alarm else "")


@lru_cache(64)
def _drawn(card: SideCard, took: str | None, width: int, size: tuple[int, int]) -> list[Strip]:
    inner, colour, height = width - 2, card.colour, size[0]
    top_left, top_right, bottom_left, bottom_right, across, down = "╔╗╚╝═║" if card.leads else "╭╮╰╯─│"
    edge, star = (GOLD, "★ ") if card.leads else (colour, "")
    name = f" {star}{shortened(card.name, inner - 2 - len(star))} "
    foot = next((f" {text} " for text in ([took] if took else card.duties) if cell_len(text) + 2 <= inner), "")
    margin: list[Strip] = [()]
    digits = [((row, colour),) for row in big(card.total, *size)]
    body = [*(margin if height >= 9 else ()), *digits, *(margin if height >= 20 else ())]
    body.append(_gauge(card, inner - 2 - 2 * (inner // 20)))
    top = centred(((name, f"bold reverse {colour}" if height >= 9 else f"bold {colour}"),), inner, across, edge)
    bottom = centred(((foot, "bold reverse" if took else "" if card.busy else "dim"),), inner, across, edge)
    sides = (((down, edge), *centred(strip, inner), (down, edge)) for strip in body)
    return [((top_left, edge), *top, (top_right, edge)), *sides, ((bottom_left, edge), *bottom, (bottom_right, edge))]


def _laid_out(cards: Sequence[SideCard], took: Mapping[str, str], width: int, rows: int, most: int) -> list[Strip]:
    """The cards, with the largest digits that fit `rows`; or with the smallest, in `most`; or else a plain list."""
    length = max(2, *(len(str(card.total)) for card in cards))

    def digits(across: int, room: int) -> tuple[int, int]:
        inside = room // ceil(len(cards) / across) - _FRAME
        inside -= 2 if inside >= 11 else 1 if inside >= 5 else 0
        return largest(length, width // across - 4, inside)

    layouts = [ceil(len(cards) / tiers) for tiers in (1, 2, 3, 4)]
    across = max(layouts, key=lambda across: (digits(across, rows), any(digits(across, most))))
    size = max(digits(across, rows), min((5, 3), digits(across, most)))
    if not any(size):
        items = (f"{'★ ' if card.leads else ''}{shortened(card.name, 12)} {card.total}" for card in cards)
        return [((f" {line}", "bold"),) for line in flowed(items, width - 1, "   ")]
    drawn = [_drawn(card, took.get(card.name), width // across, size) for card in cards]
    tiers = (drawn[start : start + across] for start in range(0, len(cards), across))
    return [centred(strip, width) for tier in tiers for strip in beside(tier, [width // across] * len(tier))]


def totals(stored: Stored, width: int, rows: int, usual: int, took: tuple[tuple[str, str], ...]) -> list[Strip]:
    """The top line and the cards, which have three fifths of a board of the `usual` size."""
    head = _header(stored, width)
    room = rows - len(head)
    return [*head, *_laid_out(_side_cards(stored.game), dict(took), width, min(room, max(8, usual * 3 // 5)), room)]
