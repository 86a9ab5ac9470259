"""Reads a folder that has one subfolder of pictures, or of texts, for each class."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa

from vaultgen.data.builtin import pixel_features
from vaultgen.data.dataset import Dataset, Subset
from vaultgen.data.names import named
from vaultgen.data.pictures import MAX_INK, SIDE, read_pictures
from vaultgen.data.source import About, Source
from vaultgen.data.split import (
    Split,
    grouped_split,
    learnable,
    stratified_folds,
    stratified_split,
)
from vaultgen.data.table import source_of_table
from vaultgen.data.table.delimited import decode_text
from vaultgen.data.table.files import errors_naming, read_bytes
from vaultgen.data.table.labels import as_labels, read_target
from vaultgen.data.table.limits import MAX_CLASSES, MIN_ROWS, check_bytes
from vaultgen.data.table.raw import Column, RawTable, list_names
from vaultgen.errors import InputError
from vaultgen.settings import DataSettings
from vaultgen.settings.folders import Samples, labelled_samples

TARGET, TEXT = "class", "text"
_PARTS = {"train", "training", "test", "testing", "val", "valid", "validation"}


def read_class_folder(folder: Path, content: str, settings: DataSettings, seed: int) -> Source:
    """Reads and splits the samples. `content` is the hash under which the result will be cached."""
    samples = labelled_samples(folder)
    with errors_naming(folder):
        _check_classes(samples)
    read = _pictures if samples.kind == "picture" else _texts
    source = read(samples, replace(settings, target=TARGET), seed)
    if samples.content_hash() != content:
        raise InputError(f"{folder} changed while it was read. Run the command again.")
    about = replace(
        source.about,
        name=f"the folder {folder.name}",
        sample=samples.kind,
        files=tuple(samples.names),
        other_files=samples.others,
    )
    return replace(source, about=about)


def file_table(samples: Samples, target: str) -> RawTable:
    """A table with a row for each file, and its subfolder as the column `target`."""
    labels = pa.array(samples.subfolders, pa.string())
    table = RawTable.of([Column.of(target, labels, nominal=True, literal=True)], "a folder")
    return replace(table, files=tuple(samples.names))


def text_table(samples: Samples, target: str, name: str, encoding: str | None) -> RawTable:
    """`file_table`, with each file's text as the column `name`."""
    with errors_naming(samples.folder):
        check_bytes(sum(file.stat().st_size for file in samples.files))
    texts, encodings = [], set()
    for file in samples.files:
        with errors_naming(file):
            text, used = decode_text(read_bytes(file), encoding)
        texts.append(text)
        encodings.add(used)
    column = Column.of(name, pa.array(texts, pa.large_string()), literal=True)
    table = file_table(samples, target)
    # An encoding that is not Unicode comes last, where a warning looks for it.
    listed = " and ".join(sorted(encodings, key=lambda each: (not each.startswith("UTF"), each)))
    return replace(table, columns=(column, *table.columns), form=f"text files in {listed}")


def _check_classes(samples: Samples) -> None:
    classes = sorted(set(samples.subfolders))
    if len(classes) < 2:
        found = f"only {list_names(classes)} holds" if classes else "no subfolder holds"
        raise InputError(
            f"{found} pictures or text files. A folder of data needs one subfolder for each class, "
            "such as cats/ and dogs/, with PNG, JPEG or .txt files, or else four IDX files."
        )
    if {name.casefold() for name in classes} <= _PARTS:
        raise InputError(
            f"its subfolders {list_names(classes)} are parts of a split, not classes. Name the "
            "one to train on. `vaultgen predict` then scores another."
        )
    if len(classes) > MAX_CLASSES:
        raise InputError(f"it has {len(classes):,} classes, and the limit is {MAX_CLASSES}.")
    if len(samples.files) < max(MIN_ROWS, 2 * len(classes)):
        raise InputError(
            f"it has only {len(samples.files)} {samples.kind}s in {len(classes)} classes. Training "
            f"and testing need at least {MIN_ROWS}, and two for each class."
        )


def _texts(samples: Samples, settings: DataSettings, seed: int) -> Source:
    table = text_table(samples, TARGET, TEXT, settings.encoding)
    return source_of_table(table, samples.folder, replace(settings, text=(TEXT,)), seed)


def _pictures(samples: Samples, settings: DataSettings, seed: int) -> Source:
    X, table = read_pictures(samples.files), file_table(samples, TARGET)
    with errors_naming(samples.folder):
        classes, _ = read_target(table.columns[0], settings)
        labels, y = as_labels(classes.names, classes.codes)
        whole = Subset(X, y, table.numbers)
        distinct, copies = np.unique(X, axis=0, return_inverse=True)
        if len(distinct) < len(X):
            whole = replace(whole, groups=copies)
        split = _split(whole, settings.test_size, settings.fold_count, seed)
    train, test, features = (
        whole.take(split.train),
        whole.take(split.test),
        pixel_features(SIDE, SIDE),
    )
    data = Dataset(
        train, test, split.folds, features, labels, seed, "images", (SIDE, SIDE), MAX_INK
    )
    return Source(named(data, settings.names), About("", TARGET, "stratified"))


def _split(whole: Subset, test_size: float, folds: int, seed: int) -> Split:
    """A stratified split that keeps the copies of a picture on one side."""
    if whole.groups is None:
        train, test = stratified_split(whole.y, test_size, seed)
        split = Split(train, test, stratified_folds(whole.y[train], folds))
    else:
        split = grouped_split(whole.y, whole.groups, test_size, folds, seed)
    y = whole.y[split.train]
    if not (len(split.test) and all(len(f.held) and learnable(y[f.train]) for f in split.folds)):
        raise InputError("it has too few different pictures for a test set and folds. Add some.")
    return split
