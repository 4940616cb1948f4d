"""Writing a reading down so that it can only ever be read that way."""

from collections.abc import Iterator, Sequence

from hearts_cli.rules.table import Table
from hearts_cli.scoring.entry import MOON, REST, SUN, UNSAID, Claim, Layout, Took, lay_out
from hearts_cli.scoring.readings import Reading, readings
from hearts_cli.scoring.scale import PLAIN, Scale
from hearts_cli.scoring.tally import Tally, as_cards


def plainest(scale: Scale, table: Table, layout: Layout, reading: Reading) -> Took:
    """The plainest entry that has this reading and no other."""
    took: Took = ()
    for owners, claims in _spellings(scale, table, layout, reading):
        pairs = [(owner, claim) for owner, claim in zip(owners, claims, strict=True) if claim.word != UNSAID]
        pairs.sort(key=lambda pair: (table.players if pair[0] in table.players else table.sides).index(pair[0]))
        # Beside a moon, a player left out could have a bonus card; so there, an empty pile is spelled out.
        spell_empty = any(claim.word == MOON for claim in claims) and scale.extras
        took = tuple((owner, claim.text(scale)) for owner, claim in pairs if claim != Claim() or spell_empty)
        again = lay_out(took, table)
        found = readings(scale, again.sides, again.values)
        if len(found) == 1 and not found[0].way and found[0].tally.outcome(scale) == reading.tally.outcome(scale):
            break
    return took


Spelling = tuple[Sequence[str], Sequence[Claim]]


def _spellings(scale: Scale, table: Table, layout: Layout, reading: Reading) -> Iterator[Spelling]:
    """From what says just what was entered, down to one example of who had every card."""
    tally, split = reading.tally, reading.split
    owners = table.sides if reading.way else layout.owners
    certain = [
        as_cards(scale, pile.cards, pile.penalty) if pile.known and pile.penalty is not None else Claim(pile.points)
        for pile in tally.piles
    ]
    # A moon given as one number a side is written as `moon`. Anything fuller is kept, for a later change of rules.
    entered = [side for side, value in zip(layout.sides, layout.values, strict=True) if value is not None]
    fuller = len(set(entered)) < len(entered) or any(isinstance(value, str) for value in layout.values)
    if tally.shooter is not None and scale.rules.moon.wins and fuller:
        yield owners, reading.claims  # Nothing is scored, so the rest may be left open.
    elif tally.shooter is None or (fuller and not reading.way):
        yield owners, [_without_rest(scale, reading, pile, certain) for pile in range(len(owners))]
    if tally.shooter is not None:
        yield from ((table.sides, claims) for claims in _as_a_moon(scale, tally, tally.shooter, certain))
    yield owners, reading.claims
    yield table.sides, [each if each != Claim() else Claim(0) for each in certain]
    example = []
    for pile, claim in enumerate(reading.claims):
        cards = [card for holder, card in split.example if holder == pile and card != PLAIN]
        example.append(as_cards(scale, cards, split.penalty[pile]) if claim.is_open and claim.word != SUN else claim)
    yield owners, example


def _without_rest(scale: Scale, reading: Reading, pile: int, certain: Sequence[Claim]) -> Claim:
    """`rest` would quietly absorb a later mistake, so it is stored as what it came to."""
    claim, side, split = reading.claims[pile], reading.sides[pile], reading.split
    if claim.word != REST:
        return claim
    partners = [each for other, each in enumerate(reading.claims) if reading.sides[other] == side and other != pile]
    if any(each.cards or each.hearts for each in reading.claims) and all(each == Claim() for each in partners):
        return certain[side]
    return Claim((split.penalty[pile] + split.bonus[pile]) * (scale.doubling if pile == split.doubled else 1))


def _as_a_moon(scale: Scale, tally: Tally, shooter: int, certain: Sequence[Claim]) -> Iterator[list[Claim]]:
    extras = [tuple(card for card in pile.cards if card in scale.extras) for pile in tally.piles]
    claims = [
        Claim(cards=cards) if cards and pile.known else Claim(pile.points)
        for cards, pile in zip(extras, tally.piles, strict=True)
    ]
    claims[shooter] = Claim(word=SUN) if tally.sun else Claim(cards=extras[shooter], word=MOON)
    yield [Claim(word=UNSAID) if claim == Claim(0) else claim for claim in claims]
    yield claims
    yield [certain[side] if side == shooter else claim for side, claim in enumerate(claims)]
