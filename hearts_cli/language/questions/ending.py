"""Whether the game is over, how near its end is, who may win, and who owes what."""

from contextlib import suppress
from dataclasses import replace
from math import inf

from hearts_cli.errors import HeartsError
from hearts_cli.game.position import Position
from hearts_cli.game.replay import Game
from hearts_cli.language.questions import claims
from hearts_cli.language.questions.query import Finding, Query, When
from hearts_cli.language.questions.scores import standing, totals_at
from hearts_cli.queries.standing import position_after
from hearts_cli.queries.suppose import Sure, could_end, room, suppose
from hearts_cli.rules.wording import sentence
from hearts_cli.scoring.scale import scale_for
from hearts_cli.scoring.totals import end_total
from hearts_cli.words.game import end_sentence, lead_sentence, over_sentence

SURE = {Sure.YES: True, Sure.NO: False}


def _state(game: Game) -> list[str]:
    at = game.position
    return [over_sentence(at)] if game.over else [f"The game is not over. {end_sentence(at)}"]


def over(query: Query, game: Game, when: When | None) -> Finding:
    if when and query.has("handno"):
        then = position_after(game, when.after)
        return Finding(
            [f"After hand {when.after}: {over_sentence(then) if then.ending else end_sentence(then)}"],
            bool(then.ending),
        )
    if query.has("will", "thishand") and not game.over:
        return could_it_end(query, game, None)._replace(so=None)
    if not query.has("name", "anyone", "who", "everyone"):
        return Finding(_state(game), game.over != query.has("going"))
    at = game.position
    truths = {each: room(at, each.name) == 0 and not at.rules.hands for each in totals_at(at, query)}
    out = [f"{each.name} is on {each.low:g}." for each in claims.concerned(query, dict(truths))]
    return Finding([*out, *_state(game)], claims.verdict(query, dict(truths)) if query.has("out") else None)


def winner(query: Query, game: Game, _: When | None) -> Finding:
    if game.over or query.has("stop"):
        found = standing(query, game.position)
        won = all(name in game.winners for name in query.names) if game.over and query.has("won") else found.so
        lines = found.lines if query.has("lost", "howmany") else [lead_sentence(game.position)]
        return Finding(lines, won if query.names or game.over else None)
    if query.has("can"):
        wins = could_end(game.position, game.session.charged).wins(query.names[0])
        said = {Sure.NO: "cannot", Sure.UNKNOWN: "may or may not be able to"}.get(wins, "could")
        line = f"Hand {game.hand_count + 1} {said} end the game with {query.names[0]} lowest."
        return Finding([line, lead_sentence(game.position)], None if wins is Sure.UNKNOWN else wins is not Sure.NO)
    lines = ["Nobody has won yet: the lowest total wins when the game ends.", lead_sentence(game.position)]
    return Finding(lines, False if query.has("did", "done", "has") else None)


def could_it_end(query: Query, game: Game, _: When | None) -> Finding:
    at = game.position
    if game.over:
        return Finding(_state(game))
    supposed = could_end(at, game.session.charged)
    if query.has("name", "reach", "bound", "who") or (query.has("out") and at.rules.hands):
        goal = query.bound.low if query.bound else end_total(at.rules)
        sides = [at.roster.sides[at.roster.side_of(name)] for name in query.names] or at.roster.sides
        rising = not query.bound or query.bound.high == inf
        soon = rising and query.has("thishand", "nexthand", "hand") and not (at.rules.chargeable or at.rules.hands)
        so = claims.some(_can_get_to(at, side, goal, query.has("reach")) for side in sides) if soon else None
        return Finding(how_near(query, game, None).lines, so)
    if ending := supposed.ending:
        scores = ", ".join(f"{side} {score}" for side, score in zip(at.roster.sides, ending.scores, strict=True))
        moon = "" if ending.shooter is None else f"a moon by {at.roster.sides[ending.shooter]}, "
        sure = supposed.ends is Sure.YES
        lines = [
            end_sentence(at),
            f"Hand {at.round().number} {'ends it' if sure else f'could end it, as with {moon}{scores}'}.",
        ]
        return Finding(
            lines, True if (sure or query.has("can")) and not (query.has("out") and at.rules.moon.wins) else None
        )
    lines = [f"Hand {at.round().number} cannot end it."] if supposed.ends is Sure.NO else []
    soon = query.has("nexthand", "thishand", "hand", "now", "finalhand")
    return Finding([*lines, end_sentence(at)], SURE.get(supposed.ends) if soon else None)


