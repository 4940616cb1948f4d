"""A game and its hands in plain words, for every place that speaks of them."""

from hearts_cli.cards import shown
from hearts_cli.names import fold
from hearts_cli.prose import counted, listed
from hearts_cli.rules.passing import pass_sentence, receivers
from hearts_cli.rules.record import Rules
from hearts_cli.rules.wording import OUR_RULING, bonus_cards
from hearts_cli.scoring.ending import end_total, leaders
from hearts_cli.scoring.game import Event, Game, Row
from hearts_cli.scoring.position import Round
from hearts_cli.scoring.session import Adjust, Join, Leave, Next
from hearts_cli.scoring.tally import ADD, contents


def verb(names: tuple[str, ...] | list[str], singular: str, plural: str) -> str:
    """'Ann wins', 'Ann and Cat win'."""
    return f"{listed(names)} {singular if len(names) == 1 else plural}"


def pile_summaries(row: Row) -> list[str]:
    """Each side's score, with what it is known to have taken: 'Ann 16 (Q♠, 3 hearts)'."""
    verdict = row.verdict
    parts = []
    for side, (name, score) in enumerate(zip(row.round.table.sides, verdict.scores, strict=True)):
        pile = verdict.tally.piles[side] if verdict.tally else None
        telling = pile and (pile.cards or pile.no_tricks or side == verdict.shooter)
        held = contents(verdict.scale, pile) if pile and telling else ""
        parts.append(f"{name} {score} ({held})" if held else f"{name} {score}")
    return parts


def hand_news(row: Row) -> list[str]:
    """The hand's moments, after a reminder of what would change the score if it were forgotten or wrong."""
    hand, dealt, scale, tally = row.hand, row.round, row.verdict.scale, row.verdict.tally
    players, news = dealt.table.players, []
    if scale.rules.chargeable:
        news.append(f"Charged: {shown(hand.charged)}." if hand.charged else "Nothing charged.")
    if hand.leader and dealt.dealer and scale.rules.lead == "dealer_left":
        due = players[(players.index(dealt.dealer) + 1) % len(players)]
        if fold(hand.leader) != fold(due):
            news.append(f"{hand.leader} led, but with {dealt.dealer} dealing the lead was {due}'s. Check the leader.")
    if tally and tally.shooter is None and any(pile.penalty == scale.penalty for pile in tally.piles):
        why = (
            "this game has none"
            if scale.rules.moon == "off"
            else f"it needs the {listed(bonus_cards(scale.rules))} too"
        )
        news.append(f"That is every penalty card but no moon: {why}.")
    return news + hand_moments(row)


def hand_moments(row: Row) -> list[str]:
    """What is worth saying aloud about a hand: a moon, a revoke, a reset."""
    hand, verdict, table = row.hand, row.verdict, row.round.table
    rules, tally = verdict.scale.rules, verdict.tally
    news = []
    if hand.forced:
        news.append("Forced: these scores were taken as given, unchecked.")
    if hand.revoke:
        news.append(f"{hand.revoke} revoked, and takes all {verdict.scale.penalty} penalty points (our own ruling†).")
    if tally and tally.shooter is not None:
        shot = f"{table.sides[tally.shooter]} shot the {'sun' if tally.sun else 'moon'}"
        if verdict.way is None:
            left = table.players[(tally.shooter + 1) % len(table.players)]
            news.append(f"{shot}, which wins outright. If anyone is waiting to play, {left} gives up the seat.")
        elif verdict.way == ADD:
            spared = rules.teams == "individual" and not rules.moon_hits_partner
            news.append(f"{shot}: {tally.moon} to each {'opponent' if spared else 'of the others'}.")
        else:
            why = ", as adding would have lost the game" if rules.moon == "add_unless_lose" else ""
            news.append(f"{shot}: {tally.moon} off{why}.")
    for reset in verdict.resets:
        members = table.members(reset.side)
        falls = "falls" if len(members) == 1 else "fall"
        news.append(f"{verb(members, 'lands', 'land')} on exactly {reset.landed} and {falls} back to {reset.to}.")
    return news


