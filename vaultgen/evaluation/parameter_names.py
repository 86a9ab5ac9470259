"""Leads from a parameter's name in a textbook to its name in scikit-learn."""

import re
from collections.abc import Iterable

from vaultgen.errors import did_you_mean

STARTS_PROCESSES = re.compile(r"(?:.*_)?(?:jobs|n?threads?|thread_count|workers)")
NAMES_A_PATH = re.compile(r"(?:.*_)?(?:memory|path|dir|folder|file|filename)")

# Of several meanings, the first that the model has counts.
_MEANINGS = {
    "k": ("n_neighbors",),
    "distance": ("metric",),
    "trees": ("n_estimators", "max_iter"),
    "depth": ("max_depth",),
    "lambda": ("alpha", "reg_lambda", "l2_regularization", "reg_param"),
    "lr": ("learning_rate_init", "eta0", "learning_rate"),
    "epochs": ("max_iter",),
    "iterations": ("max_iter",),
    "layers": ("hidden_layer_sizes",),
    "seed": ("random_state",),
}


def parameter_hint(name: str, known: Iterable[str]) -> str:
    """A sentence with the parameter that is probably meant, or with all that a block may set."""
    offered = [p for p in known if not (STARTS_PROCESSES.fullmatch(p) or NAMES_A_PATH.fullmatch(p))]
    meant = next((each for each in _MEANINGS.get(name.lower(), ()) if each in offered), name)
    return did_you_mean(meant, offered)
