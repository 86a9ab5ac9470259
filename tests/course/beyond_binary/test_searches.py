"""The hand-written neighbour search and its votes, held against scikit-learn."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import ndimage
from sklearn.metrics import f1_score
from sklearn.model_selection import cross_val_predict
from sklearn.neighbors import KNeighborsClassifier, NearestNeighbors

from vaultgen.course.beyond_binary.augmentation.compute import augment, right_on_test
from vaultgen.course.beyond_binary.augmentation.searches import MOVES, batches, moved, search_moved
from vaultgen.course.beyond_binary.multilabel.compute import tag_digits
from vaultgen.course.beyond_binary.multilabel.searches import fold_pairs, search_pair
from vaultgen.course.beyond_binary.multilabel.tags import tags_of
from vaultgen.course.examples import neighbour_search as search
from vaultgen.data.builtin import pixel_features
from vaultgen.data.dataset import Dataset, Subset
from vaultgen.data.split import stratified_folds


@pytest.fixture(autouse=True)
def small_tiles(monkeypatch):
    """So that small data span several tiles, the last of them narrower than k."""
    monkeypatch.setattr(search, "_TILE", 50)


def images(dtype):
    random = np.random.default_rng(0)
    y = np.arange(262) % 10
    X = random.integers(0, 200, (len(y), 30))
    X[np.arange(len(y)), 3 * y] += 55
    X[-5:] = X[:5]  # Twins, at a distance of 0.
    whole = Subset(X.astype(dtype), y, np.arange(len(y)))
    train, test = whole.take(slice(202)), whole.take(slice(202, None))
    folds, features = stratified_folds(train.y, 3), pixel_features(6, 5)
    return Dataset(train, test, folds, features, np.arange(10), 0, "images", (6, 5), 255.0)


@pytest.mark.parametrize("values", [range(256), (0, 0, 0, 0, 1, 255)])
def test_the_fast_search_is_exact_at_its_widest(values):
    pixels = np.random.default_rng(0).choice(values, (172, 1024)).astype(np.uint8)
    pixels[0], pixels[-1] = 0, 0
    first, second = pixels[:70], pixels[70:]
    forward, backward = search.nearest_each_way(first, second, 4)
    for found, queries, rows in [
        (search.nearest(first, second, 4), first, second),
        (forward, first, second),
        (backward, second, first),
    ]:
        plain = NearestNeighbors(n_neighbors=4).fit(rows.astype(float))
        distances, positions = plain.kneighbors(queries.astype(float))
        assert (found.squared == np.round(distances**2)).all()
        assert (found.rows == positions).all()


@pytest.mark.parametrize("dtype", [np.uint8, np.float32])
def test_augmentation_errs_as_scikit_learn_does(dtype):
    data = images(dtype)

    def fitted(part, moves):
        pictures = data.inputs(part.X).reshape(-1, 6, 5)
        X = np.vstack([ndimage.shift(pictures, (0, *MOVES[move]), order=0) for move in moves])
        model = KNeighborsClassifier(4, weights="distance")
        return model.fit(X.reshape(len(X), -1), np.tile(part.y, len(moves)))

    for searches in [("original",)], batches(data):
        right = right_on_test(data, [search_moved(data, moves) for moves in searches])
        answers = fitted(data.train, sum(searches, ())).predict(data.inputs(data.test.X))
        assert right == (answers == data.test.y).sum()
    train, held = (data.train.take(rows) for rows in data.folds[0])
    result = augment(data)
    for gap, X in (result.centred, held.X), (result.slipped, moved(data, held.X, "right")):
        scores = [fitted(train, moves).score(X, held.y) for moves in (MOVES, ["original"])]
        assert [gap.first, gap.second] == pytest.approx(scores)


@pytest.mark.parametrize("dtype", [np.uint8, np.float32])
def test_tags_are_scikit_learns_out_of_fold(dtype):
    data = images(dtype)
    scores = tag_digits(data, [search_pair(data, pair, 5) for pair in fold_pairs(data)]).scores
    tags = tags_of(data.train.y)
    predicted = cross_val_predict(KNeighborsClassifier(), data.inputs(data.train.X), tags, cv=3)
    assert scores.f1 == pytest.approx(f1_score(tags, predicted, average=None))


def test_wide_images_are_sampled_to_fit_in_memory():
    data = replace(images(np.float32), features=pixel_features(400, 400))
    assert len(search.searchable(data).train) == 50
