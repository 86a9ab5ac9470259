"""Scores and curves, computed from finished predictions."""
