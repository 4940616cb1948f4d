"""Saying what is off in an entry that no hand matches."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from itertools import product

from hearts_cli.cards import Card
from hearts_cli.errors import Impossible
from hearts_cli.prose import counted, listed
from hearts_cli.rules.deal import deal
from hearts_cli.rules.moon import Way
from hearts_cli.scoring.entry import MOON, NO_TRICKS, REST, SUN, Claim, Layout
from hearts_cli.scoring.readings import as_paid, cards_beside_sun, claim_options, readings, with_no_tricks
from hearts_cli.scoring.scale import PLAIN, Scale, scale_for
from hearts_cli.scoring.search import Search, claimed_points, named_cards

_COPIES = {(1, 1): "", (2, 1): "second ", (2, 2): "two "}
_PAID = {Way.ADD: "added to the others", Way.SUBTRACT: "taken off the shooter"}


class Finding(Enum):
    WRONG_MOON = auto()  # a moon, but paid as these rules do not pay it
    CLASH = auto()  # two piles claim the same thing
    MISSING = auto()  # every pile is cards, and some cards are in none
    WRONG_SUM = auto()
    NO_FIT = auto()  # it adds up, but the cards cannot be shared out so


class Miscount(Impossible):
    """An entry that no hand matches. It comes to `total` as far as it says, where a whole hand is `due`."""

    def __init__(self, finding: Finding, total: int, due: int, problem: str) -> None:
        super().__init__(problem, remedy="Enter it as NAME=moon." if finding is Finding.WRONG_MOON else "")
        self.finding, self.total, self.due = finding, total, due


def diagnose(scale: Scale, layout: Layout) -> Miscount:
    # `3h` may be three hearts or one card, and -5 may be no tricks: explain the reading that comes nearest.
    options = [claim_options(scale, values) for values in (with_no_tricks(scale, layout.values), layout.values)]
    claims = min(
        ([each[end] for each in entries] for entries in options for end in (0, -1)),
        key=lambda claims: abs(claimed_points(scale, claims) - scale.total),
    )
    for finding, problem in (
        (Finding.WRONG_MOON, _wrong_moon(scale, layout)),
        (Finding.CLASH, _named_twice(scale, layout, claims)),
        (Finding.MISSING, _missing(scale, claims)),
        (Finding.WRONG_SUM, _wrong_sum(scale, claims)),
    ):
        if problem:
            return Miscount(finding, claimed_points(scale, claims), scale.total, problem)
    return Miscount(Finding.NO_FIT, claimed_points(scale, claims), scale.total, _no_fit(scale, layout.owners, claims))


def _wrong_moon(scale: Scale, layout: Layout) -> str | None:
    """The numbers are a moon under some neighbouring rules: name each rule that stands in the way."""
    rules = scale.rules
    voiding = dict.fromkeys([rules.moon_voids_bonus, *([False, True] if scale.total != scale.penalty else [])])
    sparing = dict.fromkeys([rules.no_tricks_in_moon, rules.no_tricks_in_moon or bool(rules.no_tricks)])
    for voids, spares in product(voiding, sparing):
        near = scale_for(replace(rules, moon_voids_bonus=voids, no_tricks_in_moon=spares), scale.size, scale.charged)
        found = [*as_paid(Search(near), layout.sides, layout.values, tuple(Way))]
        found += [each for each in readings(near, layout.sides, layout.values) if each.tally.shooter is not None]
        if not found:
            continue
        way, against = found[0].way, []
        if way and way not in rules.moon.ways:
            due = f"is {_PAID[rules.moon.ways[0]]}" if rules.moon.ways else "wins outright and adds no points"
            against.append(f"a moon {due} (moon={rules.moon})")
        if voids != rules.moon_voids_bonus:
            counts = "still count" if voids else "score nothing"
            against.append(f"bonus cards {counts} in a moon hand (moon_voids_bonus={str(not voids).lower()})")
        if spares != rules.no_tricks_in_moon:
            against.append(f"the {rules.no_tricks} for no tricks is not paid in a moon hand (no_tricks_in_moon=false)")
        return f"That reads as a moon{f' {_PAID[way]}' if way else ''}, but here {listed(against)}."
    return None


def _named_twice(scale: Scale, layout: Layout, claims: Sequence[Claim]) -> str | None:
    owners = layout.owners
    if all(claim.word == NO_TRICKS for claim in claims):
        return "Somebody must have taken the tricks."
    holders: dict[Card, list[str]] = {}
    for owner, claim in zip(owners, claims, strict=True):
        for card in claim.cards:
            holders.setdefault(card, []).append(owner)
    for card, names in holders.items():
        if card in deal(scale.rules, scale.size).removed:
            return f"{names[0]} has the {card}, but it is taken out of the deck with {scale.size} players."
        if len(names) > scale.rules.decks:
            times = "twice" if len(names) == 2 else f"{len(names)} times"
            only = "is only one" if scale.rules.decks == 1 else "are only two"
            return f"The {card} is taken {times} ({listed(names)}), but there {only}."
    shooters = [pile for pile, claim in enumerate(claims) if claim.word in (MOON, SUN)]
    free = named_cards(scale, claims)[1]
    if len(shooters) > 1:
        return f"{listed(owners[pile] for pile in shooters)} cannot each shoot in one hand."
    if shooters:
        word = claims[shooters[0]].word
        needs = "trick" if word == SUN else "penalty card"
        scored = any((claim.points or 0) > 0 or claim.heart_points for claim in claims)
        if scored or min(free.values()) < 0 or cards_beside_sun(claims, layout.sides):
            return f"{owners[shooters[0]]}'s {word} takes every {needs}, so nobody else can have one."
    if free.get(PLAIN, 0) < 0:
        there = scale.stock[PLAIN]
        return f"That is {there - free[PLAIN]} hearts, but there are only {there} plain ones: {-free[PLAIN]} too many."
    return None


def _missing(scale: Scale, claims: Sequence[Claim]) -> str | None:
    if any(claim.is_open for claim in claims):
        return None
    free = named_cards(scale, claims)[1]
    named = scale.bigs + scale.extras + (() if any(claim.heart_points for claim in claims) else scale.hearts)
    missing = [
        counted(free[card], "heart") if card == PLAIN else f"the {_COPIES[scale.rules.decks, free[card]]}{card}"
        for card in named
        if free[card] > 0
    ]
    if not missing:
        return None
    return f"Nobody has {listed(missing, 'or')}. Put what is missing in a pile, or give someone the rest."


def _wrong_sum(scale: Scale, claims: Sequence[Claim]) -> str | None:
    total, doubler = claimed_points(scale, claims), scale.rules.doubler
    unnamed = [card for card in scale.extras if named_cards(scale, claims)[1][card]]
    if any(claim.word == REST for claim in claims):
        most = scale.total - sum(min(0, scale.worth[card]) * scale.stock[card] for card in unnamed)
        if total > most and doubler not in unnamed:
            return f"That is {total} before the rest, but there are only {most} points: {total - most} too many."
        return None
    if doubler in unnamed:
        return (
            f"That adds up to {total}. The cards are worth {scale.total} before the {doubler} multiplies one pile by "
            f"{scale.doubling}, and no holder of the {doubler} makes these numbers. Check the charges too."
        )
    if total != scale.total and not any(claim.word in (MOON, SUN) for claim in claims):
        gap = f"{abs(total - scale.total)} too {'many' if total > scale.total else 'few'}"
        spared = scale.rules.no_tricks and any(claim.word == NO_TRICKS for claim in claims)
        start = f"Apart from the {scale.rules.no_tricks} for no tricks, that" if spared else "That"
        return f"{start} adds up to {total}, but a hand is worth {scale.total}: {gap}."
    return None


def _no_fit(scale: Scale, owners: Sequence[str], claims: Sequence[Claim]) -> str:
    free = named_cards(scale, claims)[1]
    rest = any(claim.word == REST for claim in claims)
    start = "The numbers could add up" if rest else f"That adds up to {claimed_points(scale, claims)}"
    bonus = sum(min(0, scale.worth[card]) * free[card] for card in scale.extras)
    numbers = [claim.points for claim in claims if claim.points is not None]
    if rest:
        numbers.append(scale.total - claimed_points(scale, claims))
    for card in scale.bigs:
        least = scale.worth[card] + bonus
        if free[card] and least > 0 and sum(max(0, number) // least for number in numbers) < free[card]:
            if free[card] == 1:
                return f"{start}, but someone took the {card}, so one player must have at least {least}."
            both = least + scale.worth[card]
            return f"{start}, but both {card} were taken, so two players must have at least {least}, or one {both}."
    reach = 1
    for card, copies in free.items():
        for _ in range(copies):
            reach |= reach << abs(scale.worth[card])
    for owner, claim in sorted(zip(owners, claims, strict=True), key=lambda pile: pile[1].points or 0):
        points = claim.heart_points * scale.heart_charge if claim.points is None else claim.points
        if not scale.rules.doubler and (points < bonus or not reach >> (points - bonus) & 1):
            return f"{start}, but no cards come to {owner}'s {points}."
    cards = [f"the {card}" for card in scale.bigs + scale.extras if free[card] and card != PLAIN]
    return f"{start}, but {listed([*cards, 'the hearts'])} cannot be shared out to make every pile at once."
