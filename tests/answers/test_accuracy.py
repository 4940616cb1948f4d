import pytest

from hearts_cli.answers.tokens import words_of
from tests.answers.accuracy import QUESTIONS, RIGHT, WRONG, cases, figures, outcome
from training.examples import labelled


def test_every_question_of_the_sample_is_answered_as_labelled():
    assert [case for case in cases(QUESTIONS / "sample.tsv") if outcome(case) != RIGHT] == []


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("tuning", 0.95, 0.015),
        ("held-out", 0.95, 0.015),
        ("held-out-fresh", 0.95, 0.015),
        ("held-out-hard", 0.78, 0.05),
    ],
)
def test_no_file_of_questions_does_worse_than_it_has(name, right, wrong):
    counts = figures(QUESTIONS / f"{name}.tsv")
    assert counts[RIGHT] >= right * counts.total()
    assert counts[WRONG] <= wrong * counts.total()


def test_no_held_out_question_is_among_those_fitted_to_or_tuned_on():
    def wordings(questions):
        return {tuple(words_of(case.question)) for case in questions}

    held_out = [case for path in QUESTIONS.glob("held-out*.tsv") for case in cases(path)]
    tuned_on = [case for name in ("sample", "tuning") for case in cases(QUESTIONS / f"{name}.tsv")]
    assert not wordings(held_out) & wordings([*labelled(), *tuned_on])