def _can_get_to(at: Position, side: str, goal: float, before_a_reset: bool) -> bool | None:
    """Yes if one of the heaviest piles does it, or someone else's moon."""
    at = at._replace(rules=replace(at.rules, reset={})) if before_a_reset else at
    if suppose(at, ()).bounds[side][1] < goal:
        return False
    most = scale_for(at.rules, at.size).penalty
    for points in (0, *range(most - 1, most - 4, -1)):
        with suppress(HeartsError):
            if any(each.total >= goal for each in suppose(at, ((side, points),)).results[side]):
                return True
    return None


def how_near(query: Query, game: Game, _: When | None) -> Finding:
    at, rules = game.position, game.rules
    goal = next((phrase.numbers[0] for phrase in query.all("reach", "fromnumber")), None)
    if game.over or (rules.hands and goal is None):
        return Finding([over_sentence(at) if game.over else end_sentence(at)])
    figures = claims.ordered(totals_at(at, query._replace(phrases=())))[::-1]
    far = query.has("most") and query.has("room")
    shown = claims.figures_of(query.players, figures) or (
        figures if query.has("everyone", "me") else [each for each in figures if each.low == figures[-far].low]
    )
    lines, truths = [], {}
    for figure in figures:
        total, mark = int(figure.low), end_total(rules) if goal is None else goal
        needed = room(at, figure.name) or 0
        said = f"{figure.name} is on {total}, {abs(mark - total)} {'from' if mark >= total else 'past'} {mark}"
        if mark in rules.reset and mark > total:
            said += f". Exactly {mark} falls to {rules.reset[mark]}"
            if mark == end_total(rules) and needed:
                said += f", so it takes {needed} to go out"
        if query.has("room", "limit") and query.has("can") and needed and goal is None:
            said += f". {needed - 1} more is the most that keeps the game going"
        lines += [f"{said}."] if figure in shown else []
        bound = (
            next((query.bound for _ in query.all("number", "bound")), None) if not query.has("reach", "room") else None
        )
        truths[figure] = bound and claims.within(mark - total, mark - total if goal else needed, bound)
        if not bound and query.has("most") and not far:
            truths[figure] = figure.low == figures[0].low
    return Finding(lines, claims.verdict(query, truths))


def resets(query: Query, game: Game, _: When | None) -> Finding:
    """Where a total falls back to, and how far it is from that."""
    rules, at = game.rules, game.position
    figures = totals_at(at, query)
    lines = [
        f"{figure.name} is on {figure.low:g}: {mark - figure.low:g} more makes exactly {mark}, which falls to {to}."
        for figure in claims.figures_of(query.players, figures) or claims.ordered(figures)[-1:]
        for mark, to in rules.reset.items()
        if mark > figure.low
    ]
    return Finding(lines or [sentence("reset", rules, at.size)], None if rules.reset else False)


def chances(query: Query, game: Game, _: When | None) -> Finding:
    from hearts_cli.queries.odds import odds
    from hearts_cli.words.odds import basis_sentence, hands_left_sentence, odds_lines, percent

    at = game.position
    if game.over:
        return Finding(
            _state(game),
            False
            if query.has("can") and query.has("won", "catch") and query.names and query.names[0] not in game.winners
            else None,
        )
    if query.has("remaining") and at.rules.hands:
        return Finding([end_sentence(at)])
    found = odds(at, game.session.charged)
    if query.has("remaining"):
        return Finding([end_sentence(at), hands_left_sentence(found), basis_sentence(found)])
    named = claims.figures_of(query.players, totals_at(at, query._replace(phrases=())))
    lines = [f"{each.name}, on {each.low:g}, has a chance of {percent(found, each.name)} of winning." for each in named]
    so = None
    if query.has("can") and query.has("won", "comeback") and named:
        # A game played out shows that they can. That none does proves nothing, unless this hand must be the last.
        so = True if not found.cut and all(found.chances[each.name] for each in named) else None
        last = None if so else could_end(at, game.session.charged)
        if last and last.ends is Sure.YES and last.wins(query.names[0]) is Sure.NO:
            return Finding(
                [f"This hand ends the game, and cannot leave {query.names[0]} lowest.", lead_sentence(at)], False
            )
    return Finding([*lines, basis_sentence(found)] if named else odds_lines(found), so)


def stakes(_: Query, game: Game, __: When | None) -> Finding:
    from hearts_cli.queries.stakes import has_stake, settlement
    from hearts_cli.words.stakes import settlement_lines

    if not has_stake(game):
        return Finding(
            ["This game has no stake, so nobody owes anything.", "At a cent a point: hearts settle --stake 1"]
        )
    return Finding(settlement_lines(settlement([game])))
