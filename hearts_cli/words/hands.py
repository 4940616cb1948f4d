"""A scored hand in plain words."""

from hearts_cli.cards import shown
from hearts_cli.game.position import Row
from hearts_cli.names import fold
from hearts_cli.prose import listed, verb
from hearts_cli.rules.moon import Way
from hearts_cli.rules.wording import bonus_cards
from hearts_cli.scoring.tally import contents


def pile_summaries(row: Row) -> list[str]:
    """Each side's score, with what it is known to have taken: 'Ann 16 (Q♠, 3 hearts)'."""
    verdict = row.verdict
    parts = []
    for side, (name, score) in enumerate(zip(row.round.roster.sides, verdict.scores, strict=True)):
        pile = verdict.tally.piles[side] if verdict.tally else None
        telling = pile and (pile.cards or pile.no_tricks or side == verdict.shooter)
        held = contents(verdict.scale, pile) if pile and telling else ""
        held = "sat out" if name in row.round.out else held
        parts.append(f"{name} {score} ({held})" if held else f"{name} {score}")
    return parts


def hand_news(row: Row) -> list[str]:
    """The hand's moments, after a reminder of what would change the score if it were forgotten or wrong."""
    hand, dealt, scale, tally = row.hand, row.round, row.verdict.scale, row.verdict.tally
    news = []
    if scale.rules.chargeable:
        news.append(f"Charged: {shown(hand.charged)}." if hand.charged else "Nothing charged.")
    if hand.leader and scale.rules.lead == "dealer_left":
        due = dealt.left_of(dealt.dealer)
        if fold(hand.leader) != fold(due):
            news.append(f"{hand.leader} led, but with {dealt.dealer} dealing the lead was {due}'s. Check the leader.")
    if tally and tally.shooter is None and any(pile.penalty == scale.penalty for pile in tally.piles):
        why = (
            f"it needs the {listed(bonus_cards(scale.rules))} too" if scale.rules.moon.counts else "this game has none"
        )
        news.append(f"That is every penalty card but no moon: {why}.")
    return news + hand_moments(row)


def hand_moments(row: Row) -> list[str]:
    """What is worth saying aloud about a hand: a moon, a revoke, a reset."""
    hand, verdict, table = row.hand, row.verdict, row.round.roster
    rules, tally = verdict.scale.rules, verdict.tally
    news = []
    if hand.forced:
        news.append("Forced: these scores were taken as given, unchecked.")
    if hand.revoke:
        news.append(f"{hand.revoke} revoked, and takes all {verdict.scale.penalty} penalty points (our own ruling†).")
    if tally and tally.shooter is not None:
        shot = f"{table.sides[tally.shooter]} shot the {'sun' if tally.sun else 'moon'}"
        if verdict.way is None:
            left = row.round.left_of(table.players[tally.shooter])
            news.append(f"{shot}, which wins outright. If anyone is waiting to play, {left} gives up the seat.")
        elif verdict.way is Way.ADD:
            spared = rules.teams == "individual" and not rules.moon_hits_partner
            others = "opponent" if spared else "of the others dealt in" if row.round.out else "of the others"
            news.append(f"{shot}: {tally.moon} to each {others}.")
        else:
            why = f", as adding would have {rules.moon.why_subtracted}" if rules.moon.why_subtracted else ""
            news.append(f"{shot}: {tally.moon} off{why}.")
    for held in verdict.floored:
        news.append(f"{verb(table.members(held.side), 'stops', 'stop')} at {held.to}, as no total may go lower.")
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
    name = row.round.roster.sides[side]
    if name in row.round.out:
        steps = "sat out, so the average of the others" if scale.rules.sit_out_points is None else "sat out"
    elif tally:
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
        if tally.shooter is not None and scale.rules.moon_voids_bonus and undoubled != pile.penalty:
            own = "every penalty card 0 + " if side == tally.shooter else ""
            steps = f"{own}bonus cards 0 in a moon hand"
        if doubled:
            steps = f"({steps}) × {scale.doubling} for the {scale.rules.doubler}"
        if tally.shooter is not None and verdict.way is None:
            steps = "no points, as the moon wins outright"
        elif moon := score - pile.score:
            steps += f" {'+' if moon > 0 else '-'} {'sun' if tally.sun else 'moon'} {abs(moon)}"
    before = row.before.totals[name]
    moves = [f", held at {each.to}" for each in verdict.floored if each.side == side]
    moves += [f", reset to {each.to}" for each in verdict.resets if each.side == side]
    return f"{name}: {steps} = {score}. Total {before} to {before + score}{''.join(moves)}."
