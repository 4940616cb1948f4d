"""One reading of a question, answered from the rules: its verdict, if it has one, and its lines."""

from hearts_cli.answers.facts import status
from hearts_cli.answers.polarity import Status
from hearts_cli.answers.scene import Scene, at_named_table
from hearts_cli.answers.topics import Reading


def scene_for(reading: Reading, asked: Scene) -> Scene:
    """A topic that judges tonight's game, or a table too large for the rules, is not moved to another table."""
    scene = asked._replace(question=asked.question.with_concepts(*reading.given))
    misfit = reading.topic.judges_the_table and status("size_fits", scene) is Status.NEVER
    return scene if misfit or reading.topic.judges_the_game else at_named_table(scene)


def standing(reading: Reading, asked: Scene) -> Status | None:
    """DEPENDS where the rule is the answer, and None where the question does not give what the claim needs."""
    if not reading.fact or (reading.topic.judges_the_game and not asked.in_play):
        return Status.DEPENDS
    return status(reading.fact, scene_for(reading, asked))
