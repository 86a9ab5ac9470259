"""Evaluates models on data. It knows no vault, settings file or note. Start at core.py."""
