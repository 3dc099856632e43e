"""The metrics that are installed, found through entry points."""

import logging
from collections.abc import Mapping
from functools import cache

from esop.contracts import Figure, Metric, Phrase, Program, Reading
from esop.installed import installed

log = logging.getLogger(__name__)

_FIRST = ("cyclomatic", "halstead", "comments")  # the paper's criteria


class _Unloaded(Metric):
    """Stands in for a plugin that does not load, so that each result reports it."""

    def __init__(self, name: str, cause: str) -> None:
        self.title = Phrase("The plugin {name}", {"name": name})
        self.figures = {}
        self.cause = cause

    def measure(self, program: Program) -> Reading:
        raise ImportError(self.cause)


@cache
def known_metrics() -> Mapping[str, Metric]:
    """Every metric by its name: the paper's, and then the rest in alphabetical order."""
    found = installed("esop.metrics")
    metrics: dict[str, Metric] = {name: _Unloaded(name, why) for name, why in found.faults.items()}
    for name, plugin in found.loaded.items():
        try:
            metrics[name] = metric = plugin()
            str(metric.title), dict(metric.figures)  # it must describe itself
        except Exception as error:  # one broken plugin must not take the others with it
            log.exception("The metric plugin %s does not start", name)
            metrics[name] = _Unloaded(name, repr(error))
    return {name: metrics[name] for name in (*_FIRST, *sorted(metrics)) if name in metrics}


def known_figures(metrics: Mapping[str, Metric] | None = None) -> dict[str, Figure]:
    """Every figure by its full name, such as `cyclomatic.max`."""
    return {
        f"{name}.{key}": figure
        for name, metric in (known_metrics() if metrics is None else metrics).items()
        for key, figure in metric.figures.items()
    }
