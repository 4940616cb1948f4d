"""What the rules say of the card or number that a claim is put with. None if the question does not say enough."""

from collections.abc import Callable
from itertools import pairwise

from hearts_cli.cards import ACE_OF_HEARTS, CLUBS, DIAMONDS, HEARTS, QUEEN, SPADES, Card
from hearts_cli.errors import HeartsError
from hearts_cli.game.position import opening
from hearts_cli.game.session import Session
from hearts_cli.language.rulebook.scene import CARDS, Scene
from hearts_cli.language.rulebook.turns import Status
from hearts_cli.language.terms import Term, around
from hearts_cli.queries.suppose import suppose
from hearts_cli.referee.trick import booster
from hearts_cli.rules.deal import card_points, deal, hand_total, moon_value, penalty_total, sun_value
from hearts_cli.rules.moon import Way
from hearts_cli.rules.passing import cycle, scatter_each
from hearts_cli.rules.record import STANDARD
from hearts_cli.rules.table import contradiction, numbered
from hearts_cli.rules.wording import bonus_cards, house_rules
from hearts_cli.scoring.scale import scale_for
from hearts_cli.scoring.totals import Standing, after_hand, at_the_end

# A number is compared with the one in the question.
Fact = bool | int | Status | None
PASSES = ("hold", "scatter", "mix", "call", "across", "left2", "right2", "left", "right")


def is_the_number(scene: Scene, value: int) -> bool | None:
    if not (said := scene.numbers):
        return value == 1 if scene.has("point") and scene.has("each", "heart") else None
    # In "is it 26 and not 13" the first number is put to us, and in "the queen is 10, so is a moon 23" the last.
    number = (
        said[0] if scene.following(["figure"], ["not", "and", "or", "replace", "than", "with", "for"]) else said[-1]
    )
    if scene.asks("more", "over", "less", "under") and scene.following(["more", "over", "less", "under"], ["figure"]):
        return value > number if scene.asks("more", "over") else value < number
    # "Minus ten", "ten off" and "-10" are one number.
    return number in (value, -value) if value < 0 and not scene.asks("add") else number == value


def charged(scene: Scene) -> list[Card]:
    if not scene.has("charge") or scene.following(["none", "not", "without"], ["charge"], 3):
        return []
    if scene.following(["everything", "all"], ["charge"], 3):
        return list(scene.rules.chargeable)
    named = [card for card in scene.cards if card in scene.rules.chargeable]
    return named or [card for card in scene.rules.chargeable if card == ACE_OF_HEARTS]


def worths(scene: Scene, term: Term) -> list[int]:
    """The value of the card, or of each card in the suit or of the rank, that a term names."""
    cards = [card for card in scene.rules.points if term.suit == card.suit or term.rank == card.rank]
    return [card_points(scene.rules, card, charged(scene)) for card in ([term.card] if term.card else cards)] or [0]


def pile_worth(scene: Scene) -> int | None:
    """What several cards, or so many hearts, come to. None for one card, and for what may be a moon."""
    counts, hearts = [term.number or 0 for term in scene.all("count")], set(_scoring(scene, HEARTS).values())
    absent = [term.card for term in scene.following(["none", "not", "without"], ["onecard"])]
    cards = [card for card in scene.cards if card not in absent] * (scene.rules.decks if scene.has("both") else 1)
    if len(cards) + sum(counts) < 2 or counts[1:] or (counts and len(hearts) > 1):
        return None
    if (
        scene.has("each", "or", "than", "same")
        or (scene.has("without", "not", "but") and not absent)
        or sum(counts) > 12
        or len(scene.all("onesuit")) > len(counts) + len(scene.following(["no", "none", "not", "without"], ["onesuit"]))
    ):
        return None
    cards += [Card(HEARTS, 2)] * sum(counts)
    times = (
        scale_for(scene.rules, scene.size, frozenset(charged(scene))).doubling if scene.rules.doubler in cards else 1
    )
    return times * sum(card_points(scene.rules, card, charged(scene)) for card in cards)


def _card_worth(scene: Scene) -> Fact:
    if (pile := pile_worth(scene)) is not None and len(scene.numbers) == 1 and not scene.has("too"):
        # "Are the king and the ace 10" may mean each.
        return pile if scene.all("count") or pile == scene.numbers[0] else None
    named = scene.nearest(*CARDS) or [Term(frozenset({"queen"})) for _ in scene.nearest("queens")]
    if not named or any((term.number or 0) > 1 for term in scene.all("count")):
        return None
    if len(scene.cards) > 1 and scene.asks("and") and not scene.has("each", "charge"):
        return None
    values = worths(scene, named[0])
    usual = max(values, key=values.count)
    return usual if values.count(usual) >= len(values) - (len(values) > 4) else False


