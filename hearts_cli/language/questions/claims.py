"""Whether a query's claim holds of each side's figure: a total, a hand's points, a count. None is "not sure"."""

from collections.abc import Iterable, Sequence
from math import inf
from typing import NamedTuple

from hearts_cli.errors import NotFound
from hearts_cli.language.questions.query import Bound, Finding, Query, Someone, Subject


class Figure(NamedTuple):
    """It is from `low` to `high`, which differ where the cards are not certain. `hands` are those that made it."""

    name: str
    players: tuple[str, ...]
    low: float
    high: float
    hands: tuple[int, ...] = ()
    wins_outright: bool = False


def every(truths: Iterable[bool | None]) -> bool | None:
    found = set(truths)
    return False if False in found else None if None in found or not found else True


def some(truths: Iterable[bool | None]) -> bool | None:
    found = set(truths)
    return True if True in found else None if None in found else False


def agreed(truths: Iterable[bool | None]) -> bool | None:
    found = set(truths)
    return found.pop() if len(found) == 1 else None


def together(found: Sequence[Finding]) -> Finding:
    """Two readings of one question, with what they agree on."""
    lines = dict.fromkeys(line for each in found for line in each.lines)
    about = {each.about for each in found}
    return Finding(list(lines), agreed(each.so for each in found), "" if len(about) > 1 else about.pop())


def within(low: float, high: float, bound: Bound) -> bool | None:
    return True if bound.low <= low and high <= bound.high else False if high < bound.low or low > bound.high else None


def ordered(figures: Iterable[Figure]) -> list[Figure]:
    return sorted(figures, key=lambda figure: (not figure.wins_outright, figure.low))


def figures_of(people: Iterable[Someone], figures: Sequence[Figure]) -> list[Figure]:
    found = []
    for someone in people:
        if isinstance(someone, int):
            fits = ordered(figures)[someone - (someone > 0) :][:1] if someone else []
        else:
            fits = [figure for figure in figures if someone in figure.players]
        if not fits:
            raise NotFound(f"{someone} has no score there." if isinstance(someone, str) else "There is no such place.")
        found += fits
    return list(dict.fromkeys(found))


def place_claimed(query: Query) -> int | None:
    """From the lowest figure, or if negative from the highest."""
    alone = not query.others and len(query.players) < 2 and not query.bound
    alone = alone and not (query.players and query.has("anyone", "everyone"))
    if query.has("least", "best", "won") or (alone and query.relation == "ahead"):
        return query.place or 1
    if query.has("most", "worst", "lost") or (alone and query.relation == "behind" and query.subject is Subject.WHO):
        return (query.place and -query.place) or -1
    return query.place


def rivals(query: Query, figure: Figure, figures: Sequence[Figure]) -> list[Figure]:
    """Those it is compared with. Unless they are named, that is the leader, or for the leader the runner-up."""
    rest = [each for each in ordered(figures) if each is not figure]
    named = figures_of(query.others or query.players, figures)
    if query.players and query.has("everyone", "anyone"):
        return sorted(rest, key=lambda each: abs(each.low - figure.low))
    return [each for each in named if each is not figure] or ([] if query.others else rest[:1])


def _is_in_place(figure: Figure, place: int, figures: Sequence[Figure]) -> bool | None:
    """A shared place is neither a yes nor a no."""
    if any(each.wins_outright for each in figures):
        return figures_of([place], figures) == [figure]
    rest = [each for each in figures if each is not figure]
    if place > 0:
        sure, maybe = sum(each.high < figure.low for each in rest), sum(each.low <= figure.high for each in rest)
    else:
        sure, maybe = sum(each.low > figure.high for each in rest), sum(each.high >= figure.low for each in rest)
    return within(1 + sure, 1 + maybe, Bound(abs(place), abs(place)))


def _compares(query: Query, figure: Figure, other: Figure) -> bool | None:
    low, high = figure.low - other.high, figure.high - other.low
    if query.relation in ("ahead", "less") or (not query.relation and high < 0):
        low, high = -high, -low
    if query.relation == "level":
        return within(low, high, Bound(0, 0))
    apart = Bound(1e-9, inf) if query.relation in ("ahead", "behind", "more", "less") else None
    return every(within(low, high, bound) for bound in (apart, query.bound) if bound)


def holds(query: Query, figure: Figure, figures: Sequence[Figure]) -> bool | None:
    truths = []
    for top in query.all("top"):
        way = -1 if "bottom" in top.words else 1
        better, level = (sum(way * (figure.low - each.low) > margin for each in figures) for margin in (0, -0.5))
        truths.append(within(better + 1, level, Bound(1, top.numbers[0])))
    if place := place_claimed(query):
        truths.append(_is_in_place(figure, place, figures))
    if query.relation == "level" and not query.others and len(query.players) < 2:
        truths = [some(_compares(query, figure, each) for each in figures if each is not figure)]
        truths += [_is_in_place(figure, place, figures) is not False] if place else []
        truths += [within(figure.low, figure.high, query.bound)] if query.bound else []
    elif query.relation and len(query.players) > 1 and not query.others and query.relation != "level":
        truths.append(None)
    elif query.others or (query.relation and not place) or (query.has("gap") and query.bound):
        join = some if query.has("anyone") and query.players else every
        compared = [_compares(query, figure, each) for each in rivals(query, figure, figures)]
        truths.append(join(compared) if compared else False)
    elif query.bound:
        truths.append(within(figure.low, figure.high, query.bound))
    elif query.has("some"):
        truths.append(None if figure.low < figure.high or figure.low < 0 else figure.low > 0)
    return every(truths)


def verdict(query: Query, truths: dict[Figure, bool | None]) -> bool | None:
    """The claim, of whoever it is about."""
    if query.has("me") or (query.denied and len(query.players) > 1):
        return None
    if query.subject is Subject.NAMED:
        named = figures_of(query.players, list(truths))
        unique = [
            so if so is None else not so for figure, so in truths.items() if query.has("only") and figure not in named
        ]
        return every([*map(truths.get, named), *unique])
    if query.subject is Subject.EVERYONE:
        others = figures_of(query.others, list(truths))
        return every(so for figure, so in truths.items() if figure not in others)
    return some(truths.values()) if query.subject is Subject.ANYONE or query.relation == "level" else None


def sole(shown: Sequence[Figure]) -> str:
    return shown[0].players[0] if len(set(shown)) == 1 else ""


def concerned(query: Query, truths: dict[Figure, bool | None]) -> list[Figure]:
    """Those named, or else those that the claim may hold of."""
    if query.subject is Subject.NAMED:
        return figures_of(query.players, list(truths))
    return [figure for figure, so in truths.items() if so is not (query.denied and not query.polar)]
