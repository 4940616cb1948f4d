"""Tables, deals and random play for the tests."""

from hearts_cli.cards import codes
from hearts_cli.folders import bundled, toml_names
from hearts_cli.referee.legal import Turn, breaks_hearts, legal_cards
from hearts_cli.referee.trick import trick_length, winning_play
from hearts_cli.rules.deal import deal, lowest_club
from hearts_cli.rules.record import STANDARD, layered
from hearts_cli.rules.rulesets import read_ruleset
from hearts_cli.rules.table import contradiction

NAMES = ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ivy", "Jon")
RULESETS = {
    name: layered(STANDARD, read_ruleset(f"{bundled('rulesets')}/{name}.toml").table)
    for name in toml_names(bundled("rulesets"))
}
TABLES = [
    (name, size) for name, rules in RULESETS.items() for size in rules.table_sizes if not contradiction(rules, size)
]


def random_play(rules, size, random, *, charged=(), revoke=False):
    """(leader, plays, planted): legal play throughout, but for one revoke if asked and a chance arises."""
    dealt = deal(rules, size)
    deck = random.sample(dealt.deck, len(dealt.deck))
    hands = [deck[seat * dealt.each : (seat + 1) * dealt.each] for seat in range(size)]
    opener = lowest_club(card for hand in hands for card in hand)
    first = leader = 1 if rules.lead == "dealer_left" else next(seat for seat in range(size) if opener in hands[seat])
    plays, led, broken, planted, number = [], set(), False, None, 0
    while hands[leader]:
        trick, last, number = [], len(hands[leader]) == 1, number + 1
        while len(trick) < trick_length(rules, trick, size, last):
            seat = (leader + len(trick)) % size
            ruling = legal_cards(rules, Turn(hands[seat], trick, number == 1, broken, charged, led, opener))
            assert ruling.legal
            card = random.choice(ruling.legal)
            off_suit = [each for each, rule in ruling.barred.items() if rule == "follow"]
            if revoke and not planted and off_suit and random.random() < 0.2:
                card = random.choice(off_suit)
                planted = {"trick": number, "player": NAMES[seat], "card": card.code}
            hands[seat].remove(card)
            trick.append(card)
            broken = broken or breaks_hearts(rules, card)
        plays += trick
        led.add(trick[0].suit)
        leader = (leader + (winning_play(trick, last) or 0)) % size
    return first, " ".join(codes(plays)), planted
