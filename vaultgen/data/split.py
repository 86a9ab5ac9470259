"""Divides rows into a training set, a test set and folds."""

from vaultgen.arrays import Ints
from vaultgen.data.dataset import Fold
from vaultgen.errors import InputError


def stratified_split(y: Ints, test_size: float, seed: int) -> tuple[Ints, Ints]:
    """Positions of the training rows and of the test rows."""
    import numpy as np
    from sklearn.model_selection import train_test_split

    try:
        train, test = train_test_split(
            np.arange(len(y)), test_size=test_size, stratify=y, random_state=seed
        )
    except ValueError:
        raise InputError(
            f"`data.test_size` is {test_size}, which leaves one side of the split without a row "
            "of each class. Choose a share nearer 0.25."
        ) from None
    return train, test


def stratified_folds(y: Ints, folds: int) -> tuple[Fold, ...]:
    """Unshuffled, as `cv=3` gives them in scikit-learn."""
    from sklearn.model_selection import StratifiedKFold

    return tuple(Fold(*sides) for sides in StratifiedKFold(folds).split(y, y))
