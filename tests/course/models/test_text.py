import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.naive_bayes import MultinomialNB
from support.checked import checked, checked_notes
from support.model_lessons import declare

from vaultgen.course.models.text.compute import LABELS, MESSAGES, Filter, bag_of_words
from vaultgen.course.models.text.formulas import tf_idf, word_chances

COUNTER = CountVectorizer().fit(MESSAGES)
BAGS = COUNTER.transform(MESSAGES).toarray()


@pytest.fixture(scope="module")
def values(tmp_path_factory):
    return checked("text", tmp_path_factory.mktemp("text"), "iris").draft.values


def test_the_filter_is_that_of_scikit_learn():
    ours, theirs = Filter.fit(MESSAGES, LABELS), MultinomialNB().fit(BAGS, LABELS)
    assert ours.vocabulary == COUNTER.get_feature_names_out().tolist()
    assert (bag_of_words(MESSAGES, ours.vocabulary) == BAGS).all()
    assert word_chances(ours.counts) == pytest.approx(np.exp(theirs.feature_log_prob_))
    new = "free free lunch in a zeppelin"
    assert ours.chance_of_spam(new) == pytest.approx(
        theirs.predict_proba(COUNTER.transform([new]))[0, 1]
    )


def test_tf_idf(values):
    assert tf_idf(BAGS) == pytest.approx(
        TfidfVectorizer(norm=None).fit_transform(MESSAGES).toarray()
    )
    theirs = TfidfVectorizer().fit(MESSAGES)
    (row,) = theirs.transform([values["weighed"]]).toarray()
    for word, *_, scaled in values["weights"]:
        assert scaled == pytest.approx(row[theirs.vocabulary_[word]])


def test_the_worked_message_needs_smoothing_and_its_words_disagree(values):
    free, prize, tonight = values["tally"]
    assert prize[1][0] == 0
    assert tonight[2] < 1 < min(free[2], prize[2])
    assert values["chance"] > 0.5
    assert 0 < len(values["mistakes"]) < 6


def test_a_declared_multinomial_model_gets_the_lesson(tmp_path):
    settings = declare("sklearn.naive_bayes.MultinomialNB") + "scale = false\n"
    body = checked_notes(["models"], tmp_path, "iris", settings)["It"].body
    assert "^tf-idf" in body and "^scores" in body
