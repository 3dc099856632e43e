import math
from datetime import date
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from esop.contracts import InputError
from esop.course.gradebook.scales import TWO_TO_FIVE
from esop.course.gradebook.totals import Column, Timing, cell_of, rounded, total_of
from esop.course.gradebook.typed import plain, read_number


def total(*works):
    """Each work is its score, its points and its weight."""
    columns = [Column(1, "", False, rounded(p), rounded(w), date.min, None) for _, p, w in works]
    cells = [cell_of(Timing.DUE, False, score) for score, *_ in works]
    return total_of(columns, cells, TWO_TO_FIVE)


def hundredths(least, most):
    return st.integers(least, most).map(lambda count: Fraction(count, 100))


works = st.lists(
    st.tuples(hundredths(0, 9999), hundredths(1, 9999), hundredths(100, 500)).map(
        lambda work: (min(work[:2]), *work[1:])
    ),
    min_size=1,
    max_size=6,
)


def half_up(number, places):
    return Fraction(math.floor(number * 10**places + Fraction(1, 2)), 10**places)


@pytest.mark.parametrize(
    ("score", "percent", "grade"),
    [(89.96, "90.0", "5"), (89.95, "90.0", "5"), (89.94, "89.9", "4"), (0, "0.0", "2")],
)
def test_c6_the_grade_follows_the_percent_as_shown(score, percent, grade):
    figures = total((score, 100, 1))
    assert (str(figures.percent), figures.grade) == (percent, grade)


def test_a_half_goes_up_whatever_the_float_holds():
    assert [str(rounded(each)) for each in (2.675, 0.125, 1.005)] == ["2.68", "0.13", "1.01"]


@given(works)
def test_totals_equal_exact_arithmetic(works):
    figures = total(*[tuple(map(float, work)) for work in works])
    earned = half_up(sum(score * weight for score, _, weight in works), 2)
    possible = half_up(sum(points * weight for _, points, weight in works), 2)
    percent = half_up(100 * earned / possible, 1)
    assert (figures.earned, figures.possible, figures.percent) == (earned, possible, percent)
    assert int(figures.grade) == 2 + sum(percent >= least for least in (60, 75, 90))


def test_work_of_no_weight_gives_no_grade():
    assert (total((5, 5, 0)).percent, total((5, 5, 0)).grade) == (None, None)


@given(st.integers(0, 1_000_000), st.sampled_from(".,"))
def test_a_number_is_read_back_as_it_is_shown(count, decimal_mark):
    number = Decimal(count) / 100
    assert read_number(plain(number, decimal_mark), 10_000) == number


@pytest.mark.parametrize("text", ["", "-1", "nan", "inf", "1e2", "1,500", "10001", "4/5", "н/я"])
def test_what_is_no_mark_or_is_ambiguous_is_refused(text):
    with pytest.raises(InputError):
        read_number(text, 10_000)