def _card_scores(scene: Scene) -> Fact:
    if not (named := scene.nearest(*CARDS)):
        return bool(bonus_cards(scene.rules)) if scene.asks("bonus") else None
    values = worths(scene, named[0])
    if scene.asks("subtract", "good") or any(term.means("bonus") and not term.card for term in scene.asked):
        return min(values) < 0
    if scene.asks("bad", "penalty"):
        return max(values) > 0 if len(values) == 1 else sum(value > 0 for value in values) > 1
    return sum(map(bool, values)) > (len(values) > 4) or (named[0].card or QUEEN) == scene.rules.doubler


def _worth_more(scene: Scene) -> Fact:
    named = scene.nearest(*CARDS)
    if not named or not named[0].suit or (scene.has("face") and not named[0].card):
        return None
    # "Is the 2 of hearts worth the same as the king" speaks of one suit.
    second = named[1] if len(named) > 1 else Term(card=Card(named[0].suit, 7))
    if named[0].card and second.rank and not second.card:
        second = Term(card=Card(named[0].suit, second.rank))
    one, other = worths(scene, named[0]), worths(scene, second)
    if scene.following(["all"], ["heart"], 2) and named[0].card:
        other = [sum(other)]
    if scene.asks("same"):
        return len({*one, *(other if len(named) > 1 or named[0].card else ())}) == 1
    usual = max(other) if scene.asks("any") else sorted(other)[len(other) // 2]
    return max(one) < usual if scene.asks("less") else max(one) > usual


def lacking(scene: Scene) -> list[Term]:
    """The cards that a pile is said to be without."""
    missed = scene.following(["without", "not", "but"], [*CARDS, "bonus"], 3)
    return missed or scene.following(["other", "someone", "kin"], ["onecard"], 3)


def _moon_needs(scene: Scene) -> Fact:
    named = scene.nearest(*CARDS)
    if scene.asks("queens"):
        return scene.rules.points[Card(DIAMONDS, 12)] > 0
    if scene.asks("bonus") and not (named and named[0].card):
        return scene.rules.moon_needs_bonus
    values = sorted(worths(scene, named[0])) if named else []
    return values[len(values) // 2] > 0 or (values[-1] < 0 and scene.rules.moon_needs_bonus) if values else None


def _is_moon(scene: Scene) -> Fact:
    """Whether a pile described as 'all the hearts but not the queen' is a moon."""
    rules, missed = scene.rules, lacking(scene)
    if rules.teams != "none" and len({term.name for term in scene.all("name")}) > 1:
        return None
    for term in missed:
        values = [-1] if term.means("bonus") and not term.card else worths(scene, term)
        if max(values) > 0 or (min(values) < 0 and rules.moon_needs_bonus):
            return False
    if not rules.moon.counts or any((term.number or 0) < 13 * rules.decks for term in scene.all("count")):
        return False
    if missed or scene.has("alltricks", "everything") or scene.following(["all"], ["penalty", "point", "trick"], 3):
        return True
    if not scene.has("heart") or scene.has("without", "but", "not") or (rules.decks == 2 and not scene.has("both")):
        return (
            False
            if any(1 < said < penalty_total(rules, scene.size) for said in scene.numbers[-1:]) and scene.has("point")
            else None
        )
    needed = [card for card, points in rules.points.items() if card.suit != HEARTS and points > 0]
    return {*needed, *(bonus_cards(rules) if rules.moon_needs_bonus else ())} <= set(scene.cards)


def _moon_adds(scene: Scene) -> Fact:
    """A wrong figure, as in 'does everyone else get 13', makes it untrue whatever the rule."""
    if not scene.has("goout", "over") and is_the_number(scene, moon_value(scene.rules, scene.size)) is False:
        return Status.NEVER
    if Way.ADD not in scene.rules.moon.ways:
        return Status.NEVER
    return Status.MUST if len(scene.rules.moon.ways) == 1 else Status.MAY


def _total(scene: Scene) -> int | None:
    """The total in 'if I get to 101' or 'if I go past 100'."""
    said = [term.number for term in scene.all("figure") if term.number and term.number > 20]
    past = (
        scene.following(["over"], ["figure"], 2)
        and not scene.following(["or", "it", "game"], ["over"])
        and not scene.has("exactly")
    )
    return max(said) + bool(past) if said else None


def _total_ends(scene: Scene) -> Fact:
    rules, total = scene.rules, _total(scene)
    if rules.hands:
        return False
    if total is None:
        return rules.end == "reach" if scene.has("exactly") else True if scene.has("reach", "goout", "target") else None
    if scene.has("onecard", "count") or (scene.has("moon") and total < rules.target):
        return None
    return at_the_end(rules, after_hand(rules, Standing((0,)), (total,))[0])


def _total_resets(scene: Scene) -> Fact:
    reset, total = scene.rules.reset, _total(scene)
    falls = [
        term.number
        for term in scene.following(["reset", "to"], ["number"])
        if term.number != total or term.means("n50")
    ]
    falls += [term.number for term in scene.following(["reset"], ["number"], 2) if term.number in (0, 50)]
    if total is None or total in falls:
        return any(to in falls or not falls for to in reset.values())
    if reset and scene.has("onecard", "count"):
        return None
    return total in reset and (not falls or reset[total] in falls)


def _removed(scene: Scene) -> Fact:
    """Whether the cards named, or that many cards, or any, are taken out."""
    removed = deal(scene.rules, scene.size).removed
    if scene.cards:
        return all(card in removed for card in scene.cards)
    if suits := scene.nearest("onesuit"):
        return any(card.suit == suits[0].suit for card in removed)
    if any(term.text in ("twos", "deuces") or term.means("thenumber") for term in scene.all("figure")):
        return None
    return len(removed) == scene.numbers[0] if scene.numbers else bool(removed)


def size_put(scene: Scene) -> int | None:
    """Once the question is known to be about the size of the table, any small number will do."""
    counts = [
        term.number
        for term in scene.all("figure")
        if term.number and term.number <= 30 and (term.number > 1 or not scene.has("deck"))
    ]
    size = scene.size_named or max(counts, default=None)
    if any(before.means("me") and term.means("and") for before, term, _ in around(scene.terms)):
        # "Me and two friends" are three, but "me and Gran, just us two" are two.
        added = scene.following(["and"], ["number"], 2)
        return (added[0].number or 0) + 1 if added else size or 2
    return size or (1 if scene.has("solo") else None)


def _opens_with(scene: Scene) -> Fact:
    """Whether the card named opens the hand."""
    named, lead, lowest = scene.nearest("onecard"), scene.rules.lead, deal(scene.rules, scene.size).lowest_club
    card = named[0].card if named else Card(CLUBS, 2) if 2 in scene.numbers else None
    if scene.following(["start"], ["face"]) and not card:
        return Status.NEVER if lead == "lowest_club" else None
    if lead == "dealer_left":
        return Status.MAY if scene.asks("can", "must") or not card else Status.NEVER
    if scene.has("kitty") and Card(CLUBS, 3) in scene.cards:
        return Status.MUST
    if scene.following(["than", "without", "wrong", "replace"], ["onecard", "figure"], 3):
        return Status.MAY if lead == "any_club" and scene.has("club") else Status.NEVER
    if card and card != lowest:
        return Status.MAY if lead == "any_club" and card.suit == CLUBS else Status.NEVER
    return Status.MUST if lead == "lowest_club" else Status.MAY


def _outranks(scene: Scene) -> Fact:
    named = scene.all("face", "onecard", "figure")
    ranks = [term.rank or 0 for term in named]
    if len(ranks) == 1:
        return ranks[0] == (2 if scene.asks("low") else 14)
    suits = {term.suit for term in named if term.card and not term.means("face")}
    if len(ranks) != 2 or not all(2 <= rank <= 14 for rank in ranks) or len(suits) > 1:
        return None
    return ranks[0] < ranks[1] if scene.asks("low", "less", "lose") else ranks[0] > ranks[1]


def _suit_led(scene: Scene) -> Term | None:
    terms = [term for term in scene.terms if not term.means("be", "aux")]
    led = [term for _, term, after in around(terms) if term.suit and after.means("lead", "trick")]
    return next(iter(led or scene.following(["lead", "on"], ["onecard", "onesuit"])), None)


def _takes_trick(scene: Scene) -> Fact:
    """Only the sure case: a card off the suit led cannot win."""
    led = _suit_led(scene)
    played = [term for term in scene.all("onecard", "onesuit") if term is not led and not term.means("face")]
    return False if led and len({term.suit for term in played}) == 1 and played[0].suit != led.suit else None


def _nine_boosts(scene: Scene) -> Fact:
    led, nine = _suit_led(scene), next((card for card in scene.cards if card.rank == 9), None)
    if not (led and led.suit and nine):
        return False if scene.has("discard", "void") else None
    last = bool(scene.following(["last"], ["trick"]))
    return booster(scene.rules, [Card(led.suit, 6), nine], scene.size, last) is not None


def passes(scene: Scene) -> tuple[str, ...]:
    return cycle(scene.rules, scene.size)


def kind_named(scene: Scene) -> str | None:
    named = [kind for has in (scene.asks, scene.has) for kind in PASSES if has(kind)]
    return named[0] if named else "hold" if scene.has("holdword", "keep") else None


def pass_of(scene: Scene, hand: int) -> str:
    return scene.game.round(hand).passed if scene.game else passes(scene)[(hand - 1) % len(passes(scene))]


def _passed_in_hand(scene: Scene, kind: str | None) -> Fact:
    if not (hand := scene.hand_named or (1 if scene.asks("first", "start") else None)):
        return None
    return pass_of(scene, hand) == kind if kind else pass_of(scene, hand) != "hold"


def _follows(scene: Scene) -> Fact:
    """'Does the hold come after across?' and 'after across, is it the hold?'"""
    named = {kind: at for at, term in enumerate(scene.terms) for kind in PASSES if term.means(kind, f"{kind}word")}
    if len(named) != 2:
        return None
    first, second = sorted(named, key=named.__getitem__)
    turned = any(term.means("after") for term in scene.terms[named[first] : named[second]])
    return ((second, first) if turned else (first, second)) in pairwise((*passes(scene), passes(scene)[0]))


def _may_pass(scene: Scene) -> Fact:
    """Whether the card named may be passed; with no card named, whether every card may."""
    barred, named = scene.rules.unpassable, scene.nearest(*CARDS)
    stopped = named[0].card in barred if named else bool(barred)
    return Status.NEVER if stopped or set(passes(scene)) == {"hold"} else Status.MAY


def _pass_size(scene: Scene) -> Fact:
    if scene.asks("more", "less"):
        return False
    said = [term.number for term in scene.following(["pass"], ["figure"], 2)] or scene.numbers
    return said[0] == scene.rules.pass_count and set(passes(scene)) != {"hold"} if said else None


def _may_call(scene: Scene) -> Fact:
    """Whether the dealer may call the pass, and a split of that many cards."""
    split = [term.number or 0 for term in scene.all("figure")]
    fits = not split or scene.rules.pass_count in (sum(split), split[0]) or scene.has("each", "left2", "right2")
    return Status.MAY if "call" in passes(scene) and fits and kind_named(scene) != "hold" else Status.NEVER


def _could_score(scene: Scene) -> Fact:
    if len(scene.all("figure")) != 1 or scene.has("more", "over", "less", "under", "subtract", "negative", *CARDS):
        return None
    at = opening(Session(numbered(scene.people), scene.rules))
    try:
        return bool(suppose(at, ((at.round().dealt_in[0], scene.numbers[0]),)))
    except HeartsError:
        return None if scene.rules.chargeable else False


def _can_charge(scene: Scene) -> bool:
    any_heart = scene.following(["any", "other"], ["heart"], 3)
    return bool(scene.rules.chargeable) and set(scene.cards) <= set(scene.rules.chargeable) and not any_heart


def _scoring(scene: Scene, suit: str) -> dict[Card, int]:
    return {card: points for card, points in scene.rules.points.items() if points and card.suit == suit}


FACTS: dict[str, Callable[[Scene], Fact]] = {
    "in_play": lambda scene: scene.game is not None,
    "card_worth": _card_worth,
    "card_scores": _card_scores,
    "worth_more": _worth_more,
    "hearts_level": lambda scene: len(set(_scoring(scene, HEARTS).values())) == 1,
    "pips": lambda scene: scene.rules.points[Card(HEARTS, 7)] == 7,
    "other_queens": lambda scene: scene.rules.points[Card(DIAMONDS, 12)] > 0,
    "only_queen": lambda scene: list(_scoring(scene, SPADES)) == [QUEEN],
    "has_bonus": lambda scene: bool(bonus_cards(scene.rules)),
    "is_bonus": lambda scene: any(card in scene.cards or not scene.cards for card in bonus_cards(scene.rules)),
    "is_doubler": lambda scene: bool(scene.rules.doubler) and (not scene.cards or scene.rules.doubler in scene.cards),
    "goes_down": lambda scene: (
        bool(bonus_cards(scene.rules)) or scene.rules.no_tricks < 0 or Way.SUBTRACT in scene.rules.moon.ways
    ),
    "hand_total": lambda scene: hand_total(scene.rules, scene.size),
    "adds_up": lambda scene: (
        None
        if scene.has("moon", "trick")
        else hand_total(scene.rules, scene.size) == max(scene.numbers)
        if scene.numbers
        else None
    ),
    "penalty_total": lambda scene: penalty_total(scene.rules, scene.size),
    "same_card": lambda scene: len(scene.cards) == 1,
    "cancels": lambda scene: scene.rules.decks == 2 and len(scene.cards) < 2,
    "card_is_heart": lambda scene: all(
        term.suit == HEARTS for term in scene.all("onecard", "onesuit") if term is not _suit_led(scene)
    ),
    "can_charge": _can_charge,
    "moon_worth": lambda scene: moon_value(scene.rules, scene.size, charged(scene)),
    "sun_worth": lambda scene: (sun_value if scene.rules.sun else moon_value)(scene.rules, scene.size),
    "moon_adds": _moon_adds,
    "moon_needs": _moon_needs,
    "is_moon": _is_moon,
    "target_total": lambda scene: False if scene.rules.hands else scene.rules.target,
    "total_ends": _total_ends,
    "total_resets": _total_resets,
    "each": lambda scene: deal(scene.rules, scene.size).each,
    "deck_size": lambda scene: len(deal(scene.rules, scene.size).deck),
    "kitty_size": lambda scene: deal(scene.rules, scene.size).kitty,
    "whole_deck": lambda scene: not deal(scene.rules, scene.size).removed,
    "left_over": lambda scene: deal(scene.rules, scene.size).each * scene.size < 52 * scene.rules.decks,
    "removed": _removed,
    "table_size": lambda scene: scene.size,
    "odd_table": lambda scene: bool(scene.size % 2),
    "size_fits": lambda scene: None if (size := size_put(scene)) is None else not contradiction(scene.rules, size),
    "only_size": lambda scene: scene.rules.table_sizes == (size_put(scene),),
    "partners_fit": lambda scene: (size_put(scene) or scene.size) in range(4, 11, 2),
    "opens_with": _opens_with,
    "outranks": _outranks,
    "takes_trick": _takes_trick,
    "nine_boosts": _nine_boosts,
    "passing": lambda scene: set(passes(scene)) != {"hold"},
    "one_way": lambda scene: len(set(passes(scene))) == 1,
    "passes_ever": lambda scene: kind in passes(scene) if (kind := kind_named(scene)) else None,
    "passes_always": lambda scene: (
        set(passes(scene)) == {kind} if (kind := kind_named(scene)) else "hold" not in passes(scene)
    ),
    "passes_in_hand": lambda scene: _passed_in_hand(scene, kind_named(scene)),
    "holds_in_hand": lambda scene: _passed_in_hand(scene, "hold"),
    "scatters_in_hand": lambda scene: (
        "scatter" in passes(scene) and (not scene.hand_named or _passed_in_hand(scene, "scatter"))
    ),
    "hold_every": lambda scene: (
        passes(scene).count("hold") == 1 and any(term.number == len(passes(scene)) for term in scene.asked)
    ),
    "follows": _follows,
    "cycle_length": lambda scene: len(passes(scene)),
    "scatter_each": lambda scene: scatter_each(scene.size),
    "may_pass": _may_pass,
    "may_call": _may_call,
    "pass_size": _pass_size,
    "has_house_rules": lambda scene: bool(house_rules(scene.rules, scene.size)),
    "could_score": _could_score,
    "has_floor": lambda scene: scene.rules.floor is not None,
    "stops_at_zero": lambda scene: scene.rules.floor == 0,
    "sitter_points": lambda scene: False if scene.rules.sit_out_points is None else scene.rules.sit_out_points,
    "is_standard": lambda scene: scene.rules == STANDARD,
    "is_ruleset": lambda scene: not scene.label,
}
