"""Says what a build recomputed, and why, by comparing its keys with the last build's."""

import hashlib
from pathlib import Path

from vaultgen.jobs.keys import Key
from vaultgen.jobs.lab import Job, Lab
from vaultgen.jobs.store import Absent, Store
from vaultgen.report import Recomputed

_CHANGES = {
    "libraries": "a library's version changed",
    "code": "vaultgen's code changed",
    "data": "the data changed",
    "arguments": "settings, model code or earlier results changed",
}


def explain(lab: Lab, store: Store, vault: Path) -> tuple[Recomputed, ...]:
    """Also leaves this build's keys in the cache, for the next build of the vault."""
    if not lab.jobs:
        return ()
    record = "keys-" + hashlib.sha256(bytes(vault.resolve())).hexdigest()[:32]
    try:
        earlier = [Key(*parts) for parts in store.get(record)]
    except Absent:
        earlier = []
    store.put(record, [(k.function, k.libraries, k.code, k.data, k.arguments) for k in lab.keys])
    return tuple(Recomputed(job.subject, job.key.function, _why(job, earlier)) for job in lab.jobs)


def _why(job: Job, earlier: list[Key]) -> str:
    if job.damaged:
        return "the cache entry was damaged"
    alike = [key for key in earlier if key.function == job.key.function]
    for part, change in _CHANGES.items() if alike else ():
        alike = [key for key in alike if getattr(key, part) == getattr(job.key, part)]
        if not alike:
            return change
    return "not in the cache"
