"""Ordinal logistic regression, by Newton's method.

One weighted sum of the features gives the log odds that a thread helps. The same sum, less an offset, gives those that
it is about the same error. So the weights also learn to put the same error above a thread that merely helps.
"""
from collections.abc import Sequence
from dataclasses import dataclass
from math import exp
from operator import mul

Vector = list[float]

STEPS = 7
SAME_ERROR_SHARE = 0.5  # of the attention that the first question gets


@dataclass(frozen=True)
class Pair:
    features: Vector
    grade: int
    weight: float


@dataclass(frozen=True)
class Belief:
    """What a weight is taken to be before any data: a normal distribution."""

    mean: float = 0
    spread: float = 1


def dot(left: Sequence[float], right: Sequence[float]) -> float:
    return float(sum(map(mul, left, right)))


def chance(weights: Vector, features: Vector) -> float:
    return 1 / (1 + exp(-dot(weights, features)))


def solve(matrix: list[Vector], right: Vector) -> Vector:
    """Gauss-Jordan elimination. The matrix is positive definite, so no pivot needs choosing."""
    rows = [[*row, value] for row, value in zip(matrix, right)]
    for at in range(len(rows)):
        pivot = [value / rows[at][at] for value in rows[at]]
        rows = [[a - row[at] * b for a, b in zip(row, pivot)] for row in rows]
        rows[at] = pivot
    return [row[-1] for row in rows]


def fit(pairs: list[Pair], beliefs: list[Belief]) -> Vector:
    """The most probable weights, one for each belief."""
    rows = [[*pair.features, above] for above in (0, 1) for pair in pairs]
    outcomes = [pair.grade > above for above in (0, 1) for pair in pairs]
    counts = [pair.weight * share for share in (1, SAME_ERROR_SHARE) for pair in pairs]
    columns = list(zip(*rows))
    beliefs = [*beliefs, Belief(spread=10)]
    weights = [0.0] * len(beliefs)
    for _ in range(STEPS):
        chances = [chance(weights, row) for row in rows]
        errors = [count * (outcome - p) for count, outcome, p in zip(counts, outcomes, chances)]
        variances = [count * p * (1 - p) for count, p in zip(counts, chances)]
        slope, curvature = [], []
        for at, (column, belief) in enumerate(zip(columns, beliefs)):
            weighted = list(map(mul, column, variances))
            slope.append(dot(column, errors) - (weights[at] - belief.mean) / belief.spread**2)
            curvature.append([dot(weighted, other) for other in columns])
            curvature[at][at] += 1 / belief.spread**2
        weights = [weight + step for weight, step in zip(weights, solve(curvature, slope))]
    return weights[:-1]
