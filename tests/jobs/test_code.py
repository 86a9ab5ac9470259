"""A job depends on what its code says and imports, wherever that code lies."""

import importlib
import sys

import pytest

from vaultgen.environment import libraries, syntax
from vaultgen.environment.imports import python_files
from vaultgen.jobs import code, keys
from vaultgen.jobs.code import source_hash

LESSON = {
    "compute.py": "from .shared import K\n\ndef fit():\n    from sklearn.svm import SVC\n",
    "figures.py": "from . import shared\n\ndef draw():\n    import matplotlib.colors as colors\n",
    "shared.py": "K = 5\n",
    "lesson.py": "from . import compute, figures\n",
}
SOURCE = b'class A:\n    def f(self, x):\n        return g(x, "a b", 1)\n'


def forget():
    for remembered in (code.code_hash, code.libraries_of, code._read, keys._versions):
        remembered.cache_clear()


@pytest.fixture
def changed(tmp_path, monkeypatch):
    """Gives whether the keys of a lesson's fit and figure have changed since the test began."""
    (tmp_path / "margins").mkdir()
    for name, text in LESSON.items():
        (tmp_path / "margins" / name).write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    lesson = importlib.import_module("margins.lesson")

    def names():
        forget()
        return [keys.key_of(job, ()).name for job in (lesson.compute.fit, lesson.figures.draw)]

    before = names()
    yield lambda: tuple(old != new for old, new in zip(before, names(), strict=True))
    forget()
    for name in [name for name in sys.modules if name.partition(".")[0] == "margins"]:
        del sys.modules[name]


@pytest.mark.parametrize(
    ("library", "expected"),
    [
        ("scikit_learn", (True, False)),
        ("scipy", (True, False)),  # Only scikit-learn imports it.
        ("matplotlib", (False, True)),
        ("numpy", (True, True)),
        ("jinja2", (False, False)),
    ],
)
def test_a_new_library_changes_the_jobs_that_use_it(monkeypatch, changed, library, expected):
    monkeypatch.setitem(libraries.installed(), library, "99")
    assert changed() == expected


@pytest.mark.parametrize(
    ("file", "added", "expected"),
    [
        ("compute.py", "x = 1", (True, False)),
        ("figures.py", "x = 1", (False, True)),
        ("shared.py", "x = 1", (True, True)),
        ("lesson.py", "x = 1", (False, False)),
        ("shared.py", "\n\n# import matplotlib", (False, False)),
    ],
)
def test_changed_code_changes_the_jobs_that_import_it(tmp_path, changed, file, added, expected):
    (tmp_path / "margins" / file).write_text(LESSON[file] + added)
    assert changed() == expected


def test_a_package_of_unknown_origin_may_be_any_library():
    assert libraries.needed_by("no_library_holds_this") >= set(libraries.installed())


def test_comments_docstrings_and_layout_do_not_count():
    dressed = (
        '\ufeff"""Ä module."""\n\nclass A:  # why\n\t"A class."\n\tdef f(self, x,):\n'
        '\t\t"""Says\nimport this\n"""\n\t\treturn (g(\n  x, \'a b\',\n 0x1))'
    )
    assert source_hash(dressed.replace("\n", "\r\n").encode()) == source_hash(SOURCE)


def test_all_else_counts():
    edits = [(b"1", b"1.0"), (b"1", b"True"), (b"a b", b"a  b"), (b"a b", b"a b # c"), (b"x", b"y")]
    edits += [(b"return", b"assert"), (b")\n", b"\n"), (b")\n", b"]\n"), (b"g", b"\0\xff")]
    sources = [SOURCE, SOURCE + b"        h()", SOURCE + b"    h()"]
    sources += [SOURCE.replace(old, new) for old, new in edits]
    assert len(set(map(source_hash, sources))) == len(sources)


def test_a_source_is_parsed_once_for_all_builds(monkeypatch):
    first = source_hash(SOURCE)
    monkeypatch.setattr(syntax, "normalized", None)
    assert source_hash(SOURCE) == first


def test_a_model_file_brings_the_files_that_it_imports(tmp_path):
    (tmp_path / "parts").mkdir()
    files = {
        "models.py": "import numpy  # not unused\nfrom parts import (\n    first,\n)\n",
        "parts/first.py": "def late():\n    from .second import thing\n",
        "parts/second.py": "try: import helpers as h, os\nexcept OSError: x = 1; import spare\n",
        "helpers.py": "'''\nimport unused\n'''",
        "spare.py": "not Python (",
    }
    for name, text in {**files, "unused.py": ""}.items():
        (tmp_path / name).write_text(text)
    assert set(python_files(tmp_path / "models.py", tmp_path)) == {tmp_path / f for f in files}
