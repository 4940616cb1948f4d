"""Whether the scoring cards can be split among the piles so as to match every claim.

Each holder of the bonus cards and the doubler is tried; that fixes how many penalty points each pile
still has room for. The few big cards are then placed, roomiest pile first, and the hearts fill what is left.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement
from typing import NamedTuple

from hearts_cli.cards import Card
from hearts_cli.errors import TooComplex
from hearts_cli.scoring.entry import MOON, REST, SUN, Claim
from hearts_cli.scoring.scale import PLAIN, Scale

# Steps, not seconds, so that a hand is judged alike on every machine. Lowering it would refuse stored hands.
BUDGET = 300_000

Placed = tuple[tuple[int, Card], ...]


class Split(NamedTuple):
    """One way to hold the extras. `sure` is the (side, card, copy) that every way of placing the rest shares."""

    penalty: list[int]
    bonus: list[int]
    doubled: int | None
    sure: frozenset[tuple[int, Card, int]]
    example: Placed


class Search:
    """The work done on one hand: what is left of its budget, and the fillings known to fail."""

    def __init__(self, scale: Scale) -> None:
        self.scale = scale
        self._steps = BUDGET
        self._values = [scale.worth[card] for card in scale.hearts]
        self._filled: dict[tuple[tuple[int, ...], tuple[int, ...]], bool] = {}

    def step(self, cost: int = 1) -> None:
        self._steps -= cost
        if self._steps < 0:
            raise TooComplex(
                "With these card values the points can be made in too many ways to check.",
                "Enter the cards instead, as in ann=QS+2H bob=rest.",
            )

    def splits(self, claims: Sequence[Claim], sides: Sequence[int]) -> Iterator[Split]:
        scale, worth = self.scale, self.scale.worth
        self.step(len(claims))
        named, free = named_cards(scale, claims)
        if min(free.values()) < 0:
            return
        open_piles = [pile for pile, claim in enumerate(claims) if claim.is_open]
        roomy = [pile for pile in open_piles if claims[pile].points is not None or claims[pile].word == REST]
        bigs = [card for card in scale.bigs for _ in range(free[card])]
        hearts = tuple(free[card] for card in scale.hearts)
        spare = sum(worth[card] * free[card] for card in scale.bigs + scale.hearts)
        for extras in self._place_extras([(card, free[card]) for card in scale.extras], open_piles):
            self.step(len(claims))
            held = named + extras
            penalty, bonus, doubled = [0] * len(claims), [0] * len(claims), None
            for pile, card in held:
                (penalty if worth[card] > 0 else bonus)[pile] += worth[card]
                doubled = pile if card == scale.rules.doubler else doubled
            rooms = _rooms(scale, claims, penalty, bonus, doubled, spare)
            if rooms is None:
                continue
            sure, example = None, held
            penalty = [points + room for points, room in zip(penalty, rooms, strict=True)]
            for placed in self._place_bigs(bigs, rooms, roomy, ()):
                holdings = _holdings(held + placed, sides)
                if (sure is None or not sure <= holdings) and self._fill(tuple(sorted(filter(None, rooms))), hearts):
                    sure, example = holdings if sure is None else sure & holdings, held + placed
                    if len(sure) == len(holdings) - len(placed):
                        break
            if sure is not None:
                yield Split(penalty, bonus, doubled, sure, example)

    def _place_extras(self, extras: list[tuple[Card, int]], piles: list[int]) -> Iterator[Placed]:
        if not extras:
            yield ()
            return
        (card, copies), *others = extras
        for holders in combinations_with_replacement(piles, copies):
            for placed in self._place_extras(others, piles):
                yield tuple((pile, card) for pile in holders) + placed

    def _place_bigs(self, bigs: list[Card], rooms: list[int], piles: list[int], placed: Placed) -> Iterator[Placed]:
        """`rooms` holds what is left for hearts while each placement is being looked at."""
        if len(placed) == len(bigs):
            yield placed
            return
        card = bigs[len(placed)]
        value = self.scale.worth[card]
        first = placed[-1][0] if placed and placed[-1][1] == card else 0
        for pile in sorted(piles, key=rooms.__getitem__, reverse=True):
            if rooms[pile] < value:
                return
            if pile >= first:
                self.step()
                rooms[pile] -= value
                yield from self._place_bigs(bigs, rooms, piles, (*placed, (pile, card)))
                rooms[pile] += value

    def _fill(self, rooms: tuple[int, ...], hearts: tuple[int, ...]) -> bool:
        """Whether the hearts fill the rooms exactly, smallest room first. Their sums are already equal."""
        if len(rooms) <= 1:
            return True
        if len(hearts) == 1:
            return not any(room % self._values[0] for room in rooms)
        if self._fills_greedily(rooms, hearts):
            return True
        key = (rooms, hearts)
        if key not in self._filled:
            self.step(len(hearts))
            # Bit n of sums[i] is set when the hearts from the i-th kind on can make n.
            sums = [1]
            odd = 0
            for value, copies in zip(reversed(self._values), reversed(hearts), strict=True):
                reach = sums[-1]
                for _ in range(copies):
                    reach |= reach << value
                sums.append(reach)
                odd += copies * (value & 1)
            sums.reverse()
            self._filled[key] = (
                all(sums[0] >> room & 1 for room in rooms)
                and sum(room & 1 for room in rooms) <= odd
                and self._may_fit(rooms, hearts)
                and any(self._fill(rooms[1:], left) for left in self._take(rooms[0], hearts, sums, 0))
            )
        return self._filled[key]

    def _fills_greedily(self, rooms: tuple[int, ...], hearts: tuple[int, ...]) -> bool:
        """Dearest heart first, with no going back. It settles most real hands at a fraction of the cost."""
        left = [value for value, copies in zip(self._values, hearts, strict=True) for _ in range(copies)]
        for room in rooms[:-1]:
            for value in left[:]:
                if value == room or value + left[-1] <= room:
                    left.remove(value)
                    room -= value
                    if not room or not left:
                        break
            if room:
                return False
        return True

    def _may_fit(self, rooms: tuple[int, ...], hearts: tuple[int, ...]) -> bool:
        """The rooms must have places enough for the hearts of each value and above."""
        needed = 0
        for value, copies in zip(self._values, hearts, strict=True):
            needed += copies
            if copies and sum(room // value for room in rooms) < needed:
                return False
        return True

    def _take(self, room: int, hearts: tuple[int, ...], sums: list[int], start: int) -> Iterator[tuple[int, ...]]:
        """What is left after each way of making `room`, dearest hearts first."""
        if not room:
            yield hearts
            return
        for kind in range(start, len(hearts)):
            value = self._values[kind]
            for copies in range(min(hearts[kind], room // value), 0, -1):
                if sums[kind + 1] >> (room - copies * value) & 1:
                    self.step()
                    left = (*hearts[:kind], hearts[kind] - copies, *hearts[kind + 1 :])
                    yield from self._take(room - copies * value, left, sums, kind + 1)


def named_cards(scale: Scale, claims: Sequence[Claim]) -> tuple[Placed, dict[Card, int]]:
    """The scoring cards that the claims themselves place, and the copies of each left over."""
    named: list[tuple[int, Card]] = []
    free, kinds = dict(scale.stock), scale.kinds
    for pile, claim in enumerate(claims):
        if claim.points is not None:
            continue
        cards = [kinds[card] for card in claim.cards if card in kinds] + [PLAIN] * claim.hearts
        if claim.word in (MOON, SUN):
            needed = [card for card, points in scale.worth.items() if claim.word == SUN or points > 0]
            cards += [card for card in needed for _ in range(scale.stock[card] - cards.count(card))]
        for card in cards:
            free[card] -= 1
            named.append((pile, card))
    return tuple(named), free


def claimed_points(scale: Scale, claims: Sequence[Claim]) -> int:
    """What the claims add up to, as far as they say."""
    named = sum(scale.worth[card] for _, card in named_cards(scale, claims)[0])
    return named + sum((claim.points or 0) + claim.heart_points * scale.heart_charge for claim in claims)


def _rooms(
    scale: Scale, claims: Sequence[Claim], penalty: list[int], bonus: list[int], doubled: int | None, spare: int
) -> list[int] | None:
    """The penalty points each pile has yet to take, if those come to the `spare` that is left."""
    rooms = []
    rest = None
    for pile, claim in enumerate(claims):
        if claim.points is None:
            rooms.append(claim.heart_points * scale.heart_charge)
            rest = pile if claim.word == REST else rest
            continue
        points, remainder = divmod(claim.points, scale.doubling if pile == doubled else 1)
        room = points - penalty[pile] - bonus[pile]
        if remainder or room < 0:
            return None
        rooms.append(room)
    over = spare - sum(rooms)
    if rest is None or over < 0:
        return None if over else rooms
    rooms[rest] = over
    return rooms


def _holdings(placed: Placed, sides: Sequence[int]) -> frozenset[tuple[int, Card, int]]:
    holdings: set[tuple[int, Card, int]] = set()
    for pile, card in placed:
        if card != PLAIN:
            holdings.add((sides[pile], card, (sides[pile], card, 0) in holdings))
    return frozenset(holdings)
