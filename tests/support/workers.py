"""Workers that start at once, as forks of a process that has loaded the libraries.

A real worker imports scikit-learn and matplotlib for some seconds, which is most of a small
build. A fork is as much a process of its own: it can crash, and it remembers no earlier build.
"""

import multiprocessing
import os
import sys
from functools import cache
from multiprocessing import forkserver
from multiprocessing.connection import Connection
from pathlib import Path
from unittest.mock import patch

from loky import ProcessPoolExecutor

from vaultgen.jobs.worker import Worker

CAN_FORK = sys.platform == "linux"  # macOS's system libraries do not survive a fork.


class ForkedWorker(Worker):
    def __init__(self):
        with patch("loky.ProcessPoolExecutor", _forking_pool):
            super().__init__()


def _forking_pool(size, *, initializer, initargs, env):
    # A connection takes its file to the new process, so `capfd` sees what a worker prints.
    streams = {number: Connection(os.dup(number)) for number in (1, 2)}
    return ProcessPoolExecutor(
        size,
        context=_server(**env),
        initializer=_start,
        initargs=(os.environ | env, streams, initializer, initargs),
    )


@cache
def _server(**variables):
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["support.preloaded"])
    with patch.dict(os.environ, variables, PYTHONPATH=str(Path(__file__).parents[1])):
        forkserver.ensure_running()
    return context


def _start(environment, streams, initializer, arguments):
    """Gives a fork what a real worker inherits from its build."""
    for number, stream in streams.items():
        os.dup2(stream.fileno(), number)
    os.environ.clear()
    os.environ.update(environment)
    initializer(*arguments)
