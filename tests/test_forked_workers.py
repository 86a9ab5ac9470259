"""The tests' forked workers inherit from a build what real ones do."""

import os
from pathlib import Path

import pytest
from support.workers import CAN_FORK, ForkedWorker

from vaultgen.jobs.worker import Worker


@pytest.mark.parametrize("kind", [Worker, ForkedWorker] if CAN_FORK else [Worker])
def test_a_worker_has_the_builds_folder_variables_and_output(tmp_path, monkeypatch, capfd, kind):
    for name in "first", "second":
        (tmp_path / name).mkdir()
        monkeypatch.chdir(tmp_path / name)
        monkeypatch.setenv("VAULTGEN_JOBS", name)
        worker = kind()
        try:
            assert worker.call(Path.cwd).result() == Path.cwd()
            assert worker.call(os.getenv, "VAULTGEN_JOBS").result() == name
            assert worker.call(os.getenv, "OMP_NUM_THREADS").result() == "1"
            worker.call(os.write, 2, name.encode()).result()
        finally:
            worker.stop()
        assert name in capfd.readouterr().err
