"""Schedules jobs: each runs once, from the cache if it can, else in a worker, longest first."""

import asyncio
import heapq
from collections.abc import Callable, Iterable
from concurrent.futures import BrokenExecutor, Future, wait
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Protocol, Self, TypeVar, TypeVarTuple

from vaultgen.environment.watcher import stamps_of
from vaultgen.jobs.capacity import STARTED_AHEAD, worker_count
from vaultgen.jobs.code import code_hash
from vaultgen.jobs.handover import kept_workers
from vaultgen.jobs.keys import Key, key_of
from vaultgen.jobs.loop import when_idle
from vaultgen.jobs.pool import WorkerPool
from vaultgen.jobs.store import Absent, Damaged, Store
from vaultgen.jobs.worker import Shared, Worker

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

_SHARE_ABOVE = 1 << 20  # bytes
# Stopping a worker means loading the libraries again, so a short job gets this long to finish.
_GRACE_SECONDS = 0.5

# What the jobs that are being asked for belong to, such as a note, for the build's report.
subject: ContextVar[str] = ContextVar("subject", default="the data")


class Crashed(ChildProcessError):
    """A worker process died while it had a job. A command shows this in one line."""

    def __init__(self, subject: str) -> None:
        super().__init__(f"the process for {subject} ended abruptly, perhaps for lack of memory")


class Progress(Protocol):
    def update(self, done: float, total: float, doing: str) -> None: ...


class Preload(NamedTuple):
    """For each kind of job, the slow module that workers import while they wait."""

    computing: str
    drawing: str


@dataclass(frozen=True, eq=False)
class Job:
    """A call whose result the cache did not have. `Scheduler.run` explains the fields."""

    key: Key
    function: Callable[..., Any]
    arguments: tuple[object, ...]
    subject: str
    seconds: float
    draws: bool
    damaged: bool  # Whether the cache had an entry that failed its checksum.


class Scheduler:
    """Runs the jobs of one command. Use it in a `with` block, inside `loop.run`.

    Jobs that still run when the block ends are stopped. Without a `pool`, the scheduler starts and
    stops its own workers, except as `keeping_workers` says. `sources` are the user's files that
    jobs may read or run.
    """

    def __init__(
        self,
        store: Store,
        progress: Progress | None = None,
        preload: Preload | None = None,
        pool: WorkerPool | None = None,
        sources: Iterable[Path] = (),
    ) -> None:
        self.keys: list[Key] = []  # Of all that was asked for.
        self.jobs: list[Job] = []  # What the cache did not have.
        self._store, self._progress, self._preload = store, progress, preload
        self._futures: dict[str, asyncio.Future[Any]] = {}
        self._queue: list[tuple[bool, float, int, Job]] = []  # A heap: the next to start is first.
        self._pool, self._sources = pool, stamps_of(sources)
        self._idle: list[Worker] = pool.idle if pool else []
        self._busy: dict[Future[Any], tuple[Job, Worker]] = {}
        self._shared: set[str] = set()
        self._first_worker: Worker | None = None  # It takes a job before it preloads anything.
        self._ended = False
        self._seconds_done = 0.0

    @cached_property
    def _size(self) -> int:
        return worker_count()

    def __enter__(self) -> Self:
        if self._pool:
            self._pool.prepare(self._sources)
        return self

    def __exit__(self, *error: object) -> None:
        self._ended = True
        for future in self._futures.values():
            if not future.cancel() and not future.cancelled():
                future.exception()  # Or asyncio logs it, though the first failure was reported.
        finished = wait(self._busy, _GRACE_SECONDS if self._pool else 0).done
        for outcome, (_, worker) in self._busy.items():
            if outcome in finished:
                self._idle.append(worker)
            else:
                worker.stop()
        if self._pool:
            self._pool.fill()
        elif (kept := kept_workers.get()) is not None and not self._may_run_users_python():
            kept += self._idle
        else:
            for worker in self._idle:
                worker.stop()
        if self.jobs:
            self._store.trim()

    def run(
        self,
        function: Callable[[*Arguments], Result],
        *arguments: *Arguments,
        seconds: float = 0.1,
        draws: bool = False,
    ) -> asyncio.Future[Result]:
        """Schedules `function(*arguments)`, and returns a future of its result.

        `seconds` is a rough guess that orders the queue. A job that `draws` a figure comes after
        all that compute, since no other job waits for it.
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
                self._enqueue(Job(key, function, arguments, subject.get(), seconds, draws, damaged))
        return self._futures[key.name]

    def busy_workers(self) -> list[Worker]:
        return [worker for _, worker in self._busy.values()]

    def _may_run_users_python(self) -> bool:
        """What that imports or patches stays in a worker, though the file may change."""
        return any(path.suffix == ".py" for path in self._sources)

    def _enqueue(self, job: Job) -> None:
        if self._ended:  # A task may take another step before it is cancelled.
            return
        if not self.jobs and not self._pool:
            self._start_workers(job)
        self.jobs.append(job)
        heapq.heappush(self._queue, (job.draws, -job.seconds, len(self.jobs), job))
        # By then every task has asked for all that it can, so the longest job starts first.
        when_idle(self._dispatch)

    def _start_workers(self, first: Job) -> None:
        """One worker takes the first job, and the others preload for the jobs that will follow."""
        if kept := kept_workers.get():
            self._idle = [worker for worker in kept if not worker.has_died()]
            kept.clear()
        while len(self._idle) < min(self._size, STARTED_AHEAD):
            self._idle.insert(0, Worker())
        if preload := self._preload:
            self._first_worker = self._idle[-1]
            for spare in self._idle[:-1]:
                for library in [preload.drawing] if first.draws else preload:
                    spare.preload(library)

    def _dispatch(self) -> None:
        """Starts as many queued jobs as there is room for."""
        if self._ended:
            return
        while self._queue and len(self._busy) < self._size:
            job = heapq.heappop(self._queue)[-1]
            try:
                self._start(job)
            except Exception as error:
                self._futures[job.key.name].set_exception(error)
        if self._progress and self._busy:
            doing = ", ".join(dict.fromkeys(job.subject for job, _ in self._busy.values()))
            self._progress.update(self._seconds_done, sum(job.seconds for job in self.jobs), doing)

    def _start(self, job: Job) -> None:
        loop = asyncio.get_running_loop()

        def on_done(outcome: Future[Any]) -> None:
            with suppress(RuntimeError):  # The event loop may have closed by now.
                loop.call_soon_threadsafe(self._finish, outcome)

        arguments = tuple(self._share(argument) for argument in job.arguments)
        worker = self._idle.pop() if self._idle else Worker()
        outcome = worker.submit(self._store, job.key.name, job.function, arguments, self._sources)
        self._busy[outcome] = job, worker
        outcome.add_done_callback(on_done)
        if self._preload and worker is self._first_worker:
            self._first_worker = None
            worker.preload(self._preload.drawing)  # While the topics take up that job's result.

    def _finish(self, outcome: Future[Any]) -> None:
        if self._ended:
            return
        job, worker = self._busy.pop(outcome)
        self._seconds_done += job.seconds
        error = outcome.exception()
        if isinstance(error, BrokenExecutor):
            error = Crashed(job.subject)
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
        """Puts a large argument that has a `digest` in the cache, and returns its reference."""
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
