import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from esop.learning import make_folds, predict_unseen

LABELS = st.lists(st.integers(0, 6), min_size=2).filter(lambda labels: len(set(labels)) > 1)


@given(st.integers(2, 50), st.integers(2, 10))
def test_every_row_is_tested_once_by_a_model_that_never_saw_it(rows, count):
    folds = make_folds(rows, count)
    assert all(sorted([*train, *test]) == list(range(rows)) for train, test in folds)
    assert predict_unseen(folds, lambda train, test: test).tolist() == list(range(rows))


@given(LABELS)
def test_strata_are_spread_evenly(labels):
    folds, labels = make_folds(len(labels), strata=labels), np.array(labels)
    counts = [np.bincount(labels[fold.test], minlength=7) for fold in folds]
    assert np.ptp(counts, axis=0).max() <= 1


@given(LABELS)
def test_a_group_is_never_on_both_sides(groups):
    for train, test in make_folds(len(groups), groups=groups):
        assert not {groups[row] for row in train} & {groups[row] for row in test}
