"""Who has taken a card, shot the moon, kept clean or fallen back, and how often. Only what is certain is counted."""

from collections.abc import Callable
from typing import NamedTuple

from hearts_cli.cards import HEARTS, Card
from hearts_cli.game.position import Row
from hearts_cli.game.replay import Game
from hearts_cli.language.questions import claims
from hearts_cli.language.questions.claims import Figure
from hearts_cli.language.questions.query import Bound, Finding, Query, Subject, When
from hearts_cli.language.questions.scores import numbered, rows_of, span, weighed
from hearts_cli.language.questions.values import hearts_of
from hearts_cli.prose import counted
from hearts_cli.queries.tallies import Counts, hand_counts
from hearts_cli.scoring.tally import as_cards
from hearts_cli.words.hands import hand_moments

# How many, at least and at most.
Count = tuple[int, int]


class Deed(NamedTuple):
    """`done` has {} where the count goes, if it is not one of times."""

    done: str
    counted: Callable[[Row, int], Count]


def _card(card: Card, row: Row, side: int) -> Count:
    tally, scale = row.verdict.tally, row.verdict.scale
    if not tally or card not in scale.kinds:
        return 0, scale.rules.decks
    pile = tally.piles[side]
    sure, loose = pile.cards.count(card), scale.rules.decks - sum(each.cards.count(card) for each in tally.piles)
    return sure, sure + (0 if pile.known and card not in scale.plain else loose)


def _hearts(row: Row, side: int) -> Count:
    tally, scale = row.verdict.tally, row.verdict.scale
    if tally and (pile := tally.piles[side]).penalty is not None and len(scale.plain) == 13:
        placed = all(_card(card, row, side)[0] == _card(card, row, side)[1] for card in scale.bigs)
        hearts = as_cards(scale, pile.cards, pile.penalty).hearts + sum(card.suit == HEARTS for card in pile.cards)
        if placed:
            return hearts, hearts
    return 0, 13 * scale.rules.decks


def _counted(field: str, row: Row, side: int) -> Count:
    counts = Counts(*hand_counts(row.verdict)[side])
    return getattr(counts, field), getattr(counts, field) + (field == "clean" and not counts.clean_known)


def _deed(query: Query) -> Deed:
    if query.cards:
        return Deed(f"took the {query.cards[0]}", lambda row, side: _card(query.cards[0], row, side))
    if query.has("suit"):
        return Deed("took {}", _hearts)
    if query.has("reset"):
        return Deed(
            "fell back", lambda row, side: (times := sum(each.side == side for each in row.verdict.resets), times)
        )
    if any(word in ("0", "zeros", "zeroes", "scoreless") for phrase in query.all("clean") for word in phrase.words):
        return Deed("scored 0", lambda row, side: (zero := int(not row.verdict.scores[side]), zero))
    field = "moons" if query.has("moon", "way") else "suns" if query.has("sun") else "clean"
    done = "took no penalty card" if field == "clean" else f"shot the {field[:-1]}"
    return Deed(done, lambda row, side: _counted(field, row, side))


def tally(query: Query, game: Game, when: When | None) -> Finding:
    if not game.rows and not when:
        return Finding(["No hand has been recorded yet."], None if query.bound or game.session.played else False)
    lately = (
        query.past
        and not when
        and not query.has(
            "moon", "way", "sun", "reset", "streak", "sofar", "ever", "times", "when", "most", "least", "hands"
        )
    )
    if when and when.point and when.after >= game.session.played + 1 and when.hands.start > when.after:
        # "After hand 4" is how things then stood, or what has happened since.
        spans = [when._replace(hands=range(game.session.played + 1, when.after + 1)), *([when] if when.hands else [])]
    else:
        last = When(range(game.hand_count, game.hand_count + 1), game.hand_count)
        spans = [last] if lately and game.rows[1:] else []
    return claims.together([_tally(query, game, each) for each in (*spans, *([] if spans and when else [when]))])


