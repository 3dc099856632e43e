"""Bar charts that stand in a page. `charts.css` styles them, as the CSP allows no inline style."""

from collections.abc import Callable, Sequence
from xml.etree.ElementTree import Element

import pygal
from markupsafe import Markup
from pygal.style import Style

WIDTH = 440
BAR_HEIGHT = 28
LABEL_CHARACTERS = 16
_FONTS = Style(label_font_size=14, value_font_size=14)  # for the layout; keep to charts.css


def bar_chart(
    bars: Sequence[tuple[str, float]], title: str, format_value: Callable[[float], str]
) -> Markup:
    """A labelled bar for each value, the first on top. Give the figures in a table as well."""
    chart = pygal.HorizontalBar(
        js=[],
        css=[],
        style=_FONTS,
        width=WIDTH,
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
        disable_xml_declaration=True,
    )
    chart.x_labels = [label for label, _ in reversed(bars)]
    chart.add("", [value for _, value in reversed(bars)])

    def strip(svg: Element) -> Element:
        for child in list(svg):
            if str(child.tag) in ("defs", "title"):  # with pygal's own style and script
                svg.remove(child)
        for overlay in svg.findall(".//*[@class='plot tooltip-overlay']"):  # it has a style too
            overlay.clear()
        svg.attrib.update({"role": "img", "aria-label": title})
        return svg

    chart.add_xml_filter(strip)
    return Markup(chart.render())
