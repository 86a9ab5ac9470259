"""Computes the output of blocks, and live values. It is loaded only if any is due."""
