"""Where a question opens in a line, and so what in the line is only supposed."""

from collections.abc import Iterator, Sequence

from hearts_cli.game.replay import Game
from hearts_cli.language.questions.guards import (
    ASKING,
)
from hearts_cli.language.questions.phrases import Phrase, auxiliary
from hearts_cli.language.questions.query import Supposition
from hearts_cli.language.questions.values import supposition_of
from hearts_cli.language.tokens import Kind

TAG_SUBJECTS = ("", "it", "he", "she", "we", "they", "there", "i", "that")


_PILES = ("moon", "sun", "card", "suit", "revoke", "number")


def opens_question(phrases: Sequence[Phrase]) -> bool:
    """'Who ...', or a verb before its subject."""
    first, second, *_ = *(token for phrase in phrases[:2] for token in phrase.tokens), None, None
    if not first or phrases[0].concept in ASKING:
        return bool(first)
    subjects = (*TAG_SUBJECTS, "the", "this", "anyone", "anybody", "everyone", "not", "someone")
    return auxiliary(first) and second is not None and (second.word in subjects or second.kind is Kind.NUMBER)


def suppositions(phrases: list[Phrase], game: Game) -> Iterator[tuple[list[Phrase], Supposition | None]]:
    """The ways to part what is supposed from what is asked. 'If' may open the line or close it."""
    concepts = [phrase.concept for phrase in phrases]
    # In "would a moon put Ann first if she adds it" the moon is supposed too.
    tail = concepts[concepts.index("if") + 1 :] if "if" in concepts else []
    way = [phrases[-len(tail) + tail.index("way")]] if {*tail} - {"name", "filler", ","} == {"way"} else []
    if way:
        phrases, concepts = phrases[: -len(tail) - 1], concepts[: -len(tail) - 1]
    if "if" in concepts:
        start = concepts.index("if")
        if concepts.count("number") == len(game.roster.sides) - 1 > 1:
            yield phrases, None  # "What does Dan get if the others have 13, 5 and 6"
    else:
        if not way and concepts[:3] != ["will", "number", "more"]:
            yield phrases, None
        # "What would Ann be on with the queen", "would a moon by Dan end it", "after Bob shoots".
        start = next((at for at, concept in enumerate(concepts) if concept in _PILES[:-1]), -1)
        start = concepts.index("number") if start < 0 and "number" in concepts else start
        if (
            start < 0
            or not ({"will", "after"} & {*concepts} or {"can", "won", "moon"} <= {*concepts})
            or "did" in concepts
        ):
            return
        before = [
            at for at in range(start) if concepts[at] != "take" and phrases[at].words[0] not in ("'s", "the", "a")
        ]
        start = before[-1] if before and concepts[before[-1]] == "name" else start
    # In "and Bob has the jack" no question opens.
    inner = (
        at
        for at in range(start + 2, len(phrases))
        if concepts[at - 1 : at + 1] not in (["name", "has"], ["and", "has"])
    )
    limit = next((at for at in inner if opens_question(phrases[at:])), len(phrases))
    for end in range(limit, start, -1):
        given = [each for each in phrases[start:end] if each.concept not in ("if", "filler", "after")]
        asked = [each for each in (*phrases[:start], *phrases[end:]) if each.concept != "after"]
        if given and (supposed := supposition_of([*given, *way], game.rules)):
            names = [phrase.name for phrase in asked if phrase.concept == "name"]
            if given[-1].concept == "name" and phrases[phrases.index(given[-1]) - 1].words[0] not in ("by", "for"):
                continue  # In "would a moon put Ann first" the name belongs to the question.
            if "" in dict(supposed.took) and names and "me" not in concepts:
                supposed = supposed._replace(took=((names[0], supposed.took[0][1]),))
            if not names and {"gap", "level"} & {each.concept for each in asked}:  # "What is between them"
                asked += [each for each in given if each.concept == "name"]
            if "" not in dict((*supposed.took, *supposed.reach)):
                yield asked, supposed
