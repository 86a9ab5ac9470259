"""Schedules jobs: each runs once, from the cache if it can, else in a worker, longest first."""

import asyncio
import heapq
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Protocol, Self, TypeVar, TypeVarTuple

from vaultgen.jobs.capacity import READY, worker_count
from vaultgen.jobs.code import code_hash
from vaultgen.jobs.keys import Key, key_of
from vaultgen.jobs.loop import when_idle
from vaultgen.jobs.pool import Running, WorkerPool
from vaultgen.jobs.store import Absent, Damaged, Store
from vaultgen.jobs.worker import Shared, Worker

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

_SHARE_ABOVE = 1 << 20
_GRACE = 1.0  # Seconds in which a job that nobody wants may end, and so keep its worker.

# What the jobs that are being asked for belong to, such as a note, for the build's report.
subject: ContextVar[str] = ContextVar("subject", default="the data")


class Crashed(Exception):
    """The worker process died while it ran the job."""


class Progress(Protocol):
    def update(self, done: float, total: float, doing: str) -> None: ...


class Preload(NamedTuple):
    """The slow import that jobs of each kind are likely to need. It affects speed alone."""

    computing: str
    drawing: str


@dataclass(frozen=True, eq=False)
class Job:
    key: Key
    function: Callable[..., Any]
    arguments: tuple[object, ...]
    subject: str
    seconds: float
    alone: bool
    draws: bool
    damaged: bool


