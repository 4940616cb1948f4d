"""What if: the next hand with some piles given. There is a verdict only if it holds however the rest falls."""

from collections.abc import Mapping, Sequence

from hearts_cli.game.position import Position, settled
from hearts_cli.game.replay import Game
from hearts_cli.language.questions import claims
from hearts_cli.language.questions.claims import Figure
from hearts_cli.language.questions.ending import SURE, how_near
from hearts_cli.language.questions.query import Finding, Query, Supposition
from hearts_cli.language.questions.scores import standing, weighed
from hearts_cli.prose import listed
from hearts_cli.queries.suppose import Result, Supposed, Sure, suppose
from hearts_cli.scoring.hand import Hand
from hearts_cli.scoring.totals import end_total
from hearts_cli.scoring.verdict import Verdict


def what_if(query: Query, game: Game, given: Supposition) -> Finding:
    at, roster = game.position, game.roster
    reach = {roster.sides[roster.side_of(name)]: total for name, total in given.reach}
    if given.revoke or not given.took:
        took = tuple(
            (side, reach.get(side, total) - total)
            for side, total in at.totals.items()
            if reach and side not in at.round().out
        )
        hand = Hand(took, charged=game.session.charged, revoke=given.revoke, forced=bool(reach))
        found = _settled(query, game, settled(at, hand).verdict, [*reach] or roster.sides)
        return found._replace(lines=[*found.lines, *(["That is with the others as they are."] if reach else [])])
    at = at._replace(standing=at.standing._replace(totals=tuple((at.totals | reach).values())))
    game = game._replace(position=at)
    supposed = suppose(at, given.took, game.session.charged, given.way)
    ways = {results[0].verdict.way for results in supposed.results.values()} - {None}
    if not (ways and at.rules.moon.chosen and not given.way):
        return _open(query, game, given, supposed)
    each = [
        _open(query, game, given._replace(way=way), suppose(at, given.took, game.session.charged, way))
        for way in at.rules.moon.ways
    ]
    lines = [f"To {way}: {' '.join(found.lines)}" for way, found in zip(at.rules.moon.ways, each, strict=True)]
    return Finding(lines, claims.agreed(found.so for found in each))


def working(side: str, before: int, score: int, total: int) -> str:
    said = f"{side} {before} {'-' if score < 0 else '+'} {abs(score)} = {before + score}"
    return (
        said
        if total == before + score
        else f"{said}, which {'falls to' if total < before + score else 'is held at'} {total}"
    )


def _workings(at: Position, verdict: Verdict, sides: Sequence[str]) -> list[str]:
    moved = zip(at.roster.sides, at.standing.totals, verdict.scores, verdict.standing.totals, strict=True)
    return [working(*each) for each in moved if each[0] in sides]


def _moon(at: Position, verdict: Verdict) -> str:
    return "" if verdict.shooter is None else f"A moon by {at.roster.sides[verdict.shooter]}: "


def _settled(query: Query, game: Game, verdict: Verdict, shown: Sequence[str]) -> Finding:
    """Everyone's score is known, so the question is put to the position that follows."""
    before, after = game.position, game.position.passed_on(verdict.standing, verdict.ending)
    lines = [f"{_moon(before, verdict)}{'; '.join(_workings(before, verdict, shown))}."]
    end = f"The game would end, and {listed(after.winners)} would win." if after.ending else "The game would go on."
    if query.kind == "room":
        return Finding([*lines, *how_near(query, game._replace(position=after), None).lines])
    if query.kind == "score":
        found = standing(query, after)
        compared = query.relation or query.place or query.has("gap", "rank", "most", "least", "best", "worst")
        return Finding(
            [*lines, *(f"Then: {line}" for line in found.lines[:1] if compared), end],
            None if verdict.resets and query.bound and not found.so else found.so,
        )
    results = {
        side: [Result(score, before.totals[side] + score, after.totals[side], verdict)]
        for side, score in zip(after.totals, verdict.scores, strict=True)
    }
    wins = {name: name in after.winners for name in after.roster.players}
    return Finding([*lines, end], _verdict(query, before, results, bool(after.ending), wins))


