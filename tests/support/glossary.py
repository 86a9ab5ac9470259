"""The course's terms, and the lessons that use one too early.

`python -m support.glossary VAULT`, run in tests/, lists them for a built vault.
"""

import re
import sys
from pathlib import Path

from support.curriculum import TOPICS
from support.reading import notes_of

from vaultgen.notes.topic import Lesson
from vaultgen.obsidian.links import find_links
from vaultgen.obsidian.properties import split_note

# By the note that defines them: patterns, of any case, that match from the start of a word.
GLOSSARY = {
    "Classification Models": [
        "supervised learning",
        "unsupervised learning",
        "clustering",
        "k-means",
        "decision boundar",
    ],
    "Dataset Terminology": ["feature vector", "categorical", "dimensionality"],
    "The Dataset": ["test set"],
    "Cross-Validation": [
        "cross-validat",
        r"folds?\b",
        "out.of.fold",
        "stratifi",
        "overfit",
        "underfit",
        r"leak(age|s|ed)?\b",
        "balanced accuracy",
        "pipeline",
    ],
    "Bias and Variance": [r"bias\b", "learning curve"],
    "Uncertainty of a Score": [
        "(within|more than|beyond) (the )?noise",
        "(95%|confidence) interval",
        "bootstrap",
        "standard error",
        r"paired (comparison|bootstrap)",
    ],
    "Distance Metrics": ["Euclidean", "Manhattan", "Minkowski", "Chebyshev", "curse of dimension"],
    "Feature Scaling": ["standardis", "normalis", "z-score", "min-max"],
    "Categories and Gaps": ["one-hot", "imput", "gap indicator"],
    "Bayes Rule": [r"priors?\b", "posterior", "likelihood", "base.rate"],
    "Binary Classifier": [r"positive\W* class|positive\*"],
    "Confusion Matrix": ["confusion matri", "false positive", "false negative", "true positive"],
    "Precision and Recall": ["precision", "recall"],
    "F1 Score": ["F1", "harmonic mean"],
    "Decision Threshold": ["decision function", "threshold"],
    "Precision-Recall Curve": ["average precision"],
    "ROC Curve": [r"ROC\b", r"AUC\b", "sensitivity", "specificity"],
    "Calibration": ["calibrat", "reliability curve", "Brier"],
    "Dummy Classifier": ["dummy"],
    "K Nearest Neighbors": [r"KNN\b|k.nearest.neighbours"],
    "Logistic Regression": ["logistic regression", "sigmoid", "log loss", "softmax", "regularis"],
    "Gaussian Naive Bayes": ["naive Bayes"],
    "Linear Discriminant Analysis": [r"LDA\b|linear discriminant", r"PCA\b|principal component"],
    "SGD Classifier": [r"SGD\b|stochastic gradient", "hinge"],
    "Support Vector Classifier": [r"SV[CM]s?\b|support vector", "kernel", r"RBF\b"],
    "Decision Tree": ["decision tree", "Gini", "information gain", "pruning"],
    "Random Forest": ["random forest", "bagging"],
    "Gradient Boosting": ["boosting"],
    "Neural Network": ["neural network", "perceptron", "hidden layer", "ReLU", "backpropagation"],
    "Text Classification": ["bag of words", "TF-IDF", "vocabulary"],
    "Hyperparameter Tuning": ["hyperparameter", "grid search", "nested"],
    "Multiclass Classification": ["multiclass", "macro"],
    "One-versus-Rest": ["one-versus-rest"],
    "One-versus-One": ["one-versus-one"],
    "Data Augmentation": ["augment"],
    "Multilabel Classification": ["multilabel"],
    "Classifier Chain": ["classifier chain"],
    "Multioutput Classification": ["multioutput"],
}
ORDER = [topic.title for topic in TOPICS.values()]
TAUGHT = {t.title for t in TOPICS.values() if isinstance(t, Lesson) and t.chapter != "Reference"}
_NOT_PROSE = re.compile(
    r"```.*?```|`[^`\n]*`|\$\$.*?\$\$|\$[^$\n]+\$|!?\[\[.*?\]\]|^\^[\w-]+$| \^[\w-]+$",
    re.DOTALL | re.MULTILINE,
)


def prose(text):
    """Blanks code, formulas and links, so that all else keeps its place."""
    return _NOT_PROSE.sub(lambda found: "\0" * len(found[0]), text)


def by_title(notes):
    """The bodies of a vault's notes, which are given by path, or of `written` ones."""
    return {
        Path(f"{name.removesuffix('.md')}.md").stem: split_note(getattr(note, "body", note))[1]
        for name, note in notes.items()
    }


def early_uses(notes):
    """(lesson, words, defining note), where no link to that note comes by their paragraph's end."""
    found = []
    for title, body in by_title(notes).items():
        if title not in TAUGHT | {"The Dataset"}:
            continue
        text, links = prose(body), find_links(body)
        for later in ORDER[ORDER.index(title) + 1 :]:
            linked = min((link.start for link in links if link.target == later), default=len(body))
            for term in GLOSSARY.get(later, ()):
                # A heading only announces the paragraph that explains it.
                use = re.search(rf"(?im)^(?!#).*?\b((?:{term})\w*)", text)
                if use and linked >= f"{body}\n\n".index("\n\n", use.end()):
                    found.append((title, use[1], later))
    return found


def undefined(notes):
    """(note, term), where the note that should define a term never sets it in bold or italics."""
    found = []
    for title, body in by_title(notes).items():
        stressed = "\n".join(re.findall(r"\*[^*\s][^*\n]{0,48}\*", prose(body).replace("**", "*")))
        missing = (t for t in GLOSSARY.get(title, ()) if not re.search(rf"(?i)\b({t})", stressed))
        found += [(title, term) for term in missing]
    return found


if __name__ == "__main__":
    vault = notes_of(Path(sys.argv[1]))
    for lesson, words, note in early_uses(vault):
        print(f"{lesson}: {words!r} needs a link to [[{note}]]")
    for note, term in undefined(vault):
        print(f"{note}: should define {term!r}, in bold or italics")
