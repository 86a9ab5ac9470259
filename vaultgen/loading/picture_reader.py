"""The first step of the pipeline that `vaultgen.model` gives for a folder of pictures."""

import os
from pathlib import Path
from typing import Any, Self

from sklearn.base import BaseEstimator, TransformerMixin

from vaultgen.data.pictures import read_pictures


class PictureReader(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Reads a list of paths as the training pictures were read. Rows of pixels pass unchanged."""

    def __sklearn_is_fitted__(self) -> bool:
        return True

    def fit(self, X: Any, y: Any = None) -> Self:
        return self

    def transform(self, X: Any) -> Any:
        given = [X] if isinstance(X, str | os.PathLike) else X
        if getattr(given, "ndim", 1) == 1 and all(isinstance(p, str | os.PathLike) for p in given):
            return read_pictures([Path(path) for path in given]).astype(float)
        return X
