"""Each problem, solved again with scikit-learn from what its question shows."""

import numpy as np
from scipy import special, stats
from scipy.optimize import approx_fprime, brentq
from sklearn import metrics
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.feature_selection import f_classif
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.model_selection import ParameterGrid
from sklearn.naive_bayes import GaussianNB, MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from support.exercises import only_best, solves


@solves
def test_blind_guessing(shares):
    truth, guesses = np.indices((3, 3)).reshape(2, -1)
    weights = np.outer(shares, shares).ravel()
    X, y = np.zeros((3, 1)), [0, 1, 2]
    commonest = DummyClassifier().fit(X, y, sample_weight=shares).score(X, y, sample_weight=shares)
    scores = metrics.accuracy_score, metrics.balanced_accuracy_score
    return commonest, *(score(truth, guesses, sample_weight=weights) for score in scores)


@solves
def test_changing_vote(apples, pears, query):
    def fitted(k, weights="uniform"):
        return KNeighborsClassifier(k, weights=weights).fit(apples + pears, [1] * 5 + [0] * 5)

    squares = fitted(6).kneighbors([query])[0][0] ** 2
    assert np.diff(squares).min() > 0.5
    models = fitted(1), fitted(3), fitted(5), fitted(3, "distance")
    return *squares[:5], *(model.predict_proba([query])[0, 1] for model in models)


@solves
def test_passing_odds(bias, gain, loss, hours, missed, more, wanted):
    model = LogisticRegression()
    model.coef_, model.intercept_ = np.array([[gain, -loss]]), np.array([bias])
    model.classes_ = np.array([0, 1])
    now, later = model.predict_proba([[hours, missed], [hours + more, missed]])
    needed = brentq(lambda h: model.predict_proba([[h, missed]])[0, 1] - wanted, hours, 30)
    factor = later[1] / later[0] / (now[1] / now[0])
    score = model.decision_function([[hours, missed]])[0]
    return score, now[1], factor, needed, metrics.log_loss([0], [now], labels=[0, 1])


@solves
def test_gradient_descent(x, y, rate, steps):
    def loss(both):
        return metrics.log_loss(y, special.expit(both[0] * np.array(x) + both[1]))

    model = LogisticRegression(C=1e12, tol=1e-10).fit(np.c_[x], y)
    best = model.coef_[0, 0], model.intercept_[0]
    return loss([0, 0]), *(-rate * approx_fprime([0, 0], loss)), *best, loss(best)


@solves
def test_echoing_witness(means, spreads, priors, mass):
    X = np.c_[[m + sign * s for m, s in zip(means, spreads, strict=True) for sign in (-1, 1)]]

    def posterior(copies):
        model = GaussianNB(priors=priors, var_smoothing=0).fit(np.tile(X, copies), [0, 0, 1, 1])
        return model.predict_proba([[mass] * copies])[0, 0]

    return *stats.norm(means, spreads).pdf(mass), posterior(1), posterior(3)


@solves
def test_best_of_three_axes(across, up):
    X, y = np.c_[across, up, np.subtract(up, across)], [0, 0, 0, 1, 1, 1]
    ratios = f_classif(X, y)[0] / 6  # For two classes of three, the F statistic is six times J.
    assert only_best(ratios) == 2
    model = LinearDiscriminantAnalysis().fit(X[:, 2:], y)
    assert model.coef_[0, 0] > 0
    return *ratios, -model.intercept_[0] / model.coef_[0, 0]


@solves
def test_two_updates(w, bias, first, second, labels, rate):
    model = SGDClassifier(penalty=None, learning_rate="constant", eta0=rate)
    model.partial_fit([first], labels[:1], classes=[-1, 1])
    model.coef_[:], model.intercept_[:] = w, bias

    def judged(x, y):
        (score,) = model.decision_function([x])
        return score, metrics.hinge_loss([y, -y], [score, -score])

    before = judged(first, labels[0])
    model.partial_fit([first], labels[:1])
    stepped = *model.coef_[0], *model.intercept_
    after = judged(first, labels[0])[1], *judged(second, labels[1])
    model.partial_fit([second], labels[1:])
    assert stepped == (*model.coef_[0], *model.intercept_)
    return *before, *stepped, *after


