"""A question as the reader sees it: a row of places, each with a few named features."""

import re

from hearts_cli.answers.polarity import Status, verdict
from hearts_cli.answers.scene import Scene
from hearts_cli.answers.spelling import stem
from hearts_cli.answers.tokens import words_of
from hearts_cli.rules.record import differences

# Of a longer text only the end is read, which is where its question is.
_MOST = 32


def features(text: str, scene: Scene) -> list[list[str]]:
    """The tokens with their concepts, then one place for the occasion, then the words as typed."""
    question = scene.question
    tokens = [[*sorted(token.concepts), *[f"={stem(token.text)}"] * (not token.name)] for token in question.tokens]
    for place in question.text.asked:
        tokens[place].append("asked")
    sense = "".join("ny"[verdict(question, status)] for status in (Status.MUST, Status.MAY))
    occasion = [
        f"form:{question.form}",
        f"sense:{sense}",
        *(f"is:{concept}" for concept in ("live", "queried") if question.has(concept)),
        *(f"rule:{option}" for option in differences(scene.rules)),
    ]
    # What the players are called must make no difference.
    typed = " ".join(words_of(text))
    for name in scene.names:
        first, *rest = map(re.escape, words_of(name) or [name])
        typed = re.sub(rf"\b{first}( {' '.join(rest)})?s?\b", "PLAYER", typed)
    words = [[f"'{stem(word)}"] for word in typed.split()]
    return [*tokens[-_MOST:], occasion, *words[-_MOST:]]
