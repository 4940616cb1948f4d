import pytest

from tests.answers.accuracy import QUESTIONS, RIGHT, WRONG, cases, figures, outcome


def test_every_question_of_the_sample_is_answered_as_labelled():
    assert [case for case in cases(QUESTIONS / "sample.tsv") if outcome(case) != RIGHT] == []


@pytest.mark.parametrize("name", ["tuning", "voices"])
def test_the_questions_that_were_tuned_on_stay_right(name):
    counts = figures(QUESTIONS / f"{name}.tsv")
    assert counts[RIGHT] >= 0.94 * counts.total()
    assert counts[WRONG] <= 0.02 * counts.total()


def test_the_questions_that_were_never_tuned_on_do_no_worse_than_the_manual_says():
    counts = figures(QUESTIONS / "held-out.tsv")
    assert counts[RIGHT] >= 0.87 * counts.total()
    assert counts[WRONG] <= 0.061 * counts.total()
