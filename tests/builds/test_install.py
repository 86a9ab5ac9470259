"""The package works away from the checkout."""

import os
import subprocess
import sys
import venv

import pytest
from support.docs import examples
from support.files import CHECKOUT
from support.live_notes import figures, read, save, values
from support.reading import notes_of

pytestmark = pytest.mark.slow


def run(*command, cwd):
    subprocess.run([str(part) for part in command], cwd=cwd, check=True)


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    """Of a new environment. The first installation brings the libraries, and the next has them."""
    folder = tmp_path_factory.mktemp("env")
    venv.create(folder, with_pip=True)
    return folder / ("Scripts" if os.name == "nt" else "bin")


@pytest.mark.parametrize("kind", ["wheel", "git"])
def test_an_installed_vaultgen_builds_fills_and_exports(tmp_path, programs, default_notes, kind):
    source = f"git+{CHECKOUT.as_uri()}"
    if kind == "wheel":
        run("git", "clone", "--quiet", CHECKOUT, "clone", cwd=tmp_path)
        run(sys.executable, "-m", "build", "--outdir", "dist", "clone", cwd=tmp_path)
        (source,) = tmp_path.glob("dist/*.whl")
    pip = programs / "python", "-m", "pip", "--quiet"
    run(*pip, "uninstall", "--yes", "vaultgen", cwd=tmp_path)
    run(*pip, "install", "--no-compile", source, cwd=tmp_path)

    run(programs / "vaultgen", "build", "my-vault", cwd=tmp_path)
    run(programs / "vaultgen", "export", "my-vault", "site", cwd=tmp_path)
    assert notes_of(tmp_path / "my-vault").keys() == default_notes.keys()
    assert (tmp_path / "site/index.html").is_file()

    note = save(tmp_path / "notes", examples("docs/getting-started.md", "markdown")[0])
    run(programs / "vaultgen", "fill", "notes", cwd=tmp_path)
    assert figures(tmp_path / "notes") and values(read(note))
