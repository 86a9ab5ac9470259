"""Logistic regression: the sigmoid, thresholds, the loss, the penalty, odds ratios and softmax."""

import asyncio

import numpy as np

from vaultgen.course.examples.wines import fixed_source, wines
from vaultgen.evaluation.formulas import softmax
from vaultgen.evaluation.inspection.odds import fitted_penalty
from vaultgen.evaluation.results import ModelResult
from vaultgen.notes.context import Context
from vaultgen.notes.note import Draft, plot, public_plot
from vaultgen.notes.topic import Lesson
from vaultgen.notes.worked import exp, ln, n, share_of, total, worked
from vaultgen.plots.theme import class_colour

from . import pencil
from .compute import FAR, THRESHOLDS, Tumours, WeightedSum, class_scores, fit_tumours
from .figures import CLASSES, by_penalty, line_or_sigmoid, loss_and_bowl, three_guesses, thresholds
from .formulas import from_odds, odds_ratio

PATIENT = np.array([15.0, 22.0])  # Radius and texture.
WINE = np.array([2.0, 5.0])  # Flavanoids and colour intensity.
_STEPS = {0: "Start", 1: "One step", 5: "Five steps"}


async def teach(context: Context, result: ModelResult | None) -> Draft:
    source, of_wines = await asyncio.gather(
        fixed_source(context, "breast_cancer"), _softmax(context)
    )
    tumours = await context.run(fit_tumours, source.data)
    guesses, path = [pencil.guess(weight) for weight in pencil.WEIGHTS], pencil.walk_downhill()
    figures = {
        "sigmoid": plot(line_or_sigmoid, tumours).of(source.about),
        "thresholds": plot(thresholds, tumours, PATIENT).of(source.about),
        "likelihood": public_plot(three_guesses, guesses),
        "log-loss": public_plot(loss_and_bowl, path, interactive=_to_bend()),
        "steps": public_plot(three_guesses, [path[at] for at in _STEPS], list(_STEPS.values())),
        "penalty": public_plot(by_penalty, tumours.penalties),
    }
    values = {
        "source": source,
        "tumours": tumours,
        "giants": len(FAR),
        "by_threshold": list(zip(THRESHOLDS, tumours.counts, strict=True)),
        "best": min(tumours.penalties, key=lambda each: each.held_out),
        "guesses": guesses,
        "path": path,
        **_first_step(),
        **_one_patient(tumours),
        **of_wines,
    }
    if not result:
        return Draft(values, figures)
    weights = result.fit.learned.weights
    assert weights is not None, "a logistic regression is linear"
    values |= {"own_weights": weights.shape, "own_zeros": np.count_nonzero(weights == 0)}
    penalty, values["own_C"] = fitted_penalty(result.fit.learned)
    return Draft(values, figures, verdicts={"penalty": penalty})


def _rounded(fit: WeightedSum) -> WeightedSum:
    """For a pencil."""
    return WeightedSum(fit.weights.round(2), round(fit.intercept, 1))


def _one_patient(tumours: Tumours) -> dict[str, object]:
    one, two = _rounded(tumours.plain.curve), _rounded(tumours.two)
    score = total([two.intercept, *(n(w) * x for w, x in zip(two.weights, PATIENT, strict=True))])
    odds = round(exp(score.value).value, 2)
    chance = n(odds) / (n(1) + odds)
    return {
        "one": one,
        "two": two,
        "patient": PATIENT,
        "crossing": worked(n(-one.intercept) / one.weights[0], 1),
        "score": worked(score, 2),
        "odds": worked(exp(score.value), 2),
        "probability": worked(chance, 2),
        "chance": chance.value,
        "ratios": [odds_ratio(weight) for weight in tumours.two.weights],
        "odds_after": worked(n(odds) * round(odds_ratio(two.weights[0]), 2), 1),
        "chance_after": float(from_odds(np.array(score.value + two.weights[0]))),
    }


def _to_bend() -> dict[str, object]:
    """Lets a reader of the site fit the four tumours."""
    return {
        "kind": "sigmoid",
        "feature": "Radius",
        "classes": CLASSES,
        "colours": [class_colour(label) for label in (0, 1)],
        "values": pencil.RADII.tolist(),
        "labels": pencil.LABELS.tolist(),
        "middle": pencil.MIDDLE,
        "rate": pencil.RATE,
    }


def _first_step() -> dict[str, object]:
    errors = 0.5 - pencil.LABELS
    slope = total(n(e) * x for e, x in zip(errors, pencil.OFFSETS, strict=True)) / len(errors)
    return {
        "radii": pencil.RADII,
        "middle": pencil.MIDDLE,
        "learning_rate": pencil.RATE,
        "slope": worked(slope, 1),
        "step": worked(n(0) - n(pencil.RATE) * slope.value, 2),
    }


async def _softmax(context: Context) -> dict[str, object]:
    data = (await wines(context)).plane.data
    scores = (await context.run(class_scores, data, WINE)).round(2)
    powers, shares, winner = np.exp(scores), softmax(scores), int(scores.argmax())
    return {
        "wine": WINE,
        "wines": len(data.train),
        "softmax_rows": list(zip(data.classes, scores, powers, shares, strict=True)),
        "softmax_winner": data.classes[winner],
        "softmax": share_of(powers, winner),
        "wine_loss": worked(-ln(shares[winner]), 2),
    }


LESSON = Lesson("Logistic Regression", "Models", teach, estimator="LogisticRegression", card=(1, 1))
