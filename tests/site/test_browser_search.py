"""Search as a student uses it."""

import re

import pytest
from support.browser import opened, search, watched_page
from support.questions import HELD_OUT, TUNING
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
FIRST_PASSAGES = """(queries) => {
  const index = new SearchIndex(VaultText);
  const shown = ({ note, section, text }) => [note.page.title, `${section.heading}: ${text}`];
  const first = (query) => index.search(query).passages.slice(0, 3).map(shown);
  return Object.fromEntries(queries.map((query) => [query, first(query)]));
}"""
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


def first_passages(page, site, queries):
    """By query: the title and the text, after its heading, of its first three passages."""
    page.goto((site / "index.html").as_uri())
    search(page, "load the text")
    return page.evaluate(FIRST_PASSAGES, list(queries))


@pytest.mark.chromium
@pytest.mark.parametrize("questions", [TUNING, HELD_OUT], ids=["tuning", "held out"])
def test_nine_questions_in_ten_find_their_passage_among_the_first_three(
    page, vault_site, questions
):
    found = first_passages(page, vault_site, questions)
    missed = [
        question
        for question, (title, passage) in questions.items()
        if not any(re.match(title, t) and re.search(passage, p, re.I) for t, p in found[question])
    ]
    assert len(missed) <= len(questions) / 10, missed


@pytest.mark.chromium
def test_a_term_finds_what_explains_it_and_no_filler(page, vault_site):
    wanted = {
        "how is F1 calculated": ("F1 Score", " = "),
        "understand precision": ("Precision and Recall", "precision"),
        "k-fold": ("Cross-Validation", "k-fold"),
        "data leakage": ("Cross-Validation", "^Leakage: "),
        "type I error": ("Confusion Matrix", "type I error"),
        "imbalanced classes": ("ROC or PR|Binary Classifier|Dummy", "rare|skewed"),
    }
    found = first_passages(page, vault_site, wanted)
    for query, (title, passage) in wanted.items():
        assert re.match(title, found[query][0][0]), query
        assert re.search(passage, found[query][0][1], re.I), query
    lines = page.evaluate("VaultText.flatMap((note) => note.sections.map((each) => each[2]))")
    filler = r"(?m)^(?:Previous|Next): |^From [A-Z][\w -]+\.$|from sklearn\S* import"
    assert re.findall(filler, "\n".join(lines)) == []


@pytest.mark.chromium
def test_a_question_finds_the_section_whose_paragraphs_share_its_words(page, vault_site):
    [found] = first_passages(page, vault_site, ["stop a tree from overfitting"]).values()
    assert ("Decision Tree", "Depth and pruning") in [(t, p.partition(":")[0]) for t, p in found]


@pytest.mark.chromium
def test_a_guess_is_shown_and_never_outranks_a_known_word(browser, tmp_path):
    files = {f"Crop {n}.md": f"A harvest of {n} tons." for n in range(5)}
    files |= {"Home.md": "", "Understate.md": "To **understate**."}
    with opened(browser, tmp_path, files) as page:
        assert search(page, "understand harvest") == [f"Crop {n}" for n in range(5)]
        assert search(page, "understaet") == ["Understate"]
        search(page, "harvest understaet")
        assert "reading “understaet” as “understate”" in page.inner_text(".search [role=status]")
        titles = search(page, "harvest understaet")
        assert titles[0].startswith("Crop")


@pytest.mark.chromium
def test_words_are_found_with_and_without_vowel_marks(browser, tmp_path):
    files = {"Home.md": "", "Marked.md": "المَدْرَسَةُ שָׁלוֹם", "Bare.md": "المدرسة שלום"}
    with opened(browser, tmp_path, files) as page:
        for query in " ".join(files.values()).split():
            assert sorted(search(page, query)) == ["Bare", "Marked"]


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
