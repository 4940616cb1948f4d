"""The table, the deal, the pass and the rulesets, as far as a question names them."""

from collections.abc import Callable
from itertools import count, pairwise

from hearts_cli.answers.points import numbers
from hearts_cli.answers.polarity import Status
from hearts_cli.answers.scene import Scene
from hearts_cli.errors import MAX_HANDS
from hearts_cli.prose import counted, listed
from hearts_cli.rules.deal import deal
from hearts_cli.rules.passing import cycle, direction, receivers, scatter_each
from hearts_cli.rules.record import STANDARD, layered
from hearts_cli.rules.rulesets import all_rulesets, find_ruleset
from hearts_cli.rules.table import contradiction, rulesets_for
from hearts_cli.rules.wording import house_rules, sentence
from hearts_cli.scoring.position import Round
from hearts_cli.scoring.wording import deal_sentence, lead_sentence, who_passes

_PASSES = ("hold", "scatter", "mix", "call", "across", "left2", "right2", "left", "right")


def hand_named(scene: Scene) -> int | None:
    token = scene.question.first("handno")
    return token.number if token and token.number and 0 < token.number <= MAX_HANDS else None


def _passing(scene: Scene) -> bool:
    return set(cycle(scene.rules, scene.size)) != {"hold"}


def _next_pass(scene: Scene, kind: str) -> Round:
    """The next hand that passes this way, which must be in the cycle."""
    return next(each for each in map(scene.game.round, count(scene.game.hand_count + 1)) if each.passed == kind)


def _round(scene: Scene) -> Round:
    """The hand that is meant: by its number, the last, the one after this, or the one about to be played."""
    question, played = scene.question, scene.game.hand_count
    if number := hand_named(scene):
        return scene.game.round(number)
    if played and (question.has("lasthand") or question.fits("*past !*now", "who.deal.last")):
        return scene.game.round(played)
    kind = next((kind for kind in _PASSES if question.fits(f"on.{kind} who")), None)
    if kind and kind in cycle(scene.rules, scene.size):
        return _next_pass(scene, kind)
    if question.fits("*after.name", "*once.name.have"):
        coming = (scene.game.round(played + ahead) for ahead in range(1, scene.size + 1))
        return scene.game.round(next(each.number for each in coming if each.dealer in scene.names) + 1)
    return scene.game.round(played + 1 + question.has("afterthis"))


def _this_deal(scene: Scene) -> str:
    dealt, game = _round(scene), scene.game
    said = deal_sentence(scene.rules, dealt)
    if not scene.in_play:
        return f"Hand {dealt.number}: {said.split('. ', 1)[-1]}" if hand_named(scene) else ""
    if dealt.number <= game.hand_count:
        return said.replace(" deals hand ", " dealt hand ", 1)
    return f"{lead_sentence(game)} Had it gone on: {said}" if game.over else said


def _who_passes(scene: Scene) -> str:
    dealt = _round(scene)
    to = receivers(dealt.passed, dealt.table.players)
    if not scene.names or scene.names[0] not in to:
        return f"{', '.join(who_passes(dealt))}." if to and (scene.in_play or scene.names) else ""
    name = scene.names[0]
    givers = [giver for giver, takers in to.items() if name in takers]
    return f"{name} passes to {listed(to[name])}, and gets cards from {listed(givers)}."


def _kind_asked(scene: Scene) -> str | None:
    return next((kind for kind in _PASSES if scene.question.asks(kind)), None)


def _pass_is(scene: Scene) -> bool | None:
    """Whether the hand that is meant passes that way or, with no hand meant, whether any does."""
    question, kind = scene.question, _kind_asked(scene)
    passes = cycle(scene.rules, scene.size)
    if question.asks("always"):
        return set(passes) == {kind} if kind else "hold" not in passes
    if hand_named(scene) or (scene.in_play and not question.fits("*ever", "*there !*now")):
        passes = (_round(scene).passed,)
    elif question.asks("first"):
        passes = passes[:1]
    return kind in passes if kind else set(passes) != {"hold"}


def _follows_in_cycle(scene: Scene) -> bool | None:
    """'Does the hold come after across?'"""
    kinds = [kind for token in scene.question.asked for kind in _PASSES if token.means(kind)]
    if len(kinds) != 2:
        return None
    passes = cycle(scene.rules, scene.size)
    earlier, later = kinds if scene.question.asks("before") else kinds[::-1]
    return (earlier, later) in pairwise((*passes, passes[0]))


