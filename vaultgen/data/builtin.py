"""The data sets that come with scikit-learn."""

from dataclasses import replace

import numpy as np

from vaultgen.data.dataset import Dataset, Feature, Subset
from vaultgen.data.source import About, Source
from vaultgen.data.split import stratified_folds, stratified_split

_UCI = "from the UCI Machine Learning Repository, as bundled with scikit-learn"
_ABOUT = {
    "digits": About(
        "the digits data",
        "digit",
        "stratified",
        "digits",
        "image",
        "Each image is one handwritten digit, reduced to a coarse grid in which a pixel counts "
        "the ink in its square.",
        f"E. Alpaydin and C. Kaynak (1998), *Optical Recognition of Handwritten Digits*, {_UCI}.",
        digits=True,
    ),
    "iris": About(
        "the iris data",
        "species",
        "stratified",
        "iris",
        "flower",
        "Each flower is an iris whose petals and sepals were measured in centimetres.",
        "Measured by Edgar Anderson and published by R. A. Fisher (1936), as bundled with "
        "scikit-learn.",
    ),
    "wine": About(
        "the wine data",
        "cultivar",
        "stratified",
        "wine",
        "wine",
        "Each wine comes from one region of Italy and was analysed chemically. The label is the "
        "cultivar, the variety of vine that it was made from.",
        f"M. Forina and colleagues, donated by Stefan Aeberhard, {_UCI}.",
    ),
    "breast_cancer": About(
        "the breast cancer data",
        "diagnosis",
        "stratified",
        "breast_cancer",
        "tumour",
        "Each tumour is described by the size, shape and texture of the cell nuclei in an image of "
        "a needle biopsy.",
        f"W. H. Wolberg, W. N. Street and O. L. Mangasarian, University of Wisconsin, {_UCI}.",
    ),
}
# scikit-learn's names for the wines, and what a reader is shown.
_CULTIVARS = {"class_0": "Barolo", "class_1": "Grignolino", "class_2": "Barbera"}
_WINE_FEATURES = {
    "malic_acid": "malic acid",
    "alcalinity_of_ash": "alkalinity of ash",
    "total_phenols": "total phenols",
    "nonflavanoid_phenols": "non-flavanoid phenols",
    "color_intensity": "colour intensity",
    "od280/od315_of_diluted_wines": "ultraviolet ratio",
}


def column_name(feature: Feature, about: About) -> str:
    """A feature's name in files and programs. For a bundled set that is scikit-learn's name."""
    renamed = _WINE_FEATURES if about.built_in == "wine" else {}
    return next((name for name, shown in renamed.items() if shown == feature.name), feature.name)


def pixel_features(height: int, width: int) -> tuple[Feature, ...]:
    return tuple(Feature(f"pixel ({row}, {column})") for row, column in np.ndindex(height, width))


def read_bundled(name: str, test_size: float, folds: int, seed: int) -> Source:
    """Loads one of scikit-learn's data sets and splits it."""
    from sklearn import datasets

    bunch = getattr(datasets, f"load_{name}")()
    labels, y = np.unique(bunch.target_names[bunch.target], return_inverse=True)
    whole = Subset(bunch.data, y, np.arange(len(y)))
    # Splitting on scikit-learn's own codes gives the rows that a reader's own split would.
    train, test = (whole.take(rows) for rows in stratified_split(bunch.target, test_size, seed))
    parts = train, test, stratified_folds(train.y, folds)
    if name == "digits":
        data = Dataset(*parts, pixel_features(8, 8), labels, seed, "images", (8, 8), max_pixel=16)
    else:
        names = map(str, bunch.feature_names)
        features = tuple(Feature(_WINE_FEATURES.get(each, each)) for each in names)
        data = Dataset(*parts, features, labels, seed, "measurements")
    return Source(replace(data, names=_CULTIVARS) if name == "wine" else data, _ABOUT[name])
