"""Decision thresholds: what each one gives, and which one costs or a target recall call for."""
