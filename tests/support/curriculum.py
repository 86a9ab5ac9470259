"""The notes that a vault with the default models must hold."""

LESSONS = {
    "Foundations": [
        "Classification Models", "Dataset Terminology", "The Dataset", "Cross-Validation",
        "Feature Scaling", "Distance Metrics", "Bayes Rule",
    ],
    "Models": [
        "K Nearest Neighbors", "Logistic Regression", "Gaussian Naive Bayes",
        "Linear Discriminant Analysis", "SGD Classifier", "Support Vector Classifier",
        "Random Forest", "Dummy Classifier", "Model Comparison",
    ],
    "Evaluation": [
        "Binary Classifier", "Confusion Matrix", "Precision and Recall", "F1 Score",
        "Decision Threshold", "Precision-Recall Curve", "ROC Curve", "ROC or PR Curve",
        "Calibration", "Error Analysis",
    ],
    "Beyond Binary": [
        "Multiclass Classification", "One-versus-Rest", "One-versus-One", "Data Augmentation",
        "Multilabel Classification", "Classifier Chain", "Multioutput Classification",
    ],
}  # fmt: skip
REFERENCE = ["Formula Sheet", "Common Mistakes", "Flashcards", "Training Cost", "What Changed"]

LESSON_PATHS = [f"{folder}/{title}.md" for folder, titles in LESSONS.items() for title in titles]
ALL_PATHS = ["Home.md", *LESSON_PATHS, *(f"Reference/{title}.md" for title in REFERENCE)]
