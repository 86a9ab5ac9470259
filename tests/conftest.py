import importlib
import shutil
from contextlib import suppress

import pytest
from filelock import FileLock
from support.reading import notes_of
from support.workers import CAN_FORK, ForkedWorker
from threadpoolctl import threadpool_limits

import vaultgen
from vaultgen.commands import build
from vaultgen.jobs import scheduler
from vaultgen.jobs.handover import start_ahead
from vaultgen.jobs.worker import Worker


@pytest.fixture(scope="session")
def run_folder(tmp_path_factory, worker_id):
    """A folder that all processes of this run share."""
    own = tmp_path_factory.getbasetemp()
    return own if worker_id == "master" else own.parent


@pytest.fixture(scope="session", autouse=True)
def session_cache(run_folder):
    """One cache for the whole run, apart from the user's own."""
    folder = run_folder / "cache"
    folder.mkdir(exist_ok=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("VAULTGEN_CACHE", str(folder))
        yield folder


@pytest.fixture(scope="session", autouse=True)
def one_thread():
    """As in a worker. Beside another test process, boosting's threads mostly wait for a core."""
    importlib.import_module("sklearn.ensemble")  # Only a loaded library can be limited.
    with threadpool_limits(1):
        yield


@pytest.fixture(scope="session", autouse=True)
def forked_workers():
    with pytest.MonkeyPatch.context() as patch:
        if CAN_FORK:
            patch.setattr(scheduler, "Worker", ForkedWorker)
            patch.setattr(build, "start_ahead", lambda library: None)  # A fork has its libraries.
        yield


@pytest.fixture
def real_workers(monkeypatch):
    """Workers that start as a user's do, loading the libraries with this test's variables."""
    monkeypatch.setattr(scheduler, "Worker", Worker)
    monkeypatch.setattr(build, "start_ahead", start_ahead)


@pytest.fixture(scope="session")
def default_vault(run_folder, session_cache, forked_workers):
    """The vault of `vaultgen build`, built once for all processes. Tests only read it."""
    vault, built = run_folder / "default" / "vault", run_folder / "default.built"
    with FileLock(run_folder / "default.lock"):
        if not built.exists():
            assert vaultgen.build(vault).problems == ()
            built.touch()
    return vault


@pytest.fixture(scope="session", autouse=True)
def default_vault_first(request, session_cache):
    """So other tests find its results in the cache, and none measures its times a second time."""
    if any("default_vault" in test.fixturenames for test in request.session.items):
        with suppress(Exception):  # The tests that need the vault report that.
            request.getfixturevalue("default_vault")


@pytest.fixture(scope="session")
def default_notes(default_vault):
    return notes_of(default_vault)


@pytest.fixture
def vault_copy(default_vault, tmp_path):
    """A copy to change. Its results are in the cache already."""
    return shutil.copytree(default_vault, tmp_path / "vault")
