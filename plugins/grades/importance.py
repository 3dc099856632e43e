"""Which columns mattered: how much worse unseen rows are forecast with one column shuffled."""

from collections.abc import Sequence

import numpy as np

from esop.learning import Floats, Fold, Ints
from esop.plugins.grades.model import Learner

_ANSWERS = 6000  # in all, which bounds the time
_LEAST_ROWS = 20  # of a fold


def measure_importance(
    learners: Sequence[Learner],
    folds: Sequence[Fold],
    inputs: Floats,
    owners: Ints,
    places: Floats,
    seed: int,
) -> Floats:
    """Shares that add up to 1. A column whose harm is within two standard errors gets none."""
    random, count, harms = np.random.default_rng(seed), int(owners.max()) + 1, []
    most = max(_ANSWERS // (count * len(folds)), _LEAST_ROWS)
    for learner, (train, test) in zip(learners, folds, strict=True):
        rows = random.permutation(test)[:most]
        own, others = inputs[rows], inputs[random.choice(train, len(rows))]
        shown = [np.where(owners == column, others, own) for column in range(-1, count)]
        answers, truth = learner.predict(np.vstack(shown)), np.tile(places[rows], count + 1)
        if answers.ndim == 2:
            losses = ((answers - np.eye(answers.shape[1])[truth.astype(int)]) ** 2).sum(axis=1)
        else:
            losses = abs(answers.clip(0, places.max()) - truth)
        intact, *shuffled = losses.reshape(count + 1, len(rows))
        harms.append(shuffled - intact)
    every = np.hstack(harms)
    harm, doubt = every.mean(axis=1), every.std(axis=1) / np.sqrt(every.shape[1])
    harm[harm < 2 * doubt + 1e-9] = 0
    return np.asarray(harm / (harm.sum() or 1))
