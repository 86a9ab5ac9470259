"""The quick answer to "would a build write anything?", without planning the vault."""

from pathlib import Path

from vaultgen.sync.inputs import Inputs
from vaultgen.sync.listing import clashes, list_vault
from vaultgen.sync.stamps import Stamp, read_stamp
from vaultgen.sync.state import UNFINISHED, Record, base_path, read_state


def is_current(vault: Path, inputs: Inputs) -> bool:
    """Only reads, and says no while another build is writing, so it needs no lock."""
    state = read_state(vault)
    if state is None or state.inputs != inputs or (vault / UNFINISHED).exists():
        return False
    listing = list_vault(vault, state.folder)
    records = state.files.values()
    paths = {record.path for record in records}
    try:
        return (
            listing.folder == state.folder
            and paths <= listing.files
            and all((vault / path).exists() for path in state.starters)
            and clashes(listing.files, ((r.path, r.planned) for r in records)) == state.clashes
            and all(_is_as_recorded(vault, id_, record) for id_, record in state.files.items())
            and set(state.copies) <= listing.files
            and not any(
                _stamp(vault, path)
                for path in listing.possible_copies(paths)
                if path not in state.copies
            )
        )
    except OSError:
        return False


def _stamp(vault: Path, path: str) -> Stamp | None:
    return read_stamp(path, (vault / path).read_bytes())


def _is_as_recorded(vault: Path, id_: str, record: Record) -> bool:
    if record.retired:
        return True
    stamp = _stamp(vault, record.path)
    if record.path.endswith(".md"):
        return stamp == (id_, record.hash) and (vault / base_path(record.hash)).exists()
    return stamp is None or stamp.hash == record.hash
