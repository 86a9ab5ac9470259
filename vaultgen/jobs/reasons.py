"""Says what a build recomputed, and why, by comparing its keys with the last build's."""

import hashlib
from pathlib import Path
from typing import NamedTuple

from vaultgen.jobs.scheduler import Job, Scheduler
from vaultgen.jobs.store import Absent, Store


class Recomputed(NamedTuple):
    subject: str  # What the job belongs to, such as a note.
    function: str
    reason: str
    drawing: bool


def explain(scheduler: Scheduler, store: Store, vault: Path) -> tuple[Recomputed, ...]:
    """Each job that had to run, and why. Stores this build's keys for the next one to compare."""
    place = hashlib.sha256(bytes(vault.resolve())).hexdigest()[:32]
    record = f"last-parts-{place}"
    try:
        earlier = store.get(record)
    except Absent:
        earlier = []
    store.put(record, [(key.function, key.parts) for key in scheduler.keys])
    return tuple(
        Recomputed(job.subject, job.key.function, _why(job, earlier), job.draws)
        for job in scheduler.jobs
    )


def _why(job: Job, earlier: list[tuple[str, dict[str, str]]]) -> str:
    """Names the first part of the job's key that no key of the last build shares."""
    if job.damaged:
        return "the cache entry was damaged"
    alike = [parts for function, parts in earlier if function == job.key.function]
    for what, digest in job.key.parts.items() if alike else ():
        alike = [parts for parts in alike if parts.get(what) == digest]
        if not alike:
            return f"{what} changed"
    return "not in the cache"
