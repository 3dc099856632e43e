"""Runs the metric plugins on a program."""

from esop.measuring.folders import read_program
from esop.measuring.measure import measure
from esop.measuring.measurement import Measurement
from esop.measuring.registry import known_figures, known_metrics
from esop.measuring.weights import default_weights, reweigh

__all__ = [
    "Measurement",
    "default_weights",
    "known_figures",
    "known_metrics",
    "measure",
    "read_program",
    "reweigh",
]
