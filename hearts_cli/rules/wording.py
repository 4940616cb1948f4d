"""Each option in plain words, from its value. † marks a ruling of our own."""

from collections.abc import Callable, Collection, Iterable

from hearts_cli.cards import ACE_OF_HEARTS, HEARTS, QUEEN, Card
from hearts_cli.prose import counted, listed
from hearts_cli.rules.deal import deal, hand_total, moon_value, sun_value
from hearts_cli.rules.moon import Way
from hearts_cli.rules.passing import cycle, direction, scatter_each
from hearts_cli.rules.record import STANDARD, Rules, differences

OUR_RULING = "† Not in the usual rules; this is how we rule it."


def bonus_cards(rules: Rules) -> list[Card]:
    return [card for card, points in rules.points.items() if points < 0]


def _setup(rules: Rules, size: int) -> str:
    dealt = deal(rules, size)
    decks = "Use one deck" if rules.decks == 1 else "Shuffle two decks together"
    out = f", without {'the' if rules.decks == 1 else 'any'} {listed(dealt.removed)}" if dealt.removed else ""
    kitty = f", and {dealt.kitty} face down as the kitty" if dealt.kitty else ""
    return f"{decks}{out}. Deal {dealt.each} cards each to the {size} players{kitty}."


def _values(rules: Rules, size: int) -> str:
    plain = rules.values["hearts"]
    cards = sorted(set(deal(rules, size).deck))
    own = [card for card in cards if card.suit == HEARTS and rules.points[card] != plain]
    others = [card for card in cards if card.suit != HEARTS and rules.points[card]]
    pips = [card for card in own if card.rank <= 10]
    parts = []
    if len(pips) == 9 and all(rules.points[card] == card.rank for card in pips):
        parts, own = ["hearts 2 to 10 their face value"], own[9:]
    if plain and any(card.suit == HEARTS and rules.points[card] == plain for card in cards):
        parts.append(f"each {'other ' if parts else ''}heart {plain}")
    parts += [f"{card} {rules.points[card]}" for card in own + sorted(others, key=lambda card: -rules.points[card])]
    return f"Points: {', '.join(parts)}; {hand_total(rules, size)} in a hand."


def _charges(rules: Rules, _: int) -> str:
    if not rules.chargeable:
        return "No card may be charged."
    ace = f"; the {ACE_OF_HEARTS} doubles every heart" if ACE_OF_HEARTS in rules.chargeable else ""
    doubler = f"; the {rules.doubler} multiplies by 4" if rules.doubler in rules.chargeable else ""
    return (
        f"After the pass, {listed(rules.chargeable, 'or')} may be charged by laying it face up. "
        f"It then counts double for whoever takes it{ace}{doubler}. "
        "It may not be played to the first trick of its suit unless there is no other card."
    )


def _moon(rules: Rules, size: int) -> str:
    others = f"each other {'team' if rules.teams == 'pooled' else 'player'}"
    return f"Taking every penalty card {rules.moon.effect(moon_value(rules, size), others)}"


def _kitty(rules: Rules, size: int) -> str:
    if deal(rules, size).kitty:
        return "The odd cards go face down as a kitty, which scores for its taker."
    return f"The cards come out even for {size}, so there is no kitty." if rules.kitty else "There is no kitty."


def _sun(rules: Rules, size: int) -> str:
    if not rules.sun:
        return "Taking every trick counts no more than a moon."
    return f"Taking every trick shoots the sun, worth {sun_value(rules, size)} in place of the moon."


def _no_tricks(rules: Rules, _: int) -> str:
    if not rules.no_tricks:
        return "Taking no trick earns nothing extra."
    moon = "in a moon hand too" if rules.no_tricks_in_moon else "except in a moon hand"
    return f"Taking no trick at all scores {rules.no_tricks}, {moon}."


def _cycle(rules: Rules, size: int) -> str:
    kinds = cycle(rules, size)
    if set(kinds) == {"hold"}:
        return "There is no passing."
    meanings = {
        "hold": "hold (no pass)",
        "scatter": f"scatter ({scatter_each(size)} to each opponent)",
        "mix": "mix (shuffled in the middle and dealt back)",
        "call": "as the dealer calls (any split, or a mix)",
    }
    said = [meanings.get(kind, direction(kind)) for kind in kinds]
    if len(set(kinds)) == 1:
        return f"The pass is always {said[0]}."
    return f"The passes go {', '.join(said)}, then start again."


def _lead(rules: Rules, size: int) -> str:
    dealt = deal(rules, size)
    kitty = " (the next lowest club if that is in the kitty)" if dealt.kitty else ""
    return {
        "lowest_club": f"Whoever holds the {dealt.lowest_club}{kitty} leads it to the first trick.",
        "any_club": f"Whoever holds the {dealt.lowest_club}{kitty} leads any club to the first trick.",
        "dealer_left": "The player on the dealer's left leads to the first trick.",
    }[rules.lead]