def _passes_to(scene: Scene) -> bool | None:
    if len(scene.names) != 2:
        return None
    giver, taker = scene.names[::-1] if scene.question.fits("from.name", "name.get !to.name") else scene.names
    dealt = _round(scene)
    return taker in receivers(dealt.passed, dealt.table.players).get(giver, ())


def _next_hold(scene: Scene) -> str:
    passes = cycle(scene.rules, scene.size)
    kind = _kind_asked(scene) or "hold"
    if kind not in passes:
        return f"There is no {kind} hand in this game."
    if len(set(passes)) == 1:
        return ""
    now, number = scene.game.hand_count + 1, _next_pass(scene, kind).number
    if not scene.in_play:
        return f"The first {kind} is hand {number}, and the cycle is {counted(len(passes), 'hand')} long."
    wait = "this one" if number == now else f"{counted(number - now, 'hand')} after this one"
    return f"The next {kind} is hand {number}, {wait}."


def _next_deal(scene: Scene) -> str:
    coming = (scene.game.round(scene.game.hand_count + ahead) for ahead in range(1, scene.size + 1))
    return " ".join(f"{each.dealer} next deals hand {each.number}." for each in coming if each.dealer in scene.names)


def _may_pass(scene: Scene) -> Status:
    """Whether the card named may be passed; with no card named, whether every card may."""
    barred = scene.rules.unpassable
    named = scene.question.all("onecard", "onesuit", "face")
    if not _passing(scene):
        return Status.NEVER
    stopped = any(token.card in barred for token in named) if named else bool(barred)
    return Status.NEVER if stopped else Status.MAY


def _pass_size(scene: Scene) -> bool | None:
    question = scene.question
    said = [
        token.number
        for token in question.asked
        if token.number and not token.means("size", "handno", "ordinal", "over")
    ][-1 if question.fits("number>pass.number") else 0 :]
    if question.asks("more", "less"):
        return False
    return said[0] == scene.rules.pass_count and _passing(scene) if said else None


def _removed(scene: Scene) -> bool:
    """Whether the cards named, or that many cards, or any, are taken out."""
    removed = deal(scene.rules, scene.size).removed
    if cards := [token.card for token in scene.question.all("onecard")]:
        return all(card in removed for card in cards)
    if suit := scene.question.first("onesuit"):
        return any(card.suit == suit.suit for card in removed)
    said = numbers(scene)
    return len(removed) == said[0] if said else bool(removed)


def _removals(scene: Scene) -> str:
    rules = scene.rules
    sizes = [size for size in rules.table_sizes if size != scene.size and rules.remove.get(size)]
    others = "; ".join(f"with {size}, the {listed(rules.remove[size])}" for size in sizes)
    none = "" if deal(rules, scene.size).removed else f"No card is taken out with {scene.size}. "
    return none + (f"At other tables take out: {others}." if others else "")


def _hold_every(scene: Scene) -> bool:
    passes = cycle(scene.rules, scene.size)
    return passes.count("hold") == 1 and any(token.number == len(passes) for token in scene.question.asked)


def _size_fits(scene: Scene) -> bool | None:
    return None if scene.size_asked is None else not contradiction(scene.rules, scene.size_asked)


def _seats(scene: Scene) -> str:
    size, allowed = scene.size_asked, sentence("table_sizes", scene.rules, scene.size)
    if size is not None and contradiction(scene.rules, size):
        others = [ruleset.name for ruleset in rulesets_for(size)][:2]
        return f"{allowed} " + (f"For {size}, play {listed(others, 'or')}." if others else f"No ruleset seats {size}.")
    setup = sentence("remove", scene.rules, scene.size)
    if size is not None:
        return f"{setup}\n{allowed}"
    larger = [ruleset.name for ruleset in rulesets_for(max(scene.rules.table_sizes) + 1) if ruleset.name != "standard"]
    return f"{allowed} For more, play {larger[0]}." if larger else allowed


def _neighbours(scene: Scene) -> str:
    if not scene.names:
        return ""
    players, name = scene.game.table.players, scene.names[0]
    left, right = (players[(players.index(name) + step) % len(players)] for step in (1, -1))
    return f"{left} sits on {name}'s left and plays next; {right} sits on the right."


def _opens_with(scene: Scene) -> Status | None:
    """Whether the card named opens the hand."""
    token, lead = scene.question.first("onecard"), scene.rules.lead
    if scene.question.fits("*start.face !*onecard"):
        return Status.NEVER if lead == "lowest_club" else None
    if token is None:
        return None
    if scene.question.fits("than|without|wrong|replace~onecard|n2"):
        return (
            Status.MAY if lead == "dealer_left" or (lead == "any_club" and scene.question.has("club")) else Status.NEVER
        )
    if lead == "dealer_left":
        return Status.MAY if scene.question.asks("can", "must") else Status.NEVER
    if token.card != deal(scene.rules, scene.size).lowest_club:
        return Status.MAY if lead == "any_club" and token.suit == "C" else Status.NEVER
    return Status.MUST if lead == "lowest_club" else Status.MAY


