"""A hand that is still being entered: what is not yet accounted for."""

from collections.abc import Sequence

from hearts_cli.cards import Card
from hearts_cli.prose import counted
from hearts_cli.scoring.entry import MOON, REST, SUN, Claim, read_claim
from hearts_cli.scoring.scale import PLAIN, Scale
from hearts_cli.scoring.search import claimed_points, named_cards


def special_cards(scale: Scale) -> list[Card]:
    """The cards to ask after one by one: all but the run of hearts."""
    hearts = scale.hearts if scale.plain else ()
    return [card for card in (*scale.bigs, *hearts, *scale.extras) if card != PLAIN]


def needs_cards(scale: Scale) -> bool:
    """Whether a pile's points say too little: cards multiply each other, or many have values of their own."""
    return bool(scale.rules.doubler or scale.rules.chargeable) or len(special_cards(scale)) > 3


def example_points(scale: Scale, sides: int) -> str:
    """A possible hand at this table: all the hearts but one to the second side, and the rest to the first."""
    hearts = sum(scale.worth[card] * scale.stock[card] for card in scale.hearts)
    first = scale.total - hearts + (scale.worth[scale.hearts[-1]] if scale.hearts else 0)
    return " ".join(map(str, [first, scale.total - first, *[0] * (sides - 2)]))


def _claims(scale: Scale, entries: Sequence[str]) -> list[Claim]:
    return [read_claim(entry, bool(scale.plain))[0] for entry in entries]


def points_left(scale: Scale, entries: Sequence[str]) -> int:
    return scale.total - claimed_points(scale, _claims(scale, entries))


def _paid_moon(scale: Scale, claims: Sequence[Claim]) -> int:
    """What a moon or sun came to, if that is all that has been entered."""
    numbers = {abs(claim.points) for claim in claims if claim.points}
    return max(numbers) if numbers in ({scale.moon}, {scale.sun if scale.rules.sun else scale.moon}) else 0


def last_entry(scale: Scale, entries: Sequence[str]) -> int:
    """What is left for the last player: the rest of the points, or their part in a moon that is typed as paid."""
    claims, left = _claims(scale, entries), points_left(scale, entries)
    paid = _paid_moon(scale, claims)
    if not paid or sum(bool(claim.points) for claim in claims) < 2:
        return left
    return 0 if all(claim.points for claim in claims) else paid


def excess(scale: Scale, entries: Sequence[str]) -> int:
    """How many points too many have been entered, where no card or moon still to come could make them right."""
    claims = _claims(scale, entries)
    if (
        scale.extras
        or scale.rules.doubler
        or _paid_moon(scale, claims)
        or any(each.word in (MOON, SUN) for each in claims)
    ):
        return 0
    return max(0, -points_left(scale, entries))


def unaccounted(scale: Scale, entries: Sequence[str]) -> str:
    """'8 left', or the cards still to place while only cards have been given."""
    claims = _claims(scale, entries)
    left = points_left(scale, entries)
    if any(claim.word == REST for claim in claims):
        return f"the rest is {left}"
    if claims and all(claim.points is None and not claim.heart_points for claim in claims):
        free = named_cards(scale, claims)[1]
        cards = [str(card) for card in special_cards(scale) if free[card] > 0]
        cards += [counted(free[PLAIN], "heart")] if free.get(PLAIN, 0) > 0 else []
        if cards and scale.plain and min(free.values()) >= 0:
            return f"{', '.join(cards)} left"
    if any(claim.word in (MOON, SUN) for claim in claims) or _paid_moon(scale, claims):
        return "a moon"
    if scale.rules.doubler:
        return f"{scale.total - left} so far; {scale.total} in all, before the {scale.rules.doubler} doubles a pile"
    return f"{left} left" if left >= 0 or scale.extras else f"{-left} too many"
