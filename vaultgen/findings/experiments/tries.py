"""The record of what was tried. An entry is one variation, on one split, by one metric."""

import base64
import math
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from vaultgen.arrays import Floats
from vaultgen.evaluation.uncertainty.intervals import Estimate, Noise

KEPT_WHOLE = 200  # Entries with their settings and scores, at about 1 kB each.
KEPT = 2000  # Beyond the whole ones, an entry only says that there was such a try.
_DRAWS = 500  # The first resamples, which give a margin to within a few percent.
_STEPS = 255
_ANY_NOISE = Noise(1, 1, 1, 0, 0, "")

Packed = Mapping[str, Any]


@dataclass(frozen=True)
class Try:
    """One entry of the ledger. Its field names are stored in vaults."""

    split: str  # A hash of the training data and their first folds,
    variation: str  # of all that makes the model,
    scoring: str  # and of the metric with its resamples.
    candidates: int = 1  # Among which a search chose.
    name: str = ""  # Empty, like all that follows, once the entry is no longer whole.
    title: str = ""
    settings: tuple[str, ...] = ()  # Lines of TOML. The first names the estimator.
    code: str = ""  # A hash of the code, if that is not scikit-learn's.
    metric: str = ""
    sign: int = 1
    estimate: Packed | None = None  # None also if the metric cannot score this model.
    rows: str = ""  # A hash of the rows and all folds, without the columns. Empty in old entries.
    columns: tuple[str, ...] = ()  # The names of a table's features, unless they are very many.

    @property
    def identity(self) -> tuple[str, str]:
        """What was tried, however it was scored."""
        return self.split, self.variation

    @property
    def family(self) -> str:
        """What the tries that can be paired share."""
        return self.rows or self.split

    @property
    def key(self) -> tuple[str, str, str]:
        return self.split, self.variation, self.scoring

    @property
    def score(self) -> float | None:
        return None if self.estimate is None else float(self.estimate["value"])

    @property
    def merit(self) -> float:
        """The score, signed so that higher is better."""
        return -math.inf if self.score is None else self.sign * self.score


def read_tries(ledger: Iterable[Mapping[str, Any]]) -> list[Try]:
    """The ledger's tries, oldest first, without duplicates and damaged entries."""
    tries: dict[tuple[str, str, str], Try] = {}
    for entry in ledger:
        with suppress(TypeError, ValueError, KeyError):
            lists = {
                "settings": tuple(entry["settings"]),
                "columns": tuple(entry.get("columns", ())),
            }
            each = Try(**{**entry, **lists})
            if each.estimate is not None:
                unpack(each.estimate, _ANY_NOISE)  # Raises if it is damaged.
            if each.key not in tries or not tries[each.key].name:
                tries[each.key] = each
    return list(tries.values())


def as_ledger(tries: Iterable[Try]) -> list[dict[str, Any]]:
    return [asdict(each) for each in tries]


def with_tries(known: Sequence[Try], current: Sequence[Try]) -> list[Try]:
    """The known tries and the current ones. An entry is replaced only if its score moved."""
    tries = {each.key: each for each in known}
    for each in current:
        old = tries.get(each.key)
        if not (old and old.name and math.isclose(old.merit, each.merit)):
            tries[each.key] = each
    return _bounded(list(tries.values()), current)


def _bounded(tries: Sequence[Try], current: Sequence[Try]) -> list[Try]:
    """The tries that fit the limits. Old ones and other splits go first, the best ones last."""
    keys, splits = {each.key for each in current}, {each.family for each in current}
    by_merit = sorted(tries, key=lambda each: each.merit)
    best = {each.key for each in {(e.family, e.scoring): e for e in by_merit}.values()}

    def worth(each: Try) -> tuple[bool, ...]:
        return each.key in keys, each.family in splits, each.key in best

    wanted = sorted(tries, key=worth)[::-1][:KEPT]
    whole = set([each.key for each in wanted if each.name][: max(KEPT_WHOLE, len(keys))])
    kept = {each.key for each in wanted}
    return [
        each if each.key in whole else Try(*each.key, each.candidates, rows=each.rows)
        for each in tries
        if each.key in kept
    ]


def pack(estimate: Estimate) -> Packed:
    """The estimate as JSON values: each fold's score, or each resampled score as one byte."""
    packed = {"value": estimate.value, "interval": list(estimate.interval)}
    if not estimate.noise.resampled:
        return packed | {"folds": estimate.draws.round(8).tolist()}
    draws = estimate.draws[:_DRAWS]
    low, high = float(draws.min()), float(draws.max())
    steps = np.round((draws - low) / ((high - low) or 1) * _STEPS).astype(np.uint8)
    return packed | {"range": [low, high], "draws": base64.b64encode(steps.tobytes()).decode()}


def unpack(packed: Packed, noise: Noise) -> Estimate:
    """The reverse of `pack`. `noise` is shared by all comparable tries, so it is not stored."""
    low, high = packed["interval"]
    return Estimate(float(packed["value"]), (low, high), _draws(packed), noise)


def _draws(packed: Packed) -> Floats:
    if "draws" not in packed:
        return np.array(packed["folds"], dtype=float)
    low, high = packed["range"]
    steps = np.frombuffer(base64.b64decode(packed["draws"]), np.uint8).reshape(_DRAWS)
    return np.asarray(low + steps / _STEPS * (high - low))
