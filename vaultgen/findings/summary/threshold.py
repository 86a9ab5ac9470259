"""What other thresholds, and doing nothing, would come to."""

from vaultgen.evaluation.formulas import decision
from vaultgen.evaluation.metrics.scores import Counts
from vaultgen.evaluation.results import ModelResult
from vaultgen.evaluation.thresholds.operating_point import OperatingPoint
from vaultgen.evaluation.thresholds.sweep import sweep
from vaultgen.notes.context import Context
from vaultgen.notes.note import Plot, public_plot
from vaultgen.settings import Costs

from .figures import ThresholdInUse, cost_curve, trade_curve


def cost_per_row(counts: Counts, costs: Costs) -> float:
    return (costs.miss * counts.fn + costs.false_alarm * counts.fp) / counts.rows


def idle_costs(counts: Counts, costs: Costs) -> tuple[float, float]:
    """The cost per row of flagging every row, and of flagging none."""
    rows = counts.rows
    return costs.false_alarm * counts.negatives / rows, costs.miss * counts.positives / rows


def counts_at(positive: int, result: ModelResult, point: OperatingPoint) -> Counts:
    """The out-of-fold outcomes at the threshold for new rows, not at each fold's own."""
    scores = point.predictions.scores
    if not point.tuned or point.value is None or scores is None:
        return point.oof
    flagged = decision(scores[:, positive], point.value)
    return Counts.of(result.cv.truth == positive, flagged)


async def curve_of(context: Context, result: ModelResult, point: OperatingPoint) -> Plot | None:
    """The plot of cost, or of precision and recall, against the threshold. None without one."""
    positive, goal = context.evaluation.positive, context.evaluation.threshold_goal
    given = point.predictions
    if point.value is None or given.scores is None:
        return None
    if given.probabilities != (point.score_name == "probability"):
        return None  # A wrapper thresholds scores that were not kept.
    truth, scores = result.cv.truth == positive, given.scores[:, positive]
    flagged, private = given.predicted == positive, context.about.built_in is None
    precision = context.settings.evaluation.target_precision
    swept = await context.run(
        sweep, truth, flagged, scores, given.probabilities, precision, private
    )
    at = Counts.of(truth, decision(scores, point.value))
    edges = swept.spread.edges
    span = (0.0, 1.0) if given.probabilities else (float(edges[0]), float(edges[-1]))
    steps = ThresholdInUse(swept.public_steps, point.value, at, span)
    if goal.costs:
        return public_plot(cost_curve, steps, goal.costs, point.score_name)
    return public_plot(trade_curve, steps, goal.target_recall, point.score_name)
