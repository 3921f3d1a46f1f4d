"""What comes next in a series (lesson 17), in the four steps of docs/reference/streaks.md.

A series is taken to be line + scatter + streak. Nobody knows how large its streaks are or how long
they last, so many models of them are tried. Each forecasts by universal kriging, and they are
averaged by their posterior probabilities.

The textbook formulas invert a covariance matrix for each model; tests/test_forecast.py does just
that. Here one eigendecomposition serves every size of a kind of streak, which is far quicker.
Arrays run over the kinds of streak, then their sizes, then the contrasts or the new x.
"""

import numpy as np

from lsq._support.arithmetic import Number
from lsq._support.inputs import Floats
from lsq.series.runs import Runs, among, knots, shorten, towards


def variograms(distance: Floats, correlation: Floats, lengths: Floats) -> Floats:
    """Step 1, the kinds of streak: half its mean squared change over the distance d.

    `correlation` is exp(−d / length), for lengths that fall by thirds. The slices choose lengths:
    a smooth streak is a fading one less the next shorter, and a short series has none.
    """
    faded = lengths[:, None, None] * (1 - correlation)
    walk = distance[None]  # all luck is kept
    pace = distance - faded[:-1]  # the pace has streaks, which fade
    level = faded[1:]  # the series fades back to the line...
    smooth = level[1:-3] - level[2:-2]  # ...or swings back smoothly, if it has many points
    return np.concatenate([walk, pace, level, smooth])


def variance_ratios(runs: Runs) -> Floats:
    """Step 1, their sizes: the streak's variance over the scatter's. The first is 0."""
    n = runs.size.sum()
    largest, step = 18 * n**2, 0.5  # a longer series has time to wander further
    if runs.tie_dof:  # ties measure the scatter, so the ratio is better known
        # The residuals' variance is 1, and the scatter's near tie_squares / n. Go well past that.
        largest, step = max(largest, 100 * n / runs.tie_squares), 0.125
    return np.append(0, 10 ** np.arange(-1, min(np.log10(largest), 12), step))


def prior(paces: int, levels: int, ratios: Floats) -> Floats:
    """Step 2: scatter alone, the walk, the pace and the level begin with equal weight.

    The last three have a weight of 1 each, shared among their kinds and their ratios above 0.
    A ratio of 0 is scatter alone, which gets 1/3 from each of the three.
    """
    of_kind = [1] + [1 / paces] * paces + [1 / levels] * levels
    return np.outer(of_kind, np.where(ratios == 0, 1 / 3, 1 / (len(ratios) - 1)))


def line_and_contrasts(runs: Runs) -> tuple[Floats, Floats]:
    """The weights of y that give its least-squares slope and intercept, and the error contrasts.

    Those are N − 2 sums of y that no line changes. Under scatter alone they are independent,
    each with variance 1. The restricted likelihood is theirs.
    """
    root = np.sqrt(runs.weight)[:, None]
    q, r = np.linalg.qr(root * np.vander(runs.x, 2), mode="complete")
    return np.linalg.solve(r[:2], (root * q[:, :2]).T), root * q[:, 2:]


