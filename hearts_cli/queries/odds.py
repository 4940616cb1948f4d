"""Each side's chance of winning: the rest of the game is played out many times, with everyone equally skilled."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, chain, cycle, islice
from random import Random
from statistics import fmean
from typing import NamedTuple

from hearts_cli.cards import Card
from hearts_cli.game.position import Position
from hearts_cli.rules.deal import deal
from hearts_cli.rules.moon import Way
from hearts_cli.scoring.entry import NO_TRICKS, Claim
from hearts_cli.scoring.hand import Hand
from hearts_cli.scoring.judge import sitting_for
from hearts_cli.scoring.search import Search
from hearts_cli.scoring.tally import Tally, tally_split
from hearts_cli.scoring.totals import Reason, won_by_leaders
from hearts_cli.scoring.verdict import Sitting, Verdict, pay

GAMES = 2_000
MOONS = 0.06
DEALS = 400
# Long games are played out fewer times, and none further than the horizon.
MOST_HANDS = 25_000
HORIZON = 200


class Odds(NamedTuple):
    """From so many `games` played out: none, if the game is over. A shared win is split, and partners win together.

    If `cut`, most were still going at the horizon, where they were given to whoever led.
    """

    chances: dict[str, float]
    hands_left: float
    games: int
    cut: bool = False


def odds(at: Position, charged: Sequence[Card] = (), pause: Callable[[], None] = lambda: None) -> Odds:
    """`charged` counts for the next hand alone. `pause` is called every few hands, and may wait, or raise to stop."""
    wins = [0.0] * len(at.roster.sides)
    lengths = []
    for end in [at] if at.ending else islice(_play_outs(at, tuple(charged), pause), GAMES):
        winners = (end.ending or won_by_leaders(at.roster, end.standing.totals, Reason.FINISH)).winners
        for side in winners:
            wins[side] += len(at.roster.teams[0]) / len(winners)
        lengths.append(end.standing.hands - at.standing.hands)
    # Sides that stand alike have the same chance, whatever the luck of the draw.
    alike = [_standing_of(at, side) for side in range(len(wins))]
    chances = {
        name: fmean(won for won, other in zip(wins, alike, strict=True) if other == own) / len(lengths)
        for name, own in zip(at.roster.sides, alike, strict=True)
    }
    return Odds(chances, fmean(lengths), 0 if at.ending else len(lengths), 2 * lengths.count(HORIZON) > len(lengths))


def _standing_of(at: Position, side: int) -> object:
    """All that a side's chance hangs on. Its seat counts where that says when it sits out."""
    if at.ending or at.round().out:
        return side
    return sorted(at.standing.totals[each] for each in at.roster.team_of(side))


def _play_outs(at: Position, charged: tuple[Card, ...], pause: Callable[[], None]) -> Iterator[Position]:
    """Where each game ends. The seed is fixed, so that one position always has the same odds."""
    chance = Random(0)

    def sitting(ahead: int, cards: tuple[Card, ...] = ()) -> Sitting:
        return sitting_for(at.rules, at.roster, at.standing, Hand(charged=cards, out=at.round(ahead).out))

    tallies = _dealt(sitting(0), chance, pause)
    first = sitting(0, charged), _dealt(sitting(0, charged), chance, pause) if charged else tallies
    later = [(sitting(ahead + 1), tallies) for ahead in range(len(at.roster.players))]
    # A hand with a sitter takes about twice as long to score.
    played, most = 0, MOST_HANDS // 2 if at.round().out else MOST_HANDS
    while played < most:
        pause()
        standing = at.standing
        for (scale, roster, table, _), hands in islice(chain([first], cycle(later)), HORIZON):
            verdict = _paid(Sitting(scale, roster, table, standing), chance.choice(hands))
            standing, played = verdict.standing, played + 1
            if verdict.ending:
                break
        yield at._replace(standing=standing, ending=verdict.ending)


def _paid(sitting: Sitting, tally: Tally) -> Verdict:
    """A shooter who may choose adds, unless that loses the game."""
    if tally.shooter is None or not sitting.scale.rules.moon.chosen:
        return pay(sitting, tally, None)
    added = pay(sitting, tally, Way.ADD)
    return pay(sitting, tally, Way.SUBTRACT) if added.ending and added.shooter not in added.ending.winners else added


def _dealt(sitting: Sitting, chance: Random, pause: Callable[[], None]) -> list[Tally]:
    """Hands to draw from, each as it would fall to every seat in turn.

    Some are moons. In the others each player has a random share, and each scoring card goes by the shares.
    Whoever gets no such card took no trick half of the time.
    """
    scale, rules, size = sitting.scale, sitting.scale.rules, sitting.scale.size
    cards = [card for card in deal(rules, size).deck if card in scale.kinds]
    needed = {card for card in cards if rules.points[card] > 0 or rules.moon_needs_bonus}
    sides = [sitting.table.side_of(player) for player in sitting.table.players]
    tallies = []
    for number in range(DEALS):
        pause()
        shares = list(accumulate(chance.expovariate(1) for _ in sides))
        shot = rules.moon.counts and number < DEALS * MOONS
        piles: list[list[Card]] = [[] for _ in sides]
        for card, seat in zip(cards, chance.choices(range(size), cum_weights=shares, k=len(cards)), strict=True):
            piles[0 if shot and card in needed else seat].append(card)
        idle = [not pile and rules.no_tricks and chance.random() < 0.5 for pile in piles]
        claims = [
            Claim(cards=tuple(pile), word=NO_TRICKS if none else "") for pile, none in zip(piles, idle, strict=True)
        ]
        tally = tally_split(scale, claims, sides, next(Search(scale).splits(claims, sides)))
        for turn in range(len(tally.piles)):
            shooter = None if tally.shooter is None else (tally.shooter - turn) % len(tally.piles)
            tallies.append(tally._replace(piles=tally.piles[turn:] + tally.piles[:turn], shooter=shooter))
    return tallies
