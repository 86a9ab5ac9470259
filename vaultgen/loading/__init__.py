"""Turns a vault's settings into data, models and an evaluation."""