class StreakModels:
    """Models of a series' residuals, each with its posterior probability.

    In the runs, x goes from 0 to 1, y is the residual ÷ s, and the mean weight is 1.
    """

    def __init__(self, residuals: Runs) -> None:
        # Step 1: the models.
        self._runs = runs = shorten(residuals)
        paces = max(4, round(np.log(3 * runs.size.sum()) / np.log(3)))  # to below a single step
        self._lengths = 0.6 / 3.0 ** np.arange(paces + 1)
        self._variograms = variograms(*among(runs, self._lengths), self._lengths)
        ratios = variance_ratios(runs)

        # Choose the contrasts so that they are independent under each kind of streak too. Between
        # contrasts, the covariance is minus the variogram. A streak's variance is its mean in them.
        self._least_squares, contrasts = line_and_contrasts(runs)
        eigenvalues, eigenvectors = np.linalg.eigh(-contrasts.T @ self._variograms @ contrasts)
        eigenvalues = np.maximum(eigenvalues, 1e-300)  # rounding can take the least below zero
        self._contrasts = contrasts @ eigenvectors
        self._observed = (runs.y @ self._contrasts)[:, None]
        self._sizes = (ratios / eigenvalues.mean(axis=1, keepdims=True))[..., None]
        self._variances = 1 + self._sizes * eigenvalues[:, None]  # in units of the scatter's

        # Step 2: the posterior is the prior times the restricted likelihood.
        self.dof = len(runs.x) - 2 + runs.tie_dof
        squares = (self._observed**2 / self._variances).sum(axis=2) + runs.tie_squares
        self._scatter_variance = (squares / self.dof)[..., None]
        log_likelihood = -(np.log(self._variances).sum(axis=2) + self.dof * np.log(squares)) / 2
        likelihood = np.exp(log_likelihood - log_likelihood.max())
        posterior = prior(paces, len(eigenvalues) - 1 - paces, ratios) * likelihood
        self._posterior = posterior / posterior.sum()

    @property
    def lasting(self) -> float:
        """The posterior probability of streaks that never fade back to the line."""
        walk_and_paces = self._posterior[: len(self._lengths)]
        return float(walk_and_paces[:, 1:].sum())  # but for the ratio 0

    def forecast(self, x: Number, new_variance: Number) -> tuple[Number, Number]:
        """Step 3: how far above the line to expect the series at x, and the standard error.

        `new_variance` is 1 for a new point of typical weight, and 0 for one with no scatter.
        """
        if not np.size(x):
            return x, x
        some = knots(self._runs, x)
        to_new = variograms(*towards(self._runs, some, self._lengths), self._lengths)
        mean, variance = self._average(*self._krige(np.vander(some, 2), to_new))
        scatter = new_variance * np.vdot(self._posterior, self._scatter_variance)
        return np.interp(x, some, mean), np.sqrt(np.interp(x, some, variance) + scatter)

    def slope_error(self) -> float:
        """Step 4: the typical gap between the fitted slope and the drift that would last."""
        slope_alone, no_new_point = np.array([[1.0, 0.0]]), np.zeros(1)
        mean, variance = self._average(*self._krige(slope_alone, no_new_point))
        return float(np.sqrt(mean**2 + variance)[0])

    def _krige(self, design: Floats, to_new: Floats) -> tuple[Floats, Floats]:
        """Each model's best linear unbiased prediction, and its variance.

        The target is `design` @ (slope, intercept), plus the streak at a new x if `to_new` gives
        the variograms between that x and the runs.
        """
        # Least squares estimates it by `weights @ y`, with an error from scatter and from streak.
        # With variograms Γ among the runs and γ to the new x, the streak's part is 2 wᵀγ − wᵀΓw.
        weights = design @ self._least_squares
        to_fitted = weights @ self._variograms
        from_scatter = (weights**2 / self._runs.weight).sum(axis=1)
        from_streak = self._sizes * ((2 * to_new - to_fitted) * weights).sum(axis=2)[:, None]

        # Regress that error on the contrasts. As in lesson 4, each slope is covariance ÷ variance.
        covariance = ((to_fitted - to_new) @ self._contrasts).swapaxes(1, 2)
        correction = self._sizes * (self._observed / self._variances @ covariance)
        explained = self._sizes**2 * (1 / self._variances @ covariance**2)
        left = from_scatter + np.maximum(from_streak - explained, 0)
        return weights @ self._runs.y + correction, self._scatter_variance * left

    def _average(self, predictions: Floats, variances: Floats) -> tuple[Floats, Floats]:
        """The posterior mean and variance. The models' disagreement adds to the variance."""
        mean = np.tensordot(self._posterior, predictions)
        return mean, np.tensordot(self._posterior, variances + (predictions - mean) ** 2)
