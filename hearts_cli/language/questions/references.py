"""Words that lean on what was said before: "and Mum?", a second question's "he" or "that", a team's "they"."""

from collections.abc import Sequence
from itertools import pairwise

from hearts_cli.language.questions.phrases import concepts_in, readings, tokens_in
from hearts_cli.language.tokens import Kind, Token, typed
from hearts_cli.rules.table import Table

_SLIGHT = ("the", "a", "'s", "for", "in", "with", "then", "so", "ok", "please")


def followed_up(tokens: Sequence[Token], before: Sequence[Token]) -> str | None:
    """The question before, with this line's player, hand, card or number in place of its own."""
    joining = ("and", ",", "followup", "if")
    said = [each for each in next(readings(tokens)) if each.concept not in joining and each.words[0] not in _SLIGHT]
    people, times = ("name", "who", "anyone", "everyone"), concepts_in("TIME now sofar")
    kinds = (people, times, ("card",), ("number",))
    kind = next((kind for kind in kinds if said and all(phrase.concept in kind for phrase in said)), None)
    if kind is None or (kind is not times and len(said) > 1):
        return None
    asked = next(readings(before))
    old = tokens_in([phrase for phrase in asked if phrase.concept in kind])
    if kind is people:
        named = [token for token in before if token.name]
        old = [token for token in named if token.name == named[0].name] or old[:1]
    if kind is not times and (not old or (kind is not people and sum(each.concept in kind for each in asked) > 1)):
        return None
    new, gone = typed(tokens_in(said)), set(map(id, old))
    places = gone if kind is people else set(map(id, old[:1]))
    kept = [
        each._replace(text=new, glued=False) if id(each) in places else each
        for each in before
        if id(each) not in gone - places
    ]
    return typed(kept) if old else f"{typed(kept).rstrip('?.! ')} {new}"


def referring(second: Sequence[Token], first: Sequence[Token], about: str) -> list[Token]:
    """In the second question, "that" is the card of the first, and "he" the player that it singled out."""
    cards = [each._replace(text=f"the {each.text}") for each in first if each.kind in (Kind.CARD, Kind.RANK)]
    meant = dict.fromkeys(("that", "she", *["it"] * (second[0].word == "who")), cards[0]) if len(cards) == 1 else {}
    if about and not any(each.name for each in second):
        meant |= dict.fromkeys(("he", "she", "they", "his", "their"), Token(Kind.NAME, about, name=about))
    if ("that", "hand") in pairwise(each.word for each in second):
        meant = {"that": Token(Kind.WORD, "that", "moon" if "moon" in (each.word for each in first) else "yonder")}
    return [meant.get(each.word, each) for each in second]


def as_teams(tokens: Sequence[Token], roster: Table) -> list[Token]:
    """Partners who share a score, as one name. If only one side is named, "they" is that side."""
    kept: list[Token] = []
    for token in tokens:
        partner = kept[-2].name if token.name and kept[1:] and kept[-1].word == "and" else None
        if partner and token.name and roster.side_of(partner) == roster.side_of(token.name):
            kept[-2:] = [kept[-2]._replace(text=typed([*kept[-2:], token]))]
        else:
            kept.append(token)
    sides = {each.name: each for each in kept if each.name}
    for at, token in enumerate(kept if len(sides) == 1 else ()):
        if token.word == "they" or (token.word == "them" and kept[at - 1].word in ("put", "puts", "leave", "leaves")):
            kept[at] = next(iter(sides.values()))._replace(text=token.text)
    return kept
