"""A perceptron for each fold: from nothing, on chosen features, or from saved weights."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from hashlib import sha256

import numpy as np

from esop.contracts import InputError, Phrase
from esop.learning import Encoder, Floats, Fold, Ints
from esop.plugins.grades.model import GradeModel, PaperRun
from esop.plugins.grades.paper.encoding import Encoding
from esop.plugins.grades.paper.network import Activation, Perceptron, new_perceptron
from esop.plugins.grades.paper.selection import MOST_FOR_TRIPLES, select_features
from esop.plugins.grades.paper.training import Search, train
from esop.plugins.grades.scale import Kind, Scale

MOST_INPUTS = 1500  # the weights are their square


@dataclass(frozen=True)
class Paper:
    search: Search = field(default_factory=Search)
    activation: Activation = Activation.SOFTSIGN
    select: bool = False  # features, by AdDel
    triples: bool = False
    resume: GradeModel | None = None  # its activation and features stay


def fit_perceptrons(
    inputs: Floats,
    places: Floats,
    scale: Scale,
    encoder: Encoder,
    encodings: tuple[Encoding, ...],
    folds: Sequence[Fold],
    paper: Paper,
    seed: int,
    fitted: Callable[[], None],
) -> tuple[list[Perceptron], PaperRun]:
    """Features are chosen within each fold, so that its test rows stay unseen."""
    _check_size(encoder, paper)
    digest = sha256(inputs.round(6).tobytes() + places.tobytes() + folds[0].test.tobytes())
    saved, spent = _saved(paper.resume, digest.hexdigest()) if paper.resume else ([], 0)
    grades, perceptrons = round(places.max()) + 1, []
    targets = np.eye(grades)[places.astype(int)] if scale.kind is Kind.CLASSES else places[:, None]
    for number, (rows, _) in enumerate(folds):
        if saved:
            start = saved[number]
        else:
            used = _choose_inputs(inputs[rows], encoder.owners, targets[rows], paper, seed)
            start = new_perceptron(paper.activation, grades, used)
        outcome = train(start, inputs[rows], places[rows], paper.search, seed + spent)
        perceptrons.append(outcome.perceptron)
        fitted()
    tried, spent = tuple(perceptrons[:-1]), spent + outcome.iterations
    return perceptrons, PaperRun(encodings, tried, digest.hexdigest(), outcome.value, spent)


def _choose_inputs(inputs: Floats, owners: Ints, targets: Floats, paper: Paper, seed: int) -> Ints:
    if not paper.select:
        return np.arange(len(owners))
    kept = select_features(inputs, owners, targets, triples=paper.triples, seed=seed)
    return np.flatnonzero(np.isin(owners, kept))


def _saved(model: GradeModel, digest: str) -> tuple[list[Perceptron], int]:
    """On other rows or folds, the error would be measured on rows that training has seen."""
    if not (model.run and model.run.digest == digest and isinstance(model.learner, Perceptron)):
        raise InputError(
            Phrase("Only a perceptron can be resumed, with the same table, columns and seed.")
        )
    return [*model.run.tried, model.learner], model.run.iterations


def _check_size(encoder: Encoder, paper: Paper) -> None:
    sizes = [(len(encoder.owners), MOST_INPUTS)]
    sizes += [(len(encoder.names), MOST_FOR_TRIPLES)] * paper.triples
    for count, most in sizes:
        if count > most:
            phrase = Phrase(
                "This method takes at most {most} inputs, and the table gives {count}. "
                "Leave some columns out.",
                {"most": most, "count": count},
            )
            raise InputError(phrase)
