"""Lines of Python that Reproduce blocks share. They must compute what evaluation/ does."""

import re
import textwrap
from collections.abc import Sequence

from markupsafe import Markup as Markdown

from vaultgen.data.dataset import Dataset
from vaultgen.evaluation.models import Model
from vaultgen.evaluation.results import BinaryResult, CrossValidation, FoldChoice
from vaultgen.notes.context import Context
from vaultgen.notes.example_data import ExampleData
from vaultgen.notes.filters import callout

_IMPORT = re.compile(r"import \S.*|from (\S+) import (.+)")
_ONE_THREAD = """from threadpoolctl import threadpool_limits
threadpool_limits(1)  # Several threads would choose differently among equally near neighbours.
"""
_USUAL = "from sklearn.model_selection import cross_val_predict"
_FORWARD_FOLDS = """import numpy as np
def cross_val_predict(model, X, y, cv, method="predict"):
    # scikit-learn's own refuses folds that go forward in time.
    fits = ((model.fit(X.iloc[train], y[train]), X.iloc[held]) for train, held in cv)
    return np.concatenate([getattr(fit, method)(rows) for fit, rows in fits])
"""
_LABELS_KEPT = """import numpy as np
from sklearn.model_selection import check_cv
def cross_val_predict(model, X, y, cv, method="predict"):
    # scikit-learn's own renumbers the labels, which this model may name.
    folds = list(check_cv(cv, y, classifier=True).split(X, y))
    fits = ((model.fit(X.take(train, 0), y[train]), X.take(held, 0)) for train, held in folds)
    answers = np.concatenate([getattr(fit, method)(rows) for fit, rows in fits])
    return answers[np.concatenate([held for _, held in folds]).argsort()]
"""
_BY_FOLD = """import numpy as np
from sklearn.model_selection import check_cv
def predict_by_fold(models, X, y, cv, method="predict"):
    # Like cross_val_predict, with a model for each fold.
    folds, answers = list(check_cv(cv, y, classifier=True).split(X, y)), []
    for each, (train, held) in zip(models, folds):
        answers.extend(getattr(each.fit(X.take(train, 0), y[train]), method)(X.take(held, 0)))
    return np.array(answers)[np.concatenate([held for _, held in folds]).argsort()]
"""


def reproduce(source: str) -> Markdown:
    """The folded Reproduce callout around this Python, with its imports gathered at the top."""
    plain, names, code = {"import vaultgen"}, dict[str, set[str]](), []
    text = textwrap.dedent(str(source))
    for line in (_ONE_THREAD * ("KNeighbors" in text) + text).split("\n"):
        if not (match := _IMPORT.fullmatch(line.rstrip())):
            code.append(line.rstrip())
        elif match[1]:
            names.setdefault(match[1], set()).update(match[2].split(", "))
        else:
            plain.add(match[0])
    imports = sorted(plain) + [
        f"from {module} import {', '.join(sorted(names[module]))}" for module in sorted(names)
    ]
    body = re.sub(r"\n{3,}", "\n\n", "\n".join([*imports, "", *code])).strip()
    return callout(
        f"Run this in the vault's folder.\n\n```python\n{body}\n```", "example", "Reproduce", True
    )


