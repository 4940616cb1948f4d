"""Generated questions about random games, each compared with the engine's own figures."""

import random
import re

import pytest

from hearts_cli.cards import QUEEN
from hearts_cli.game.position import settled
from hearts_cli.game.replay import replay
from hearts_cli.game.session import Session
from hearts_cli.rules.deal import deal
from hearts_cli.rules.rulesets import load_rules
from hearts_cli.scoring.hand import Hand
from tests.language.ask.accuracy import QUESTIONS, cases, put

NAMES = ["Ann", "Will", "Jack", "Old Joe", "Zoë", "Mum", "May", "Mary Jo", "Tom"]
RULES = ["standard", "omnibus", "reset-50", "black-maria", "spot", "omnibus,reset-50"]


def dealt(chance, at):
    """Random piles of named cards, now and then a moon."""
    players, rules = at.roster.players, at.rules
    takers = chance.sample(players, 1 if chance.random() < 0.15 else chance.randint(2, len(players)))
    piles = {name: [] for name in players}
    for card in deal(rules, len(players)).deck:
        if rules.points[card]:
            piles[chance.choice(takers)].append(card)
    took = tuple((name, "+".join(card.code for card in pile)) for name, pile in piles.items() if pile)
    return settled(at, Hand(took)), piles


def random_game(chance):
    """A game that is not over, and who took which cards in each hand."""
    rules, label = load_rules(chance.choice(RULES))
    players = tuple(chance.sample(NAMES, chance.choice([size for size in rules.table_sizes if size < 6])))
    game, cards = replay(Session(players, rules, label)), []
    for _ in range(chance.randint(3, 12)):
        row, piles = dealt(chance, game.position)
        if not row.after.ending:
            game = replay(game.session._replace(hands=(*game.session.hands, row.hand)))
            cards.append(piles)
    return game, cards


def questions(chance, game, cards):
    """Each with its true verdict, or a number or name that its answer must give."""
    a, b = chance.sample(game.roster.players, 2)
    hand = chance.randint(1, game.hand_count)
    now, row, last, coming = game.position.totals, game.row(hand), game.rows[-1], game.round()
    then, side = row.after.totals, game.roster.side_of(a)
    near = now[a] + chance.randint(-2, 2)
    gap = abs(now[a] - now[b]) + chance.randint(0, 1)
    queens = {name: sum(QUEEN in piles[name] for piles in cards) for name in now}
    shooters = [each.verdict.shooter for each in game.rows]
    yield f"is {a} {chance.choice(['beating', 'ahead of', 'doing better than'])} {b}", now[a] < now[b]
    yield f"is {a} {chance.choice(['behind', 'losing to', 'trailing'])} {b}", now[a] > now[b]
    yield f"does {a} have more points than {b}", now[a] > now[b]
    yield f"are {a} and {b} level", now[a] == now[b]
    yield f"is {a} {gap} points behind {b}", gap > 0 and now[a] - now[b] == gap
    if list(now.values()).count(now[a]) == 1:  # A shared place gets neither a yes nor a no.
        yield f"is {a} winning", now[a] == min(now.values())
        yield f"{a} is last, right?", now[a] == max(now.values())
    yield f"is {a} on {near}", now[a] == near
    yield f"is {a} over {near}", now[a] > near
    yield f"does {a} have at least {near}", now[a] >= near
    yield f"is anyone under {near}", min(now.values()) < near
    yield f"is everyone behind {a}", all(now[a] < total for name, total in now.items() if name != a)
    yield f"what is {a} on", now[a]
    yield f"how far apart are {a} and {b}", abs(now[a] - now[b]) or "level"
    yield f"what was {a}'s total after hand {hand}", then[a]
    yield f"was {a} ahead of {b} after hand {hand}", then[a] < then[b]
    yield f"what did {a} get in hand {hand}", row.verdict.scores[side]
    yield f"how many did {a} score last hand", last.verdict.scores[side]
    yield f"has {a} ever been last", any(each.after.totals[a] == max(each.after.totals.values()) for each in game.rows)
    yield f"what was {a}'s worst hand", max(each.verdict.scores[side] for each in game.rows)
    yield f"did {a} take the queen in hand {hand}", QUEEN in cards[hand - 1][a]
    yield f"who took the queen in hand {hand}", next(name for name in now if QUEEN in cards[hand - 1][name])
    yield f"has {a} had the queen more often than {b}", queens[a] > queens[b]
    yield f"how many queens has {a} had", {0: "none", 1: "once"}.get(queens[a], queens[a])
    yield f"has {a} shot the moon yet", side in shooters
    yield "has anyone shot the moon", set(shooters) != {None}
    yield f"is it {a}'s deal", coming.dealer == a
    yield f"did {a} deal hand {hand}", row.round.dealer == a
    yield f"does {a} pass to {b} this hand", b in coming.receivers.get(a, ())
    yield f"did {a} get cards from {b} in hand {hand}", a in row.round.receivers.get(b, ())
    # Whatever is said of a supposed pile must hold of any one hand that has it.
    supposed, piles = dealt(chance, game.position)
    if piles[a] and len(piles[a]) < 7 and supposed.verdict.shooter is None:
        pile, after = " and ".join(f"the {card}" for card in piles[a]), supposed.after
        yield f"what would {a} be on with {pile}", after.totals[a]
        yield f"if {a} takes {pile} is it over", bool(after.ending or after.tied), "may depend"
        yield f"if {a} takes {pile} does {b} win", b in after.winners, "may depend"
        yield f"would {a} be ahead of {b} if {a} took {pile}", after.totals[a] < after.totals[b], "may depend"


@pytest.mark.parametrize("seed", range(6))
def test_every_verdict_and_number_is_the_engines(seed):
    chance = random.Random(seed)
    for _ in range(8):
        game, cards = random_game(chance)
        for question, truth, *open_ in questions(chance, game, cards):
            said = put(question, game)
            if isinstance(truth, bool):
                assert said.answered and said.verdict in (None, "yes" if truth else "no"), (question, said.text)
                assert said.verdict or open_, (question, said.text)
            else:
                assert said.answered and re.search(rf"(?<![\w-]){truth}\b", said.text), (question, truth, said.text)


def test_no_question_changes_a_game(hearts, home):
    hearts.ok("new Priya Tom Mum 'Old Joe' --rules omnibus", "add priya=JD+2hearts tom=QS+4hearts mum=7hearts")
    chance = random.Random(0)
    lines = [case.question for case in chance.sample(cases(QUESTIONS / "game-tuning.tsv"), 40)]
    lines += [question for question, *_ in questions(chance, *random_game(chance))]
    lines += ["13 3 0 0", "Tom shot the moon", "scratch that", "shooter chooses", "Eve is joining", "rematch"]

    def files():
        return {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}

    before = files()
    for line in lines:
        assert hearts("ask --", line).status in (0, 1) and files() == before, line
