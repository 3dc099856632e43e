from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from esop.contracts import InputError
from esop.learning import (
    Activation,
    Output,
    Shape,
    Trainer,
    Training,
    dump_model,
    train_classifier,
    train_network,
)
from esop.learning.descent import Blocks, Descent
from esop.learning.network import propagate, split_layers

VECTORS = np.array(list(product([0.0, 1.0], repeat=10)))
MARKS = np.digitize(VECTORS.sum(axis=1), [5, 7, 9])


def wave(rows, noise=0.0, seed=0):
    random = np.random.default_rng(seed)
    inputs = random.uniform(-2, 2, (rows, 3))
    return inputs, np.sin(inputs[:, 0] * 1.5) + inputs[:, 1] / 2 + random.normal(0, noise, rows)


def miss(network):
    inputs, targets = wave(500, seed=9)
    return abs(network.predict(inputs) - targets).mean()


@pytest.mark.parametrize("output", Output)
@pytest.mark.parametrize("activation", Activation)
@pytest.mark.parametrize("hidden", [(), (5,), (9, 4)])
def test_the_gradient_matches_finite_differences(output, activation, hidden):
    random = np.random.default_rng(1)
    shape, sizes = Shape(hidden, output, activation, slope=1.5), (6, *hidden, 3)
    inputs, targets = random.normal(size=(45, 6)), np.eye(3)[random.integers(3, size=45)]

    def loss(weights):
        y = propagate(shape, sizes, weights, inputs)[-1]
        each = {
            Output.LINEAR: (y - targets) ** 2 / 2,
            Output.BOUNDED: (y - targets) ** 2 / 2,
            Output.SOFTMAX: -targets * np.log(abs(y)),
        }.get(output, -np.log(abs(1 - targets - y)))
        size = sum((layer[:, :-1] ** 2).sum() for layer in split_layers(sizes, weights))
        return each.sum() / 45 + 0.1 / 2 * size

    descent = Descent(shape, sizes, 32, random)
    descent.set_decay(0.1)
    gradient, _ = descent.gradient(Blocks(inputs, targets, 32))
    weights = descent.weights.astype(float)
    nudges = np.eye(len(weights)) * 1e-6
    expected = [(loss(weights + nudge) - loss(weights - nudge)) / 2e-6 for nudge in nudges]
    assert gradient == pytest.approx(expected, abs=2e-5)


@pytest.mark.parametrize("trainer", Trainer)
def test_each_trainer_learns_a_curve_and_repeats_with_its_seed(trainer):
    training = Training(trainer, members=2)
    network = train_network(*wave(200), Shape(), training)
    assert miss(network) < 0.06
    assert dump_model(train_network(*wave(200), Shape(), training)) == dump_model(network)
    other = train_network(*wave(200), Shape(), replace(training, seed=1))
    assert not np.array_equal(other.weights, network.weights)


@pytest.mark.parametrize("seed", range(10))
def test_the_quiz_papers_network_grades_every_unseen_vector(seed):
    seen, unseen = np.split(np.random.default_rng(seed).permutation(1024), [600])
    shape = Shape((7,), Output.LOGISTIC, Activation.LOGISTIC)
    training = Training(epochs=105, decay=1e-5, seed=seed)
    classifier = train_classifier(VECTORS[seen], MARKS[seen], 4, shape, training)
    assert (classifier.predict(VECTORS[unseen]) == MARKS[unseen]).all()


def test_one_more_right_answer_never_lowers_a_class_even_if_the_examples_do():
    labels = np.where(VECTORS[:, 0] == 1, np.maximum(MARKS - 1, 0), MARKS)
    shape = Shape((7,), Output.ORDERED, rising=tuple(range(10)))
    classifier = train_classifier(VECTORS, labels, 4, shape, Training(epochs=80, members=2))
    cube = classifier.predict(VECTORS).reshape([2] * 10)
    assert all((np.diff(cube, axis=axis) >= 0).all() for axis in range(10))
    assert (cube.ravel() == labels).mean() > 0.5
    assert classifier.chances(VECTORS).sum(axis=1) == pytest.approx(1)


@pytest.mark.parametrize("trainer", Trainer)
def test_a_rising_input_never_lowers_a_number(trainer):
    network = train_network(*wave(200), Shape((8, 4), rising=(0,)), Training(trainer))
    inputs, _ = wave(300, seed=3)
    assert (network.predict(inputs + np.eye(3)[0] / 3) >= network.predict(inputs) - 1e-12).all()


def test_bayesian_regularisation_and_early_stopping_both_curb_overfitting():
    rows, shape, free = wave(60, noise=0.4), Shape((24,)), Training(epochs=600, decay=0)
    overfitted = miss(train_network(*rows, shape, free))
    bayesian = replace(free, decay=1e-3, bayesian=True)
    assert miss(train_network(*rows, shape, bayesian)) < overfitted / 2
    stopped = train_network(*rows, shape, replace(free, validation=0.25))
    assert miss(stopped) < overfitted * 0.7
    assert len(stopped.curves[0].validation) < 600


def test_training_stops_at_the_allowed_error_and_reports_its_progress():
    (inputs, targets), told = wave(200), []
    training = Training(allowed_error=2.0)
    network = train_network(inputs, targets * 10, Shape(), training, lambda *now: told.append(now))
    assert 1.5 < abs(network.predict(inputs) - targets * 10).mean() <= 2.001
    assert len(network.curves[0].training) == len(told) - 1
    assert told[-1][0] == 1


def test_too_high_a_rate_is_explained():
    with pytest.raises(InputError, match="Lower the learning rate"):
        train_network(*wave(50), Shape(), Training(Trainer.MOMENTUM, rate=50))
