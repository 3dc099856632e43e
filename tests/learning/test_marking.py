import numpy as np
import pytest

from esop.learning import (
    Cleaner,
    Fitting,
    MarkModel,
    Method,
    Reason,
    Roles,
    choose_rows,
    dump_model,
    find_contradictions,
    find_suspects,
    fit_marks,
    make_table,
    parse_model,
    relative_error,
    stability,
)
from esop.learning.trees import fit_trees

ROLES = Roles("mark", rising="tests")


def work(rows, seed=0, noise=0.3):
    """Made-up programs, and a teacher for whom style counts as far as the tests pass."""
    random = np.random.default_rng(seed)
    tests, style, minutes = random.random((3, rows))
    mark = 2 + 3 * tests**2 * (0.5 + 0.5 * style) + random.normal(0, noise, rows)
    return {"tests": tests, "style": style, "minutes": minutes, "mark": mark}


@pytest.fixture(scope="module")
def model():
    return fit_marks(make_table(work(60)), ROLES)


def test_sixty_noisy_marks_teach_the_rule(model):
    exact = work(300, seed=1, noise=0)
    assert np.mean(abs(model.predict(make_table(exact)) - exact["mark"]) <= 0.5) >= 0.9


@pytest.mark.parametrize("seed", range(3))
def test_the_network_keeps_within_the_allowed_error_and_its_curve_shows_how(seed):
    fitting = Fitting(Method.NETWORK, seed, allowed_error=0.4)
    model = fit_marks(make_table(work(30, seed, noise=0.1)), ROLES, fitting)
    assert model.report.error < 0.4
    assert 20 <= len(model.curve.training) < 200
    assert max(*model.curve.training[-20:], *model.curve.validation[-20:]) <= 0.4


def test_intervals_hold_about_their_share_of_new_marks(model):
    new = work(500, seed=2)
    told = model.suggest(make_table(new))
    assert 0.7 < np.mean((told.low <= new["mark"]) & (new["mark"] <= told.high)) < 0.95


def test_what_each_column_added_sums_to_the_mark(model):
    table = make_table(work(20, seed=3))
    told = model.explain(table)
    assert told.usual + told.added.sum(axis=1) == pytest.approx(model.predict(table))
    assert told.names == ("minutes", "style", "tests")
    assert abs(told.added).mean(axis=0).argsort().tolist() == [0, 1, 2]


@pytest.mark.parametrize("method", Method)
def test_each_method_beats_the_mean_repeats_and_is_saved(method):
    table = make_table(work(50))
    model = fit_marks(table, ROLES, Fitting(method))
    assert model.report.error < 0.7 * model.report.baseline_error
    loaded = parse_model(MarkModel, dump_model(fit_marks(table, ROLES, Fitting(method))))
    assert loaded.predict(table).tolist() == model.predict(table).tolist()


@pytest.mark.parametrize("method", Method)
def test_more_tests_never_lower_a_mark_even_if_the_teacher_does(method):
    rows = work(40)
    rows["mark"] += np.sin(9 * rows["tests"]) - 2 * rows["tests"]
    model = fit_marks(make_table(rows), ROLES, Fitting(method))
    tests = np.linspace(-0.2, 1.2, 200)
    marks = model.predict(make_table({"tests": tests, "style": [0.2] * 200, "minutes": [1] * 200}))
    assert (np.diff(marks) >= -1e-12).all()


def test_the_error_is_of_unseen_students():
    random = np.random.default_rng(0)
    habit, mark = random.random((2, 20)).repeat(4, axis=1)
    table = make_table({"who": np.arange(20).repeat(4), "habit": habit, "mark": mark})
    report = fit_marks(table, Roles("mark", student="who")).report
    assert report.error > 0.9 * report.baseline_error


def test_each_markers_offset_is_learned_and_left_out_when_no_marker_is_named():
    rows = work(90, noise=0.1)
    rows["mark"] += np.tile([-0.5, 0, 0.5], 30)
    table = make_table({**rows, "by": ["Ann", "Bob", "Eve"] * 30})
    model = fit_marks(table, Roles("mark", marker="by"))
    assert model.markers == ("Ann", "Bob", "Eve")
    assert model.offsets == pytest.approx([-0.5, 0, 0.5], abs=0.08)
    exact = work(100, seed=1, noise=0)
    assert abs(np.mean(model.predict(make_table(exact)) - exact["mark"])) < 0.05


def test_rows_set_aside_or_unmarked_teach_nothing():
    rows = work(40)
    rows["mark"][:2] = 50, np.nan
    model = fit_marks(make_table(rows), ROLES, Fitting(Method.LINEAR, set_aside=[0]))
    assert model.report.rows == 39
    assert np.isnan(model.report.unseen).tolist() == [False, True] + [False] * 38
    assert model.predict(make_table(rows)).max() < 6


def test_a_table_longer_than_the_process_holds_is_learned_whole():
    rows = work(700, noise=0.05)
    assert fit_marks(make_table(rows), Roles("mark")).report.error < 0.05


def test_one_mark_for_all_is_predicted():
    table = make_table({**work(10), "mark": [4] * 10})
    assert fit_marks(table, ROLES).predict(table).tolist() == [4] * 10


def test_trees_find_a_threshold():
    inputs = np.arange(40.0)[:, None]
    trees = fit_trees(inputs, np.where(inputs[:, 0] < 25, 2.0, 5.0), seed=0)
    assert trees.predict(np.array([[22.0], [27.0]])) == pytest.approx([2, 5], abs=0.1)


def test_the_rows_to_mark_next_are_unlike_the_marked_ones_and_each_other():
    size = np.repeat([0.0, 5, 10], 10) + np.linspace(0, 0.1, 30)
    table = make_table({"size": size, "mark": [4] * 5 + [None] * 25})
    assert sorted(choose_rows(table, Roles("mark"), 2) // 10) == [1, 2]
    assert sorted(choose_rows(table, Roles("mark"), 99)) == list(range(5, 30))


def test_e_and_s_by_hand():
    assert relative_error(np.array([3.0, 5.0]), np.array([3.0, 4.0])) == 0.2
    assert stability(np.array([[0.0, 0], [3, 4], [3, 4], [3, 6]]), np.array([0.0, 1, 1, 5])) == 2


def along_a_curve():
    p = np.random.default_rng(0).permutation(np.linspace(1, 7.8, 100))
    return {"p": p, "square": p**2, "sum": p + p**2, "mark": np.sin(p) + p}


def test_a_mistyped_mark_and_a_mistyped_input_are_found_and_nothing_else():
    rows = along_a_curve()
    assert find_suspects(make_table(rows), Roles("mark")) == []
    rows["mark"][[0, 3, 7]] += np.nan, 1, 500
    rows["sum"][9] += 20
    suspects = find_suspects(make_table(rows), Roles("mark"))
    assert [(each.row, each.reason) for each in suspects] == [
        (3, Reason.MARK),
        (7, Reason.CONTRADICTS),
        (9, Reason.INPUTS),
    ]
    assert suspects[0].expected == pytest.approx(rows["mark"][3] - 1, abs=0.05)


def test_the_papers_cleaning_drops_the_offender_of_a_contradictory_pair():
    rows = along_a_curve()
    rows["mark"][5] += 4
    table = make_table(rows)
    pairs = find_contradictions(table, Roles("mark"))
    assert pairs and all(5 in pair for pair in pairs)
    assert 5 in [each.row for each in find_suspects(table, Roles("mark"), Cleaner.PAPER)]


def test_an_ordinary_noisy_teacher_is_not_suspected():
    assert find_suspects(make_table(work(100)), ROLES) == []
