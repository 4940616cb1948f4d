"""The one judge: a hand as entered, to its scores or a refusal that teaches."""

from typing import NamedTuple

from hearts_cli.errors import Ambiguous, Choice, HeartsError, Illegal, Impossible, Unreadable
from hearts_cli.names import find_name
from hearts_cli.prose import listed
from hearts_cli.referee.faults import Review, review
from hearts_cli.referee.plays import PlayedHand, play_out
from hearts_cli.rules.deal import valid_charges
from hearts_cli.rules.record import Rules
from hearts_cli.rules.table import Table
from hearts_cli.scoring.diagnosis import diagnose
from hearts_cli.scoring.ending import Ending, Reset, Standing, after_hand, ending
from hearts_cli.scoring.entry import EXAMPLE, NO_TRICKS, Claim, Layout, lay_out
from hearts_cli.scoring.readings import MOST_READINGS, Reading, plain_tally, readings
from hearts_cli.scoring.scale import PLAIN, Scale, scale_for
from hearts_cli.scoring.search import Search
from hearts_cli.scoring.session import Hand
from hearts_cli.scoring.settle import settled
from hearts_cli.scoring.tally import ADD, SUBTRACT, WAYS, Tally, contents, paid, tally_split


class Verdict(NamedTuple):
    """`tally` is None for a forced hand and a revoke, whose cards are not counted."""

    scale: Scale
    tally: Tally | None
    way: str | None
    scores: tuple[int, ...]
    standing: Standing
    resets: tuple[Reset, ...]
    ending: Ending | None

    @property
    def shooter(self) -> int | None:
        return self.tally.shooter if self.tally else None


def hand_scale(rules: Rules, table: Table, hand: Hand) -> Scale:
    size = len(table.players)
    return scale_for(rules, size, frozenset(hand.charged and valid_charges(rules, size, hand.charged)))


def judge(rules: Rules, table: Table, standing: Standing, hand: Hand) -> Verdict:
    if hand.flaws:
        raise Unreadable(*hand.flaws)
    if (hand.leader or hand.kitty) and not hand.plays:
        raise Unreadable("A leader and a kitty go with the plays. Give the cards in order, or leave those out.")
    scale = hand_scale(rules, table, hand)
    if hand.forced or hand.revoke:
        return _verdict(scale, table, standing, None, None, _uncounted(scale, table, hand))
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
    return pay(scale, table, standing, tally, hand.moon, entered)


def settle(rules: Rules, table: Table, standing: Standing, hand: Hand) -> Hand:
    """A new hand as it will be stored: judged, with its reading and the shooter's choice made explicit."""
    if hand.moon and rules.moon != "choose":
        raise HeartsError(
            f"The shooter has no choice here (moon={rules.moon}). Leave out --moon, or: hearts rules set moon=choose"
        )
    verdict = judge(rules, table, standing, hand)
    if verdict.tally and hand.took and not hand.plays:
        took = settled(verdict.scale, table, lay_out(hand.took, table), _one_reading(verdict.scale, table, hand))
        hand = hand._replace(took=took)
    return hand._replace(moon=verdict.way if rules.moon == "choose" else None)


def pay(
    scale: Scale, table: Table, standing: Standing, tally: Tally, chosen: str | None, entered: str | None = None
) -> Verdict:
    """Scores a counted hand. `chosen` is the shooter's choice; `entered` the way the numbers were already paid."""
    rule, shooter = scale.rules.moon, tally.shooter

    def paying(way: str | None) -> Verdict:
        return _verdict(scale, table, standing, tally, way, paid(scale, tally, way))

    if shooter is None:
        return paying(None)
    way = rule if rule in WAYS else None
    if rule == "add_unless_lose":
        end = paying(ADD).ending
        way = SUBTRACT if end and not set(end.winners) <= set(table.team_of(shooter)) else ADD
    elif rule == "choose":
        way = chosen or entered
        if way is None:
            choices = [Choice(f"{way}: {outlook(table, paying(way))}", moon=way) for way in WAYS]
            raise Ambiguous(f"{table.sides[shooter]} shot the moon and must choose how it is paid.", choices)
    for said in (chosen, entered):
        if said and said != way:
            rule_is = (
                f"--moon says {way}" if rule == "choose" else f"here it must {way or 'win outright'} (moon={rule})"
            )
            raise Impossible(f"The moon is entered as {said}, but {rule_is}. Enter it as NAME=moon.")
    return paying(way)


def outlook(table: Table, verdict: Verdict) -> str:
    """The totals a hand would leave, and who would win if it ends the game."""
    totals = ", ".join(f"{side} {total}" for side, total in zip(table.sides, verdict.standing.totals, strict=True))
    return f"{totals}; {listed(table.members(*verdict.ending.winners))} would win" if verdict.ending else totals


def _verdict(
    scale: Scale, table: Table, before: Standing, tally: Tally | None, way: str | None, scores: tuple[int, ...]
) -> Verdict:
    rules = scale.rules
    standing, resets = after_hand(rules, before, scores)
    if tally and tally.shooter is not None and rules.moon == "win":
        return Verdict(scale, tally, way, scores, standing, resets, Ending(table.team_of(tally.shooter), "moon"))
    return Verdict(scale, tally, way, scores, standing, resets, ending(rules, table, standing))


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
            raise Impossible(diagnose(scale, layout), "A revoke needs no entries, so you can leave them out.")
        scores[table.side_of(find_name(hand.revoke, table.players, prefix=False))] = scale.penalty
        return tuple(scores)
    if not hand.took or any(isinstance(value, str) for value in layout.values):
        raise Unreadable("A forced hand is the final scores, so give a number for each player.")
    for side, value in zip(layout.sides, layout.values, strict=True):
        scores[side] += int(value or 0)
    return tuple(scores)


def _one_reading(scale: Scale, table: Table, hand: Hand) -> Reading:
    if not hand.took:
        raise Unreadable("Say what everyone took.", EXAMPLE)
    layout = lay_out(hand.took, table)
    found = readings(scale, layout.sides, layout.values)
    if not found:
        raise Impossible(diagnose(scale, layout))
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
    words = tuple(f"{owner}={value}" for owner, value in settled(scale, table, layout, reading))
    return Choice(label, words, reading.way if scale.rules.moon == "choose" else None)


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
