"""Schedules jobs: each runs once, from the cache if it can, else in a worker, longest first."""

import asyncio
import heapq
import os
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, Protocol, Self, TypeVar, TypeVarTuple

from vaultgen.data.dataset import Dataset
from vaultgen.errors import InputError
from vaultgen.jobs.keys import Key, code_hash, key_of
from vaultgen.jobs.store import Absent, Damaged, Store
from vaultgen.jobs.worker import Shared, Worker

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

# Each worker may hold a copy of the data as floats, so memory sets this limit, not cores.
MAX_WORKERS = 4
_SHARE_ABOVE = 1 << 20

# What the jobs that are being asked for belong to: a model or a note, for the build's report.
subject: ContextVar[str] = ContextVar("subject", default="the data")


class Crashed(Exception):
    """The worker process died while it ran the job."""


class Progress(Protocol):
    def update(self, done: float, total: float, doing: str) -> None: ...


@dataclass(order=True)
class Job:
    rank: tuple[bool, float, int]
    key: Key = field(compare=False)
    function: Callable[..., Any] = field(compare=False)
    arguments: tuple[object, ...] = field(compare=False)
    subject: str = field(compare=False)
    seconds: float = field(compare=False)
    alone: bool = field(compare=False)
    damaged: bool = field(compare=False)


class Lab:
    def __init__(self, store: Store, progress: Progress | None = None) -> None:
        self.keys: list[Key] = []  # Of all that was asked for.
        self.jobs: list[Job] = []  # What the cache did not have.
        self._store, self._progress = store, progress
        self._futures: dict[str, asyncio.Future[Any]] = {}
        self._queue: list[Job] = []
        self._idle: list[Worker] = []
        self._busy: dict[Worker, Job] = {}
        self._shared: set[str] = set()
        self._size = _worker_count()
        self._done = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._queue.clear()
        for future in self._futures.values():
            if not future.cancel() and not future.cancelled():
                future.exception()  # Seen: the first failure has already been reported.
        for worker in (*self._idle, *self._busy):
            worker.stop()
        if self.jobs:
            self._store.trim()

    def run(
        self,
        function: Callable[[*Arguments], Result],
        *arguments: *Arguments,
        seconds: float = 0.1,
        alone: bool = False,
    ) -> asyncio.Future[Result]:
        """Starts `function(*arguments)`; await the answer.

        `seconds` is a rough guess that orders the queue. A job that measures time runs `alone`.
        """
        key = key_of(function, arguments)
        if key.name not in self._futures:
            loop = asyncio.get_running_loop()
            self.keys.append(key)
            self._futures[key.name] = loop.create_future()
            try:
                self._futures[key.name].set_result(self._store.get(key.name))
            except Absent as absent:
                rank, damaged = (alone, -seconds, len(self.jobs)), isinstance(absent, Damaged)
                job = Job(rank, key, function, arguments, subject.get(), seconds, alone, damaged)
                self.jobs.append(job)
                heapq.heappush(self._queue, job)
                self._dispatch_soon()
        return self._futures[key.name]

    def _dispatch_soon(self, turns: int = 10) -> None:
        """Lets every waiting task ask for its next job first, so that the longest can lead."""
        loop = asyncio.get_running_loop()
        if turns:
            loop.call_soon(self._dispatch_soon, turns - 1)
        else:
            self._dispatch()

    def _dispatch(self) -> None:
        while self._queue and len(self._busy) < self._size:
            if self._busy and any(job.alone for job in (self._queue[0], *self._busy.values())):
                break
            job = heapq.heappop(self._queue)
            try:
                self._start(job)
            except Exception as error:
                self._futures[job.key.name].set_exception(error)
        if self._progress and self._busy:
            doing = ", ".join(dict.fromkeys(job.subject for job in self._busy.values()))
            self._progress.update(self._done, sum(job.seconds for job in self.jobs), doing)

    def _start(self, job: Job) -> None:
        arguments = tuple(self._share(argument) for argument in job.arguments)
        if not self._idle:
            self._hire(job)
        worker = self._idle.pop()
        self._busy[worker] = job
        outcome = asyncio.wrap_future(
            worker.submit(self._store, job.key.name, job.function, arguments)
        )
        outcome.add_done_callback(lambda _: self._finish(worker, outcome))

    def _hire(self, job: Job) -> None:
        """One job brings others of its kind, so the spare workers load its library meanwhile."""
        self._idle = [Worker() for _ in range(self._size - len(self._busy))]
        drawing = job.key.function.startswith("vaultgen.figures.")
        for spare in self._idle[:-1]:
            spare.preload("matplotlib.figure" if drawing else "sklearn.ensemble")

    def _finish(self, worker: Worker, outcome: asyncio.Future[Any]) -> None:
        job = self._busy.pop(worker)
        self._done += job.seconds
        error = None if outcome.cancelled() else outcome.exception()
        if isinstance(error, BrokenExecutor):
            error = Crashed("its process ended abruptly, perhaps for lack of memory")
        else:
            self._idle.append(worker)
        future = self._futures[job.key.name]
        if future.done():
            return
        if error:
            future.set_exception(error)
        else:
            future.set_result(outcome.result())
        self._dispatch_soon()

    def _share(self, argument: object) -> object:
        if not isinstance(argument, Dataset) or argument.train.X.nbytes < _SHARE_ABOVE:
            return argument
        key = argument.digest[:32] + code_hash(Dataset.__module__)
        if key not in self._shared:
            try:
                self._store.get(key)
            except Absent:
                self._store.put(key, argument)
            self._shared.add(key)
        return Shared(key)


def _worker_count() -> int:
    chosen = os.environ.get("VAULTGEN_JOBS")
    if chosen is None:
        affinity = getattr(os, "sched_getaffinity", None)
        return min(len(affinity(0)) if affinity else os.cpu_count() or 1, MAX_WORKERS)
    if not chosen.isdecimal() or int(chosen) < 1:
        raise InputError(
            f"VAULTGEN_JOBS is {chosen!r}. Set it to a number of processes, such as 2."
        )
    return int(chosen)