def _open(query: Query, game: Game, given: Supposition, supposed: Supposed) -> Finding:
    at = game.position
    if supposed.only:
        return _settled(query, game, supposed.only, at.roster.sides)
    first = next(iter(supposed.results.values()))[0].verdict
    said, loose = [], [card for card in first.scale.extras if card.code not in str(given.took)]
    for side, (result, *others) in supposed.results.items():
        if first.shooter is not None and loose:
            result, *others = sorted(
                (result, *others),
                key=lambda each: abs(each.score - (0 if each.verdict.way != "subtract" else -first.scale.moon)),
            )
        said.append(working(side, at.totals[side], result.score, result.total))
        if others and first.shooter is None:
            said[-1] += f" ({listed(sorted({each.total for each in others}), 'or')} if someone shoots)"
    rest = [side for side in at.roster.sides if side not in supposed.results]
    lines = [f"{_moon(at, first)}{'; '.join(said)}."]
    if first.shooter is not None and loose:
        # The others' share of the moon shows in a hand where the shooter has those cards too.
        took = tuple(
            (
                name,
                "+".join(["moon", *(card.code for card in loose)])
                if name in at.roster.members(first.shooter)
                else pile,
            )
            for name, pile in given.took
        )
        if bare := suppose(at, took, game.session.charged, given.way).only:
            lines = [
                f"{_moon(at, first)}{'; '.join([*said, *_workings(at, bare, rest)])}; all before the {listed(loose)}."
            ]
    elif rest and (
        query.kind == "winner"
        or (
            query.kind == "score"
            and (
                query.relation
                or query.place
                or query.has("gap")
                or {*query.names} - {name for name, _ in given.took}
                or not query.names
            )
        )
    ):
        lines.append(f"Before the rest of the points: {', '.join(f'{side} {at.totals[side]}' for side in rest)}.")
    if query.kind == "room":
        totals = at.totals | {side: results[0].total for side, results in supposed.results.items()}
        then = game._replace(position=at._replace(standing=at.standing._replace(totals=tuple(totals.values()))))
        lines += [f"Then: {line}" for line in how_near(query, then, None).lines[:1] if query.names]
    winners = listed((listed(each) for each in supposed.examples if each), "or")
    if supposed.ends is Sure.YES:
        lines.append(
            f"The game would end, and {winners} would win{', as the rest falls' if len(supposed.examples) > 1 else ''}."
        )
    elif supposed.ends is Sure.NO:
        lines += ["The game would go on."] if query.kind != "reset" else []
    elif supposed.reached:
        lines.append(f"The game would end, unless the lowest total is shared; {winners} would win.")
    elif query.kind != "score":
        lines.append("Whether the game ends depends on who takes the rest.")
    if query.kind == "score":
        spans = supposed.bounds
        figures = [
            Figure(
                at.roster.team_name(team),
                at.roster.members(*team),
                sum(spans[at.roster.sides[side]][0] for side in team),
                sum(spans[at.roster.sides[side]][1] for side in team),
            )
            for team in (
                at.roster.teams if query.relation or query.place else [(side,) for side in range(len(at.totals))]
            )
        ]
        so = claims.verdict(query, weighed(query, figures))
        # A total that falls back has been at both figures.
        fell = (
            query.bound
            and not so
            and any(each.total != each.landed for results in supposed.results.values() for each in results)
        )
        return Finding(lines, None if fell or (at.rules.moon.wins and (query.relation or query.place)) else so)
    wins = {name: SURE.get(supposed.wins(name)) for name in query.names}
    ends = supposed.reached or SURE.get(supposed.ends)
    if query.has("can") and supposed.ends is Sure.DEPENDS:
        ends = True
    return Finding(lines, _verdict(query, at, supposed.results, ends, wins))


def _verdict(
    query: Query,
    at: Position,
    results: Mapping[str, Sequence[Result]],
    ends: bool | None,
    wins: Mapping[str, bool | None],
) -> bool | None:
    sides = [at.roster.sides[at.roster.side_of(name)] for name in query.names]
    if query.has("won") and (not query.has("can") or query.has("thishand", "nexthand") or ends):
        return claims.every(wins[name] for name in query.names)
    if query.kind == "shot":
        return claims.agreed(each.verdict.shooter is not None for found in results.values() for each in found)
    if query.kind == "reset":
        to = {number for phrase in query.all("number", "fromnumber", "reach") for number in phrase.numbers}
        fell = [[each.total < each.landed and to <= {each.total} for each in results.get(side, ())] for side in sides]
        return claims.every(map(claims.agreed, fell))
    if query.has("out") and sides:
        out = [
            [each.total >= end_total(at.rules) and not at.rules.hands for each in results.get(side, ())]
            for side in sides
        ]
        return claims.every(map(claims.agreed, out))
    if query.kind in ("over", "could_end") and ends is not None and not query.has("reach", "out", "everyone"):
        return ends != query.has("going")
    return None