@solves
def test_widest_street(negatives, positives, new):
    model = SVC(kernel="linear", C=1e6, tol=1e-9).fit(negatives + positives, [-1] * 5 + [1] * 5)
    assert len(model.support_) == 3
    (w,), (b,), (score,) = model.coef_, model.intercept_, model.decision_function([new])
    return -b / w[0], w[1], b, 2 / np.linalg.norm(w), score, 1 - score


@solves
def test_better_question(bad, good, yes, trees):
    after = []
    for poisonous, edible in yes:
        weights = poisonous, edible, bad - poisonous, good - edible
        tree = DecisionTreeClassifier().fit(np.c_[[1, 1, 0, 0]], [1, 0, 1, 0], weights).tree_
        after.append(np.average(tree.impurity[1:], weights=tree.weighted_n_node_samples[1:]))
    only_best(after)
    assert np.median(trees) < 0.5 < np.mean(trees)
    return tree.impurity[0], *after, np.mean(trees)


@solves
def test_one_round(left, right, rate):
    X, y = np.c_[[0] * 5 + [1] * 5], np.r_[np.arange(5) < left, np.arange(5) < right]
    model = GradientBoostingClassifier(n_estimators=1, learning_rate=rate).fit(X, y)
    p, days = model.init_.class_prior_[1], [[0], [1]]
    after = model.predict_proba(days)[:, 1]
    assert left / 5 < after[0] < p < after[1] < right / 5
    return p, special.logit(p), 1 - p, -p, *model.estimators_[0, 0].predict(days), *after


@solves
def test_lucky_winner(depths, leaves, inner, outer, samples):
    tried = len(ParameterGrid({"depth": range(depths), "leaf": range(leaves)}))
    chance, fits = stats.binom(samples, 0.5).cdf(1), tried * inner + 1
    return fits, outer * fits, chance, stats.binom(tried, chance).sf(0), 0.5


@solves
def test_most_informative(late, punctual, yes):
    tables = [[[a, b], [late - a, punctual - b]] for a, b in yes]
    gains = [metrics.mutual_info_score(None, None, contingency=np.array(t)) for t in tables]
    only_best(gains)
    return stats.entropy([late, punctual], base=2), *(gains / np.log(2))


@solves
def test_worth_a_leaf(rows, sound, faulty, price):
    X, y, weights = np.c_[[0, 1, 2]], [0, 1, 2], [sound, faulty, rows - sound - faulty]
    tree = DecisionTreeClassifier().fit(X, y, weights)
    weakest = tree.cost_complexity_pruning_path(X, y, weights).ccp_alphas[1]
    pruned = DecisionTreeClassifier(ccp_alpha=weakest + 1e-9).fit(X, y, weights)
    return pruned.tree_.impurity[1], weakest, pruned.predict_proba([[0]])[0, 1]


@solves
def test_there_and_back(x, first, second, intercepts, outputs, last):
    model = MLPClassifier(2).partial_fit([x], [1], classes=[0, 1])
    model.intercepts_ = [np.array(intercepts, float), np.array([last], float)]

    def loss(weights):
        hidden = np.array([[weights[1], first[1]], second], float)
        model.coefs_ = [hidden, np.array([[weights[0]], [outputs[1]]], float)]
        return -np.log(model.predict_proba([x])[0, 1])

    start, hidden = (
        [outputs[0], first[0]],
        np.maximum(0, x @ np.array([first, second]) + intercepts),
    )
    assert hidden[1] == 0
    return *hidden, np.exp(-loss(start)), loss(start), *approx_fprime(start, loss)


@solves
def test_good_or_bad_review(good, bad, share):
    model = MultinomialNB(class_prior=[share, 1 - share]).fit([good, bad], [0, 1])
    chances = np.exp(model.feature_log_prob_[:, :2]).ravel()
    return *chances, model.predict_proba([[2, 1, 0]])[0, 0]


@solves
def test_rare_word_counts_more(texts, rare, repeats):
    model = TfidfVectorizer().fit(["dear refund"] * rare + ["dear"] * (texts - rare))
    return *model.idf_, *model.transform(["dear " * repeats + "refund"]).toarray()[0]
