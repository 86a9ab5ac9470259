"""Times a command, and finds the peak memory of all its processes together."""

import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

IMPORTS = "import sklearn.neighbors, sklearn.linear_model, sklearn.metrics, matplotlib.figure"
_SAMPLE_EVERY, _PATIENCE = 0.2, 120  # seconds
_IDLE_SHARE = 0.05  # Of one core.


class Cost(NamedTuple):
    seconds: float
    gigabytes: float  # The sum of resident sizes, which counts shared pages once a process.
    processor_seconds: float = 0.0  # Of all its processes, as they were last seen.


def measure(command: Sequence[str | Path], environment: Mapping[str, str] | None = None) -> Cost:
    peak, finished, used = 0, threading.Event(), dict[int, float]()

    def watch(pid: int) -> None:
        nonlocal peak
        while not finished.wait(_SAMPLE_EVERY):
            with suppress(psutil.Error):
                top = psutil.Process(pid)
                processes = [top, *top.children(recursive=True)]
                peak = max(peak, sum(p.memory_info().rss for p in processes))
                used.update({p.pid: sum(p.cpu_times()[:2]) for p in processes})

    with tempfile.TemporaryFile() as output:
        began = time.perf_counter()
        process = subprocess.Popen(
            command, env={**os.environ, **(environment or {})}, stdout=output, stderr=output
        )
        threading.Thread(target=watch, args=(process.pid,), daemon=True).start()
        status, seconds = process.wait(), time.perf_counter() - began
        finished.set()
        if status:
            output.seek(0)
            sys.exit(f"{command} failed:\n{output.read().decode(errors='replace')}")
    return Cost(seconds, peak / 1e9, sum(used.values()))


def build(vault: Path, cache: Path, *options: str | Path) -> Cost:
    command = [sys.executable, "-m", "vaultgen", "build", vault, *options]
    return measure(command, {"VAULTGEN_CACHE": str(cache)})


@contextmanager
def watching(vault: Path, cache: Path, job: str = "build") -> Iterator[Callable[[], None]]:
    """Runs the job with `--watch`. Gives a function that waits until it has nothing left to do."""
    command = [sys.executable, "-m", "vaultgen", job, str(vault), "--watch"]
    environment = {**os.environ, "VAULTGEN_CACHE": str(cache)}
    quiet = subprocess.DEVNULL
    with psutil.Popen(command, env=environment, stdout=quiet, stderr=quiet) as top:

        def used() -> float:
            if top.poll() is not None:
                sys.exit(f"{command} ended")
            return float(sum(sum(p.cpu_times()[:2]) for p in [top, *top.children()]))

        def until_idle() -> None:
            before = -1.0
            while (now := used()) - before > _IDLE_SHARE:
                before = now
                time.sleep(1)

        try:
            until_idle()
            yield until_idle
        finally:
            top.terminate()


def until_shown(edit: Callable[[], object], file: Path, shows: Callable[[str], bool]) -> Cost:
    """The time from an edit until a watcher has made the file show it."""
    began = time.perf_counter()
    edit()
    while not shows(file.read_text(encoding="utf-8")):
        if time.perf_counter() - began > _PATIENCE:
            sys.exit(f"{file} did not change")
        time.sleep(0.01)
    return Cost(time.perf_counter() - began, 0)


def import_seconds() -> float:
    return measure([sys.executable, "-c", IMPORTS]).seconds


def against_import(name: str, target: float, work: Callable[[int], Cost], rounds: int = 5) -> bool:
    """Prints the median of the work's time over the import time, each pair taken side by side."""
    pairs = [(import_seconds(), work(at).seconds) for at in range(rounds)]
    ratio = statistics.median(seconds / unit for unit, seconds in pairs)
    unit, seconds = map(statistics.median, zip(*pairs, strict=True))
    return verdict(name, ratio, target, f"x import time ({seconds:.2f} s against {unit:.2f} s)")


def verdict(name: str, value: float, target: float, unit: str) -> bool:
    met = value <= target
    print(
        f"{name}: {value:.2f} {unit}; target {target:g}, {'met' if met else 'MISSED'}", flush=True
    )
    return met
