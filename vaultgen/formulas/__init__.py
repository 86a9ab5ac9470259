"""Each formula of the vault, once: its LaTeX beside the NumPy function that computes it."""
