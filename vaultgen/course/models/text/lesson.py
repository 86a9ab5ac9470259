"""Text classification: the bag of words, TF-IDF, and multinomial naive Bayes."""

import numpy as np

from vaultgen.evaluation.results import ModelResult
from vaultgen.notes.context import Context
from vaultgen.notes.note import Draft, public_plot
from vaultgen.notes.topic import Lesson
from vaultgen.notes.worked import ln, n, worked

from . import messages
from .compute import LABELS, MESSAGES, Filter, bag_of_words, left_out_mistakes, words_of
from .figures import heaviest_words, word_table
from .formulas import tf_idf

FEW = ("win a free prize", "are you free tonight", "see you at home tonight")  # For the table.
WEIGHED = "claim your free gift today"  # By TF-IDF.
NEW = "free prize tonight"
_HEAVIEST = 6


async def teach(context: Context, result: ModelResult | None = None) -> Draft:
    fitted = Filter.fit(MESSAGES, LABELS)
    bags, leanings = bag_of_words(MESSAGES, fitted.vocabulary), fitted.leanings
    ranked = sorted(leanings, key=leanings.__getitem__)
    heaviest = [
        {word: 1 / leanings[word] for word in ranked[:_HEAVIEST]},
        {word: leanings[word] for word in ranked[::-1][:_HEAVIEST]},
    ]
    columns = list(dict.fromkeys(word for text in FEW for word in words_of(text)))
    mistakes = await context.run(left_out_mistakes)
    values = {
        "messages": messages,
        "size": len(MESSAGES),
        "fitted": fitted,
        "columns": columns,
        "few": list(zip(FEW, bag_of_words(FEW, columns), strict=True)),
        "empty": (bags == 0).mean(),
        "heaviest": [list(side) for side in heaviest],
        "mistakes": mistakes,
        "right": len(MESSAGES) - len(mistakes),
        **_weighed(fitted),
        **_judged(fitted),
    }
    figures = {
        "bag": public_plot(word_table, bags, LABELS),
        "words": public_plot(heaviest_words, heaviest),
    }
    return Draft(values, figures, figure_prefix="model-text-")


def _weighed(fitted: Filter) -> dict[str, object]:
    """TF-IDF of one training message."""
    words, bags = words_of(WEIGHED), bag_of_words(MESSAGES, fitted.vocabulary)
    at = [fitted.vocabulary.index(word) for word in words]
    holding, raw = (bags[:, at] > 0).sum(axis=0), tf_idf(bags)[MESSAGES.index(WEIGHED), at]
    length = np.linalg.norm(raw)
    return {
        "weighed": WEIGHED,
        "weights": list(zip(words, holding, raw, raw / length, strict=True)),
        "first_weight": worked(n(1) * (ln((n(1) + len(bags)) / (n(1) + holding[0])) + 1), 3),
        "length": length,
    }


def _judged(fitted: Filter) -> dict[str, object]:
    """The posterior of one new message."""
    words, totals, size = words_of(NEW), fitted.counts.sum(axis=1), len(fitted.vocabulary)
    counts = fitted.counts[:, [fitted.vocabulary.index(word) for word in words]]
    products = []
    for texts, row, whole in zip(fitted.texts, counts, totals, strict=True):
        product = n(texts) / len(MESSAGES)
        for count in row:
            product *= n(count + 1) / (whole + size)
        products.append(product)
    ham, spam = (each.value for each in products)
    return {
        "new": NEW,
        "totals": totals,
        "tally": list(zip(words, counts.T, [fitted.leanings[w] for w in words], strict=True)),
        "unseen": worked((n(counts[0, 1]) + 1) / (n(totals[0]) + size)),
        "products": [worked(each) for each in products],
        "posterior": worked(n(spam) / (n(spam) + ham), 2),
        "chance": fitted.chance_of_spam(NEW),
    }


LESSON = Lesson(
    "Text Classification",
    "Models",
    teach,
    estimator="MultinomialNB",
    stands_alone=True,
    card=(2, 1),
    edges_in={"Gaussian Naive Bayes": "with word counts"},
)
