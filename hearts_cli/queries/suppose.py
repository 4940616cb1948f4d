"""What the next hand may do when only some piles are known, or none.

The extreme hands are judged first. They bound every total, which usually settles the matter; otherwise the other
hands are gone through until each outcome within those bounds has an example, or no hand is left.
"""

from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from itertools import chain, combinations, count, permutations, product
from typing import NamedTuple

from hearts_cli.cards import Card
from hearts_cli.errors import GameOver, Impossible, TooComplex
from hearts_cli.game.position import Position
from hearts_cli.rules.deal import check_in_deck
from hearts_cli.rules.moon import Way
from hearts_cli.scoring.diagnosis import diagnose
from hearts_cli.scoring.entry import MOON, NO_TRICKS, REST, SUN, UNSAID, Claim, Layout, Took, lay_out
from hearts_cli.scoring.hand import Hand
from hearts_cli.scoring.judge import sitting_for
from hearts_cli.scoring.readings import cards_beside_sun, claim_options, with_no_tricks
from hearts_cli.scoring.search import Search
from hearts_cli.scoring.tally import Tally, tally_split
from hearts_cli.scoring.totals import Standing, after_hand, at_the_end, end_total, leaders
from hearts_cli.scoring.verdict import Sitting, Verdict, pay, scored

# Hands, not seconds, so that a question is answered alike on every machine.
MOST_HANDS = 800
MOST_CHARGINGS = 16

# Who wins with a hand: nobody, if the game goes on.
Winners = tuple[str, ...]


class Sure(Enum):
    """DEPENDS has an example each way. UNKNOWN is no verdict: there were too many hands to go through."""

    YES = auto()
    NO = auto()
    DEPENDS = auto()
    UNKNOWN = auto()


class Result(NamedTuple):
    """A side's score, where that `landed` it, and its total after any floor or reset; with a hand that does so."""

    score: int
    landed: int
    total: int
    verdict: Verdict


class Supposed(NamedTuple):
    """`results` has each score that a named side may get, that of a hand with no moon first.

    `examples` has a hand for each outcome found, and `unsettled` says who may yet win (or, as no one, that the game
    may go on) in the hands not gone through. With `reached`, only a tie for lowest can keep the game going.
    `only` is the verdict, if every score is settled. No side's total falls outside its `bounds`.
    """

    results: dict[str, tuple[Result, ...]]
    examples: dict[Winners, Verdict]
    unsettled: frozenset[Winners]
    reached: bool
    only: Verdict | None
    bounds: dict[str, tuple[int, int]]

    @property
    def ends(self) -> Sure:
        return self._whether(bool)

    @property
    def ending(self) -> Verdict | None:
        """A hand that ends the game: one with no moon, if any was found."""
        endings = (verdict for verdict in self.examples.values() if verdict.ending)
        return min(endings, key=lambda verdict: verdict.shooter is not None, default=None)

    def wins(self, player: str) -> Sure:
        """Whether this hand ends the game with the player among the winners."""
        return self._whether(lambda winners: player in winners)

    def _whether(self, holds: Callable[[Winners], bool]) -> Sure:
        found = set(map(holds, self.examples))
        if len(found) == 2:
            return Sure.DEPENDS
        if not found.issuperset(map(holds, self.unsettled)):
            return Sure.UNKNOWN
        return Sure.YES if True in found else Sure.NO


