"""Figures that are weighted means of others, such as the comment level."""

from collections.abc import Mapping
from dataclasses import replace

from esop.contracts import InputError, Metric, Phrase, Value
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

    A bad weight raises InputError.
    """
    metrics = known_metrics() if metrics is None else metrics
    defaults = default_weights(metrics)
    _check(weights, defaults)
    chosen = {**defaults, **weights}
    readings = dict(measurement.readings)
    for name in readings.keys() & metrics.keys():
        for key, figure in metrics[name].figures.items():
            if figure.weights:
                own = {part: chosen[f"{name}.{part}"] for part in figure.weights}
                values = readings[name].values
                level = weighted_level(values, own)
                readings[name] = replace(readings[name], values={**values, key: level})
    return replace(measurement, readings=readings)


def _check(weights: Mapping[str, float], defaults: Mapping[str, float]) -> None:
    for name, weight in weights.items():
        if name not in defaults:
            raise InputError(unknown_name(name, defaults))
        if not 0 <= weight <= 1000:
            raise InputError(Phrase("A weight must be a number from 0 to 1000."), name)


def weighted_level(values: Mapping[str, Value], weights: Mapping[str, float]) -> float | None:
    """From 0 to 100. A part that was not measured is left out, with its weight."""
    won = total = 0.0
    for part, weight in weights.items():
        if isinstance(share := values.get(part), (int, float)):
            won += share * weight
            total += weight
    return round(100 * won / total, 1) if total else None
