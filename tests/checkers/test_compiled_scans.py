"""The compiled scans for large outputs agree with the plain Python for small ones."""

from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from esop.checkers import floats
from esop.checkers.comparing import LARGE
from esop.checkers.squeeze import same_tokens
from esop.checkers.tokens import check_tokens

GAPS = st.text(" \t\n\r\v\f", min_size=1, max_size=20).map(str.encode)
WORDS = st.lists(st.sampled_from([b"1", b"23", b"\0", b"\x1f\x0e\x08", b"\xff\xa0", b"x" * 21]))


@st.composite
def spaced(draw, words):
    text = b"".join(draw(GAPS) + word for word in words) + draw(GAPS)
    return draw(st.sampled_from([text, text.strip()]))


@settings(max_examples=300)
@given(st.data(), WORDS, st.sampled_from([1, 1, 700]))
def test_squeezing_agrees_with_splitting(data, words, times):
    one = data.draw(spaced(words)) * times
    other = data.draw(spaced(words)) * times + data.draw(st.sampled_from([b"", b"", b"1", b" 1"]))
    assert same_tokens(one, other) == (one.split() == other.split())


def test_one_wrong_token_anywhere_in_a_large_output_is_found():
    words = [b"%d" % n for n in range(LARGE // 4)]
    expected = b" ".join(words)
    assert check_tokens(expected, b"\r\n".join(words), 0).accepted
    for place in (0, 3000, len(words) // 2, len(words) - 1):
        printed = b"\r\n".join([*words[:place], b"x", *words[place + 1 :]])
        assert not check_tokens(expected, printed, 0).accepted


SPELLINGS = st.sampled_from(
    ["{:.0f}", "{:.6f}", "{:.30f}", "{:e}", "{:+.17E}", "{!r}", "{}e", "{}x"]
)
NEAR_THE_EDGE = st.sampled_from([0, 1e-7, 0.999999e-6, 1e-6, 1.000001e-6, -1.1e-6, 1])


@settings(max_examples=500)
@given(st.lists(st.tuples(st.floats(), NEAR_THE_EDGE, SPELLINGS, SPELLINGS), max_size=3))
def test_the_float_scan_agrees_with_plain_python(cases):
    expected = " ".join(form.format(x) for x, _, form, _ in cases).encode()
    printed = "\n".join(form.format(x + off * max(1, abs(x))) for x, off, _, form in cases).encode()
    plain = floats.check_floats(expected, printed, 1e-6)
    with patch.object(floats, "LARGE", 0):
        assert floats.check_floats(expected, printed, 1e-6) == plain
