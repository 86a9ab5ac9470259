"""Stores the scores of earlier builds for Experiments, without looking inside them.

Each entry is a line that stands alone, so a merge of two ledgers is all their entries.
"""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from vaultgen.sync.disk import Disk
from vaultgen.sync.listing import STATE_FOLDER
from vaultgen.sync.stamps import digest
from vaultgen.sync.state import json_objects, store, with_copies

LEDGER_FILE = f"{STATE_FOLDER}/ledger.jsonl"


def read_ledger(disk: Disk) -> list[dict[str, Any]]:
    return list(json_objects(_content(disk).split(b"\n")))


def write_ledger(disk: Disk, entries: Iterable[Mapping[str, Any]]) -> None:
    content = "".join(f"{json.dumps(entry)}\n" for entry in entries).encode()
    store(disk, LEDGER_FILE, content, durable=True)


def ledger_hash(disk: Disk) -> str:
    """A hash of the ledger and any sync tool's copies of it. Empty if there is none."""
    return digest(content) if (content := _content(disk)) else ""


def _content(disk: Disk) -> bytes:
    return b"\n".join(disk.read(path) or b"" for path in with_copies(disk, LEDGER_FILE))
