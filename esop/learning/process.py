"""A Gaussian process: the Bayesian average of all networks of one endless hidden layer.

It is a sum of three parts: a straight line in the inputs, a bend in each amount, and a smooth
surface over them all. How much of each, input by input, is learned from the evidence under a
prior that keeps like inputs alike. The noise is Student's t, so a wild mark counts for little.
"""

from dataclasses import dataclass

import numpy as np

from esop.learning.arrays import Flags, Floats, Ints

_CENTRES = 350  # rows that choose the settings and carry the surface; the rest cost linear time
_ROWS_AT_ONCE = 2048
_STEPS = 22
_ROUGH_ROWS = 160  # are enough for the first half of the steps
_KNOTS = np.linspace(-2, 2, 6)
_FREEDOM = 4.0  # of the noise's t distribution
_KINSHIP = 1.5  # how far an input's log variance is expected to stray from that of its kind


@dataclass(frozen=True)
class Layout:
    """What the inputs are."""

    parts: Ints  # inputs with one number here share their settings
    amounts: Flags  # the others are labels and gaps
    offsets: Flags  # these only add to the result, as a marker does

    def expand(self, inputs: Floats) -> Floats:
        """The inputs, then a few bumps along each amount."""
        bumps = np.exp(-((inputs[:, self.amounts, None].clip(-2.5, 2.5) - _KNOTS) ** 2))
        return np.hstack([inputs, bumps.reshape(len(inputs), self.amounts.sum() * len(_KNOTS))])


@dataclass(frozen=True)
class Prior:
    """The covariance of standardised targets."""

    layout: Layout
    variances: Floats  # of the weight of each expanded input
    closeness: Floats  # each input's weight in the squared distance
    height: float  # the surface's variance
    noise: float

    def surface(self, these: Floats, those: Floats) -> Floats:
        a, b = these * np.sqrt(self.closeness), those * np.sqrt(self.closeness)
        powers = a @ b.T
        powers -= (a * a).sum(axis=1)[:, None] / 2
        powers -= (b * b).sum(axis=1) / 2 - np.log(self.height)
        return np.exp(powers.clip(-50, None, out=powers), out=powers)

    def covariance(self, inputs: Floats) -> Floats:
        lines = self.layout.expand(inputs) * np.sqrt(self.variances)
        return lines @ lines.T + self.surface(inputs, inputs) + 1


@dataclass(frozen=True)
class Basis:
    """Features whose weights are standard normal under the prior (Nyström's method)."""

    prior: Prior
    centres: Floats
    whitening: Floats

    def features(self, inputs: Floats) -> Floats:
        lines = self.prior.layout.expand(inputs) * np.sqrt(self.prior.variances)
        surface = self.prior.surface(inputs, self.centres) @ self.whitening
        return np.hstack([lines, np.ones((len(inputs), 1)), surface])


@dataclass(frozen=True)
class Process:
    basis: Basis
    weights: Floats
    doubt: Floats  # the weights' covariance
    noises: Floats  # the variance of each training row's noise
    centre: float
    spread: float

    def predict(self, inputs: Floats) -> Floats:
        prior, width = self.basis.prior, len(self.basis.prior.variances)
        lines = self.weights[:width] * np.sqrt(prior.variances)
        heights = self.basis.whitening @ self.weights[width + 1 :]
        sums = [
            prior.layout.expand(rows) @ lines + prior.surface(rows, self.basis.centres) @ heights
            for rows in _pieces(inputs)
        ]
        result: Floats = self.centre + self.spread * (np.concatenate(sums) + self.weights[width])
        return result

    def deviation(self, inputs: Floats) -> Floats:
        """Of a new target about its prediction: the noise, and more far from the known rows."""
        prior, parts = self.basis.prior, []
        for rows in _pieces(inputs):
            features = self.basis.features(rows)
            carried = (features[:, len(prior.variances) + 1 :] ** 2).sum(axis=1)
            unsure = (features @ self.doubt * features).sum(axis=1)
            parts.append(unsure + (prior.height - carried).clip(0) + prior.noise)
        return np.asarray(self.spread * np.sqrt(np.concatenate(parts)))

    def leave_out(self, inputs: Floats, targets: Floats) -> tuple[Floats, Floats]:
        """For the training rows: each one's prediction and deviation, had it been left out."""
        parts = map(self.basis.features, _pieces(inputs))
        unsure = np.concatenate([(each @ self.doubt * each).sum(axis=1) for each in parts])
        freedom = np.maximum(1 - unsure / self.noises, 1e-9)
        deviations = self.spread * np.sqrt(unsure / freedom + self.basis.prior.noise)
        return targets - (targets - self.predict(inputs)) / freedom, deviations

    def offset(self, inputs: Floats) -> Floats:
        """The part of the prediction that the layout's offsets give."""
        prior = self.basis.prior
        places = np.flatnonzero(prior.layout.offsets)
        slopes = self.weights[places] * np.sqrt(prior.variances[places]) * self.spread
        return np.asarray(inputs[:, places] @ slopes)


