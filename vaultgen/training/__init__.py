"""Pipelines and experiments. They give plain records, free of scikit-learn."""
