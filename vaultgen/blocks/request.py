"""Joins a block with the nearest settings and with its files, and hashes all that it depends on."""

import csv
import io
import re
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from vaultgen.blocks.folder import SETS, Folder
from vaultgen.blocks.reading import NoteText
from vaultgen.blocks.spec import BlockSpec
from vaultgen.errors import InputError
from vaultgen.obsidian.live import in_braces
from vaultgen.settings import DataSettings, EvaluationSettings, Settings
from vaultgen.settings.config import default_text, parse_settings
from vaultgen.sync.stamps import digest

DEFAULT_DATA = "iris"

_KEY_LENGTH = 10
_EMPHASIS = re.compile(r"(\*\*|\*|==|`)(.+)\1")


@dataclass(frozen=True)
class Request:
    """All that a block's output is computed from."""

    spec: BlockSpec | None  # None for the values that a sentence quotes from the settings.
    settings: Settings  # With the block's data and seed, and every model that it may name.
    table: str = ""  # As CSV, if the data are a table in the note.

    @property
    def has_file(self) -> bool:
        """Whether the data are a user's file or folder, whose rows are private."""
        return not (self.table or self.settings.data.source in SETS)

    @property
    def used(self) -> Settings:
        """The settings with only the models that the block names."""
        named = (m for m in self.settings.models if not self.spec or m.name in self.spec.model)
        return replace(self.settings, models=tuple(named))

    def files(self) -> list[Path]:
        """The data and the Python that computing it may read."""
        return [
            *(self.settings.data_files() if self.has_file else ()),
            *self.used.model_files(),
        ]

    def key(self, folder: Folder) -> str:
        """The same wherever the note, the vault and the files are moved."""
        settings = self.used
        if self.has_file:
            settings.check_data_size()
        data = replace(settings.data, source=Path(settings.data.source).name)
        classes = settings.class_folder if self.has_file else None
        parts = (
            self.spec and replace(self.spec, name=None),
            (settings.seed, data, settings.evaluation, settings.models, self.table),
            [(_known_as(file, classes), folder.hash(file)) for file in self.files()],
        )
        return key_of_text(repr(parts))


def _known_as(file: Path, classes: Path | None) -> str:
    """A file's name. In a folder of classes, its subfolder counts too."""
    return (
        file.relative_to(classes).as_posix() if classes and classes in file.parents else file.name
    )


def key_of_text(text: str) -> str:
    return digest(text.encode(errors="replace"))[-_KEY_LENGTH:]


def request_for(spec: BlockSpec, path: str, note: NoteText, folder: Folder) -> Request:
    """Raises InputError if the settings or the data cannot be found."""
    nearest, table = folder.settings(path), ""
    source = spec.predictions or spec.data or (None if nearest else DEFAULT_DATA)
    if source and source.startswith("^"):
        table = _as_csv(note, source)
    elif source and source.lower() in SETS:
        source = source.lower()
    elif source:
        source = str(folder.find("predictions" if spec.predictions else "data", source, path))

    on_table = source is not None and (bool(table) or Path(source).is_absolute())
    settings = nearest or replace(_default_settings(on_table), vault=folder.path)
    if source and (spec.predictions or not (nearest and _is_own_data(nearest, source))):
        data = DataSettings(source, test_size=settings.data.test_size, folds=settings.data.folds)
        settings = replace(settings, data=data, evaluation=EvaluationSettings())

    data = settings.data
    if spec.target and not on_table and not (source is None and settings.on_table):
        raise InputError("`target` names a column of your own table. These data need none.")
    if spec.target and spec.target != data.target:
        data = replace(data, target=spec.target, positive=None, names=None)
    chosen = {"positive": spec.positive, "folds": spec.folds, "test_size": spec.test_size}
    data = replace(data, **{key: value for key, value in chosen.items() if value})  # type: ignore[arg-type]
    known = {model.name: model for model in (*_default_settings(True).models, *settings.models)}
    spelled = {name.lower(): name for name in known}
    spec = replace(spec, model=tuple(spelled.get(name.lower(), name) for name in spec.model))
    seed = settings.seed if spec.seed is None else spec.seed
    return Request(
        spec, replace(settings, seed=seed, data=data, models=tuple(known.values())), table
    )


@cache
def _default_settings(table: bool) -> Settings:
    return parse_settings(default_text(table, texts=table), Path())


def _is_own_data(settings: Settings, source: str) -> bool:
    """Then the block reads them as the settings say, and so gets the course's numbers."""
    own = settings.data.source
    return source == own if settings.data.built_in else Path(source).resolve() == settings.path(own)


def _as_csv(note: NoteText, block_id: str) -> str:
    rows = note.table(block_id.removeprefix("^"))
    if rows is None:
        raise InputError(
            f"This note has no table with the id `{block_id}`. Below the table, leave a blank line "
            f"and write `{block_id}` on a line of its own."
        )
    text = io.StringIO()
    csv.writer(text).writerows([_cell_text(cell) for cell in row] for row in rows)
    return text.getvalue()


def _cell_text(cell: str) -> str:
    emphasised = _EMPHASIS.fullmatch(cell := in_braces(cell))
    return re.sub(r"\\([^\w\s])", r"\1", emphasised[2] if emphasised else cell)
