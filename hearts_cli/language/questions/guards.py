"""A form may fit a question's concepts and still misread it. These look at their order and number."""

from collections.abc import Sequence
from itertools import pairwise

from hearts_cli.language.questions.phrases import Phrase, clauses, concepts_in
from hearts_cli.language.questions.query import Someone
from hearts_cli.language.tokens import Kind

ASKING = ("who", "what", "howmany", "when", "why", "times", "direction")
_SUPPOSABLE = ("shot", "score", "over", "winner", "reset", "could_end", "room", "odds")
PLACES = ("first", "last", "place")
RELATIONS = ("ahead", "behind", "more", "less", "level", "catch")
BOUNDS = ("number", "repeats", "bound", "reach")
PREPOSITIONS = ("before", "after", "since")
COMPARING = ("score", "tally", "average")


def is_misread(said: Sequence[Phrase], kept: Sequence[Phrase], kind: str, *, many: bool, supposed: bool) -> bool:
    """`said` is the question as it was worded, and `kept` what is left without its idle words."""
    concepts = [each.concept for each in kept if each.concept not in ("and", ",", "or", "not", "tag")]
    had, figures = {*concepts}, (at for at, each in enumerate(said) if each.concept in ("number", "repeats", "bound"))
    if supposed:
        # In "would Ann score 13 for the queen" the 13 is no total.
        unfit = kind not in _SUPPOSABLE or ("take", "number") in pairwise(concepts)
    else:
        unfit = kind == "shot" or (kind == "reset" and {"take", "number"} <= had and had.isdisjoint(ASKING))
    return (
        unfit
        or not (many or _is_one_question(kept, kind))
        or not all(_is_placed(said, at, kind) for at in figures)
        or ("gap" in had and not had.isdisjoint(("more", "less")))  # "Did her lead get bigger"
        or (kind in ("trick", "holding") and has_bare_rank(kept, (12,)))
    )


def _is_one_question(phrases: Sequence[Phrase], kind: str) -> bool:
    """It has one time, card and claim at most, 'and' only joins people, and a comma only sets off a time."""
    concepts = [phrase.concept for phrase in phrases]
    if concepts.count("moon") == 2 and "and" not in concepts:  # "Who shot the most moons"
        concepts.remove("moon")
    if (
        kind == "tally"
        and concepts.count("card") == 2
        and concepts[(at := concepts.index("card")) + 1] in ("and", "or")
    ):
        del concepts[at + 1 : concepts.index("card", at + 1) + 1]
    times, people = set(concepts_in("TIME")), ("name", *PLACES)
    singles = [times - {*PREPOSITIONS}, PREPOSITIONS, ("card", "suit", "moon", "sun", "clean")]
    singles += (
        []
        if "or" in concepts
        else [BOUNDS, RELATIONS, ("most", "least", "best", "worst", "won", "lost")[: 4 if kind != "score" else 6]]
    )
    if "or" not in concepts and "gap" not in concepts:
        singles += [
            ("ahead", "behind", "most", "least", "best", "worst"),
            ("first", "last", "most", "least", "best", "worst"),
            ("left", "right", "across", "hold"),
        ]
    joins = (at for at, concept in enumerate(concepts[1:-1], 1) if concept == "and")
    slight = concepts_in("TIME SLIGHT")
    linked = {"and", "or", ",", "gap", *RELATIONS}.intersection(concepts) or kind not in COMPARING
    return (
        all(sum(concept in group for concept in concepts) <= 1 for group in singles)
        and all(concepts[at - 1] in people and concepts[at + 1] in people for at in joins)
        and sum(any(each.concept not in slight for each in clause) for clause in clauses(phrases)) <= 1
        and bool(linked or len({phrase.name for phrase in phrases if phrase.concept == "name"}) < 2)
    )


def _is_placed(said: Sequence[Phrase], at: int, kind: str) -> bool:
    """A number counts queens only in "3 queens", and is a gap only in "3 ahead" or "ahead by 3".

    Beside a place it is a total only in "first on 3".
    """
    before, after = said[at - 1].words[-1] if at else "", said[at + 1].concept if said[at + 1 :] else ""
    concepts = {each.concept for each in said}
    if said[at].concept == "repeats":
        return concepts.isdisjoint(("more", "less", "most", "least"))
    if kind == "tally":
        return after in ("card", "suit", "moon", "sun", "clean", "times", "reset") or said[at].concept == "bound"
    if kind == "score" and said[at].concept == "number" and after in ("hands", "everyone"):
        return False
    if kind == "score" and concepts & {"howmany", "what"} and not concepts & {"hands", "hand", "anyone"}:
        return False
    if kind == "score" and concepts & {"ahead", "behind", "more", "less"}:
        return before == "by" or after in (*RELATIONS, "points")
    if kind == "score" and concepts & {*PLACES, "most", "least", "best", "worst"} and "gap" not in concepts:
        return before in ("on", "with", "at") or "level" in concepts
    return kind != "score" or before != "by" or "gap" in concepts


def is_against_itself(phrases: Sequence[Phrase], players: Sequence[Someone], others: Sequence[Someone]) -> bool:
    """'Is Ann lower than she was', 'did Ann stay on the same total': one player at two times."""
    said, words = {each.concept for each in phrases}, {word for each in phrases for word in each.words}
    compares = said & {"more", "less"} or words & {"same", "better", "worse"}
    return (
        bool(compares) and len({*players, *others}) == 1 == len(players) and said.isdisjoint(concepts_in("YARDSTICK"))
    )


def has_bare_rank(phrases: Sequence[Phrase], known: Sequence[int]) -> bool:
    """'The ace' may be any ace."""
    return any(token.kind is Kind.RANK and token.number not in known for each in phrases for token in each.tokens)
