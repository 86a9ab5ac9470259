"""What a fitted model relies on: importances, learning curves, odds ratios and decision regions."""
