"""The one judge: a hand as entered, to its scores or a refusal that teaches."""

from hearts_cli.errors import Ambiguous, Choice, HeartsError, Illegal, Impossible, Unreadable
from hearts_cli.names import find_name
from hearts_cli.prose import listed
from hearts_cli.referee.faults import Review, review
from hearts_cli.referee.plays import PlayedHand, play_out
from hearts_cli.rules.deal import valid_charges
from hearts_cli.rules.record import Rules
from hearts_cli.rules.table import Table, dealt_in
from hearts_cli.scoring.diagnosis import diagnose
from hearts_cli.scoring.entry import EXAMPLE, NO_TRICKS, Claim, Layout, lay_out, owner_named
from hearts_cli.scoring.hand import Hand
from hearts_cli.scoring.readings import MOST_READINGS, Reading, plain_tally, readings
from hearts_cli.scoring.scale import PLAIN, Scale, scale_for
from hearts_cli.scoring.search import Search
from hearts_cli.scoring.spelling import plainest
from hearts_cli.scoring.tally import Tally, contents, tally_split
from hearts_cli.scoring.totals import Standing
from hearts_cli.scoring.verdict import Sitting, Verdict, pay, scored


def sitting_for(rules: Rules, roster: Table, standing: Standing, hand: Hand) -> Sitting:
    table = dealt_in(rules, roster, hand.out) if hand.out else roster
    size = len(table.players)
    scale = scale_for(rules, size, frozenset(hand.charged and valid_charges(rules, size, hand.charged)))
    return Sitting(scale, roster, table, standing)


def judge(rules: Rules, roster: Table, standing: Standing, hand: Hand) -> Verdict:
    """Everyone on the roster is dealt in but those in `hand.out`."""
    if hand.flaws:
        raise Unreadable(*hand.flaws)
    if (hand.leader or hand.kitty) and not hand.plays:
        raise Unreadable("A leader and a kitty go with the plays. Give the cards in order, or leave those out.")
    sitting = sitting_for(rules, roster, standing, hand)
    scale, table = sitting.scale, sitting.table
    hand = _without_sitters(roster, hand) if hand.out else hand
    if hand.forced or hand.revoke:
        return scored(sitting, None, None, _uncounted(scale, table, hand))
    numbers = [value for _, value in hand.took if isinstance(value, int)]
    tally, entered = None, None
    if hand.plays:
        tally = _legal_tally(scale, table, hand)
    elif len(numbers) == len(hand.took) and tuple(name for name, _ in hand.took) == table.sides:
        tally = plain_tally(scale, numbers)
    if tally is None:
        tally, entered = _one_reading(scale, table, hand)[:2]
    if hand.moon and tally.shooter is None:
        raise Impossible("That hand is no moon, so there is nothing to add or subtract. Leave the choice out.")
    return pay(sitting, tally, hand.moon, entered)


def settle(rules: Rules, roster: Table, standing: Standing, hand: Hand) -> Hand:
    """A new hand as it will be stored: judged, with its reading and the shooter's choice made explicit."""
    if hand.moon and not rules.moon.chosen:
        raise HeartsError(
            f"The shooter has no choice here (moon={rules.moon}).",
            remedy="Leave out --moon, or: hearts rules set moon=choose",
        )
    verdict = judge(rules, roster, standing, hand)
    hand = _without_sitters(roster, hand)
    if verdict.tally and hand.took and not hand.plays:
        scale, table = verdict.scale, dealt_in(rules, roster, hand.out)
        hand = hand._replace(took=plainest(scale, table, lay_out(hand.took, table), _one_reading(scale, table, hand)))
    return hand._replace(moon=verdict.way if rules.moon.chosen else None)


def _without_sitters(roster: Table, hand: Hand) -> Hand:
    """Whoever sat out may be written down with a 0, and with nothing else."""
    if not hand.out:
        return hand
    entries = [(owner_named(name, roster, prefix=False), value) for name, value in hand.took]
    active = [name for name, value in entries if value not in (0, "0hearts")]
    active += [find_name(name, roster.players, prefix=False) for name in (hand.revoke, hand.leader) if name]
    if sitter := next((name for name in active if name in hand.out), None):
        raise Impossible(
            f"{sitter} sits this hand out, so took no cards.",
            remedy="Check the names; hearts pass shows who is out, and hearts next --dealer moves the deal.",
        )
    return hand._replace(took=tuple(entry for entry in entries if entry[0] not in hand.out))


