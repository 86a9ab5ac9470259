"""Finds the data that the settings name, and hashes their content."""

import hashlib
from dataclasses import replace

from vaultgen.data.mnist import ensure_mnist
from vaultgen.data.read import Location, reading_settings, require_present, require_test_file
from vaultgen.environment.resources import mnist_folder
from vaultgen.settings import BUNDLED_SOURCES, DataSettings, Settings, file_names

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
        files, test = settings.data_files(), settings.test_file
        if test:
            require_test_file(test, path)
        settings.check_data_size()
        digest = hashlib.sha256()
        for name, file in zip(file_names(*files), files, strict=True):
            if file.is_file():
                with file.open("rb") as content:
                    digest.update(name.encode() + hashlib.file_digest(content, "sha256").digest())
        name = "mnist" if source == "mnist" else path.name
        location = Location(path, name, digest.hexdigest(), test)
    return location, reading_settings(settings.data), settings.seed


def borrowing(settings: Settings, source: str) -> Settings:
    """The settings, with the data replaced by a built-in set."""
    same = source == settings.data.source
    return settings if same else replace(settings, data=DataSettings(source))
