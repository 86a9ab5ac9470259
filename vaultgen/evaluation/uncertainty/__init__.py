"""Intervals for scores and their differences, and the verdicts that follow from them."""
