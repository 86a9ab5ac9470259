from dataclasses import replace
from pathlib import Path

import pytest

from vaultgen.data.builtin import read_bundled
from vaultgen.evaluation.fitting.fits import fit_final
from vaultgen.evaluation.fitting.spec import EstimatorSpec
from vaultgen.jobs import code, keys
from vaultgen.plots.confusion import confusion
from vaultgen.plots.svg import draw_svg

DATA = read_bundled("iris", 0.25, 3, 42).data
KNN = EstimatorSpec("sklearn.neighbors.KNeighborsClassifier", {"n_neighbors": 5})


def fit_key(data=DATA, spec=KNN):
    return keys.key_of(fit_final, (data, spec)).name


def test_equal_content_gives_an_equal_key():
    again = read_bundled("iris", 0.25, 3, 42).data
    assert fit_key(again, replace(KNN, file=Path("elsewhere"))) == fit_key()


def test_each_input_changes_the_key():
    X = DATA.train.X.copy()
    X[-1, -1] += 0.1
    variants = [
        fit_key(),
        fit_key(replace(DATA, train=replace(DATA.train, X=X))),
        fit_key(replace(DATA, seed=1)),
        fit_key(read_bundled("iris", 0.3, 3, 42).data),
        fit_key(read_bundled("iris", 0.25, 4, 42).data),
        *(fit_key(spec=replace(KNN, params={"n_neighbors": k})) for k in (6, 5.0, "5")),
        fit_key(spec=replace(KNN, scale="standard")),
        fit_key(spec=replace(KNN, max_rows=50)),
        fit_key(spec=replace(KNN, code="edited")),
    ]
    assert len(set(variants)) == len(variants)


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("data/preprocessing.py", [True, False]),
        ("plots/theme.py", [False, True]),
        ("findings/home/finding.py", [False, False]),
        ("notes/formats.py", [False, False]),
    ],
)
def test_changed_code_changes_what_imports_it(monkeypatch, file, expected):
    def both_keys():
        return fit_key(), keys.key_of(draw_svg, (confusion, ())).name

    def edited(path):
        return real(path)._replace(hash="edited") if path == code.PACKAGE / file else real(path)

    before, real = both_keys(), code._read
    monkeypatch.setattr(code, "_read", edited)
    monkeypatch.setattr(keys, "code_hash", code.code_hash.__wrapped__)
    assert [old != new for old, new in zip(before, both_keys(), strict=True)] == expected
