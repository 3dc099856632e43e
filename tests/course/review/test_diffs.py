from hypothesis import given
from hypothesis import strategies as st

from esop.course.review.diffs import Diff, Row, compare, diff_with_previous

SOURCES = st.lists(st.sampled_from(["", "}", "a", "b", "c"]), max_size=30)


@given(SOURCES, SOURCES)
def test_the_rows_turn_the_old_source_into_the_new(old, new):
    rows = compare(old, new).rows
    assert all(row.text == old[row.old - 1] for row in rows if row.old)
    removed = {row.old for row in rows if row.kind == "removed"}
    patched = [line for number, line in enumerate(old, start=1) if number not in removed]
    for row in rows:
        if row.kind == "added":
            patched.insert(row.new - 1, row.text)
    assert patched == new


def test_equal_sources_have_no_rows():
    assert compare(["a"] * 9, ["a"] * 9) == Diff((), cut=False, rough=False)


def test_changes_far_apart_are_shown_with_three_lines_round_each():
    old = [str(number) for number in range(1, 50_001)]
    rows = compare(old, [*old[:9], "ten", *old[10:-1]]).rows
    assert [row.text for row in rows] == [
        *("7", "8", "9", "10", "ten", "11", "12", "13", ""),
        *("49997", "49998", "49999", "50000"),
    ]
    assert rows[3:5] == (Row("removed", 10, None, "10"), Row("added", None, 10, "ten"))


def test_a_search_without_end_is_given_up_and_says_so():
    old = [str(number) for number in range(20_000)]
    diff = compare(old, [line if number % 2 else "x" for number, line in enumerate(old)])
    assert (len(diff.rows), diff.cut, diff.rough) == (2000, True, True)


def test_the_previous_attempt_is_the_authors_own_whatever_its_line_ends(room):
    room.submit("a = 1\r\nprint(a)\r\n")
    room.submit("print('Bob')\n", room.bob)
    diff = diff_with_previous(room.db, room.submit("a = 2\nprint(a)"), room.ann)
    assert diff.rows == (
        Row("removed", 1, None, "a = 1"),
        Row("added", None, 1, "a = 2"),
        Row("same", 2, 2, "print(a)"),
    )
