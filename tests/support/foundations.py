import numpy as np
import pandas as pd
from support.checked import ONE_MODEL, checked


def lesson(topic, vault, source, settings=""):
    return checked(topic, vault, source, settings + ONE_MODEL)


def gaussians(gap, rows=120):
    """Two round classes whose centres are `gap` apart in each feature."""
    y = np.arange(rows) % 2
    a, b = np.random.default_rng(0).normal(gap * y, size=(2, rows)).round(3)
    return pd.DataFrame({"a": a, "b": b, "label": np.array(["no", "yes"])[y]})