def _pieces(inputs: Floats) -> list[Floats]:
    return np.array_split(inputs, len(inputs) // _ROWS_AT_ONCE + 1)


def fit_process(
    inputs: Floats, targets: Floats, layout: Layout, seed: int, centres: int = _CENTRES
) -> Process:
    order = np.random.default_rng(seed).permutation(len(inputs))
    sample = order[:centres]
    centre, spread = float(targets.mean()), float(targets.std()) or 1.0
    targets = (targets - centre) / spread
    prior, blur = fit_prior(inputs[sample], targets[sample], layout)
    values, vectors = np.linalg.eigh(prior.surface(inputs[sample], inputs[sample]))
    kept = values > min(1e-3 * prior.noise, values[-1] / 2)
    basis = Basis(prior, inputs[sample], vectors[:, kept] / np.sqrt(values[kept]))

    def solve(rows: Ints, blur: Floats) -> Process:
        precision = np.eye(len(prior.variances) + 1 + kept.sum())
        pull = np.zeros(len(precision))
        for piece in np.array_split(np.arange(len(rows)), len(rows) // _ROWS_AT_ONCE + 1):
            trust = (prior.noise * blur[piece]) ** -0.5
            features = basis.features(inputs[rows[piece]]) * trust[:, None]
            precision += features.T @ features
            pull += (targets[rows[piece]] * trust) @ features
        doubt = _invert(precision)
        noises = prior.noise * blur[np.argsort(rows)]
        return Process(basis, doubt @ pull, doubt, noises, centre, spread)

    process = solve(sample, blur)
    if len(rest := order[centres:]):
        misses = targets[rest] * spread + centre - process.predict(inputs[rest])
        blurs = [blur, _blur(misses / process.deviation(inputs[rest]))]
        process = solve(order, np.concatenate(blurs))
    return process


def _blur(surprises: Floats) -> Floats:
    """A row's share of noise under Student's t, from its miss in standard deviations."""
    return (_FREEDOM + surprises**2) / (_FREEDOM + 1)


def fit_prior(inputs: Floats, targets: Floats, layout: Layout) -> tuple[Prior, Floats]:
    """Climb the evidence of standardised targets by Rprop. Also gives each row's `_blur`.

    The settings are logarithms: for each part a line's variance, a bend's and a closeness; then
    the surface's height and the noise. With no rows they stay where they start.
    """
    count, bent = layout.parts.max() + 1, layout.parts[layout.amounts]
    owners = np.concatenate([layout.parts, count + bent.repeat(len(_KNOTS))])
    is_amount = np.isin(np.arange(count), bent)
    kinds = np.concatenate([is_amount, 2 + is_amount, 4 + is_amount, [6, 7]])
    share = 1 / max(len(bent), 2)
    start = np.log([0.2 * share, 0.2 * share, 1, 0.1 * share, 0.1 * share, 0.3 * share, 0.2, 0.4])
    start = start[kinds]
    start[layout.parts[layout.offsets]] = np.log(0.2)
    settings, steps, signs = start.copy(), np.full(len(kinds), 0.4), np.zeros(len(kinds))
    every, blur = (inputs, layout.expand(inputs), targets), np.ones(0)

    def unfold() -> Prior:
        each = np.exp(settings)
        closeness = each[2 * count + layout.parts] * ~layout.offsets
        return Prior(layout, each[owners], closeness, each[-2], each[-1])

    for step in range(_STEPS if len(inputs) else 0):
        rows = slice(_ROUGH_ROWS if step < _STEPS // 2 else None)
        inputs, lines, targets = (each[rows] for each in every)
        blur = np.append(blur, np.ones(len(inputs) - len(blur)))
        prior = unfold()
        surface, scaled = prior.surface(inputs, inputs), lines * np.sqrt(prior.variances)
        inverse = _invert(scaled @ scaled.T + surface + 1 + np.diag(prior.noise * blur))
        pulls, sureness = inverse @ targets, inverse.diagonal()
        slack = np.outer(pulls, pulls) - inverse  # twice the evidence's slope by each covariance
        slopes = np.zeros(len(kinds))
        np.add.at(slopes, owners, (slack @ scaled * scaled).sum(axis=0))
        slopes[-1] = slack.diagonal() @ blur * prior.noise
        slack *= surface
        slopes[-2] = slack.sum()
        apart = (slack @ inputs * inputs).sum(axis=0) - slack.sum(axis=0) @ inputs**2
        slopes[2 * count : -2] = np.bincount(layout.parts, apart * prior.closeness)
        slopes = slopes / 2 + _prior_slopes(settings - start, kinds)

        turn = np.sign(slopes) * signs
        steps = np.minimum(steps * np.select([turn > 0, turn < 0], [1.3, 0.5], 1), 1)
        signs = np.sign(slopes) * (turn >= 0)
        settings = (settings + signs * steps).clip(-14, 5)
        usual = np.maximum(1 / sureness - prior.noise * blur, 0) + prior.noise
        blur = _blur(pulls / sureness / np.sqrt(usual))
    return unfold(), blur


def _prior_slopes(moves: Floats, kinds: Ints) -> Floats:
    """Each setting is drawn towards those of its kind, and they all, gently, to their start."""
    sizes = np.bincount(kinds)[kinds]
    common = np.bincount(kinds, moves)[kinds] / sizes
    strays = (moves - common) / _KINSHIP
    pulls = strays / (1 + strays**2 / 4) / _KINSHIP  # heavy-tailed: one input may be all
    result: Floats = np.bincount(kinds, pulls)[kinds] / sizes - pulls - common / sizes / 9
    return result


def _invert(matrix: Floats) -> Floats:
    """Of a positive definite matrix, by halves, as matrix products are quicker than a solver."""
    root = _invert_lower(np.asarray(np.linalg.cholesky(matrix), np.float64))
    return root.T @ root


def _invert_lower(lower: Floats) -> Floats:
    if (half := len(lower) // 2) < 24:
        return np.asarray(np.linalg.inv(lower), np.float64)
    inverse = np.zeros_like(lower)
    top = inverse[:half, :half] = _invert_lower(lower[:half, :half])
    bottom = inverse[half:, half:] = _invert_lower(lower[half:, half:])
    inverse[half:, :half] = -bottom @ lower[half:, :half] @ top
    return inverse
