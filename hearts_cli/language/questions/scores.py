"""Totals and places, now or after any hand; the points of some hands; and when a thing was so."""

from collections.abc import Sequence

from hearts_cli.errors import NotFound
from hearts_cli.game.position import Position, Row
from hearts_cli.game.replay import Game, no_such_hand
from hearts_cli.language.questions import claims
from hearts_cli.language.questions.claims import Figure
from hearts_cli.language.questions.query import Finding, Query, Subject, When
from hearts_cli.prose import counted, listed
from hearts_cli.queries.standing import position_after, standings
from hearts_cli.words.game import lead_sentence
from hearts_cli.words.hands import arithmetic, hand_moments, pile_summaries

_STANDINGS = ("top", "first", "last", "place", "rank", "ahead", "behind", "gap", "catch", "level", "need")


def rows_of(game: Game, when: When | None) -> list[Row]:
    if not game.rows or (when and not when.hands):
        raise NotFound("No hand has been played then.") if game.rows else no_such_hand(game.session, 0)
    for number in (when.hands[0], when.hands[-1]) if when else ():
        game.row(number)
    return [row for row in game.rows if not when or row.round.number in when.hands]


def ordinal(place: int) -> str:
    return f"{place}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(place, 'th') }"


def span(rows: Sequence[Row]) -> str:
    first, last = rows[0].round.number, rows[-1].round.number
    return f"hand {first}" if first == last else f"hands {first} to {last}"


def numbered(hands: Sequence[int]) -> str:
    """The latest few, if there are many."""
    return f"hand{'s' if hands[1:] else ''} {'…, ' if hands[8:] else ''}{listed(hands[-8:])}"


def everyone(figures: Sequence[Figure]) -> str:
    return ", ".join(f"{figure.name} {figure.low:g}" for figure in figures)


def totals_at(at: Position, query: Query) -> list[Figure]:
    """Partners who keep their own scores are placed as a team."""
    if not query.has(*_STANDINGS, "won", "lost"):
        return [Figure(side, at.roster.members(n), total, total) for n, (side, total) in enumerate(at.totals.items())]
    lowest = min(each.total for each in standings(at))
    return [
        Figure(each.name, each.players, each.total, each.total, (), each.place == 1 and each.total > lowest)
        for each in standings(at)
    ]


def points_in(rows: Sequence[Row]) -> list[Figure]:
    scored: dict[tuple[str, tuple[str, ...]], dict[int, int]] = {}
    for row in rows:
        for side, name in enumerate((roster := row.round.roster).sides):
            if name not in row.round.out or row.verdict.scores[side]:
                scored.setdefault((name, roster.members(side)), {})[row.round.number] = row.verdict.scores[side]
    return [Figure(*side, sum(hands.values()), sum(hands.values()), tuple(hands)) for side, hands in scored.items()]


def weighed(query: Query, figures: Sequence[Figure]) -> dict[Figure, bool | None]:
    figures = [each for each in figures if not any(phrase.name in each.players for phrase in query.all("butname"))]
    return {figure: claims.holds(query, figure, figures) for figure in claims.ordered(figures)}


def score(query: Query, game: Game, when: When | None) -> Finding:
    of_totals = query.has("total", "on", "reach", *_STANDINGS) and not (
        when and query.has("take") and not query.has("total")
    )
    claimed = query.bound or query.relation or claims.place_claimed(query) or query.has("some")
    words = {word for phrase in query.all("done", "bound") for word in phrase.words}
    a_hand = query.has("take") or (when and "minus" in words)  # "Did Ann go negative in hand 5"
    of_totals = of_totals or (not a_hand and not words.isdisjoint(("been", "go", "gone", "went")))
    recalls = query.has("ever", "always", "when", "times", "hand", "hands") or (
        query.has("reach") and query.has("has", "did")
    )
    recalls = (
        recalls
        or (query.has("done") and not query.has("now", "take") and (not when or query.has("since")))
        or (not when and not words.isdisjoint(("go", "gone", "went")) and query.has("did", "has"))
    )
    if claimed and recalls and not (when and when.point) and not query.has("will"):
        # "Has Ann ever had over 20" may be her total or a hand.
        kinds = [True] if of_totals else [False] if query.has("take", "hand", "hands") else [True, False]
        return claims.together([_history(query, rows_of(game, when), each) for each in kinds])
    coming = when and not when.point and when.hands[0] > game.hand_count
    if not of_totals and (
        not when.point if when else query.past and query.has("take") and not query.has("sofar", "now")
    ):
        if coming and game.rows and query.has("did"):  # "What did Tom get this hand" is the one just recorded.
            when = None
        elif coming and when:
            raise NotFound(f"Hand {when.hands[0]} has not been recorded yet.")
        return _points(query, rows_of(game, when) if when else rows_of(game, None)[-1:])
    if (
        coming
        and when
        and when.hands[0] <= game.hand_count + 2
        and not query.has("handno", "hence", "afterthis", "will")
    ):
        when = None
    if when:
        # "Was Ann winning last hand" may be during it or after it.
        during = [when.hands[0] - 1] if query.past and query.has("lasthand", "lasthands") and not when.point else []
        found = [_then(query, game, after) for after in (*during, when.after)]
        if query.polar and query.has("after") and not of_totals and when.hands:  # "Did Ann take any after hand 2"
            found.append(_points(query, rows_of(game, when)))
    elif (
        query.past
        and game.rows
        and not (game.over and query.relation)
        and not query.has("sofar", "now", "take", "will", "stop", "norule")
    ):
        # "Was Ann on 13" may be now or a hand ago.
        earlier = _then(query, game, game.hand_count - 1) if of_totals else _points(query, game.rows[-1:])
        found = [earlier, _then(query, game, game.hand_count)]
    else:
        found = [standing(query, game.position)]
    return claims.together(found)


