"""`esop metrics`."""

import json
import os
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from judging import esop, write_files

from esop.cli import main
from esop.measuring import known_figures

PLAIN = "# Prints the sum of numbers\ntotal = 0  # their sum\nif total:\n    print(total)\n"
RUSSIAN = "# Выводит сумму всех чисел\nсумма = 0  # их сумма\nif сумма:\n    print(сумма)\n"


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return write_files(tmp_path, {"plain.py": PLAIN})


def run(*args):
    return CliRunner().invoke(main, ["metrics", *args])


def results(*args):
    return json.loads(run(*args, "--json").stdout)["results"]


def test_the_fields_that_scripts_rely_on():
    (found,) = results("plain.py")
    assert (found["source"], found["language"]) == ("plain.py", "python")
    assert found["cyclomatic"].items() >= {"program": 2, "max": 2, "band": "simple"}.items()
    assert found["halstead"].items() >= {"n1": 5, "n2": 2, "N1": 5, "N2": 4, "length": 9}.items()
    assert found["halstead"].keys() >= {"theoretical_length", "volume", "difficulty", "effort"}
    assert found["comments"].items() >= {"ratio": 0.5, "level": 95}.items()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251", "cp866"])
def test_a_russian_windows_file_gets_the_plain_files_figures(here, encoding):
    (here / "Сумма.PY").write_bytes(RUSSIAN.replace("\n", "\r\n").encode(encoding))
    plain, russian = results("plain.py", "Сумма.PY")
    assert russian == plain | {"source": "Сумма.PY"}


def test_a_folder_is_one_program(here):
    branch = "int f(int a) { return a ? 1 : 2; }"
    files = {"main.c": branch, "lib/f.h": branch, "notes.txt": "if", ".git/x.c": branch}
    write_files(here / "work", files | {"__MACOSX/main.c": "\0", "empty.c": ""})
    (found,) = results("work")
    assert (found["language"], found["cyclomatic"]["program"], found["size"]["files"]) == (
        "c",
        3,
        2,
    )


def test_an_empty_file_is_not_measured(here):
    (here / "empty.py").write_bytes(b"\xef\xbb\xbf\r\n")
    assert results("empty.py")[0]["cyclomatic"]["program"] is None
    shown = run("empty.py")
    assert (shown.exit_code, shown.stdout) == (
        0,
        "empty.py\n  Not measured. There is no code to measure.\n",
    )


def test_a_bad_file_does_not_hold_up_the_rest(here):
    write_files(here, {"essay.txt": "Hello", "nothing/notes.txt": "Hello"})
    result = run("essay.txt", "gone.py", "nothing", "plain.py", "--json")
    found = json.loads(result.stdout)["results"]
    assert [each["cyclomatic"]["program"] for each in found] == [None, None, None, 2]
    assert result.exit_code == 2
    assert "essay.txt: The language is unknown" in result.stderr
    assert "gone.py: It cannot be read" in result.stderr
    assert "nothing: The folder holds no source files." in result.stderr


def test_the_starter_and_the_weights():
    assert results("plain.py", "--starter", "plain.py")[0]["comments"]["ratio"] == 0
    assert (
        results("plain.py", "--weight", "comments.blank_lines", "0")[0]["comments"]["level"] == 100
    )
    assert run("plain.py", "--weight", "blank", "0").exit_code == 2


def test_a_person_sees_advice_for_one_program_and_a_table_for_several(here):
    write_files(here, {"terse.py": "\nq = 1\nprint(q)"})
    assert "terse.py:2: The name “q” says little." in run("terse.py").stdout
    rows = run("plain.py", "terse.py").stdout.splitlines()
    assert rows[1].split() == ["2", "2", "25.3", "50%", "95", "plain.py"]


def test_a_strangers_plugins_are_found_and_broken_ones_reported(here):
    points = "[esop.metrics]\ndepth = esop.plugins.nesting:Nesting\ngone = no_such:Metric\n"
    points += "[esop.commands]\nlost = no_such:command\n"
    about = {"METADATA": "Name: extra\nVersion: 1\n", "entry_points.txt": points}
    write_files(here / "site/extra-1.dist-info", about)
    path = os.pathsep.join([str(here / "site"), *sys.path])
    (found,) = esop("metrics", "plain.py", "--json", home=here, PYTHONPATH=path).json["results"]
    assert (found["depth"]["max"], list(found["faults"])) == (1, ["gone"])
    lost = esop("lost", home=here, PYTHONPATH=path)
    assert (lost.returncode, "no_such:command does not load" in lost.stderr) == (1, True)


def test_the_manual_names_every_figure():
    manual = (Path(__file__).parents[2] / "docs/metrics.md").read_text(encoding="utf-8")
    names = {part for name in known_figures() for part in name.split(".")}
    assert [name for name in names if f"`{name}`" not in manual] == []
