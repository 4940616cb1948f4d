"""The table and the deck: who sits where, how many can play, and which cards are dealt and led."""

from collections.abc import Callable

from hearts_cli.answers.named import numbers
from hearts_cli.answers.polarity import Status
from hearts_cli.answers.scene import Scene
from hearts_cli.prose import listed
from hearts_cli.rules.deal import deal
from hearts_cli.rules.table import contradiction, rulesets_for
from hearts_cli.rules.wording import sentence


def _seated(scene: Scene) -> bool | None:
    """'Is Bob on Ann's left?'"""
    question, players = scene.question, scene.game.roster.players
    if len(scene.names) != 2:
        return None
    steps = (players.index(scene.names[0]) - players.index(scene.names[1])) % len(players)
    left, right, across = steps == 1, steps == len(players) - 1, 2 * steps == len(players)
    so = {"across": across, "left": left, "after": left, "neighbour": left or right, "before": right, "right": right}
    return next((so[word] for word in so if question.asks(word)), None)


def _removed(scene: Scene) -> bool | None:
    """Whether the cards named, or that many cards, or any, are taken out."""
    removed = deal(scene.rules, scene.size).removed
    if any(token.text in ("twos", "deuces") for token in scene.question.tokens):
        return None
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


def _size_fits(scene: Scene) -> bool | None:
    return None if scene.size_asked is None else not contradiction(scene.rules, scene.size_asked)


def _seats(scene: Scene) -> str:
    size, allowed = scene.size_asked, sentence("table_sizes", scene.rules, scene.size)
    if size is not None and contradiction(scene.rules, size):
        others = [ruleset.name for ruleset in rulesets_for(size)][:2]
        return f"{allowed} " + (f"For {size}, play {listed(others, 'or')}." if others else f"No ruleset seats {size}.")
    setup = sentence("remove", scene.rules, scene.size)
    if size is not None and not scene.question.fits("more|over~size"):
        return f"{setup}\n{allowed}"
    larger = [ruleset.name for ruleset in rulesets_for(max(scene.rules.table_sizes) + 1) if ruleset.name != "standard"]
    return f"{allowed} For more, play {larger[0]}." if larger else allowed


def _neighbours(scene: Scene) -> str:
    if not scene.names:
        return ""
    players, name = scene.game.roster.players, scene.names[0]
    left, right = (players[(players.index(name) + step) % len(players)] for step in (1, -1))
    return f"{left} sits on {name}'s left and plays next; {right} sits on the right."


def _opens_with(scene: Scene) -> Status | None:
    """Whether the card named opens the hand."""
    token, lead = scene.question.first("onecard"), scene.rules.lead
    if scene.question.fits("*start.face !*onecard"):
        return Status.NEVER if lead == "lowest_club" else None
    if token is None:
        return Status.MUST if lead == "lowest_club" else Status.MAY
    if scene.question.fits("kitty 2C|n2 3C") and lead != "dealer_left":
        return Status.MUST
    if scene.question.fits("than|without|wrong|replace~onecard|n2"):
        return (
            Status.MAY if lead == "dealer_left" or (lead == "any_club" and scene.question.has("club")) else Status.NEVER
        )
    if lead == "dealer_left":
        return Status.MAY if scene.question.asks("can", "must") else Status.NEVER
    if token.card != deal(scene.rules, scene.size).lowest_club:
        return Status.MAY if lead == "any_club" and token.suit == "C" else Status.NEVER
    return Status.MUST if lead == "lowest_club" else Status.MAY


FACTS: dict[str, Callable[[Scene], bool | int | Status | None]] = {
    "each": lambda scene: deal(scene.rules, scene.size).each,
    "kitty_size": lambda scene: deal(scene.rules, scene.size).kitty,
    "are_partners": lambda scene: any(
        set(scene.names) <= set(scene.game.roster.members(*team)) for team in scene.game.roster.teams
    ),
    "odd_table": lambda scene: bool(scene.size % 2),
    "deck_size": lambda scene: len(deal(scene.rules, scene.size).deck),
    "removed": _removed,
    "size_fits": _size_fits,
    "opens_with": _opens_with,
    "seated": _seated,
    "team_count": lambda scene: len(scene.game.roster.teams),
    "two_laps": lambda scene: 2 * scene.size,
    "table_size": lambda scene: scene.size,
    "only_size": lambda scene: scene.rules.table_sizes == (scene.size_asked,),
    "partners_fit": lambda scene: not (scene.size_asked or scene.size) % 2 and (scene.size_asked or scene.size) > 2,
    "whole_deck": lambda scene: not deal(scene.rules, scene.size).removed,
    "has_kitty": lambda scene: deal(scene.rules, scene.size).kitty > 0,
    "kitty_or_removed": lambda scene: deal(scene.rules, scene.size).each * scene.size < 52 * scene.rules.decks,
}
PHRASES: dict[str, Callable[[Scene], object]] = {
    "seating": lambda scene: f"Clockwise: {', '.join(scene.game.roster.players)}.",
    "neighbours": _neighbours,
    "seats": _seats,
    "removals": _removals,
    "partners": lambda scene: (
        f"The teams are {', '.join(map(scene.game.roster.team_name, scene.game.roster.teams))}."
        if scene.in_play
        else ""
    ),
}
