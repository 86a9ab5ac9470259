"""Chooses the reader for the data that the settings name."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from pathlib import Path

from vaultgen.data.answers import AnswerFile
from vaultgen.data.builtin import read_bundled
from vaultgen.data.idx import read_idx_folder
from vaultgen.data.names import named
from vaultgen.data.source import Source
from vaultgen.errors import InputError, did_you_mean
from vaultgen.settings import BUILT_IN_SOURCES, BUNDLED_SOURCES, DataSettings

_FOR_ALL_SOURCES = {"source", "positive", "names", "publish_rows", "test_size", "folds"}


@dataclass(frozen=True)
class Location:
    """A data file or folder. Its name and content are in a cache key, and its path is not."""

    path: Path = field(compare=False)
    name: str
    content: str  # A hash of the names and bytes of its files, the test file included.
    test: Path | None = field(default=None, compare=False)
    by_class: bool = False  # A folder with a subfolder for each class.


def read_source(location: Location | None, settings: DataSettings, seed: int) -> Source:
    """Reads and splits the data. A built-in set has no `location`."""
    if location and location.path.is_file():
        from vaultgen.data.table import read_table

        source = read_table(location.path, settings, seed, location.test)
    elif location and location.by_class:
        from vaultgen.data.folder import read_class_folder

        _refuse_table_keys(settings, but=("encoding", "repeats"))
        source = read_class_folder(location.path, location.content, settings, seed)
    else:
        _refuse_table_keys(settings)
        source = _read_arrays(location, settings, seed)
        source = replace(source, data=named(source.data, settings.names))
    _ = source.data.digest  # Worked out once, and cached with the data.
    return source


def read_answers(
    location: Location, settings: DataSettings, scores: Sequence[str], predictions: Sequence[str]
) -> AnswerFile:
    """Reads the truth, and these columns of other programs' answers."""
    from vaultgen.data.table.answers import read_answer_table

    return read_answer_table(location.path, settings, scores, predictions)


def reading_settings(settings: DataSettings) -> DataSettings:
    """The settings without those that cannot change what is read, for the cache key."""
    source = settings.source if settings.built_in else ""
    test = settings.test_source and Path(settings.test_source).name
    return replace(settings, source=source, test_source=test, positive=None, publish_rows=False)


def require_present(path: Path, written: str) -> None:
    if not path.exists():
        hint = "" if Path(written).suffix else " " + did_you_mean(path.name, BUILT_IN_SOURCES)
        raise InputError(
            f"The data source {path.name!r} is not a built-in set, and there is no file or folder "
            f"{path}.{hint} A path after --data starts from the current folder, and one in "
            "vaultgen.toml from the vault."
        )


def require_test_file(test: Path, training: Path) -> None:
    if not test.is_file():
        raise InputError(
            f"`data.test_source` names {test}, which is no file. A path in vaultgen.toml starts "
            "from the vault."
        )
    if test.samefile(training):
        raise InputError("`data.test_source` names the training file. Name another, or remove it.")


def _refuse_table_keys(settings: DataSettings, but: Sequence[str] = ()) -> None:
    for each in fields(settings):
        if (
            each.name not in {*_FOR_ALL_SOURCES, *but}
            and getattr(settings, each.name) != each.default
        ):
            raise InputError(
                f"`data.{each.name}` applies only to a table file, and the source is not one. "
                "Remove it from vaultgen.toml or the command, or name a table with --data."
            )


def _read_arrays(location: Location | None, settings: DataSettings, seed: int) -> Source:
    folds = settings.fold_count
    if location is None or settings.source in BUNDLED_SOURCES:
        return read_bundled(settings.source, settings.test_size, folds, seed)
    mnist = settings.source == "mnist"
    return read_idx_folder(location.path, folds, seed, must_be_mnist=mnist)