class Snippets:
    """Writes lines of Python for a Reproduce block. Templates have one as `snippet`."""

    def __init__(self, context: Context) -> None:
        self._context = context

    def load(self, data: Dataset | None = None, example: ExampleData | None = None) -> Markdown:
        """Sets `data` to the vault's data or the example's, or to the sample `data` of them."""
        whole, borrowed = (example or self._context).data, example and example.borrowed
        line = 'data = vaultgen.load(".", "digits")' if borrowed else 'data = vaultgen.load(".")'
        if data and len(data.test) < len(whole.test):
            line += f".sample({len(data.train)}, test_rows={len(data.test)})"
        elif data and len(data.train) < len(whole.train):
            line += f".sample({len(data.train)})"
        return Markdown(line)

    def model(self, model: Model, variable: str = "model") -> Markdown:
        """Sets a variable to the unfitted pipeline."""
        imports, made = self._made(model)
        return Markdown("\n".join([*imports, f"{variable} = {made}"]))

    def in_folds(
        self, model: Model, choices: Sequence[FoldChoice], variable: str = "model"
    ) -> Markdown:
        """Like `model`. With a search, it sets a list: the pipeline that each fold chose."""
        if not choices:
            return self.model(model, variable)
        made = [self._made(model.taking(each.candidate)) for each in choices]
        lines = list(dict.fromkeys(line for imports, _ in made for line in imports))
        lines += [] if model.kind else ["from sklearn.base import clone"]
        lines.append(f"{variable} = [  # With the values that the search chose inside each fold.")
        # The name in a user's file may be one object, which each `set_params` changes.
        lines += [f"    {each}," if model.kind else f"    clone({each})," for _, each in made]
        return Markdown("\n".join([*lines, "]"]))

    def out_of_fold(
        self, model: Model, cv: CrossValidation, variable: str, method: str = "predict"
    ) -> Markdown:
        """Sets `data`, `model`, the truth `y`, and a variable to the answers out of fold."""
        name, definition = self._predictor(model, cv.choices, method != "predict")
        asked = "" if method == "predict" else f', method="{method}"'
        lines = [definition, self.load(cv.data), self.in_folds(model, cv.choices)]
        call = f"{name}(model, data.X_train, data.y_train, cv=data.folds{asked})"
        return Markdown("\n".join([*lines, f"y = {self.truth()}", f"{variable} = {call}"]))

    def truth(self) -> Markdown:
        """An expression for the labels of the rows that have out-of-fold predictions."""
        return Markdown("data.y_train[data.held]" if self._forward else "data.y_train")

    def binary(self, result: BinaryResult, *wanted: str) -> Markdown:
        """Sets `data`, `model`, the truth `y`, and `predicted` or `scores` if they are wanted."""
        name, definition = self._predictor(result.model, result.choices)
        lines = [definition] if wanted else []
        lines += [self.load(result.data), self.in_folds(result.model, result.choices)]
        lines.append(f"y = {self.truth()} == data.positive")
        if "predicted" in wanted:
            call = f"{name}(model, data.X_train, {self.target}, cv={self.binary_folds})"
            lines.append(f"predicted = {call}" + (" == data.positive" if self._two else ""))
        if "scores" in wanted:
            lines.append(self._scores(result, "model"))
        return Markdown("\n".join(lines))

    @property
    def target(self) -> Markdown:
        """An expression for the labels that a binary model is trained on."""
        if self._two:
            return Markdown("data.y_train")
        return Markdown("data.y_train == data.positive" if self._forward else "y")

    @property
    def binary_folds(self) -> Markdown:
        """An expression for the `cv` of a binary model."""
        return Markdown(
            len(self._context.data.folds)
            if self._context.evaluation.refolds_binary
            else "data.folds"
        )

    def rival(self, result: BinaryResult, studied: BinaryResult) -> Markdown:
        """After `binary` for the studied model, sets `scores` to those of another."""
        _, definition = self._predictor(result.model, result.choices)
        defined = definition == self._predictor(studied.model, studied.choices)[1]
        lines = [] if defined else [definition]
        lines += [self.in_folds(result.model, result.choices, "rival")]
        return Markdown("\n".join([*lines, self._scores(result, "rival")]))

    def _made(self, model: Model) -> tuple[list[str], str]:
        """The imports and the expression that give its unfitted pipeline."""
        lines, made = list(model.info.imports), model.info.expression
        if model.info.needs_adapter:
            made = f"data.by_label({made})"
        scale, preprocessing = model.spec.scale, self._context.data.preprocessing
        if preprocessing.changes_inputs(scale):
            usual = scale == preprocessing.automatic_scale()
            steps = "data.preprocessing" if usual else f'data.preprocessor("{scale}")'
            lines.append("from sklearn.pipeline import make_pipeline")
            made = f"make_pipeline({steps}, {made})"
        return lines, made

    def _predictor(
        self, model: Model, choices: Sequence[FoldChoice], scored: bool = True
    ) -> tuple[str, str]:
        """The name and the definition of the function that answers out of fold.

        `scored` says that the model may be asked for probabilities or scores.
        """
        if choices:
            return "predict_by_fold", _BY_FOLD
        if self._forward:
            return "cross_val_predict", _FORWARD_FOLDS
        return "cross_val_predict", _LABELS_KEPT if scored and model.may_name_labels else _USUAL

    def _scores(self, result: BinaryResult, model: str) -> Markdown:
        name, _ = self._predictor(result.model, result.choices)
        method = "predict_proba" if result.oof.probabilities else "decision_function"
        arguments = f"{model}, data.X_train, {self.target}, cv={self.binary_folds}"
        call = f'{name}({arguments}, method="{method}")'
        column = self._context.evaluation.positive if self._two else 1
        if result.oof.probabilities:
            return Markdown(f"scores = {call}[:, {column}]")
        return Markdown(f"scores = {'' if column else '-'}{call}")

    @property
    def _forward(self) -> bool:
        return self._context.about.split == "ordered"

    @property
    def _two(self) -> bool:
        return len(self._context.data.labels) == 2
