"""Six made-up plant seeds, on which trees are grown by hand. No single split sorts them."""

import numpy as np

WARMTH = np.array([10, 14, 18, 22, 26, 30])
SPROUTED = np.array([0, 0, 1, 1, 1, 0])
CUTS = (WARMTH[:-1] + WARMTH[1:]) // 2
