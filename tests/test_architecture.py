"""Imports point one way, a topic is one folder, and a name means one thing."""

import ast
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter

import pytest

from vaultgen.course.order import READING_ORDER
from vaultgen.environment.imports import reachable
from vaultgen.environment.resources import NOTE_TEMPLATES, PACKAGE

# Each part may import only those before it.
LAYERS = [
    "templates", "errors", "summary", "arrays", "environment", "jobs", "obsidian", "site",
    "settings", "sync", "formula", "data", "evaluation", "plots", "loading", "notes", "course",
    "findings", "blocks", "planning", "commands", "cli", "__init__", "__main__",
]  # fmt: skip
SCIENCE = {"sklearn", "matplotlib", "pandas", "scipy"}
CLASSIFIERS = {f"vaultgen.{part}" for part in LAYERS[LAYERS.index("data") : LAYERS.index("cli")]}
VAULT = {f"vaultgen.{name}" for name in ("sync", "site", "settings.config", "settings.Settings")}
# What a part must not import, directly or not.
BARRED = {
    **dict.fromkeys(("site", "obsidian", "sync"), SCIENCE | CLASSIFIERS | {"numpy"}),
    "jobs": SCIENCE | CLASSIFIERS,
    "evaluation": VAULT | {"matplotlib"},
    "plots": VAULT,
}


class Source:
    """A package's modules, and the dotted names that each imports, inside functions too."""

    def __init__(self, package):
        self.trees, self.imports = {}, defaultdict(set)
        for path in package.rglob("*.py"):
            parts = ("vaultgen", *path.relative_to(package).with_suffix("").parts)
            if parts[1] == "templates":
                continue
            module = ".".join(parts)
            self.trees[module] = ast.parse(path.read_bytes())
            for node in ast.walk(self.trees[module]):
                if isinstance(node, ast.Import):
                    self.imports[module] |= {alias.name for alias in node.names}
                elif isinstance(node, ast.ImportFrom):
                    base = [*parts[: -node.level], *filter(None, [node.module])]
                    self.imports[module] |= {".".join([*base, each.name]) for each in node.names}

    def reached_from(self, module):
        """Every package and module that runs, or may, when this one does."""

        def next_to(name):
            found = {*self.imports[name], *self.imports[f"{name}.__init__"], parent(name)}
            return found - {"vaultgen"}  # Its functions import all else, but only when called.

        return reachable(module, next_to)

    def barred_imports(self):
        return {
            (module, name)
            for module in self.trees
            if part_of(module) in BARRED
            for name in self.reached_from(module) & BARRED[part_of(module)]
        }

    def circle(self):
        """Modules that import each other in a ring, also for types or inside functions."""

        def module_of(name):
            found = (name, f"{name}.__init__", parent(name), f"{parent(name)}.__init__")
            return next((each for each in found if each in self.trees), None)

        graph = {m: set(map(module_of, self.imports[m])) - {m, None} for m in self.trees}
        graph["vaultgen.__init__"] = set()  # Its functions import all else, but only when called.
        try:
            TopologicalSorter(graph).prepare()
        except CycleError as error:
            return error.args[1]
        return []

    def borrowings(self):
        """Imports from one topic's folder into another's."""
        folders = {parent(m) for m in self.trees if m.endswith((".lesson", ".finding"))}
        return {
            (module, folder)
            for module in self.trees
            if parent(module) in folders
            for folder in self.reached_from(module) & folders - {parent(module)}
        }


def parent(name):
    return name.rpartition(".")[0] or name


def part_of(name):
    return name.split(".")[1]


@pytest.fixture(scope="module")
def source():
    return Source(PACKAGE)


def made_up(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return Source(folder)


def test_each_part_imports_only_the_parts_below_it(source):
    for module in source.trees:
        parts = {part_of(name) for name in source.imports[module] if name.startswith("vaultgen.")}
        assert parts <= set(LAYERS[: LAYERS.index(part_of(module)) + 1]), module


def test_the_engine_knows_no_classifier_and_an_evaluation_knows_no_vault(source):
    assert source.barred_imports() == set()


@pytest.mark.parametrize("engine", ["site", "sync", "jobs"])
@pytest.mark.parametrize(
    ("line", "culprit"),
    [
        ("from sklearn.metrics import f1_score", "sklearn"),
        ("import matplotlib.pyplot", "matplotlib"),
        ("def late():\n    import os, pandas as pd", "pandas"),
        ("from vaultgen import course", "vaultgen.course"),
        ("from ..evaluation.core import Evaluation", "vaultgen.evaluation"),
        ("from vaultgen.settings.innocent import helper", "sklearn"),
        ("import vaultgen.environment.empty", "scipy"),
    ],
)
def test_a_barred_import_is_caught(tmp_path, engine, line, culprit):
    files = {
        f"{engine}/guilty.py": line,
        "settings/innocent.py": "from .deeper import helper",
        "settings/deeper.py": "import sklearn.svm",
        "environment/__init__.py": "import scipy",
        "environment/empty.py": "",
    }
    assert made_up(tmp_path, files).barred_imports() == {(f"vaultgen.{engine}.guilty", culprit)}


def test_no_topic_imports_another(source):
    assert source.borrowings() == set()


def test_an_import_from_another_lesson_is_caught(tmp_path):
    files = {"course/a/lesson.py": "from ..b.compute import x", "course/b/lesson.py": ""}
    borrowed = {("vaultgen.course.a.lesson", "vaultgen.course.b")}
    assert made_up(tmp_path, files).borrowings() == borrowed


def test_no_imports_form_a_circle(source):
    assert source.circle() == []


def test_a_circle_is_caught(tmp_path):
    files = {
        "notes/a.py": "from vaultgen.notes.b import B",
        "notes/b.py": "if TYPE_CHECKING:\n    from . import a",
    }
    assert set(made_up(tmp_path, files).circle()) == {"vaultgen.notes.a", "vaultgen.notes.b"}


def test_computing_imports_no_drawing(source):
    for module in source.trees:
        if module.endswith((".compute", ".searches", ".formulas")):
            assert not source.reached_from(module) & {"matplotlib", "vaultgen.plots"}, module


def test_each_topic_is_one_folder_one_template_and_one_line():
    lessons, findings = PACKAGE.glob("course/*/*/lesson.py"), PACKAGE.glob("findings/*/finding.py")
    folders = ["/".join(path.parent.parts[-2:]) for path in (*lessons, *findings)]
    assert sorted(folders) == sorted(READING_ORDER)
    assert [name for name in folders if not (NOTE_TEMPLATES / f"{name}.md.j2").is_file()] == []


def test_no_two_public_classes_share_a_name(source):
    homes = defaultdict(list)
    for module, tree in source.trees.items():
        for node in tree.body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                homes[node.name].append(module)
    assert {name: modules for name, modules in homes.items() if len(modules) > 1} == {}
