"""Finds the data that the settings name, and hashes their content."""

import hashlib
from dataclasses import replace

from vaultgen.data.mnist import ensure_mnist
from vaultgen.data.read import Location, reading_settings, require_present, require_test_file
from vaultgen.environment.resources import mnist_folder
from vaultgen.errors import InputError
from vaultgen.settings import BUNDLED_SOURCES, DataSettings, Settings, file_names
from vaultgen.settings.folders import labelled_samples

PLANE_SOURCE = "wine"  # For data that have no two features to draw.


def reading_arguments(settings: Settings) -> tuple[Location | None, DataSettings, int]:
    """The arguments of `read_source`. They hold a hash of the files, and so key the cache."""
    source = settings.data.source
    location = None
    if source not in BUNDLED_SOURCES:
        if source == "mnist":
            ensure_mnist()
        path = mnist_folder() if source == "mnist" else settings.path(source)
        require_present(path, source)
        if test := settings.test_file:
            require_test_file(test, path)
        if settings.class_folder and settings.vault.resolve().is_relative_to(path):
            raise InputError(
                f"The vault lies inside {path}, so its own files would be read as data. Keep the "
                "data in a folder beside the vault or inside it, with a subfolder for each class."
            )
        settings.check_data_size()
        name = "mnist" if source == "mnist" else path.name
        location = Location(path, name, _content_hash(settings), test, bool(settings.class_folder))
    return location, reading_settings(settings.data), settings.seed


def _content_hash(settings: Settings) -> str:
    if folder := settings.class_folder:
        return labelled_samples(folder).content_hash()
    files, digest = settings.data_files(), hashlib.sha256()
    for name, file in zip(file_names(*files), files, strict=True):
        if file.is_file():
            with file.open("rb") as content:
                digest.update(name.encode() + hashlib.file_digest(content, "sha256").digest())
    return digest.hexdigest()


def borrowing(settings: Settings, source: str) -> Settings:
    """The settings, with the data replaced by a built-in set."""
    same = source == settings.data.source
    return settings if same else replace(settings, data=DataSettings(source))
