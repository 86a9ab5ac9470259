"""What a vault's `vaultgen.toml` declares, as records."""

import hashlib
import json
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Literal

from vaultgen.environment.imports import imported_names, python_files
from vaultgen.environment.libraries import editable_files
from vaultgen.environment.resources import mnist_folder
from vaultgen.errors import InputError
from vaultgen.settings.folders import labelled_samples

SETTINGS_FILE = "vaultgen.toml"
BUNDLED_SOURCES = ("digits", "iris", "wine", "breast_cancer")
BUILT_IN_SOURCES = (*BUNDLED_SOURCES, "mnist")
TEMPLATE_SUFFIX = ".md.j2"
MAX_DATA_BYTES = 10**9  # Of one file.
IDX_PATTERN = "*idx[13]?ubyte*"
_TRACKED_PACKAGES = {"", "vaultgen", "sklearn", "numpy", "scipy", "pandas", "matplotlib"}

LabelMetric = Literal["balanced_accuracy", "accuracy", "f1_macro"]  # These judge answers alone.
MetricName = LabelMetric | Literal["roc_auc", "average_precision", "log_loss", "cost"]
# Marks of a gap: a list in place of the usual ones, or by column beside them.
Missing = tuple[str, ...] | Mapping[str, tuple[str, ...]] | None


@dataclass(frozen=True)
class DataSettings:
    source: str = "digits"
    test_source: str | None = None
    encoding: str | None = None
    target: str | None = None
    positive: str | None = None
    names: Mapping[str, str] | None = None  # How classes are shown, by label.
    drop: tuple[str, ...] = ()
    categorical: tuple[str, ...] = ()
    numeric: tuple[str, ...] = ()
    text: tuple[str, ...] = ()
    header: bool | None = None
    sheet: str | None = None
    missing: Missing = None
    decimal: str | None = None
    day_first: bool | None = None
    group: str | None = None
    order_by: str | None = None
    publish_rows: bool = False
    test_size: float = 0.25
    folds: int | None = None
    repeats: int | None = None

    @property
    def built_in(self) -> bool:
        return self.source in BUILT_IN_SOURCES

    @property
    def fold_count(self) -> int:
        """`folds` or, if that is not set, three. A table is first tried with five."""
        return self.folds or 3


@dataclass(frozen=True)
class Costs:
    """What each kind of mistake about the positive class costs. A right answer costs nothing."""

    miss: float
    false_alarm: float


@dataclass(frozen=True)
class EvaluationSettings:
    metric: MetricName | Literal["auto"] = "auto"
    model: str = "auto"
    target_precision: float = 0.9
    target_recall: float | None = None
    costs: Costs | None = None


@dataclass(frozen=True)
class ModelSettings:
    name: str
    title: str
    estimator: str
    params: Mapping[str, Any] = field(default_factory=dict)
    scale: Literal["auto"] | bool = "auto"
    preprocess: bool = True
    max_rows: int | None = None
    search: Mapping[str, list[Any]] = field(default_factory=dict)  # The values to try.

    @property
    def kind(self) -> str:
        """The name of its class, or nothing if that is not scikit-learn's."""
        from_sklearn = self.estimator.startswith("sklearn.") and not self.file
        return self.estimator.replace(":", ".").rpartition(".")[2] if from_sklearn else ""

    @property
    def file(self) -> str | None:
        """The Python file that defines the estimator, unless it is an import path."""
        path, colon, _ = self.estimator.rpartition(":")
        return path if colon and path.endswith(".py") else None


@dataclass(frozen=True)
class LessonSettings:
    template: str  # Its path in the vault.
    file: str | None = None  # Its Python.


@dataclass(frozen=True)
class CourseSettings:
    lessons: tuple[str, ...] | None = None  # Titles and templates, in order. None stands for all.
    python: Mapping[str, str] = field(default_factory=dict)  # By template.
    solutions: bool = True  # Whether the site shows them.
    exercise_seed: int = 1

    @property
    def paper(self) -> str:
        """A public code for `exercise_seed`. The seed would let anyone build the solutions."""
        return hashlib.sha256(f"paper {self.exercise_seed}".encode()).hexdigest()[:6].upper()

    @property
    def user_lessons(self) -> list[LessonSettings]:
        """The user's own lessons that the course includes."""
        files = {template.casefold(): file for template, file in self.python.items()}
        names = self.python if self.lessons is None else self.lessons
        return [
            LessonSettings(name, files.get(name.casefold())) for name in names if is_template(name)
        ]


def is_template(name: str) -> bool:
    return name.casefold().endswith(TEMPLATE_SUFFIX)


