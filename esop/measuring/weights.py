"""Figures that are weighted means of others, such as the comment level."""

from collections.abc import Mapping
from dataclasses import replace

from esop.contracts import InputError, Metric, Phrase
from esop.measuring.measurement import Measurement
from esop.measuring.registry import known_metrics
from esop.passport import unknown_name


def default_weights(metrics: Mapping[str, Metric] | None = None) -> dict[str, float]:
    """The weights that a teacher can set, by the full name of the part: `comments.opening`."""
    return {
        f"{name}.{part}": weight
        for name, metric in (known_metrics() if metrics is None else metrics).items()
        for figure in metric.figures.values()
        for part, weight in figure.weights.items()
    }


def reweigh(
    measurement: Measurement,
    weights: Mapping[str, float],
    metrics: Mapping[str, Metric] | None = None,
) -> Measurement:
    """Work out each weighted figure again, with these weights in place of their defaults.

    A part that was not measured is left out, with its weight. A bad weight raises InputError.
    """
    metrics = known_metrics() if metrics is None else metrics
    defaults = default_weights(metrics)
    _check(weights, defaults)
    chosen = {**defaults, **weights}
    readings = dict(measurement.readings)
    for name in readings.keys() & metrics.keys():
        for key, figure in metrics[name].figures.items():
            if figure.weights:
                values = readings[name].values
                parts = [
                    (share, chosen[f"{name}.{part}"])
                    for part in figure.weights
                    if isinstance(share := values.get(part), int | float)
                ]
                readings[name] = replace(readings[name], values={**values, key: _level(parts)})
    return replace(measurement, readings=readings)


def _check(weights: Mapping[str, float], defaults: Mapping[str, float]) -> None:
    for name, weight in weights.items():
        if name not in defaults:
            raise InputError(unknown_name(name, defaults))
        if not 0 <= weight <= 1000:
            raise InputError(Phrase("A weight must be a number from 0 to 1000."), name)


def _level(parts: list[tuple[float, float]]) -> float | None:
    total = sum(weight for _, weight in parts)
    return round(100 * sum(share * weight for share, weight in parts) / total, 1) if total else None
