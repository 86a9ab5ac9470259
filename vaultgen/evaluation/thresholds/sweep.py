"""What one classifier's scores give as the threshold moves."""

from decimal import ROUND_FLOOR, Decimal
from itertools import count
from typing import NamedTuple

import numpy as np

from vaultgen.arrays import Bools, Floats, Ints
from vaultgen.evaluation.formulas import decision
from vaultgen.evaluation.inspection.aggregates import MIN_PUBLIC_ROWS, pooled_beside, round_step
from vaultgen.evaluation.metrics.scores import Counts, curve

_RECALL_STOPS = (0.25, 0.5, 0.75, 0.9, 1.0)
_JUST_ABOVE = 0.001  # For a model that says no to a tied vote.
_BINS = 40
_TAIL = 0.005  # Of each class. A few wild scores must not squeeze the rest into one bin.


class Point(NamedTuple):
    """The outcomes of saying yes to every score that is at least the threshold."""

    threshold: float
    counts: Counts


class ScoreSpread(NamedTuple):
    """Each class's share of scores in each bin. The end bins also hold all that lies beyond."""

    edges: Floats
    negatives: Floats
    positives: Floats
    clipped: bool


class Steps(NamedTuple):
    """The true and the false positives at ascending thresholds."""

    thresholds: Floats
    tp: Ints
    fp: Ints
    complete: bool  # Whether it has every change that a figure can show. If not, more lie between.


class Sweep(NamedTuple):
    steps: Steps  # Every point named below is among them.
    public_steps: Steps  # The same or, for private rows, with several rows from one to the next.
    own: Point  # Gives the model's own answers if `agrees`; else it is at the usual threshold.
    agrees: bool
    usual: float  # Where scikit-learn puts the threshold for this kind of score.
    target: Point | None  # Of those that reach the wanted precision: most hits, then fewest alarms.
    most_precise: Point
    finds_all: Point  # The highest threshold that misses no positive.
    stops: tuple[Point, ...]  # Ascending: `own`, and the highest that reach a few round recalls.
    distinct: int  # How many different scores there are.
    spread: ScoreSpread

    @property
    def own_name(self) -> str:
        """In every note the default threshold is the one that gives the model's own answers."""
        return "default" if self.agrees else "usual"


def sweep(
    truth: Bools,
    predicted: Bools,
    scores: Floats,
    probabilities: bool,
    precision: float,
    private: bool = False,
) -> Sweep:
    """Thresholds are rows' scores or, if `private`, round numbers that give the same answers."""
    full, thin = curve(truth, scores, None), curve(truth, scores)
    assert full and thin, "the studied rows hold both classes"

    def point(threshold: float) -> Point:
        return Point(float(threshold), Counts.of(truth, decision(scores, threshold)))

    def cut(score: float) -> Point:
        return point(round_below(score, scores, probabilities) if private else score)

    def reaching(tp: float) -> Point:
        return cut(full.thresholds[np.argmax(full.tp >= tp)])

    usual = 0.5 if probabilities else 0.0
    matching = _own_threshold(predicted, scores, usual)
    own = point(usual if matching is None else matching)
    if own.threshold not in (usual, usual + _JUST_ABOVE):
        own = cut(own.threshold)
    hits = full.tp[full.precision >= precision]
    target = reaching(hits.max()) if len(hits) else None
    most_precise = cut(full.thresholds[full.precision == full.precision.max()][-1])
    stops = [*(reaching(recall * full.positives) for recall in _RECALL_STOPS), own]
    stops = sorted({stop.counts: stop for stop in stops}.values())
    finds_all = reaching(full.positives)
    named = (*stops, target, most_precise, finds_all)
    spread = _spread(truth, scores, own.threshold, probabilities, private)

    def steps_at(grid: Floats | list[float], complete: bool) -> Steps:
        at = np.union1d(grid, [each.threshold for each in named if each])
        tp, fp = (len(s) - np.searchsorted(np.sort(s), at) for s in _by_class(truth, scores))
        return Steps(at, tp, fp, complete)

    steps = public = steps_at(thin.thresholds, True)
    if private:
        public = steps_at([cut(scores.min()).threshold, *_crowded(spread.edges, scores)], False)
    return Sweep(
        steps,
        public,
        own,
        matching is not None,
        usual,
        target,
        most_precise,
        finds_all,
        tuple(stops),
        len(full.thresholds),
        spread,
    )


def pooled_spread(
    truth: Bools, scores: Floats, spread: ScoreSpread, threshold: float
) -> ScoreSpread:
    """With no bar that rests on a few rows."""
    above, below = (
        pooled_beside(each, decision(each, threshold), spread.edges, threshold) / len(each)
        for each in _by_class(truth, scores)
    )
    return spread._replace(negatives=below, positives=above)


def round_below(score: float, scores: Floats, probabilities: bool) -> float:
    """The number with fewest digits that lets the same scores pass."""
    lower = scores[scores < score]
    if probabilities and not len(lower):
        return 0.0
    first = -Decimal(float(np.abs(scores).max())).adjusted()
    for decimals in count(first):
        rounded = float(
            Decimal(repr(float(score))).scaleb(decimals).to_integral(ROUND_FLOOR).scaleb(-decimals)
        )
        if not len(lower) or rounded > lower.max():
            break
    return rounded


def _crowded(edges: Floats, scores: Floats) -> list[float]:
    """The edges that have either no score or many since the last one that was kept."""
    kept, last = [], 0
    for edge, below in zip(edges.tolist(), np.searchsorted(np.sort(scores), edges), strict=True):
        if below == last or below >= last + MIN_PUBLIC_ROWS:
            kept.append(edge)
            last = below
    return kept


def _by_class(truth: Bools, scores: Floats) -> tuple[Floats, Floats]:
    return scores[truth], scores[~truth]


def _own_threshold(predicted: Bools, scores: Floats, usual: float) -> float | None:
    """A model may say no at exactly the usual threshold, or have moved it, or ignore its scores."""
    lowest_yes = scores[predicted].min() if predicted.any() else np.nextafter(scores.max(), np.inf)
    for threshold in (usual, usual + _JUST_ABOVE, float(lowest_yes)):
        if np.array_equal(decision(scores, threshold), predicted):
            return threshold
    return None


def _spread(
    truth: Bools, scores: Floats, threshold: float, probabilities: bool, private: bool
) -> ScoreSpread:
    positives, negatives = _by_class(truth, scores)
    ends = [np.quantile(s, [_TAIL, 1 - _TAIL], method="nearest") for s in (positives, negatives)]
    reach = np.append([0, 1] if probabilities else ends, threshold)
    width = float(np.ptp(reach)) / _BINS or 1.0
    if private and not probabilities:
        unit = round_step(float(scores.std()) or 1.0)
        reach = threshold + unit * np.array(
            [np.floor((reach.min() - threshold) / unit), np.ceil((reach.max() - threshold) / unit)]
        )
        width = round_step(float(np.ptp(reach)) / _BINS or 1.0)
    # The threshold is an edge, so that no bar lies on both sides of it.
    first, last = (np.array([reach.min(), reach.max()]) - threshold) / width
    edges = threshold + width * np.arange(min(np.floor(first), -1), max(np.ceil(last), 1) + 1)
    inside = np.clip(scores, edges[0], edges[-1])
    above, below = (np.histogram(s, edges)[0] / len(s) for s in _by_class(truth, inside))
    return ScoreSpread(edges, below, above, bool((inside != scores).any()))
