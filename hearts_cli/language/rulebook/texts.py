"""A topic's lines, filled in from the rules."""

from collections.abc import Callable, Sequence
from string import Formatter

from hearts_cli.cards import HEARTS, SPADES, SUIT_NAMES
from hearts_cli.language.lexicon import lexicon
from hearts_cli.language.rulebook.facts import FACTS, size_put
from hearts_cli.language.rulebook.passes import kind_named, pass_of, passes
from hearts_cli.language.rulebook.scene import Scene, under
from hearts_cli.language.rulebook.topics import Claim, Topic, holds
from hearts_cli.language.rulebook.turns import Situation, as_told, ruling
from hearts_cli.language.rulebook.worths import charged, lacking, pile_worth, worths
from hearts_cli.language.terms import terms_of
from hearts_cli.prose import counted, listed
from hearts_cli.rules.deal import card_points, deal, moon_value, penalty_total
from hearts_cli.rules.passing import direction, pass_sentence
from hearts_cli.rules.record import OPTIONS, STANDARD, differences, layered, with_settings
from hearts_cli.rules.rulesets import all_rulesets, find_ruleset, load_rules
from hearts_cli.rules.table import contradiction, dealt_size, rulesets_for, usual_size
from hearts_cli.rules.wording import bonus_cards, change_sentences, house_rules, idle_options, sentence
from hearts_cli.words.game import deal_sentence

_MOST_LINES, _HALF_AN_ANSWER = 4, 190


def topic_lines(topic: Topic, scene: Scene, claim: Claim | None = None) -> list[str]:
    """The rule, most important line first, and then the house rule that would change it."""
    changes = ((setting, with_settings(scene.rules, [setting])) for setting in topic.house)
    possible = (
        setting for setting, rules in changes if rules != scene.rules and not contradiction(rules, scene.people)
    )
    house = [f"To change it: hearts rules set {setting}" for setting in possible][:1]
    if topic.needs and not holds(topic.needs, scene):
        other = under(scene, topic.ruleset)
        return [*_labelled(scene, [topic.absent]), *_labelled(other, _said(topic, other, claim))[:2], *house]
    return [*_labelled(scene, _said(topic, scene, claim))[: _MOST_LINES - len(house)], *house]


def _labelled(scene: Scene, lines: list[str]) -> list[str]:
    return [f"{scene.label}: {lines[0]}", *lines[1:]] if scene.label and lines else lines


def _said(topic: Topic, scene: Scene, claim: Claim | None) -> list[str]:
    """A line on the option that settles the claim is the most important."""
    lines, texts = [], []
    if claim and claim.turn:
        situation = as_told(scene, Situation(**claim.turn))
        lines.append(ruling(scene, situation))
        scene = scene._replace(terms=[term.meaning(*(f"turn {each}" for each in situation)) for term in scene.terms])
    for line in topic.say:
        if isinstance(line, str):
            texts.append(line)
        elif holds({name: wanted for name, wanted in line.items() if name != "text"}, scene):
            texts.append(line["text"])
    settling = next(iter(claim.true or claim.must or claim.may or ()), "") if claim else ""
    for text in sorted(texts, key=lambda text: text != f"{{{settling}}}"):
        names = [name for _, name, _, _ in Formatter().parse(text) if name]
        lines.append(text.format_map({name: _phrase(name, scene) for name in names}).strip())
    return list(dict.fromkeys(filter(None, lines)))


def _phrase(name: str, scene: Scene) -> object:
    return sentence(name, scene.rules, scene.size) if name in OPTIONS else (PHRASES.get(name) or FACTS[name])(scene)


def _cards_named(scene: Scene) -> str:
    doubled = charged(scene)
    said = [
        f"the {'charged ' if card in doubled else ''}{card} is worth "
        f"{counted(card_points(scene.rules, card, doubled), 'point')}"
        for card in scene.cards[:5]
    ]
    blank = dict.fromkeys(SUIT_NAMES[term.suit or ""] for term in scene.all("onesuit") if not any(worths(scene, term)))
    text = f"{listed(said)}." if said else f"{listed(blank)} score nothing." if blank else ""
    if (pile := pile_worth(scene)) is not None:
        text = f"{text} That pile scores {pile}.".lstrip()
    return text[:1].upper() + text[1:]


def _penalty_cards(scene: Scene) -> str:
    cards = sorted(card for card in set(deal(scene.rules, scene.size).deck) if scene.rules.points[card] > 0)
    every = sum(card.suit == HEARTS for card in cards) == 13
    named = [
        f"the {card}"
        for card in sorted(cards, key=lambda card: card.suit != SPADES)
        if card.suit != HEARTS or not every
    ]
    text = listed(["every heart", *named] if every else named)
    return f"{text} of both decks" if scene.rules.decks == 2 else text


def _near_moon(scene: Scene) -> str:
    """What a pile scores that is one card short of a moon: the card named, or else the cheapest."""
    points = scene.rules.points
    named = [term.card for term in lacking(scene) if term.card]
    short = points[named[0]] if named else min(each for each in points.values() if each > 0)
    missing, total = f"the {named[0]}" if named else "the cheapest one", penalty_total(scene.rules, scene.size)
    return f"Every penalty card but {missing} is no moon, and scores {total - short}." if short > 0 else ""


def _with_charges(scene: Scene) -> str:
    cards = charged(scene)
    total, moon = penalty_total(scene.rules, scene.size, cards), moon_value(scene.rules, scene.size, cards)
    return (
        f"With the {listed(cards)} charged, the penalty cards come to {total} and a moon is worth {moon}."
        if cards
        else ""
    )


