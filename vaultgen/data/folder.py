"""Reads a folder that has one subfolder of pictures, or of texts, for each class."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa

from vaultgen.data.audit import MIN_LABEL_ROWS
from vaultgen.data.builtin import pixel_features
from vaultgen.data.dataset import Dataset, Subset
from vaultgen.data.names import named
from vaultgen.data.pictures import MAX_INK, SIDE, read_pictures
from vaultgen.data.source import About, Source
from vaultgen.data.table import source_of_table
from vaultgen.data.table.delimited import decode_text
from vaultgen.data.table.files import errors_naming, read_bytes
from vaultgen.data.table.labels import as_labels, read_target
from vaultgen.data.table.limits import MAX_CLASSES, check_bytes
from vaultgen.data.table.raw import Column, RawTable, list_names
from vaultgen.data.table.splitting import Groups, choose_split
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
        name=f"the {folder.name} folder",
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
    sizes = Counter(samples.subfolders)
    classes = sorted(sizes)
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
    if small := [name for name in classes if sizes[name] < MIN_LABEL_ROWS]:
        raise InputError(
            f"a class needs {MIN_LABEL_ROWS} {samples.kind}s, and there are fewer in "
            f"{list_names(small)}. Add some, or move such a subfolder out."
        )


def _texts(samples: Samples, settings: DataSettings, seed: int) -> Source:
    table = text_table(samples, TARGET, TEXT, settings.encoding)
    return source_of_table(table, samples.folder, replace(settings, text=(TEXT,)), seed)


def _pictures(samples: Samples, settings: DataSettings, seed: int) -> Source:
    X, table = read_pictures(samples.files), file_table(samples, TARGET)
    with errors_naming(samples.folder):
        classes, _ = read_target(table.columns[0], settings)
        labels, y = as_labels(classes.names, classes.codes)
        distinct, codes = np.unique(X, axis=0, return_inverse=True)
        copies = Groups("", codes, chosen=False) if len(distinct) < len(X) else None
        split = choose_split(y, copies, None, settings, seed, X.shape[1])
    whole = Subset(X, y, table.numbers, copies.codes if copies else None)
    parts = whole.take(split.train), whole.take(split.test), split.folds
    data = Dataset(
        *parts, pixel_features(SIDE, SIDE), labels, seed, "images", (SIDE, SIDE), MAX_INK
    )
    data = named(replace(data, repeats=split.repeats), settings.names)
    return Source(data, About("", TARGET, "stratified"))