def _these_rules(scene: Scene) -> str:
    changes = house_rules(scene.rules, scene.size)
    if not deal(scene.rules, scene.size).removed:
        changes = [change for change in changes if change != sentence("remove", scene.rules, scene.size)]
    name = scene.game.session.ruleset
    token = scene.question.first("ruleset")
    ruleset = find_ruleset(token.name) if token and token.name else None
    # A ruleset's description is only true of it while no house rule has been laid over it.
    if ruleset and ruleset.description and layered(STANDARD, ruleset.table) == scene.rules:
        about = f"{ruleset.description}."
    else:
        about = f"The rules are {name}{', with house rules' * bool(changes and name == 'standard')}."
    if not changes:
        changes = [sentence(option, scene.rules, scene.size) for option in ("values", "moon", "target")]
    said = [about]
    # Room is left for a label, a footnote and the pointer to the full sheet.
    for change in changes:
        if sum(map(len, said)) + len(change) < 370:
            said.append(change)
    return f"{said[0]}\n{' '.join(said[1:])}\nThe full sheet: hearts rules show{f' {name}' * bool(scene.label)}"


FACTS: dict[str, Callable[[Scene], bool | int | Status | None]] = {
    "each": lambda scene: deal(scene.rules, scene.size).each,
    "follows_in_cycle": _follows_in_cycle,
    "kitty_size": lambda scene: deal(scene.rules, scene.size).kitty,
    "scatter_each": lambda scene: scatter_each(scene.size),
    "passed_cards": lambda scene: scene.rules.pass_count,
    "passing": _passing,
    "has_hold": lambda scene: "hold" in cycle(scene.rules, scene.size),
    "one_way": lambda scene: len(set(cycle(scene.rules, scene.size))) == 1,
    "pass_to_partner": lambda scene: "across" in cycle(scene.rules, scene.size),
    "are_partners": lambda scene: any(
        set(scene.names) <= set(scene.game.table.members(*team)) for team in scene.game.table.teams
    ),
    "odd_table": lambda scene: bool(scene.size % 2),
    "mixes": lambda scene: not {"mix", "call"}.isdisjoint(cycle(scene.rules, scene.size)),
    "calls": lambda scene: "call" in cycle(scene.rules, scene.size),
    "pass_is": _pass_is,
    "passes_to": _passes_to,
    "may_pass": _may_pass,
    "pass_size": _pass_size,
    "removed": _removed,
    "size_fits": _size_fits,
    "opens_with": _opens_with,
    "deals": lambda scene: _round(scene).dealer == scene.names[0] if scene.names else None,
    "table_size": lambda scene: scene.size,
    "only_size": lambda scene: scene.rules.table_sizes == (scene.size_asked,),
    "partners_fit": lambda scene: not (scene.size_asked or scene.size) % 2 and (scene.size_asked or scene.size) > 2,
    "whole_deck": lambda scene: not deal(scene.rules, scene.size).removed,
    "has_kitty": lambda scene: deal(scene.rules, scene.size).kitty > 0,
    "kitty_or_removed": lambda scene: deal(scene.rules, scene.size).each * scene.size < 52 * scene.rules.decks,
    "hold_every": _hold_every,
    "has_house_rules": lambda scene: bool(house_rules(scene.rules, scene.size)),
    "is_standard": lambda scene: scene.rules == STANDARD,
    "is_ruleset": lambda scene: not scene.label,
}
PHRASES: dict[str, Callable[[Scene], object]] = {
    "this_deal": _this_deal,
    "who_passes": _who_passes,
    "next_hold": _next_hold,
    "next_deal": _next_deal,
    "seating": lambda scene: f"Clockwise: {', '.join(scene.game.table.players)}.",
    "neighbours": _neighbours,
    "seats": _seats,
    "and_pass": lambda scene: " and the pass" * _passing(scene),
    "passes": lambda scene: ", ".join(map(direction, cycle(scene.rules, scene.size))),
    "removals": _removals,
    "these_rules": _these_rules,
    "ruleset_names": lambda _: ", ".join(ruleset.name for ruleset in all_rulesets()[0]),
    "partners": lambda scene: (
        f"The teams are {', '.join(map(scene.game.table.team_name, scene.game.table.teams))}." if scene.in_play else ""
    ),
}
