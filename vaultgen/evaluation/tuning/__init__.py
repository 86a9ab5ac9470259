"""Grid search over a model's parameters, nested inside each fold."""