def _uncounted(scale: Scale, table: Table, hand: Hand) -> tuple[int, ...]:
    if hand.moon or (hand.forced and (hand.revoke or hand.plays)):
        raise Unreadable(
            "A forced hand is only its final scores, and a revoke is never a moon. Keep one of the options."
        )
    scores = [0] * len(table.sides)
    layout = lay_out(hand.took, table)
    if hand.revoke:
        # The cards do not count, but what is kept of them must still be a hand.
        if hand.plays:
            refereed(scale, table, hand)
        if hand.took and not readings(scale, layout.sides, layout.values):
            raise Impossible(
                diagnose(scale, layout).problem, remedy="A revoke needs no entries, so you can leave them out."
            )
        scores[table.side_of(find_name(hand.revoke, table.players, prefix=False))] = scale.penalty
        return tuple(scores)
    if not hand.took or any(isinstance(value, str) for value in layout.values):
        raise Unreadable("A forced hand is the final scores, so give a number for each player.")
    for side, value in zip(layout.sides, layout.values, strict=True):
        scores[side] += int(value or 0)
    return tuple(scores)


def _one_reading(scale: Scale, table: Table, hand: Hand) -> Reading:
    if not hand.took:
        raise Unreadable("Say what everyone took.", remedy=EXAMPLE)
    layout = lay_out(hand.took, table)
    found = readings(scale, layout.sides, layout.values)
    if not found:
        raise diagnose(scale, layout)
    if hand.moon:
        found = (
            tuple(each for each in found if each.tally.shooter is not None and each.way in (None, hand.moon)) or found
        )
    if len(found) > 1:
        choices = [_choice(scale, table, layout, each) for each in found]
        question = "That could be more than one hand, and they score differently."
        if len(found) >= MOST_READINGS:
            cards = listed(card for card in scale.extras if card != PLAIN) or "cards"
            question += f" These are only the first few; for another, say who took the {cards}."
        raise Ambiguous(question, choices)
    return found[0]


def _choice(scale: Scale, table: Table, layout: Layout, reading: Reading) -> Choice:
    tally = reading.tally
    piles = [
        f"{side} {pile.points}{f' ({held})' if (held := contents(scale, pile)) else ''}"
        for side, pile in zip(table.sides, tally.piles, strict=True)
        if pile.points or pile.cards
    ]
    label = f"{'no moon' if tally.shooter is None else 'a moon'}: {', '.join(piles)}"
    return Choice(label, plainest(scale, table, layout, reading), reading.way if scale.rules.moon.chosen else None)


def refereed(scale: Scale, table: Table, hand: Hand) -> tuple[PlayedHand, Review, Tally]:
    """A hand given card by card: its tricks, the ruling on each card, and its piles as counted."""
    if hand.leader is None:
        raise Unreadable("Say who led the first card: --leader NAME, or leader in the file.")
    size = len(table.players)
    leader = table.players.index(find_name(hand.leader, table.players, prefix=False))
    played = play_out(scale.rules, size, leader, hand.plays, hand.kitty)
    claims = [Claim(cards=pile) if pile else Claim(word=NO_TRICKS) for pile in played.piles]
    sides = [seat % len(table.sides) for seat in range(size)]
    tally = tally_split(scale, claims, sides, next(Search(scale).splits(claims, sides)))
    return played, review(scale.rules, table.players, played, hand.charged, hand.kitty), tally


def _legal_tally(scale: Scale, table: Table, hand: Hand) -> Tally:
    _, ruled, tally = refereed(scale, table, hand)
    if ruled.faults:
        raise Illegal(
            *map(str, ruled.faults), f"Correct the cards, or score it as a revoke: --revoke {ruled.faults[0].player}"
        )
    if hand.took:
        layout = lay_out(hand.took, table)
        points = [pile.points for pile in tally.piles]
        if all(
            [pile.points for pile in each.tally.piles] != points
            for each in readings(scale, layout.sides, layout.values)
        ):
            played = ", ".join(f"{side} {number}" for side, number in zip(table.sides, points, strict=True))
            raise Impossible(
                f"The plays give {played}, which is not what was entered. Correct one, or keep only the plays."
            )
    return tally
