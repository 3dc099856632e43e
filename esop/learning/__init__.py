"""Learning from tables: one network, encoding, validation, the mark model and cleaning.

Importing this loads nothing, so that `esop --help` is quick. The first name used loads numpy;
numba is loaded when training starts, and never to predict.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from esop.learning.arrays import Flags, Floats, Ints
    from esop.learning.cells import fold
    from esop.learning.choosing import choose_rows
    from esop.learning.cleaning import Cleaner, Reason, Suspect, find_contradictions, find_suspects
    from esop.learning.encoding import (
        MIN_ROWS,
        Amount,
        Choice,
        Encoder,
        fit_encoder,
        read_target,
        require_rows,
    )
    from esop.learning.examples import Roles
    from esop.learning.fitting import Fitting, fit_marks
    from esop.learning.marking import Explanation, MarkModel, Method, Report, Suggestions
    from esop.learning.network import Activation, Classifier, ErrorCurve, Network, Output, Shape
    from esop.learning.quality import Quality, relative_error, stability
    from esop.learning.reading import open_table
    from esop.learning.storage import dump_model, load_model, parse_model, save_model
    from esop.learning.table import Column, Table, make_table
    from esop.learning.training import Progress, Trainer, Training, train_classifier, train_network
    from esop.learning.validation import Fold, make_folds, predict_unseen
else:
    _MODULES = (
        "arrays",
        "cells",
        "encoding",
        "network",
        "reading",
        "storage",
        "table",
        "training",
        "validation",
        "examples",
        "fitting",
        "marking",
        "quality",
        "choosing",
        "cleaning",
    )

    def __getattr__(name):
        if name in __all__:
            for module in _MODULES:
                if name in vars(found := import_module(f"{__name__}.{module}")):
                    return getattr(found, name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "MIN_ROWS",
    "Activation",
    "Amount",
    "Choice",
    "Classifier",
    "Cleaner",
    "Column",
    "Encoder",
    "ErrorCurve",
    "Explanation",
    "Fitting",
    "Flags",
    "Floats",
    "Fold",
    "Ints",
    "MarkModel",
    "Method",
    "Network",
    "Output",
    "Progress",
    "Quality",
    "Reason",
    "Report",
    "Roles",
    "Shape",
    "Suggestions",
    "Suspect",
    "Table",
    "Trainer",
    "Training",
    "choose_rows",
    "dump_model",
    "find_contradictions",
    "find_suspects",
    "fit_encoder",
    "fit_marks",
    "fold",
    "load_model",
    "make_folds",
    "make_table",
    "open_table",
    "parse_model",
    "predict_unseen",
    "read_target",
    "relative_error",
    "require_rows",
    "save_model",
    "stability",
    "train_classifier",
    "train_network",
]
