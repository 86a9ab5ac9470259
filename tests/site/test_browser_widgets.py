"""Interactive figures agree with their notes. All obey a finger and a keyboard."""

import re
from itertools import pairwise

import numpy as np
import pytest
from sklearn.metrics import log_loss
from support.browser import committed_vault
from support.touch import swipe, tap
from support.waiting import until
from support.widgets import KINDS, centre, corners, drag, open_figure, position, readout, spot

pytestmark = pytest.mark.slow


def said(title, pattern):
    """What the note itself says."""
    (note,) = committed_vault().glob(f"*/{title}.md")
    found = re.findall(pattern, note.read_text(encoding="utf-8"), re.M)
    assert found, pattern
    return found


def press(figure, name):
    figure.get_by_role("button", name=name).click()


def test_fishers_ratio_is_the_notes_on_both_of_its_axes(page, vault_site):
    figure, data = open_figure(page, vault_site, "fisher")
    title = "Linear Discriminant Analysis"
    for name in "Fisher", "PCA":
        press(figure, f"{name}'s axis")
        (scatters,) = said(title, rf"^\| {name}'s \|.*\| (\S+) \| (\S+) \|$")
        (ratio,) = said(title, rf"J_{{\\text{{{name}}}}} &= .* ([\d.]+)(?: \\\\)?$")
        assert readout(figure)["Scatters"] == " + ".join(scatters)
        assert readout(figure)["Fisher's ratio"] == ratio
    figure.get_by_role("slider").fill("0")  # Upright, so only the second feature counts.
    first, second = (np.array(group)[:, 1] for group in data["groups"])
    ratio = (first.mean() - second.mean()) ** 2 / sum(len(g) * g.var() for g in (first, second))
    assert readout(figure)["Fisher's ratio"] == f"{ratio:.2f}"


def test_the_sigmoid_has_the_notes_losses_and_takes_its_steps(page, vault_site):
    figure, data = open_figure(page, vault_site, "sigmoid")
    weight, intercept = figure.get_by_role("slider").all()
    title = "Logistic Regression"
    for w, likelihood, loss in said(title, r"^> \| \$w = (\S+)\$ \|.*\| (\S+) \| (\S+) \|$"):
        weight.fill(str(round((float(w) + 1) * 20)))
        assert (readout(figure)["Likelihood"], readout(figure)["Log loss"]) == (likelihood, loss)

    press(figure, "Reset")
    walk = []
    for _ in range(20):
        press(figure, "Step downhill")
        walk.append(weight.get_attribute("aria-valuetext"))
    told = r"([\d.]+)\$\. The next steps reach (\S+) and (\S+), .* levels out at (\S+)\.$"
    assert [(*walk[:3], walk[-1])] == said(title, told)
    assert readout(figure)["Steps"] == "20"

    weight.fill("40")
    intercept.fill("15")
    chances = 1 / (1 + np.exp(1.5 - (np.array(data["values"]) - data["middle"])))
    assert readout(figure)["Log loss"] == f"{log_loss(data['labels'], chances):.4f}"
    assert readout(figure)["Steps"] == "0"


def test_rarer_positives_give_the_notes_table_and_move_only_one_curve(page, vault_site):
    figure, data = open_figure(page, vault_site, "rarity")
    roc, pr = figure.locator(".plot").all()
    drawn = set()
    for crowd, *row in said("ROC or PR Curve", r"^\| 1 in (\S+) \| (\S+) \| (\S+) \| (\S+) \|$"):
        step = data["one_in"].index(int(crowd.replace(",", "")))
        figure.get_by_role("slider", name="Positives").fill(str(step))
        assert list(readout(figure).values()) == row
        assert position(pr, ".dot")[1] == pytest.approx(float(row[2]), abs=0.001)
        lines = corners(roc.locator(".curve")), corners(pr.locator(".curve.precision"))
        assert all(a[0] <= b[0] for line in lines for a, b in pairwise(line))
        drawn.add(tuple(map(tuple, lines)))
    assert [len(set(each)) for each in zip(*drawn, strict=True)] == [1, 4]
    before = position(roc, ".dot")
    drag(page, pr, (0.5, 0.5), (0.4, 0.05))
    assert before[1] > position(roc, ".dot")[1] == pytest.approx(position(pr, ".dot")[0], abs=0.001)


def test_the_posterior_is_the_notes_in_the_cellar_and_the_supermarket(page, vault_site):
    figure, _ = open_figure(page, vault_site, "prior")
    told = said("Bayes Rule", r"^P\(C \\mid E\) = .* ([\d.]+)$")
    for place, posterior in zip(("Our cellar", "The supermarket"), told, strict=True):
        press(figure, place)
        assert figure.locator(".formula b").inner_text() == posterior
        shown = float(readout(figure)["Posterior"].rstrip("%")) / 100
        assert shown == pytest.approx(float(posterior), abs=0.0055)
    for key, certain in ("Home", "0%"), ("End", "100%"):
        figure.get_by_role("slider").press(key)
        assert readout(figure)["Posterior"] == certain


@pytest.mark.parametrize("kind", KINDS)
def test_each_control_has_a_name_obeys_the_keyboard_and_is_reset(page, vault_site, kind):
    figure, _ = open_figure(page, vault_site, kind)
    body = figure.locator(".widget-body")
    start = body.inner_html()
    for control in figure.locator("input, .handle").all():
        assert control.get_attribute("aria-label")
        control.press("ArrowRight")
        assert body.inner_html() != start
        figure.get_by_role("button", name="Reset").press("Enter")
        assert body.inner_html() == start


@pytest.mark.parametrize("kind", KINDS)
def test_a_finger_drags_each_figure_with_its_readout_in_sight(phone, vault_site, kind):
    figure, _ = open_figure(phone, vault_site, kind)
    body, numbers = figure.locator(".widget-body"), figure.locator(".readout")
    assert figure.evaluate("figure => figure.scrollWidth <= figure.clientWidth")
    before = body.inner_html()
    for control in figure.locator(".draggable, .track, .handle").all():
        centre(control)
        scrolled = phone.evaluate("scrollY")
        upwards = control.get_attribute("class").startswith("handle")
        x, y = spot(control, 0.5 if upwards else 0.92)
        swipe(phone, (x, y), (x, y - 40) if upwards else (x - 110, y - 50))
        assert body.inner_html() != before
        assert phone.evaluate("scrollY") == scrolled
        on_top = "(numbers, [x, y]) => numbers.contains(document.elementFromPoint(x, y))"
        assert all(numbers.evaluate(on_top, spot(numbers, 0.5, down)) for down in (0.1, 0.9))
        tap(figure.get_by_role("button", name="Reset"))  # The first tap after a drag counts.
        until(lambda: body.inner_html() == before, seconds=20)


@pytest.mark.chromium
@pytest.mark.parametrize("kind", KINDS)
def test_scrolling_over_a_figure_changes_nothing(phone, vault_site, kind):
    figure, _ = open_figure(phone, vault_site, kind)
    body = figure.locator(".widget-body")
    before = body.inner_html()
    for control in figure.locator(".draggable, .track").all():
        centre(control)
        scrolled, (x, y) = phone.evaluate("scrollY"), spot(control, 0.22, 0.3)
        swipe(phone, (x, y), (x + 12, y - 120))
        assert phone.evaluate("scrollY") > scrolled
        assert body.inner_html() == before
