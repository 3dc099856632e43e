"""Measuring a whole program, whatever it is and whatever the plugins do."""

import json
from dataclasses import asdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from esop.contracts import Figure, Metric, Phrase, Reading
from esop.judge import Source
from esop.measuring import Measurement, known_metrics, measure
from esop.syntax import LANGUAGES

SCRIPT = Source("main.py", "python", "a = int(input())\nif a:\n    print(a)\n")


class Strange(Metric):
    title = Phrase("Strange")
    figures = dict.fromkeys(("first", "second"), Figure(Phrase("A figure")))

    def __init__(self, measure):
        self.measure = measure

    def measure(self, program): ...


def test_a_plugin_that_raises_costs_nothing_else(caplog):
    measured = measure([SCRIPT], metrics={"odd": Strange(lambda _: 1 / 0), **known_metrics()})
    assert measured.faults == {"odd": "ZeroDivisionError: division by zero"}
    assert (
        measured.numbers() == {"odd.first": None, "odd.second": None} | measure([SCRIPT]).numbers()
    )
    assert "The metric plugin odd failed" in caplog.text


def test_only_declared_and_finite_figures_are_kept():
    odd = Strange(lambda _: Reading({"first": float("nan"), "third": 3}))
    assert measure([SCRIPT], metrics={"odd": odd}).numbers() == {
        "odd.first": None,
        "odd.second": None,
    }


@pytest.mark.parametrize(
    ("language", "text", "reason"),
    [
        ("python", "", "There is no code to measure."),
        ("c", "// to do\n#include <stdio.h>\n", "There is no code to measure."),
        ("lua", "print(1)", "Programs in this language are not measured."),
    ],
)
def test_what_is_not_measured_is_never_zero(language, text, reason):
    measured = measure([Source("source", language, text)])
    assert (str(measured.unmeasured), measured.language) == (reason, language)
    assert set(measured.numbers().values()) == {None}


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("python", "def f(a:\n  if a and b\n    print 'x"),
        ("c", 'int main() { if (a && b { puts("x); /*'),
        ("pascal", "begin if (a and b then writeln('x"),
    ],
)
def test_a_file_that_does_not_parse_gets_its_best_figures(language, text):
    assert measure([Source("source", language, text)]).numbers()["cyclomatic.program"] == 3


def test_several_files_are_one_program():
    measured = measure(
        [SCRIPT, Source("empty.py", "python", ""), Source("b.py", "python", "a or b")]
    )
    numbers = measured.numbers()
    assert (numbers["cyclomatic.program"], numbers["cyclomatic.max"], numbers["size.files"]) == (
        3,
        2,
        2,
    )
    assert [each.file for each in measured.readings["comments"].advice[:2]] == ["main.py", "b.py"]


def test_a_measurement_survives_json():
    measured = measure([SCRIPT])
    assert TypeAdapter(Measurement).validate_json(json.dumps(asdict(measured))) == measured


@pytest.mark.parametrize(
    ("language", "opening", "closing"),
    [
        ("c", "if (a) {", "}"),
        ("cpp", "namespace a { int f() { if (a) {", "}}}"),
        ("java", "class A { void f() { if (a) {", "}}}"),
        ("javascript", "`${() => { if (a) ", "}}`"),
        ("pascal", "if a then begin ", "end "),
        ("python", "(a if b else ", ")"),
    ],
)
def test_deep_nesting_is_measured(language, opening, closing):
    measured = measure([Source("source", language, opening * 1500 + closing * 1500)])
    assert (measured.faults, measured.numbers()["cyclomatic.program"]) == ({}, 1501)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(sorted(LANGUAGES)), st.text("af1 \n\t(){};=,:'\"#/*\\я", max_size=40))
def test_no_text_makes_a_metric_fail(language, text):
    assert measure([Source("source", language, text)]).faults == {}