def _seats(scene: Scene) -> str:
    size, allowed = size_put(scene), sentence("table_sizes", scene.rules, scene.size)
    if size is not None and not contradiction(scene.rules, size) and not scene.has("more", "over"):
        return f"{sentence('remove', scene.rules, size)} {allowed}"
    if size is None or not contradiction(scene.rules, size):
        size = max(scene.rules.table_sizes) + 1
    others = [ruleset.name for ruleset in rulesets_for(size)][:2]
    return f"{allowed} For {size}, play {listed(others, 'or')}." if others else f"{allowed} No ruleset seats {size}."


def _removals(scene: Scene) -> str:
    rules = scene.rules
    sizes = [size for size in rules.table_sizes if size != scene.size and rules.remove.get(size)]
    others = "; ".join(f"with {size}, the {listed(rules.remove[size])}" for size in sizes)
    return f"At other tables take out: {others}." if others else ""


def _this_deal(scene: Scene) -> str:
    if hand := scene.hand_named:
        return f"Hand {hand}: {pass_sentence(pass_of(scene, hand), scene.rules, scene.size)}"
    return deal_sentence(scene.game.round()) if scene.game and not scene.game.over else ""


def _first_of_kind(scene: Scene) -> str:
    kind, kinds = kind_named(scene) or "hold", passes(scene)
    if kind not in kinds:
        return f"There is no {kind} hand in this game."
    if len(set(kinds)) == 1 or scene.game:
        return ""
    return f"The first {kind} is hand {kinds.index(kind) + 1}, and the cycle is {counted(len(kinds), 'hand')} long."


def _these_rules(scene: Scene) -> str:
    changes = house_rules(scene.rules, scene.size)
    if not deal(scene.rules, scene.size).removed:
        changes = [change for change in changes if change != sentence("remove", scene.rules, scene.size)]
    ruleset = next((find_ruleset(term.name) for term in scene.all("ruleset")), None)
    # A ruleset's description is only true of it while no house rule has been laid over it.
    if ruleset and ruleset.description and layered(STANDARD, ruleset.table) == scene.rules:
        said = [f"{ruleset.description}."]
    else:
        said = [
            f"The rules are {scene.ruleset}{', with house rules' if changes and scene.ruleset == 'standard' else ''}."
        ]
    # Room is left for a label, a footnote and the pointer to the full sheet.
    for change in changes or [sentence(option, scene.rules, scene.size) for option in ("values", "moon", "target")]:
        if sum(map(len, said)) + len(change) < 370:
            said.append(change)
    return f"{' '.join(said)}\nThe full sheet: hearts rules show {scene.ruleset if scene.label else ''}"


def comparison(names: Sequence[str]) -> list[str]:
    """What each of two rulesets has that the other has not."""
    both = [load_rules(name) for name in names]
    lines = []
    for (rules, name), (other, _) in (both, both[::-1]):
        own = [option for option in differences(rules, other) if option in differences(rules) or not differences(rules)]
        size = dealt_size(rules, usual_size(rules))
        said = change_sentences(rules, size, [option for option in own if option not in idle_options(rules, size)])
        line = f"In {name}:"
        for short in (f"{each.partition('. ')[0].rstrip('.')}." for each in said):
            if len(line) + len(short) > _HALF_AN_ANSWER:
                line += f" More: hearts rules show {name}"
                break
            line += f" {short}"
        lines += [line] if said else []
    return sorted(lines, key=lambda line: line.startswith("In standard")) or ["They are the same."]


def _rulesets_like(scene: Scene) -> str:
    """The rulesets whose descriptions share most with the question. What few of them mention counts for more."""
    rulesets = [ruleset for ruleset in all_rulesets()[0] if ruleset.description]
    known = lexicon()
    shared = [
        {
            each
            for term in terms_of(ruleset.description, known)
            if not term.means("strange", "aux", "pause", "with", "to", "and", "it", "for", "on", "wh")
            for each in term.concepts
            if scene.has(each)
        }
        for ruleset in rulesets
    ]
    scores = [sum(1 / sum(concept in other for other in shared) for concept in sorted(each)) for each in shared]
    ranked = sorted(zip(scores, rulesets, strict=True), key=lambda each: -each[0])
    nearest = [f"{each.name}: {each.description}." for score, each in ranked[:3] if score > ranked[0][0] / 2]
    return f"The nearest: {' '.join(nearest)}" if nearest else ""


PHRASES: dict[str, Callable[[Scene], object]] = {
    "cards_named": _cards_named,
    "penalty_cards": _penalty_cards,
    "bonus_cards": lambda scene: listed(
        f"the {card} ({scene.rules.points[card]})" for card in bonus_cards(scene.rules)
    ),
    "near_moon": _near_moon,
    "with_charges": _with_charges,
    "seats": _seats,
    "removals": _removals,
    "passes": lambda scene: ", ".join(map(direction, passes(scene))),
    "passed_cards": lambda scene: scene.rules.pass_count,
    "two_laps": lambda scene: 2 * scene.size,
    "this_deal": _this_deal,
    "first_of_kind": _first_of_kind,
    "these_rules": _these_rules,
    "ruleset_names": lambda _: ", ".join(ruleset.name for ruleset in all_rulesets()[0]),
    "rulesets_like": _rulesets_like,
}