def _end(rules: Rules, _: int) -> str:
    if rules.hands:
        return f"The game is {counted(rules.hands, 'hand')}, whatever the totals; the lowest total wins."
    when = "reaches" if rules.end == "reach" else "goes past"
    return f"The game ends when a total {when} {rules.target}; the lowest total wins."


def _forced_queen(rules: Rules, _: int) -> str:
    if not rules.forced_queen:
        return f"The {QUEEN} may be kept as long as there is another legal card."
    under = "†" if rules.decks == 2 else ", or under the A♠ or K♠ in a spade trick"
    return f"The {QUEEN} must be played once it is safe: when void in the suit led{under}."


def _either(option: str, yes: str, no: str) -> Callable[[Rules, int], str]:
    return lambda rules, _: yes if getattr(rules, option) else no


_SENTENCES: dict[str, Callable[[Rules, int], str]] = {
    "table_sizes": lambda rules, _: f"These rules are for {listed(rules.table_sizes, 'or')} players.",
    "decks": lambda rules, _: (
        "One deck is used."
        if rules.decks == 1
        else "Two identical cards in a trick cancel: they cannot win it but still score. If the suit led "
        "all cancels, the same player leads again and the next winner takes those cards too; "
        "a last trick that cancels goes to its leader."
    ),
    "remove": _setup,
    "kitty": _kitty,
    "kitty_to": lambda rules, _: {
        "first_point": "The kitty goes to the first to take a penalty card.",
        "first_heart": "The kitty goes to the first to take a heart.",
        "first_trick": "The kitty goes to whoever wins the first trick.",
        "last_trick": "The kitty goes to whoever wins the last trick.",
    }[rules.kitty_to],
    "kitty_exchange": _either(
        "kitty_exchange",
        "The kitty's taker picks it up and discards as many cards, face down, onto their own pile.",
        "The kitty's taker may look at it, but not swap cards with it.",
    ),
    "teams": lambda rules, _: {
        "none": "Everyone plays for themselves.",
        "pooled": "Partners sit opposite and share one pile and one score; a moon may be split between them.",
        "individual": "Partners sit opposite, keep their own scores and must shoot alone; "
        "the team with the lower sum wins.",
    }[rules.teams],
    "sit_out": lambda rules, _: (
        "The dealer sits each hand out, and no moon lands on them†."
        if rules.sit_out == "dealer"
        else "Everyone is dealt in, the dealer too."
    ),
    "sit_out_points": lambda rules, _: (
        "Someone who misses a hand scores its average, with halves rounded up†."
        if rules.sit_out_points is None
        else f"Someone who misses a hand scores {rules.sit_out_points}."
    ),
    "values": _values,
    "doubler": lambda rules, _: (
        f"The {rules.doubler} doubles its taker's score for the hand; alone it scores 0."
        if rules.doubler and not rules.points[rules.doubler]
        else f"The {rules.doubler} doubles its taker's score for the hand."
        if rules.doubler
        else "No card doubles a score."
    ),
    "chargeable": _charges,
    "moon": _moon,
    "moon_value": lambda rules, size: (
        f"A moon is worth a fixed {rules.moon_value}."
        if rules.moon_value
        else f"A moon is worth all the penalty cards†: {moon_value(rules, size)}"
        f"{', more with charges' if rules.chargeable else ''}."
    ),
    "moon_needs_bonus": lambda rules, _: (
        f"The shooter {'needs' if rules.moon_needs_bonus else 'does not need'} the "
        f"{listed(bonus_cards(rules)) or 'bonus card'}{' too' if rules.moon_needs_bonus else ''}."
    ),
    "moon_voids_bonus": _either(
        "moon_voids_bonus",
        "A bonus card scores nothing in a moon hand.",
        "A bonus card counts for its taker in a moon hand too.",
    ),
    "moon_hits_partner": _either(
        "moon_hits_partner",
        "An added moon lands on the shooter's partner too†.",
        "An added moon spares the shooter's partner.",
    ),
    "sun": _sun,
    "sun_value": _sun,
    "no_tricks": _no_tricks,
    "no_tricks_in_moon": _no_tricks,
    "floor": lambda rules, _: (
        "A total may fall below 0." if rules.floor is None else f"No total falls below {rules.floor}."
    ),
    "stake": lambda rules, _: (
        f"The stake is {rules.stake} a point, in cents or pence: pay it above the table's average, or get it below."
        if rules.stake
        else "Nothing is staked."
    ),
    "reset": lambda rules, _: (
        f"A total that lands on {listed(f'exactly {total} falls to {to}' for total, to in rules.reset.items())}, "
        "before the game can end†."
        if rules.reset
        else "No total falls back."
    ),
    "target": _end,
    "end": _end,
    "hands": _end,
    "tie": lambda rules, _: (
        "A tie for lowest "
        + ("means more hands, until someone leads alone." if rules.tie == "play_on" else "is a shared win.")
    ),
    "pass_cycle": _cycle,
    "pass_count": lambda rules, _: (
        f"Pass {counted(rules.pass_count, 'card')} face down, before looking at those you receive."
    ),
    "pass_optional": _either(
        "pass_optional",
        "You may pass none of your own, and send on unseen the cards you receive.",
        "Everyone must pass their own cards.",
    ),
    "mix_kitty": _either(
        "mix_kitty", "The kitty is shuffled into a mix and dealt afresh.", "The kitty stays out of a mix."
    ),
    "unpassable": lambda rules, _: (
        f"The {listed(rules.unpassable)} may not be passed." if rules.unpassable else "Any card may be passed."
    ),
    "lead": _lead,
    "first_trick": lambda rules, _: {
        "open": "Penalty cards may be played on the first trick.",
        "no_penalty": "No penalty card may be played on the first trick, unless there is no other card.",
        "no_scoring": "No penalty or bonus card may be played on the first trick, unless there is no other card.",
        "no_hearts": "No heart may be played on the first trick, unless there is no other card.",
    }[rules.first_trick],
    "must_break": _either(
        "must_break",
        "No heart may be led until one has been played, unless the leader holds only hearts.",
        "Hearts may be led at any time; they need not be broken.",
    ),
    "queen_breaks": _either("queen_breaks", f"The {QUEEN} breaks hearts too.", f"The {QUEEN} does not break hearts."),
    "queen_needs_break": _either(
        "queen_needs_break",
        f"The {QUEEN} may not be led until hearts are broken, unless nothing else may be.",
        f"The {QUEEN} may be led before hearts are broken.",
    ),
    "hearts_over_queen": _either(
        "hearts_over_queen",
        f"A leader with only hearts and the {QUEEN} may lead a heart before they are broken.",
        f"A leader with only hearts and the {QUEEN} must lead the {QUEEN} while hearts are unbroken.",
    ),
    "forced_queen": _forced_queen,
    "nines": _either(
        "nines",
        "A nine of the suit led sends the trick round once more, except on the last trick; "
        "the highest card of that suit in both laps takes all.",
        "Nines are ordinary cards.",
    ),
}


