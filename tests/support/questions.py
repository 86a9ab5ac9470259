"""Forty questions for the site's search, each with the passages that answer it.

A language model wrote them, as students might put them, before the ranking was changed. The ten in
`HELD_OUT` took no part in tuning it until it had been measured on them once, at nine.

An answer is a pattern for the page's title, and one for the passage with its heading.
"""
# ruff: noqa: E501

TUNING = {
    "how is F1 calculated": ("F1 Score", "harmonic mean|F₁ = "),
    "understand precision": ("Precision and Recall", "precision.*(share|right|TP)|yes is right|Precision answers"),
    "k-fold": ("Cross-Validation", r"\bk\b.*fold|equal parts"),
    "data leakage": ("Cross-Validation", "Leakage is"),
    "type I error": ("Confusion Matrix", "type I"),
    "imbalanced classes": ("Binary Classifier|The Dataset|Dummy Classifier", "skewed|imbalanced"),
    "what is overfitting": ("Bias and Variance|Cross-Validation", "overfit"),
    "difference between sensitivity and specificity": ("ROC Curve", "specificity"),
    "why do we scale features before knn": ("Feature Scaling|K Nearest", "scal.*distance|distance.*scal"),
    "what does the kernel do in an SVM": ("Support Vector Classifier$", "kernel"),
    "why is naive bayes called naive": ("Gaussian Naive Bayes$", "naive because|independen"),
    "what is one-hot encoding": ("Categories and Gaps", "one-hot"),
    "macro vs weighted average": ("Multiclass Classification", "macro.*weighted|weighted.*macro"),
    "when should I use a PR curve instead of ROC": ("ROC or PR Curve", "rare|prevalence"),
    "what is the learning rate in boosting": ("Gradient Boosting", "learning rate"),
    "how do I handle missing values": ("Categories and Gaps", "missing|imput|median"),
    "what is a stratified split": ("The Dataset|Cross-Validation", "stratif"),
    "intuition behind the sigmoid function": ("Logistic Regression$", "sigmoid"),
    "eli5 gini impurity": ("Random Forest$|Decision Tree", "Gini"),
    "please summarize bagging": ("Random Forest$", "bagging"),
    "manhattan distance tutorial": ("Distance Metrics", "Manhattan"),
    "how to interpret the brier score": ("Calibration", "Brier"),
    "im struggling with hinge loss": ("SGD Classifier$", "hinge"),
    "what are the drawbacks of grid search": ("Hyperparameter Tuning", "grid"),
    "rationale for a baseline classifier": ("Dummy Classifier$|Binary Classifier", "baseline|to beat"),
    "guidance on picking the optimal threshold": ("Decision Threshold|Precision-Recall Curve", "(pick|choos|best|cost).*threshold|threshold.*(pick|choos|best|cost)"),
    "prior and posterior clarification": ("Bayes Rule", "prior.*posterior|posterior.*prior"),
    "hamming loss calculation": ("Multilabel Classification", "Hamming"),
    "basics of LDA versus PCA": ("Linear Discriminant Analysis$", "PCA"),
    "confidense interval of acuracy": ("Uncertainty of a Score", "interval"),
}  # fmt: skip
HELD_OUT = {
    "what is a false negative": ("Confusion Matrix", "false negative"),
    "what are support vectors": ("Support Vector Classifier$", "support vectors"),
    "how many classifiers does one vs one need": ("One-versus-One", "pair|duels"),
    "what does a learning curve show": ("Bias and Variance", "learning curve"),
    "why use nested cross validation": ("Hyperparameter Tuning", "nested"),
    "how is recall calculated": ("Precision and Recall", "recall.*(share|found|TP)|are found"),
    "softmax in layman's terms": ("Logistic Regression$", "softmax"),
    "overview of data augmentation": ("Data Augmentation", "augment|copies"),
    "i dont get the curse of dimensionality": ("K Nearest Neighbors$|Distance Metrics", "curse"),
    "benefits of standardizing my features": ("Feature Scaling", "standardi"),
}
