"""From how things stand to yes or no, in the question's own sense: "can I", "must I", "is it illegal to"."""

from enum import Enum

from hearts_cli.answers.question import POLAR, Question


class Status(Enum):
    """What the rules say of an act. A true statement counts as MUST, and a false one as NEVER."""

    MUST = "must"
    MAY = "may"
    NEVER = "never"
    DEPENDS = "depends"

    @property
    def opposite(self) -> "Status":
        """The status of not doing it."""
        return {Status.MUST: Status.NEVER, Status.NEVER: Status.MUST}.get(self, self)


def verdict(question: Question, status: Status) -> bool:
    """By grammar alone. The reader says whether the rest of the wording turns it about."""
    tokens, asked = question.tokens, question.text.asked
    modals = [place for place in asked if tokens[place].means("can", "must", "barred")]
    # The strongest word sets the sense: "can I be forced to" asks about a duty.
    sense = next((each for each in ("barred", "must") if any(tokens[at].means(each) for at in modals)), "can")
    negations = [place for place in asked if tokens[place].means("not") and not tokens[place].means("spent")]
    if question.form == POLAR:
        negations = [place for place in negations if not _in_the_opening(question, place)]
    # "The computer never let me, can I here?" asks only "can I".
    pauses = [place for place in asked if tokens[place].means("pause")]
    if pauses and modals and modals[-1] > pauses[-1]:
        negations = [place for place in negations if place > pauses[-1] or not {place, place + 1} & set(modals)]
    denied = False
    if negations and modals and negations[0] > modals[-1]:
        status = status.opposite
    elif negations:
        denied = True
    holds = {"barred": status is Status.NEVER, "must": status is Status.MUST, "can": status is not Status.NEVER}[sense]
    return holds != denied


def _in_the_opening(question: Question, place: int) -> bool:
    """'Is it not 13?' asks what 'is it 13?' asks."""
    tokens = question.tokens
    return place >= 2 and tokens[place - 1].means("subject") and tokens[place - 2].means("be", "do")
