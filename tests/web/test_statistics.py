import re

from classroom import Classroom

from esop.web.charts import bar_chart


def test_the_charts_come_with_tables_and_without_style_or_script(room: Classroom, judge) -> None:
    client, address = room.client(room.tom), f"/assignments/{room.sum}/statistics"
    assert "No student has a verdict" in client.get(address).text
    room.submit("print(3)")
    room.judge_all(judge)
    page = client.get(address).text.partition("<main")[2]
    assert (page.count("<svg"), page.count("<table"), page.count(">100%<") > 1) == (2, 2, True)
    assert not re.search("<style|<script| style=", page)


def test_c5_a_test_s_name_stays_text_in_a_chart() -> None:
    chart = bar_chart([("<script>x", 1), ("1", 0)], '"><b>', str)
    assert "&lt;script&gt;x" in chart
    assert not re.search("<script|<b>", chart)
