"""Who pays whom, when a game is played for so many cents a point."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from math import floor
from typing import Any, NamedTuple

from hearts_cli.errors import NotFound
from hearts_cli.game.position import Position
from hearts_cli.game.replay import Game
from hearts_cli.names import fold


class Spell(NamedTuple):
    """A stretch of a game with one roster and one stake, and the points that each side gained in it."""

    stake: int
    gained: dict[str, int]


class Payment(NamedTuple):
    payer: str
    payee: str
    amount: int


class Settlement(NamedTuple):
    """`net` is in cents, above 0 for whoever gets money. With `spells`, a game's roster or stake changed on the way.

    Of the `games` added up, so many are `unfinished`. The `unstaked` were left out.
    """

    net: dict[str, int]
    payments: tuple[Payment, ...]
    games: int
    stakes: tuple[int, ...]
    spells: bool
    unfinished: int
    unstaked: int


def has_stake(game: Game) -> bool:
    return any(spell.stake for spell in _spells(game))


def settlement(games: Iterable[Game], stake: int | None = None) -> Settlement:
    """The games that have a stake, added up. A `stake` given here stands for theirs."""
    played = [(game.over, _spells(game, stake)) for game in games]
    staked = [(over, spells) for over, spells in played if any(spell.stake for spell in spells)]
    if not staked:
        raise NotFound(
            "There is no stake to settle.",
            remedy="Give one in cents a point: hearts settle --stake 10, or for the game, hearts rules set stake=10",
        )
    net: dict[str, int] = {}
    names: dict[object, str] = {}
    for _, spells in staked:
        for side, cents in _cents(spells).items():
            # A side is the same in any case, and with its partners named in either order.
            name = names.setdefault(frozenset(fold(side).split(" & ")), side)
            net[name] = net.get(name, 0) + cents
    stakes = tuple(sorted({spell.stake for _, spells in staked for spell in spells if spell.stake}))
    changed = any(len(spells) > 1 for _, spells in staked)
    unfinished = sum(not over for over, _ in staked)
    return Settlement(net, tuple(_payments(net)), len(staked), stakes, changed, unfinished, len(played) - len(staked))


def settlement_data(settled: Settlement) -> dict[str, Any]:
    payments = [{"from": payer, "to": payee, "amount": amount} for payer, payee, amount in settled.payments]
    return {"net": settled.net, "payments": payments}


def _spells(game: Game, stake: int | None = None) -> list[Spell]:
    """Totals that a game started with count as gained. The score that a latecomer is given does not."""

    def terms(at: Position) -> tuple[int, tuple[str, ...]]:
        return stake or at.rules.stake, at.roster.sides

    turns = [line for line in game.log if terms(line.before) != terms(line.after)]
    starts = [dict.fromkeys(game.start.totals, 0), *(turn.after.totals for turn in turns)]
    ends = [*(turn.before for turn in turns), game.position]
    spells = [
        Spell(stake or end.rules.stake, {side: end.totals[side] - start[side] for side in start})
        for start, end in zip(starts, ends, strict=True)
    ]
    return [spell for spell in spells[:-1] if any(spell.gained.values())] + spells[-1:]


def _cents(spells: Iterable[Spell]) -> dict[str, int]:
    """Each share is rounded down, and the cents left over go to the largest remainders, in seat order if level."""
    exact: dict[str, Fraction] = {}
    for stake, gained in spells:
        average = Fraction(sum(gained.values()), len(gained))
        exact |= {side: exact.get(side, 0) + stake * (average - points) for side, points in gained.items()}
    cents = {side: floor(share) for side, share in exact.items()}
    for side in sorted(exact, key=lambda side: cents[side] - exact[side])[: -sum(cents.values())]:
        cents[side] += 1
    return cents


def _payments(net: Mapping[str, int]) -> Iterator[Payment]:
    """A debt that matches a credit is paid first; otherwise the largest debt goes to the largest credit."""
    debts, credits = -Counter(net), +Counter(net)
    while debts:
        matches = ((payer, payee) for payer in debts for payee in credits if debts[payer] == credits[payee])
        payer, payee = next(matches, (debts.most_common(1)[0][0], credits.most_common(1)[0][0]))
        amount = min(debts[payer], credits[payee])
        yield Payment(payer, payee, amount)
        debts, credits = debts - Counter({payer: amount}), credits - Counter({payee: amount})