class Scheduler:
    """Use it inside `loop.run`. Without a pool, it has workers of its own."""

    def __init__(
        self,
        store: Store,
        progress: Progress | None = None,
        preload: Preload | None = None,
        pool: WorkerPool | None = None,
    ) -> None:
        self.keys: list[Key] = []  # Of all that was asked for.
        self.jobs: list[Job] = []  # What the cache did not have.
        self._store, self._progress, self._preload = store, progress, preload
        self._futures: dict[str, asyncio.Future[Any]] = {}
        self._queue: list[tuple[bool, float, int, Job]] = []  # A heap: the next to start is first.
        self._pool = pool
        self._idle: list[Worker] = pool.idle if pool else []
        self._busy: dict[Running, Job] = {}
        self._shared: set[str] = set()
        self._cold: Worker | None = None  # It takes the first job before it loads anything.
        self._ended = False
        self._done = 0.0

    @cached_property
    def _size(self) -> int:
        return worker_count()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._ended = True
        for future in self._futures.values():
            if not future.cancel() and not future.cancelled():
                future.exception()  # Seen: the first failure has already been reported.
        if self._pool:
            self._pool.left |= {running.key.name: running for running in self._busy}
        else:
            for worker in (*self._idle, *(running.worker for running in self._busy)):
                worker.stop()
        if self.jobs:
            self._store.trim()

    def run(
        self,
        function: Callable[[*Arguments], Result],
        *arguments: *Arguments,
        seconds: float = 0.1,
        alone: bool = False,
        draws: bool = False,
    ) -> asyncio.Future[Result]:
        """Starts `function(*arguments)`; await the answer.

        `seconds` is a rough guess that orders the queue. A job that measures time runs `alone`.
        The build's report counts one that `draws` as a figure.
        """
        key = key_of(function, arguments)
        if key.name not in self._futures:
            loop = asyncio.get_running_loop()
            self.keys.append(key)
            self._futures[key.name] = loop.create_future()
            try:
                self._futures[key.name].set_result(self._store.get(key.name))
            except Absent as absent:
                damaged = isinstance(absent, Damaged)
                self._enqueue(
                    Job(key, function, arguments, subject.get(), seconds, alone, draws, damaged)
                )
        return self._futures[key.name]

    def _enqueue(self, job: Job) -> None:
        if self._ended:  # A task may take another step before it is cancelled.
            return
        if not self.jobs:
            self._hire(job)
        self.jobs.append(job)
        if self._pool and (running := self._pool.left.pop(job.key.name, None)):
            self._follow(running, job)
        else:
            heapq.heappush(self._queue, (job.alone, -job.seconds, len(self.jobs), job))
        # By then every task has asked for all that it can, so the longest job leads.
        when_idle(self._dispatch)

    def _hire(self, first: Job) -> None:
        """One job brings others, and then figures, so the spare workers load for them meanwhile."""
        if self._pool:
            asyncio.get_running_loop().call_later(_GRACE, self._drop_unclaimed, self._pool)
            return
        self._idle = [Worker() for _ in range(min(self._size, READY))]
        if preload := self._preload:
            self._cold = self._idle[-1]
            for spare in self._idle[:-1]:
                for library in [preload.drawing] if first.draws else preload:
                    spare.preload(library)

    def _drop_unclaimed(self, pool: WorkerPool) -> None:
        """Jobs of one function are asked for together, so one that was passed over is unwanted."""
        if not self._ended and pool.left:
            asked = {key.function for key in self.keys}
            pool.drop_unclaimed(lambda key: key.function in asked, len(self._busy))
            when_idle(self._dispatch)
            asyncio.get_running_loop().call_later(_GRACE, self._drop_unclaimed, pool)

    def _dispatch(self) -> None:
        if self._ended:
            return
        if self._pool:
            self._pool.collect()
        while self._queue and len(self._busy) < self._size:
            if self._pool and self._pool.left and self._busy and not self._idle:
                break  # Jobs that may yet be claimed hold the other workers.
            job = self._queue[0][-1]
            if self._busy and any(each.alone for each in (job, *self._busy.values())):
                break
            heapq.heappop(self._queue)
            try:
                self._start(job)
            except Exception as error:
                self._futures[job.key.name].set_exception(error)
        if self._progress and self._busy:
            doing = ", ".join(dict.fromkeys(job.subject for job in self._busy.values()))
            self._progress.update(self._done, sum(job.seconds for job in self.jobs), doing)

    def _start(self, job: Job) -> None:
        arguments = tuple(self._share(argument) for argument in job.arguments)
        worker = self._idle.pop() if self._idle else Worker()
        outcome = worker.submit(self._store, job.key.name, job.function, arguments)
        if self._preload and worker is self._cold:
            self._cold = None
            worker.preload(self._preload.drawing)  # While the topics take up that job's result.
        self._follow(Running(job.key, worker, outcome), job)

    def _follow(self, running: Running, job: Job) -> None:
        loop = asyncio.get_running_loop()

        def ended(_: object) -> None:
            with suppress(RuntimeError):  # The job has outlasted its build, and the loop.
                loop.call_soon_threadsafe(self._finish, running)

        self._busy[running] = job
        running.outcome.add_done_callback(ended)

    def _finish(self, running: Running) -> None:
        if self._ended:
            return
        job, worker, outcome = self._busy.pop(running), running.worker, running.outcome
        self._done += job.seconds
        if self._pool:
            self._pool.vouch(job.key)
        error = outcome.exception()
        if isinstance(error, BrokenExecutor):
            error = Crashed("its process ended abruptly, perhaps for lack of memory")
        else:
            self._idle.append(worker)
        when_idle(self._dispatch)
        future = self._futures[job.key.name]
        if future.done():
            return
        if error:
            future.set_exception(error)
        else:
            future.set_result(outcome.result())

    def _share(self, argument: Any) -> object:
        """A large argument that has a `digest` and tells its `nbytes` goes through the cache."""
        if not hasattr(argument, "digest") or getattr(argument, "nbytes", 0) < _SHARE_ABOVE:
            return argument
        key = argument.digest[:32] + code_hash(type(argument).__module__)
        if key not in self._shared:
            try:
                self._store.get(key)
            except Absent:
                self._store.put(key, argument)
            self._shared.add(key)
        return Shared(key)
