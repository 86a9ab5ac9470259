"""The reading order. Each name is a module of this package that has `async def notes(study)`."""

READING_ORDER = (
    "home",
    # Foundations
    "classification_models",
    "terminology",
    "the_dataset",
    "cross_validation",
    "distance_metrics",
    "feature_scaling",
    "bayes_rule",
    # Evaluation
    "binary_classifier",
    "confusion_matrix",
    "precision_recall",
    "f1_score",
    "decision_threshold",
    "pr_curve",
    "roc_curve",
    "roc_or_pr",
    "calibration",
    "error_analysis",
    # Models, in the order of the settings
    "models",
    "model_comparison",
    # Beyond Binary
    "multiclass",
    "one_versus_rest",
    "one_versus_one",
    "augmentation",
    "multilabel",
    "classifier_chain",
    "multioutput",
    # Reference
    "formula_sheet",
    "common_mistakes",
    "flashcards",
    "training_cost",
    "what_changed",
)
