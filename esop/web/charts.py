"""Charts that stand in a page. `charts.css` styles them, as the CSP allows no inline style."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from xml.etree.ElementTree import Element

import pygal
from markupsafe import Markup
from pygal.style import Style

WIDTH = 440
PLOT_HEIGHT = 300
BAR_HEIGHT = 28
LABEL_CHARACTERS = 16
MAX_POINTS = 500  # of a series; a longer one is thinned evenly
# For the layout; keep to charts.css.
_FONTS = Style(**{f"{part}_font_size": 14 for part in ("label", "major_label", "value", "title")})
_BARE = {"js": [], "css": [], "style": _FONTS, "width": WIDTH, "disable_xml_declaration": True}

Points = Sequence[tuple[float, float]]


@dataclass(frozen=True)
class Axis:
    title: str
    format_value: Callable[[float], str] = "{:g}".format
    span: tuple[float, float] | None = None  # by default, that of the points


def bar_chart(
    bars: Sequence[tuple[str, float]], title: str, format_value: Callable[[float], str]
) -> Markup:
    """A labelled bar for each value, the first on top. Give the figures in a table as well."""
    chart = pygal.HorizontalBar(
        **_BARE,
        height=BAR_HEIGHT * len(bars) + 10,
        margin=4,
        range=(0, 1.2 * (max(value for _, value in bars) or 1)),  # room for the longest's figure
        show_legend=False,
        show_y_guides=False,
        show_x_labels=False,
        truncate_label=LABEL_CHARACTERS,
        print_values=True,
        print_values_position="top",
        formatter=format_value,
    )
    chart.x_labels = [label for label, _ in reversed(bars)]
    chart.add("", [value for _, value in reversed(bars)])
    return _render(chart, title)


def line_chart(lines: Mapping[str, Points], title: str, x: Axis, y: Axis) -> Markup:
    """Up to four lines by name, each with a colour and a dash of its own."""
    chart = _plot(x, y)
    for points in lines.values():
        chart.add("", _thinned(points), show_dots=len(points) == 1)
    return _render(chart, title) + _legend(list(lines), "lines")


def scatter_chart(
    clouds: Mapping[str, Points], title: str, x: Axis, y: Axis, guide: Points = ()
) -> Markup:
    """Up to four sets of dots by name. `guide` is a faint line behind them, such as y = x."""
    chart = _plot(x, y)
    for points in clouds.values():
        chart.add("", _thinned(points), stroke=False)
    if guide:
        chart.add("", list(guide), show_dots=False)
    return _render(chart, title, "scatter") + _legend(list(clouds), "dots")


def _plot(x: Axis, y: Axis) -> pygal.XY:
    return pygal.XY(
        **_BARE,
        height=PLOT_HEIGHT,
        margin=8,
        margin_right=24,  # for half of the last label
        show_legend=False,
        x_title=x.title,
        y_title=y.title,
        x_value_formatter=x.format_value,
        value_formatter=y.format_value,
        xrange=x.span,
        range=y.span,
        max_scale=7,
        truncate_label=-1,
        dots_size=4,
    )


def _thinned(points: Points) -> Points:
    if len(points) <= MAX_POINTS:
        return list(points)
    return [points[at * (len(points) - 1) // (MAX_POINTS - 1)] for at in range(MAX_POINTS)]


def _legend(names: Sequence[str], kind: str) -> Markup:
    """In HTML, where a long name can wrap."""
    if len(names) < 2:
        return Markup()
    items = Markup().join(Markup("<li>{}</li>").format(name) for name in names)
    return Markup('<ul class="legend {}">{}</ul>').format(kind, items)


def _render(chart: pygal.Graph, title: str, kind: str = "") -> Markup:
    def strip(svg: Element) -> Element:
        for child in list(svg):
            if str(child.tag) in ("defs", "title"):  # with pygal's own style and script
                svg.remove(child)
        for overlay in svg.findall(".//*[@class='plot tooltip-overlay']"):  # it has a style too
            overlay.clear()
        svg.attrib["class"] = f"pygal-chart {kind}".strip()
        svg.attrib.update({"role": "img", "aria-label": title})
        return svg

    chart.add_xml_filter(strip)
    return Markup(chart.render())
