"""A game in plain words: who leads, how near the end is, the deal, and what changed between hands."""

from hearts_cli.game.changes import Adjust, Amend, Join, Leave, Next
from hearts_cli.game.position import Event, Position, Round
from hearts_cli.game.replay import Game
from hearts_cli.names import fold
from hearts_cli.prose import counted, listed, verb
from hearts_cli.queries.standing import standings
from hearts_cli.rules.passing import pass_sentence
from hearts_cli.rules.record import differences
from hearts_cli.rules.wording import change_sentences
from hearts_cli.scoring.totals import Reason, end_total


def event_sentence(event: Event) -> str:
    before, after = event.before, event.after
    match change := event.change:
        case Adjust():
            points = listed(f"{name} {points:+}" for name, points in change.points)
            return f"Adjusted: {points}{f' ({change.note})' if change.note else ''}."
        case Next():
            said = [change.dealer and f"{change.dealer} deals", change.passed and f"the pass is {change.passed}"]
            return f"From here, {listed(filter(None, said))}."
        case Join(replacing=None):
            total = after.totals[change.name]
            for leaver in before.gone:
                if fold(leaver.name) == fold(change.name):
                    missed = counted(change.after - leaver.after, "hand")
                    return f"{change.name} is back on {total}, having missed {missed}."
            return f"{change.name} joins on {total}."
        case Join():
            return f"{change.name} takes over from {change.replacing}."
        case Leave():
            return f"{change.name} leaves."
        case Amend():
            changes = change_sentences(after.rules, after.size, differences(after.rules, before.rules))
            return f"From hand {change.after + 1}: {' '.join(changes) or 'The rules are as they were.'}"
    return "The game was stopped here."


def deal_sentence(dealt: Round) -> str:
    deals = f"{dealt.dealer} deals hand {dealt.number}"
    if dealt.out:
        deals += " and sits out" if dealt.out == (dealt.dealer,) else f"; {verb(dealt.out, 'sits', 'sit')} out"
    return f"{deals}. {pass_sentence(dealt.passed, dealt.rules, len(dealt.dealt_in))}"


def who_passes(dealt: Round) -> list[str]:
    return [f"{name} to {listed(to)}" for name, to in dealt.receivers.items()]


def lead_sentence(at: Position) -> str:
    """Who has won, or who is ahead."""
    if at.ending and at.ending.reason is Reason.MOON:
        return f"{verb(at.winners, 'wins', 'win')} by shooting the moon."
    places = standings(at)
    ahead = [each for each in places if each.place == 1]
    names, total = listed(each.name for each in ahead), places[0].total
    plural = len(ahead[0].players) > 1
    if at.ending:
        won = "share the win" if len(ahead) > 1 else "win" if plural else "wins"
        return f"{names} {won} with {total}."
    if len(ahead) == len(places):
        return f"All level on {total}."
    if len(ahead) > 1:
        return f"{names} share the lead on {total}."
    return f"{names} {'lead' if plural else 'leads'} on {total}, by {places[1].total - total}."


def over_sentence(at: Position) -> str:
    return f"Game over: {lead_sentence(at)}"


def end_sentence(at: Position) -> str:
    """How near the end is, for a game that is not over."""
    rules, totals = at.rules, at.totals
    if at.tied:
        tied = listed(each.name for each in standings(at) if each.place == 1)
        return f"{tied} are tied for lowest, so play goes on until someone leads alone."
    if rules.hands:
        return f"{counted(rules.hands - at.standing.hands, 'hand')} to go."
    highest = max(totals.values())
    nearest = [side for side, total in totals.items() if total == highest]
    goal = f"passing {rules.target}" if rules.end == "exceed" else rules.target
    if len(nearest) == len(totals):
        return f"The game ends on {goal}."
    alone = len(nearest) == 1 and nearest[0] in at.roster.players
    return f"{listed(nearest)} {'is' if alone else 'are'} {end_total(rules) - highest} from {goal}."


def unscored_sentence(game: Game) -> str:
    later = game.unscored
    which = f"Hand {later[0]} is" if len(later) == 1 else f"Hands {later[0]} to {later[-1]} are"
    said = f"{which} kept but unscored: the game ended after hand {game.hand_count}."
    if any(each.after > game.hand_count for each in game.session.changes):
        said += " Changes made after that do not count either."
    return said
