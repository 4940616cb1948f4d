"""What the rules say of the card or number that a claim is put with. None if the question does not say enough."""

from collections.abc import Callable

from hearts_cli.cards import CLUBS, DIAMONDS, HEARTS, QUEEN, SPADES, Card
from hearts_cli.errors import HeartsError
from hearts_cli.game.position import opening
from hearts_cli.game.session import Session
from hearts_cli.language.rulebook.passes import (
    follows,
    kind_named,
    may_call,
    may_pass,
    pass_size,
    passed_in_hand,
    passes,
)
from hearts_cli.language.rulebook.scene import CARDS, Scene
from hearts_cli.language.rulebook.turns import Fact, Status
from hearts_cli.language.rulebook.worths import (
    card_scores,
    card_worth,
    charged,
    is_moon,
    moon_adds,
    moon_needs,
    scoring,
    worth_more,
)
from hearts_cli.language.terms import Term, around
from hearts_cli.queries.suppose import suppose
from hearts_cli.referee.trick import booster
from hearts_cli.rules.deal import deal, hand_total, moon_value, penalty_total, sun_value
from hearts_cli.rules.moon import Way
from hearts_cli.rules.passing import scatter_each
from hearts_cli.rules.record import STANDARD
from hearts_cli.rules.table import contradiction, numbered
from hearts_cli.rules.wording import bonus_cards, house_rules
from hearts_cli.scoring.totals import Standing, after_hand, at_the_end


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


FACTS: dict[str, Callable[[Scene], Fact]] = {
    "in_play": lambda scene: scene.game is not None,
    "card_worth": card_worth,
    "card_scores": card_scores,
    "worth_more": worth_more,
    "hearts_level": lambda scene: len(set(scoring(scene, HEARTS).values())) == 1,
    "pips": lambda scene: scene.rules.points[Card(HEARTS, 7)] == 7,
    "other_queens": lambda scene: scene.rules.points[Card(DIAMONDS, 12)] > 0,
    "only_queen": lambda scene: list(scoring(scene, SPADES)) == [QUEEN],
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
    "moon_adds": moon_adds,
    "moon_needs": moon_needs,
    "is_moon": is_moon,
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
    "passes_in_hand": lambda scene: passed_in_hand(scene, kind_named(scene)),
    "holds_in_hand": lambda scene: passed_in_hand(scene, "hold"),
    "scatters_in_hand": lambda scene: (
        "scatter" in passes(scene) and (not scene.hand_named or passed_in_hand(scene, "scatter"))
    ),
    "hold_every": lambda scene: (
        passes(scene).count("hold") == 1 and any(term.number == len(passes(scene)) for term in scene.asked)
    ),
    "follows": follows,
    "cycle_length": lambda scene: len(passes(scene)),
    "scatter_each": lambda scene: scatter_each(scene.size),
    "may_pass": may_pass,
    "may_call": may_call,
    "pass_size": pass_size,
    "has_house_rules": lambda scene: bool(house_rules(scene.rules, scene.size)),
    "could_score": _could_score,
    "has_floor": lambda scene: scene.rules.floor is not None,
    "stops_at_zero": lambda scene: scene.rules.floor == 0,
    "sitter_points": lambda scene: False if scene.rules.sit_out_points is None else scene.rules.sit_out_points,
    "is_standard": lambda scene: scene.rules == STANDARD,
    "is_ruleset": lambda scene: not scene.label,
}
