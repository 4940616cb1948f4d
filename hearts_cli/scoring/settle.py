"""Writing a reading down so that it can only ever be read that way."""

from collections.abc import Iterator, Sequence

from hearts_cli.rules.table import Table
from hearts_cli.scoring.entry import MOON, REST, SUN, UNSAID, Claim, Layout, Took, lay_out
from hearts_cli.scoring.readings import Reading, readings
from hearts_cli.scoring.scale import PLAIN, Scale
from hearts_cli.scoring.tally import as_cards


def settled(scale: Scale, table: Table, layout: Layout, reading: Reading) -> Took:
    """The plainest entry that has this reading and no other."""
    took: Took = ()
    for owners, claims in _spellings(scale, table, layout, reading):
        pairs = [(owner, claim) for owner, claim in zip(owners, claims, strict=True) if claim.word != UNSAID]
        # Beside a moon, a player left out could have a bonus card; so there, an empty pile is spelled out.
        spell_empty = any(claim.word == MOON for claim in claims) and scale.extras
        took = tuple((owner, claim.text(scale)) for owner, claim in pairs if claim != Claim() or spell_empty)
        again = lay_out(took, table)
        found = readings(scale, again.sides, again.values)
        if len(found) == 1 and not found[0].way and found[0].tally.outcome(scale) == reading.tally.outcome(scale):
            break
    return took


def _spellings(
    scale: Scale, table: Table, layout: Layout, reading: Reading
) -> Iterator[tuple[Sequence[str], Sequence[Claim]]]:
    """From what claims no more than was entered, down to one example of who had every card."""
    tally, split = reading.tally, reading.split
    owners = table.sides if reading.way else layout.owners
    by_cards = any(claim.cards or claim.hearts for claim in reading.claims)
    certain = [
        as_cards(scale, pile.cards, pile.penalty) if pile.known and pile.penalty is not None else Claim(pile.points)
        for pile in tally.piles
    ]
    if tally.shooter is not None:
        extras = [tuple(card for card in pile.cards if card in scale.extras) for pile in tally.piles]
        shot = Claim(cards=() if tally.sun else extras[tally.shooter], word=SUN if tally.sun else MOON)
        if any(claim.word == SUN for claim in reading.claims):
            shot = Claim(word=SUN)
        for empty in (Claim(word=UNSAID), None):
            others = [
                Claim(cards=cards)
                if cards and pile.known
                else empty
                if empty and not pile.points
                else Claim(pile.points)
                for cards, pile in zip(extras, tally.piles, strict=True)
            ]
            yield table.sides, [shot if side == tally.shooter else claim for side, claim in enumerate(others)]
        yield (table.sides, [certain[side] if side == tally.shooter else claim for side, claim in enumerate(others)])
    else:
        claims = list(reading.claims)
        for pile, claim in enumerate(claims):
            side = reading.sides[pile]
            if claim.word == REST and reading.sides.count(side) == 1:
                claims[pile] = certain[side] if by_cards else Claim(tally.piles[side].points)
            elif claim.word == REST:
                times = scale.doubling if pile == split.doubled else 1
                claims[pile] = Claim((split.penalty[pile] + split.bonus[pile]) * times)
        yield owners, claims
    yield owners, reading.claims
    yield table.sides, [each if each != Claim() else Claim(0) for each in certain]
    example = []
    for pile, claim in enumerate(reading.claims):
        cards = [card for holder, card in split.example if holder == pile and card != PLAIN]
        example.append(as_cards(scale, cards, split.penalty[pile]) if claim.is_open and claim.word != SUN else claim)
    yield owners, example