def arithmetic(row: Row, side: int) -> str:
    """How one side's score for a hand comes about, and what it does to the total."""
    verdict, score = row.verdict, row.verdict.scores[side]
    scale, tally = verdict.scale, verdict.tally
    steps = "as given" if row.hand.forced else "the revoke" if score else "nothing, after a revoke"
    if tally:
        pile = tally.piles[side]
        doubled = scale.rules.doubler in pile.cards
        undoubled = pile.points // scale.doubling if doubled else pile.points
        terms = [f"{card} {scale.worth[card]}" for card in pile.cards if scale.worth[card]]
        left = undoubled - sum(scale.worth[card] for card in pile.cards)
        if side == tally.shooter:
            terms = [
                "every penalty card 0",
                *(f"{card} {scale.worth[card]}" for card in pile.cards if scale.worth[card] < 0),
            ]
        elif left and pile.known:
            terms.append(f"hearts {left}")
        elif left:
            terms.append(f"{'other cards' if terms else 'cards worth'} {left}")
        steps = " + ".join(terms) or (f"no tricks {pile.score}" if pile.no_tricks else "no points")
        if doubled:
            steps = f"({steps}) × {scale.doubling} for the {scale.rules.doubler}"
        if tally.shooter is not None and verdict.way is None:
            steps = "no points, as the moon wins outright"
        elif moon := score - pile.score:
            steps += f" {'+' if moon > 0 else '-'} {'sun' if tally.sun else 'moon'} {abs(moon)}"
    before = row.before.totals[side]
    reset = "".join(f", reset to {each.to}" for each in verdict.resets if each.side == side)
    return f"{row.round.table.sides[side]}: {steps} = {score}. Total {before} to {before + score}{reset}."


def event_sentence(event: Event) -> str:
    match change := event.change:
        case Adjust():
            points = listed(f"{name} {points:+}" for name, points in change.points)
            return f"Adjusted: {points}{f' ({change.note})' if change.note else ''}."
        case Next():
            said = [f"{change.dealer} deals"] * bool(change.dealer) + [f"the pass is {change.passed}"] * bool(
                change.passed
            )
            return f"From here, {listed(said)}."
        case Join(replacing=None):
            return f"{change.name} joins on {event.totals[event.table.side_of(change.name)]}."
        case Join():
            return f"{change.name} takes over from {change.replacing}."
        case Leave():
            return f"{change.name} leaves."
    return "The game was stopped here."


def deal_sentence(rules: Rules, dealt: Round) -> str:
    return f"{dealt.dealer} deals hand {dealt.number}. {pass_sentence(dealt.passed, rules, len(dealt.table.players))}"


def who_passes(dealt: Round) -> list[str]:
    return [f"{name} to {listed(to)}" for name, to in receivers(dealt.passed, dealt.table.players).items()]


def lead_sentence(game: Game) -> str:
    """Who has won, or who is ahead."""
    table, places = game.table, game.places()
    end = game.position.ending
    if end and end.reason == "moon":
        return f"Game over: {verb(game.winners, 'wins', 'win')} by shooting the moon."
    ahead = [team for place, team, _ in places if place == 1]
    names = listed(table.team_name(team) for team in ahead)
    plural = len(ahead) > 1 or len(table.members(*ahead[0])) > 1
    if end:
        won = "share the win" if len(ahead) > 1 else "win" if plural else "wins"
        return f"Game over: {names} {won} with {places[0][2]}."
    if len(ahead) == len(places):
        return f"All level on {places[0][2]}."
    if len(ahead) > 1:
        return f"{names} share the lead on {places[0][2]}."
    return f"{names} {'lead' if plural else 'leads'} on {places[0][2]}, by {places[1][2] - places[0][2]}."


def end_sentence(game: Game) -> str:
    """How near the end is, for a game that is not over."""
    rules = game.rules
    if game.tied:
        tied = listed(game.table.team_name(team) for team in leaders(game.table, game.totals))
        return f"{tied} are tied for lowest, so play goes on until someone leads alone."
    if rules.hands:
        return f"{counted(rules.hands - game.hand_count, 'hand')} to go."
    highest = max(game.totals)
    nearest = game.table.members(*(side for side, total in enumerate(game.totals) if total == highest))
    goal = f"{'passing ' * (rules.end == 'exceed')}{rules.target}"
    if len(nearest) == len(game.table.players):
        return f"The game ends on {goal}."
    sides = [side for side, total in zip(game.table.sides, game.totals, strict=True) if total == highest]
    return f"{listed(sides)} {'is' if len(nearest) == 1 else 'are'} {end_total(rules) - highest} from {goal}."


def unscored_sentence(game: Game) -> str:
    later = game.unscored
    which = f"Hand {later[0]} is" if len(later) == 1 else f"Hands {later[0]} to {later[-1]} are"
    also = " Changes made after that do not count either." * any(
        each.after > game.hand_count for each in game.session.changes
    )
    return f"{which} kept but unscored: the game ended after hand {game.hand_count}.{also}"


def footnote(lines: list[str]) -> list[str]:
    """The lines, with the meaning of † added if one of them uses it."""
    return [*lines, OUR_RULING] if any("†" in line for line in lines) else lines
