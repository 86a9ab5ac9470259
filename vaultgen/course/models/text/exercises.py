"""A review judged by multinomial naive Bayes, and one weighed by TF-IDF."""

from random import Random

from vaultgen.course.exercise import Problem, distinct, exercise
from vaultgen.notes.worked import ln, n, sqrt


@exercise(
    "by hand", a="great, if good; dull, if good; great, if bad; dull, if bad", b="probability"
)
def good_or_bad_review(dice: Random) -> Problem | None:
    # The counts of "great", "dull" and "plot", which are the whole vocabulary.
    good = [dice.randint(5, 9), 0, dice.randint(2, 5)]
    bad = [dice.randint(1, 2), dice.randint(4, 8), dice.randint(2, 5)]
    share = dice.choice([0.4, 0.5, 0.6, 0.7])
    chances = [[(n(each) + 1) / (n(sum(row)) + 3) for each in row[:2]] for row in (good, bad)]
    products = [
        n(prior) * n(great.value) ** 2 * dull.value
        for prior, (great, dull) in zip((share, round(1 - share, 1)), chances, strict=True)
    ]
    posterior = n(products[0].value) / (n(products[0].value) + products[1].value)
    if not distinct(posterior.value, 0.5, by=0.05):
        return None
    return Problem(
        {"good": good, "bad": bad, "share": share},
        {"a": (*chances[0], *chances[1]), "b": posterior},
        {"products": products, "answer": "good" if posterior.value > 0.5 else "bad"},
    )


@exercise("by hand", a="IDF of dear; IDF of refund", b="dear; refund")
def rare_word_counts_more(dice: Random) -> Problem | None:
    texts, rare, repeats = dice.choice([49, 79, 99]), dice.randint(1, 9), dice.randint(2, 3)
    rarity = [ln((n(1) + texts) / (n(1) + holding)) + 1 for holding in (texts, rare)]
    raw = [n(repeats) * rarity[0].value, n(1) * rarity[1].value]
    if raw[1].value < raw[0].value + 0.1:
        return None
    length = sqrt(n(raw[0].value) ** 2 + n(raw[1].value) ** 2)
    return Problem(
        {"texts": texts, "rare": rare, "repeats": repeats},
        {"a": (*rarity,), "b": tuple(n(each.value) / length.value for each in raw)},
        {"raw": raw, "length": length},
    )
