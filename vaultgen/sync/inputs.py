"""Hashes of everything that a vault is made from. Every build reads them, so imports stay light."""

import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from vaultgen.environment.libraries import version
from vaultgen.environment.resources import PACKAGE, TEMPLATES
from vaultgen.settings import TEMPLATE_SUFFIX, Settings, file_names
from vaultgen.settings.config import read_text
from vaultgen.settings.folders import labelled_samples
from vaultgen.sync.listing import list_folder
from vaultgen.sync.stamps import digest

ABSENT = "absent"

_LIBRARIES = ("matplotlib", "numpy", "pandas", "scikit-learn", "scipy")


@dataclass(frozen=True)
class Inputs:
    """The hashes and versions that the state records, to tell whether a build is due."""

    settings: str
    data: Mapping[str, str]  # file name -> hash, or ABSENT
    models: Mapping[str, str]  # path relative to the vault -> hash, or ABSENT
    templates: Mapping[str, str]
    code: str
    libraries: Mapping[str, str]  # name -> version
    lessons: Mapping[str, str] = field(default_factory=dict)  # their Python files, like `models`
    # vaultgen.toml as it was then, to tell whether it was saved during the build. Not stored.
    settings_seen: str | None = field(default=None, compare=False, repr=False)

    def files(self) -> dict[str, str]:
        """The user's files, each with its hash."""
        return {**self.data, **self.models, **self.lessons, **self.templates}

    def trains_like(self, other: "Inputs") -> bool:
        """Whether both have the same settings, data and models."""
        return (self.settings, self.data, self.models) == (other.settings, other.data, other.models)


def read_inputs(vault: Path, settings: Settings) -> Inputs:
    settings.check_data_size()
    return Inputs(
        settings=digest(json.dumps(settings.flat(), sort_keys=True).encode()),
        data=_data_hashes(settings),
        models=_hashes(settings.model_files(), vault),
        lessons=_hashes(settings.lesson_files(), vault),
        templates=_hashes(user_templates(vault), vault),
        code=_code_hash(),
        libraries={name: version(name) or ABSENT for name in _LIBRARIES},
        settings_seen=read_text(vault),
    )


def user_templates(vault: Path) -> list[Path]:
    listing = list_folder(vault)
    own = listing.files - listing.foreign
    return [vault / path for path in sorted(own) if path.endswith(TEMPLATE_SUFFIX)]


def _data_hashes(settings: Settings) -> dict[str, str]:
    # One entry for a folder: What Changed is published, and a file's name may be a person's.
    if folder := settings.class_folder:
        return {folder.name: digest(labelled_samples(folder).content_hash().encode())}
    # Downloaded MNIST is fixed by its checksums, like the sets that come with scikit-learn.
    downloaded = settings.data.source == "mnist" and not os.environ.get("VAULTGEN_MNIST")
    data = [] if downloaded else settings.data_files()
    return dict(zip(file_names(*data), map(_hash, data), strict=True))


def _hash(path: Path) -> str:
    try:
        return digest(path.read_bytes())
    except OSError:  # whoever needs the file reports why it cannot be read
        return ABSENT


def _hashes(paths: Iterable[Path], vault: Path) -> dict[str, str]:
    return {_relative(path, vault): _hash(path) for path in paths}


def _relative(path: Path, vault: Path) -> str:
    if path.is_relative_to(vault):
        return path.relative_to(vault).as_posix()
    if path.drive != vault.resolve().drive:
        return path.name
    return Path(os.path.relpath(path, vault.resolve())).as_posix()


def _code_hash() -> str:
    """vaultgen's code and templates, except what only makes the site."""
    parts = []
    for top, wanted in ((PACKAGE, ".py"), (TEMPLATES, "")):
        for folder, folders, names in os.walk(top):
            # An installed package holds the templates; a checkout has them beside it.
            folders[:] = sorted(set(folders) - {"site", "templates", "__pycache__"})
            for name in sorted(names):
                if name.endswith(wanted) and not name.startswith("."):
                    parts += [name.encode(), Path(folder, name).read_bytes()]
    return digest(b"\n".join(parts))
