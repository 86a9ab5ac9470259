"""No process outlives its build, and no result is cached under the wrong key."""

import os
import subprocess
import sys
import tomllib

import psutil
import pytest
from support.files import CHECKOUT
from support.waiting import ended, until

from vaultgen.environment.watcher import stamps_of
from vaultgen.jobs.store import Store
from vaultgen.jobs.worker import Worker

BUSY = """
import os, subprocess, sys, time
from vaultgen.jobs.worker import Worker

def start_another():
    return subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"]).pid

worker = Worker()
print(worker.call(os.getpid).result(), worker.call(start_another).result(), flush=True)
worker.call(time.sleep, 60)
sys.stdin.readline()
worker.stop()
"""


@pytest.mark.parametrize("killed", [False, True])
def test_a_busy_worker_and_its_children_end_with_the_build_without_pgrep(tmp_path, killed):
    with subprocess.Popen(
        [sys.executable, "-c", BUSY],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PATH": str(tmp_path)},
    ) as build:
        try:
            workers = [psutil.Process(int(pid)) for pid in build.stdout.readline().split()]
            assert len(workers) == 2
            assert not any(map(ended, workers))
            if killed:
                build.kill()  # And not waited for, as a careless parent would leave it.
            else:
                build.stdin.close()
                assert build.wait(30) == 0
            until(lambda: all(map(ended, workers)), seconds=30)
        finally:
            build.kill()


def test_a_result_is_not_cached_if_a_source_changed_after_it_was_hashed(tmp_path):
    store, data, worker = Store(tmp_path / "cache", 10**6), tmp_path / "data", Worker()
    data.write_text("old")
    sources = stamps_of([data])
    try:
        worker.submit(store, "before", type(data).read_text, (data,), sources).result()
        data.write_text("newer")
        worker.submit(store, "after", type(data).read_text, (data,), sources).result()
    finally:
        worker.stop()
    assert [path.name for path in store.folder.iterdir()] == ["before"]


def test_psutil_is_installed_with_vaultgen():
    """Without it loky needs `pgrep` to stop a worker, and hangs where there is none."""
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert any(each.startswith("psutil") for each in project["dependencies"])
