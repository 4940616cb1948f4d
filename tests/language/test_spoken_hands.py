import random

import pytest

from hearts_cli.cards import HEARTS, SUIT_NAMES
from hearts_cli.game.position import play
from hearts_cli.language.spelling import english
from hearts_cli.scoring.hand import Hand
from tests.language.accuracy import LINES, game_for, outcome, rows

TABLES = ["Ann,Bob,Cat,Dan", "Will,Jack,Old Joe,Zoë", "Priya,Mary-Jane,O'Neil"]
RANKS = {11: "jack", 12: "queen", 13: "king", 14: "ace"}


@pytest.mark.parametrize("path", sorted(LINES.glob("*.tsv")), ids=lambda path: path.stem)
def test_no_line_is_recorded_wrongly_and_nearly_every_hand_is_recorded(path):
    results = [(line, scores, outcome(line, game_for(args))[0]) for args, line, scores in rows(path)]
    assert [each for each in results if each[2] not in (each[1], "-")] == []
    hands = [found == scores for _, scores, found in results if scores != "-"]
    assert sum(hands) >= 0.9 * len(hands)


def spoken_pile(cards, scale, pick):
    def number(value):
        return pick([str(value), english("units")[value]])

    def card(each):
        rank = RANKS.get(each.rank) or number(each.rank)
        return (
            pick([each.code, str(each), f"the {rank} of {SUIT_NAMES[each.suit]}"])
            if each.suit != HEARTS
            else (pick([each.code, f"the {rank} of hearts"]))
        )

    parts = [card(each) for each in cards if each not in scale.plain]
    if hearts := len(cards) - len(parts):
        parts.insert(pick([0, len(parts)]), f"{number(hearts)} heart{'s' if hearts > 1 else ''}")
    return pick([" and ", " + ", " plus "]).join(parts) or pick(["nothing", "0", "none", "zero"])


def spoken(piles, scale, chance):
    pick, names = chance.choice, chance.sample(list(piles), len(piles))
    form = pick(["{0} {1}", "{0}: {1}", "{0} got {1}", "{0} took {1}", "{1} to {0}", "{1} for {0}", "{0} = {1}"])
    rest = pick([None, *(name for name in names if piles[name] and len(piles[name]) < sum(map(len, piles.values())))])
    clauses = [
        form.format(
            pick([name, name.lower(), name.split()[-1]]),
            "the rest" if name == rest else spoken_pile(piles[name], scale, pick),
        )
        for name in names
        if piles[name] or (chance.random() < 0.5 and not scale.rules.doubler)  # The doubler alone scores nothing too.
    ]
    return pick([", ", "; ", ". "]).join(clauses)


@pytest.mark.parametrize("rules", ["standard", "omnibus", "black-maria", "spot", "turbo"])
def test_a_random_hand_is_the_same_hand_however_it_is_said(rules):
    chance = random.Random(rules)
    for _ in range(60):
        game = game_for(f"{chance.choice(TABLES)} --rules {rules}")
        piles = {name: [] for name in game.roster.players}
        weights = [chance.random() ** 3 for _ in piles]
        for card in game.scale.kinds:
            piles[chance.choices(list(piles), weights)[0]].append(card)
        exact = Hand(
            tuple((name, "+".join(card.code[::-1] for card in cards) or "0hearts") for name, cards in piles.items())
        )
        scores = " ".join(map(str, play(game.position, exact).verdict.scores))
        line = spoken(piles, game.scale, chance)
        assert outcome(line, game)[0] == scores, line
        for doubtful in (f"{line}?", f"what if {line}", f"suppose {line}", f"not {line}", f"{line} last week"):
            assert outcome(doubtful, game)[0] == "-", doubtful
