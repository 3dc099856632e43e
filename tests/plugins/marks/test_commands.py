import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from esop.cli import main

FIT = "marks fit marks.csv --target оценка --model model"


@pytest.fixture(autouse=True)
def marks_file(tmp_path, monkeypatch):
    """Made up, and saved as a Russian Excel does. The fourth mark is mistyped."""
    monkeypatch.chdir(tmp_path)
    lines = ["Итоги семестра", "Студент;Тесты;Стиль;Оценка"]
    for row in range(30):
        tests, style = row * 7 % 30 / 29, row * 11 % 30 / 29
        mark = 44 if row == 3 else 2 + 2 * tests + style
        lines.append(f"Имя{row};{tests:.2f};{style:.2f};{mark:.2f}".replace(".", ","))
    Path("marks.csv").write_text("\r\n".join(lines), encoding="cp1251")


def run(line, code=0):
    result = CliRunner().invoke(main, line.split())
    assert result.exit_code == code, result.output
    return result


def test_a_model_is_fitted_and_then_predicts_in_row_order():
    fitted = json.loads(run(f"{FIT} --json").stdout)
    assert (fitted["rows"], fitted["method"]) == (30, "blend")
    assert fitted["error"] < fitted["baseline_error"]
    Path("new.csv").write_text("name,СТИЛЬ,тесты\nAnn,0.5,0.75\nBob,0.5,0.25\n")
    told = json.loads(run("marks predict new.csv --model model --json").stdout)
    assert told["predictions"] == pytest.approx([4, 3], abs=0.1)
    assert "Bob" in run("marks predict new.csv --model model").stdout.splitlines()[2]


def test_a_person_is_told_what_was_used():
    result = run(f"{FIT} --method network --ignore стиль")
    assert "Never lowers a mark          Тесты" in result.stdout
    assert "mere names: Студент" in result.stderr


def test_fitting_names_a_wild_mark():
    assert "Row 6 has 44, and makes" in run(FIT).stderr
    Path("marks.csv").write_bytes(Path("marks.csv").read_bytes().replace(b"44,00", b"3,55"))
    assert "mistyped" not in run(FIT).stderr


def test_tests_passed_are_known_with_a_unit_in_their_heading():
    text = Path("marks.csv").read_text("cp1251")
    Path("marks.csv").write_text(text.replace("Тесты", "Тесты, %"), "cp1251")
    assert "Never lowers a mark          Тесты, %" in run(f"{FIT} --method linear").stdout


def test_clean_lists_the_mistyped_row_and_leaves_the_file():
    before = Path("marks.csv").read_bytes()
    found = json.loads(run("clean marks.csv --target Оценка --json").stdout)
    assert found["suspects"] == [4]
    assert found["error_after"] < found["error_before"] / 10
    assert found["stability"] > 0
    shown = run("clean marks.csv --target Оценка").stdout.splitlines()
    assert shown[1].split()[:4] == ["4", "Имя3", "6", "44"]
    assert Path("marks.csv").read_bytes() == before


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("marks fit marks.csv --target Оценки --model m", "The table has: Оценка"),
        ("marks fit marks.csv --target Оценка --model marks.csv", "would overwrite marks.csv"),
        ("marks fit marks.csv --target Оценка --model no/m", "there is no folder no"),
        (f"{FIT} --ignore Время", "There is no column “Время”"),
        ("marks predict marks.csv --model marks.csv", "damaged or is not a model"),
    ],
)
def test_bad_input_exits_with_2_and_its_cause(line, message):
    assert message in run(line, code=2).stderr


def test_help_loads_no_numpy_and_predicting_no_numba():
    run(FIT)
    script = (
        "import sys, esop.plugins.marks.commands as commands; assert 'numpy' not in sys.modules;"
        "commands.predict(['marks.csv', '--model', 'model'], standalone_mode=False);"
        "assert 'numba' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).stderr == b""
