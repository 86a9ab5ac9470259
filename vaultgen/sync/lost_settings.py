"""Keeps a vault that has lost its settings file from being taken for a new one."""

from pathlib import Path

from vaultgen.errors import InputError
from vaultgen.settings import SETTINGS_FILE
from vaultgen.settings.config import SYNC_ADVICE
from vaultgen.sync.disk import Disk
from vaultgen.sync.listing import STATE_FOLDER, list_folder
from vaultgen.sync.stamps import read_stamp


def refuse_if_settings_are_lost(vault: Path) -> None:
    """Raises InputError if the folder holds generated notes, but no settings."""
    if (vault / SETTINGS_FILE).exists() or not vault.is_dir():
        return
    listing, disk = list_folder(vault), Disk(vault)
    if listing.foreign and not (vault / STATE_FOLDER).exists():
        return  # A subfolder is a generated vault, and its notes may have been moved out of it.
    for path in sorted(listing.documents()):
        if path.endswith(".md") and read_stamp(path, disk.peek(path)):
            raise InputError(
                f"{vault.absolute()} holds generated notes, such as {path}, but no "
                f"{SETTINGS_FILE}, so their data and models are unknown. {SYNC_ADVICE} To start "
                f"again here, which replaces their results, create an empty {SETTINGS_FILE}."
            )
