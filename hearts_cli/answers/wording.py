"""A topic's lines, filled in from the rules and the game and cut to length."""

from collections.abc import Sequence

from hearts_cli.answers.facts import holds, phrase
from hearts_cli.answers.scene import Scene, borrowing
from hearts_cli.answers.topics import Topic
from hearts_cli.rules.record import OPTIONS, with_settings
from hearts_cli.rules.table import contradiction
from hearts_cli.rules.wording import footnote

MAX_ANSWER = 500
_MAX_LINES = 4
_SHORT_NAME = 12


def _is_absent(topic: Topic, scene: Scene) -> bool:
    """Whether the topic is a part of some other ruleset, and not of these."""
    return bool(topic.needs) and not holds(topic.needs.split(" / ")[0], scene)


def topic_lines(topic: Topic, scene: Scene, fact: str = "") -> list[str]:
    """The rule, most important line first, and then the house rule that would change it.

    A line on the option that settles `fact` is the most important.
    """
    house = _house(topic, scene)
    if _is_absent(topic, scene):
        _, ruleset, absent = topic.needs.split(" / ")
        other = borrowing(scene, ruleset)
        return [*_labelled(scene, [absent]), *_labelled(other, _said(topic, other, fact))[:2], *house]
    return [*_labelled(scene, _said(topic, scene, fact))[: _MAX_LINES - len(house)], *house]


def _said(topic: Topic, scene: Scene, fact: str) -> list[str]:
    named = (term.lstrip("!").partition("=")[0] for term in fact.split())
    settling = next((f"{{{name}}}" for name in named if name in OPTIONS), None)
    lines = []
    for line in sorted(topic.say.strip().split("\n"), key=lambda line: line.rpartition("] ")[2] != settling):
        if line.startswith("["):
            condition, _, line = line[1:].partition("] ")
            if not holds(condition, scene):
                continue
        first, *rest = line.split("{")
        filled = first + "".join(phrase(name, scene) + text for name, text in (part.split("}") for part in rest))
        lines += [" ".join(each.split()) for each in filled.split("\n") if each.strip()]
    return list(dict.fromkeys(lines))


def _labelled(scene: Scene, lines: Sequence[str]) -> list[str]:
    return [f"{scene.label}: {lines[0]}", *lines[1:]] if scene.label and lines else list(lines)


def _house(topic: Topic, scene: Scene) -> list[str]:
    """The first of the topic's settings that would change these rules, and work at this table."""
    if scene.stated:
        return [f"To play it that way: hearts rules set {' '.join(scene.stated)}"]
    for setting in topic.house.split():
        changed = with_settings(scene.rules, [setting])
        if changed != scene.rules and not contradiction(changed, scene.size):
            return [f"To change it: hearts rules set {setting}"]
    return []


def fitted(lines: Sequence[str], players: Sequence[str]) -> str:
    """Within the limit: long names are shortened first, then the least important lines go."""
    kept = list(lines)

    def text() -> str:
        return "\n".join(footnote(kept))

    if len(text()) > MAX_ANSWER:
        for name in sorted((name for name in players if len(name) > _SHORT_NAME), key=len, reverse=True):
            kept = [line.replace(name, f"{name[: _SHORT_NAME - 1]}…") for line in kept]
    while len(text()) > MAX_ANSWER and len(kept) > 1:
        kept.pop()
    return text() if len(text()) <= MAX_ANSWER else f"{kept[0][: MAX_ANSWER - 1]}…"