class _Hands:
    """The hands that fit some piles. A side with no entry is open; a partner with none took nothing."""

    def __init__(self, sitting: Sitting, layout: Layout, way: Way | None) -> None:
        self.sitting, self.sides, self.way = sitting, layout.sides, way
        self.search = Search(scale := sitting.scale)
        self.named = {side for side, value in zip(layout.sides, layout.values, strict=True) if value is not None}
        self.claims = [options[0] for options in claim_options(scale, layout.values)]
        check_in_deck(scale.rules, scale.size, (card for claim in self.claims for card in claim.cards))
        self.said = {(side, claim.word) for side, claim in zip(layout.sides, self.claims, strict=True)}
        whole = any(claim.word == REST for claim in self.claims)
        self.open = [] if whole else [pile for pile, side in enumerate(layout.sides) if side not in self.named]
        self.empty = [Claim(), Claim(word=NO_TRICKS)] if scale.rules.no_tricks else [Claim()]
        self.piles = [Claim(points) for points in self._points()]

    def _points(self) -> list[int]:
        """All that one pile might come to, and more: the search tells which are real."""
        scale, sums = self.sitting.scale, {0}
        for card, copies in scale.stock.items():
            sums = {points + scale.worth[card] * taken for points in sums for taken in range(copies + 1)}
            if len(sums) > MOST_HANDS:
                raise TooComplex("With these card values there are too many hands to suppose.", remedy=_WHOLE)
        return sorted(sums | {points * scale.doubling for points in sums if scale.rules.doubler})

    def tallies(self, fill: Sequence[Claim], piles: Sequence[int] = ()) -> Iterator[Tally]:
        """The hands in which the open piles, or these of them, are as given and any others are empty."""
        scale = self.sitting.scale
        given = dict.fromkeys(self.open, Claim()) | dict(zip(piles or self.open, fill, strict=False))
        claims = [given.get(pile, claim) for pile, claim in enumerate(self.claims)]
        if cards_beside_sun(claims, self.sides) or all(claim.word == NO_TRICKS for claim in claims):
            return
        for split in self.search.splits(claims, self.sides):
            tally = tally_split(scale, claims, self.sides, split)
            # A moon that is said is one, and is no sun unless that is said too.
            missed = tally.shooter is None and scale.rules.moon.counts and MOON in (word for _, word in self.said)
            more = tally.sun and self.open and tally.shooter in self.named and (tally.shooter, SUN) not in self.said
            if not (missed or more):
                yield tally

    def verdicts(self, tally: Tally) -> list[Verdict]:
        moon = self.sitting.scale.rules.moon
        if tally.shooter is None:
            return [pay(self.sitting, tally, None)]
        paid = [pay(self.sitting, tally, way) for way in (moon.ways if moon.chosen else (None,))]
        return [verdict for verdict in paid if self.way in (None, verdict.way)]

    def probes(self) -> Iterator[Tally]:
        """One open side takes each pile there is, and another the rest."""
        fills = [(pile, _REST) for pile in self.piles] if len(self.open) > 1 else [(_REST,)]
        return chain.from_iterable(map(self.tallies, fills))

    def moons(self) -> Iterator[Tally]:
        """Every hand that is a moon."""
        rules = self.sitting.scale.rules
        beside = [Claim(word=UNSAID), *(self.empty[1:] if rules.no_tricks_in_moon else ())]
        shots = [Claim(word=MOON), Claim(word=SUN)] if rules.sun else [Claim(word=MOON)]
        for shooter in (None, *self.open):
            for fill in product(*(shots if pile == shooter else beside for pile in self.open)):
                yield from (tally for tally in self.tallies(fill) if tally.shooter is not None)

    def others(self) -> Iterator[Sequence[Tally]]:
        """Every hand, a try at a time, starting with those in which one side takes all but the cheapest pile."""
        least = [pile for pile in self.piles if (pile.points or 0) >= 0][:2]
        for pile, pair in product(least, permutations(self.open, 2)):
            yield list(self.tallies((pile, _REST), pair))
        fitting = [pile for pile in self.piles if any(self.tallies((pile, _REST)))] if len(self.open) > 1 else []
        yield from self._from((), fitting + self.empty[1:])

    def _from(self, fill: tuple[Claim, ...], piles: Sequence[Claim]) -> Iterator[Sequence[Tally]]:
        yield (found := list(self.tallies((*fill, _REST))))
        if len(fill) >= len(self.open) - 1:
            yield from (list(self.tallies((*fill, last))) for last in self.empty[1:])
        elif found:
            for pile in piles:
                yield from self._from((*fill, pile), piles)

    def spans(self, probes: Sequence[Tally]) -> list[set[int]]:
        """Every total that a hand with no moon may give each side, and perhaps more.

        Any open side may have either pile of a probe. In a probe that is a moon, only the shooter's is ruled out.
        """
        rules, roster, table = self.sitting.scale.rules, self.sitting.roster, self.sitting.table
        sides = [self.sides[pile] for pile in self.open]
        spans: list[set[int]] = [set() for _ in roster.sides]
        counts = {
            (tuple(rules.no_tricks if pile.no_tricks else pile.points for pile in each.piles), each.shooter)
            for each in probes
        }
        for (points, shooter), turn in product(counts, range(len(sides) or 1)):
            moved = dict(zip(sides, sides[turn:] + sides[:turn], strict=True))
            scores = [points[moved.get(side, side)] for side in range(len(points))]
            shot = [table.sides[side] for side in sides if moved[side] == shooter]
            zeros = [side for side in sides if not scores[side] and rules.no_tricks]
            for idle in range(len(zeros) + 1 if shooter not in self.named else 0):
                paid = tuple(rules.no_tricks if side in zeros[:idle] else score for side, score in enumerate(scores))
                totals = scored(self.sitting, None, None, paid).standing.totals
                for name, span, total in zip(roster.sides, spans, totals, strict=True):
                    span.update(() if name in shot else [total])
        return spans


_REST = Claim(word=REST)
_WHOLE = "Give the whole hand to hearts check."


