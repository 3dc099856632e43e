from dataclasses import replace

import numpy as np
import pytest

from esop.contracts import InputError
from esop.learning import fit_encoder, make_table
from esop.plugins.grades.fitting import Fitting, fit_grades
from esop.plugins.grades.paper import kernel
from esop.plugins.grades.paper.encoding import choose_encoding, encode, narrow
from esop.plugins.grades.paper.fitting import Paper
from esop.plugins.grades.paper.network import Activation, new_perceptron
from esop.plugins.grades.paper.selection import select_features
from esop.plugins.grades.paper.training import Search, descend, lay_out, train

INPUTS = np.random.default_rng(0).random((37, 20)) * 3
PLACES = np.digitize(INPUTS[:, 0] + INPUTS[:, 1], [2, 3, 4]).astype(float)


def blank(activation=Activation.SOFTSIGN):
    return new_perceptron(activation, 4, np.arange(20))


def test_the_activations_are_the_papers():
    assert Activation.SOFTSIGN.apply(np.array([-0.025, 0.975, 3.975])) == pytest.approx(
        [-0.5, 0, 0.75]
    )
    sums = np.array([-9.05, 0.95, 0.975, 1, 11])
    assert Activation.LINEAR.apply(sums) == pytest.approx([-0.01, 0, 0.5, 1, 1.01])


@pytest.mark.parametrize("activation", Activation)
def test_an_incremental_evaluation_equals_a_full_pass(activation):
    random = np.random.default_rng(1)
    start = descend(blank(activation), INPUTS, PLACES, Search(iterations=200), 0).perceptron
    state = lay_out(start, INPUTS, PLACES, 120)
    for count in random.integers(1, 121, 40).tolist():
        state.units[:], state.sources[:] = random.integers(0, [[21], [20]], (2, 120))
        state.amounts[:] = random.uniform(-0.1, 0.1, 120)
        before, moved = state.weights.copy(), state.weights.copy()
        np.add.at(moved, (state.units[:count], state.sources[:count]), 2 * state.amounts[:count])
        value = kernel.attempt(state, count, 2.0, 1e18 * (kept := count % 2))
        assert value == pytest.approx(replace(start, weights=moved).objective(INPUTS, PLACES))
        assert state.weights == pytest.approx(moved if kept else before)


def test_each_variant_takes_its_own_way_to_the_goal():
    ends = [descend(blank(), INPUTS, PLACES, Search(v, goal=10), 0) for v in (1, 2, 3, 4)]
    assert max(end.perceptron.objective(INPUTS, PLACES) for end in ends) <= 10
    assert len({end.value for end in ends}) == 4


def test_training_over_folds_gets_every_row_right():
    outcome = train(blank(Activation.LINEAR), INPUTS, PLACES, Search(), 0)
    assert outcome.perceptron.predict(INPUTS).round().tolist() == PLACES.tolist()


def test_columns_get_the_papers_four_encodings():
    columns = {"a": [2.5, 5, 4, 3], "b": [25, 100, 50, 75], "c": [10, 1e6, 100, 1e3], "d": "xyxy"}
    encoder = narrow(fit_encoder(table := make_table(columns)))
    encodings = tuple(choose_encoding(part, table) for part in encoder.parts)
    expected = [[2.5, 0.25, 1, 1, 0], [5, 1, 6, 0, 1]]
    assert encode(encoder, encodings, table)[:2] == pytest.approx(np.array(expected))


def test_addel_finds_planted_features_and_triples_find_those_hidden_in_parity():
    inputs, owners = np.random.default_rng(2).normal(size=(150, 20)), np.arange(20)
    grades = np.digitize(inputs[:, [3, 7, 11, 18]].sum(axis=1), [-1.3, 0, 1.3])
    assert select_features(inputs, owners, grades[:, None] * 1.0) == [3, 7, 11, 18]
    signs = np.sign(inputs)
    parity = signs[:, [2, 9, 15]].prod(axis=1, keepdims=True)
    assert select_features(signs, owners, parity, triples=True) == [2, 9, 15]


def test_an_average_is_learned_and_training_resumes_on_the_same_rows_only():
    table = make_table({"a": INPUTS[:, 0], "b": INPUTS[:, 1], "gpa": (2 + INPUTS[:, 0]).round(2)})
    first = fit_grades(table, "gpa", Fitting(Paper(Search(iterations=3000, changes=2)))).model
    again = Fitting(Paper(Search(iterations=500, folds=1), resume=first))
    second = fit_grades(table, "gpa", again).model
    assert first.scale.kind == "average"
    assert second.report.error < 0.7 * second.report.baseline_error
    assert second.run.value <= first.run.value
    assert second.run.iterations == first.run.iterations + 500
    with pytest.raises(InputError, match="same table"):
        fit_grades(table.drop([0]), "gpa", again)
