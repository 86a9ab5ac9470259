"""Live notes: `vaultgen` blocks and live values in the user's own notes.

Finding what is due imports no NumPy. Only `computing/` does.
"""
