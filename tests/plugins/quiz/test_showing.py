import pytest
from flask import g, render_template_string

from esop.plugins.quiz.bank.demo import QUESTIONS
from esop.plugins.quiz.questions.asking import ask, read_answer
from esop.plugins.quiz.questions.model import Format, Text
from esop.plugins.quiz.questions.rendering import render_text

HTML, MOODLE, PLAIN = Format.HTML, Format.MOODLE, Format.PLAIN


@pytest.mark.parametrize(
    ("source", "form", "shown"),
    [
        ("<p>x<sup>2</sup><o:p></o:p></p>", HTML, "<p>x<sup>2</sup></p>"),
        ("#include <stdio.h>, vector<int>", HTML, "#include &lt;stdio.h&gt;, vector&lt;int&gt;"),
        ("a<b and c>d", HTML, "a&lt;b and c&gt;d"),
        ("What is <b> for? <i>Say</i>", MOODLE, "What is &lt;b&gt; for? <i>Say</i>"),
        ("<script>f()</script>", MOODLE, "&lt;script&gt;f()&lt;/script&gt;"),
        ("a<script>f()</script><!-- b -->", HTML, "a"),
        ('<b onclick="f()" id="x" class="y">a</b>', HTML, "<b>a</b>"),
        ('<a href="javascript:f()">a</a>', HTML, '<a rel="noopener noreferrer">a</a>'),
        ('<i style="color:red;position:fixed">a</i>', HTML, '<i data-style="color:red">a</i>'),
        ('<img src="a.png"><img src="/sign-out">', HTML, '<img src="/pictures/1"><img>'),
        (r"<code>\(x\)</code>", HTML, r"<code>\(x\)</code>"),
        (r'<i title="a>\(x\)">b</i>', HTML, None),
        (r"<b>\(x\)</b> &amp;", PLAIN, r"&lt;b&gt;\(x\)&lt;/b&gt; &amp;amp;"),
    ],
)
def test_imported_html_is_safe_and_loses_no_words(source, form, shown):
    html = render_text(Text(source, form), {"a.png": "/pictures/1"})
    assert html == shown if shown else "<math" not in html


@pytest.mark.parametrize("source", [r"So \( a &lt; b \).", r"\[a < b\]", "$$a &lt; b$$"])
def test_moodles_formulas_are_drawn(source):
    assert "<mi>a</mi><mo>&lt;</mo><mi>b</mi>" in render_text(Text(source, HTML), {})


def test_only_a_review_with_the_key_tells_what_is_right(room):
    def draw(call, **values):
        imports = '{% from "quiz/question.html" import asking, reviewing with context %}'
        return render_template_string(imports + "{{ " + call + " }}", **values)

    with room.app.test_request_context():
        g.course = None
        hidden = shown = ""
        for question in QUESTIONS:
            answer = read_answer(question, 1, ["0"])
            hidden += draw("asking(asked, 'q', ['0'])", asked=ask(question, 1))
            hidden += draw("reviewing(q, 1, answer, key=false)", q=question, answer=answer)
            shown += draw("reviewing(q, 1, answer)", q=question, answer=answer)
    for secret in ("12.57", "<b>break", "stops before its end", "rounds the quotient", "✓", "✗"):
        assert secret in shown
        assert secret not in hidden
    assert "One point for" not in hidden + shown
