import pytest

from esop.web.statements import render_statement


def test_a_formula_becomes_mathml() -> None:
    assert "<math><msup><mn>10</mn><mn>9</mn></msup></math>" in render_statement("Up to $10^9$.")
    assert '<math display="block"><mfrac>' in render_statement("$$\\frac{a}{b}$$")


def test_a_formula_keeps_its_brackets_on_its_line() -> None:
    assert 'class="unbroken">(<math><mi>n</mi></math>).</span>' in render_statement("A size ($n$).")


def test_prices_and_broken_formulas_stay_text() -> None:
    assert render_statement("From $5 to $6") == "<p>From $5 to $6</p>\n"
    assert r"<code>\nosuch{&lt;}</code>" in render_statement(r"$\nosuch{<}$")


@pytest.mark.parametrize(
    "markdown",
    [
        "<script>alert(1)</script>",
        "<a href=x onclick=alert(1)>x</a>",
        "[x](javascript:alert(1))",
        r"$\text{<script>alert(1)</script>}$",
    ],
)
def test_a_statement_cannot_run_code(markdown: str) -> None:
    page = render_statement(markdown)
    assert "alert" in page
    assert "<script" not in page
    assert "<a " not in page


def test_alignment_needs_no_inline_style() -> None:
    assert '<th data-style="text-align:right">' in render_statement("|a|\n|-:|\n|1|")


@pytest.mark.parametrize(
    ("address", "found"),
    [
        ("a.png", "/at/a.png"),
        ("./img\\a.png", "/at/img/a.png"),
        ("<рис 1.png>", "/at/%D1%80%D0%B8%D1%81%201.png"),
        ("/static/icon.svg", "/static/icon.svg"),
        ("https://example.org/a.png", "https://example.org/a.png"),
    ],
)
def test_relative_pictures_live_in_the_given_folder(address: str, found: str) -> None:
    assert f'<img src="{found}" alt="x">' in render_statement(f"![x]({address})", "/at/")


def test_pictures_can_be_located_one_by_one() -> None:
    page = render_statement("![](A.png) ![](b.png)", {"a.PNG": "/files/7?a&b"})
    assert page == '<p><img src="/files/7?a&amp;b" alt=""> <img src="" alt=""></p>\n'


@pytest.mark.parametrize("text", ["2*3*4", "a*b + c*d", "(a+b)*(c+d)*2", "2**n + 3**m", "а*б*в"])
def test_stars_that_multiply_stay(text: str) -> None:
    assert render_statement(text) == f"<p>{text}</p>\n"


def test_stars_around_words_still_stress_them() -> None:
    assert render_statement("*a* (**b**) **C**d ***e***") == (
        "<p><em>a</em> (<strong>b</strong>) <strong>C</strong>d <em><strong>e</strong></em></p>\n"
    )
