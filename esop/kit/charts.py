"""Charts for a page, which must link the site's `charts.css`."""

from esop.web.charts import Axis, bar_chart, line_chart, scatter_chart

__all__ = ["Axis", "bar_chart", "line_chart", "scatter_chart"]