def _then(query: Query, game: Game, after: int) -> Finding:
    (first, *rest), so, about = standing(query, position_after(game, after))
    return Finding([f"{f'After hand {after}' if after else 'At the start'}: {first}", *rest], so, about)


def standing(query: Query, at: Position) -> Finding:
    truths = weighed(query, totals_at(at, query))
    figures, place = list(truths), claims.place_claimed(query)
    shown = claims.concerned(query, truths)

    def placed(figure: Figure) -> str:
        own = next(each for each in standings(at) if figure.players[0] in each.players)
        shared = "joint " if sum(each.place == own.place for each in standings(at)) > 1 else ""
        team = "" if own.name == figure.name else f"; {own.name} are"
        place = f"{shared}{ordinal(own.place)} of {len(standings(at))}"
        return f"{figure.name} {_be(figure)} on {figure.low:g}{team or ','} {place}."

    measured = query.has("gap", "catch", "need") or (query.has("howmany") and (query.relation or place))
    measured = measured or (query.bound and query.relation in ("ahead", "behind"))
    if (query.others or len(query.players) > 1 or measured) and (query.relation or measured or query.has("or")):
        if query.subject is not Subject.NAMED and not (
            query.subject is Subject.WHO and query.others and query.relation
        ):
            shown = claims.figures_of((query.players or query.others or [place or 1])[:1], figures)
        pairs = {
            frozenset((one, other)): (one, other)
            for one in reversed(shown)
            for other in claims.rivals(query, one, figures)
        }
        lines = [gap(one, other) for one, other in reversed(pairs.values())]
        lines += [lead_sentence(at)] if place == 1 and len(query.players) > 1 else []
        lines += ["The lowest total wins."] if query.has("need") and query.has("won") else []
    elif query.subject is Subject.NAMED or (place and place != 1):
        lines = [placed(figure) for figure in shown]
        lines += [lead_sentence(at)] if place == 1 and query.polar else []
    elif place == 1 and query.has(*_STANDINGS) and not query.has("butname"):
        lines = [lead_sentence(at)]
    elif query.subject in (Subject.WHO, Subject.ANYONE) and shown and None not in truths.values():
        lines = [f"{everyone(shown)}."]
    else:
        lines = [placed(figure) for figure in shown] if place else []
    nobody = "Nobody. " if not shown and not query.polar and query.subject is Subject.WHO else ""
    so = (
        next(iter(truths.values()))
        if query.has("gap") and len(figures) == 2 and query.subject is Subject.UNSAID
        else claims.verdict(query, truths)
    )
    return Finding(lines or [f"{nobody}{everyone(figures)}."], so, claims.sole(shown))


def _be(figure: Figure) -> str:
    return "are" if figure.players[1:] else "is"


def gap(one: Figure, other: Figure) -> str:
    apart = one.low - other.low
    if not apart:
        return f"{one.name} and {other.name} are level on {one.low:g}."
    way = "behind" if apart > 0 else "ahead of"
    return f"{one.name}, on {one.low:g}, {_be(one)} {abs(apart):g} {way} {other.name}, on {other.low:g}."


def _points(query: Query, rows: Sequence[Row]) -> Finding:
    if query.polar and query.has("take") and not (query.bound or query.relation or claims.place_claimed(query)):
        query = query._replace(phrases=(*query.phrases, query.phrases[0]._replace(concept="some")))
    truths = weighed(query, points_in(rows))
    named = claims.figures_of(query.others, list(truths))
    shown = list(dict.fromkeys([*claims.concerned(query, truths), *named])) or list(truths)
    said = everyone(shown)
    if not rows[1:]:
        piles = dict(zip(rows[0].round.roster.sides, pile_summaries(rows[0]), strict=True))
        said = ", ".join(piles[figure.name] for figure in shown)
    nobody = (
        "Nobody. " if not query.polar and query.subject is Subject.WHO and not claims.concerned(query, truths) else ""
    )
    lines = [f"{nobody}In {span(rows)}: {said}.", *([] if rows[1:] else hand_moments(rows[0]))]
    return Finding(lines, claims.verdict(query, truths))


