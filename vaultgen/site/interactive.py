"""Reads the data that make a figure interactive: `name.json` beside `name.svg`."""

import json
import posixpath

from vaultgen.site.vault import Vault

_POINTS = ("features", "classes", "colours", "points", "labels", "scale", "query", "k")
_FIELDS = {
    "threshold": (
        *("positive", "negative", "score_name", "positives", "negatives"),
        *("thresholds", "tp", "fp", "start", "target", "sparse"),
    ),
    "cut": ("names", "scores", "labels", "positive"),
    "neighbours": _POINTS,
    "minkowski": (*_POINTS, "p"),
    "fisher": ("features", "classes", "class_ids", "colours", "groups", "axes"),
    "sigmoid": ("feature", "classes", "colours", "values", "labels", "middle", "rate"),
    "rarity": ("tpr", "fpr", "start", "one_in", "average_precision", "roc_auc"),
    "prior": ("classes", "colours", "likelihoods", "priors"),
}
_DEFAULTS: dict[str, dict[str, object]] = {
    "minkowski": {"k": 5},
    "threshold": {"target": None, "sparse": False},
}


def figure_data(vault: Vault, image: str) -> str | None:
    """The JSON that makes an image interactive, or None if it has none that may be published.

    Only the fields that the page needs are kept. Raises ValueError if one is missing.
    """
    path = posixpath.splitext(image)[0] + ".json"
    if path not in vault.files:
        return None
    content = (vault.root / path).read_bytes()
    try:
        data = json.loads(content)
    except ValueError:
        return None  # somebody else's file, for all we know
    if not isinstance(data, dict) or not vault.privacy.allows_data(path, content, data):
        return None
    fields = _FIELDS.get(str(data.get("kind")))
    if fields is None:
        return None
    data = _DEFAULTS.get(data["kind"], {}) | data
    if missing := [name for name in fields if name not in data]:
        raise ValueError(f'it has no "{missing[0]}"')
    shown = {name: data[name] for name in ("kind", *fields)}
    return json.dumps(shown, separators=(",", ":"), allow_nan=False)
