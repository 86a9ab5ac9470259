"""Search as a student uses it."""

import re

import pytest
from support.browser import search, watched_page
from support.sites import export_files
from support.touch import tap

pytestmark = pytest.mark.slow

FIRST_PAGES = {
    "ROC Curve": ["TPR?", '"true positive rate"', "what is TPR", "what does AUC mean"],
    "F1 Score": ["F1-score", "f1"],
    "K Nearest Neighbors": ["k-nearest", "nearest neighbours", "how to choose k", "knn"],
    "Bayes Rule": ["Bayes’ rule", "bays theorem"],
    "Logistic Regression": ["regularization", "regularised", "logisitc regresion", "sigmo"],
    "Binary Classifier": ["why is accuracy misleading"],
    "Confusion Matrix": ["confusoin matrices", "confusion matrix zzyzx", "type 1 error"],
    "Cross-Validation": ["crossvalidation", "data leakage"],
    "Multiclass Classification": ["multi-class"],
}
FILLER = "Filler.\n\n" * 60
NOTES = {
    "Home.md": "A yield that misleads. The yield, the yield! A margin.\n\n机器学习很有趣",
    "Terms.md": f"## Words\nAnother yield.\n\n{FILLER}> [!tip]- Folded\n> The **yield** ($Y_1$) is "
    f"the crop.\n\n{FILLER}",
    "Margin.md": "Room.",
}
IN_SIGHT = """(element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


@pytest.fixture
def small(browser, tmp_path):
    site = export_files(tmp_path, NOTES).folder
    with watched_page(browser, site.as_uri()) as page:
        page.goto((site / "index.html").as_uri())
        yield page


def test_a_students_queries_find_their_lessons(page, vault_site):
    page.goto((vault_site / "index.html").as_uri())
    wanted = {query: [title] for title, queries in FIRST_PAGES.items() for query in queries}
    assert {query: search(page, query)[:1] for query in wanted} == wanted
    for query in ("softmax", "gini impurity", "sigma", "macro average"):
        assert search(page, query)
        assert re.findall(r"\\[a-z]+|[_^]\{|\}\{|\$", page.inner_text("[role=listbox]")) == []


def test_words_match_whole_and_titles_and_definitions_lead(small):
    assert search(small, "what is a yield?") == ["Terms", "Home"]
    assert search(small, "margins") == ["Margin", "Home"]
    assert search(small, "is") == ["Terms"]
    assert search(small, "lead") == []
    assert search(small, "学习") == ["Home"]
    assert search(small, "crop zebra") == ["Terms"]
    assert small.inner_text(".search [role=status]") == "1 page found, without “zebra”"


@pytest.mark.parametrize(("query", "match"), [("yields", "details mark"), ("Y1", "details .found")])
def test_a_result_opens_at_its_match_unfolded(small, query, match):
    search(small, query)
    assert small.inner_text("[role=option] small") == "The yield (Y₁) is the crop."
    small.keyboard.press("Enter")
    small.wait_for_selector(match)
    assert small.locator(match).evaluate(IN_SIGHT)
    assert small.evaluate("location.href").endswith("terms.html#words")


def test_a_phone_finds_a_definition(phone, vault_site):
    phone.goto((vault_site / "index.html").as_uri())
    tap(phone.locator(".search-button"))
    search(phone, "what is TPR")
    tap(phone.get_by_role("option").first)
    match = phone.locator("p:has(strong:text('true positive rate')) .found")
    match.wait_for()
    assert match.evaluate(IN_SIGHT)