def _history(query: Query, rows: Sequence[Row], of_totals: bool) -> Finding:
    """The hands in which the claim held, or after which. A shared place counts, as does a total that fell back."""
    held: dict[Figure, list[tuple[int, float]]] = {}
    for row in rows:
        figures = totals_at(row.after, query) if of_totals else points_in([row])
        if query.has("reach"):
            landed = {row.round.roster.sides[move.side]: move.landed for move in row.verdict.resets}
            figures = [each._replace(low=(total := landed.get(each.name, each.low)), high=total) for each in figures]
        if {each for each in query.others if isinstance(each, str)} <= set(row.round.roster.players):
            for figure, so in weighed(query._replace(players=()), figures).items():
                hands = held.setdefault(Figure(figure.name, figure.players, 0, 0), [])
                hands += [] if so is False else [(row.round.number, figure.low)]
    truths: dict[Figure, bool | None] = {figure: bool(hands) for figure, hands in held.items()}
    shown = claims.concerned(query, truths)
    if query.has("always", "since") or not (query.bound or query.has("ever")):
        at_times = False if query.has("always") else None
        truths = {figure: at_times if 0 < len(hands) < len(rows) else bool(hands) for figure, hands in held.items()}
    lines = []
    for figure in shown:
        times = [f"{number} ({value:g})" for number, value in held[figure]]
        which = f": hand{'s' if times[1:] else ''} {'…, ' if times[8:] else ''}{listed(times[-8:])}" if times else ""
        often = f"{len(times) or 'none'} of {counted(len(rows), 'hand')}"
        lines.append(f"For {figure.name} that was so {'after' if of_totals else 'in'} {often}{which}.")
    sure = len(query.players) < 2 and not (query.has("most", "least", "best", "worst") and query.has("times", "hands"))
    return Finding(lines or [f"Nobody, in {span(rows)}."], claims.verdict(query, truths) if sure else None)


def extreme(query: Query, game: Game, _: When | None) -> Finding:
    """Someone's best or worst hand, or the table's."""
    pick, word = (min, "best") if query.has("best", "least") else (max, "worst")
    hands = [figure for row in rows_of(game, None) for figure in points_in([row])]
    groups = [[each for each in hands if name in each.players] for name in query.names] or [hands]
    lines = []
    for group in filter(None, groups):
        value = pick(figure.low for figure in group)
        holders: dict[str, list[int]] = {}
        for figure in (figure for figure in group if figure.low == value):
            holders.setdefault(figure.name, []).extend(figure.hands)
        whose = f"{group[0].name}'s" if query.names else "The"
        where = "; ".join(
            f"{'' if query.names else f'{name} '}in {numbered(numbers)}" for name, numbers in holders.items()
        )
        lines.append(f"{whose} {word} hand is {value:g}: {where}.")
    return Finding(lines or [f"{listed(query.names)} has played no hand yet."])


def average(query: Query, game: Game, when: When | None) -> Finding:
    rows = rows_of(game, when)
    means = [each._replace(low=(mean := each.low / len(each.hands)), high=mean) for each in points_in(rows)]
    truths = weighed(query, means)
    shown = [*claims.concerned(query, truths), *claims.figures_of(query.others, means)] or list(truths)
    said = ", ".join(f"{figure.name} {round(figure.low, 1):g}" for figure in shown)
    exact = query.bound and query.bound.low == query.bound.high
    return Finding(
        [f"Points per hand in {span(rows)}: {said}."],
        None if query.bound and not exact else claims.verdict(query, truths),
    )


def why(query: Query, game: Game, when: When | None) -> Finding:
    """One hand's arithmetic, or the hands that made a total."""
    rows, name = rows_of(game, when), query.names[0]
    rows = [
        row
        for row in (rows[-1:] if query.past and not when and not query.has("always", "reach", "on", "total") else rows)
        if name in row.round.roster.players
    ]
    if not rows:
        return Finding([f"{name} has played no hand there."])
    sides = [row.round.roster.side_of(name) for row in rows]
    scores = ", ".join(str(row.verdict.scores[side]) for row, side in zip(rows, sides, strict=True))
    lines = [f"Hand {rows[-1].round.number}. {arithmetic(rows[-1], sides[-1])}"]
    if rows[1:]:
        total = game.position.totals[game.roster.sides[game.roster.side_of(name)]]
        moved = any(row.verdict.resets or row.verdict.floored for row in rows) or len(game.log) > len(game.rows)
        lines = [f"{name} is on {total}, having scored {scores} in {span(rows)}."]
        lines += ["hearts status shows the resets and changes between hands."] if moved else []
    return Finding(lines)
