"""Reads what is to be predicted when each sample is a file: a picture, or a text."""

from pathlib import Path

from vaultgen.data.folder import file_table, text_table
from vaultgen.data.pictures import read_pictures
from vaultgen.data.source import Source, other_files_notice
from vaultgen.data.table.new_rows import NewRows, apply_schema
from vaultgen.errors import InputError
from vaultgen.settings.folders import Kind, samples_at

_TEXT_FILES = (".txt", ".text", ".md", ".eml", "")


def holds_files(path: Path, source: Source) -> bool:
    """Whether `path` is one sample, or a folder of them, and not a table."""
    if source.data.images:
        return bool(source.about.files)
    return path.is_dir() or bool(source.about.files and path.suffix.lower() in _TEXT_FILES)


def read_files(path: Path, source: Source, encoding: str | None) -> tuple[NewRows, list[str]]:
    """A row for each file, with its subfolder as the target, and any notice on other files."""
    schema, target = source.schema, source.about.target
    if not (source.about.files or (schema and schema.only_text)):
        raise InputError(f"{path} is a folder, but the models learned from none. Name a table.")
    kind: Kind = "text" if schema else "picture"
    samples = samples_at(path, kind)
    if not samples.files:
        raise InputError(f"{path} holds no {kind} files.")
    if schema:
        rows = apply_schema(schema, text_table(samples, target, schema.rules[0].name, encoding))
    else:
        X, table = read_pictures(samples.files), file_table(samples, target)
        rows = NewRows(X, source.data.features, table.numbers, (), (), (), table)
    return rows, [other_files_notice(samples.others, kind)] * bool(samples.others)