@dataclass(frozen=True)
class Settings:
    vault: Path
    seed: int
    data: DataSettings
    evaluation: EvaluationSettings
    models: tuple[ModelSettings, ...]
    course: CourseSettings = field(default_factory=CourseSettings)

    def path(self, written: str) -> Path:
        """The absolute form of a path in the settings. The vault itself need not exist yet."""
        return (self.vault / Path(written).expanduser()).resolve()

    @property
    def on_table(self) -> bool:
        return not self.data.built_in and not self.path(self.data.source).is_dir()

    @property
    def test_file(self) -> Path | None:
        return self.path(test) if (test := self.data.test_source) and self.on_table else None

    @property
    def class_folder(self) -> Path | None:
        """The data's folder, if it is one with a subfolder for each class."""
        if self.data.built_in or not (path := self.path(self.data.source)).is_dir():
            return None
        return None if any(path.glob(IDX_PATTERN)) else path

    def data_files(self) -> list[Path]:
        """The files that the data come from. One that is absent is listed too."""
        if folder := self.class_folder:
            return labelled_samples(folder).files or [folder]
        if self.data.source in BUNDLED_SOURCES:
            return []
        path = mnist_folder() if self.data.source == "mnist" else self.path(self.data.source)
        if path.is_dir():
            return sorted(path.glob(IDX_PATTERN)) or [path]
        return [path, self.test_file] if self.test_file else [path]

    def check_data_size(self) -> None:
        """Refuses a data file that is too large. Call it before any of them is read or hashed."""
        for path in self.data_files():
            if path.is_file() and (size := path.stat().st_size) > MAX_DATA_BYTES:
                raise InputError(
                    f"{path}: it has {size / 10**6:,.0f} MB, and the limit is "
                    f"{MAX_DATA_BYTES / 10**6:,.0f} MB. "
                    "Save a sample of its rows, or fewer columns."
                )

    def files_of(self, owner: ModelSettings | LessonSettings) -> list[Path]:
        """A model's or lesson's Python file, with the files beside it that it imports."""
        if owner.file is None:
            return []
        path = self.path(owner.file)
        return python_files(path, path.parent)

    def packages_of(self, owner: ModelSettings | LessonSettings) -> list[str]:
        """The packages that a model or lesson imports, beyond those that vaultgen uses."""
        files = self.files_of(owner)
        modules = {name for file in files for name in imported_names(file)}
        if not files and isinstance(owner, ModelSettings):
            modules = {owner.estimator}
        packages = {name.split(".")[0] for name in modules}
        local = {name for file in files for name in (file.stem, file.parent.name)}
        return sorted(packages - local - _TRACKED_PACKAGES - sys.stdlib_module_names)

    def other_packages(self) -> list[str]:
        """`packages_of` all models and lessons."""
        owners: list[ModelSettings | LessonSettings] = [*self.models, *self.course.user_lessons]
        return sorted({name for owner in owners for name in self.packages_of(owner)})

    def source_files(self) -> list[Path]:
        """The files that jobs may read or run: the data, and the user's Python."""
        return [*self.data_files(), *self._python_files()]

    def job_files(self) -> list[Path]:
        """Those that are checked after each job. A folder's reader checks its own."""
        return self._python_files() if self.class_folder else self.source_files()

    def _python_files(self) -> list[Path]:
        editable = [file for name in self.other_packages() for file in editable_files(name)]
        return [*self.model_files(), *self.lesson_files(), *editable]

    def model_files(self) -> list[Path]:
        return sorted({path for model in self.models for path in self.files_of(model)})

    def lesson_files(self) -> list[Path]:
        return sorted({path for own in self.course.user_lessons for path in self.files_of(own)})

    def flat(self) -> dict[str, str]:
        """Every setting that has a value, by its dotted name."""
        tables: dict[str, Any] = {"data": self.data, "evaluation": self.evaluation}
        flat = {"seed": str(self.seed)}
        for prefix, table in (tables | {f"models.{m.name}": m for m in self.models}).items():
            values = {f.name: getattr(table, f.name) for f in fields(table) if f.name != "name"}
            flat.update(_flatten(prefix, values))
        flat["models"] = ", ".join(model.name for model in self.models)
        if self.data.missing == ():  # An empty list is a choice too.
            flat["data.missing"] = "[]"
        if self.course.lessons is not None:
            flat.update(_flatten("course.lessons", list(self.course.lessons)))
        flat.update(_flatten("course.python", self.course.python))
        if not self.course.solutions:
            flat["course.solutions"] = "false"
        if self.course.exercise_seed != CourseSettings.exercise_seed:
            flat["course.exercise_seed"] = f"paper {self.course.paper}"
        return flat


def file_names(*paths: Path) -> list[str]:
    """Each file's name, or `folder/name` if an earlier file has the same name."""
    names = [path.name for path in paths]
    return [
        f"{path.parent.name}/{path.name}" if path.name in names[:at] else path.name
        for at, path in enumerate(paths)
    ]


def _flatten(name: str, value: object) -> Iterator[tuple[str, str]]:
    if isinstance(value, Costs):
        yield from _flatten(name, vars(value))
    elif isinstance(value, Mapping):
        for key, inner in value.items():
            yield from _flatten(f"{name}.{key}", inner)
    elif value is not None and value != ():
        yield name, json.dumps(value, ensure_ascii=False, default=str)
