"""The quick answer to "would a build write anything?", without planning the vault."""

from collections import Counter
from pathlib import Path

from vaultgen.obsidian.live import in_braces
from vaultgen.sync.disk import Disk
from vaultgen.sync.history import History
from vaultgen.sync.inputs import Inputs
from vaultgen.sync.ledger import ledger_hash
from vaultgen.sync.listing import clashes, list_vault
from vaultgen.sync.markers import marker_problems
from vaultgen.sync.stamps import changed_headings, front_matter, read_stamp
from vaultgen.sync.state import State, read_state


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
            and all(_is_as_recorded(disk, history, state, id_) for id_ in state.files)
            and not any(
                read_stamp(path, disk.peek(path))
                for path in listing.possible_copies(paths)
                if path not in state.copies
            )
        )
    except OSError:
        return False


def _is_as_recorded(disk: Disk, history: History, state: State, id_: str) -> bool:
    """Whether a file stems from the last build alone, and has no edit that calls for another."""
    record = state.files[id_]
    if record.retired:
        return True
    content, generated = disk.read(record.path) or b"", history.text(record.hash)
    stamp = read_stamp(record.path, content)
    if not record.path.endswith(".md"):
        if stamp and stamp.hash != record.hash:
            return False
        if generated is None or not record.path.endswith(".base") or content.endswith(generated):
            return True
    elif (
        stamp != (id_, record.hash)
        or generated is None
        or changed_headings(generated, content) != state.headings.get(id_, "")
    ):
        return False
    elif front_matter(generated) == front_matter(content) and _has_all_lines(content, generated):
        return True
    # Only changed lines pay for these imports.
    from vaultgen.sync.outdated import properties_problem, shows_another_build
    from vaultgen.sync.params import edits_in

    return not (
        any(edits_in(id_, record.path, content, history))
        or properties_problem(record.path, content)
        or shows_another_build(record.path, content, generated, id_, history)
    )


def _has_all_lines(content: bytes, generated: bytes) -> bool:
    """A live value counts as the braces that it was generated as."""
    if b"{{" in generated:
        generated, content = (
            in_braces(each.decode(errors="replace")).encode() for each in (generated, content)
        )
    return Counter(generated.splitlines()) <= Counter(content.splitlines())
