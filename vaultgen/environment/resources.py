"""Where vaultgen's own files are: its code, its templates and its cache."""

import os
from pathlib import Path

import vaultgen.templates

PACKAGE = Path(vaultgen.__file__).parent
TEMPLATES = Path(vaultgen.templates.__file__).parent
NOTE_TEMPLATES = TEMPLATES / "notes"


def cache_folder() -> Path:
    """The cache's folder. It is outside every vault, since people sync and share those."""
    if chosen := os.environ.get("VAULTGEN_CACHE"):
        return Path(chosen).expanduser().absolute()
    import platformdirs

    return platformdirs.user_cache_path("vaultgen", appauthor=False)


def mnist_folder() -> Path:
    """The folder that holds MNIST, or that a download will put it in."""
    chosen = os.environ.get("VAULTGEN_MNIST")
    return Path(chosen).expanduser().absolute() if chosen else cache_folder() / "mnist"
