"""The quick answer to "would a build write anything?", without planning the vault."""

from collections import Counter
from pathlib import Path

from vaultgen.sync.disk import Disk
from vaultgen.sync.history import History
from vaultgen.sync.inputs import Inputs
from vaultgen.sync.ledger import ledger_hash
from vaultgen.sync.listing import clashes, list_vault
from vaultgen.sync.markers import marker_problems
from vaultgen.sync.stamps import front_matter, read_stamp
from vaultgen.sync.state import Record, read_state


def is_current(vault: Path, inputs: Inputs) -> bool:
    """Whether the vault is as a build from these inputs would leave it.

    It only reads, and is false while another build is writing, so it needs no lock.
    """
    state, disk = read_state(vault), Disk(vault)
    if state is None or state.merged or state.inputs != inputs or disk.interrupted:
        return False
    listing = list_vault(vault, state.folder)
    records = state.files.values()
    paths = {record.path for record in records}
    try:
        history = History(disk, state)
        return (
            history.is_settled()
            and ledger_hash(disk) == state.ledger
            and listing.folder == state.folder
            and {*paths, *state.copies} <= listing.files
            and all(map(disk.exists, state.starters))
            and clashes(listing.files, ((r.path, r.planned) for r in records)) == state.clashes
            and not any(marker_problems(disk, paths | listing.documents()))
            and all(_is_as_recorded(disk, history, *item) for item in state.files.items())
            and not any(
                read_stamp(path, disk.peek(path))
                for path in listing.possible_copies(paths)
                if path not in state.copies
            )
        )
    except OSError:
        return False


def _is_as_recorded(disk: Disk, history: History, id_: str, record: Record) -> bool:
    """Whether a file stems from the last build alone, and has no edited parameter."""
    if record.retired:
        return True
    content, generated = disk.read(record.path) or b"", history.text(record.hash)
    stamp = read_stamp(record.path, content)
    if not record.path.endswith(".md"):
        return stamp is None or stamp.hash == record.hash
    if stamp != (id_, record.hash) or generated is None:
        return False
    same_front = front_matter(generated) == front_matter(content)
    if same_front and Counter(generated.splitlines()) <= Counter(content.splitlines()):
        return True
    # Only changed lines pay for these imports.
    from vaultgen.sync.mixture import is_mixture
    from vaultgen.sync.params import edits_in

    if any(edits_in(id_, record.path, content, history)):
        return False
    return not is_mixture(content, generated, id_, history)
