import json

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from esop.contracts import InputError
from esop.learning import make_table
from esop.plugins.grades.commands import grades
from esop.plugins.grades.default.committee import choose_weights
from esop.plugins.grades.default.forest import fit_forest
from esop.plugins.grades.fitting import fit_grades
from esop.plugins.grades.scale import read_scale

ORDERS = [
    ["2", "3", "10"],
    ["неуд", "удовл.", "Хорошо", "ОТЛ"],
    ["F", "C", "B-", "B", "A+"],
    ["3", "4-", "4", "4+", "5"],
    ["0-9", "10-11", "16-20"],
    ["L", "M", "H"],
]


def scale_of(cells, order=()):
    return read_scale(make_table({"grade": cells}), "grade", order)


def run(*arguments):
    return CliRunner().invoke(grades, list(map(str, arguments)))


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.sampled_from(ORDERS), st.randoms(use_true_random=False))
def test_grades_are_put_in_order_however_they_come(order, random):
    random.shuffle(cells := [*order * 3, "н/а", "absent", ""])
    scale, places = scale_of(cells)
    assert (scale.kind, list(scale.grades)) == ("grades", order)
    assert places.tolist() == [order.index(cell) if cell in order else -1 for cell in cells]


def test_names_have_no_order_unless_it_is_told():
    assert scale_of(["oak", "ash", "elm"] * 3)[0].kind == "classes"
    assert scale_of(["oak", "ash"] * 4, ["Oak", " ash"])[0].grades == ("oak", "ash")
    assert [scale_of(["yes", "no"] * 4)[0].value(place) for place in (0, 1)] == ["no", "yes"]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["5"] * 9 + ["н/а"], "nothing to learn"),
        (["4", "5"] * 5 + ["4o"], "Row 11"),
        (["4", "5"] * 3, "Too few rows"),
        ([f"name {n}" for n in range(50)], "50 different values"),
    ],
)
def test_a_target_that_cannot_be_learned_is_explained(cells, message):
    with pytest.raises(InputError, match=message):
        scale_of(cells)


def test_a_forest_finds_a_corner():
    inputs = np.random.default_rng(0).random((300, 4))
    forest = fit_forest(inputs, (inputs[:, :2] > 0.5).all(axis=1) * 1, 2, 30, 0)
    corners = np.array([[0.8, 0.8, 0.5, 0.5], [0.8, 0.2, 0.5, 0.5], [0.2, 0.8, 0.5, 0.5]])
    assert forest.chances(corners)[:, 1] == pytest.approx([1, 0, 0], abs=0.2)


def test_the_mix_goes_to_the_member_that_knows():
    random = np.random.default_rng(0)
    labels, votes = random.integers(0, 3, 300), random.dirichlet([2, 2, 2], (3, 300))
    votes[1] = (votes[1] + 0.6 * np.eye(3)[labels]) / 1.6
    weights = choose_weights(votes, labels)
    assert weights[1] > 0.8 * weights.sum()


def test_noise_is_not_reported_as_skill():
    random = np.random.default_rng(0)
    columns = {f"x{n}": random.random(80) for n in range(20)} | {"grade": [2, 3, 4, 5] * 20}
    assert fit_grades(make_table(columns), "grade").model.report.error > 0.6


@pytest.mark.parametrize("method", ["blend", "perceptron"])
@pytest.mark.parametrize("names", [(3, 5, 2), ("Ушёл", "Выпуск", "Другое")])
def test_the_commands_give_back_the_tables_own_values(tmp_path, method, names):
    rows = [f"s{n};{n % 2 * 3},{n % 7};{n % 5};{names[n % 2]}" for n in range(40)]
    lines = ["Студент;Часы;Шум;Итог", *rows, f"lone;0,1;1;{names[2]}", "away;0,2;2;н/а"]
    (table := tmp_path / "a.csv").write_bytes("\r\n".join(lines).encode("cp1251"))
    model = ("--model", tmp_path / "m")
    short = ("--iterations", 3000, "--select", "addel") * (method == "perceptron")
    fit = run("fit", table, "--target", "итог", *model, "--method", method, *short, "--json")
    report = json.loads(fit.stdout)
    assert (report["rows"], report["method"], report["features"][0]["name"]) == (41, method, "Часы")
    assert report["error"] < report["baseline_error"]
    told = json.loads(run("predict", table, *model, "--json").stdout)
    assert len(told["predictions"]) == 42
    assert set(told["predictions"]) <= set(names)
    assert np.sum(told["probabilities"], axis=1) == pytest.approx(np.ones(42))
    if method == "blend":
        assert told["predictions"][:40] == list(names[:2]) * 20
    assert f"P({names[1]})" in run("predict", table, *model).stdout


def test_an_average_gets_an_interval(tmp_path):
    rows = (f"{n},{2 + n / 10 + n % 3 / 50:.2f}" for n in range(30))
    (table := tmp_path / "a.csv").write_text("\n".join(["hours,gpa", *rows]))
    model = ("--model", tmp_path / "m")
    assert "Mean error on unseen rows" in run("fit", table, "--target", "gpa", *model).stdout
    told = json.loads(run("predict", table, *model, "--json").stdout)
    assert told["low"][15] <= told["predictions"][15] == 3.5 <= told["high"][15]
    refused = run("fit", table, "--target", "gpa", *model, "--variant", 1)
    assert (refused.exit_code, "needs --method perceptron" in refused.stderr) == (2, True)
