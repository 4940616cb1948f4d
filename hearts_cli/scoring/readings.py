"""The possible hands that an entry could mean, told apart by how they score."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from hearts_cli.errors import Unreadable
from hearts_cli.rules.deal import deal
from hearts_cli.rules.moon import Way
from hearts_cli.scoring.entry import MOON, NO_TRICKS, REST, SUN, UNSAID, Claim, read_claim
from hearts_cli.scoring.scale import Scale
from hearts_cli.scoring.search import Search, Split
from hearts_cli.scoring.tally import Pile, Tally, in_common, moon_spares, paid, tally_split

# Enough to show that an entry is ambiguous, and few enough to choose from with one key.
MOST_READINGS = 6


class Reading(NamedTuple):
    """`way` is set when the entry was a moon as already paid."""

    tally: Tally
    way: Way | None
    claims: tuple[Claim, ...]
    sides: tuple[int, ...]
    split: Split


def claim_options(scale: Scale, values: Sequence[int | str | None]) -> list[tuple[Claim, ...]]:
    """The readings of each entry, with the players left out filled in."""
    given = [() if value is None else read_claim(value, bool(scale.plain)) for value in values]
    words = [options[0].word for options in given if options]
    if words.count(REST) > 1:
        raise Unreadable("Only one player can take the rest. Give the other's points or cards.")
    left_out = Claim(word=UNSAID) if MOON in words and REST not in words else Claim()
    return [options or (left_out,) for options in given]


@lru_cache(maxsize=8192)
def readings(scale: Scale, sides: tuple[int, ...], values: tuple[int | str | None, ...]) -> tuple[Reading, ...]:
    search = Search(scale)
    found: list[Reading] = []
    for reading in _as_counted(search, sides, values):
        _gather(scale, found, reading)
        if len(found) == MOST_READINGS:
            break
    for reading in as_paid(search, sides, values, scale.rules.moon.ways):
        _gather(scale, found, reading)
    if not found and (said := with_no_tricks(scale, values)) != values:
        # Where nothing else fits, the points for no tricks stand for the word, if they are then paid.
        return tuple(
            each for each in readings(scale, sides, said) if each.tally.shooter is None or scale.rules.no_tricks_in_moon
        )
    # A sun counts only when said, or when nothing else fits.
    plain = [each for each in found if not (each.way and each.tally.sun)]
    return tuple(plain or found)


def with_no_tricks(scale: Scale, values: Sequence[int | str | None]) -> tuple[int | str | None, ...]:
    points = scale.rules.no_tricks
    return tuple(NO_TRICKS if points and value == points else value for value in values)


def plain_tally(scale: Scale, numbers: Sequence[int]) -> Tally | None:
    """The tally of one number a side, if that is a hand with one reading and no moon.

    That does not depend on who sits where, so a library of games searches each set of numbers only once.
    """
    if len(moon_spares(scale, len(numbers), 0)) > 1:  # A paid moon that spares the partner does depend on the seats.
        return None
    piles = _plain_piles(scale, tuple(sorted(numbers)))
    return Tally(tuple(piles[number] for number in numbers)) if piles else None


@lru_cache(maxsize=16_384)
def _plain_piles(scale: Scale, numbers: tuple[int, ...]) -> dict[int, Pile] | None:
    """Sides with equal numbers could swap their cards, so the same is certain of each."""
    found = readings(scale, tuple(range(len(numbers))), numbers)
    if len(found) != 1 or found[0].tally.shooter is not None:
        return None
    return dict(zip(numbers, found[0].tally.piles, strict=True))


def _gather(scale: Scale, found: list[Reading], reading: Reading) -> None:
    for index, other in enumerate(found):
        if other.way == reading.way and other.tally.outcome(scale) == reading.tally.outcome(scale):
            found[index] = other._replace(tally=in_common(other.tally, reading.tally))
            return
    found.append(reading)


def _as_counted(search: Search, sides: tuple[int, ...], values: Sequence[int | str | None]) -> Iterator[Reading]:
    scale = search.scale
    for claims in product(*claim_options(scale, values)):
        words = {claim.word for claim in claims}
        if words == {NO_TRICKS} or not _in_deck(scale, claims) or (SUN in words and cards_beside_sun(claims, sides)):
            continue
        found = (
            Reading(tally_split(scale, claims, sides, split), None, claims, sides, split)
            for split in search.splits(claims, sides)
        )
        if MOON in words and scale.rules.moon_needs_bonus:
            # Whoever says moon has the bonus cards too, unless the other entries rule that out.
            every = list(found)
            yield from [each for each in every if each.tally.shooter is not None] or every
        else:
            yield from found


def cards_beside_sun(claims: Sequence[Claim], sides: Sequence[int]) -> bool:
    """Whether anyone names a captured card, though another side took every trick."""
    suns = {side for side, claim in zip(sides, claims, strict=True) if claim.word == SUN}
    return bool(suns) and any(claim.cards for side, claim in zip(sides, claims, strict=True) if side not in suns)


def _in_deck(scale: Scale, claims: Sequence[Claim]) -> bool:
    cards = [card for claim in claims for card in claim.cards]
    distinct = set(cards)
    enough = len(distinct) == len(cards) or max(Counter(cards).values()) <= scale.rules.decks
    return enough and distinct.isdisjoint(deal(scale.rules, scale.size).removed)


def as_paid(
    search: Search, piles: tuple[int, ...], values: Sequence[int | str | None], ways: Sequence[Way]
) -> Iterator[Reading]:
    """Numbers read as a moon already paid: take the payment back, and search for the piles that are left."""
    scale = search.scale
    numbers = [0] * (max(piles) + 1)
    for side, value in zip(piles, values, strict=True):
        if isinstance(value, str):
            return
        numbers[side] += value or 0
    sides = tuple(range(len(numbers)))
    if len(sides) == 2 and min(numbers) >= 0:
        return
    rules = scale.rules
    spared = rules.no_tricks if rules.no_tricks_in_moon else 0
    multiples = (1, scale.doubling) if rules.doubler else (1,)
    for way, times, word in product(ways, multiples, (MOON, SUN) if rules.sun else (MOON,)):
        moon, adding = (scale.sun if word == SUN else scale.moon) * times, way == Way.ADD
        # Whoever did not shoot took no penalty card, so has nothing but the payment, bonus cards and no tricks.
        if max(numbers) > (moon if adding else 0) + max(0, spared) or (not adding and min(numbers) > -moon):
            continue
        payments = len(sides) - len(moon_spares(scale, len(sides), 0)) if adding else -1
        bonus = 0 if rules.moon_voids_bonus else scale.total - scale.penalty
        if not (rules.doubler or spared) and sum(numbers) != bonus + payments * moon:
            continue
        for shooter in (side for side in sides if numbers[side] <= 0):
            unpaid = moon_spares(scale, len(sides), shooter) if adding else sides
            options = [
                [Claim(word=word)] if side == shooter else _beside_moon(scale, number - moon * (side not in unpaid))
                for side, number in enumerate(numbers)
            ]
            for claims in product(*options):
                for split in search.splits(claims, sides):
                    tally = tally_split(scale, claims, sides, split)
                    if tally.shooter == shooter and list(paid(scale, tally, way)) == numbers:
                        yield Reading(tally, way, claims, sides, split)


def _beside_moon(scale: Scale, score: int) -> list[Claim]:
    """The piles that could score this, apart from the payment, in a hand that someone else shot."""
    rules = scale.rules
    claims = [Claim(word=UNSAID) if rules.moon_voids_bonus and not score else Claim(score)]
    return [*claims, Claim(word=NO_TRICKS)] if rules.no_tricks_in_moon and score == rules.no_tricks != 0 else claims
