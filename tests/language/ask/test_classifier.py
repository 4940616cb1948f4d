import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hearts_cli.language.rulebook.classifier import beliefs, classifier
from hearts_cli.language.rulebook.features import features
from hearts_cli.language.rulebook.network import ZERO, Table
from hearts_cli.language.rulebook.scene import at_named_table, scene_of, with_roles
from hearts_cli.language.rulebook.texts import topic_lines
from hearts_cli.language.rulebook.topics import status, topics
from tests.language.ask.accuracy import setting_for
from training.examples import example, labelled

SOME = random.Random(1).sample(labelled(), 400)


@settings(max_examples=50)
@given(st.lists(st.integers(-100_000, 100_000), min_size=3, max_size=3), st.binary(min_size=20, max_size=20))
def test_packed_rows_multiply_as_plain_ones_do(inputs, weights):
    table, rows = Table(weights, 5, 1.0), [[each - ZERO for each in weights[at : at + 5]] for at in range(0, 20, 5)]
    plain = [sum(amount * row[column] for amount, row in zip([*inputs, 4], rows, strict=True)) for column in range(5)]
    assert table.times(inputs, 0.25) == plain == [table.column_times(column, inputs, 0.25) for column in range(5)]
    assert table.summed([0, 2]) == [one + other for one, other in zip(rows[0], rows[2], strict=True)]


def test_the_weights_are_fitted_to_the_readings_as_they_are_labelled():
    labels = {case.reading for case in labelled()}
    assert set(classifier().labels) == labels, "run python -m training.fit"
    readings = {f"{topic.name}.{claim}" for topic in topics().values() for claim in topic.claims} | set(topics())
    assert readings == {label for label in labels if not label.endswith((".yes", ".no"))}


def test_the_weights_still_suit_the_features():
    found = [beliefs(example(case).places)[0].label == case.reading for case in SOME]
    assert sum(found) >= 0.93 * len(SOME), "run python -m training.fit"


def test_what_the_players_are_called_changes_no_reading():
    def places(text, players):
        game, _ = setting_for(f"--players '{players}'")
        return features(text, scene_of(text, game, True).terms, game.rules)

    assert places("is anns score over 10", "Ann,Bob,Cat") == places("is mary jos score over 10", "Mary Jo,Bob,Cat")


@pytest.mark.parametrize(
    "args",
    [
        "GAME",
        "--players 3",
        "GAME --rules sun,reset-50",
        "--rules turbo,partnership",
        "--rules cancellation --set moon=choose",
    ],
)
def test_any_question_can_be_put_to_any_reading(args):
    """The classifier may be wrong, and a claim must then give up, not fail."""
    for case in random.Random(args).sample(SOME, 25):
        scene = at_named_table(with_roles(scene_of(case.question, *setting_for(args))))
        for topic in (topic for topic in topics().values() if not topic.decline):
            for claim in map(topic.claim, topic.claims):
                status(claim, scene)
            assert topic_lines(topic, scene)
