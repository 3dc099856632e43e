"""The metrics that are installed, found through entry points."""

import logging
from collections.abc import Mapping
from functools import cache
from importlib.metadata import entry_points

from esop.contracts import Figure, Metric, Phrase, Program, Reading

log = logging.getLogger(__name__)

_FIRST = ("cyclomatic", "halstead", "comments")  # the paper's criteria


class _Unloaded(Metric):
    """Stands in for a plugin that does not load, so that each result reports it."""

    def __init__(self, name: str, error: Exception) -> None:
        self.title = Phrase("{name}", {"name": name})
        self.figures = {}
        self.cause = repr(error)

    def measure(self, program: Program) -> Reading:
        raise ImportError(f"the plugin does not load: {self.cause}")


@cache
def known_metrics() -> Mapping[str, Metric]:
    """Every metric by its name: the paper's, and then the rest in alphabetical order."""
    entries = entry_points(group="esop.metrics")
    metrics: dict[str, Metric] = {}
    for name in [*_FIRST, *sorted(entries.names.difference(_FIRST))]:
        try:
            metrics[name] = metric = entries[name].load()()
            str(metric.title), dict(metric.figures)  # it must describe itself
        except Exception as error:  # one broken plugin must not take the others with it
            log.exception("The metric plugin %s does not load", name)
            metrics[name] = _Unloaded(name, error)
    return metrics


def known_figures(metrics: Mapping[str, Metric] | None = None) -> dict[str, Figure]:
    """Every figure by its full name, such as `cyclomatic.max`."""
    return {
        f"{name}.{key}": figure
        for name, metric in (known_metrics() if metrics is None else metrics).items()
        for key, figure in metric.figures.items()
    }
