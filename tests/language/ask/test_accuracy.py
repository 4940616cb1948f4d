import pytest

from hearts_cli.language.terms import words_of
from tests.language.ask.accuracy import BESIDE, FALSE, QUESTIONS, RIGHT, cases, figures, outcome
from training.examples import labelled


@pytest.mark.parametrize("name", ["sample", "game-sample"])
def test_every_question_of_the_sample_is_answered_as_labelled(name):
    assert [case for case in cases(QUESTIONS / f"{name}.tsv") if outcome(case) != RIGHT] == []


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("tuning", 0.95, 0.015),
        ("held-out", 0.95, 0.015),
        ("held-out-fresh", 0.95, 0.015),
        ("held-out-hard", 0.78, 0.05),
        ("held-out-mixed", 0.9, 0.015),
    ],
)
def test_no_file_of_questions_does_worse_than_it_has(name, right, wrong):
    counts = figures(QUESTIONS / f"{name}.tsv")
    assert counts[RIGHT] >= right * counts.total()
    assert counts[BESIDE] + counts[FALSE] <= wrong * counts.total()


@pytest.mark.parametrize(("name", "right"), [("game-tuning", 0.93), ("game-held-out", 0.9)])
def test_nine_in_ten_game_questions_are_answered_and_none_falsely(name, right):
    counts = figures(QUESTIONS / f"{name}.tsv")
    assert counts[RIGHT] >= right * counts.total() and not counts[FALSE]


def test_no_held_out_question_is_among_those_fitted_to_or_tuned_on():
    def wordings(questions):
        return {tuple(words_of(case.question)) for case in questions}

    held_out = [case for path in QUESTIONS.glob("held-out*.tsv") for case in cases(path)]
    tuned_on = [case for name in ("sample", "tuning") for case in cases(QUESTIONS / f"{name}.tsv")]
    assert not wordings(held_out) & wordings([*labelled(), *tuned_on])