def suppose(
    at: Position, took: Took, charged: Sequence[Card] = (), moon: Way | None = None, out: Sequence[str] = ()
) -> Supposed:
    """`took` has the whole pile, as counted, of each side that it names. `moon` says how a moon is paid."""
    if at.ending:
        raise GameOver("The game is over, so there is no next hand.", remedy="Start another with hearts new --again.")
    sitting = sitting_for(at.rules, at.roster, at.standing, Hand(charged=tuple(charged), out=at.sitters(out)))
    hands, probes = _fitting(sitting, took, moon)
    verdicts = [each for tally in chain(probes, hands.moons()) for each in hands.verdicts(tally)]
    if not verdicts:
        raise Impossible(f"Here that moon cannot {moon} (moon={at.rules.moon}).")
    verdicts.sort(key=lambda verdict: verdict.shooter is not None)
    spans = hands.spans(probes) if verdicts[0].shooter is None else []
    possible, reached = _within(at, verdicts[0].standing, spans)
    examples: dict[Winners, Verdict] = {}
    for verdict in verdicts:
        examples.setdefault(_winners(at, verdict), verdict)
    for tried, tallies in enumerate(hands.others() if spans else ()):
        if possible <= examples.keys() or tried == MOST_HANDS:
            break
        for verdict in (each for tally in tallies if tally.shooter is None for each in hands.verdicts(tally)):
            if examples.setdefault(winners := _winners(at, verdict), verdict).shooter is not None:
                examples[winners] = verdict
    else:
        possible = set()
    reached &= all(each.ending or at_the_end(at.rules, each.standing) for each in verdicts)
    settled = len({each.scores for each in verdicts}) == len(examples) == 1 and all(len(span) == 1 for span in spans)
    results = {name: _results(at, name, verdicts) for name in (sitting.table.sides[n] for n in sorted(hands.named))}
    totals = zip(
        *(each.standing.totals for each in verdicts), *(map(end, spans) for end in (min, max) if spans), strict=True
    )
    bounds = {side: (min(each), max(each)) for side, each in zip(at.roster.sides, totals, strict=True)}
    unsettled = frozenset(possible - examples.keys())
    return Supposed(results, examples, unsettled, reached, verdicts[0] if settled else None, bounds)


def _fitting(sitting: Sitting, took: Took, moon: Way | None) -> tuple[_Hands, list[Tally]]:
    """Where nothing else fits, the points for no tricks stand for the word, as they do in a whole hand."""
    if sitter := next((name for name, _ in took if name in {*sitting.roster.players} - {*sitting.table.players}), None):
        raise Impossible(f"{sitter} sits this hand out, so takes no cards.")
    layout = lay_out(took, sitting.table)
    for values in (layout.values, with_no_tricks(sitting.scale, layout.values)):
        hands = _Hands(sitting, layout._replace(values=values), moon)
        if probes := list(hands.probes()):
            return hands, probes
    values = tuple(REST if pile in hands.open[:1] else value for pile, value in enumerate(layout.values))
    raise diagnose(sitting.scale, layout._replace(values=values))


def _within(at: Position, after: Standing, spans: Sequence[set[int]]) -> tuple[set[Winners], bool]:
    """The outcomes that totals within the spans allow, and whether all such totals are at the end."""
    if not spans:
        return set(), True
    low, high = (after._replace(totals=tuple(map(bound, spans))) for bound in (min, max))
    reached = at_the_end(at.rules, low)
    if not at_the_end(at.rules, high):
        return {()}, False
    teams = []
    for team in at.roster.teams:
        at_best = [(low if side in team else high).totals[side] for side in range(len(spans))]
        teams += [team] if team in leaders(at.roster, at_best) else []
    most = len(teams) if at.rules.tie == "shared" else 1
    ties = chain.from_iterable(combinations(teams, size) for size in range(1, most + 1))
    possible = {at.roster.members(*chain(*tie)) for tie in ties}
    return possible if reached and most == len(teams) else possible | {()}, reached


def _winners(at: Position, verdict: Verdict) -> Winners:
    return at.roster.members(*verdict.ending.winners) if verdict.ending else ()


def _results(at: Position, name: str, verdicts: Sequence[Verdict]) -> tuple[Result, ...]:
    side = at.roster.sides.index(name)
    results: dict[int, Result] = {}
    for verdict in verdicts:
        score = verdict.scores[side]
        results.setdefault(score, Result(score, at.totals[name] + score, verdict.standing.totals[side], verdict))
    return tuple(results.values())


def could_end(at: Position, charged: Sequence[Card] = ()) -> Supposed:
    """The next hand with nothing known, under the `charged` cards and any that may yet be charged. It has no bounds."""
    free = [card for card in at.rules.chargeable if card not in charged]
    sizes = dict.fromkeys([0, *range(len(free), 0, -1)])
    examples: dict[Winners, Verdict] = {}
    unsettled: frozenset[Winners] = frozenset()
    reached = True
    for tried, more in enumerate(chain.from_iterable(combinations(free, size) for size in sizes)):
        if tried == MOST_CHARGINGS or (() in examples and len(examples) > 1):
            unsettled, reached = frozenset([(), *(at.roster.members(*team) for team in at.roster.teams)]), False
            break
        each = suppose(at, (), (*charged, *more))
        examples, unsettled, reached = each.examples | examples, each.unsettled | unsettled, each.reached and reached
    return Supposed({}, examples, unsettled.difference(examples), reached, None, {})


def room(at: Position, side: str) -> int | None:
    """The fewest points that take a side to the end, past any reset on the way. None if hands end the game."""
    if at.rules.hands:
        return None
    alone = Standing((at.totals[side],))
    steps = count(max(0, end_total(at.rules) - at.totals[side]))
    return next(points for points in steps if at_the_end(at.rules, after_hand(at.rules, alone, [points])[0]))
