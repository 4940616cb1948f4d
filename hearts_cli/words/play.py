"""Rulings on a turn and on a trick, in plain words."""

from hearts_cli.cards import SUIT_NAMES, shown
from hearts_cli.prose import counted, listed
from hearts_cli.queries.play import Taken
from hearts_cli.referee.legal import Turn
from hearts_cli.rules.deal import deal, doubling
from hearts_cli.rules.record import Rules


def assumptions(rules: Rules, size: int, turn: Turn) -> list[str]:
    """What was taken for granted about a turn, each with the flag that says otherwise."""
    assumed = []
    if not turn.trick:
        assumed.append("you are leading (--trick)")
    if not turn.first:
        assumed.append("not the first trick (--first)")
    elif not turn.trick and rules.lead != "dealer_left":
        if turn.opener not in turn.holding:
            assumed.append(f"the lead is yours, though it belongs to whoever holds the {turn.opener}")
        elif turn.opener != deal(rules, size).lowest_club:
            assumed.append(f"the clubs below your {turn.opener} are in the kitty")
    if (rules.must_break or rules.queen_needs_break) and not turn.broken and not turn.first:
        assumed.append("hearts unbroken (--broken)")
    unled = dict.fromkeys(SUIT_NAMES[c.suit] for c in turn.charged if c in turn.holding and c.suit not in turn.led)
    if unled and not turn.first:
        assumed.append(f"{listed(unled)} not led before (--led)")
    if rules.chargeable and not turn.charged:
        assumed.append("nothing charged (--charged)")
    return assumed


def trick_sentences(rules: Rules, taken: Taken) -> list[str]:
    cards, top, suit = taken.cards, taken.top, SUIT_NAMES[taken.cards[0].suit]
    lines = []
    if taken.nine:
        lines.append(f"The {taken.nine} sends the trick round again, in {suit} (nines=false would stop that).")
    elif rules.nines and any(card.rank == 9 for card in cards):
        why = "this is the last trick" if taken.last else "it is not of the suit led"
        lines.append(f"The nine does not boost: {why}.")
    if taken.pairs:
        lines.append(
            f"The two {listed(taken.pairs, 'and the two')} cancel: they cannot win, but still score (decks=2)."
        )
    if taken.to_come:
        ahead = "" if top is None else f" So far {taken.players[top]}'s {cards[top]} is highest."
        due = taken.players[len(cards)]
        return [*lines, f"Not over yet: {counted(taken.to_come, 'card')} to come, and {due} plays next.{ahead}"]
    if taken.winner is None:
        return [
            *lines,
            f"Everything in {suit} cancelled, so nobody takes it. The cards ({counted(taken.points, 'point')}) wait: "
            f"{taken.players[0]} leads again, and the next winner takes them too.",
        ]
    if top is None:
        lines.append(f"{taken.winner} takes it: a last trick that cancels goes to its leader.")
    else:
        highest = "highest unpaired" if taken.pairs else "highest"
        lines.append(f"{taken.winner} takes it with the {cards[top]}, the {highest} card of the suit led ({suit}).")
    scoring = [card for card in (*taken.waiting, *cards) if rules.points[card]]
    worth = f"{counted(taken.points, 'point')} ({shown(scoring)})" if scoring else "no points"
    lines.append(f"It is worth {worth}{', with the cards that were waiting' if taken.waiting else ''}.")
    if rules.doubler in cards:
        times = doubling(rules, taken.charged)
        lines.append(f"The {rules.doubler} multiplies {taken.winner}'s score for the hand by {times}.")
    return lines if taken.last else [*lines, f"{taken.winner} leads next."]
