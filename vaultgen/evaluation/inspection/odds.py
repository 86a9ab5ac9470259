"""A fitted logistic regression's weights, as odds ratios in the columns' own units."""

import math
from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

import numpy as np

from vaultgen.arrays import Floats, Ints
from vaultgen.data.dataset import Dataset, Feature
from vaultgen.evaluation.fitting.learned import Learned
from vaultgen.evaluation.inspection.aggregates import MIN_PUBLIC_ROWS

MAX_CLASSES = 6


class OddsRatio(NamedTuple):
    """The odds ratio of one column, with the others held fixed."""

    column: str
    kind: Literal["number", "category", "gap"]
    logs: Floats  # The logarithm of the odds ratio, for each of `Odds.classes`.
    step: float = 1.0  # A number rises by this much: a power of ten, near its usual spread.
    levels: tuple[str, ...] = ()  # A category is the first of these, and not the second.


class Odds(NamedTuple):
    """The odds ratios of one model."""

    classes: list[int]  # The odds are of each of these,
    against: int  # against this one.
    columns: list[list[OddsRatio]]  # Those that move the odds most come first.
    withheld: int  # Categories and gaps that too few rows have, or that may be personal.


def fitted_penalty(learned: Learned) -> tuple[str, float]:
    """The penalty in effect ("none", "l2", "l1" or "elasticnet"), and C."""
    params = learned.params
    strength, named = _strength(params), params.get("penalty", "").strip("'")
    if math.isinf(strength) or named == "None":
        return "none", strength
    if named in ("l1", "l2", "elasticnet"):
        return named, strength
    share = float(params.get("l1_ratio", "0").replace("None", "0"))
    return {0.0: "l2", 1.0: "l1"}.get(share, "elasticnet"), strength


def _strength(params: Mapping[str, str]) -> float:
    """The value of C. From scikit-learn 1.10 that is 1 / `alpha`, unless `C` is set."""
    if (given := params.get("C", "1")) != "'deprecated'":
        return float(given)
    return 1 / alpha if (alpha := float(params["alpha"])) else math.inf


def odds_ratios(learned: Learned, data: Dataset, positive: int) -> Odds | None:
    """The odds ratios of a model that was fitted on `data`.

    None if its inputs are not columns of the data, or fewer than two classes are large enough to
    publish.
    """
    weights, known = learned.weights, np.flatnonzero(data.counts).tolist()
    if weights is None or any(source.column is None for source in learned.sources):
        return None
    # Of two classes, the one score is the second's.
    scores = np.vstack([0 * weights, weights]) if len(weights) == 1 else weights
    # The weights of a tiny class would trace its rows.
    crowds = [at for at in known if data.counts[at] >= MIN_PUBLIC_ROWS]
    if len(crowds) < 2:
        return None
    by_size = sorted(crowds, key=lambda at: (at != positive, -data.counts[at]))
    against = by_size.pop(1)
    classes = sorted(by_size[:MAX_CLASSES])
    logs = scores[[known.index(at) for at in classes]] - scores[known.index(against)]
    by_column: dict[str | None, dict[tuple[str, str | None], Floats]] = {}
    for source, log in zip(learned.sources, logs.T, strict=True):
        by_column.setdefault(source.column, {})[source.kind, source.category] = log / source.scale
    found, withheld = [], 0
    for feature, values in zip(data.features, data.train.X.T, strict=True):
        if not feature.text and (own := by_column.get(feature.name)):
            entries = list(_changes(feature, values, own))
            shown = [(each, sway) for each, sway in entries if each]
            withheld += len(entries) - len(shown)
            found.append((-sum(sway**2 for _, sway in shown), [each for each, _ in shown]))
    columns = [changes for _, changes in sorted(found, key=lambda pair: pair[0]) if changes]
    return Odds(classes, against, columns, withheld)


def _changes(
    feature: Feature, values: Floats, logs: Mapping[tuple[str, str | None], Floats]
) -> Iterator[tuple[OddsRatio | None, float]]:
    """One column's odds ratios, each with its effect on the score. None if withheld."""
    gaps = np.isnan(values)
    filled = values[~gaps]

    def sway(log: Floats, spread: float) -> float:
        return float(np.abs(log).max() * spread)

    if feature.categories:
        sizes = np.bincount(filled.astype(int), minlength=len(feature.categories))
        usual, *others = _commonest_first(sizes)
        base = logs.get(("category", feature.categories[usual]), 0.0)
        for at in sorted(others):
            log = logs.get(("category", feature.categories[at]))
            if log is None or feature.private or sizes[at] < MIN_PUBLIC_ROWS:
                yield None, 0.0
                continue
            levels = feature.shown(at), feature.shown(usual)
            change = OddsRatio(feature.name, "category", log - base, levels=levels)
            yield change, sway(change.logs, (sizes[at] / len(values)) ** 0.5)
    elif ("number", None) in logs and len(filled) and (spread := float(filled.std())):
        log, step = logs["number", None], 10.0 ** math.floor(math.log10(spread))
        step = max(step, 1.0) if (filled == filled.round()).all() else step
        yield OddsRatio(feature.name, "number", log * step, step), sway(log, spread)
    if ("gap", None) in logs and gaps.any():
        log = logs["gap", None]
        shown = OddsRatio(feature.name, "gap", log) if gaps.sum() >= MIN_PUBLIC_ROWS else None
        yield shown, sway(log, gaps.mean() ** 0.5)


def _commonest_first(sizes: Ints) -> list[int]:
    return sorted(np.flatnonzero(sizes).tolist(), key=lambda at: -sizes[at]) or [0]