def _tally(query: Query, game: Game, when: When | None) -> Finding:
    rows, deed = rows_of(game, when), _deed(query)
    counts: dict[tuple[str, tuple[str, ...]], dict[int, Count]] = {}
    for row in rows:
        for side, name in enumerate((roster := row.round.roster).sides):
            count = (0, 0) if name in row.round.out else deed.counted(row, side)
            counts.setdefault((name, roster.members(side)), {})[row.round.number] = count
    paper = 0 if when else game.session.played
    figures = [
        Figure(
            *side,
            sum(low for low, _ in hands.values()),
            sum(high for _, high in hands.values()) + paper,
            tuple(n for n in hands if hands[n][0]),
        )
        for side, hands in counts.items()
    ]
    hearts = next(map(hearts_of, query.all("suit")), None)
    if hearts is not None and query.all("suit")[0].words[0] != "a":
        query = query._replace(bound=Bound(hearts, hearts))
    claimed = query.bound or query.relation or query.has("most", "least")
    asked = query if claimed else query._replace(bound=Bound(1, float("inf")))
    asked = asked._replace(phrases=tuple(each for each in asked.phrases if each.concept not in ("won", "some")))
    truths = dict(reversed(weighed(asked, figures).items()))
    shown = [*claims.concerned(asked, truths), *claims.figures_of(query.others, figures)]
    if query.subject is not Subject.NAMED and not (claimed and not query.has("most")) and not query.denied:
        shown = [figure for figure in shown if figure.low]
    if query.subject is Subject.EVERYONE or (query.relation and not query.others and not query.players):
        shown = list(truths)
    lines = [_sentence(deed, figure, rows, len(rows) == len(game.rows)) for figure in dict.fromkeys(shown)]
    unsure = sorted(
        {
            n
            for (name, _), hands in counts.items()
            for n, (low, high) in hands.items()
            if low < high and (not query.names or name in (each.name for each in shown))
        }
    )
    did = deed.done.format("any hearts") if not claimed or query.has("most") else "did"
    nobody = f"Nobody {'else ' * query.has('butname')}{'is known to have done so' if unsure else did} in {span(rows)}."
    if query.denied and not query.polar and not lines:
        nobody = f"Everyone {deed.done.format('some hearts')} in {span(rows)}."
    if query.has("howmany", "times", "count") and not query.players and not query.has("suit"):
        lines.insert(0, f"{sum(figure.low for figure in figures):g} in {span(rows)}.")
    lines = lines or [nobody]
    moons = (
        [row for row in rows if any(row.round.number in figure.hands for figure in shown)]
        if query.has("moon", "sun", "way")
        else []
    )
    lines += hand_moments(moons[0])[:1] if len(moons) == 1 and query.has("way", "what") else []
    lines += [f"What was recorded for {numbered(unsure)} does not show it."] if unsure else []
    lines += [f"The first {counted(paper, 'hand')} were kept on paper."] if paper else []
    so = claims.verdict(query, truths)
    if query.subject is Subject.UNSAID and not query.relation and asked.bound:
        so = claims.within(sum(each.low for each in figures), sum(each.high for each in figures), asked.bound)
    # "Twice" may mean at least twice, and "has Ann got the queen" may be about the cards she holds.
    beyond = query.has("repeats") and query.bound and any(each.high > query.bound.high for each in shown)
    holding = (
        query.cards
        and not (claimed or when or query.has("sofar", "ever"))
        and any(each.words[-1] == "got" for each in query.all("has", "take"))
        and query.has("has")
    )
    # A team's pile does not say which partner took a card.
    partner = (
        so
        and query.has("card", "suit")
        and len({each.name for each in query.all("name")}) == 1
        and not query.all("name")[0].tokens[1:]
        and shown[0].players[1:]
    )
    for streak in query.all("streak"):
        run = next(iter(streak.numbers), 2)
        met = any({*range(start, start + run)} <= {*each.hands} for each in shown for start in each.hands)
        so = met or (None if unsure or paper else False)
    so = None if beyond or holding or partner else so
    if way := next(iter(query.all("way")), None):
        so = (
            (moons[0].verdict.way == ("add" if way.words[0].startswith(("add", "give")) else "subtract"))
            if len(moons) == 1
            else None
        )
    return Finding(lines, so, claims.sole(shown))


def _sentence(deed: Deed, figure: Figure, rows: list[Row], whole: bool) -> str:
    count, least = int(figure.low), "at least " if figure.low < figure.high else ""
    where = "this game" if whole and rows[1:] else span(rows)
    if "{}" in deed.done:
        return f"{figure.name} {deed.done.format(least + counted(count, 'heart'))} in {where}."
    if not count:
        return (
            f"{figure.name} {deed.done} in {'no hand that shows it' if least else f'none of {span(rows)}'}."
            if rows[1:]
            else f"In {span(rows)} it was {'perhaps' if least else 'not'} {figure.name} who {deed.done}."
        )
    times = "" if count == 1 and not rows[1:] else f" {least}{'once' if count == 1 else f'{count} times'},"
    return f"{figure.name} {deed.done}{times} in {numbered(figure.hands)}."