def sentence(option: str, rules: Rules, size: int) -> str:
    return _SENTENCES[option](rules, size)


def idle_options(rules: Rules, size: int) -> dict[str, str]:
    """The options that can change nothing at this table, each with what it is waiting for."""
    passes = set(cycle(rules, size))
    needs = [
        (deal(rules, size).kitty, "a kitty", ["kitty_to", "kitty_exchange", "mix_kitty"]),
        (passes & {"mix", "call"}, "a mix in pass_cycle", ["mix_kitty"]),
        (passes - {"hold"}, "a pass", ["pass_count", "pass_optional", "unpassable"]),
        (passes != {"scatter"}, "a pass that is not a scatter", ["pass_count"]),
        (rules.moon.ways, "a moon that scores points", ["moon_value", "sun", "sun_value", "no_tricks_in_moon"]),
        (rules.sun, "sun=true", ["sun_value"]),
        (rules.no_tricks, "points for no_tricks", ["no_tricks_in_moon"]),
        (rules.moon.counts and bonus_cards(rules), "a moon and a bonus card", ["moon_needs_bonus", "moon_voids_bonus"]),
        (
            rules.teams == "individual" and Way.ADD in rules.moon.ways,
            "teams=individual and an added moon",
            ["moon_hits_partner"],
        ),
        (not rules.hands, "a game that is played to a target (hands=0)", ["target", "end"]),
        (rules.must_break, "must_break=true", ["queen_breaks", "hearts_over_queen"]),
        (not rules.queen_needs_break, "queen_needs_break=false", ["hearts_over_queen"]),
        (not rules.kitty, "turning the kitty off", ["remove"]),
    ]
    return {option: need for met, need, options in reversed(needs) if not met for option in options}


def change_sentences(rules: Rules, size: int, options: Iterable[str]) -> list[str]:
    """These options as they now stand. One that cannot take effect is said to be so, never passed over."""
    idle = idle_options(rules, size)
    said = (
        f"{name} has no effect without {idle[name]}." if name in idle else sentence(name, rules, size)
        for name in options
    )
    return list(dict.fromkeys(said))


def house_rules(rules: Rules, size: int, asked: Collection[str] = (), base: Rules = STANDARD) -> list[str]:
    """What differs from standard, or from `base`. An option that is idle here is told only if it was `asked` for."""
    silent = {"table_sizes", *idle_options(rules, size)} - set(asked)
    return change_sentences(rules, size, [name for name in differences(rules, base) if name not in silent])


def footnote(lines: list[str]) -> list[str]:
    """The lines, with the meaning of † added if one of them uses it."""
    return [*lines, OUR_RULING] if any("†" in line for line in lines) else lines
