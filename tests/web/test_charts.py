from esop.kit.charts import Axis, line_chart, scatter_chart

X, Y = Axis("Epoch <b>"), Axis("Error")


def test_a_chart_has_no_inline_style_and_its_names_stay_text():
    lines = {"<i>one": [(0, 1), (1, 2)], "two": [(0, 2), (1, 2)]}
    for chart in line_chart(lines, "<u>", X, Y), scatter_chart(lines, "<u>", X, Y):
        assert "&lt;i&gt;one" in chart and "Epoch &lt;b&gt;" in chart
        assert not any(text in chart for text in ("style", "<script", "<i>", "<u>", "<b>"))


def test_a_long_series_is_thinned_and_a_single_point_is_drawn():
    many = [(at, at % 7) for at in range(5000)]
    assert scatter_chart({"": many}, "", X, Y).count("<circle") == 500
    assert scatter_chart({"": [(3, 3)]}, "", X, Y, [(0, 0), (5, 5)]).count("<circle") == 1
    assert line_chart({"a": [(3, 3)], "b": [(0, 1), (5, 1)]}, "", X, Y).count("<circle") == 1
