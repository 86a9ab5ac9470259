"""Writes into a vault that a person also edits, and reports what changed."""
