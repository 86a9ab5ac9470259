import numpy as np
import pytest
from support.model_lessons import APART, SGD, lesson, table
from support.writing import ask

from vaultgen.course.models.sgd.compute import fit_stencils


@pytest.fixture(scope="module")
def draft(tmp_path_factory):
    vault = tmp_path_factory.mktemp("sgd")
    return lesson(vault, table(vault, APART), SGD, reproduce=True).draft


def likeness(stencils):
    """Of each stencil to what sets its class's average image apart from the others."""
    apart = stencils.means - stencils.means.mean(axis=0)
    return np.diag(np.corrcoef(stencils.weights, apart), len(apart))


def test_the_line_swings_into_the_gap(draft):
    first, second, last = draft.values["lines"]
    assert first.mistakes > 4 * second.mistakes > 4 * last.mistakes
    assert first.loss > second.loss > last.loss


def test_one_step_leaves_the_wine_wrong_but_less_so(draft):
    before, after = (float(draft.values[key].split("=")[-1]) for key in ("score", "new_score"))
    assert before < after < 0


def test_the_stencils_show_the_digits(draft):
    stencils = draft.values["stencils"]
    assert likeness(stencils).min() > 0.75
    for weights, mean in zip(stencils.weights, stencils.means, strict=True):
        inked = mean > mean.max() / 2
        assert weights[inked].mean() > weights[~inked].mean()
    assert (stencils.weights[0].reshape(8, 8)[3:5, 3:5] < 0).all(), "the red heart of the 0"


def test_the_default_penalty_blurs_the_stencils_and_takes_longer(draft, tmp_path):
    async def weakly(context):
        return fit_stencils(context.data, draft.values["penalty"] / 100)

    firm, weak = draft.values["stencils"], ask(weakly, tmp_path)
    assert likeness(weak).mean() < likeness(firm).mean() - 0.1
    assert weak.epochs > 2 * firm.epochs


def test_a_table_borrows_the_stencils_and_shows_its_own_weights(draft):
    assert draft.figures["weight-images"].about.built_in == "digits"
    assert draft.values["strongest"] in {"x0", "x1", "x2"}
