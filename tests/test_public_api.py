"""vaultgen uses nothing of scikit-learn that a release may change without notice."""

import ast
import re

import pytest
from sklearn.utils import all_estimators

from vaultgen.environment.resources import NOTE_TEMPLATES, PACKAGE
from vaultgen.evaluation.fitting.spec import _check_values

_PRIVATE = re.compile(r"_[a-z]\w*[a-z0-9]")
_PRIVATE_PATH = re.compile(r"sklearn(\.\w+)*\._[a-z]|from sklearn\S* import .*\b_[a-z]")


@pytest.fixture(scope="module")
def private_names():
    names = {name for _, kind in all_estimators() for name in dir(kind)}
    return set(filter(_PRIVATE.fullmatch, names)) | {"_score_func", "InvalidParameterError"}


def uses(source, private_names):
    """Private paths, and private names that are read off anything but `self`, or quoted."""
    found = {match[0] for match in _PRIVATE_PATH.finditer(source)}
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Attribute) and ast.unparse(node.value) not in ("self", "cls"):
            found |= {node.attr} & private_names
        elif isinstance(node, ast.Call | ast.Compare):
            quoted = (each for each in ast.iter_child_nodes(node) if isinstance(each, ast.Constant))
            found |= {each.value for each in quoted} & private_names
    return found


def test_no_private_name_of_scikit_learn_is_used(private_names):
    found = {path: uses(path.read_text("utf-8"), private_names) for path in PACKAGE.rglob("*.py")}
    for path in NOTE_TEMPLATES.rglob("*.j2"):
        text = path.read_text("utf-8")
        found[path] = set(re.findall(r"\.(_\w+)", text)) & private_names
        found[path] |= {match[0] for match in _PRIVATE_PATH.finditer(text)}
    assert {path: names for path, names in found.items() if names} == {}


@pytest.mark.parametrize(
    "line",
    [
        "model._validate_params()",
        "hasattr(model, '_parameter_constraints')",
        "from sklearn.utils._param_validation import Interval",
        "from sklearn.base import clone, _fit_context",
    ],
)
def test_a_private_name_is_caught(private_names, line):
    assert uses(line, private_names)


@pytest.mark.filterwarnings("ignore")
def test_checking_without_data_refuses_no_valid_estimator():
    made = []
    for _, kind in all_estimators(["classifier", "transformer"]):
        try:
            made.append(kind())
        except TypeError:  # It needs another estimator.
            continue
        if kind.__name__ != "SelfTrainingClassifier":  # So does this one, to be valid.
            _check_values(made[-1])
    assert len(made) > 50
